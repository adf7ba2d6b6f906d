"""Which points of a graph lie on every route to another, by the method of Cooper, Harvey and Kennedy."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

Point = TypeVar("Point", bound=Hashable)


class Dominators(Generic[Point]):
    def __init__(self, start: Point, ways: Iterable[tuple[Point, Point]]) -> None:
        onward: dict[Point, list[Point]] = defaultdict(list)
        earlier: dict[Point, list[Point]] = defaultdict(list)
        for source, target in ways:
            onward[source].append(target)
            earlier[target].append(source)
        self._finished = {point: at for at, (point, _) in enumerate(_depth_first(start, onward))}
        self._nearest = {start: start}
        is_settled = False
        while not is_settled:
            is_settled = True
            for point in list(self._finished)[-2::-1]:
                nearest = self._nearest_to_all(earlier[point])
                is_settled &= self._nearest.get(point) == nearest
                self._nearest[point] = nearest
        below: dict[Point, list[Point]] = defaultdict(list)
        for point, nearest in self._nearest.items():
            below[nearest].append(point)
        self._spans = {
            point: range(first, at + 1) for at, (point, first) in enumerate(_depth_first(start, below))
        }

    def precedes(self, one: Point, other: Point) -> bool:
        """Whether every route to `other` passes `one`. A point precedes itself."""
        return one in self._spans and other in self._spans and self._spans[other][-1] in self._spans[one]

    def before_all(self, points: Iterable[Point]) -> list[Point]:
        """The points that every route passes, to whichever of these it leads."""
        reached = [point for point in points if point in self._nearest]
        chain = [self._nearest_to_all(reached)] if reached else []
        while chain and self._nearest[chain[-1]] != chain[-1]:
            chain.append(self._nearest[chain[-1]])
        return chain

    def _nearest_to_all(self, points: list[Point]) -> Point:
        common, *others = (point for point in points if point in self._nearest)
        # Without this, a chapter that all others lead to would cost a climb to the top for each.
        climbed = set()
        for point in others:
            while point != common and point not in climbed:
                if self._finished[point] < self._finished[common]:
                    climbed.add(point)
                    point = self._nearest[point]
                else:
                    common = self._nearest[common]
        return common


def _depth_first(start: Point, onward: Mapping[Point, list[Point]]) -> Iterator[tuple[Point, int]]:
    """Each point as it is finished, with how many were finished when it was begun."""
    seen, path, finished = {start}, [(start, iter(onward[start]), 0)], 0
    while path:
        point, targets, first = path[-1]
        following = next((one for one in targets if one not in seen), None)
        if following is None:
            path.pop()
            finished += 1
            yield point, first
        else:
            seen.add(following)
            path.append((following, iter(onward[following]), finished))
