"""SVG drawings: their size, their editor's notes, and the photographs that they may hold."""

import codecs
import re
from collections.abc import Callable
from xml.etree import ElementTree

from ssg.media.prepared import DAMAGED, Ground, Prepared, Unusable
from ssg.source.media import pasted_bytes

# What stands between CDATA marks is a style or a script, and stays.
_NOTES = re.compile(
    rb"<((?:\w+:)?metadata|i:(?:ai)?pgf)\s*(?:(?:\s[^>]*)?/>|(?:\s[^>]*)?>.*?</\1\s*>)|<!--.*?-->|(<!\[CDATA\[.*?\]\]>)"
    rb"""|\s(?:sodipodi:(?:docname|docbase|absref)|inkscape:export-filename)\s*=\s*(?:"[^"]*"|'[^']*')"""
    rb"""|\scontent="&lt;mxfile[^"]*\"""",
    re.S,
)
_HELD_PICTURE = re.compile(rb"data:(?:image|img)/(?!svg)[\w.+;=-]+;base64,(?:[\w+/=%\s]++|&#x?\w+;)++")
_LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*(|px|pt|pc|mm|cm|in)\s*")
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
# One with only a shape fills the width of the text, which this is wider than.
_ANY_WIDTH = 1600
_PAINT = re.compile(r"""\b(?:fill|stroke|color)\s*[=:]\s*["']?\s*(#\w+|\w+(?:\([^)]*\))?)""")
_WHITE = re.compile(r"#[ef]{3}|#(?:[ef]\w){3}|white|ivory|snow|rgb\((?:\s*2[3-5]\d,?){3}\)", re.I)
_UNDRAWN = ("defs", "style", "title", "desc", "metadata", "namedview")


def prepare_vector(content: bytes, prepare_held: Callable[[bytes], Prepared]) -> Prepared:
    def held(found: re.Match[bytes]) -> bytes:
        return prepare_held(pasted_bytes(re.sub(r"&#\w+;", "", found[0].decode()))).data_url.encode()

    try:
        content = _in_utf8(content)
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise Unusable(*DAMAGED) from None
    if _name_of(root) != "svg":
        raise Unusable(*DAMAGED)
    bare = _HELD_PICTURE.sub(held, _NOTES.sub(rb"\2", content))
    return Prepared(
        bare, "image/svg+xml", *_size_of(root), _ground_for(root, bare.decode("utf-8", "replace"))
    )


def _in_utf8(content: bytes) -> bytes:
    declared = re.match(rb"""<\?xml[^>]*encoding=["']([\w-]+)""", content)
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_wide else declared[1].decode().lower() if declared else "utf-8"
    return content if encoding == "utf-8" else re.sub(r"^<\?xml.*?\?>", "", content.decode(encoding)).encode()


def _name_of(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _length(element: ElementTree.Element, name: str) -> float:
    found = _LENGTH.fullmatch(element.get(name, ""))
    return float(found[1]) * _PIXELS_IN[found[2]] if found else 0


def _view_of(root: ElementTree.Element) -> tuple[float, float]:
    sides = re.findall(r"[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]{1,2})?", root.get("viewBox", ""))[2:]
    return (float(sides[0]), float(sides[1])) if len(sides) == 2 else (0, 0)


def _size_of(root: ElementTree.Element) -> tuple[int, int]:
    width, height = _length(root, "width"), _length(root, "height")
    across, down = _view_of(root)
    if across and down and not (width and height):
        width = width or height * across / down or _ANY_WIDTH
        height = width * down / across
    return (round(width), round(height)) if 1 <= min(width, height) <= max(width, height) < 1e9 else (0, 0)


def _ground_for(root: ElementTree.Element, text: str) -> Ground:
    """A guess, as it is not drawn here: its ink is dark, unless it paints a ground or only in white."""
    first = next((child for child in root if _name_of(child) not in _UNDRAWN), root)
    across = _view_of(root)[0] or _length(root, "width")
    is_wide = first.get("width") == "100%" or _length(first, "width") >= across > 0
    if "prefers-color-scheme" in text or (
        _name_of(first) == "rect" and is_wide and first.get("fill") != "none"
    ):
        return ""
    paints = set(_PAINT.findall(text)) - {"none", "transparent"}
    return "dark" if paints and all(map(_WHITE.fullmatch, paints)) else "light"
