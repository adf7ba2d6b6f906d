"""`{lock}`: type the code."""

from ssg.content import Content
from ssg.kinds.lock.keypad import code_as_near_miss, read_keypad
from ssg.kinds.riddle import WRONG, read_wrong
from ssg.puzzles.contract import Board, Draft, Kind, Response, Written
from ssg.puzzles.filled_text import Filled, read_filled
from ssg.puzzles.letters import respellings_of
from ssg.puzzles.typed_text import as_typed
from ssg.syntax.entries import Option
from ssg.syntax.tags import take_tags


def _read(draft: Draft) -> Board:
    if "keypad" in draft.options and "code" in draft.options:
        return read_keypad(draft)
    reader = draft.reader
    code = read_filled(reader, draft.options["code"]) if "code" in draft.options else Filled([])
    misses, replies = _read_near_misses(draft, code.written)
    clue = reader.content(draft.body)
    if not as_typed(code.written):
        raise draft.options.lacking("code")
    reader.parts.add("parts/field")
    data = {"code": code.as_json(), "respellings": respellings_of(reader.settings.language)}
    return Board(
        data=data | ({"misses": misses} if misses else {}),
        view={"clue": clue, "digits": code.is_digits} | ({"replies": replies} if replies else {}),
        solution=code.written.casefold(),
        answer=[code.written],
        check=Written([], [code.written]) if code.variables else None,
        solvable=code.exists if code.variables else None,
        values=[variable.fact for variable in code.variables],
        response=Response(),
    )


def _read_near_misses(draft: Draft, code: str) -> tuple[list[list[str]], list[Content]]:
    misses, replies = [], []
    for tag in take_tags(draft.body, "wrong"):
        with draft.reader.report.catching():
            wrong, reply = read_wrong(draft.reader, tag)
            if any(as_typed(one.text).casefold() == as_typed(code).casefold() for one in wrong):
                raise code_as_near_miss(tag.place)
            replies.append(draft.reader.wording(reply, "The reply", links="outside")[0])
            misses.append([one.text for one in wrong])
    return misses, replies


KIND = Kind(
    "lock",
    "The reader types a code, or presses it on a keypad.",
    '{lock "Enter the code" code "0451"}\nThe door swings open.\n{endlock}',
    _read,
    options=(
        Option("code", "text", "This opens the lock.", required=True, if_missing="A lock needs a code."),
        Option("keypad", "text", "These are the keys to press, with spaces between them."),
    ),
    tags=(WRONG,),
    body_is_success=True,
)
