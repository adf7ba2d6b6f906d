"""Answers that formulas give: what a board needs for them, and how their blanks are filled."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ssg.chapter.reader import ChapterReader
from ssg.content import Formula, facts_read
from ssg.diagnostics import Diagnostic, Place
from ssg.puzzles.contract import Board, Computed, Doubt


class ComputedAnswers:
    """Gathers those of one puzzle."""

    def __init__(self, reader: ChapterReader) -> None:
        self._reader = reader
        self._found: dict[str, tuple[Computed, Place]] = {}

    def blank_for(self, written: str, computed: Computed, place: Place) -> str:
        blank = f"{{show {written}}}"
        self._found.setdefault(blank, (computed, place))
        self._reader.parts.update(("parts/filled-answers", "kinds/quantities"))
        if computed.has_margin and (marking := self._reader.settings.marking) and marking.answers:
            self._reader.parts.add("engine/standard-form")
        return blank

    def added_to(self, board: Board) -> Board:
        """The kind itself says when the puzzle is `solvable`."""
        facts = (fact for one, _ in self._found.values() for fact in facts_read(one.formula))
        return replace(
            board,
            computed={blank: one for blank, (one, _) in self._found.items()},
            values=list(dict.fromkeys([*board.values, *facts])),
            doubts=[_doubt_of(one.formula, place) for one, place in self._found.values()],
        )


def can_be_calculated(formula: Formula) -> Formula:
    """A condition that cannot be calculated is false."""
    return ["=", formula, formula]


def _doubt_of(formula: Formula, place: Place) -> Doubt:
    message = "A reader can meet this puzzle while its answer cannot be calculated."
    cure = "Look for a division by zero, or a variable that has no value yet."
    return Doubt(can_be_calculated(formula), Diagnostic("error", "formula-error", place, message, cure))


def in_pieces(text: str, blanks: Mapping[str, object]) -> list[str]:
    """The pieces at odd positions are blanks."""
    return re.split(f"({'|'.join(map(re.escape, blanks))})", text) if blanks else [text]


def filled_in(text: str, values: Mapping[str, str]) -> str:
    return "".join(values[piece] if at % 2 else piece for at, piece in enumerate(in_pieces(text, values)))
