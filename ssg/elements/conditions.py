"""Puts together the conditions that no author writes, such as when a spot is covered."""

from collections.abc import Iterable

from ssg.content import Formula, facts_read, operations
from ssg.model import BEFORE, Settings
from ssg.syntax.functions import FUNCTIONS

# These can divide by zero, or come to more than a number holds.
_MAY_FAIL = ("+", "-", "*", "/", *(name for name, function in FUNCTIONS.items() if function.may_fail))


def all_of(tests: Iterable[Formula]) -> Formula:
    return _joined("and", list(tests), neutral=True)


def any_of(tests: Iterable[Formula]) -> Formula:
    return _joined("or", list(tests), neutral=False)


def _joined(operator: str, tests: list[Formula], neutral: bool) -> Formula:
    """In halves, since a chain of thousands would be too deep to read."""
    if any(test is (not neutral) for test in tests):
        return not neutral
    tests = [test for test in tests if test is not neutral]
    if len(tests) < 2:
        return tests[0] if tests else neutral
    middle = (len(tests) + 1) // 2
    return [operator, _joined(operator, tests[:middle], neutral), _joined(operator, tests[middle:], neutral)]


def may_fail(formula: Formula, settings: Settings) -> bool:
    """Whether there could be a game in which it has no value."""
    unset = {one.fact for one in settings.variables.values() if one.start is None}
    read = {
        f"game:{fact.rpartition(':')[2]}" if fact.startswith(BEFORE) else fact for fact in facts_read(formula)
    }
    return any(step[0] in _MAY_FAIL for step in operations(formula)) or bool(unset & read)


def or_false(condition: Formula, settings: Settings) -> Formula:
    """For use inside another. A condition that has no value counts as false, and so would all around it."""
    return ["IFERROR", condition, False] if may_fail(condition, settings) else condition
