"""Points and lines, for the kinds that are drawn."""

import math
from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int


def between(start: Point, end: Point, share: float) -> Point:
    return Point(round(start.x + (end.x - start.x) * share), round(start.y + (end.y - start.y) * share))


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    across, down = end.x - start.x, end.y - start.y
    share = ((point.x - start.x) * across + (point.y - start.y) * down) / (across**2 + down**2)
    share = min(1, max(0, share))
    return math.dist(point, (start.x + across * share, start.y + down * share))
