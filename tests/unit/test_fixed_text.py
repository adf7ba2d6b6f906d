"""A game's value in text that is fixed at build time is never taken silently as characters."""

import pytest
from unit.marked import GAME, assert_error

# The first two take a value, but no other tag.
PLACES = [
    '{lock "Open" code "A@"}\n{endlock}',
    '{riddle "Who?"}\n{answer "me" "@"}\n{endriddle}',
    '{riddle "Who?"}\n{answer "me"}\n{wrong "@" "No, {game:name}."}\n{endriddle}',
    '{if game:name = "@"}Yes.{endif}',
    '{set game:name = "Sir @"}',
    '{cryptogram "Read" symbols "A=@"}\nA\n{endcryptogram}',
    '{cryptogram "Read" given "@"}\nA game of chess\n{endcryptogram}',
]


@pytest.mark.parametrize("source", [*PLACES[2:], '{cryptogram "Read" chain "@"}\nA\n{endcryptogram}'])
def test_a_value_is_refused(project, source):
    assert_error(project, source.replace("@", "‸{game:name}"), "misplaced-tag", "\\{")


def test_a_condition_is_refused(project):
    assert_error(project, PLACES[0].replace("@", "‸{if game:lamp}1{endif}"), "misplaced-tag", "\\{")


def test_escaped_braces_names_and_notes_build(project):
    harmless = """\
{lock "Open, {game:name}" code "1"}
{id "{game:name}"}
{note theme "It greets {game:name}."}
{endlock}
{if SOLVED("{game:name}")}Open.{endif}"""
    source = "\n\n".join([*PLACES, harmless]).replace("@", "\\{game:name}")
    assert '"A{game:name}"' in project.build({"story.yaml": GAME, "start.md": source})
