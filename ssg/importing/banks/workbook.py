"""A bank in an Excel workbook, which may have a sheet for each topic."""

from collections.abc import Iterator

from ssg.diagnostics import Place, Problem
from ssg.importing.banks.questions import Question
from ssg.importing.banks.sheets import NO_HEADER, is_header, read_rows
from ssg.importing.rich_text import Loss
from ssg.source.packed import opened_zip
from ssg.source.tables import from_the_header
from ssg.source.workbooks import SAVE_AS, WORKBOOK, sheets_in


def read_workbook(content: bytes, file: str) -> Iterator[Question]:
    with opened_zip(content, file, "bad-import") as archive:
        names = archive.namelist()
    if WORKBOOK not in names:
        raise Problem(
            "bad-import", Place(file), "This is a zip or a document, and no Excel workbook.", SAVE_AS
        )
    sheets = sheets_in(content, file, "bad-import")
    tables = {title: from_the_header(rows, is_header) for title, rows in sheets.items()}
    if not any(tables.values()):
        raise Problem("bad-import", Place(file), *NO_HEADER)
    if any(name.startswith("xl/media/") for name in names):
        yield _remark(
            "The workbook's pictures are left out.", "Save them as files, and add them to their questions."
        )
    for title, table in tables.items():
        if table:
            yield from read_rows(table, file, title if sum(map(bool, tables.values())) > 1 else "")
        elif any(any(row.cells) for row in sheets[title]):
            yield _remark(
                f'The sheet "{title}" has no question and answer columns, and is left out.', NO_HEADER[1]
            )


def _remark(what: str, cure: str) -> Question:
    return Question(1, "", fault=Loss(what, cure), is_counted=False)
