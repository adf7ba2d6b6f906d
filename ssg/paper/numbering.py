"""The numbers of a book's sections, and which of them may share a page."""

import math
from collections import defaultdict, deque
from collections.abc import Mapping

from ssg.elements.commands import Command
from ssg.elements.fork import Reply
from ssg.elements.passage import Passage
from ssg.fingerprint import shuffled
from ssg.kinds.puzzle import Puzzle, puzzles_in
from ssg.model import NOTEBOOK, Chapter, Json, Story
from ssg.paper.earned import Earned, Part, gotos_on_arrival

Solved = frozenset[str]
"""The keys of puzzles."""
Implied = Mapping[tuple[str, str], Solved]
"""For a term of a condition, such as ("VISITED", "cellar"), the puzzles that are solved if it holds."""


def runs_of_sections(story: Story, earned: Earned, in_reading_order: bool) -> list[list[Part]]:
    """Every section in the order of its number. Each run begins a page."""
    first, *others = (Part(chapter) for chapter in story.chapters)
    if in_reading_order:
        in_order = [part for part in others if part.chapter not in story.side_pages]
        return [[first, *in_order], shuffled([*map(Part, story.side_pages), *earned.parts], story.id)]
    # Any section past a puzzle may tell its answer, so it shares pages only with others that are past it.
    implied = _implications(story)
    on_arrival = _solved_on_arrival(story, implied)
    runs: dict[Solved | None, list[Part]] = defaultdict(list)
    for part in shuffled([*others, *earned.parts], story.id):
        # Readers turn to the notebook at any time, so it shares no page with what has to be earned.
        before = Solved() if part == Part(NOTEBOOK) else on_arrival.get(part.chapter)
        chapter = story.chapters[part.chapter]
        within = _solved_to_see(chapter, part.node, implied)
        if part.node is not None and part.node == earned.conversations[part.chapter].opening:
            within = _solved_to_stay(chapter, implied)
        runs[None if before is None else before | within].append(part)
    opening = runs.pop(Solved(), [])
    # Whoever leafs on from the first page should come to the last answers last.
    later = sorted(runs, key=lambda solved: len(solved) if solved else math.inf)
    return [[first], opening, *(runs[solved] for solved in later)]


def _implications(story: Story) -> Implied:
    named = {("SOLVED", puzzle.name): Solved([puzzle.key]) for puzzle in puzzles_in(story.nodes)}
    unticked = {variable.fact for variable in story.settings.variables.values() if variable.start is False}
    implied = dict(named)
    for name, before in _solved_on_arrival(story, named).items():
        implied["VISITED", name] = before
        chapter = story.chapters[name]
        for index, node in enumerate(chapter.nodes):
            failure = node.failure if isinstance(node, Puzzle) else ()
            for changes, place in ((node.assignments, index), (failure, node.inside)):
                for fact in {change["fact"] for change in changes} & unticked:
                    solved = before | _solved_to_see(chapter, place, named)
                    implied["get", fact] = implied.get(("get", fact), solved) & solved
    return implied


def _solved_on_arrival(story: Story, implied: Implied) -> dict[str, Solved]:
    """For each chapter that a way leads to, the puzzles that are solved on every route there."""
    solved = {story.first.id: Solved()}
    pending = deque([story.first])
    while pending:
        chapter = pending.popleft()
        for index, node in enumerate(chapter.nodes):
            if target := node.target:
                brought = solved[chapter.id] | _solved_to_see(chapter, index, implied)
                if target not in solved or not solved[target] <= brought:
                    solved[target] = solved.get(target, brought) & brought
                    pending.append(story.chapters[target])
    return solved


def _solved_to_see(chapter: Chapter, index: int | None, implied: Implied) -> Solved:
    solved: set[str] = set()
    while index is not None:
        node = chapter.nodes[index]
        opener = chapter.nodes[node.of] if isinstance(node, Passage | Reply) else node
        if isinstance(opener, Puzzle):
            solved.add(opener.key)
        solved |= _demanded(opener.test, implied)
        if isinstance(node, Command) and not node.mark:
            break
        index = node.inside
        if index is None:
            solved |= _solved_to_stay(chapter, implied)
    return Solved(solved)


def _solved_to_stay(chapter: Chapter, implied: Implied) -> Solved:
    """The puzzles without which a `{goto}` sends the reader on."""
    return Solved().union(
        *(_demanded(["not", goto.condition], implied) for goto in gotos_on_arrival(chapter))
    )


def _demanded(condition: Json, implied: Implied) -> Solved:
    """The puzzles that have to be solved for a condition to hold."""
    match condition:
        case ["SOLVED" | "VISITED" | "get" as operation, name]:
            return implied.get((operation, name), Solved())
        case ["=", inner, True] | ["not", ["not", inner] | ["=", inner, False]]:
            return _demanded(inner, implied)
        case ["not", ["or", one, other]]:
            return _demanded(["not", one], implied) | _demanded(["not", other], implied)
        case ["and", one, other]:
            return _demanded(one, implied) | _demanded(other, implied)
        case ["or", one, other]:
            return _demanded(one, implied) & _demanded(other, implied)
    return Solved()
