"""Lays a story out as a map: the first chapter at the top, and each further step a row lower."""

import math
from collections import defaultdict
from statistics import mean
from typing import NamedTuple

from ssg.content import Node
from ssg.elements.bookkeeping import Timeout, Watch
from ssg.elements.choice import Return
from ssg.model import Chapter, Story

BOX_WIDTH, BOX_HEIGHT = 170, 46
_COLUMN, _ROW = 194, 96
# A wider row wraps, and a taller map goes on in a strip beside it, to stay near a screen's shape.
_FEWEST_ACROSS, _FEWEST_DOWN = 8, 30
# A `return` that can lead to more chapters than this would hide the map under its lines.
_MOST_WAYS_BACK = 12


class Box(NamedTuple):
    number: int
    chapter: Chapter
    x: int
    y: int


class Arrow(NamedTuple):
    origin: Box
    target: Box
    labels: list[str]
    conditional: bool
    path: str


class StoryMap(NamedTuple):
    boxes: dict[str, Box]
    ways: list[Arrow]
    width: int
    height: int


def lay_out(story: Story) -> StoryMap:
    across = max(_FEWEST_ACROSS, round(math.sqrt(len(story.chapters))))
    rows = [
        layer[start : start + across] for layer in _layers(story) for start in range(0, len(layer), across)
    ]
    down = max(_FEWEST_DOWN, round(math.sqrt(len(rows) * (max(map(len, rows)) + 1) * _COLUMN / _ROW / 1.6)))
    boxes: dict[str, Box] = {}
    left = _COLUMN // 3
    for start in range(0, len(rows), down):
        strip = rows[start : start + down]
        widest = max(map(len, strip))
        for depth, row in enumerate(strip):
            for position, chapter in enumerate(row):
                x = left + round((position + (widest - len(row) + 1) / 2) * _COLUMN)
                boxes[chapter] = Box(len(boxes), story.chapters[chapter], x, _ROW // 2 + depth * _ROW)
        left += widest * _COLUMN + _COLUMN // 3
    ways = [way for box in boxes.values() for way in _ways_from(story, box, boxes)]
    return StoryMap(boxes, ways, left, min(len(rows), down) * _ROW)


def own_nodes(story: Story, chapter: Chapter) -> list[Node]:
    """The timer and the rules of `whenever` hold in every chapter, and are shown once, with the first."""
    return [node for node in chapter.nodes if chapter is story.first or not isinstance(node, Watch | Timeout)]


def _ways_by_target(story: Story, chapter: Chapter) -> dict[str, list[Node]]:
    ways: dict[str, list[Node]] = defaultdict(list)
    back = chapter.resolution.returns_to
    for node in own_nodes(story, chapter):
        if node.target:
            ways[node.target].append(node)
        for target in back if isinstance(node, Return) and len(back) <= _MOST_WAYS_BACK else ():
            ways[target].append(node)
    return ways


def _layers(story: Story) -> list[list[str]]:
    """Chapters by their distance from the first, each near those that lead to it. Strays come last."""
    layers = [[story.first.id]]
    placed = set(layers[0])
    while True:
        pulls: dict[str, list[int]] = defaultdict(list)
        for position, chapter in enumerate(layers[-1]):
            for target in _ways_by_target(story, story.chapters[chapter]):
                if target not in placed:
                    pulls[target].append(position)
        if not pulls:
            return [*layers, [chapter for chapter in story.chapters if chapter not in placed]]
        layers.append(sorted(pulls, key=lambda target: mean(pulls[target])))
        placed.update(pulls)


def _ways_from(story: Story, box: Box, boxes: dict[str, Box]) -> list[Arrow]:
    def is_conditional(node: Node) -> bool:
        return node.test is not None or node.index in box.chapter.resolution.gated or node.inside is not None

    return [
        Arrow(
            box,
            boxes[target],
            [node.label for node in nodes],
            all(map(is_conditional, nodes)),
            _path(box, boxes[target]),
        )
        for target, nodes in _ways_by_target(story, box.chapter).items()
    ]


def _path(a: Box, b: Box) -> str:
    half, side = BOX_HEIGHT // 2, BOX_WIDTH // 2
    if a is b:
        return f"M{a.x + side} {a.y - 10}c30 -14 30 34 0 20"
    if a.y == b.y:
        return f"M{a.x + 30} {a.y + half}C{a.x + 30} {a.y + 60} {b.x - 30} {b.y + 60} {b.x - 30} {b.y + half}"
    # A way back runs a little to one side, so that it does not hide the way there.
    bend, shift = (half, 0) if b.y > a.y else (-half, 26)
    start, end = a.y + bend, b.y - bend
    middle = (start + end) // 2
    return f"M{a.x + shift} {start}C{a.x + shift} {middle} {b.x + shift} {middle} {b.x + shift} {end}"
