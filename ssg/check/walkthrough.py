"""The way to each ending, with the answers."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ssg.check.checked import Checked
from ssg.check.routes import Route, Step
from ssg.model import Chapter
from ssg.puzzles.puzzle import Puzzle

_OUTCOMES = {"win": "winning ending", "lose": "losing ending", None: "ending"}


class Walk(NamedTuple):
    ending: Chapter
    outcome: str
    route: Route | None
    stages: list[tuple[Chapter, list[Step]]]
    """The route's steps, gathered by the chapter that they are taken in."""


def walks(checked: Checked) -> list[Walk]:
    chapters = checked.story.chapters
    return [
        Walk(
            chapters[ending],
            _OUTCOMES[chapters[ending].ending],
            route,
            [
                (chapters[id], list(steps))
                for id, steps in groupby(route.steps if route else [], lambda s: s.chapter)
            ],
        )
        for ending, route in checked.endings.items()
    ]


def other_puzzles(checked: Checked) -> list[tuple[Chapter, list[Step]]]:
    """Puzzles that no route needs. A reader who is stuck on one wants its answer all the same."""
    solved = {
        step.node.place
        for route in checked.endings.values()
        if route
        for step in route.steps
        if step.action == "solve"
    }
    rest = (
        (
            chapter,
            [
                Step(chapter.id, "solve", node, None, [])
                for node in chapter.nodes
                if node.type == "puzzle" and node.place not in solved
            ],
        )
        for chapter in checked.story.chapters.values()
    )
    return [(chapter, steps) for chapter, steps in rest if steps]


def walkthrough_markdown(stories: Iterable[Checked]) -> str:
    return "\n".join(line for checked in stories for line in _story_lines(checked))


def _story_lines(checked: Checked) -> Iterator[str]:
    yield f"# {_escaped(checked.story.title)}: a walkthrough\n"
    for walk in walks(checked):
        yield f"## {_escaped(walk.ending.title)} ({walk.outcome})\n"
        if walk.route is None:
            yield "No route to this ending was found.\n"
            continue
        yield f"{_escaped(_sentence(walk.route.start_words))}\n"
        yield from _stage_lines(walk.stages)
    if others := other_puzzles(checked):
        yield "## Other puzzles\n"
        yield from _stage_lines(others)


def _stage_lines(stages: list[tuple[Chapter, list[Step]]]) -> Iterator[str]:
    for chapter, steps in stages:
        yield f"### {_escaped(chapter.title)}\n"
        for step in steps:
            yield f"- {_escaped(_sentence(step.words))}"
            if step.action == "solve" and isinstance(step.node, Puzzle):
                yield from (f"  - {_escaped(line)}" for line in step.node.board.answer)
        yield ""


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _escaped(text: str) -> str:
    """Authors' text must not turn into Markdown or HTML."""
    return re.sub(r"[\\`*_\[\]<>&#|~]|^[-+]|(?<=\d)[.)](?=\s)", r"\\\g<0>", text)
