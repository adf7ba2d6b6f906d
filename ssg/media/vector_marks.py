"""Roughly where an SVG's shapes and words lie, and in which colours, without drawing it."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

Point = tuple[float, float]
Matrix = tuple[float, ...]
Style = Mapping[str, str]

_NUMBER = re.compile(r"[-+]?(?:[0-9]*\.[0-9]+|[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_GROUPS = ("svg", "g", "a", "switch")
_PROPERTIES = ("fill", "stroke", "color", "display", "opacity", "fill-opacity")
_NUMBERS_IN_STEP = {"m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "s": 4, "q": 4, "c": 6, "a": 7}
_UNMOVED = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
# Enough to judge by, and they bound the work for a map or for a <use> of itself.
_MOST_ELEMENTS = 1_000
_MOST_OUTLINE_CHARACTERS = 500_000


class Mark(NamedTuple):
    low: Point
    high: Point
    fill: str
    """Empty for none."""
    stroke: str
    pieces: int
    """How many letters or separate outlines it has."""

    def lies_under(self, other: "Mark") -> bool:
        """Whether its box holds most of the other's."""
        for axis in (0, 1):
            shared = min(self.high[axis], other.high[axis]) - max(self.low[axis], other.low[axis])
            if shared < (other.high[axis] - other.low[axis]) * 2 / 3:
                return False
        return True


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def marks_in(root: Element) -> Iterator[Mark]:
    """In the order in which they are painted."""
    room = _MOST_OUTLINE_CHARACTERS
    for element, style, matrix in islice(_painted(root), _MOST_ELEMENTS):
        if (room := room - len(element.get("d", "")) - len(element.get("points", ""))) < 0:
            return
        name, points = name_of(element), _points_of(element)
        if not points:
            continue
        a, b, c, d, e, f = matrix
        across, down = [a * x + c * y + e for x, y in points], [b * x + d * y + f for x, y in points]
        fill = "image" if name == "image" else "" if name == "line" else _paint(style, "fill")
        pieces = len("".join(element.itertext()).strip()) or element.get("d", "").lower().count("m") or 1
        yield Mark((min(across), min(down)), (max(across), max(down)), fill, _paint(style, "stroke"), pieces)


def _painted(root: Element) -> Iterator[tuple[Element, Style, Matrix]]:
    rules = _rules_in(root)
    by_link = {f"#{element.get('id')}": element for element in root.iter()}
    pending: list[tuple[Element, Style, Matrix]] = [(root, {"fill": "black", "color": "black"}, _UNMOVED)]
    while pending:
        element, style, matrix = pending.pop()
        name, style = name_of(element), {**style, **_style_of(element, rules)}
        if style.get("display") == "none" or style.get("opacity") == "0":
            continue
        matrix = _transformed(matrix, element.get("transform", ""))
        children = list(element) if name in _GROUPS else []
        if name == "use":
            link = next((value for key, value in element.items() if key.endswith("href")), "")
            if (used := by_link.get(link)) is not None:
                children = list(used) if name_of(used) == "symbol" else [used]
                matrix = _transformed(matrix, f"translate({element.get('x', 0)} {element.get('y', 0)})")
        elif name == "text" and len(element) and not (element.text or "").strip():
            style = {**style, **_style_of(element[0], rules)}  # Editors put the colour on a <tspan>.
        yield element, style, matrix
        pending += [(child, style, matrix) for child in reversed(children[:_MOST_ELEMENTS])]


def _rules_in(root: Element) -> dict[str, dict[str, str]]:
    """By selector. Only those that are one name, class or id are ever looked up."""
    css = "".join(element.text or "" for element in root.iter() if name_of(element) == "style")
    rules: dict[str, dict[str, str]] = {}
    for rule in css.split("}"):
        selectors, _, body = rule.rpartition("{")
        for selector in selectors.rpartition("*/")[2].split(","):
            rules.setdefault(selector.strip(), {}).update(_declared(body))
    return rules


def _declared(css: str) -> dict[str, str]:
    parts = (declaration.partition(":") for declaration in css.split(";"))
    return {name.strip(): value for name, _, value in parts}


def _style_of(element: Element, rules: Mapping[str, Style]) -> Style:
    classes = (f".{name}" for name in element.get("class", "").split())
    found = dict(element.attrib)
    for selector in (name_of(element), *classes, f"#{element.get('id')}"):
        found.update(rules.get(selector, {}))
    found.update(_declared(element.get("style", "")))
    return {name: found[name].partition("!")[0].strip().lower() for name in _PROPERTIES if name in found}


def _paint(style: Style, name: str) -> str:
    paint = style.get(name, "none")
    if paint in ("none", "transparent") or style.get(f"{name}-opacity") == "0":
        return ""
    return style["color"] if paint == "currentcolor" else paint


def _numbers(text: str) -> list[float]:
    return list(map(float, _NUMBER.findall(text)))


def _transformed(matrix: Matrix, transforms: str) -> Matrix:
    for name, arguments in re.findall(r"\b(\w+)\s*\(([^()]*)\)", transforms):
        match name, _numbers(arguments):
            case "matrix", [_, _, _, _, _, _] as whole:
                g, h, i, j, k, m = whole
            case "translate", [x, *others]:
                g, h, i, j, k, m = 1, 0, 0, 1, x, sum(others)
            case "scale", [x, *others]:
                g, h, i, j, k, m = x, 0, 0, sum(others) or x, 0, 0
            case "rotate", [degrees, *centre] if math.isfinite(degrees):
                x, y = [*centre, 0, 0][:2]
                g, h = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
                i, j, k, m = -h, g, x - g * x + h * y, y - h * x - g * y
            case _:
                continue
        a, b, c, d, e, f = matrix
        matrix = (
            a * g + c * h,
            b * g + d * h,
            a * i + c * j,
            b * i + d * j,
            a * k + c * m + e,
            b * k + d * m + f,
        )
    return matrix


def _points_of(element: Element) -> list[Point]:
    """Enough to give its box. Words have only the point at which they are set."""

    def number(name: str, holder: Element = element) -> float:
        value = holder.get(name, "")
        return 1e6 if value == "100%" else [*_numbers(value), 0][0]

    match name_of(element):
        case "rect" | "image":
            x, y = number("x"), number("y")
            return [(x, y), (x + number("width"), y + number("height"))]
        case "circle" | "ellipse":
            x, y, wide, tall = (
                number("cx"),
                number("cy"),
                number("r") or number("rx"),
                number("r") or number("ry"),
            )
            return [(x - wide, y - tall), (x + wide, y + tall)]
        case "line":
            return [(number("x1"), number("y1")), (number("x2"), number("y2"))]
        case "polygon" | "polyline":
            return list(_points_along(f"M{element.get('points', '')}"))
        case "path":
            return list(_points_along(element.get("d", "")))
        case "text":
            placed = next((one for one in element.iter() if "x" in one.attrib), element)
            return [(number("x", placed), number("y", placed))]
    return []


def _points_along(path: str) -> Iterator[Point]:
    x = y = 0.0
    start = (x, y)
    for letter, arguments in re.findall(r"([mlthvsqcaz])([^mlthvsqcaz]*)", path, re.I | re.A):
        if (step := letter.lower()) == "z":
            x, y = start
            continue
        numbers, size = _numbers(arguments), _NUMBERS_IN_STEP[step]
        for at in range(0, len(numbers) - size + 1, size):
            given = numbers[at : at + size]
            from_x, from_y = (x, y) if letter == step else (0, 0)
            last_x, last_y = x, y
            x = x if step == "v" else from_x + given[0 if step == "h" else -2]
            y = y if step == "h" else from_y + given[-1]
            start = (x, y) if step == "m" and not at else start
            yield x, y
            if step == "a":  # An arc is taken for a half circle, to either side.
                middle_x, middle_y = (x + last_x) / 2, (y + last_y) / 2
                yield from (
                    (middle_x + way * (y - middle_y), middle_y + way * (x - middle_x)) for way in (1, -1)
                )
