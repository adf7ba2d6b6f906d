"""A spreadsheet with a row for each question."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ssg.diagnostics import Place, Problem, nearest
from ssg.importing.banks.questions import (
    Choice,
    Pick,
    Question,
    Riddle,
    Task,
    Typed,
    number_in,
    reading,
    true_or_false,
    typed_number,
)
from ssg.importing.escaping import quoted_text
from ssg.importing.pictures import Pictures
from ssg.importing.rich_text import Loss, RichText, Unfit
from ssg.source.tables import Row, as_field

_COLUMNS = {
    "question": r"questions?(_text)?",
    "answer": r"((correct|right)_)?answers?|correct",
    "wrong": r"wrong.*|incorrect.*|distractors?",
    "hint": r"hints?",
    "marks": r"marks?|points?",
    "feedback": r"feedback|explanation",
    "tolerance": r"tolerance|within",
    "unit": r"units?",
    "topic": r"topic|category",
    "id": r"id|name",
    "number": r"#|no\.?|number",
}
# With a leading zero it is a code.
_NUMBER = re.compile(r"[-−]?(0|[1-9][0-9]{0,14})([.,][0-9]{1,15})?([eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[-−]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_POWER_OF_TEN = re.compile(r" ?[x×*] ?10(?:\^|(?=[⁻⁰¹²³⁴-⁹]))")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{2}")
NO_HEADER = (
    "This table has no question and answer columns.",
    'Begin with a row of headings: "question", "answer".',
)


def _column_of(heading: str) -> str | None:
    """A column may be numbered or lettered, as in "wrong 2" or "hint (b)"."""
    bare = re.sub(r"(?<=[a-z])(_?\(?[0-9]+\)?|_\(?[a-z]\)?|\(s\)|…|\.\.\.)$", "", heading)
    return next((name for name, pattern in _COLUMNS.items() if re.fullmatch(pattern, bare)), None)


def is_header(headings: list[str]) -> bool:
    return {"question", "answer"} <= set(map(_column_of, headings))


def read_rows(table: Sequence[Row], file: str, topic: str = "") -> Iterator[Question]:
    header, *rows = table
    columns = [_column_of(as_field(cell)) for cell in header.cells]
    if columns.count("question") > 1:
        raise Problem(
            "bad-import", Place(file, header.line), 'There are two "question" columns.', "Remove one."
        )
    for at in (at for at, column in enumerate(columns) if not column):
        if values := [f"Row {line}: {cells[at]}" for line, cells in rows if "".join(cells[at : at + 1])]:
            meant = nearest(header.cells[at], _COLUMNS, cutoff=0.7)
            cure = (
                f'If it means "{meant}", rename it and import again.'
                if meant
                else "Add what pupils need from it."
            )
            fault = Loss(f'The column "{header.cells[at]}" is left out.', cure)
            yield Question(header.line, "\n".join(values), topic=topic, fault=fault, is_counted=False)
    for line, cells in (row for row in rows if row.cells != header.cells):
        given: dict[str | None, list[str]] = {name: [] for name in (*_COLUMNS, None)}
        for column, cell in zip(columns, cells, strict=False):
            given[column] += [cell] * bool(cell)
        # People write a topic once, above its questions.
        topic = "".join(given["topic"][:1]) or topic
        question = Question(
            line,
            " | ".join(filter(None, cells)),
            "".join(given["id"][:1]),
            topic,
        )
        rich = RichText(Pictures(), has_maths=False)
        with reading(question, rich):
            if any(cells[len(columns) :]):
                raise Unfit(
                    "Its row has more cells than the header.", "Put text that holds a comma in double quotes."
                )
            _read_row(question, given, rich)
        yield question


def _read_row(question: Question, given: dict[str | None, list[str]], rich: RichText) -> None:
    for column in (one for one in ("question", "answer") if not given[one]):
        raise Unfit(f"It has no {column}.", "Fill it in, and write the question anew.")
    question.text = rich.of_plain(given["question"][0])
    question.hints = list(map(rich.of_plain, given["hint"]))
    question.feedback = rich.of_plain("\n".join(given["feedback"]))
    question.marks = float(number_in(given["marks"][0])) if given["marks"] else 1
    question.task = _task(given, rich)
    for cell in filter(_DATE.fullmatch, given["answer"] + given["wrong"]):
        rich.lose(f"{cell} is a date, as Excel makes of 1/2.", "See that it is what you meant.")
    if not isinstance(question.task, Riddle) or not any(map(_as_number, given["answer"])):
        for column in (one for one in ("tolerance", "unit") if given[one]):
            rich.lose(
                f"Its {column} is left out, since its answer is no number to type.", "Put it in the text."
            )


def _task(given: dict[str | None, list[str]], rich: RichText) -> Task:
    answers, wrong = given["answer"], given["wrong"]
    if {one.lower() for one in (*answers, *wrong)} <= {"true", "false"} and not answers[1:]:
        return true_or_false(answers[0].lower() == "true", [], [])
    if wrong:
        choices = [Choice(rich.of_plain(one), 100 / len(answers), []) for one in answers]
        return Pick(choices + [Choice(rich.of_plain(one), 0, []) for one in wrong], several=bool(answers[1:]))
    return Riddle([Typed(_typed(one, given, rich), 100, []) for one in answers])


def _as_number(answer: str) -> str | None:
    if _THOUSANDS.fullmatch(answer):
        return answer.replace(",", "")
    plain = unicodedata.normalize("NFKC", _POWER_OF_TEN.sub("e", answer)).replace("e−", "e-")
    return plain if _NUMBER.fullmatch(plain) and (plain == answer or "e" in plain) else None


def _typed(answer: str, given: dict[str | None, list[str]], rich: RichText) -> str:
    margin, unit = "".join(given["tolerance"][:1]).lstrip("±+-/ "), "".join(given["unit"][:1])
    if not (number := _as_number(answer)):
        return quoted_text(answer)
    if _THOUSANDS.fullmatch(answer) and _NUMBER.fullmatch(answer):
        rich.lose(f"Its answer {answer} is taken as {number}.", "If the comma marks decimals, write a point.")
    is_percent = margin.endswith("%")
    return typed_number(number_in(number), number_in(margin.removesuffix("%") or "0"), unit, is_percent)
