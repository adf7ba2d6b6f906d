"""`{overlay}`: a tracing sheet whose boxes and arrows spell a chain of letters on a page."""

import math
import textwrap
import unicodedata
from itertools import combinations
from typing import NamedTuple

from ssg.diagnostics import Problem
from ssg.fingerprint import shuffled
from ssg.kinds.chain import as_loop, chain_letters, read_chain
from ssg.kinds.contract import Draft, Kind, Puzzle
from ssg.kinds.geometry import Point, between, distance_to_segment
from ssg.kinds.letters import Speller
from ssg.kinds.plain_lines import plain_lines

# Every character is placed by itself in a cell, so a box lands on it whatever font a reader has.
CELL_WIDTH, CELL_HEIGHT = 16, 34
_MARGIN = 56
_WIDTHS = (28, 34, 40, 48, 56)
_MOST_ROWS = 26
_LAYOUTS_TRIED = 60
_USAGE = '{overlay "Lay the sheet on the page" chain "HEART"}'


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
        """From each box to the next, stopping short of both."""
        shortened = []
        for start, end in _loop(self.boxes):
            edge = min(
                CELL_WIDTH * 0.8 / (abs(end.x - start.x) or 1),
                CELL_HEIGHT * 0.55 / (abs(end.y - start.y) or 1),
                0.45,
            )
            shortened.append((between(start, end, edge), between(end, start, edge)))
        return shortened

    def read(self, speller: Speller) -> str:
        """The chain as someone who lays the sheet on the page would find it."""
        glyphs = [glyph for row in self.rows for glyph in row]
        return "".join(
            speller.spell(glyph.text)
            for box in self.boxes
            for glyph in glyphs
            if abs(glyph.at.x - box.x) < CELL_WIDTH and abs(glyph.at.y - box.y) < CELL_HEIGHT
        )


def _read(draft: Draft) -> Puzzle:
    writer, place = draft.writer, draft.tag.place
    lines = plain_lines(draft)
    if "chain" not in draft.options:
        raise Problem("bad-tag", place, "An overlay needs a chain.", f"Write it like this: {_USAGE}")
    speller = Speller(writer.settings.language)
    chain = chain_letters(draft.options["chain"], speller, writer.player)
    sheets = _set_page(draft, lines, right_to_left=unicodedata.bidirectional(chain[0]) in ("R", "AL"))
    spots: dict[str, list[Point]] = {letter: [] for letter in chain}
    for glyph in (glyph for row in sheets.rows for glyph in row):
        spots.get(speller.spell(glyph.text), []).append(glyph.at)
    if missing := [letter for letter in sorted(chain) if not spots[letter]]:
        message = f"The page has no {', '.join(missing)}, which the chain needs."
        raise Problem(
            "overlay-page", place, message, "Add a word with each to the page, or change the chain."
        )
    mixed = [shuffled(spots[letter], chain, *writer.seed) for letter in chain]
    layouts = (
        [options[attempt * (index + 1) % len(options)] for index, options in enumerate(mixed)]
        for attempt in range(_LAYOUTS_TRIED)
    )
    sheets = sheets._replace(boxes=max(layouts, key=_legibility))
    if sheets.read(speller) != chain:
        raise Problem("overlay-page", place, "The boxes cannot be placed on this page.", "Reword the page.")
    return Puzzle(
        data={"chain": chain},
        view={"sheets": sheets, "text": " ".join(lines), "box": (CELL_WIDTH + 4, CELL_HEIGHT - 6)},
        solution=[chain, lines],
        answer=[
            f"Lay each mark of the sheet on its mark on the page. It shows {' → '.join(chain + chain[0])}."
        ],
        notes={"chain": as_loop(chain), "sheets": sheets},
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

    def glyph(row: int, column: int, text: str) -> Glyph:
        x = _MARGIN + (2 * column + 1) * step * CELL_WIDTH // 2
        return Glyph(
            Point(width - x if right_to_left else x, _MARGIN + row * CELL_HEIGHT + CELL_HEIGHT // 2), text
        )

    glyphs = [
        [glyph(row, column, c) for column, c in enumerate(text) if c != " "] for row, text in enumerate(rows)
    ]
    return Sheets(width, len(rows) * CELL_HEIGHT + 2 * _MARGIN, glyphs, [])


def _loop(boxes: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(boxes, boxes[1:] + boxes[:1], strict=True))


def _legibility(boxes: list[Point]) -> float:
    """The tightest spot of a layout: between two boxes, or between an arrow and a box that it passes."""
    passing = (
        distance_to_segment(box, *arrow) for arrow in _loop(boxes) for box in boxes if box not in arrow
    )
    return min([*(math.dist(*two) / 2 for two in combinations(boxes, 2)), *passing])


KIND = Kind("overlay", _USAGE, _read, options={"chain": read_chain}, raw_lines=True)
