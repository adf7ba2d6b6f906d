"""When a keypad has the keys for the numbers in its code.

The build has seen to it that it can spell their whole values. Signs and decimals come about in play.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

from ssg.content import Formula
from ssg.elements.ask import Ask
from ssg.elements.conditions import all_of, any_of
from ssg.model import NUMERIC_TYPES, Story, Variable
from ssg.puzzles.puzzle import Puzzle
from ssg.source.setting_values import MOST_DECIMALS


class Spelling:
    """Tests only for what the story could bring about, since a test makes the search follow a number."""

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
        if "-" not in keys and self._may_be_negative(variable.fact):
            tests.append([">=", value, 0])
        if self._may_have_decimals(variable.fact):
            tests.append(_has_digits(variable, keys) if "." in keys else ["=", value, ["FLOOR", value]])
        own_keys = (["=", value, number] for key in keys if (number := _signed_or_decimal(key)))
        return any_of([all_of(tests), *own_keys])

    def _may_be_negative(self, fact: str) -> bool:
        def passes_it_on(formula: Formula) -> bool:
            low = self._variables[formula[1]].min if formula[0] == "get" else None
            return formula[0] not in ("ABS", "DICE") and (low is None or low < 0)

        return any(
            one[0] == "-" if isinstance(one, list) else one < 0 for one in self._sources(fact, passes_it_on)
        )

    def _may_have_decimals(self, fact: str) -> bool:
        def passes_it_on(formula: Formula) -> bool:
            match formula:
                case ["FLOOR" | "CEIL" | "DICE" | "RANDOM", *_] | ["ROUND", _]:
                    return False
            return formula[0] != "get" or self._variables[formula[1]].type != "age"

        return any(
            one[0] == "/" if isinstance(one, list) else one % 1 for one in self._sources(fact, passes_it_on)
        )

    def _sources(self, fact: str, is_followed: Callable[[Formula], bool]) -> Iterator[Formula]:
        """The numbers and operations that a variable's value can come from, through other variables too."""
        pending: list[Formula] = [["get", fact]]
        met: set[str] = set()
        while pending:
            formula = pending.pop()
            if isinstance(formula, int | float):
                yield formula
            elif isinstance(formula, list) and is_followed(formula):
                yield formula
                name, *operands = formula
                if name != "get":
                    pending += operands[1:] if name == "IF" else operands
                elif operands[0] not in met:
                    met.add(operands[0])
                    pending += self._given[operands[0]]


def _has_digits(variable: Variable, keys: list[str]) -> Formula:
    """For a keypad with a point. It may lack a digit that no whole value needs."""
    value = ["get", variable.fact]
    missing = [digit for digit in range(10) if str(digit) not in keys]
    if not missing:
        return True
    # The part before the point is a whole value, unless it is next to a bound or has a key of its own.
    ends = [0, variable.min or 0, variable.max or 0, *(int(key) for key in keys if key.isdecimal())]
    doubtful = sorted({math.floor(abs(end)) for end in ends})
    whole = ["FLOOR", ["ABS", value]]
    tests: list[Formula] = [["!=", whole, one] for one in doubtful if not set(str(one)) <= set(keys)]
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
