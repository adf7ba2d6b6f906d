"""What checking one story came to."""

from dataclasses import dataclass
from typing import NamedTuple

from ssg.check.routes import Route
from ssg.diagnostics import Diagnostic
from ssg.model import Json, Story

_WINNABLE_IN_WORDS = {True: "It can be won.", False: "It cannot be won.", None: "No way to win was found."}
# Beyond this, a count is too long to read, and no longer exact.
_MOST_STATES_IN_FULL = 10**12


class Finding(NamedTuple):
    diagnostic: Diagnostic
    chapter: str | None = None
    route: Route | None = None
    blamed: str | None = None
    """The chapter that holds its cause."""


@dataclass(frozen=True)
class Checked:
    story: Story
    findings: list[Finding]
    endings: dict[str, Route | None]
    """By chapter; None if no route to it was found."""
    reached: set[str]
    states: float
    is_complete: bool
    is_exhaustive: bool
    """Whether every state was counted. A proof does not always need that."""

    @property
    def verdict(self) -> str:
        if any(finding.diagnostic.severity == "error" for finding in self.findings):
            return "failed"
        return "proved" if self.is_complete else "not-proved"

    @property
    def winnable(self) -> bool | None:
        """Where no ending is marked, to finish is to win."""
        outcomes = {id: self.story.chapters[id].ending for id in self.endings}
        winning = "win" if any(outcomes.values()) else None
        if any(route and outcomes[id] == winning for id, route in self.endings.items()):
            return True
        return False if self.is_complete else None

    @property
    def summary(self) -> str:
        """What follows the verdict."""
        endings = sum(route is not None for route in self.endings.values())
        is_short = self.states < _MOST_STATES_IN_FULL
        count = f"{self.states:,.0f}" if is_short else f"10^{len(f'{self.states:.0f}') - 1}"
        count = "at least " * (not (self.is_exhaustive and is_short)) + count
        return (
            f"Reached {endings} of {len(self.endings)} endings and {len(self.reached):,} of "
            f"{len(self.story.chapters):,} chapters, in {count} state{'s' * (self.states != 1)}. "
            f"{_WINNABLE_IN_WORDS[self.winnable]}"
        )

    def as_json(self) -> dict[str, Json]:
        endings = [
            {
                "chapter": chapter,
                "reachable": route is not None,
                **(route.as_json() if route else {"route": []}),
            }
            for chapter, route in self.endings.items()
        ]
        return {"verdict": self.verdict, "winnable": self.winnable, "endings": endings}
