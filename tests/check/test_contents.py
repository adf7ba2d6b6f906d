"""In a linear story without variables, the Contents lead to any chapter that no gate shuts off."""

import pytest
from support.generated_pages import generate_book
from support.naive import NaiveSearch, story_in
from support.project import Project
from support.sessions import seeds

BACK = '{choice "Back" return}'
FORK = '{fork}\n{option "Hello"}\nHello.\n{endfork}\n'
LOCK = '{lock "The door" code "1"}\nIt opens.\n{endlock}\n\n'


@pytest.fixture(scope="module")
def naive():
    with NaiveSearch() as search:
        yield search


def book(*pages, setting="linear"):
    return {"story.yaml": f"id: x\n{setting}: true\n"} | {
        f"{at}.md": page for at, page in enumerate(pages, 1)
    }


@pytest.mark.parametrize(
    "files",
    [
        book("Welcome.", 'Read.{if VISITED("3")} Again.{endif}', BACK, "Done."),
        book(BACK, "Read.", "Done."),
        book(FORK, LOCK + FORK, '{if VISITED("2")}Well done.{endif}', setting="gated"),
        book(FORK, f"{FORK}\n{LOCK}", '{if not VISITED("2")}Skipped.{endif}', setting="gated"),
        book('{if SOLVED("t")}Turned.{endif}', "A.", "B.", '{choice "Turn" to 5.md id "t"}', "C.", "Done."),
        book('{choice "Skip" to 4.md id "t"}\n{if SOLVED("t")}Back again.{endif}', "A.", "B.", "Done."),
    ],
    ids=[
        "return",
        "return from the first",
        "gate above a fork",
        "gate below a fork",
        "remembered choice",
        "from the end",
    ],
)
def test_a_sound_book_has_no_findings(naive, project, files):
    assert naive.compare(story_in(project.write(files).content), 1000) == {"proved", "ending"}


def test_generated_books(naive, tmp_path):
    compared = [
        naive.compare(story_in(Project(tmp_path / str(seed)).write(generate_book(seed)).content), 500)
        for seed in seeds(plain=5, sweep=80)
    ]
    assert sum(map(bool, compared)) > len(compared) / 2
