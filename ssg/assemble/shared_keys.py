"""What puzzles in different chapters hand to each other: a grid's clues, and an overlay's chain."""

from collections.abc import Mapping

from ssg.diagnostics import Report, suggest
from ssg.model import Chapter, Node, Player, Wording


def named_grids(chapters: Mapping[str, Chapter]) -> dict[str, tuple[Chapter, Node]]:
    return {
        node.notes["name"]: (chapter, node)
        for chapter in chapters.values()
        for node in chapter.nodes
        if node.rules.get("kind") == "grid" and node.notes["name"]
    }


def deal_wordings(
    chapters: Mapping[str, Chapter], player: Player | None, report: Report
) -> tuple[dict[str, list[Wording]], set[str]]:
    """The wordings that each `{clues}` stands for, and the chapters that must be made again with them."""
    uses = [
        (chapter.id, use)
        for chapter in chapters.values()
        for use in chapter.references
        if use.kind == "clues"
    ]
    grids = named_grids(chapters) if uses else {}
    wordings: dict[str, list[Wording]] = {}
    affected: set[str] = set()
    for chapter, use in uses:
        if use.target not in grids:
            cure = suggest(use.target, grids, f'Put {{id "{use.target}"}} inside the grid.')
            report.error("unknown-name", use.place, f'No grid has the id "{use.target}".', cure)
        elif clues := grids[use.target][1].notes.get("clues"):
            share = player.shares[use.target] if player else range(len(clues))
            wordings[use.target] = [clues[index] for index in share]
            affected.update((chapter, grids[use.target][0].id))
    return wordings, affected


def check_chains(chapters: Mapping[str, Chapter], report: Report) -> None:
    chained = [node for chapter in chapters.values() for node in chapter.nodes if node.notes.get("chain")]
    used = {node.notes["chain"] for node in chained if node.rules["kind"] == "cryptogram"}
    for node in chained:
        if node.notes["chain"] not in used:
            message = "No cryptogram has this overlay's chain, so it is a key to nothing."
            cure = 'Give a cryptogram the same letters in the same order, with "shuffled" on both or neither.'
            report.warning("unused-chain", node.place, message, cure)
