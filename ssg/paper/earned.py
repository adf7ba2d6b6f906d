"""Which of a chapter's nodes a reader has to earn, and so are printed as sections to turn to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ssg.content import COMPARISONS, Content, Json, Node
from ssg.elements.choice import Choice
from ssg.elements.commands import Command, Goto, Set
from ssg.elements.conditional import Branch
from ssg.elements.fork import Stretch
from ssg.elements.passage import Passage
from ssg.elements.scene import Spot
from ssg.elements.values import Value
from ssg.model import Chapter, Story, Trait, visits_to
from ssg.paper.conversation import Conversation
from ssg.paper.sheet import Sheet
from ssg.puzzles.puzzle import Puzzle


class Part(NamedTuple):
    """What one section prints."""

    chapter: str
    node: int | None = None
    """None for the chapter itself."""


class Earned:
    """All that depends on the game counts as earned, unless one of the rules here shows that it is not."""

    def __init__(self, story: Story, sheet: Sheet) -> None:
        self._story = story
        self._variables = story.variables
        self._changed_in: dict[str, set[str]] = defaultdict(set)
        self._set_in: set[tuple[str, str]] = set()
        self._shown_on: set[tuple[str, int, str]] = set()
        """The chapter, line and fact of each value that the text shows."""
        for chapter in story.chapters.values():
            self._changed_in[visits_to(chapter.id)].add(chapter.id)
            for node in chapter.nodes:
                for fact in node.changed:
                    self._changed_in[fact].add(chapter.id)
                if isinstance(node, Set):
                    self._set_in.add((chapter.id, node.change["fact"]))
                elif isinstance(node, Value):
                    self._shown_on.add((chapter.id, node.place.line, node.fact))
        self.conversations = {
            name: Conversation(chapter, self._goto_in_the_way(chapter))
            for name, chapter in story.chapters.items()
        }
        self.short_cuts = {
            part: onward
            for name, chapter in story.chapters.items()
            for part, onward in self._short_cuts(chapter, name in sheet.ticked or name in sheet.counted)
        }
        """For each section that would only say where to turn, where that is. It is not printed."""
        self.parts = {
            Part(chapter.id, index): None
            for chapter in story.chapters.values()
            for index in range(len(chapter.nodes))
            if self._is_earned(chapter, index) and Part(chapter.id, index) not in self.short_cuts
        }
        """In the story's order."""

    def part_with(self, chapter: Chapter, index: int | None) -> Part:
        """The innermost part that is this node, or holds it."""
        while index is not None and Part(chapter.id, index) not in self.parts:
            index = self.conversations[chapter.id].holders.get(index, chapter.nodes[index].inside)
        return Part(chapter.id, self.conversations[chapter.id].opening if index is None else index)

    def part_around(self, chapter: Chapter, node: Node) -> Part:
        if isinstance(node, Command) and not node.mark:
            return Part(chapter.id)
        return self.part_with(chapter, self.conversations[chapter.id].holders.get(node.index, node.inside))

    def _goto_in_the_way(self, chapter: Chapter) -> int | None:
        """The last `{goto}` on arrival, if any of them keeps the text from a reader who has done nothing."""
        gotos = gotos_on_arrival(chapter)
        shown = (one for one in chapter.document.body if not isinstance(one, Command))
        if not gotos or chapter.sheet or any(one.condition is None for one in gotos):
            return None
        is_free = all(self._is_free(chapter, one, [(one.condition, False)]) for one in gotos)
        return None if is_free or (Content(shown).is_blank and not chapter.ends) else gotos[-1].index

    def _short_cuts(self, chapter: Chapter, notes_leaving: bool) -> Iterator[tuple[Part, Part]]:
        gotos = (node for node in chapter.nodes if isinstance(node, Goto))
        # Then a `{goto}` says more than where to turn, or is a place to come back to.
        keeps_gotos = notes_leaving or any(self._story.chapters[one.to].has_return for one in gotos)
        for spot in (node for node in chapter.nodes if isinstance(node, Spot)):
            if spot.condition is not None and not self._is_free(chapter, spot, [(spot.condition, True)]):
                yield Part(chapter.id, spot.index), Part(chapter.id, spot.passage.index)
        for head, section in self.conversations[chapter.id].sections.items():
            match section.pieces if head is not None else None:
                case [] if section.following is not None:
                    yield Part(chapter.id, head), Part(chapter.id, section.following)
                case [Goto(condition=None, to=to)] if not keeps_gotos:
                    yield Part(chapter.id, head), Part(to)

    def _is_earned(self, chapter: Chapter, index: int) -> bool:
        node = chapter.nodes[index]
        if index in self.conversations[chapter.id].sections:
            return True
        match node:
            case Branch():
                tests = list(tests_of(chapter, node))
                is_harmless = node.html.is_blank or self._is_plural(chapter, node, tests)
                return not (is_harmless or self._is_free(chapter, node, tests))
            case Choice(condition=condition, excuse=None, in_sentence=False) if condition is not None:
                # With a reason for being shut, its label would be on show to everyone.
                return not self._is_free(chapter, node, [(condition, True)])
            case Set(mark=""):
                return node.condition is not None and _tells_a_value(node.assignments)
            case Puzzle():
                return node.passage is None and _tells_a_value(node.changes)
        return isinstance(node, Passage)

    def _is_plural(self, chapter: Chapter, branch: Branch, tests: list[tuple[Json, bool]]) -> bool:
        """Whether it is one word that agrees with a number on its line: `{game:n} coin{if game:n != 1}s`."""

        def agrees(tree: Json) -> bool:
            match tree:
                case [_, ["get", fact], 1]:
                    return (chapter.id, branch.place.line, fact) in self._shown_on
            return False

        word = branch.html[0] if len(branch.html) == 1 else None
        return isinstance(word, str) and word.strip().isalpha() and all(agrees(tree) for tree, _ in tests)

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
            case ["=" | "<=", ["get", fact], 0] if self._variables[fact].counts_visits:
                return wanted
            case ["EXISTS", fact]:
                return (self._variables[fact].start is not None) == wanted
            case ["get", fact]:
                variable = self._variables[fact]
                is_lacking = variable.inventory and not wanted
                return variable.start is wanted and (is_lacking or self._is_fresh(chapter, node, fact))
            case [sign, ["get", fact], int() | float() | str() as value] if sign in COMPARISONS:
                start: Json = self._variables[fact].start
                is_known = start is not None and self._is_fresh(chapter, node, fact)
                return is_known and COMPARISONS[sign](start, value) == wanted
        return False

    def _is_fresh(self, chapter: Chapter, node: Node, fact: str) -> bool:
        """Whether every reader first comes to this node with the variable at its starting value."""
        on_arrival = (chapter.id, fact) in self._set_in
        changed_before = chapter is not self._story.first and not self._changed_in[fact] <= {chapter.id}
        around = None if node.inside is None else chapter.nodes[node.inside]
        is_at_the_top = around is None or (isinstance(around, Stretch) and around.is_first)
        return is_at_the_top and not on_arrival and not changed_before


def gotos_on_arrival(chapter: Chapter) -> list[Goto]:
    nodes = chapter.nodes if Trait.GOTO in chapter.traits else ()
    return [node for node in nodes if isinstance(node, Goto) and not node.mark]


def tests_of(chapter: Chapter, branch: Branch) -> Iterator[tuple[Json, bool]]:
    """Each condition that decides whether a branch shows, and how it has to come out."""
    if branch.condition is not None:
        yield branch.condition, True
    while branch.after is not None and isinstance(earlier := chapter.nodes[branch.after], Branch):
        yield earlier.condition, False
        branch = earlier


def _tells_a_value(changes: Sequence[Json]) -> bool:
    """Ticking a box and adding to a number give nothing away. A new value may be the secret itself."""
    return any(
        not isinstance(value, bool) and not (isinstance(value, list) and value[1] == ["get", change["fact"]])
        for change in changes
        for value in [change["value"]]
    )
