"""A game's value in text that is fixed at build time is never taken silently as characters."""

import pytest
from unit.marked import GAME

# The first two take a value, but no other tag.
PLACES = [
    '{lock "Open" code "A@"}\n{endlock}',
    '{riddle "Who?"}\n{answer "me" "@"}\n{endriddle}',
    '{riddle "Who?"}\n{answer "me"}\n{wrong "@" "No, {game:name}."}\n{endriddle}',
    '{lock "Open" code "1"}\n{wrong "@" "No."}\n{endlock}',
    '{gaps "Log" bank}\nAt [[a|@]] and [[b]].\n{endgaps}',
    '{if game:name = "@"}Yes.{endif}',
    '{set game:name = "Sir @"}',
    '{cryptogram "Read" symbols "A=@"}\nA\n{endcryptogram}',
    '{cryptogram "Read" given "@"}\nA game of chess\n{endcryptogram}',
]


def warnings_about(project, source):
    """Those about the brace that is marked. The story builds, as it did when braces were only characters."""
    before = source[: source.index("‸")].split("\n")
    line, column = len(before), len(before[-1]) + 1
    found = project.diagnostics({"story.yaml": GAME, "start.md": source.replace("‸", "")})
    assert all(one["severity"] == "warning" and "\\{" in one["cure"] for one in found), found
    assert all((one["line"], one["column"]) == (line, column) for one in found), found
    return [one["code"] for one in found]


@pytest.mark.parametrize("source", PLACES[2:])
def test_a_value_gets_a_warning(project, source):
    assert warnings_about(project, source.replace("@", "‸{game:name}")) == ["misplaced-tag"]


@pytest.mark.parametrize("source", PLACES[:2])
@pytest.mark.parametrize(
    ("braces", "code"),
    [
        ("{if game:lamp}1{endif}", "misplaced-tag"),
        ("{game:cions}", "unknown-variable"),
        ("{show game:coins * 2}", "misplaced-tag"),
        ("{game:lamp}", "formula-type"),
    ],
)
def test_what_a_code_or_an_answer_cannot_take_is_only_characters(project, source, braces, code):
    assert warnings_about(project, source.replace("@", f"‸{braces}")) == [code]
    assert f'{braces}"' in project.page.read_text("utf-8")


def test_a_value_is_no_number_for_a_crossing(project):
    files = {"story.yaml": GAME, "start.md": '{crossing "Which?" number "{game:coins}"}\n{endcrossing}'}
    assert {found["code"] for found in project.diagnostics(files)} == {"crossing-number", "misplaced-tag"}


def test_escaped_braces_names_and_notes_build(project):
    harmless = """\
{lock "Open, {game:name}" code "1"}
{id "{game:name}"}
{note theme "It greets {game:name}."}
{endlock}
{if SOLVED("{game:name}")}Open.{endif}"""
    source = "\n\n".join([*PLACES, harmless]).replace("@", "\\{game:name}")
    assert '"A{game:name}"' in project.build({"story.yaml": GAME, "start.md": source})
