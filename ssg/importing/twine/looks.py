"""Colours and CSS, as the nearest of our styles."""

import colorsys
import re

from ssg.importing.twine.tree import Lost, Marked, Node, Picture, Styled, Text, is_space, walk, without_text

_COLOURS = {
    "red": "red|maroon|crimson|scarlet|firebrick|tomato|salmon|pink",
    "orange": "orange|brown|coral|chocolate|tan$|sienna",
    "yellow": "yellow|gold|khaki",
    "green": "green|lime|olive|chartreuse",
    "blue": "blue|navy|aqua|cyan|teal|turquoise",
    "purple": "purple|violet|magenta|fuchsia|indigo|orchid|plum|lavender",
    "grey": "gr[ae]y|silver",
}
_HUES = (
    (15, "red"),
    (42, "orange"),
    (70, "yellow"),
    (165, "green"),
    (255, "blue"),
    (325, "purple"),
    (361, "red"),
)
_CSS = {
    "centre": r"text-align\s*:\s*center",
    "mono": r"font-family\s*:[^;]*(mono|courier|consol)",
    "hand": r"font-family\s*:[^;]*(cursive|script|hand)",
    "loud": r"font-size\s*:\s*((x+-)?large|(1[2-9]|[2-9]\d)\d%|[2-9]\dp[xt]|(1\.[2-9]|[2-9])[.\d]*r?em)",
    "quiet": r"font-size\s*:\s*((x+-)?small|[1-8]\d%|0?\.[1-8]\d*r?em)",
}
_MARKS = {
    "**": r"font-weight\s*:\s*(bold|[6-9]00)",
    "*": r"font-style\s*:\s*italic|underline",
    "~~": "line-through",
}


def colour_named(written: str) -> str:
    """Empty for black and white, since those are the theme's business."""
    written = written.strip().lower()
    if digits := re.fullmatch(r"#([0-9a-f]{3}|[0-9a-f]{6})", written):
        size = len(digits[1]) // 3
        parts = [int(digits[1][at * size :][:size], 16) / (16**size - 1) for at in range(3)]
    elif numbers := re.match(r"rgba?\((\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3})", written):
        parts = [min(255, int(one)) / 255 for one in numbers.groups()]
    else:
        return next((name for name, pattern in _COLOURS.items() if re.search(pattern, written)), "")
    hue, lightness, saturation = colorsys.rgb_to_hls(*parts)
    if not 0.15 < lightness < 0.9:
        return ""
    return "grey" if saturation < 0.15 else next(name for most, name in _HUES if hue * 360 < most)


def hidden(children: list[Node]) -> list[Node]:
    """What it sets still happens."""
    has_text = any(isinstance(one, Text | Picture) and not is_space(one) for one in walk(children))
    acts = without_text(children)
    return (
        [Lost(acts, "It was hidden, and is left out.", "Make it a {reveal}, if need be.")]
        if has_text
        else acts
    )


def with_looks(children: list[Node], css: str, names: list[str]) -> list[Node]:
    """`names` are styles that it has anyway, such as its classes."""
    css = css.lower()
    if re.search(r"display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d])", css):
        return hidden(children)
    colour = re.search(r"(?<![\w-])colou?r\s*:([^;]*)", css)
    names = [*(name for name, pattern in _CSS.items() if re.search(pattern, css)), *names]
    names += [colour_named(colour[1])] if colour else []
    for mark in (mark for mark, pattern in _MARKS.items() if re.search(pattern, css)):
        children = [Marked(children, mark)]
    usable = dict.fromkeys(name for name in names if re.fullmatch(r"[\w-]+", name))
    return [Styled(children, " ".join(usable))] if usable else children
