"""The editor changes one setting, and every other byte stays."""

import random

import pytest

from ssg.editor.archive import Refusal
from ssg.editor.yaml_edits import edited, values_in

SETTINGS = """\
# 😀 Top.
title: Ünï  # Short.

variables:
    # Money.
    coins: 2
    rope: {start: false, label: "A 😀 rope"}  # Long.
    bid:
      min: 0
      max: 9

# Rules.
whenever:
  - {if: "game:coins > 5", to: end.md}
notebook:
description: >
  Two
  lines.
"""
PATHS = [
    "title",
    "author",
    "notebook",
    "description",
    "whenever",
    "timer.minutes",
    "variables",
    "variables.new",
]
PATHS += [
    f"variables.{name}{key}" for name in ("coins", "rope", "bid") for key in ("", ".start", ".label", ".max")
]
VALUES = [
    None,
    "plain",
    "yes",
    "07",
    "a: b #c",
    "",
    '"😀"\\',
    "[x",
    "Who?",
    True,
    2.5,
    ["a", "b, c"],
    {"a": 1, "b": {"c": "d"}},
]


def as_read(value):
    if isinstance(value, dict):
        return {key: as_read(one) for key, one in value.items()}
    return list(map(as_read, value)) if isinstance(value, list) else str(value).replace("True", "true")


def expected_after(values, path, value):
    key, *rest = path
    inner = values.get(key) if isinstance(values.get(key), dict) else None
    if rest and (inner is not None or value is not None):
        return values | {key: expected_after(inner or {}, rest, value)}
    return (
        values
        if rest
        else {name: one for name, one in values.items() if name != key}
        if value is None
        else values | {key: as_read(value)}
    )


def without_empties(values):
    """A section that has lost its last entry reads as a blank."""
    return (
        {key: without_empties(one) or "" for key, one in values.items()}
        if isinstance(values, dict)
        else values
    )


@pytest.mark.parametrize("is_chapter", [False, True])
def test_seeded_edits_read_back_and_keep_the_comments(is_chapter):
    chance = random.Random(1)
    for _ in range(60):
        text = f"---\n{SETTINGS}---\n\nHay.\n\n---\n" if is_chapter else SETTINGS
        for _ in range(4):
            path, value = chance.choice(PATHS).split("."), chance.choice(VALUES)
            expected = expected_after(values_in(text, is_chapter), path, value)
            text = edited(text, is_chapter, path, value)
            assert without_empties(values_in(text, is_chapter)) == without_empties(expected), (
                path,
                value,
                text,
            )
        assert "# 😀 Top.\n" in text and "\n# Rules.\n" in text
        assert text.endswith("---\n\nHay.\n\n---\n") == is_chapter


@pytest.mark.parametrize(
    ("path", "change", "old", "new"),
    [
        ("title", {"value": "New"}, "Ünï", "New"),
        ("variables.coins", {"name": "pence"}, "coins: 2", "pence: 2"),
        ("variables.rope.hidden", {"value": True}, 'rope"}', 'rope", hidden: true}'),
        ("variables.rope.start", {"value": None}, "start: false, ", ""),
        ("variables.oil", {"value": 0}, "max: 9\n", "max: 9\n    oil: 0\n"),
        ("whenever.0.to", {"value": "a.md"}, "end.md", "a.md"),
    ],
)
def test_only_its_own_words_change(path, change, old, new):
    assert edited(SETTINGS, False, path.split("."), **change) == SETTINGS.replace(old, new)


def test_front_matter_comes_and_goes():
    text = edited("# Hay\n", True, ["ending"], "win")
    assert text == "---\nending: win\n---\n\n# Hay\n"
    assert edited(text, True, ["ending"], None) == "# Hay\n"


def test_an_unusual_line_end_or_a_dash_misleads_no_edit():
    text = 'title: "a\u2028b"\ntheme: x\nauthor: c\nwhenever:\n  - if: a\n    to: b\n'
    assert edited(text, False, ["author"], "d") == text.replace(": c", ": d")
    assert edited(text, False, ["whenever", "0", "if"]) == text.replace("if: a\n    ", "")


@pytest.mark.parametrize("key", ["title", "description"])
def test_an_edit_that_would_change_another_setting_is_refused(key):
    with pytest.raises(Refusal, match="Change it in the text"):
        edited("title: &t Hay\nauthor: Me\ndescription: *t\n", False, [key], "Straw")
