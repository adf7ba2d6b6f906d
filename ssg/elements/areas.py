"""`at X Y WIDTH HEIGHT`: a box on a picture, for the spots of a scene and the options of a pick."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from ssg.diagnostics import Problem
from ssg.syntax.options import TagCursor

_HOW_TO_MEASURE = "Under ssg serve, drag a box on the picture to get its four numbers."
# The 24 pixels that `parts/areas.css` keeps, on a picture of 320.
_SMALLEST = 7.5
_Edges = tuple[Fraction, Fraction, Fraction, Fraction]


class Area(NamedTuple):
    """In percentages of the picture, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def style(self) -> str:
        """For `parts/areas.css`."""
        return f"--x:{self.x:g}%;--y:{self.y:g}%;--w:{self.width:g}%;--h:{self.height:g}%"

    @property
    def on_a_phone(self) -> "Area":
        width, height = max(self.width, _SMALLEST), max(self.height, _SMALLEST)
        return Area(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def meets(self, other: "Area") -> bool:
        return list(_without(self.edges, other.edges)) != [self.edges]

    @property
    def edges(self) -> _Edges:
        """Left, top, right and bottom. They are exact, so that boxes which meet leave no sliver."""
        x, y, width, height = (Fraction(str(number)) for number in self)
        return x, y, x + width, y + height


def read_area(cursor: TagCursor) -> Area:
    place, numbers = cursor.place, []
    for name in Area._fields:
        numbers.append(cursor.number(f'four numbers after "at", and the one for {name}'))
        cursor.accept("%")
    area = Area(*numbers)
    left, top, right, bottom = area.edges
    if area.width <= 0 or area.height <= 0:
        raise Problem("bad-area", place, "A box needs a width and a height above 0.", _HOW_TO_MEASURE)
    if min(left, top) < 0 or max(right, bottom) > 100:
        message = (
            f"This box lies off its picture: it runs from {float(left):g}% to {float(right):g}% across, "
            f"and from {float(top):g}% to {float(bottom):g}% down."
        )
        cure = f"The numbers are percentages: left, top, width and height. {_HOW_TO_MEASURE}"
        raise Problem("bad-area", place, message, cure)
    return area


def is_covered(area: Area, above: Iterable[Area]) -> bool:
    """Whether nothing of it is left to press."""
    uncovered = [area.edges]
    for cover in (other.edges for other in above):
        uncovered = [rest for piece in uncovered for rest in _without(piece, cover)]
    return not uncovered


def _without(piece: _Edges, cover: _Edges) -> Iterator[_Edges]:
    left, top, right, bottom = piece
    x0, y0, x1, y1 = max(left, cover[0]), max(top, cover[1]), min(right, cover[2]), min(bottom, cover[3])
    if x0 >= x1 or y0 >= y1:
        yield piece
        return
    around = (left, top, right, y0), (left, y1, right, bottom), (left, y0, x0, y1), (x1, y0, right, y1)
    yield from (rest for rest in around if rest[0] < rest[2] and rest[1] < rest[3])
