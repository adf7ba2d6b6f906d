"""An answer that is a number or a formula, with its margin and its units."""

import re
from typing import NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Formula
from ssg.diagnostics import Problem
from ssg.syntax.formula import read_result
from ssg.syntax.formula_types import require
from ssg.syntax.options import STANDARD_FORM, TagCursor

# Numbers and minus signs alone are a list of answers, so a formula needs something more.
_FORMULA = re.compile(rf"(?:{STANDARD_FORM}|[-\s0-9.])*+(?:[*/+(×÷]|(?i:game)\s*:|[A-Za-z]+\()")


class NumberAnswer(NamedTuple):
    text: str
    number: float | None
    within: float
    is_percent: bool = False
    units: tuple[str, ...] = ()
    formula: Formula | None = None
    """Instead of the number."""


def is_at_a_formula(cursor: TagCursor) -> bool:
    return bool(_FORMULA.match(cursor.tag.text, cursor.next.start))


def read_number_answer(reader: ChapterReader, cursor: TagCursor) -> NumberAnswer:
    start, number, formula = cursor.next.start, None, None
    if is_at_a_formula(cursor):
        cure = 'For text, put the variable in quotes and braces: {answer "{game:name}"}.'
        formula = require(read_result(reader, cursor), "number", "A computed answer", cure)
    else:
        number = _read_plain_number(reader, cursor)
    text = cursor.tag.text[start : cursor.position]
    has_margin = cursor.accept("within")
    within = abs(cursor.number()) if has_margin else 0
    is_percent = bool(has_margin and cursor.accept("%"))
    units = []
    while cursor.accept("unit"):
        units.append(_read_unit(cursor))
    if units and cursor.word == "within":
        raise Problem("option-order", cursor.place, "The margin comes before the unit.", "Swap the two.")
    return NumberAnswer(text, number, within, is_percent, tuple(units), formula)


def _read_plain_number(reader: ChapterReader, cursor: TagCursor) -> float:
    place = cursor.place
    number = cursor.number("text in double quotes or a number")
    if cursor.match(r"[0-9]{3}\b|,"):
        cure = "For example 17000 or 3.14. If you mean two numbers, give each a tag of its own."
        raise Problem("bad-tag", place, "Write a number here without separators.", cure)
    if cursor.tag.text.startswith("- ", cursor.next.start):
        message = "These are two answers, of which the second is negative."
        reader.report.warning("bad-tag", cursor.place, message, "To subtract, use brackets: (10 - 4).")
    return number


def _read_unit(cursor: TagCursor) -> str:
    quoted = cursor.quoted("a unit")
    if not (unit := quoted.text.strip()):
        raise Problem("empty-text", quoted.place, "This unit is empty.", 'Write one such as unit "m".')
    return unit
