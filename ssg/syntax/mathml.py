"""TeX into MathML. This is imported only for a story that has maths."""

import html
import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ssg import limits
from ssg.diagnostics import Place, Problem
from ssg.host import BadTeX, ToMathML, unsupported
from ssg.syntax.latex import AS_MONEY, cure_for, offset_as_typed, to_mathml
from ssg.syntax.maths import Maths
from ssg.syntax.maths_as_text import as_text

_HTML_ENTITY = re.compile(r"&(?!lt;|gt;|amp;|quot;)\w+;")
_VALUE = re.compile(r"\{(?i:game|player):\w")
_BARE_PERCENT = re.compile(r"(?<!\\)%")
_BREAKS_AFTER = set("=≠<>≤≥≈≡+−×⋅→⇒⇔,")
# In characters. A block wraps only on paper, which cannot scroll.
_UNBROKEN_IN_A_SENTENCE, _UNBROKEN_IN_A_BLOCK = 12, 40


class Typeset(NamedTuple):
    html: str
    text: str
    """For wherever there can be no markup."""


def typeset(maths: Maths, as_block: bool, convert: ToMathML | None) -> Typeset:
    tex = _checked_tex(maths)
    if not convert:
        raise unsupported("typeset maths", maths.place)
    try:
        return _typeset(tex, maths.is_display, as_block, convert)
    except BadTeX as error:
        offset, reason = error.args
        place = _place_in(maths, offset_as_typed(tex, offset))
        raise Problem("bad-maths", place, f"This maths cannot be read. {reason}", cure_for(reason)) from None
    except RecursionError:
        raise Problem("limit", maths.place, "This maths is nested too deeply.", "Split it.") from None


def _checked_tex(maths: Maths) -> str:
    """Refuses what TeX would accept, but would show as the author cannot have meant it."""

    def fault(offset: int, message: str, cure: str) -> Problem:
        return Problem("bad-maths", _place_in(maths, offset), message, cure)

    if (tex := maths.tex) is None:
        cure = f"End it with $$, before any blank line. {AS_MONEY}"
        raise Problem("bad-maths", maths.place, "This maths is never closed.", cure)
    if len(tex) > limits.MATHS_CHARACTERS:
        message = f"This maths is over the limit of {limits.MATHS_CHARACTERS:,} characters."
        raise Problem("limit", maths.place, message, "Split it.")
    if value := _VALUE.search(tex):
        cure = "End the maths before it: $x =$ {game:x}."
        raise fault(value.start(), "A value cannot stand within maths.", cure)
    if maths.is_among_gaps and "[[" in tex:
        cure = "End the maths before it: $x =$ [[4]]."
        raise fault(tex.index("[["), "A gap cannot stand within maths.", cure)
    if "\n" not in tex and (percent := _BARE_PERCENT.search(tex)):
        cure = f"For a percent sign, write \\%. {AS_MONEY}"
        raise fault(percent.start(), "In maths, a % hides the rest of its line.", cure)
    return tex


def _place_in(maths: Maths, offset: int) -> Place:
    before = maths.text[: offset + 1 + maths.is_display]
    if "\n" not in before:
        return maths.place.shifted(len(before))
    return Place(maths.place.file, maths.place.line + before.count("\n"), len(before) - before.rindex("\n"))


@lru_cache(maxsize=1024)
def _typeset(tex: str, is_display: bool, as_block: bool, convert: ToMathML) -> Typeset:
    markup = to_mathml(tex, is_display, convert)
    root = ElementTree.fromstring(_HTML_ENTITY.sub(lambda entity: html.unescape(entity[0]), markup))
    row = list(root)
    text = as_text(row)
    is_block = is_display and as_block
    style = ' display="block"' if is_block else ' displaystyle="true"' * is_display
    pieces = _breakable(row, _UNBROKEN_IN_A_BLOCK if is_block else _UNBROKEN_IN_A_SENTENCE)
    maths = "".join(_math(piece, as_text(piece), style) for piece in pieces)
    # A block scrolls by itself when it is wide, and the keyboard must be able to reach it.
    return Typeset(f'<span class="maths" tabindex="0">{maths}</span>' if is_block else maths, text)


def _math(row: list[Element], text: str, attributes: str) -> str:
    """The annotation is its text for `shownText` and `without_markup`, and the label names a button."""
    drawn = "".join(ElementTree.tostring(one, "unicode", short_empty_elements=False) for one in row)
    annotation = f'<annotation encoding="text/plain">{html.escape(text)}</annotation>'
    attributes += f' aria-label="{html.escape(text)}"'
    return f"<math{attributes}><semantics><mrow>{drawn}</mrow>{annotation}</semantics></math>"


def _breakable(row: list[Element], unbroken: int) -> list[list[Element]]:
    """Browsers never break a line within maths, so a long row is cut where TeX would break it."""
    pieces: list[list[Element]] = [[]]
    length = 0
    for element in row:
        pieces[-1].append(element)
        length += len("".join(element.itertext()))
        is_break = element.tag == "mo" and element.text in _BREAKS_AFTER and "lspace" not in element.attrib
        if is_break and length >= unbroken and element is not row[-1]:
            element.set("form", "infix")
            pieces.append([])
            length = 0
    return pieces
