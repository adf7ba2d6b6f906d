"""A calculation is left out of the search if its bounds say that it cannot fail, so bounds must be true."""

import json
import random
from itertools import product

import pytest
from py_mini_racer import MiniRacer

from ssg.render.linker import link

HELPERS = """({
  rangeOf: (formula, ranges) => rangeOf(formula, new Map(Object.entries(ranges))),
  variableRange: (story, assignments) => variableRanges(story, assignments).get("x"),
  outcomes: (story, assignment, states) => states.flatMap((facts) =>
    [...outcomesOfAssigning(story, assignment, facts)].map(({ state }) => state?.facts[assignment.fact])),
})"""
OPERATIONS = ("+", "-", "*", "/", "MOD", "MIN", "MAX", "RANDOM", "DICE", "ROUND", "ABS", "FLOOR", "CEIL")
SPANS = [(-3, -1), (-3, 0), (-2, 3), (0, 0), (0, 2), (1, 3), (2, 2), (3, 6), (0.5, 2.5)]
X, Y = ["get", "x"], ["get", "y"]


@pytest.fixture(scope="module")
def call():
    with MiniRacer() as v8:
        v8.eval(f"var helpers = {link(('../explorer/ranges', '../explorer/formulas'), HELPERS)}")
        yield lambda name, *given: json.loads(
            v8.eval(f"JSON.stringify(helpers.{name}(...{json.dumps(given)}) ?? null)")
        )


def points(low, high):
    return {low, high, *(whole for whole in range(-3, 7) if low <= whole <= high)}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_with_bounds_never_fails_or_leaves_them(call, name):
    formula = [name, X] if name in ("ABS", "FLOOR", "CEIL") else [name, X, Y]
    story = {"variables": {"z": {"type": "number"}}}
    bounded = 0
    for first, second in product(SPANS, repeat=2):
        if bounds := call("rangeOf", formula, {"x": first, "y": second}):
            states = [{"x": x, "y": y} for x, y in product(points(*first), points(*second))]
            values = call("outcomes", story, {"fact": "z", "value": formula}, states)
            assert None not in values, (first, second)
            assert bounds[0] - 1e-9 <= min(values) <= max(values) <= bounds[1] + 1e-9, (first, second)
            bounded += 1
    assert bounded


def test_a_variable_stays_within_its_bounds(call):
    changes = [
        *(["+", X, 3], ["-", X, 2], ["+", X, 0.5], ["-", 4, X], ["-", -4, X], 7, -9),
        *(["ABS", ["-", X, 5]], ["MIN", ["+", X, 1], 6], ["MAX", ["-", X, 1], -6], ["MIN", ["-", X, 3], 0]),
    ]
    for seed in range(150):
        chance = random.Random(seed)
        variable = {"type": "number", "start": chance.choice((-2, 0, 3))}
        variable |= chance.choice(({}, {}, {"min": -5}, {"max": 4}, {"type": "age", "min": 0, "start": 3}))
        story = {"variables": {"x": variable}}
        assignments = [{"fact": "x", "value": one} for one in chance.sample(changes, chance.randint(1, 3))]
        low, high = call("variableRange", story, assignments)
        value = variable["start"]
        for _ in range(12):
            [value] = call("outcomes", story, chance.choice(assignments), [{"x": value}])
            assert low <= value <= high, seed
