"""One slip gives one finding, with what follows from it folded underneath."""

import pytest
from support.naive import NaiveSearch, story_in
from support.samples import picture

from ssg.diagnostics import fold

STORY = {
    "story.yaml": "id: x\nvariables: {key: false, lamp: false, coins: {type: number, start: 0, max: 9}}",
    "hall.md": '{choice "Light" to attic.md set game:lamp = true}',
    "attic.md": "[On](home.md)",
    "home.md": "---\nending: win\n---\nHome.",
}
START = """\
{{choice "Beg" to start.md set game:coins += 1}}
{{if game:lamp}}It is light.{{endif}}
{{choice "Enter" to hall.md if {}}}
"""


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("game:coins > 2 and game:key", "nothing sets game:key"),
        ('game:key else "Locked."', "nothing sets game:key"),
        ("game:coins >= 10", "game:coins can be at most 9 here"),
        ("game:lamp", "what sets game:lamp lies behind it"),
        ('VISITED("attic")', "“attic” lies behind it"),
        ("game:coins > 2 and game:coins < 2", "game:coins never has such a value here"),
    ],
)
def test_the_cause_comes_first_and_alone(project, condition, reason):
    project.write({**STORY, "start.md": START.format(condition)})
    headings = [line for line in project.ssg("check").stderr.splitlines() if line[:1].strip()]
    message = f"This choice never opens, because {reason}."
    assert headings == [f"content/start.md:3:1: error[unwinnable]: {message}"]
    diagnostics = project.ssg("check", "--format", "json").json["diagnostics"]
    assert {found["code"] for found in diagnostics} >= {
        "unwinnable",
        "stuck",
        "unreachable-chapter",
        "dead-branch",
    }
    cause = {"file": "start.md", "line": 3, "column": 1, "message": message}
    assert [found["cause"] for found in diagnostics] == [cause] * len(diagnostics)


def test_chapters_that_only_a_stray_one_leads_to_follow_from_it(project):
    files = {**STORY, "start.md": "[Home](home.md)"}
    output = project.write(files).ssg("check").stderr
    assert output.startswith("content/hall.md:1:1: warning[unreachable-chapter]")
    assert "Because of this:\n          content/attic.md:1:1: warning[unreachable-chapter]" in output


SCENE = """\
{{scene "room.svg" "A shed"}}
{{spot "Hatch" at 10 10 40 20 to home.md {}}}
{{spot "Sack" at 0 0 30 50 if game:full}}
Flour.
{{spot "Mouse" at 20 20 10 10 if game:n > 9}}
Squeak.
{{spot "Barrel" at 30 0 30 50 if {}}}
Ale.
{{spot "Lamp" at 70 70 20 20 set game:lit = true}}
{{endscene}}
"""
UNDER = "It lies under “Sack” and “Barrel”."
PAD = '{lock "Pad" code "{game:n}" keypad "1 2 3 4 5 6 7 8 9 0"}\n[In](home.md)\n{endlock}'
EMPTY = "because its label is always empty."


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (
            SCENE.format("", "game:full"),
            f"This choice never opens, because later spots always cover it. {UNDER} "
            "That is because nothing sets game:full.",
        ),
        (
            SCENE.format("if game:lit", "game:lit and game:full"),
            f"This choice never opens, because later spots cover it whenever its condition holds. {UNDER}",
        ),
        (SCENE.format("if game:n = 1", "game:full"), "This choice never opens, because nothing sets game:n."),
        ("Go [](home.md).", f"Nobody can press this link, {EMPTY}"),
        (
            'Go {choice "{game:word}" to home.md if game:full}.',
            f"This choice never opens, {EMPTY} That is because nothing sets game:word.",
        ),
        (
            'See {reveal "{game:word}"}, and [go](home.md){endreveal}.',
            f"Nobody can press this reveal, {EMPTY} That is because nothing sets game:word.",
        ),
        (
            "{set game:n -= 7}\n" + PAD,
            "Nobody can solve this puzzle, because its keypad never has the keys for its code. "
            "That is because game:n is always -4 here.",
        ),
    ],
    ids=["cover", "cover in turn", "own condition first", "link", "choice", "reveal", "keypad"],
)
def test_what_the_page_puts_in_the_way_is_named(project, start, message):
    settings = 'id: x\nvariables: {full: true, lit: false, n: 3, word: ""}'
    files = {"story.yaml": settings, "start.md": start, "home.md": STORY["home.md"], "room.svg": picture()}
    found = project.diagnostics(files, "check")
    causes = {one["code"]: one["cause"]["message"] for one in found if one["severity"] == "error"}
    assert causes == {"unwinnable": message, "stuck": message}


def test_of_strays_that_lead_to_each_other_the_one_that_most_lead_to_comes_first(project):
    rooms = {"attic.md": "[Down](hall.md)", "cellar.md": "[Up](hall.md)"}
    files = {**STORY, **rooms, "start.md": "[Home](home.md)", "hall.md": "[Up](attic.md) [Down](cellar.md)"}
    assert {one["cause"]["file"] for one in project.diagnostics(files, "check")} == {"hall.md"}


@pytest.mark.parametrize(
    ("start", "hall", "message"),
    [
        (
            '{choice "Take" to start.md set game:key = true}\n[Jump](hall.md)',
            '{choice "Unlock" to attic.md if game:key}',
            "This stays shut for a reader who gets stuck in “hall” while game:key is false. "
            "They have no way to “start”, where that could change.",
        ),
        (
            '{choice "Unlock" to home.md if game:key}\n[Jump](hall.md)',
            "{set game:key = true}\n[Pace](attic.md)",
            "This choice never opens, because game:key is always false here. "
            "No way leads here from “hall”, where that could change.",
        ),
    ],
    ids=["from the door", "to the door"],
)
def test_a_missing_way_between_a_key_and_its_door_is_named(project, start, hall, message):
    attic = "[Down](hall.md)" + " [Home](home.md) [Out](start.md)" * ("attic.md if" in hall)
    project.write({**STORY, "start.md": start, "hall.md": hall, "attic.md": attic})
    with NaiveSearch() as naive:
        naive.compare(story_in(project.content), 100)
    errors = [one.diagnostic for one in naive.checked.findings if one.diagnostic.severity == "error"]
    assert fold(errors)[0].head.message == message
