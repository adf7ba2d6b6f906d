"""`{lock}`: type the code."""

from ssg.diagnostics import Problem
from ssg.kinds.contract import Draft, Kind, Puzzle
from ssg.kinds.letters import respellings_of
from ssg.kinds.typed_text import as_typed
from ssg.syntax.options import TagReader

_USAGE = '{lock "Enter the code" code "0451"}'


def _read(draft: Draft) -> Puzzle:
    clue = draft.writer.html(draft.body)
    code = draft.options["code"].text.strip() if "code" in draft.options else ""
    if not as_typed(code):
        raise Problem("bad-tag", draft.tag.place, "A lock needs a code.", f"Write it like this: {_USAGE}")
    draft.writer.parts.add("parts/field")
    view = {"clue": clue, "digits": code.isdecimal()}
    data = {"code": code, "respellings": respellings_of(draft.writer.settings.language)}
    return Puzzle(data=data, view=view, solution=code.casefold(), answer=[code])


KIND = Kind("lock", _USAGE, _read, options={"code": TagReader.quoted}, body_is_success=True)
