"""`{lock}`: type the code."""

from ssg.diagnostics import Problem
from ssg.kinds.contract import Board, Draft, Kind
from ssg.kinds.letters import respellings_of
from ssg.kinds.typed_text import as_typed
from ssg.syntax.options import TagCursor

_USAGE = '{lock "Enter the code" code "0451"}'


def _read(draft: Draft) -> Board:
    clue = draft.reader.content(draft.body)
    code = draft.options["code"].text.strip() if "code" in draft.options else ""
    if not as_typed(code):
        raise Problem("bad-tag", draft.tag.place, "A lock needs a code.", f"Write it like this: {_USAGE}")
    draft.reader.parts.add("parts/field")
    view = {"clue": clue, "digits": code.isdecimal()}
    data = {"code": code, "respellings": respellings_of(draft.reader.settings.language)}
    return Board(data=data, view=view, solution=code.casefold(), answer=[code])


KIND = Kind("lock", _USAGE, _read, options={"code": TagCursor.quoted}, body_is_success=True)
