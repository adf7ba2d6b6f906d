"""What can be told of a condition without playing the game."""

from collections.abc import Callable, Mapping

from ssg.content import COMPARISONS, Formula, Json
from ssg.model import Variable

Subject = tuple[str, str]
"""What a term asks about, such as ("VISITED", "cellar") or ("get", "game:gold")."""


def outcome(tree: Formula, value_of: Callable[[Subject], Json]) -> bool | None:
    """None if it depends on something for which `value_of` gives None, or on a calculation."""
    match _plain(tree):
        case bool() as constant:
            return constant
        case ["not", inner]:
            return None if (holds := outcome(inner, value_of)) is None else not holds
        case ["and" | "or" as joint, *sides]:
            outcomes, decisive = {outcome(side, value_of) for side in sides}, joint == "or"
            return decisive if decisive in outcomes else None if None in outcomes else not decisive
        case ["SOLVED" | "FAILED" | "VISITED" | "get" as question, name]:
            return None if (value := value_of((question, name))) is None else bool(value)
        case [sign, ["get", fact], int() | float() as number] if sign in COMPARISONS:
            return None if (value := value_of(("get", fact))) is None else COMPARISONS[sign](value, number)
    return None


def starting_value(subject: Subject, variables: Mapping[str, Variable]) -> Json:
    return variables[subject[1]].start if subject[0] == "get" else False


def demanded(tree: Formula, variables: Mapping[str, Variable], wanted: bool = True) -> list[Subject]:
    """What must have changed since the start, for a condition to come out as wanted."""
    match _plain(tree):
        case ["not", inner]:
            return demanded(inner, variables, not wanted)
        case ["and" | "or" as joint, one, other]:
            left, right = (demanded(side, variables, wanted) for side in (one, other))
            return left + right if (joint == "and") == wanted else [both for both in left if both in right]
    asked: list[Subject] = []

    def at_the_start(subject: Subject) -> Json:
        asked.append(subject)
        return starting_value(subject, variables)

    return asked if outcome(tree, at_the_start) == (not wanted) else []


def _plain(tree: Formula) -> Formula:
    match tree:
        case ["=" | "!=" as sign, inner, bool(value)]:
            return _plain(inner) if value == (sign == "=") else ["not", inner]
    return tree
