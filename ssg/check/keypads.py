"""When a keypad has the keys for the numbers in its code.

The build has seen to it that it can spell their whole values. Signs and decimals come about in play.
"""

import math
from collections import defaultdict

from ssg.content import Formula
from ssg.elements.ask import Ask
from ssg.elements.conditions import all_of, any_of
from ssg.kinds.puzzle import Puzzle
from ssg.model import NUMERIC_TYPES, Story, Variable
from ssg.source.variables import MOST_DECIMALS


class Spelling:
    """Tests only for what some assignment could bring about, since a test makes the search follow a number."""

    def __init__(self, story: Story) -> None:
        self._variables = story.variables
        self._given: dict[str, list[Formula]] = defaultdict(list)
        for variable in self._variables.values():
            # A value beyond a bound is held at it.
            self._given[variable.fact] += [variable.start, variable.min, variable.max]
        for node in story.nodes:
            for assignment in node.assignments:
                self._given[assignment["fact"]].append(assignment["value"])
            if isinstance(node, Ask) and node.numbers:
                self._given[node.fact].append(10**-node.numbers.decimals)

    def condition_of(self, puzzle: Puzzle) -> Formula:
        """True for any other kind of puzzle."""
        if puzzle.board.script != "keypad":
            return True
        variables = (self._variables[fact] for fact in dict.fromkeys(puzzle.board.values))
        keys = puzzle.board.data["keys"]
        return all_of(self._spells(one, keys) for one in variables if one.type in NUMERIC_TYPES)

    def _spells(self, variable: Variable, keys: list[str]) -> Formula:
        value, tests = ["get", variable.fact], []
        if "-" not in keys and self._may_be_negative(value, set()):
            tests.append([">=", value, 0])
        if self._may_have_decimals(value, set()):
            tests.append(_has_digits(variable, keys) if "." in keys else ["=", value, ["FLOOR", value]])
        own_keys = (["=", value, number] for key in keys if (number := _signed_or_decimal(key)))
        return any_of([all_of(tests), *own_keys])

    def _may_be_negative(self, formula: Formula, followed: set[str]) -> bool:
        match formula:
            case ["get", fact]:
                low = self._variables[fact].min
                sources = self._follow(fact, followed) if low is None or low < 0 else []
                return any(self._may_be_negative(one, followed) for one in sources)
            case ["ABS" | "DICE", *_]:
                return False
            case [name, *operands]:
                parts = operands[name == "IF" :]
                return name == "-" or any(self._may_be_negative(one, followed) for one in parts)
        return isinstance(formula, int | float) and formula < 0

    def _may_have_decimals(self, formula: Formula, followed: set[str]) -> bool:
        match formula:
            case ["get", fact]:
                sources = [] if self._variables[fact].type == "age" else self._follow(fact, followed)
                return any(self._may_have_decimals(one, followed) for one in sources)
            case ["FLOOR" | "CEIL" | "DICE" | "RANDOM", *_] | ["ROUND", _]:
                return False
            case [name, *operands]:
                parts = operands[name == "IF" :]
                return name == "/" or any(self._may_have_decimals(one, followed) for one in parts)
        return isinstance(formula, float) and not formula.is_integer()

    def _follow(self, fact: str, followed: set[str]) -> list[Formula]:
        """All that a variable is ever given, unless that has been looked at already."""
        is_new = fact not in followed
        followed.add(fact)
        return self._given[fact] if is_new else []


def _has_digits(variable: Variable, keys: list[str]) -> Formula:
    """For a keypad with a point. It may lack a digit that no whole value needs."""
    value = ["get", variable.fact]
    missing = [digit for digit in range(10) if str(digit) not in keys]
    if not missing:
        return True
    # Only next to a bound, or to zero, is the part before the point none of the whole values.
    near = sorted({0, *(math.floor(abs(end)) for end in (variable.min, variable.max) if end is not None)})
    whole = ["FLOOR", ["ABS", value]]
    tests: list[Formula] = [["!=", whole, one] for one in near if not set(str(one)) <= set(keys)]
    decimals = ["ROUND", ["*", ["-", ["ABS", value], whole], 10**MOST_DECIMALS]]
    for place in range(MOST_DECIMALS):
        rest = ["MOD", decimals, 10 ** (place + 1)]
        is_on_a_key = all_of(["!=", ["FLOOR", ["/", rest, 10**place]], digit] for digit in missing)
        tests.append(["or", ["=", rest, 0], is_on_a_key])
    return any_of([["=", value, ["FLOOR", value]], all_of(tests)])


def _signed_or_decimal(key: str) -> float | None:
    """The number that one key such as -1 or 2.5 spells alone."""
    try:
        number = float(key)
    except ValueError:
        return None
    is_as_shown = math.isfinite(number) and key == f"{number:.{MOST_DECIMALS}f}".rstrip("0").rstrip(".")
    return number if is_as_shown and not key.isdecimal() else None
