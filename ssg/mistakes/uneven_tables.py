"""One row with a cell too few or too many makes mistune give up the whole table."""

import re

from ssg.chapter.reader import ChapterReader
from ssg.mistakes.bare_prose import bare_prose
from ssg.syntax.tags import Token

_ROW = re.compile(r"[ \t>]*+(?:(?:[-+*]|[0-9]+[.)]) ++(?=\|))?(.*?\|.*)")
_DASHES = re.compile(r"\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:?)?|\| *+:?-++:?")


def warn_of_uneven_tables(reader: ChapterReader, tokens: list[Token]) -> None:
    for locator in reader.locators if reader.parser.has_loose_pipes else ():
        offset, above, heading = 0, "", ""
        for line in bare_prose(reader, locator, tokens).split("\n"):
            found = _ROW.match(line) if "|" in line else None
            row = found[1].strip() if found else ""
            heading = row and (heading or (above if _DASHES.fullmatch(row) else ""))
            if found and heading and (fault := _fault_in(row, heading)):
                reader.report.warning("uneven-table", locator.place(offset + found.start(1)), *fault)
            offset, above = offset + len(line) + 1, row


def _fault_in(row: str, heading: str) -> tuple[str, str] | None:
    cells, due = (one.removeprefix("|").removesuffix("|").count("|") + 1 for one in (row, heading))
    if cells != due:
        message = (
            f"The table's first row has {due} cells and this has {cells}, so readers will see its pipes."
        )
        return message, "Give every row as many cells, even empty ones. Write \\| for a pipe within a cell."
    if heading[0] == heading[-1] == "|" and not row[0] == row[-1] == "|":
        return "This row lacks an outer pipe, so readers will see it as text.", "Begin and end it with |."
    return None
