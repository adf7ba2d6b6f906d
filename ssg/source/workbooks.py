"""The sheets of an Excel workbook, with each cell as Excel shows it."""

import datetime
import io
import re
import warnings
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

from ssg import limits
from ssg.diagnostics import Place, Problem
from ssg.source.raised_text import in_script
from ssg.source.tables import Row

WORKBOOK = "xl/workbook.xml"
"""In the zip that a workbook is."""
SAVE_AS = 'Save it as an Excel workbook (.xlsx) or as "CSV UTF-8".'
_MOST_COLUMNS = 60
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}


def sheets_in(content: bytes, file: str, code: str) -> dict[str, list[Row]]:
    """By title."""
    import openpyxl  # It is slow to load.

    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, rich_text=True)
            for sheet in book.worksheets:
                # The size that a sheet claims can be wrong either way.
                sheet.reset_dimensions()
                cells = islice(sheet.iter_rows(max_col=_MOST_COLUMNS), 20 * limits.IMPORTED_QUESTIONS)
                sheets[sheet.title] = [Row(line, list(map(_shown, row))) for line, row in enumerate(cells, 1)]
    except Exception:  # The library raises whatever a damaged file happens to cause.
        raise Problem(code, Place(file), "This workbook is damaged.", SAVE_AS) from None
    return sheets


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case list():
            return "".join(map(_run_shown, value))
        case int() | float() if not isinstance(value, bool):
            return _number_shown(value, cell.number_format or "")
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
    return str(value)


def _run_shown(run: Any) -> str:
    script = None if isinstance(run, str) else _SCRIPTS.get(run.font.vertAlign)
    return in_script(str(run), script) if script else str(run)


def _number_shown(number: float, form: str) -> str:
    if re.fullmatch("0+", form) and number % 1 == 0:
        return f"{int(number):0{len(form)}}"
    if fraction := re.search(r"\?/(\?+)", form):
        return str(Fraction(number).limit_denominator(10 ** len(fraction[1]) - 1))
    percent = "%" * form.endswith("%")
    written = f"{number * (100 if percent else 1):.15g}"
    if fixed := re.fullmatch(r"[#,]*(0(?:\.0+)?)%?", form):
        written = f"{Decimal(written).quantize(Decimal(fixed[1]), context=Context(400, ROUND_HALF_UP)):f}"
    return written + percent
