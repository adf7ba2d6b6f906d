"""A table, read as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ssg.diagnostics import Place, Problem

IsHeader = Callable[[list[str]], bool]
"""Is given a row's cells as field names."""


class Row(NamedTuple):
    line: int
    cells: list[str]


def as_field(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.casefold().strip().rstrip(": "))


def from_the_header(rows: Iterable[Row], is_header: IsHeader) -> list[Row]:
    """Without empty rows, or a title above."""
    kept: list[Row] = []
    for line, cells in rows:
        tidied = [cell.strip() for cell in cells]
        if any(tidied) and (kept or is_header(list(map(as_field, tidied)))):
            kept.append(Row(line, tidied))
    return kept


def read_table(text: str, file: str, is_header: IsHeader, code: str) -> list[Row]:
    """The header and the rows below it, by whichever separator makes the widest header. Empty without one."""
    tables = [from_the_header(_rows(text, separator, file, code), is_header) for separator in ",;\t"]
    table = max(tables, key=lambda rows: len(rows[0].cells) if rows else 0)
    if table and text.count('"') % 2 and any(text.split("\n")[table[-1].line :]):
        raise Problem(
            code, Place(file, table[-1].line), "A double quote in this row is never closed.", "Close it."
        )
    return table


def _rows(text: str, separator: str, file: str, code: str) -> Iterable[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Problem(
            code, Place(file, line), "This row cannot be read.", "Close its double quotes."
        ) from None
