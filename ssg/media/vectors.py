"""SVG drawings: their size, their editor's notes, and the photographs that they may hold."""

import re
from collections.abc import Callable
from functools import cache
from html.entities import entitydefs
from xml.etree import ElementTree

import webencodings

from ssg.media.vector_ground import follows_dark_mode, ground_for_ink
from ssg.media.vector_marks import name_of
from ssg.prepared import DAMAGED, Flaw, Ground, Prepared, Unusable
from ssg.source.media import pasted_bytes

NO_PICTURE = b"data:,"
# What stands between CDATA marks is a style or a script, and stays.
_NOTES = re.compile(
    rb"<((?:\w+:)?metadata|i:(?:ai)?pgf)\s*(?:(?:\s[^>]*)?/>|(?:\s[^>]*)?>.*?</\1\s*>)|<!--.*?-->|(<!\[CDATA\[.*?\]\]>)"
    rb"""|\s(?:sodipodi:(?:docname|docbase|absref)|inkscape:export-filename)\s*=\s*(?:"[^"]*"|'[^']*')"""
    rb"""|\scontent="&lt;mxfile[^"]*\"""",
    re.S,
)
_HELD_PICTURE = re.compile(rb"data:(?:image|img)/[\w.+;=-]+;base64,(?:[\w+/=%\s]++|&#x?\w+;)++")
_UTF16_STARTS = {b"\xff\xfe": "utf-16le", b"<\0": "utf-16le", b"\xfe\xff": "utf-16be", b"\0<": "utf-16be"}
_LENGTH = re.compile(r"\s*([0-9]*\.?[0-9]+)\s*(|px|pt|pc|mm|cm|in)\s*")
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
# One with only a shape fills the width of the text, which this is wider than.
_ANY_WIDTH = 1600
_UNDRAWN = ("defs", "style", "title", "desc", "metadata", "namedview")


def prepare_vector(content: bytes, prepare_raster: Callable[[bytes], Prepared]) -> Prepared:
    flaws: list[Flaw] = []

    @cache
    def held(url: bytes) -> bytes:
        inner = pasted_bytes(re.sub(r"&#\w+;", "", url.decode()))
        try:
            is_vector = url.startswith(b"data:image/svg")
            picture = prepare_vector(inner, prepare_raster) if is_vector else prepare_raster(inner)
        except Unusable as unusable:
            # The rest of the drawing still shows. This part goes, since its notes cannot be removed.
            flaws.append(
                (f"is shown without one of its pictures, which {unusable.args[0]}", unusable.args[1])
            )
            return NO_PICTURE
        flaws.extend((f"holds a picture that {fault}", cure) for fault, cure in picture.flaws)
        return picture.data_url.encode()

    content = in_utf8(content)
    root = _parsed(content)
    bare = _NOTES.sub(rb"\2", content)
    ground = _ground_for(root, bare.decode("utf-8", "replace"))
    bare = _HELD_PICTURE.sub(lambda found: held(found[0]), bare)
    return Prepared(bare, "image/svg+xml", *_size_of(root), ground, flaws)


def in_utf8(content: bytes) -> bytes:
    """Read as a browser would read it."""
    declared = re.match(rb"""(?:\xef\xbb\xbf)?<\?xml[^>]*encoding\s*=\s*["']([^"'>]*)""", content)
    label = declared[1].decode("latin-1").lower() if declared else _UTF16_STARTS.get(content[:2], "utf-8")
    if label == "utf-8":
        return content
    named = webencodings.lookup(label)
    # Some programs declare UTF-16 and then write UTF-8, or else the declaration could not have been read.
    is_wrong = not named or (declared and named.name.startswith("utf-16"))
    text: str = webencodings.decode(content, "utf-8" if is_wrong else named)[0]
    return re.sub(r"^<\?xml\s[^>]*>", "", text).encode()


def _parsed(content: bytes) -> ElementTree.Element:
    parser = ElementTree.XMLParser()
    if b"//DTD XHTML" in content:  # Browsers then know &nbsp; and its like.
        parser.entity.update(entitydefs)
    try:
        root = ElementTree.fromstring(content, parser)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise Unusable(*DAMAGED) from None
    if name_of(root) != "svg":
        raise Unusable(*DAMAGED)
    return root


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
    """None for one that paints its own, or that changes its ink with the page."""
    first = next((child for child in root if name_of(child) not in _UNDRAWN), root)
    across = _view_of(root)[0] or _length(root, "width")
    is_wide = first.get("width") == "100%" or _length(first, "width") >= across > 0
    if follows_dark_mode(text) or (name_of(first) == "rect" and is_wide and first.get("fill") != "none"):
        return ""
    return ground_for_ink(root)
