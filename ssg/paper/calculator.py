"""Works out formulas, rolls and draws for paper, with the engine that readers get."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from ssg.content import Formula, Json
from ssg.host import Host, unsupported
from ssg.model import Chapter, Story
from ssg.render.linker import link
from ssg.render.rules import chapter_rules, story_rules


class Sitting(NamedTuple):
    """One pupil's way through a story, with what is to be worked out on arrival in each chapter."""

    seed: str
    chapters: list[tuple[Chapter, list[Formula]]]


class Arrival(NamedTuple):
    shown: set[int]
    """The branches and the options of draws that apply."""
    texts: list[str | None]
    """None for a formula that cannot be calculated."""


class Calculator:
    def __init__(self, host: Host, label: Callable[[str], str]) -> None:
        self._host = host
        self._label = label

    def work_out(self, story: Story, formulas: list[Formula]) -> list[str | None]:
        """Those that read no variable."""
        if not formulas:
            return []
        [[arrival]] = self.sit(story, [Sitting("", [(story.first, formulas)])])
        return arrival.texts

    def sit(self, story: Story, sittings: Sequence[Sitting]) -> list[list[Arrival]]:
        """Each goes through its chapters in turn, and answers nothing."""
        if not self._host.with_script:
            raise unsupported("work out a story's numbers for paper", story.first.start)
        given = [
            [seed, [[chapter.id, chapter_rules(chapter), formulas] for chapter, formulas in chapters]]
            for seed, chapters in sittings
        ]
        script = link(("paper/sitting",), "(text) => JSON.stringify(sitAll(...JSON.parse(text)))")
        found = self._host.with_script(
            script, lambda call: json.loads(call(json.dumps([story_rules(story), given])))
        )
        return [
            [Arrival(set(shown), list(map(self._text_of, values))) for shown, values in own] for own in found
        ]

    def _text_of(self, value: Json) -> str | None:
        label = self._label
        if isinstance(value, bool):
            return label("Yes") if value else label("No")
        if isinstance(value, float):
            return f"{Decimal(repr(value)):f}"
        return None if value is None else str(value)
