"""One character too many or too few, in settings or front matter, is at most one thing to mend."""

import random
import textwrap

import pytest
from support.stages import load
from support.sweep import IS_SWEEP

from ssg.diagnostics import Report, fold
from ssg.source import yaml_values

SETTINGS = """\
title: The Lamp
id: the-lamp
start: hall.md
maths: true
html: true
variables:
  oil: 3
  lit: false
  key: {start: false, inventory: true, examine: _key.md}
  wind: {options: [north, south], start: north}
  bid:
    type: number
    start: 1
    min: 0
    max: 9
player: {name: Wren, locker: "12"}
whenever:
  - {if: "game:oil <= 0", to: dark.md}
timer: {minutes: 45, to: dark.md}
labels:
  Hint: Nudge
"""
USES = """\
{set game:oil -= 1}
{set game:lit = true if game:oil > 1 and not game:key}
{if game:lit and game:wind = "south"}Locker {player:locker}, {player:name}: <b>$x^{game}$</b>.{endif}
{ask "Your bid?" into game:bid}
{choice "Go" to dark.md if game:bid = 2 set game:key = true set game:wind = "south"}
"""
MATTER = "---\ntitle: Dark\nending: lose\n---\n"
CHAPTERS = {"hall": USES, "yard": USES, "dark": f"{MATTER}\nIt is dark.\n\n---\n\nVery.\n", "_key": "Brass."}
FOLDER = {"story.yaml": SETTINGS, **{f"{name}.md": text for name, text in CHAPTERS.items()}}
PLAIN = {"start.md": "[On](dark.md)", "dark.md": CHAPTERS["dark"]}
BLOCK = f"---\nstory:\n{textwrap.indent(SETTINGS, '  ')}---\n"
ONE_FILE = {"a.md": BLOCK + "".join(f'\n{{chapter "{name}"}}\n{text}' for name, text in CHAPTERS.items())}
SLIPS = ["", *" \t\n:,-#\"'{}[]x1.|>&*!%@`"]


def read(files):
    report = Report()
    story = load(files, report).story
    return story, [head for head, _ in fold(report)]


def slipped(files, name, length):
    """The files with a character deleted or added, within the first `length` of one."""
    slips = [(at, slip) for at in range(length) for slip in SLIPS]
    text = files[name]
    for at, slip in random.Random(1).sample(slips, min(len(slips), 3000 if IS_SWEEP else 80)):
        changed = text[:at] + slip + text[at + (not slip) :]
        yield repr(changed[max(0, at - 15) : at + 15]), {**files, name: changed}


def are_halves_of_a_line(errors, changed, original):
    """A line break within a word leaves two lines that are wrong."""
    rows = [one.place.line for one in errors]
    halves = changed.split("\n")[rows[0] - 1 : rows[0] + 1]
    return rows == [rows[0], rows[0] + 1] and "".join(halves) in original.split("\n")


@pytest.mark.parametrize(
    ("files", "name", "part"),
    [(FOLDER, "story.yaml", SETTINGS), (ONE_FILE, "a.md", BLOCK), (PLAIN, "dark.md", MATTER)],
    ids=["story.yaml", "story: block", "front matter"],
)
def test_a_slip_gives_one_error_at_most(files, name, part):
    assert read(files)[1] == []
    counts, too_many = set(), {}
    for slip, changed in slipped(files, name, len(part)):
        errors = [one for one in read(changed)[1] if one.severity == "error"]
        counts.add(len(errors))
        if len(errors) > 1 and not are_halves_of_a_line(errors, changed[name], files[name]):
            too_many[slip] = [one.message for one in errors]
    assert too_many == {}
    assert counts >= {0, 1}


def test_a_slip_never_publishes_front_matter_unnoticed():
    shown, unnoticed = 0, []
    for slip, changed in slipped(PLAIN, "dark.md", len(MATTER)):
        story, found = read(changed)
        if "lose" in str(story.chapters["dark"].document.body):
            shown += 1
            unnoticed += [slip] * (not found)
    assert unnoticed == []
    assert shown


def test_settings_are_read_alike_without_libyaml(monkeypatch):
    def outcome(files):
        story, faults = read(files)
        return repr(story.settings), [(one.code, one.place.line) for one in faults]

    odd = "title:\tThe\tLamp\t\nvariables: {asked: {options: [Who?, What ?,\tWhy?]}}\n"
    stories = [{"story.yaml": text, "a.md": "Hay."} for text in (odd, SETTINGS)]
    stories += [files for _, files in slipped(stories[1], "story.yaml", len(SETTINGS))]
    expected = list(map(outcome, stories))
    assert expected[0][1] == []
    monkeypatch.setattr(yaml_values, "_LOADER", yaml_values.PureLoader)
    assert [files for files, one in zip(stories, expected, strict=True) if outcome(files) != one] == []
