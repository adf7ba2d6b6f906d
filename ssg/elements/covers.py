"""When the conditional spots of a scene, alone or together, leave nothing of an earlier one to press."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import and_

from ssg.content import Formula
from ssg.elements.areas import Area
from ssg.elements.conditions import all_of, any_of


def when_uncovered(area: Area, fixed: Sequence[Area], passing: Sequence[tuple[Area, Formula]]) -> Formula:
    """`fixed` are always there, and leave some of it. Each of `passing` comes with its condition."""
    # A set of conditions is a number with one bit for each. The lowest bit stands for "always".
    conditions: list[Formula] = [True]
    for _, condition in passing:
        if condition not in conditions:
            conditions.append(condition)
    boxes = [*((one, 1) for one in fixed), *((one, 1 << conditions.index(test)) for one, test in passing)]
    boxes = [(one, bit) for one, bit in boxes if one.meets(area)]
    columns, rows = (_strips(area, [one for one, _ in boxes], axis) for axis in (0, 1))
    cells = {column & row for column in columns for row in rows}
    if 0 in cells:
        return True
    over_cells = {sum({bit for at, (_, bit) in enumerate(boxes) if cell >> at & 1}) for cell in cells}
    thinnest = _smallest_sets({over for over in over_cells if not over & 1})
    whole = reduce(and_, thinnest)

    def members(bits: int) -> list[Formula]:
        return [condition for at, condition in enumerate(conditions) if bits >> at & 1]

    # A cover that is enough alone has a term of its own, so that `ssg check` can name it.
    tests = [["not", condition] for condition in members(whole)]
    if thinnest != [whole]:
        tests.append(["not", all_of(any_of(members(over & ~whole)) for over in thinnest)])
    return all_of(tests)


def _strips(area: Area, boxes: list[Area], axis: int) -> set[int]:
    """Cuts the area at every edge along one axis, and gives the boxes that span each strip, as bits."""
    start, end = area.edges[axis::2]
    spans = [box.edges[axis::2] for box in boxes]
    cuts = sorted({start, end, *(edge for span in spans for edge in span if start < edge < end)})
    return {
        sum(1 << at for at, (first, last) in enumerate(spans) if first <= low and high <= last)
        for low, high in pairwise(cuts)
    }


def _smallest_sets(sets: set[int]) -> list[int]:
    """Those that hold no other."""
    smallest: list[int] = []
    for one in sorted(sets, key=lambda bits: (bits.bit_count(), bits)):
        if all(other & ~one for other in smallest):
            smallest.append(one)
    return smallest
