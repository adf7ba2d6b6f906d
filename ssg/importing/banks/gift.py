"""GIFT, the plain text that Moodle and other tools read and write."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import mistune

from ssg.importing.banks.questions import (
    BLANK,
    ESSAY,
    Choice,
    Gaps,
    Match,
    Pick,
    Question,
    Riddle,
    Task,
    Typed,
    gap_for,
    lose_catch_all,
    number_in,
    reading,
    true_or_false,
    typed_number,
    typed_text,
)
from ssg.importing.pictures import Pictures
from ssg.importing.rich_text import MATHS, Rich, RichText, Unfit

# While a question is cut up, each sign that is escaped is one of these characters.
_ESCAPES = {sign: chr(0xFDE0 + at) for at, sign in enumerate("~=#{}:\\n")}
_SIGNS = str.maketrans({hidden: "\n" if sign == "n" else sign for sign, hidden in _ESCAPES.items()})
_FORMAT = re.compile(r"\s*\[(html|markdown|plain|moodle)\]", re.I)
_HTML = re.compile(r"</[a-z]\w*>|<(?:br|img|hr)\b[^<>]*>|&\w+;", re.I)
_TRUTHS = {"t": True, "true": True, "f": False, "false": False}


class _Answer(NamedTuple):
    is_marked_right: bool
    percent: float
    text: str
    feedback: str


def is_gift(text: str) -> bool:
    return bool(re.search(r"(?i)\{\s*(?:[=~#]|(?:t|f|true|false)?\s*[#}])", text))


def read_gift(text: str, pictures: Pictures) -> tuple[list[Question], bool]:
    """Also gives whether it has maths."""
    hidden = re.sub(r"\\([~=#{}:\\n])", lambda found: _ESCAPES[found[1]], text)
    has_maths = bool(MATHS.search(_shown(hidden)))
    questions, topic = [], ""
    for line, block in _blocks(hidden):
        if category := re.match(r"\s*\$CATEGORY:(.*)", block, re.I):
            topic = _shown(category[1])
        else:
            original = re.sub(
                "[\ufde0-\ufde7]", lambda sign: "\\" + [*_ESCAPES][ord(sign[0]) - 0xFDE0], block
            )
            question, rich = Question(line, original, topic=topic), RichText(pictures, has_maths)
            with reading(question, rich):
                _Reading(question, rich).read(block)
            questions.append(question)
    return questions, has_maths


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """A blank line ends a question, except among its answers. So does the title of the next."""
    lines = [
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if not line.lstrip().startswith("//")
    ]
    closes_next, ahead = [], False
    for _, line in reversed(lines):
        if brace := re.search("[{}]", line):
            ahead = brace[0] == "}"
        closes_next.append(ahead)
    block: list[str] = []
    first = 1
    for (number, line), is_within in zip(lines, reversed(closes_next), strict=True):
        is_category = line.lstrip().upper().startswith("$CATEGORY:")
        is_title = line.lstrip().startswith("::") and "}" in "".join(block[-1:])
        if block and (is_category or is_title or not (line.strip() or is_within)):
            yield first, "\n".join(block)
            block = []
        if is_category:
            yield number, line
        elif line.strip():
            first = first if block else number
            block.append(line)
    if block:
        yield first, "\n".join(block)


def _shown(text: str) -> str:
    return text.translate(_SIGNS).strip()


def _answers_in(text: str, starts: str = "=~") -> list[_Answer]:
    answers = []
    for sign, weight, body in re.findall(rf"([{starts}])\s*(?:%(-?[0-9.,]+)%)?([^{starts}]*)", text):
        written, _, feedback = body.partition("#")
        percent = float(number_in(weight)) if weight else 100 * (sign == "=")
        answers.append(_Answer(sign == "=", percent, written, feedback))
    return answers


class _Reading:
    def __init__(self, question: Question, rich: RichText) -> None:
        self._question = question
        self._rich = rich
        self._format = "moodle"

    def read(self, block: str) -> None:
        question = self._question
        if title := re.match(r"\s*::(.*?)::", block, re.S):
            question.name, block = _shown(title[1]), block[title.end() :]
        if named := _FORMAT.match(block):
            self._format, block = named[1].lower(), block[named.end() :]
        if not re.search("[{}]", block):
            question.text = self._text(block)
            return
        if not (parts := re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", block)):
            cure = "Give it one pair of braces, write \\{ and \\} for any others, and import it again."
            raise Unfit("Its braces do not make one set of answers.", cure)
        before, inside, after = parts.groups()
        inside, _, general = inside.partition("####")
        question.feedback = self._text(general)
        question.task = task = self._task(inside.strip())
        blank = self._rich.slot(BLANK) if after.strip() else ""
        answers = (
            _answers_in(inside) if isinstance(task, Riddle) and not inside.strip().startswith("#") else []
        )
        if (
            blank
            and answers
            and all(one.percent == 100 and not one.feedback and "*" not in one.text for one in answers)
        ):
            question.task, blank = Gaps(), self._rich.slot(gap_for([_shown(one.text) for one in answers]))
        question.text = self._text(before + blank + after)

    def _text(self, written: str) -> Rich:
        named = _FORMAT.match(written)
        form, text = (named[1].lower(), written[named.end() :]) if named else (self._format, written)
        if form == "markdown":
            return self._rich.of_html(str(mistune.html(_shown(text))))
        if form == "html" or (form == "moodle" and _HTML.search(_shown(text))):
            return self._rich.of_html(_shown(text))
        # Only \n begins a paragraph, since long lines are often wrapped.
        return self._rich.of_plain(_shown(text.replace("\n", " ")))

    def _task(self, inside: str) -> Task:
        if not inside:
            raise Unfit(*ESSAY)
        if inside.startswith("#"):
            return Riddle(self._numbers(inside[1:]))
        truth, when_wrong, when_right, *_ = [*inside.split("#"), "", ""]
        if truth.strip().lower() in _TRUTHS:
            return true_or_false(
                _TRUTHS[truth.strip().lower()], self._text(when_wrong), self._text(when_right)
            )
        answers = _answers_in(inside if inside.startswith(("=", "~")) else f"={inside}")
        if "~" in inside:
            choices = [Choice(self._text(one.text), one.percent, self._text(one.feedback)) for one in answers]
            return Pick(
                choices, several=not any(one.is_marked_right or one.percent >= 100 for one in answers)
            )
        if answers[1:] and all("->" in one.text for one in answers):
            sides = (f"{one.text}#{one.feedback}".removesuffix("#").partition("->") for one in answers)
            return Match([(self._text(left), self._text(right)) for left, _, right in sides])
        return Riddle(
            [
                typed
                for one in answers
                for typed in typed_text(_shown(one.text), one.percent, self._text(one.feedback), self._rich)
            ]
        )

    def _numbers(self, inside: str) -> list[Typed]:
        inside, _, otherwise = inside.partition("~")
        lose_catch_all(0, self._text(otherwise.strip().removeprefix("#")), self._rich)
        typed = []
        for one in _answers_in(inside if inside.lstrip().startswith("=") else f"={inside}", starts="="):
            if ".." in one.text:
                low, high = map(number_in, one.text.split("..", 1))
                written = typed_number((low + high) / 2, (high - low) / 2)
            else:
                number, _, margin = _shown(one.text).partition(":")
                written = typed_number(number_in(number), number_in(margin or "0"))
            typed.append(Typed(written, one.percent, self._text(one.feedback)))
        return typed
