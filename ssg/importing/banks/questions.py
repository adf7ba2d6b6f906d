"""What a bank's questions are, whatever format they came in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Context, Decimal, InvalidOperation
from typing import NamedTuple

from ssg import limits
from ssg.importing.escaping import quoted_text
from ssg.importing.rich_text import Block, Loss, Rich, RichText, Unfit, in_one_line

BLANK = "_____"
ESSAY = ("It is an essay, which only a person can mark.", "Set it elsewhere, or ask for a short answer.")


class Choice(NamedTuple):
    text: Rich
    percent: float
    """Of the marks, what choosing it earns."""
    feedback: Rich


class Typed(NamedTuple):
    written: str
    """As `{answer}` takes it, such as `"cat"` or `3 within 0.1`."""
    percent: float
    feedback: Rich


class Pick(NamedTuple):
    choices: list[Choice]
    several: bool = False
    shuffled: bool = True


class Riddle(NamedTuple):
    answers: list[Typed]
    exact: bool = False


class Match(NamedTuple):
    pairs: list[tuple[Rich, Rich]]
    """A decoy has nothing on the left."""


class Order(NamedTuple):
    items: list[Rich]


class Gaps(NamedTuple):
    """The gaps themselves are in the question's text."""

    decoys: list[str] | None = None
    """None if there is no bank."""
    exact: bool = False


Task = Pick | Riddle | Match | Order | Gaps


@dataclass
class Question:
    line: int
    """Where it is in its file."""
    original: str
    """Enough of it to write it anew from."""
    name: str = ""
    topic: str = ""
    text: Rich = field(default_factory=list)
    task: Task | None = None
    """None for a text that asks nothing."""
    marks: float = 1
    hints: list[Rich] = field(default_factory=list)
    feedback: Rich = field(default_factory=list)
    """For once it is solved."""
    rolls: dict[str, str] = field(default_factory=dict)
    """By variable, the formula of each number that is rolled for it."""
    losses: list[Loss] = field(default_factory=list)
    fault: Loss | None = None
    """Set if none of it is carried over."""
    is_counted: bool = True
    """False for a remark on the file as a whole."""


def gap_for(answers: list[str]) -> str:
    plain = (re.sub(r"[\\|\[\]{]", r"\\\g<0>", " ".join(answer.split())) for answer in answers)
    return f"[[{'|'.join(plain)}]]"


def true_or_false(is_true: bool, when_wrong: Rich, when_right: Rich) -> Pick:
    choices = [
        Choice([Block(name)], 100 * (value == is_true), when_right if value == is_true else when_wrong)
        for name, value in (("True", True), ("False", False))
    ]
    return Pick(choices, shuffled=False)


def typed_text(text: str, percent: float, feedback: Rich, rich: RichText) -> list[Typed]:
    """Moodle reads * as any text at all. Nothing is left of an answer that was only that."""
    plain = re.sub(r"(?<!\\)\*", " ", text).replace("\\*", "*").strip()
    if not plain:
        lose_catch_all(percent, feedback, rich)
        return []
    if plain != text.replace("\\*", "*").strip():
        rich.lose(
            f'In its answer "{text}", * stood for any text. Now only "{plain}" is taken.',
            "List what else to accept.",
        )
    return [Typed(quoted_text(plain), percent, feedback)]


def lose_catch_all(percent: float, feedback: Rich, rich: RichText) -> None:
    if percent > 0 or feedback:
        what = "marks" if percent > 0 else f'the reply "{in_one_line(feedback)}"'
        rich.lose(f"It gave {what} to any other answer, which is left out.", "Make it a hint, if it helps.")


def number_in(text: str) -> Decimal:
    try:
        number = Decimal(text.strip().replace(",", ".").replace("−", "-"))
        if number.is_finite() and (not number or abs(number.adjusted()) <= limits.POWER_OF_TEN):
            return number
    except InvalidOperation:
        pass
    raise Unfit(f'"{text.strip()[:40]}" is no number.', "Correct it, and write the question anew.")


def written_number(number: Decimal) -> str:
    plain = number.normalize(Context(prec=15))
    return f"{plain:f}" if -7 < plain.adjusted() < 13 else f"{plain:e}".replace("e+", "e")


def typed_number(number: Decimal, margin: Decimal, unit: str = "", is_percent: bool = False) -> str:
    within = f" within {written_number(abs(margin))}{'%' * is_percent}" if margin else ""
    return written_number(number) + within + (f" unit {quoted_text(unit)}" if unit else "")


@contextmanager
def reading(question: Question, rich: RichText) -> Iterator[None]:
    """Notes what is lost of a question, which may be all of it."""
    question.losses = rich.losses
    try:
        yield
    except Unfit as unfit:
        question.fault = Loss(*unfit.args)
