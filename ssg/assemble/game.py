"""Decides which puzzles and reveals belong to the game, and so are saved and undone with it."""

from collections.abc import Container, Mapping, Sequence

from ssg.content import Node
from ssg.elements.passage import Opener, Passage
from ssg.kinds.puzzle import Puzzle, puzzles_in
from ssg.model import Chapter, References


def nodes_in_game(
    nodes: Sequence[Node], asked_about: Container[str] = (), gates: bool = False
) -> frozenset[int]:
    in_game: set[int] = set()
    unlocking: set[int] = set()
    # A passage follows its puzzle and precedes its contents, so one pass from the end settles all.
    for node in reversed(nodes):
        if isinstance(node, Passage) and node.index in unlocking:
            unlocking.add(node.of)
        if isinstance(node, Opener):
            is_awaited = isinstance(node, Puzzle) and (gates or node.name in asked_about)
            unlocks = node.index in unlocking and (not isinstance(node, Puzzle) or node.unlocks)
            if node.assignments or is_awaited or unlocks:
                in_game.add(node.index)
        if node.inside is not None and (node.needs_game or node.index in in_game or node.index in unlocking):
            unlocking.add(node.inside)
    return frozenset(in_game)


def resolve_game(chapters: Mapping[str, Chapter], references: References, gated: bool) -> dict[str, Chapter]:
    """Adds the puzzles that another chapter asks about, and those that a gate waits for."""
    asked_about = {reference.target for _, reference in references["puzzle"]}
    resolved = dict(chapters)
    for name, reference in references["puzzle-name"]:
        if reference.target in asked_about:
            resolved[name] = chapters[name].resolved(in_game=nodes_in_game(chapters[name].nodes, asked_about))
    positions = {name: position for position, name in enumerate(chapters)} if gated else {}
    for chapter in list(chapters.values())[:-1] if gated else ():
        if "parts/puzzle" in chapter.parts and puzzles_in(nodes := chapter.nodes):
            onward = (
                node.index for node in nodes if positions.get(node.target or "", 0) > positions[chapter.id]
            )
            resolved[chapter.id] = chapter.resolved(
                in_game=nodes_in_game(nodes, gates=True), gated=frozenset(onward)
            )
    return resolved
