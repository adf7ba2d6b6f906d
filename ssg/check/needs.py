"""What a condition needs of one variable, and which assignments could give it that."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ssg.content import COMPARISONS, Formula, Json, results
from ssg.model import Variable
from ssg.puzzles.typed_text import as_typed

_MIRRORED = {"=": "=", "!=": "!=", ">": "<", ">=": "<=", "<": ">", "<=": ">="}
_OPPOSITE = {"=": "!=", "!=": "=", ">": "<=", ">=": "<", "<": ">=", "<=": ">"}


class Need(NamedTuple):
    """A comparison of a variable with a fixed value."""

    variable: Variable
    comparison: str
    value: Json

    @property
    def is_met_at_the_start(self) -> bool:
        return self.variable.start is not None and self._is_met_by(self.variable.start)

    def is_met_in(self, facts: Mapping[str, Json]) -> bool:
        return self.variable.fact in facts and self._is_met_by(facts[self.variable.fact])

    def could_be_met_by(self, formula: Formula) -> bool:
        """False only if assigning it can never turn the comparison from false to true."""
        return any(self._could_be_met_by(result) for result in results(formula))

    def is_only_helped_by(self, formula: Formula) -> bool:
        """Whether assigning it can never turn the comparison from true to false."""
        return not self._replace(comparison=_OPPOSITE[self.comparison]).could_be_met_by(formula)

    def _could_be_met_by(self, result: Formula) -> bool:
        if not isinstance(result, list):
            return self._is_met_by(result)
        sign, *operands = result
        if sign not in ("+", "-") or operands[0] != ["get", self.variable.fact]:
            return True
        if isinstance(step := operands[1], list) or self.comparison in ("=", "!="):
            return True
        return bool((step if sign == "+" else -step) > 0) == (">" in self.comparison)

    def _is_met_by(self, value: Json) -> bool:
        wanted, variable = self.value, self.variable
        if isinstance(value, str):
            value, wanted = as_typed(value), as_typed(wanted)
        elif not isinstance(value, bool):
            value = value if variable.min is None else max(value, variable.min)
            value = value if variable.max is None else min(value, variable.max)
            value, wanted = value // 1 if variable.type == "age" else round(value, 9), round(wanted, 9)
        return bool(COMPARISONS[self.comparison](value, wanted))


def without_nots(condition: Formula) -> tuple[Formula, bool]:
    """What it asks, and the answer that it wants."""
    wanted = True
    while isinstance(condition, list) and condition[0] == "not":
        condition, wanted = condition[1], not wanted
    return condition, wanted


def alternatives(condition: Formula) -> Iterator[Formula]:
    """The parts of which any one would be enough."""
    asked, wanted = without_nots(condition)
    if isinstance(asked, list) and asked[0] == ("or" if wanted else "and"):
        for part in asked[1:]:
            yield from alternatives(part if wanted else ["not", part])
    else:
        yield condition


def need_of(condition: Formula, variables: Mapping[str, Variable]) -> Need | None:
    asked, wanted = without_nots(condition)
    match asked:
        case ["get", fact]:
            return Need(variables[fact], "=", wanted)
        case [sign, ["get", fact], value] if sign in COMPARISONS and not isinstance(value, list):
            return Need(variables[fact], sign if wanted else _OPPOSITE[sign], value)
        case [sign, value, ["get", fact]] if sign in COMPARISONS and not isinstance(value, list):
            return Need(variables[fact], _MIRRORED[sign if wanted else _OPPOSITE[sign]], value)
    return None


def side_wanted(condition: Formula, fact: str) -> str | None:
    """For a variable that is compared as it stands, ">" if it has to be high, and "<" if low."""
    asked, wanted = without_nots(condition)
    match asked:
        case [">" | ">=" | "<" | "<=" as sign, left, right] if ["get", fact] in (left, right):
            sign = sign if wanted else _OPPOSITE[sign]
            return str(sign if left == ["get", fact] else _MIRRORED[sign])[0]
    return None
