"""The build's verdict on random small grids, against trying every arrangement."""

import json
import operator
import random
import re
from collections import Counter
from functools import reduce
from itertools import combinations, permutations, product

import pytest

from ssg.kinds.grid.sat import Sat

COMPARISONS = {
    **{"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le},
    **{">": operator.gt, ">=": operator.ge, "beside": lambda a, b: abs(a - b) == 1},
}
# From tightest to loosest.
JOINS = {"and": operator.and_, "xor": operator.xor, "or": operator.or_}


def random_logic(chance, terms, worlds, depth):
    """Its text, the indexes of the worlds in which it holds, and how loosely it binds."""

    def where(test):
        return {index for index, world in enumerate(worlds) if test(world)}

    def operand(loosest):
        text, true, looseness = random_logic(chance, terms, worlds, depth - 1)
        return f"({text})" if looseness > loosest else text, true

    form = chance.choice([*COMPARISONS, "+", "-", "distinct", *([*JOINS, "not"] * 2 if depth else [])])
    a, b, c = chance.sample(terms, 3)
    if form in COMPARISONS:
        return f"{a} {form} {b}", where(lambda at: COMPARISONS[form](at[a], at[b])), 0
    if form in "+-":
        step = chance.randint(1, 2)
        return f"{a} = {b} {form} {step}", where(lambda at: at[a] - at[b] == int(f"{form}{step}")), 0
    if form == "distinct":
        return f"distinct({a}; {b}; {c})", where(lambda at: len({at[a], at[b], at[c]}) == 3), 0
    if form == "not":
        text, true = operand(0)
        return f"not {text}", set(range(len(worlds))) - true, 0
    looseness = list(JOINS).index(form) + 1
    texts, truths = zip(*(operand(looseness) for _ in range(chance.randint(2, 3))), strict=True)
    return f" {form} ".join(texts), reduce(JOINS[form], truths), looseness


def check_random_grid(project, chance):
    count, size = chance.choice([(2, 3), (2, 4), (3, 3), (3, 4), (4, 3)])
    names = [[f"{letter}{term}" for term in range(size)] for letter in "abcd"[:count]]
    terms, ordered = [term for category in names for term in category], chance.randrange(count)
    orders = [[range(size)] if index == ordered else permutations(range(size)) for index in range(count)]
    worlds = [dict(zip(terms, (p for order in one for p in order), strict=True)) for one in product(*orders)]
    clues = []

    def allowed(indexes):
        return set(range(len(worlds))).intersection(*(clues[index][1] for index in indexes))

    def rows(world):
        return [[next(t for t in group if world[t] == world[first]) for group in names] for first in names[0]]

    aim, is_fair = chance.randrange(len(worlds)), chance.random() < 0.6
    while len(clues) < 12 and (len(allowed(range(len(clues)))) > 1 or chance.random() < 0.3):
        clue = random_logic(chance, terms, worlds, chance.randrange(3))
        if aim in clue[1] or not is_fair:
            clues.append(clue)

    lines = ['{grid "Which?"}']
    for index, group in enumerate(names):
        listed = " ".join(f'"{term}"' for term in group)
        lines.append(f'{{category "C{index}" {"ordered" * (index == ordered)} {listed}}}')
    source = "\n".join([*lines, *(f'{{clue {clue[0]} "So."}}' for clue in clues), "{endgrid}"])
    found, first_line, everything = project.diagnostics(source), count + 2, range(len(clues))
    solutions = [rows(worlds[index]) for index in allowed(everything)]

    if not solutions:
        assert [d["code"] for d in found] == ["grid-contradictory"], source
        clash = [int(line) - first_line for line in re.findall(r"line (\d+)", found[0]["message"])]
        assert not allowed(clash), source
        assert all(map(allowed, combinations(everything, len(clash) - 1))), source
        return "none"
    if solutions[1:]:
        assert [d["code"] for d in found] == ["grid-ambiguous"], source
        shown = set(re.search(r"One: (.*)\. Another: (.*)\.", found[0]["message"]).groups())
        assert len(shown & {"; ".join(map(", ".join, one)) for one in solutions}) == 2, source
        return "several"
    spare = [index for index in everything if len(allowed(set(everything) - {index})) == 1]
    notes = [("grid-redundant-clue", first_line + index) for index in spare]
    assert [(d["code"], d["line"]) for d in found] == notes, source
    shipped = json.loads(re.search(r'"rows":(\[\[.*?\]\])', project.page.read_text("utf-8"))[1])
    assert shipped == [[int(term[1]) for term in row] for row in solutions[0]], source
    return "one"


@pytest.mark.parametrize("seed", range(3))
def test_the_build_agrees_with_brute_force(project, seed):
    chance = random.Random(seed)
    verdicts = Counter(check_random_grid(project, chance) for _ in range(50))
    assert set(verdicts) == {"none", "one", "several"}


def test_a_tangled_clash_still_has_no_clue_to_spare(project, monkeypatch):
    monkeypatch.setattr("ssg.kinds.grid.solver._MOST_CLASH_ROUNDS", 0)
    (error,) = project.diagnostics("""
        {grid "Which?"}
        {category "N" ordered "1" "2" "3"}
        {category "L" "a" "b" "c"}
        {clue a < b "So."}
        {clue a != 2 "So."}
        {clue b < c "So."}
        {clue c < a "So."}
        {clue b != c "So."}
        {endgrid}
    """)
    assert re.findall(r"line (\d+)", error["message"]) == ["4", "6", "7"]


def test_the_limit_of_dead_ends_holds_for_each_question_afresh():
    def pigeons_in_too_few_holes(sat, holes, first):
        """Gives the literal that switches them on."""
        pigeons = [
            [first + 1 + pigeon * holes + hole for hole in range(holes)] for pigeon in range(holes + 1)
        ]
        for pigeon in pigeons:
            sat.add([-first, *pigeon])
        for hole in zip(*pigeons, strict=True):
            for one, other in combinations(hole, 2):
                sat.add([-one, -other])
        return first

    sat = Sat(most_conflicts=1000)
    for _ in range(220):
        sat.new_variable()
    hard, easy = pigeons_in_too_few_holes(sat, 11, 1), pigeons_in_too_few_holes(sat, 4, 200)
    assert [sat.solve([hard]), sat.solve([easy, -hard]), sat.solve([-hard])] == [None, False, True]
