"""Braces that merely resemble a tag stay prose."""

import pytest
from unit.marked import GAME
from unit.pages import chapters, text

LOOKALIKES = [
    "{map}",
    "{use}",
    "{use the key}",
    "{enduse}",
    "{match}",
    "{endmatch}",
    "{gaps}",
    "{decoy}",
    "{gap}",
    "[[dawn|dusk]]",
    "{show}",
    "{show 3}",
    "{show me the way}",
    "{fork}",
    "{endfork}",
    "{goto}",
    "{goto 10}",
    "{include}",
    "{include the salt}",
    "{chapter}",
    "{chapter 3}",
    "{knowable}",
    "{return}",
    "{pool}",
    "{pool 2}",
    "{endpool}",
    "{marks}",
    "{marks 3}",
    "{crossword}",
    "{wordsearch}",
    "{after}",
    "{after 2}",
    "{after the rain}",
    "{style}",
    "{endstyle}",
    "{sound}",
    "{sound of rain}",
    "{count(3)}",
    "{has (two) legs}",
]


def shown(project, source):
    found = project.diagnostics({"story.yaml": GAME, "start.md": source})
    assert {one["severity"] for one in found} <= {"warning"}, found
    return text(chapters(project.page.read_text("utf-8"))["start"]), [one["code"] for one in found]


@pytest.mark.parametrize("braces", [*LOOKALIKES, "{show me the game: chess}"])
def test_in_a_sentence_they_draw_no_comment(project, braces):
    assert shown(project, f"He wrote {braces} on the wall.") == (f"start He wrote {braces} on the wall.", [])


@pytest.mark.parametrize("braces", LOOKALIKES)
def test_on_a_line_of_their_own_they_are_still_text(project, braces):
    assert shown(project, f"Dawn.\n\n{braces}\n\nDusk.")[0] == f"start Dawn. {braces} Dusk."


def test_an_option_of_a_draw_may_end_in_a_fork(project):
    assert "A {fork}" in shown(project, "{draw}\n{option}\nA {fork}\n{option}\nA spoon\n{enddraw}")[0]


@pytest.mark.parametrize(
    ("source", "column", "cure"),
    [
        ("{goto end}", 1, "{goto vault.md}"),
        ("{include _doors}", 1, "{include _doors.md}"),
        ("{chapter cellar}", 1, '{chapter "cellar"}'),
        ("{fork}\nLeft or right?", 1, '{option "Label"}'),
        ("{knowable clue}", 1, "{knowable game:"),
        ("You have {show coins * 2} now.", 10, "{show game:"),
    ],
)
def test_what_was_likely_meant_as_a_tag_gets_a_warning(project, source, column, cure):
    [found] = project.diagnostics({"story.yaml": GAME, "start.md": f"Dawn.\n{source}\nDusk."})
    assert (found["severity"], found["code"], found["line"], found["column"]) == (
        "warning",
        "not-a-tag",
        2,
        column,
    )
    assert cure in found["cure"]
