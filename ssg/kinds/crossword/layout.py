"""Lays words out so that they cross. Readers' saves count on it to give the same grid in every release."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ssg.fingerprint import steady_luck

# A square is one number. These steps lead to the next across and the next down.
ACROSS, DOWN = 1, 2048
_MIDDLE = 1024 * DOWN + 1024
# Tries are counted in words, so that a short list gets more of them.
_WORDS_TRIED, _WORDS_TRIED_IN_NEED, _MOST_TRIES = 800, 3000, 60
_WORTH_OF_A_CROSSING = 14


class Placed(NamedTuple):
    word: str
    start: int
    step: int

    @property
    def squares(self) -> range:
        return range(self.start, self.start + len(self.word) * self.step, self.step)


class _Grid:
    def __init__(self) -> None:
        self.placed: list[Placed] = []
        self.letters: dict[int, str] = {}
        self._steps: dict[int, int] = {}
        """For a square that only one word goes through, the step of a word that would cross it."""
        self._squares_with: dict[str, list[int]] = defaultdict(list)
        self._box = (1024, 1024, 1024, 1024)

    @property
    def cost(self) -> float:
        crossings = sum(len(one.word) for one in self.placed) - len(self.letters)
        return _cost_of(self._box) - _WORTH_OF_A_CROSSING * crossings

    def add(self, placed: Placed) -> None:
        self.placed.append(placed)
        self._box = self._box_with(placed)
        for square, letter in zip(placed.squares, placed.word, strict=True):
            if square in self.letters:
                del self._steps[square]
            else:
                self.letters[square], self._steps[square] = letter, ACROSS + DOWN - placed.step
                self._squares_with[letter].append(square)

    def places_for(self, word: str) -> Iterator[tuple[float, Placed]]:
        """Each with what the grid would then cost."""
        for position, letter in enumerate(word):
            for square in self._squares_with[letter]:
                if step := self._steps.get(square):
                    placed = Placed(word, square - position * step, step)
                    if crossings := self._crossings_of(placed):
                        yield _cost_of(self._box_with(placed)) - _WORTH_OF_A_CROSSING * crossings, placed

    def _crossings_of(self, placed: Placed) -> int:
        """0 if it does not fit, or would touch a word that it does not cross."""
        word, start, step = placed
        letters, side, crossings = self.letters, ACROSS + DOWN - step, 0
        if start - step in letters or start + len(word) * step in letters:
            return 0
        for square, letter in zip(placed.squares, word, strict=True):
            if square in letters:
                if letters[square] != letter or self._steps.get(square) != step:
                    return 0
                crossings += 1
            elif square + side in letters or square - side in letters:
                return 0
        return crossings

    def _box_with(self, placed: Placed) -> tuple[int, int, int, int]:
        (top, left), (bottom, right) = divmod(placed.start, DOWN), divmod(placed.squares[-1], DOWN)
        box = self._box
        return min(top, box[0]), min(left, box[1]), max(bottom, box[2]), max(right, box[3])


def _cost_of(box: tuple[int, int, int, int]) -> float:
    """Its area, and more for being long and thin."""
    rows, columns = box[2] - box[0] + 1, box[3] - box[1] + 1
    return rows * columns + max(rows, columns) ** 2 / 2


@lru_cache(maxsize=64)
def lay_out(words: frozenset[str]) -> list[Placed]:
    """Counted from the top corner, and no wider than it is tall. A word that would not go in is left out."""
    luck = steady_luck()
    best = _grow(sorted(words), luck, daring=0)
    for tries in range(1, _WORDS_TRIED_IN_NEED // len(words)):
        is_whole = len(best.placed) == len(words)
        if is_whole and tries >= min(_MOST_TRIES, _WORDS_TRIED // len(words)):
            break
        # While some are left out, tries stray further from what looks best.
        grid = _grow(sorted(words), luck, daring=3 if is_whole else 3 + tries)
        best = min(best, grid, key=lambda one: (-len(one.placed), one.cost))
    return _upright(best.placed)


def _grow(words: list[str], luck: Callable[[], float], daring: float) -> _Grid:
    first, *waiting = sorted(words, key=lambda word: -len(word) - daring * luck())
    grid = _Grid()
    grid.add(Placed(first, _MIDDLE, ACROSS))
    while waiting:
        left = []
        for word in waiting:
            if places := [(cost + daring * luck(), placed) for cost, placed in grid.places_for(word)]:
                grid.add(min(places)[1])
            else:
                left.append(word)
        waiting = left if len(left) < len(waiting) else []
    return grid


def _upright(placed: list[Placed]) -> list[Placed]:
    rows, columns = zip(*(divmod(square, DOWN) for one in placed for square in one.squares), strict=True)
    corner = min(rows) * DOWN + min(columns)
    moved = [one._replace(start=one.start - corner) for one in placed]
    if max(columns) - min(columns) <= max(rows) - min(rows):
        return moved
    return [
        Placed(word, start % DOWN * DOWN + start // DOWN, ACROSS + DOWN - step) for word, start, step in moved
    ]
