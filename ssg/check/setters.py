"""Where a story changes each thing that a condition can ask about."""

from collections import defaultdict
from typing import NamedTuple

from ssg.check.needs import Need, need_of, without_nots
from ssg.content import Assignment, Formula, operations
from ssg.elements.ask import Ask
from ssg.model import Story
from ssg.puzzles.puzzle import Puzzle

Position = tuple[str, int | None]
"""A chapter and one of its nodes, or None for the chapter as a whole."""
Subject = tuple[str, str]
"""The question that a formula asks, and what about. That is "get" for a variable."""

_QUESTIONS = {"get": "get", "EXISTS": "get", "VISITED": "VISITED", "SOLVED": "SOLVED", "FAILED": "FAILED"}


class Setter(NamedTuple):
    position: Position
    value: Formula | None = None
    """What it assigns, if a formula says so."""
    on_failure: bool = False
    """Then it needs no right answer to its puzzle."""


def asked_about(condition: Formula) -> list[Subject]:
    steps = (step for step in operations(condition) if step[0] in _QUESTIONS)
    return list(dict.fromkeys((_QUESTIONS[step[0]], step[1]) for step in steps))


class Setters:
    def __init__(self, story: Story) -> None:
        self._variables = story.variables
        self._helping: dict[Need, list[Setter]] = {}
        self._by_subject: dict[Subject, list[Setter]] = defaultdict(list)
        for chapter in story.chapters.values():
            self._by_subject["VISITED", chapter.id].append(Setter((chapter.id, None)))
            for node in chapter.nodes:
                position = chapter.id, node.index
                failure = node.failure if isinstance(node, Puzzle) else ()
                for one in node.assignments:
                    self._by_subject["get", one["fact"]].append(
                        Setter(position, one["value"], one in failure)
                    )
                if isinstance(node, Ask):
                    self._by_subject["get", node.fact].append(Setter(position))
                if node.result_name:
                    self._by_subject["SOLVED", node.result_name].append(Setter(position))
                    self._by_subject["FAILED", node.result_name].append(Setter(position, on_failure=True))

    def of(self, condition: Formula) -> list[Setter]:
        """All that change anything in it."""
        return [setter for subject in asked_about(condition) for setter in self._by_subject[subject]]

    def helping(self, condition: Formula) -> list[Setter]:
        """Those that might make it true."""
        if need := need_of(condition, self._variables):
            if need not in self._helping:
                setters = self.of(condition)
                self._helping[need] = [
                    one for one in setters if one.value is None or need.could_be_met_by(one.value)
                ]
            return self._helping[need]
        return [] if self.holds_at_the_start(condition) else self.of(condition)

    def only_helps(self, change: Assignment, condition: Formula) -> bool:
        need = need_of(condition, self._variables)
        return bool(need and need.variable.fact == change["fact"] and need.is_only_helped_by(change["value"]))

    def fails_at_the_start(self, condition: Formula) -> bool:
        """False if that is not plain to see."""
        need = need_of(condition, self._variables)
        return bool(need and not need.is_met_at_the_start)

    def holds_at_the_start(self, condition: Formula) -> bool:
        """False if that is not plain to see."""
        if need := need_of(condition, self._variables):
            return need.is_met_at_the_start
        asked, wanted = without_nots(condition)
        return isinstance(asked, list) and asked[0] in _QUESTIONS and not wanted
