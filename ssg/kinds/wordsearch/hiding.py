"""Hides words in a grid of letters, each exactly once, among filler that spells nothing unwanted."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

Luck = Callable[[], float]
Step = tuple[int, int]
"""Rows and columns."""

ONWARD: tuple[Step, ...] = ((0, 1), (1, 0))
_LINES: tuple[Step, ...] = (*ONWARD, (1, 1), (1, -1))
EVERY_WAY = (*_LINES, *((-down, -across) for down, across in _LINES))
# Any wider, and a letter would be under 24 px on the narrowest phone.
MOST_COLUMNS = 10
_SMALLEST_SIDE, _SHARE_FOR_WORDS = 6, 0.6
_TRIES, _TRIES_FOR_A_SIZE, _REFILLS = 40, 3, 60


class Hidden(NamedTuple):
    columns: int
    letters: list[str]
    """Row by row."""
    lines: dict[str, list[int]]
    """By word, where its letters are."""


@cache
def _unwanted() -> list[str]:
    return re.sub("#.*", "", (Path(__file__).parent / "unwanted.txt").read_text("utf-8")).split()


def hide(words: Sequence[str], steps: Sequence[Step], alphabet: str, luck: Luck) -> Hidden | None:
    """None if the words cannot help spelling one of them twice."""
    outer = [word for word in words if not any(word in other for other in words if other != word)]
    longest, area = max(map(len, outer)), sum(map(len, outer)) / _SHARE_FOR_WORDS
    columns = min(MOST_COLUMNS, max(_SMALLEST_SIDE, longest, math.ceil(math.sqrt(area))))
    # Filler is mostly like the words, so that they do not stand out.
    filler = alphabet + "".join(outer)
    for attempt in range(_TRIES):
        rows = max(columns, longest, math.ceil(area / columns)) + attempt // _TRIES_FOR_A_SIZE
        grid = _Grid(rows, columns, luck)
        if all(grid.place(word, steps, at) for at, word in enumerate(sorted(outer, key=len, reverse=True))):
            for word in (one for one in words if one not in outer):
                host = next(other for other in outer if word in other)
                grid.lines[word] = grid.lines[host][host.index(word) :][: len(word)]
            if grid.fill(filler):
                return Hidden(columns, grid.letters, grid.lines)
    return None


class _Grid:
    def __init__(self, rows: int, columns: int, luck: Luck) -> None:
        self.letters = [""] * (rows * columns)
        self.lines: dict[str, list[int]] = {}
        self._rows, self._columns, self._luck = rows, columns, luck

    def place(self, word: str, steps: Sequence[Step], turn: int) -> bool:
        """Words take the directions in turn, so that every one is used."""
        starts = sorted(range(len(self.letters)), key=lambda _: self._luck())
        for offset in range(len(steps)):
            for start in starts:
                line = self._line(start, steps[(turn * 3 + offset) % len(steps)], len(word))
                there = [self.letters[square] for square in line]
                fits = all(old in ("", new) for old, new in zip(there, word, strict=False))
                if len(line) == len(word) and fits and sum(map(bool, there)) < 2:
                    self.lines[word] = line
                    for square, letter in zip(line, word, strict=True):
                        self.letters[square] = letter
                    return True
        return False

    def fill(self, filler: str) -> bool:
        free = {square for square, letter in enumerate(self.letters) if not letter}
        changing = free
        for _ in range(_REFILLS):
            for square in sorted(changing):
                self.letters[square] = filler[int(self._luck() * len(filler))]
            faults = list(self._faults())
            if not faults or any(free.isdisjoint(fault) for fault in faults):
                return not faults
            changing = free.intersection(square for fault in faults for square in fault)
        return False

    def _faults(self) -> Iterator[list[int]]:
        """Each second copy of a word, and whatever is unwanted and no part of one of the author's words."""
        squares: list[int] = []
        for step in _LINES:
            for start in range(len(self.letters)):
                if len(self._line(start, (-step[0], -step[1]), 2)) < 2:
                    line = self._line(start, step, len(self.letters))
                    squares += [*line, -1, *reversed(line), -1]
        text = "".join(" " if square < 0 else self.letters[square] for square in squares)
        own = {word: set(line) for word, line in self.lines.items()}
        for word in {*own, *_unwanted()}:
            at = text.find(word)
            while at >= 0:
                found = squares[at : at + len(word)]
                homes = [own[word]] if word in own else own.values()
                if not any(home.issuperset(found) for home in homes):
                    yield found
                at = text.find(word, at + 1)

    def _line(self, start: int, step: Step, length: int) -> list[int]:
        """As far as the grid goes."""
        (row, column), line = divmod(start, self._columns), list[int]()
        while len(line) < length and 0 <= row < self._rows and 0 <= column < self._columns:
            line.append(row * self._columns + column)
            row, column = row + step[0], column + step[1]
        return line
