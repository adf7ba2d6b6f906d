"""Which of a chapter's nodes a reader has to earn, and so are printed as sections to turn to."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ssg.model import Chapter, Json, Node, Story

_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Part(NamedTuple):
    """What one section prints."""

    chapter: str
    node: int | None = None
    """None for the chapter itself."""


class Earned:
    """All that depends on the game counts as earned, unless one of the rules here shows that it is not."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._variables = {variable.fact: variable for variable in story.settings.variables.values()}
        self._changed_in: dict[str, set[str]] = defaultdict(set)
        for chapter in story.chapters.values():
            for fact in (fact for node in chapter.nodes for fact in _facts_changed(node)):
                self._changed_in[fact].add(chapter.id)
        self.parts = {
            Part(chapter.id, index): None
            for chapter in story.chapters.values()
            for index in range(len(chapter.nodes))
            if self._is_earned(chapter, index)
        }
        """In the story's order."""

    def part_with(self, chapter: Chapter, index: int | None) -> Part:
        """The innermost part that is this node, or holds it."""
        while index is not None and Part(chapter.id, index) not in self.parts:
            index = chapter.nodes[index].inside
        return Part(chapter.id, index)

    def _is_earned(self, chapter: Chapter, index: int) -> bool:
        node = chapter.nodes[index]
        rules = node.rules
        if node.type == "branch":
            tests = list(_tests_of(chapter, node))
            return not (self._is_free(chapter, node, tests) or _is_plural(chapter, index, tests))
        if node.type == "choice":
            # With a reason for being shut, its label is on show to everyone.
            hides = "if" in rules and "excused" not in rules
            return hides and not self._is_free(chapter, node, [(rules["if"], True)])
        if node.type == "set":
            return "if" in rules and _tells_a_value(rules["set"])
        if node.type == "puzzle":
            has_success = any(other.rules.get("of") == index for other in chapter.nodes[index:])
            return not has_success and _tells_a_value(rules.get("set", ()))
        return node.type == "passage"

    def _is_free(self, chapter: Chapter, node: Node, tests: list[tuple[Json, bool]]) -> bool:
        return all(self._comes_unasked(chapter, node, tree, wanted) for tree, wanted in tests)

    def _comes_unasked(self, chapter: Chapter, node: Node, tree: Json, wanted: bool) -> bool:
        """Whether a condition comes out as wanted for a reader who has yet to do or find anything."""
        match tree:
            case bool():
                return tree == wanted
            case ["not", inner]:
                return self._comes_unasked(chapter, node, inner, not wanted)
            case ["and" | "or" as joint, *sides]:
                combine = all if (joint == "and") == wanted else any
                return combine(self._comes_unasked(chapter, node, side, wanted) for side in sides)
            case ["=" | "!=" as sign, inner, bool(value)]:
                return self._comes_unasked(chapter, node, inner, wanted == (value == (sign == "=")))
            case ["VISITED" | "SOLVED", _]:
                return not wanted
            case ["EXISTS", fact]:
                return (self._variables[fact].start is not None) == wanted
            case ["get", fact]:
                variable = self._variables[fact]
                is_lacking = variable.inventory and not wanted
                return variable.start is wanted and (is_lacking or self._is_fresh(chapter, node, fact))
            case [sign, ["get", fact], int() | float() | str() as value] if sign in _COMPARISONS:
                start: Json = self._variables[fact].start
                is_known = start is not None and self._is_fresh(chapter, node, fact)
                return is_known and _COMPARISONS[sign](start, value) == wanted
        return False

    def _is_fresh(self, chapter: Chapter, node: Node, fact: str) -> bool:
        """Whether every reader first comes to this node with the variable at its starting value."""
        on_arrival = any(fact in _facts_changed(other) for other in chapter.nodes if other.type == "set")
        changed_before = chapter is not self._story.first and self._changed_in[fact] - {chapter.id}
        return node.inside is None and not on_arrival and not changed_before


def _facts_changed(node: Node) -> list[str]:
    if node.type == "ask":
        return [node.rules["fact"]]
    return [change["fact"] for key in ("set", "fail") for change in node.rules.get(key, ())]


def _tests_of(chapter: Chapter, branch: Node) -> Iterator[tuple[Json, bool]]:
    """Each condition that decides whether a branch shows, and how it has to come out."""
    if "if" in branch.rules:
        yield branch.rules["if"], True
    while "after" in branch.rules:
        branch = chapter.nodes[branch.rules["after"]]
        yield branch.rules["if"], False


def _is_plural(chapter: Chapter, index: int, tests: list[tuple[Json, bool]]) -> bool:
    """Whether it is one word that agrees with a number on its line: `{game:n} coin{if game:n != 1}s`."""
    line = chapter.nodes[index].place.line
    shown = [
        ["get", one.rules["fact"]] for one in chapter.nodes if (one.type, one.place.line) == ("value", line)
    ]
    agrees = all(isinstance(tree, list) and tree[1] in shown and tree[2:] == [1] for tree, _ in tests)
    return agrees and bool(re.search(rf'data-when="{index}"[^>]*> ?[^\W\d]+ ?</span>', chapter.html))


def _tells_a_value(changes: list[Json]) -> bool:
    """Ticking a box and adding to a number give nothing away. A new value may be the secret itself."""
    return any(
        not isinstance(value, bool) and not (isinstance(value, list) and value[1] == ["get", change["fact"]])
        for change in changes
        for value in [change["value"]]
    )
