"""What the page concludes from a reader's marks, against trying every arrangement."""

import random
from itertools import combinations, permutations, product

import pytest


def finished_grids(categories, size):
    for others in product(permutations(range(size)), repeat=categories - 1):
        pairs = combinations([range(size), *others], 2)
        yield "".join("o" if a == b else "x" for one, two in pairs for a in one for b in two)


@pytest.mark.parametrize(("categories", "size"), [(2, 2), (2, 5), (3, 3), (3, 4), (4, 3), (5, 2)])
def test_completions_agree_with_brute_force(javascript, categories, size):
    chance = random.Random(categories * 10 + size)
    grids = list(finished_grids(categories, size))
    cases = []
    for _ in range(150):
        density = chance.uniform(0, 0.7)
        marks = [mark if chance.random() < density else " " for mark in chance.choice(grids)]
        for _ in range(chance.randrange(3)):
            marks[chance.randrange(len(marks))] = chance.choice("ox")
        cases.append("".join(marks))
    shape = {"categories": categories, "size": size}
    results = javascript("kinds/grid-logic", "completions", [[marks, shape] for marks in cases])
    for marks, found in zip(cases, results, strict=True):
        fitting = {g for g in grids if all(mark in (" ", cell) for mark, cell in zip(marks, g, strict=True))}
        assert len(found) == len(set(found) & fitting) == min(len(fitting), 2), marks
    assert {len(found) for found in results} == {0, 1, 2}
