"""Decides which puzzles and reveals belong to the game, and so are saved and undone with it."""

from collections.abc import Container, Mapping, Sequence

from ssg.content import Node
from ssg.elements.commands import Goto
from ssg.elements.passage import Opener, Passage
from ssg.elements.reveal import Reveal
from ssg.elements.scene import Scene, Spot
from ssg.model import Chapter, References, Trait
from ssg.puzzles.puzzle import Puzzle, puzzles_in


def nodes_in_game(
    nodes: Sequence[Node], asked_about: Container[str] = (), gates: bool = False, shared: Container[str] = ()
) -> frozenset[int]:
    in_game: set[int] = set()
    unlocking: set[int] = set()
    # A passage follows its puzzle and precedes its contents, so one pass from the end settles all.
    for node in reversed(nodes):
        if isinstance(node, Passage) and node.index in unlocking:
            unlocking.add(node.of)
        if isinstance(node, Opener):
            is_awaited = node.name in asked_about or node.key in shared
            is_awaited |= isinstance(node, Reveal) and node.is_afresh
            is_awaited |= isinstance(node, Puzzle) and (
                gates or bool(node.marking) or node.board.solvable is not None
            )
            unlocks = node.index in unlocking and (not isinstance(node, Puzzle) or node.unlocks)
            if node.assignments or is_awaited or unlocks:
                in_game.add(node.index)
        if node.inside is not None and (node.needs_game or node.index in in_game or node.index in unlocking):
            unlocking.add(node.inside)
    # Opening one spot closes another, so a scene's spots all belong to the game if one does.
    for scene in (node for node in nodes if isinstance(node, Scene)):
        spots = {spot.index for spot in scene.spots if isinstance(spot, Spot)}
        in_game |= spots if spots & in_game else set()
    return frozenset(in_game)


def resolve_game(chapters: Mapping[str, Chapter], references: References, gated: bool) -> dict[str, Chapter]:
    """Adds the puzzles that another chapter asks about, and those that a gate waits for."""
    asked_about = {reference.target for _, reference in references["puzzle"] if reference.joins_game}
    resolved = dict(chapters)
    for name, reference in references["puzzle-name"]:
        if reference.target in asked_about:
            resolved[name] = chapters[name].resolved(in_game=nodes_in_game(chapters[name].nodes, asked_about))
    if not gated:
        return resolved
    in_order = [chapter for chapter in chapters.values() if not chapter.resolution.is_outside]
    positions = {chapter.id: position for position, chapter in enumerate(in_order)}
    awaited: set[str] = set()
    for chapter in in_order[:-1]:
        if Trait.PUZZLE in chapter.traits and puzzles_in(nodes := chapter.nodes):
            onward = (
                node.index
                for node in nodes
                if not isinstance(node, Goto) and positions.get(node.target or "", 0) > positions[chapter.id]
            )
            resolved[chapter.id] = chapter.resolved(
                in_game=nodes_in_game(nodes, asked_about, gates=True), gated=frozenset(onward)
            )
            awaited.update(
                node.key
                for node in nodes
                if isinstance(node, Opener) and node.index in resolved[chapter.id].resolution.in_game
            )
    # An included puzzle has one result, so it belongs to the game everywhere or nowhere.
    for name, chapter in resolved.items():
        if chapter.included_files:
            in_game = chapter.resolution.in_game | nodes_in_game(chapter.nodes, shared=awaited)
            resolved[name] = chapter.resolved(in_game=in_game)
    return resolved
