"""From a class's codes to each pupil's marks, and to how hard each question was."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ssg.classwork.codes import Answer, Code, Damaged, story_number
from ssg.diagnostics import Place, Report
from ssg.model import Story
from ssg.puzzles.puzzle import Puzzle, questions_in
from ssg.puzzles.questions import without_values

_COMMONEST_SHOWN = 3


class Question(NamedTuple):
    number: int
    puzzle: Puzzle

    @property
    def title(self) -> str:
        return without_values(self.puzzle.label)


class Marked(NamedTuple):
    question: Question
    answer: Answer

    @property
    def marks(self) -> float:
        return self.question.puzzle.marks * self.answer.got / self.answer.of

    @property
    def mistakes(self) -> list[str]:
        """What was wrong in the first answer, in the story's words."""
        response, text = self.question.puzzle.board.response, self.answer.wrong
        if not (response and text):
            return []
        if response.edition != self.answer.edition:
            return ["(an answer from before this question was changed)"]
        values = text.split("\t")
        if response.names and text.endswith("…"):
            values[-1] = "…"
        named = [
            without_values(response.names.get(value, value)) if response.names else value for value in values
        ]
        if response.parts:
            return [
                f"{part}: {value}"
                for part, value in zip(response.parts, named, strict=False)
                if value.strip("…")
            ]
        return [", ".join(sorted(named) if response.type == "choice" else named)]


class Sitting(NamedTuple):
    """One attempt by one pupil."""

    name: str
    attempt: int
    marked: dict[int, Marked]
    """By the question's number."""

    @property
    def marks(self) -> float:
        return sum(one.marks for one in self.marked.values())

    @property
    def of(self) -> float:
        return sum(one.question.puzzle.marks for one in self.marked.values())

    @property
    def percent(self) -> float:
        return self.of and 100 * self.marks / self.of


class Difficulty(NamedTuple):
    question: Question
    pupils: int
    unanswered: int
    hinted: int
    percent: float
    """Of its marks, how many those pupils earned."""
    mistakes: list[tuple[str, int]]


def rounded(number: float, decimals: int = 2) -> str:
    """As a pupil's own page does it."""
    return f"{math.floor(number * 10**decimals + 0.500001) / 10**decimals:.10g}"


class ClassMarks:
    def __init__(self, story: Story, found: Sequence[tuple[Place, Code | Damaged]], report: Report) -> None:
        self.story = story
        self.questions = [Question(number, one) for number, one in enumerate(questions_in(story), 1)]
        self.repeats = 0
        self._report = report
        by_identity = {one.puzzle.identity[:8]: one for one in self.questions}
        codes = self._latest_of_each(self._usable(found))
        sittings = []
        for code in codes:
            known = (
                Marked(by_identity[one.question], one) for one in code.answers if one.question in by_identity
            )
            sittings.append(Sitting(code.name, code.attempt, {one.question.number: one for one in known}))
        self.sittings = sorted(sittings, key=lambda one: (one.name.casefold(), one.attempt))
        if older := [code for code in codes if any(one.question not in by_identity for one in code.answers)]:
            message = (
                f"{len(older)} of the results, such as {older[0].name}'s, have questions that are no longer "
                "in the story. Those questions are left out of their marks and their totals."
            )
            cure = (
                "If you only reworded one, change it back. Give questions an {id} before you hand them out."
            )
            report.warning("changed-question", codes[older[0]], message, cure)

    def _usable(self, found: Sequence[tuple[Place, Code | Damaged]]) -> Iterator[tuple[Place, Code]]:
        own = story_number(self.story.id)
        whole = {code.name for _, code in found if isinstance(code, Code) and code.story == own}
        for place, code in found:
            if isinstance(code, Damaged):
                whose = f" It seems to be {code.name}'s." if code.name else ""
                message = f"The code {code.excerpt[:30]}… is damaged or cut short, and is not counted.{whose}"
                cure = (
                    "They also sent a whole one, which counts." if code.name in whole else "Ask for it again."
                )
                self._report.warning("damaged-code", place, message, cure)
            elif code.story != own:
                message = f"{code.name}'s code is from another story, and is not counted."
                cure = "Read it with that story. If this story's id has changed, change it back."
                self._report.warning("foreign-code", place, message, cure)
            else:
                yield place, code

    def _latest_of_each(self, codes: Iterable[tuple[Place, Code]]) -> dict[Code, Place]:
        """A pupil may answer more and hand the same attempt in again."""
        latest: dict[tuple[bytes, str], tuple[Code, Place]] = {}
        names: dict[bytes, str] = {}
        for place, code in codes:
            key = code.sitting, code.name.casefold()
            self.repeats += key in latest
            if key not in latest or _progress_of(code) > _progress_of(latest[key][0]):
                latest[key] = code, place
            if (other := names.setdefault(code.sitting, code.name)).casefold() != code.name.casefold():
                message = f"{code.name} and {other} handed in the very same attempt. Both are listed."
                cure = "If they shared a computer, one of them did not press Next pupil first."
                self._report.warning("same-attempt", place, message, cure)
        return dict(latest.values())

    @property
    def first_sittings(self) -> list[Sitting]:
        """Each pupil's earliest, since a later one is helped by having seen the questions."""
        earliest: dict[str, int] = {}
        return [
            one
            for one in self.sittings
            if earliest.setdefault(one.name.casefold(), one.attempt) == one.attempt
        ]

    def passes(self, sitting: Sitting) -> bool | None:
        marking = self.story.settings.marking
        return (
            None if not marking or marking.passes_at is None else sitting.percent + 1e-6 >= marking.passes_at
        )

    def difficulties(self) -> list[Difficulty]:
        """Hardest first. A question that nobody had is left out."""
        by_number: dict[int, list[Marked]] = {}
        for sitting in self.first_sittings:
            for number, marked in sitting.marked.items():
                by_number.setdefault(number, []).append(marked)
        return sorted(
            map(_difficulty_of, by_number.values()), key=lambda one: (one.percent, one.question.number)
        )


def _progress_of(code: Code) -> tuple[int, int, int]:
    return sum(one.checks for one in code.answers), sum(one.hints for one in code.answers), len(code.answers)


def _difficulty_of(marked: list[Marked]) -> Difficulty:
    answers = [one.answer for one in marked]
    mistakes = [mistake for one in marked for mistake in one.mistakes]
    # Typed with and without a capital, it is one mistake.
    spellings = {mistake.casefold(): mistake for mistake in reversed(mistakes)}
    commonest = Counter(map(str.casefold, mistakes)).most_common(_COMMONEST_SHOWN)
    return Difficulty(
        marked[0].question,
        pupils=len(answers),
        unanswered=sum(not one.checks for one in answers),
        hinted=sum(bool(one.hints) for one in answers),
        percent=100 * sum(one.got / one.of for one in answers) / len(answers),
        mistakes=[(spellings[folded], count) for folded, count in commonest],
    )
