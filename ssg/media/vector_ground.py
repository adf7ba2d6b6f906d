"""What an SVG needs behind it, going by the ink that lies straight on the page."""

import math
import re
from xml.etree.ElementTree import Element

from ssg.media.vector_marks import Mark, marks_in
from ssg.prepared import Ground

_TAKES_DARK_MODE = re.compile(r"""color-scheme\s*:[^;"'}]{0,40}\bdark""")
_FOLLOWING_COLOUR = re.compile(r"light-dark\(|currentcolor|canvastext", re.I)
_RGB = re.compile(r"rgba?\(\s*([0-9.]+)(%?)[\s,]+([0-9.]+)%?[\s,]+([0-9.]+)")
# In relative luminance. Beyond these, ink has a contrast of under 1.3 with a pale page, or 2 with a dark one.
_WHITE, _DARK = 0.75, 0.085


def follows_dark_mode(text: str) -> bool:
    """`light-dark()` alone does not: it keeps to its first colour until `color-scheme` allows the second."""
    return "prefers-color-scheme" in text or bool(
        _TAKES_DARK_MODE.search(text) and _FOLLOWING_COLOUR.search(text)
    )


def ground_for_ink(root: Element) -> Ground:
    """Dark, if more of what has no shape beneath it is white than is dark."""
    on_page: list[Mark] = []
    filled: list[Mark] = []
    for mark in marks_in(root):
        under = next((one for one in reversed(filled) if one.lies_under(mark)), None)
        if under is None:
            on_page.append(mark)
            filled += [mark] * bool(mark.fill)
        elif _shade_of(under) == "white" != _shade_of(mark) and under.pieces == 1 and under in on_page:
            on_page.remove(under)  # It is a card to write on, and no ink.
    white, dark = (
        sum(one.pieces for one in on_page if _shade_of(one) == shade) for shade in ("white", "dark")
    )
    return "dark" if white > dark else "light"


def _shade_of(mark: Mark) -> str:
    """Empty for one that shows on either ground, as white with a dark outline does."""
    levels = [_luminance(paint) for paint in (mark.fill, mark.stroke) if paint]
    return "" if not levels else "white" if min(levels) > _WHITE else "dark" if max(levels) < _DARK else ""


def _luminance(paint: str) -> float:
    """A middling one for a gradient, a picture or any other paint that is no plain colour."""
    try:
        red, green, blue = (math.pow(min(1, channel / 255), 2.2) for channel in _channels(paint))
    except ValueError:
        return 0.5
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(paint: str) -> list[float]:
    paint = paint.removeprefix("light-dark(").strip()
    if found := _RGB.match(paint):
        return [float(found[at]) * (2.55 if found[2] else 1) for at in (1, 3, 4)]
    from tinycss2.color3 import RGBA, parse_color

    colour = parse_color(paint if paint.startswith("hsl") else paint.partition(",")[0])
    if not (isinstance(colour, RGBA) and colour.alpha):
        raise ValueError(paint)
    return [255 * channel for channel in colour[:3]]
