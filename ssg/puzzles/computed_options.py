"""Options that show values of the game, of which two may come out alike."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ssg.content import Content, Formula, results
from ssg.diagnostics import Diagnostic, Place
from ssg.elements.values import Show, Value
from ssg.model import NUMERIC_TYPES, Variable
from ssg.puzzles.contract import Computed, Doubt
from ssg.puzzles.filled_text import joined
from ssg.syntax.tags import Token, walk

_NUMBER = re.compile(r"((?<![\w.&#])[-−]?[0-9]{1,15}(?:\.[0-9]{1,9})?)")


class _Reading(NamedTuple):
    place: Place
    around: tuple[str, ...]
    """The words between its values. A number that is written out counts as a value."""
    values: list[Formula]


def values_in(tokens: list[Token], html: Content) -> dict[str, Computed]:
    formulas = {one.place: one.formulas[0] for one in html.walk() if isinstance(one, Show | Value)}
    tags = (token["tag"] for token in walk(tokens) if token["type"] == "tag")
    return {
        " ".join(tag.text.split()): Computed(formulas[tag.place]) for tag in tags if tag.place in formulas
    }


def doubts_about(
    options: Sequence[tuple[Place, Content]], variables: Mapping[str, Variable]
) -> Iterator[Doubt]:
    if not any(isinstance(piece, Show | Value) for _, html in options for piece in html):
        return
    readings = [reading for place, html in options if (reading := _reading_of(place, html))]
    for one, other in combinations(readings, 2):
        pairs = [pair for pair in zip(one.values, other.values, strict=False) if pair[0] != pair[1]]
        can_agree = all(
            any(isinstance(side, list) for side in pair)
            and len({_is_text(side, variables) for side in pair}) == 1
            for pair in pairs
        )
        if one.around == other.around and pairs and can_agree:
            message = f"This option can come out the same as the one on line {one.place.line}."
            cure = "Change one of them, or keep the numbers from taking these values."
            differ = joined("or", [["!=", *pair] for pair in pairs])
            yield Doubt(
                ["IFERROR", differ, True], Diagnostic("warning", "pick-alike", other.place, message, cure)
            )


def _reading_of(place: Place, html: Content) -> _Reading | None:
    """None if it holds more than text and values."""
    around: list[str] = []
    values: list[Formula] = []
    for piece in html:
        if isinstance(piece, Show | Value):
            values.append(piece.formulas[0])
        elif isinstance(piece, str):
            cut = _NUMBER.split(re.sub("<[^>]*>", "", piece))
            around += (text.strip() for text in cut[::2])
            values += (float(number.replace("−", "-")) for number in cut[1::2])
        else:
            return None
    return _Reading(place, tuple(around), values)


def _is_text(tree: Formula, variables: Mapping[str, Variable]) -> bool:
    match results(tree)[0]:
        case ["get", fact]:
            variable = variables.get(fact.removeprefix("game:"))
            return bool(variable and variable.type not in NUMERIC_TYPES)
        case str() | ["standard", *_]:
            return True
    return False
