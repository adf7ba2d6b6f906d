"""What the page of a marked story is told about each question."""

import re
from collections.abc import Mapping

from ssg.content import Formula, Json
from ssg.model import Marking
from ssg.puzzles.computed import in_pieces
from ssg.puzzles.contract import Board, Response

_VALUE = re.compile(r"\{\s*(?:game\s*:|show\s)[^{}]*\}", re.I)


def question_rules(marking: Marking | None, marks: float, prompt: str, board: Board) -> Json:
    """None for a puzzle that is no question."""
    if not (marking and marks):
        return None
    response = board.response or Response()
    rules: dict[str, Json] = {
        "marks": marks,
        "field": response.field if board.response else None,
        "edition": response.edition or None,
        "share": response.share or None,
    }
    if marking.answers:
        rules["key"] = [_filled(line, board.blanks) for line in (prompt, *board.answer)]
    return {name: value for name, value in rules.items() if value is not None}


def without_values(text: str) -> str:
    """For a prompt or an option, where nobody's own numbers are at hand."""
    return _VALUE.sub("…", text)


def _filled(line: str, blanks: Mapping[str, Formula]) -> Json:
    pieces = in_pieces(line, blanks)
    if not pieces[1:]:
        return without_values(line)
    return {
        "pieces": [
            {"formula": blanks[one]} if at % 2 else without_values(one) for at, one in enumerate(pieces)
        ]
    }
