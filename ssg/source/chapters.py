"""The chapters that a file holds. Nothing after this stage takes a chapter to be a file."""

from typing import NamedTuple

from ssg.diagnostics import Place, Report
from ssg.source.decoding import as_text
from ssg.source.discovery import SourceFile, chapter_id


class ChapterSource(NamedTuple):
    id: str
    text: str
    origin: Place
    """Where the text stands, from its first line to its last."""


def chapters_in(file: SourceFile, content: bytes, report: Report) -> list[ChapterSource]:
    """One that cannot be decoded is empty, so that links to it are not broken links."""
    text = ""
    with report.catching():
        text = as_text(content, file.shown_as, report)
    return [ChapterSource(chapter_id(file.path), text, Place(file.shown_as, end=(text.count("\n") + 2, 0)))]
