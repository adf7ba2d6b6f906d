"""`{crossing}`: join pairs of symbols, and read the digit that each line meets."""

import math
from itertools import count, product
from typing import NamedTuple

from ssg.diagnostics import Problem
from ssg.fingerprint import shuffled
from ssg.puzzles.contract import Board, Draft, Kind, Response
from ssg.puzzles.geometry import Point, between, distance_to_segment
from ssg.syntax.entries import Option

MOST_DIGITS = 8
SYMBOLS = ("circle", "square", "triangle", "diamond", "star", "cross", "moon", "heart")
WIDTH, HEIGHT = 480, 400
"""Between the middles of the two rows of symbols."""
CLEARANCE = 24
"""No other digit's centre is this near a line. A digit is about 14 wide."""
ON_THE_LINE = 1
_DIGIT_SPACING = 36
_DECOYS, _FEWEST_DECOYS = 18, 8


class Digit(NamedTuple):
    at: Point
    text: str


class Plate(NamedTuple):
    top: list[str]
    bottom: list[str]
    pairs: list[tuple[str, str]]
    digits: list[Digit]

    def line(self, pair: tuple[str, str]) -> tuple[Point, Point]:
        return Point(symbol_x(self.top.index(pair[0])), 0), Point(
            symbol_x(self.bottom.index(pair[1])), HEIGHT
        )

    def read(self) -> str:
        """The number as a ruler would find it, with ? where a line does not meet exactly one digit."""
        number = ""
        for pair in self.pairs:
            near = [
                digit for digit in self.digits if distance_to_segment(digit.at, *self.line(pair)) < CLEARANCE
            ]
            meets_one = len(near) == 1 and distance_to_segment(near[0].at, *self.line(pair)) <= ON_THE_LINE
            number += near[0].text if meets_one else "?"
        return number


def symbol_x(position: int) -> int:
    return round((position + 0.5) * WIDTH / len(SYMBOLS))


def _read(draft: Draft) -> Board:
    reader = draft.reader
    body = reader.content(draft.body)
    number = draft.options["number"].text.strip()
    if not (number.isascii() and number.isdigit() and len(number) <= MOST_DIGITS):
        message = f'A crossing hides 1 to {MOST_DIGITS} digits, and "{number}" is not that.'
        raise Problem(
            "crossing-number", draft.options["number"].place, message, "Use only the digits 0 to 9."
        )
    plates = (_scatter(number, [number, attempt, *reader.seed]) for attempt in count())
    plate = next(plate for plate in plates if plate and plate.read() == number)
    reader.parts.add("parts/field")
    return Board(
        data={"number": number, "reach": CLEARANCE / 3},
        view={"body": body, "plate": plate, "width": WIDTH, "height": HEIGHT, "symbol_x": symbol_x},
        solution=number,
        answer=[number],
        workings=plate,
        response=Response("typed"),
    )


def _scatter(number: str, seed: list[object]) -> Plate | None:
    """None if these lines leave too little room."""
    pairs = shuffled(list(product(SYMBOLS, SYMBOLS)), "pairs", seed)[: len(number)]
    plate = Plate(shuffled(SYMBOLS, "top", seed), shuffled(SYMBOLS, "bottom", seed), pairs, [])

    def is_free(spot: Point, own: tuple[str, str] | None = None) -> bool:
        others = (plate.line(pair) for pair in pairs if pair != own)
        return all(distance_to_segment(spot, *line) >= CLEARANCE for line in others) and all(
            math.dist(spot, digit.at) >= _DIGIT_SPACING for digit in plate.digits
        )

    for pair, text in zip(pairs, number, strict=True):
        spots = (between(*plate.line(pair), share / 100) for share in shuffled(range(14, 87, 4), pair, seed))
        if not (spot := next((spot for spot in spots if is_free(spot, pair)), None)):
            return None
        plate.digits.append(Digit(spot, text))
    spots = (Point(x, y) for x, y in product(range(30, WIDTH - 29, 21), range(56, HEIGHT - 55, 17)))
    decoys = shuffled("0123456789" * 2, seed)[:_DECOYS]
    for spot in shuffled(list(spots), seed):
        if decoys and is_free(spot):
            plate.digits.append(Digit(spot, decoys.pop()))
    # In the order of their making, the source would list the real digits first.
    plate.digits.sort()
    return plate if len(plate.digits) >= len(number) + _FEWEST_DECOYS else None


KIND = Kind(
    "crossing",
    "The reader rules lines between pairs of symbols, and reads the digit that each line meets.",
    '{crossing "Which page?" number "137"}\n{endcrossing}',
    _read,
    options=(
        Option(
            "number",
            "text",
            f"This is the answer, of 1 to {MOST_DIGITS} digits.",
            required=True,
            if_missing="A crossing needs a number.",
        ),
    ),
)
