"""Says why a condition never holds, in the author's own terms, and no more than is known."""

import json
from collections.abc import Callable
from typing import NamedTuple

from ssg.check.blockers import Blocker
from ssg.check.needs import alternatives, need_of, side_wanted, without_nots
from ssg.check.setters import Setter, Setters, asked_about
from ssg.content import Formula, Json, results
from ssg.model import Story, visits_to

_MOST_VALUES_NAMED = 4
_MOST_REASONS = 3
_CORRECT_IT = "Correct the condition, or what sets the values in it."


class Reason(NamedTuple):
    clause: str
    """What follows "because"."""
    cure: str = _CORRECT_IT
    aside: str = ""
    """A sentence to add, with a space before it."""
    names_setters: bool = False
    """Whether it has said all that there is to say about what could make the condition true."""


def _as_written(story: Story, fact: str) -> str:
    variable = story.variables[fact]
    return f"VISITS({literal(variable.name)})" if variable.counts_visits else fact


class Reasons:
    """For one blocker in a chapter. `is_behind` says whether it is what keeps readers from a setter."""

    def __init__(
        self,
        story: Story,
        setters: Setters,
        chapter: str,
        blocker: Blocker,
        is_behind: Callable[[Setter], bool],
    ) -> None:
        self._story, self._setters, self._chapter = story, setters, chapter
        self._blocker, self._is_behind = blocker, is_behind

    def together(self) -> Reason:
        is_own = self._blocker.is_own
        return self.if_known() or Reason(
            "its condition never holds here" if is_own else "an earlier branch always shows instead"
        )

    def if_known(self) -> Reason | None:
        reasons = list(dict.fromkeys(map(self._reason, alternatives(self._blocker.term))))
        known = [reason for reason in reasons if reason]
        if len(known) < len(reasons) or len(known) > _MOST_REASONS:
            return None
        if len(known) == 1:
            return known[0]
        asides = dict.fromkeys(reason.aside for reason in known)
        return Reason(
            ", and ".join(reason.clause for reason in known),
            aside="".join(asides),
            names_setters=all(reason.names_setters for reason in known),
        )

    def _reason(self, part: Formula) -> Reason | None:
        if not asked_about(part):
            return None
        return self._never_set(part) or self._behind(part) or self._answer(part) or self._extents(part)

    def _never_set(self, part: Formula) -> Reason | None:
        need = need_of(part, self._story.variables)
        if not self._setters.of(part):
            names = " or ".join(name for _, name in asked_about(part))
            cure = f"Set {names} somewhere before this, or correct the condition."
            return Reason(f"nothing sets {names}", cure, names_setters=True)
        if need and need.comparison == "=" and not (need.is_met_at_the_start or self._setters.helping(part)):
            if any(need.value in results(one.value) for one in self._setters.of(part)):
                return None  # It is set to that, but cannot hold it.
            change = f"{need.variable.fact} to {literal(need.value)}"
            cure = f"Set {change} somewhere before this, or correct the condition."
            return Reason(f"nothing sets {change}", cure, names_setters=True)
        return None

    def _behind(self, part: Formula) -> Reason | None:
        [(question, name), *others], helping = asked_about(part), self._setters.helping(part)
        if others or not helping or self._setters.holds_at_the_start(part):
            return None
        if not all(map(self._is_behind, helping)):
            return None
        need = need_of(part, self._story.variables)
        if question != "get":
            what = f"“{name}”"
        elif self._story.variables[name].counts_visits:
            what = f"“{self._story.variables[name].name}”"
        elif not need or all(map(self._is_behind, self._setters.of(part))):
            what = f"what sets {name}"
        elif need.comparison == "=":
            what = f"what could set {name} to {literal(need.value)}"
        elif need.comparison == "!=":
            what = f"what could change {name} from {literal(need.value)}"
        else:
            what = f"what could make {name} {'high' if '>' in need.comparison else 'low'} enough"
        return Reason(
            f"{what} lies behind it", "Move that to where readers can get to it first.", names_setters=True
        )

    def _answer(self, part: Formula) -> Reason | None:
        asked, wanted = without_nots(part)
        if asked[0] not in ("VISITED", "SOLVED", "FAILED"):
            return None
        clause = f"{asked[0]}({literal(asked[1])}) is always {literal(not wanted)} here"
        if wanted and asked == ["VISITED", self._chapter]:
            return _about_its_own_chapter(clause)
        return Reason(clause, "Correct the condition, or the routes that lead here.")

    def _extents(self, part: Formula) -> Reason | None:
        subjects = asked_about(part)
        if len(subjects) > 2 or any(question != "get" for question, _ in subjects):
            return None
        extents = {fact: self._extent(part, fact) for _, fact in subjects}
        # "Such a value" needs a condition on that one variable, written on this tag.
        is_plain = len(extents) == 1 and self._blocker.is_own and not self._blocker.barred
        if not is_plain and not all(extents.values()):
            return None
        clause = ", and ".join(
            f"{_as_written(self._story, fact)} {extent or 'never has such a value here'}"
            for fact, extent in extents.items()
        )
        own_visits = visits_to(self._chapter)
        if own_visits in extents and self._blocker.values.get(own_visits) == [0]:
            return _about_its_own_chapter(clause)
        return Reason(clause)

    def _extent(self, part: Formula, fact: str) -> str | None:
        """What a variable can be, as far as that explains why a condition on it fails."""
        if (held := self._blocker.values.get(fact)) is None:
            return None
        values = sorted(value for value in held if value is not None)
        if not values:
            return "never has a value here"
        here = "here, if it has a value" if None in held else "here"
        is_number = not isinstance(values[0], bool | str)
        if len(values) == 1 or (not is_number and len(values) <= _MOST_VALUES_NAMED):
            return f"is always {' or '.join(map(literal, values))} {here}"
        side, need = side_wanted(part, fact), need_of(part, self._story.variables)
        if is_number and need and need.comparison == "=":
            side = ">" if need.value > values[-1] else "<" if need.value < values[0] else None
        if side == ">":
            return f"can be at most {literal(values[-1])} here"
        return side and f"is always at least {literal(values[0])} {here}"


def _about_its_own_chapter(clause: str) -> Reason:
    aside = " A visit counts only once the reader has left the chapter."
    cure = "Bring readers back with a {choice}, or correct the condition. "
    cure += "A plain link to the same chapter does not leave it."
    return Reason(clause, cure, aside)


def literal(value: Json) -> str:
    if isinstance(value, float):
        return f"{value:.9f}".rstrip("0").rstrip(".")
    return json.dumps(value, ensure_ascii=False)
