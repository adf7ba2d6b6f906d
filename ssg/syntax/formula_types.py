"""Which types each operator and function takes, and which it gives."""

import re
from typing import NamedTuple

from ssg import limits
from ssg.diagnostics import Cause, Place, Problem, nearest, suggest
from ssg.model import Json, Variable
from ssg.source.yaml_values import YES_NO
from ssg.syntax.functions import FunctionEntry

_IN_WORDS = {"number": "a number", "text": "text", "yesno": "a yes/no value"}


class Typed(NamedTuple):
    tree: Json
    type: str
    """`number`, `text` or `yesno`."""
    place: Place
    dropdown: Variable | None = None
    """The dropdown whose value this is."""
    texts: tuple[tuple[str, Place], ...] = ()
    """The quoted texts that this can come to."""
    variable: Variable | None = None
    """The variable, if this is nothing more than one."""


def mismatch(value: Typed, kind: str, user: str) -> str:
    return f"{user} needs {_IN_WORDS[kind]}, but this is {_IN_WORDS[value.type]}."


def require(value: Typed, kind: str, user: str, cure: str = "") -> Json:
    if value.type != kind:
        message = mismatch(value, kind, user)
        raise type_problem(value.place, message, cure or f"Put {_IN_WORDS[kind]} here.", value.variable, kind)
    return value.tree


def type_problem(place: Place, message: str, cure: str, variable: Variable | None, wanted: str) -> Problem:
    """It blames the declaration of a variable that is used as a `wanted`, if that was meant to make one."""
    cause = _slip_in_start(variable, wanted) if variable else None
    return Problem("formula-type", place, message, cause.cure if cause else cure, cause)


def _slip_in_start(variable: Variable, wanted: str) -> Cause | None:
    name, start = variable.name, str(variable.start or "").strip()
    if variable.type != "text" or wanted == "text":
        return None
    digits = re.fullmatch(r"\D??(-?[0-9]+(?:[.,][0-9]+)?)\D?", start)
    meant = nearest(start, YES_NO) if wanted == "yesno" else digits and digits[1].replace(",", ".")
    if variable.start == "":
        meant = "0" if wanted == "number" else "false"
    if not meant:
        return None
    meant = re.sub(r"^0+(?=[0-9])", "", meant)
    message = f'game:{name} is used as {_IN_WORDS[wanted]}, but it starts as the text "{start}".'
    if meant == start.lower():
        cure = f"Where {name} is declared, write {meant} without quotes, and with no type: text."
    else:
        cure = f"Where {name} is declared, write {meant} and nothing else, without quotes."
    return Cause(variable.place, message, cure)


def compare(operator: str, left: Typed, right: Typed) -> Typed:
    if operator not in ("=", "!="):
        require(left, "number", f'"{operator}"', "Only numbers have an order. Use = or != instead.")
    if left.variable and _slip_in_start(left.variable, right.type):
        require(left, right.type, "This comparison")
    require(right, left.type, "This comparison")
    for dropdown, texts in ((left.dropdown, right.texts), (right.dropdown, left.texts)):
        for text, place in texts:
            if dropdown and text not in dropdown.options:
                message = f'"{text}" is not an option of game:{dropdown.name}.'
                raise Problem("unknown-option", place, message, suggest(text, dropdown.options))
    return Typed([operator, left.tree, right.tree], "yesno", left.place)


def call(function: FunctionEntry, arguments: list[Typed], place: Place, chance: bool) -> Typed:
    name, declared = function.name, function.arguments
    most = limits.FORMULA_OPERATIONS if function.repeats else len(declared)
    if not function.fewest <= len(arguments) <= most:
        message = f"{name} cannot take {len(arguments)} argument{'s' * (len(arguments) != 1)}."
        raise Problem("formula-syntax", place, message, f"Write {function.usage}.")
    is_mixed = any(one.type != declared[0].type for one in declared)
    results: list[Typed] = []
    for position, argument in enumerate(arguments):
        kind = declared[min(position, len(declared) - 1)].type
        if kind == "result":
            results.append(argument)
            require(argument, results[0].type, f"To match its other result, {name}")
        else:
            require(argument, kind, f"The first argument of {name}" if is_mixed and not position else name)
    if function.rolls:
        _check_roll(function, arguments, place, chance)
    tree = [name, *(argument.tree for argument in arguments)]
    if not results:
        return Typed(tree, function.gives, place)
    dropdown = results[0].dropdown if all(one.dropdown is results[0].dropdown for one in results) else None
    return Typed(tree, results[0].type, place, dropdown, tuple(text for one in results for text in one.texts))


def _check_roll(function: FunctionEntry, arguments: list[Typed], place: Place, chance: bool) -> None:
    name = function.name
    if not chance:
        message = (
            f"{name} cannot stand in a condition or {{show}}, which would then change each time it is read."
        )
        cure = f"Roll once with {{set game:roll = {function.usage}}}, and test game:roll."
        raise Problem("chance-in-condition", place, message, cure)
    first, second = arguments[0].tree, arguments[-1].tree
    if name == "RANDOM" and not isinstance(first, list) and not isinstance(second, list) and first > second:
        raise Problem(
            "formula-type", place, "RANDOM needs its low end first.", f"Write RANDOM({second}; {first})."
        )
    ranges = ((0, limits.DICE, "dice"), (1, limits.DIE_SIDES, "sides")) if name == "DICE" else ()
    for argument, (low, high, what) in zip(arguments, ranges, strict=False):
        if not isinstance(argument.tree, list) and not (
            low <= argument.tree <= high and argument.tree % 1 == 0
        ):
            message = f"DICE takes a whole number of {what} from {low} to the limit of {high:,}."
            raise Problem("limit", argument.place, message, "Change the number.")
