"""Moodle's embedded answers, such as {1:SHORTANSWER:=dawn~=sunrise}, as gaps."""

import html
import re
from typing import NamedTuple

from ssg.importing.banks.questions import Gaps, gap_for, number_in, written_number
from ssg.importing.rich_text import RichText, Unfit

_EMBEDDED = re.compile(r"\{([0-9]*):([A-Z_]+):((?:\\.|[^\\}])*+)\}")
_ALTERNATIVE = re.compile(r"\s*(=|%-?[0-9.,]+%)?((?:\\.|[^\\#~])*+)(?:#((?:\\.|[^\\~])*+))?(?:~|$)")
_CURE = "Write it anew as several questions."


class _Gap(NamedTuple):
    weight: int
    kind: str
    right: list[str]
    wrong: list[str]


def read_cloze(text: str, rich: RichText) -> tuple[str, Gaps, int]:
    """The text with a slot for each gap, the task, and its marks."""
    gaps = [_read_gap(found, rich) for found in _EMBEDDED.finditer(text)]
    kinds = {gap.kind for gap in gaps}
    has_bank = kinds == {"chosen"}
    if "chosen" in kinds and not has_bank:
        rich.lose(
            "Its lists are now gaps to type in, with their words in brackets.", "See that it reads well."
        )
    if "exact" in kinds and kinds != {"exact"}:
        rich.lose(
            "Capitals counted in only some of its gaps, and now count in none.", 'Add "exact" if they should.'
        )
    if len({gap.weight for gap in gaps}) > 1:
        rich.lose(
            "Its gaps had different weights, and now share its marks equally.", "Split it if that matters."
        )
    if has_bank and len({frozenset(gap.right + gap.wrong) for gap in gaps}) > 1:
        rich.lose(
            "Each gap had a list of its own, and now they share one.", "See that no other word fits a gap."
        )
    right = {word.casefold() for gap in gaps for word in gap.right}
    decoys = {word.casefold(): word for gap in gaps for word in gap.wrong if word.casefold() not in right}
    slots = (rich.slot(gap_for(gap.right)) + ("" if has_bank else _offer_of(gap)) for gap in gaps)
    task = Gaps(list(decoys.values()) if has_bank else None, exact=kinds == {"exact"})
    return _EMBEDDED.sub(lambda _: next(slots), text), task, sum(gap.weight for gap in gaps)


def _offer_of(gap: _Gap) -> str:
    return html.escape(f" ({' / '.join(sorted(gap.right + gap.wrong))})") if gap.kind == "chosen" else ""


def _read_gap(found: re.Match[str], rich: RichText) -> _Gap:
    weight, name, body = found.groups()
    if name.startswith(("MULTIRESPONSE", "MR")):
        raise Unfit("One of its gaps takes several ticks.", _CURE)
    is_chosen, is_number = name.startswith(("MULTICHOICE", "MC")), name in ("NUMERICAL", "NM")
    right, wrong = [], []
    for mark, written, feedback in _ALTERNATIVE.findall(body):
        answer = html.unescape(re.sub(r"\\(.)|<[^<>]*>", r"\1", written)).strip()
        percent = 100 if mark == "=" else number_in(mark.strip("%") or "0")
        if feedback.strip() or 0 < percent < 100:
            rich.lose(
                "Its gaps' own replies and partial marks are left out.", "Add hints, if pupils need them."
            )
        if answer and percent >= 100:
            right.append(_number(answer, rich) if is_number else answer)
        elif answer:
            wrong.append(answer)
    if not right or (not is_chosen and any("*" in answer for answer in right)):
        raise Unfit(
            "One of its gaps has no right answer, or has * for any text.",
            "Write it anew, and list the answers.",
        )
    kind = "chosen" if is_chosen else "exact" if name in ("SHORTANSWER_C", "SAC", "MWC") else "typed"
    return _Gap(int(weight[:3] or 1), kind, right, wrong)


def _number(answer: str, rich: RichText) -> str:
    number, _, margin = answer.partition(":")
    if number_in(margin or "0"):
        what = f"Its gap for {number} had a margin of {margin}, and now takes only that number."
        rich.lose(what, "Say how to round it, or make it a riddle.")
    return written_number(number_in(number))
