"""From a file of any format that is known to the files of a story that builds."""

import re
import uuid
from pathlib import Path
from typing import Any

from ssg import limits
from ssg.diagnostics import Place, Problem, Report
from ssg.importing.banks.gift import is_gift, read_gift
from ssg.importing.banks.moodle import read_moodle
from ssg.importing.banks.questions import Question
from ssg.importing.banks.quiz import Quiz
from ssg.importing.banks.sheets import NO_HEADER, is_header, read_rows
from ssg.importing.banks.workbook import read_workbook
from ssg.importing.pictures import Pictures
from ssg.importing.rich_text import Loss
from ssg.importing.share import Share
from ssg.importing.twine.passages import is_twine, read_twine
from ssg.importing.twine.story import TwineStory
from ssg.pipeline import build_site
from ssg.render.page import Publishing
from ssg.results import Result
from ssg.runner import Runner
from ssg.source.decoding import as_any_text
from ssg.source.packed import is_zip
from ssg.source.tables import read_table
from ssg.source.volumes import Location

_KNOWN = "Give a Twine story, or a question bank as GIFT, Moodle XML, CSV or an Excel workbook (.xlsx)."
_MOST_BUILDS = 5
# YAML refuses these, or takes them for the end of a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class ImportResult(Result):
    def __init__(self, file: Location, folder: Path, title: str, runner: Runner) -> None:
        """`folder` is where the story is to be, which messages name."""
        super().__init__(file, "import", strict=False)
        self.story_files: dict[str, bytes] = {}
        self._share = Share(0, 0, 0, "")
        with self.gathering():
            self._import(file, folder, title, runner)

    def _import(self, file: Location, folder: Path, title: str, runner: Runner) -> None:
        pictures = Pictures(file.folder())
        work = _read(file, title, pictures, self.report)
        for _ in range(_MOST_BUILDS):
            texts = {name: _UNPRINTABLE.sub(" ", text) for name, text in work.files.items()}
            files = {name: text.encode(errors="replace") for name, text in texts.items()}
            files |= pictures.used_in("\n".join(texts.values()))
            source, found = Location.holding(files, folder), Report()
            build_site(source, found, runner, Publishing())
            errors = [one for one in found if one.severity == "error"]
            if not errors:
                self.source, self.story_files, self._share = source, files, work.share
                self.report.extend(found)
                return
            work.leave_out(
                [(Path(one.place.file).name, one.place.line, Loss(one.message, one.cure)) for one in errors]
            )
        message = f"What was made of this file does not build: {errors[0].message}"
        raise Problem("bad-import", Place(str(file)), message, errors[0].cure)

    @property
    def summary(self) -> str:
        carried, changed, total, things = self._share
        share = f"Carried over {carried:,} of {total:,} {things} ({100 * carried // total}%)"
        return share + (f", {changed:,} of them with changes." if changed else ".")

    @property
    def is_from_twine(self) -> bool:
        return self._share.things == "passages"

    def as_json(self) -> dict[str, Any]:
        carried, changed, total, _ = self._share
        return {**super().as_json(), "carried": carried, "changed": changed, "total": total}


def _read(file: Location, title: str, pictures: Pictures, report: Report) -> Quiz | TwineStory:
    """By what is in the file, whatever it is called."""
    content, name, has_maths = file.read(limits.BROUGHT_FILE_BYTES), str(file), False
    if is_zip(content):
        questions = list(read_workbook(content, name))
    elif name.lower().endswith((".xls", ".doc", ".pdf")):
        raise Problem("bad-import", Place(name), "This type of file cannot be imported.", _KNOWN)
    elif is_twine(text := re.sub("[\ufdd0-\ufdef]", "\ufffd", as_any_text(content, name, report)), name):
        return TwineStory(read_twine(text, name), title, pictures)
    else:
        questions, has_maths = _read_text(text, name, pictures)
    count = sum(one.is_counted for one in questions)
    if not count:
        raise Problem(
            "bad-import", Place(name), "There are no questions in this file.", "Export or save it again."
        )
    if count > limits.IMPORTED_QUESTIONS:
        message = f"This bank is over the limit of {limits.IMPORTED_QUESTIONS:,} questions."
        raise Problem("limit", Place(name), message, "Export one category at a time.")
    return Quiz(questions, has_maths, file.name, title, str(uuid.uuid4()))


def _read_text(text: str, file: str, pictures: Pictures) -> tuple[list[Question], bool]:
    if re.match(r"\s*(?:<\?xml|<quiz|<!--.*?-->\s*<quiz)", text, re.S):
        return read_moodle(text, file, pictures)
    is_a_table = file.lower().endswith((".csv", ".tsv"))
    if not is_a_table and is_gift(text) and not re.match(r"(?i)\s*<(?:!doctype|html)", text):
        return read_gift(text, pictures)
    if table := read_table(text, file, is_header, "bad-import"):
        return list(read_rows(table, file)), False
    if is_a_table:
        raise Problem("bad-import", Place(file), *NO_HEADER)
    raise Problem("bad-import", Place(file), "This file is in no format that can be imported.", _KNOWN)
