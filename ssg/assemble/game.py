"""Decides which puzzles and reveals belong to the game, and so are saved and undone with it."""

from collections.abc import Mapping

from ssg.kinds import KINDS
from ssg.model import Chapter, Node, Settings, referred_to

_OF_THE_GAME = ("link", "choice", "ask", "draw")
_NEVER_BY_UNLOCKING = {kind.name for kind in KINDS if not kind.unlocks}


def mark_game_nodes(chapters: Mapping[str, Chapter], settings: Settings) -> dict[str, Chapter]:
    named = referred_to(chapters, "puzzle")
    positions = {chapter: position for position, chapter in enumerate(chapters)}
    marked = {}
    for chapter in chapters.values():
        gates = settings.gated and positions[chapter.id] < len(chapters) - 1
        if all(node.type == "link" for node in chapter.nodes):
            marked[chapter.id] = chapter
            continue
        nodes = _mark(list(chapter.nodes), named, gates)
        if gates and any(node.type == "puzzle" for node in nodes):
            here = positions[chapter.id]
            nodes = [
                _with(node, "gated") if positions.get(node.rules.get("to", ""), 0) > here else node
                for node in nodes
            ]
        marked[chapter.id] = chapter._replace(nodes=tuple(nodes))
    return marked


def _mark(nodes: list[Node], named: set[str], gates: bool) -> list[Node]:
    unlocking: set[int] = set()
    # A passage follows its puzzle and precedes its contents, so one pass from the end settles all.
    for index in reversed(range(len(nodes))):
        node = nodes[index]
        if node.type == "passage" and index in unlocking:
            unlocking.add(node.rules["of"])
        in_game = node.type in ("puzzle", "reveal") and (
            "set" in node.rules
            or "fail" in node.rules
            or node.notes.get("name") in named
            or (gates and node.type == "puzzle")
            or (index in unlocking and node.rules.get("kind") not in _NEVER_BY_UNLOCKING)
        )
        if in_game:
            nodes[index] = _with(node, "game")
        if node.inside is not None and (in_game or index in unlocking or node.type in _OF_THE_GAME):
            unlocking.add(node.inside)
    return nodes


def _with(node: Node, flag: str) -> Node:
    return node._replace(rules={**node.rules, flag: True})
