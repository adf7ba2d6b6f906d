"""A number that is rolled for a puzzle's answer is rolled when the book is printed."""

import re

import pytest
from support.paper import numbers_of, passes, printed, read_page
from support.project import ROOT

SETTINGS = "variables: {pin: {start: 0, hidden: true}, twice: {start: 0, hidden: true}, coins: 3}"
LOCK = '{reveal "Listen"}\nIt says {game:pin}.\n{endreveal}\n{lock "Safe" code "{game:pin}"}\n{endlock}\n'
ROLL = "{set game:pin = RANDOM(1000; 9999)}\n"


def told(book):
    return re.search(r"It says (-?\d+)", book.text)[1]


def test_the_trunk_opens_to_what_the_parrot_says_backwards(project):
    assert project.ssg("print", ROOT / "content" / "lost-property").status == 0
    book, answers = (read_page(project.folder / "build" / f"{name}.html") for name in ("book", "answers"))
    said = re.search(r"You thank! (\d), (\d), (\d)!", book.text).groups()
    [trunk] = [one for one in book.all("[data-puzzle]") if "three wheels" in one.text]
    assert passes(trunk, said[::-1]) and not passes(trunk, said)
    assert "The parrot said {}, {}, {}.".format(*said) in book.text
    assert "".join(said[::-1]) in answers.texts("[data-answer]")
    assert not re.search("random|(First|Second|Third) digit", book.text)


@pytest.mark.parametrize(
    ("roll", "values"),
    [
        (ROLL, range(1000, 10000)),
        ("{set game:pin = DICE(3; 6) * 100 + 7}\n", range(307, 1808, 100)),
        ("{set game:pin = RANDOM(-9; -2) if game:pin = 0}\n", range(-9, -1)),
        ('{reveal "Spin" set game:pin = RANDOM(10; 99)}\nClick.\n{endreveal}\n', range(10, 100)),
        ('{fork}\n{option "Spin"}\n{set game:pin = RANDOM(10; 99)}\n{endfork}\n', range(10, 100)),
    ],
)
def test_the_reader_is_told_the_clue_and_never_asked_to_roll(project, roll, values):
    pages = printed(project, {"story.yaml": SETTINGS, "start.md": roll + LOCK})
    book = pages["book"]
    assert int(told(book)) in values and pages["answers"].texts("[data-answer]") == [told(book)]
    assert passes(book.one("[data-puzzle]"), numbers_of(book, told(book).replace("-", "−")))
    assert not re.search(r"\bpin\b|random|dice|arrive:|only: \.", book.text)
    assert printed(project, {})["book"].text == book.text


def test_a_clue_that_is_worked_out_from_the_roll_is_settled_too(project):
    start = ROLL + "{set game:twice = game:pin * 2}\nHalve {game:twice}, or {show game:twice + game:coins}.\n"
    book = printed(project, {"story.yaml": SETTINGS, "start.md": start + LOCK})["book"]
    assert "Halve {0}, or [{0} + “coins”].".format(int(told(book)) * 2) in book.text


def test_a_value_that_the_screen_shows_is_on_the_sheet_within_its_bounds(project):
    settings = "variables: {pin: {start: 0, max: 12}}"
    book = printed(project, {"story.yaml": settings, "start.md": ROLL + LOCK})["book"]
    assert book.one("[data-variable=pin]").one("td").text == told(book) == "12"


@pytest.mark.parametrize(
    "use",
    [
        "{if game:pin > 5000}High.{endif}",
        '{choice "Add" to start.md set game:pin += 1}',
        '{choice "Bet" to start.md set game:coins += game:pin}',
    ],
)
def test_a_number_that_the_game_goes_on_using_stays_with_the_reader(project, use):
    book = printed(project, {"story.yaml": SETTINGS, "start.md": ROLL + LOCK + use})["book"]
    assert "a random whole number from 1000 to 9999" in book.text and "as your sheet has it" in book.text


def test_each_player_has_a_roll_of_their_own(project):
    pages = printed(project, {"story.yaml": SETTINGS, "start.md": ROLL + LOCK}, "name\nHeron\nOtter\n")
    codes = [told(pages[name]) for name in ("Heron", "Otter")]
    assert pages["answers"].texts("[data-answer]") == codes and codes[0] != codes[1]
    assert "Keys differ" in pages["answers"].text
