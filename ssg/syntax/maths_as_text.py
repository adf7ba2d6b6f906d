"""MathML as a line of plain text, such as (x² + 1)/2, for names, walkthroughs and answer keys."""

import re
import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element

_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789−", "₀₁₂₃₄₅₆₇₈₉₋")
_SCRIPTS = {"msub": "_", "munder": "_", "msup": "^", "mover": "^", "msubsup": "_^", "munderover": "_^"}
_ONE_TERM = re.compile(r"[0-9.]+|[^\W\d_]|[^\w\s]|\([^()]*\)")
_FUNCTION_APPLIED = "\u2061"
_INVISIBLE = re.compile("[\u2062-\u2064]")


def as_text(row: Iterable[Element]) -> str:
    text = ""
    follows_a_term = False
    for element in row:
        own = _text_of(element)
        if element.tag == "mo":
            is_between = own == "/" or (len(own) == 1 and unicodedata.category(own) == "Sm" and own != "|")
            own = f" {own} " if is_between and follows_a_term else own + " " * (own in (",", ";"))
            follows_a_term = own in (")", "]", "}", "|", "!")
        elif own.strip():
            follows_a_term = True
        text += own
    return re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", " ".join(text.split()))


def _text_of(element: Element) -> str:
    """A space after a fraction, a root or a script keeps the next term out of it."""
    if element.tag == "mspace":
        return " "
    if element.tag == "mphantom":
        return ""
    if not len(element):
        text = _INVISIBLE.sub("", element.text or "").replace(_FUNCTION_APPLIED, " ")
        return " / " if text == "/" else text
    if element.tag in _SCRIPTS:
        base, *scripts = (as_text([child]) for child in element)
        base = base if element[0].tag in ("mi", "mn", "mo") or base.isalpha() else _term(base)
        return base + "".join(map(_script, _SCRIPTS[element.tag], scripts))
    if element.tag == "mfrac":
        above, below = (_term(as_text([child])) for child in element)
        return f" {above}{'¦' if element.get('linethickness') == '0' else '/'}{below} "
    if element.tag == "msqrt":
        return f"√{_term(as_text(element))} "
    if element.tag == "mroot":
        return f" {_script('^', as_text([element[1]])).strip()}√{_term(as_text([element[0]]))} "
    if element.tag == "mtable":
        return "; ".join(", ".join(filter(None, map(as_text, cells))) for cells in element)
    if element.tag == "menclose":
        text = as_text(element)
        return (
            "".join(f"{one}\u0336" for one in text)
            if "strike" in element.get("notation", "")
            else f"[{text}]"
        )
    return as_text(element)


def _script(sign: str, text: str) -> str:
    if re.fullmatch("−?[0-9]+", text):
        return text.translate(_RAISED if sign == "^" else _LOWERED)
    if text and all(one in "′″‴" or unicodedata.combining(one) for one in text):
        return text
    return f"{sign}{_term(text)} "


def _term(text: str) -> str:
    return text if not text or _ONE_TERM.fullmatch(text) else f"({text})"
