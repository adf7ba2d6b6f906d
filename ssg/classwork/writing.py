"""The teacher's page and spreadsheet."""

import base64
import csv
import io
import re
from pathlib import PurePath
from statistics import mean

from markupsafe import Markup

from ssg.classwork.marks import ClassMarks, rounded
from ssg.diagnostics import Report
from ssg.render.styles import stylesheet
from ssg.render.templates import BUILT_IN_TEMPLATES


def class_csv(marks: ClassMarks) -> bytes:
    """A question that a pupil was not dealt has an empty cell."""
    text = io.StringIO()
    table = csv.writer(text)
    titles = (f"{one.number}. {one.title}" for one in marks.questions)
    table.writerow(["name", "attempt", "marks", "of", "percent", *titles])
    for sitting in marks.sittings:
        totals = rounded(sitting.marks), rounded(sitting.of), rounded(sitting.percent, 1)
        each = [""] * len(marks.questions)
        for number, marked in sitting.marked.items():
            each[number - 1] = rounded(marked.marks)
        table.writerow([_as_text(sitting.name), sitting.attempt, *totals, *each])
    # Without the mark, Excel misreads accents.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet would take it for a formula, also after a semicolon where that is the separator."""
    return re.sub(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])', r"\1'", cell)


def class_page(marks: ClassMarks, report: Report) -> bytes:
    firsts = marks.first_sittings
    return BUILT_IN_TEMPLATES.page(
        "classwork/page",
        marks=marks,
        firsts=firsts,
        average=mean(one.percent for one in firsts) if firsts else 0,
        rounded=rounded,
        troubles=[(PurePath(one.place.file).name, one) for one in report if one.severity == "warning"],
        csv=base64.b64encode(class_csv(marks)).decode(),
        style=Markup(stylesheet(BUILT_IN_TEMPLATES, ["classwork/page"], Report())),
    )
