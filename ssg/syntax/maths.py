"""Where `$…$` and `$$…$$` stand in a text. Their TeX is hidden from Markdown and from the search for tags."""

import re
from typing import NamedTuple

from ssg.diagnostics import Place

MATHS_PLACEHOLDER = re.compile("\ufdd2([0-9]+)\ufdd2")

_VALUE = r"\{(?i:game:|player:|show\s)"
# Pandoc's rule tells prices from maths: no space inside either dollar, and no digit after the second.
_INLINE = re.compile(
    rf"\$(?![\s$]|{_VALUE}|(?<=[0-9]\$)[,.;:/)–-])(?P<tex>(?:\\.|[^\\$`\n])++)(?<!\s)\$(?![0-9]|{_VALUE})"
)
_DISPLAY = re.compile(r"(?<!\$)\$\$(?P<tex>(?:\\(?s:.)|(?!-->|~~~|\n[^\S\n]*+\n)[^\\$`])++)\$\$(?!\$)")
_BEGINS_DISPLAY = re.compile(r"[\s>]*+\$\$[^\S\n]*+(?:\\|$)")
# Two dollars with one of these between them belong to different things.
_NEVER_TEX = re.compile(r'\{\w++\s++(?:["“„]|[^{}\n]{0,200}?\bgame:)|<!--|-->')
_QUOTATION_MARKS = re.compile(r"(?<=\n)[^\S\n]*+>[ >]*+")


class Maths(NamedTuple):
    text: str
    """As typed, with its dollars."""
    tex: str | None
    """None if it is never closed."""
    place: Place
    is_among_gaps: bool

    @property
    def is_display(self) -> bool:
        return self.text.startswith("$$")


def maths_at(text: str, start: int, place: Place, is_among_gaps: bool) -> Maths | None:
    """What the dollar at `start` begins, if anything."""
    found = _DISPLAY.match(text, start) or _INLINE.match(text, start)
    if found and _NEVER_TEX.search(found["tex"]):
        return None
    line_start = text.rfind("\n", 0, start) + 1
    if found:
        tex = found["tex"]
        if "\n" in tex and text[line_start:start].lstrip().startswith(">"):
            tex = _QUOTATION_MARKS.sub(lambda marks: " " * len(marks[0]), tex)
        return Maths(found[0], tex, place, is_among_gaps)
    opening = _BEGINS_DISPLAY.match(text[line_start : start + 8].partition("\n")[0])
    is_unclosed = opening and text.index("$", line_start) == start
    return Maths("$$", None, place, is_among_gaps) if is_unclosed else None
