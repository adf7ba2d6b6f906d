"""Crosswords and word searches, read back from the page as a solver would read them."""

import random
import re
from itertools import product

import pytest
from support.largest import FORTY_WORDS
from support.paper import printed
from support.project import ROOT

UNWANTED = re.sub("#.*", "", (ROOT / "ssg/kinds/wordsearch/unwanted.txt").read_text("utf-8")).split()


def some_words(seed, most):
    """None lies within another."""
    words = [one for one in FORTY_WORDS if one not in ("cyclone", "featherstonehaugh")]
    chance = random.Random(seed)
    return chance.sample(words, chance.randint(8, most))


def grid_of(page):
    [answer] = re.findall(r'"answer":(\[.*?\]),"entries"', page)
    squares = [(int(row), int(column)) for row, column in re.findall(r"grid-area:(\d+)/(\d+)", page)]
    return dict(zip(squares, re.findall("[A-Z]", answer), strict=True))


@pytest.mark.parametrize("seed", range(4))
def test_a_crossword_spells_just_its_words_joined_up_and_the_same_in_any_order(project, seed):
    words = some_words(seed, 38) if seed else FORTY_WORDS
    pages = (
        project.build("\n".join(['{crossword "Q"}', *(f"{one} -> Clue" for one in order), "{endcrossword}"]))
        for order in (words, words[::-1])
    )
    grid, again = map(grid_of, pages)
    assert grid == again
    rows, columns = (range(1, max(square[axis] for square in grid) + 2) for axis in (0, 1))
    across = "".join(grid.get((row, column), " ") for row in rows for column in columns)
    down = "".join(grid.get((row, column), " ") for column in columns for row in rows)
    assert sorted(re.findall(r"\w\w+", f"{across} {down}".lower())) == sorted(words)
    joined = [min(grid)]
    for row, column in joined:
        beside = {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
        joined += beside.intersection(grid).difference(joined)
    assert len(joined) == len(grid) > len(across) / 4


@pytest.mark.parametrize(("seed", "options"), [(1, ""), (2, "hard"), (3, ""), (4, "hard")])
def test_a_word_search_has_each_word_once_and_nothing_unwanted(project, seed, options):
    words = [word.upper() for word in some_words(seed, 30)]
    puzzle = printed(project, "\n".join([f'{{wordsearch "Q" {options}}}', *words, "{endwordsearch}"]))["book"]
    width = int(puzzle.one("[class=letter-grid]")["style"].split(";")[0].split(":")[1])
    grid = {divmod(at, width): letter for at, letter in enumerate(puzzle.texts("[data-letter]"))}
    ways = [way for way in product((-1, 0, 1), repeat=2) if any(way)]
    lines = [
        ("".join(grid.get((row + down * at, column + across * at), " ") for at in range(25)), (down, across))
        for (row, column), (down, across) in product(grid, ways)
    ]
    found = [(word, way) for word in words for line, way in lines if line.startswith(word)]
    assert [word for word, _ in found] == words
    assert ({way for _, way in found} == {(0, 1), (1, 0)}) == (not options)
    unwanted = tuple(one for one in UNWANTED if not any(one in word or one in word[::-1] for word in words))
    assert [line for line, _ in lines if line.startswith(unwanted)] == []
