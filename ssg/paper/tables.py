"""Fits a table to the page, which cannot scroll: first in smaller type, then a few columns at a time."""

import re
import unicodedata
from typing import NamedTuple

from markupsafe import Markup

from ssg.elements.maths import without_markup

_ROW = re.compile(r"(?<=<tr>).*?(?=</tr>)", re.S)
_CELL = re.compile(r"<t[hd]\b.*?</t[hd]>", re.S)
# In millimetres, as book.css sets them. The narrowest text is a certificate's.
_PAGE = 146
_EM, _PADDING = 3.9, 6
_SMALL_EM, _SMALL_PADDING = 3.0, 2.4


class Piece(NamedTuple):
    rows: Markup
    small: bool = False
    breaks_words: bool = False


def fit_table(rows: Markup) -> list[Piece]:
    """Every piece begins with the first column, which usually names the rows."""
    cells = [_CELL.findall(row) for row in _ROW.findall(rows)]
    ems = [max(map(_longest_word, column)) for column in zip(*cells, strict=False)]
    if sum(em * _EM + _PADDING for em in ems) <= _PAGE:
        return [Piece(rows)]

    def is_too_wide(columns: list[int]) -> bool:
        return sum(ems[column] * _SMALL_EM + _SMALL_PADDING for column in columns) > _PAGE

    groups = [[0]]
    for column in range(1, len(ems)):
        if groups[-1][1:] and is_too_wide([*groups[-1], column]):
            groups.append([0])
        groups[-1].append(column)
    return [Piece(_only(rows, columns), True, is_too_wide(columns)) for columns in groups]


def _only(rows: str, columns: list[int]) -> Markup:
    def kept(row: re.Match[str]) -> str:
        return "".join(cell for column, cell in enumerate(_CELL.findall(row[0])) if column in columns)

    return Markup(_ROW.sub(kept, rows))


def _longest_word(cell: str) -> float:
    """In ems, and on the wide side, since the reader's fonts are not known."""
    text = "".join(
        f" {letter} " if unicodedata.east_asian_width(letter) in "WF" else letter
        for letter in without_markup(cell)
    )
    return max((max(1, sum(map(_width, word))) for word in text.split()), default=1)


def _width(letter: str) -> float:
    return 1.05 if letter in "MWmw" else 0.8 if letter.isupper() else 0.62
