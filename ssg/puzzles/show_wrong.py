"""`showwrong`: a wrong check also says which parts are wrong."""

from ssg.puzzles.contract import Draft
from ssg.syntax.entries import Option

SHOW_WRONG = Option("showwrong", "flag", "A wrong check also marks the parts that are wrong.")


def shows_wrong(draft: Draft) -> bool:
    """If so, the kind's template gives each part its index in `data-markable`, and a `data-name`."""
    if "showwrong" in draft.options:
        draft.reader.parts.add("parts/puzzle-marks")
    return "showwrong" in draft.options
