"""`{overlay}`: a tracing sheet whose boxes and arrows spell a chain of letters on a page."""

import math
import re
import textwrap
import unicodedata
from itertools import combinations
from typing import NamedTuple

from ssg.diagnostics import Problem
from ssg.fingerprint import shuffled
from ssg.puzzles.chain import CHAIN, as_loop, chain_letters
from ssg.puzzles.contract import Board, Draft, Kind, Written
from ssg.puzzles.fixed_lines import fixed_lines
from ssg.puzzles.geometry import Point, distance_to_segment
from ssg.puzzles.letters import Speller, without_accents

# Every character is placed by itself in a cell, so a box lands on it whatever font a reader has.
CELL_WIDTH, CELL_HEIGHT = 16, 34
_MARGIN = 56
_ARROW_INSET, _ARROW_RISE = 5, 15
_WIDTHS = (28, 34, 40, 48, 56)
_FEWEST_ROWS, _MOST_ROWS = 8, 26
_SPOTS_TRIED, _ROUNDS = 8, 3
_SIDES = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "CS": "."}


class Glyph(NamedTuple):
    at: Point
    text: str


class Sheets(NamedTuple):
    width: int
    height: int
    rows: list[list[Glyph]]
    boxes: list[Point]
    """In the chain's order."""

    @property
    def marks(self) -> list[Point]:
        return [
            Point(_MARGIN // 2, _MARGIN // 2),
            Point(self.width - _MARGIN // 2, self.height - _MARGIN // 2),
        ]

    @property
    def arrows(self) -> list[tuple[Point, Point]]:
        """From each box to the next, by their top or bottom edges: a side may touch another box."""
        arrows = []
        for start, end in _loop(self.boxes):
            across, down = (end.x > start.x) - (end.x < start.x), (end.y > start.y) - (end.y < start.y)
            # Within one row, those that point right run above it and the others below.
            leaves, arrives = (down, -down) if down else (-across, -across)
            aside = abs(across) * _ARROW_INSET  # Keeps each head clear of the next tail.
            arrows.append(
                (
                    Point(start.x + aside, start.y + leaves * _ARROW_RISE),
                    Point(end.x - aside, end.y + arrives * _ARROW_RISE),
                )
            )
        return arrows

    def read(self, speller: Speller) -> str:
        """The chain as someone who lays the sheet on the page would find it."""
        glyphs = [glyph for row in self.rows for glyph in row]
        return "".join(
            speller.spell(glyph.text)
            for box in self.boxes
            for glyph in glyphs
            if abs(glyph.at.x - box.x) < CELL_WIDTH and abs(glyph.at.y - box.y) < CELL_HEIGHT
        )


class Tracing(NamedTuple):
    chain: str
    sheets: Sheets


def _read(draft: Draft) -> Board:
    reader, place = draft.reader, draft.tag.place
    lines, keyed = fixed_lines(draft)
    speller = Speller(reader.settings.language)
    chain = chain_letters(draft.options, speller, reader.player)
    sheets = _set_page(draft, lines, right_to_left=unicodedata.bidirectional(chain[0]) in ("R", "AL"))
    spots: dict[str, list[Glyph]] = {letter: [] for letter in chain}
    for glyph in (glyph for row in sheets.rows for glyph in row):
        spots.get(speller.spell(glyph.text), []).append(glyph)
    if missing := [letter for letter in sorted(chain) if not spots[letter]]:
        message = f"The page has no {', '.join(missing)}, which the chain needs."
        raise Problem(
            "overlay-page", place, message, "Add a word with each to the page, or change the chain."
        )
    mixed = [shuffled(_plainest(spots[letter], letter), chain, *reader.seed) for letter in chain]
    sheets = sheets._replace(boxes=_spread(mixed))
    if sheets.read(speller) != chain:
        raise Problem("overlay-page", place, "The boxes cannot be placed on this page.", "Reword the page.")
    return Board(
        data={"chain": chain},
        view={
            "sheets": sheets,
            "chain": as_loop(chain),
            "text": " ".join(lines),
            "box": (CELL_WIDTH + 4, CELL_HEIGHT - 6),
        },
        solution=[chain, keyed],
        answer=[
            f"Lay each mark of the sheet on its mark on the page. It shows {' → '.join(chain + chain[0])}."
        ],
        workings=Tracing(as_loop(chain), sheets),
        check=Written([as_loop(chain)]),
    )


def _set_page(draft: Draft, lines: list[str], right_to_left: bool) -> Sheets:
    for columns in _WIDTHS:
        # Wide characters, such as kana, take two cells.
        step = 2 if any(unicodedata.east_asian_width(c) in "WF" for c in "".join(lines)) else 1
        rows = [row for line in lines for row in textwrap.wrap(line, columns // step)]
        if len(rows) <= _MOST_ROWS and (
            len(rows) * CELL_HEIGHT <= columns * CELL_WIDTH * 1.1 or columns == _WIDTHS[-1]
        ):
            break
    else:
        message = f"This page is over the limit of {_MOST_ROWS} lines of {_WIDTHS[-1]} characters."
        raise Problem("limit", draft.tag.place, message, "Shorten it; a hundred words are plenty.")
    width = columns * CELL_WIDTH + 2 * _MARGIN
    # On a short page, the arrows would all crowd into the same gap between two lines.
    spacing = max(1, _FEWEST_ROWS // max(1, len(rows)))
    rows = [spaced for row in rows for spaced in (row, *[""] * (spacing - 1))][
        : len(rows) * spacing - spacing + 1
    ]

    def glyph(row: int, column: int, text: str) -> Glyph:
        x = _MARGIN + (2 * column + 1) * step * CELL_WIDTH // 2
        return Glyph(
            Point(width - x if right_to_left else x, _MARGIN + row * CELL_HEIGHT + CELL_HEIGHT // 2), text
        )

    glyphs = [
        [glyph(row, column, cell) for column, cell in enumerate(_cells(text, right_to_left)) if cell != " "]
        for row, text in enumerate(rows)
    ]
    return Sheets(width, len(rows) * CELL_HEIGHT + 2 * _MARGIN, glyphs, [])


def _cells(row: str, right_to_left: bool) -> list[str]:
    """From the side where reading starts. An accent or a vowel point shares its letter's cell."""
    cells: list[str] = []
    for character in row:
        if cells and not without_accents(character) and unicodedata.category(character) == "Mn":
            cells[-1] += character
        else:
            cells.append(character)
    if not right_to_left:
        return cells
    # No browser reorders characters that are placed one by one, so numbers and Latin words are turned here.
    sides = "".join(_SIDES.get(unicodedata.bidirectional(cell[0]), " ") for cell in cells)
    for run in re.finditer(r"L([^R]*[LN])?|N(\.?N)*", sides):
        cells[run.start() : run.end()] = reversed(cells[run.start() : run.end()])
    return cells


def _plainest(glyphs: list[Glyph], letter: str) -> list[Point]:
    """An accented or final form is boxed only if the page has no plain one."""
    plain = [glyph for glyph in glyphs if letter in (glyph.text, glyph.text.upper())]
    return [glyph.at for glyph in plain or glyphs]


def _spread(spots: list[list[Point]]) -> list[Point]:
    """One spot for each letter, found by moving each box in turn to where it is least crowded."""
    boxes = [options[0] for options in spots]
    for _ in range(_ROUNDS):
        for index, options in enumerate(spots):
            moved = ([*boxes[:index], spot, *boxes[index + 1 :]] for spot in options[:_SPOTS_TRIED])
            boxes = max(moved, key=_legibility)
    return boxes


def _loop(boxes: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(boxes, boxes[1:] + boxes[:1], strict=True))


def _legibility(boxes: list[Point]) -> list[float]:
    """The gaps of a layout, tightest first: between two boxes, or an arrow and a box that it passes."""
    passing = (
        distance_to_segment(box, *arrow) for arrow in _loop(boxes) for box in boxes if box not in arrow
    )
    return sorted([*(math.dist(*two) / 2 for two in combinations(boxes, 2)), *passing])


KIND = Kind(
    "overlay",
    "The reader lays a tracing sheet on the page that you write, and finds a chain of letters.",
    '{overlay "Lay the sheet on the page" chain "HEART"}\n'
    "The harbour master keeps the tide tables in a drawer.\n{endoverlay}",
    _read,
    options=(CHAIN._replace(required=True, if_missing="An overlay needs a chain."),),
    holds="lines",
)
