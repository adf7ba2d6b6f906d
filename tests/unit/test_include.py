"""`{include}`: one file's text in several chapters."""

import pytest
from support.samples import picture
from unit.marked import GAME, assert_error
from unit.pages import chapters, order, puzzle_keys, text

INCLUDE = "{include _part.md}"
TWICE = {"story.yaml": GAME, "start.md": f"Dawn.\n\n{INCLUDE}", "tail.md": f"\n\n\n{INCLUDE}"}


@pytest.mark.parametrize(
    "around",
    [
        "Dawn.\n\n@\n\nDusk.",
        "{if game:lamp}\n@\n{endif}",
        '{reveal "Look"}\n@\n{endreveal}',
        '{fork}\n{option "Look"}\n@\n{endfork}',
        order("Sow", "Water", "Reap", "{success}", "@"),
    ],
)
def test_it_is_as_if_written_there(project, around):
    part = "## Doors\n\nThere are *two*."
    written = project.build({"story.yaml": GAME, "start.md": around.replace("@", part)})
    assert project.build({"start.md": around.replace("@", INCLUDE), "_part.md": part}) == written


def test_a_fork_takes_its_options_from_a_file(project):
    page = project.build(
        {"start.md": f"{{fork}}\n{INCLUDE}\n{{endfork}}", "_part.md": '{option "Wave"}\nHi.'}
    )
    assert '">Wave</button>' in chapters(page)["start"]


def test_its_paths_are_relative_to_itself(project):
    files = {
        "start.md": "{include house/_hall.md}",
        "house/_hall.md": '![Owl](owl.svg) [Up](attic.md) {choice "Out" to ../yard.md}\n{include _rug.md}',
        "house/_rug.md": "A rug.",
        "house/owl.svg": picture(),
        "house/attic.md": "Dust.",
        "yard.md": "Mud.",
    }
    assert project.problems(files) == []
    start = chapters(project.page.read_text("utf-8"))["start"]
    assert 'href="#house/attic"' in start and 'href="#yard"' in start and "A rug." in start


def test_a_part_may_stand_in_the_file_that_includes_it(project):
    page = project.build(f'{INCLUDE}\n{{chapter "_part"}}\nA rug.')
    assert {name: text(body) for name, body in chapters(page).items()} == {"start": "start A rug."}


@pytest.mark.parametrize(
    "part",
    [
        order(),
        '{lock "Open" code "1"}\n{id "door"}\n{endlock}',
        '{reveal "Look"}\nDust.\n{endreveal}',
        '{choice "Go" to start.md once}',
        '{fork}\n{option "Wave" once}\n{endfork}',
    ],
)
def test_what_it_holds_has_one_result_everywhere(project, part):
    first, second = puzzle_keys(project.build({**TWICE, "_part.md": part}))
    assert first == second


def test_twins_within_it_keep_a_result_each(project):
    a, b, c, d = puzzle_keys(project.build({**TWICE, "_part.md": order() * 2}))
    assert a == c != b == d


@pytest.mark.parametrize(
    ("fault", "code", "column"),
    [
        ("See {game:cions}.", "unknown-variable", 5),
        ("See [it](nowhere.md).", "broken-link", 10),
        ("See ![it](nothing.png).", "missing-file", 11),
        ("{if game:lamp}", "unclosed-tag", 1),
        ('{chapter "two"}', "misplaced-tag", 1),
        ("{include _nothing.md}", "missing-file", 1),
        ("{goto tail}", "not-a-tag", 1),
    ],
)
def test_a_fault_is_reported_once_at_its_own_line(project, fault, code, column):
    assert project.problems({**TWICE, "_part.md": f"A rug.\n\n{fault}"}) == [(code, "_part.md", 3, column)]


def test_a_cycle_is_named(project):
    [found] = project.diagnostics({**TWICE, "_part.md": "{include _rug.md}", "_rug.md": f"\n\n\n{INCLUDE}"})
    assert (found["code"], found["file"], found["line"]) == ("include-cycle", "_rug.md", 3)
    assert "_part.md → _rug.md → _part.md" in found["message"]


@pytest.mark.parametrize(("depth", "copies", "words"), [(30, 2, 1), (60, 1, 1), (1, 4, 400_000)])
def test_expansion_has_a_limit(project, depth, copies, words):
    files = {f"_{level}.md": f"{{include _{level + 1}.md}}\n" * copies for level in range(depth)}
    last = "<!--\n" + "word\n" * words + "-->"
    found = project.problems({**files, f"_{depth}.md": last, "start.md": "{include _0.md}"})
    assert [code for code, *_ in found] == ["limit"]


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        ("‸{include start.md}", "include-cycle", "{goto}"),
        ("‸{include ../notes.md}", "outside-story", "Copy"),
        ('‸{include "notes.txt"}', "bad-tag", "_doors.md"),
        ("‸{include end.md if game:lamp}", "bad-tag", "_doors.md"),
        ("See ‸{include end.md} now.", "misplaced-tag", "own line"),
    ],
)
def test_mistakes(project, source, code, cure):
    assert_error(project, source, code, cure)
