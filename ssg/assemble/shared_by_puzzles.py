"""What puzzles in different chapters hand to each other: a grid's clues, and an overlay's chain."""

from collections.abc import Mapping

from ssg.diagnostics import Report, suggest
from ssg.kinds.cryptogram import Cipher
from ssg.kinds.overlay import Tracing
from ssg.model import Chapter, References
from ssg.puzzles.puzzle import Puzzle, puzzles_in


def puzzles_of_kind(chapters: Mapping[str, Chapter], kind: str) -> list[Puzzle]:
    holding = (chapter for chapter in chapters.values() if kind in chapter.kinds)
    return [puzzle for chapter in holding for puzzle in puzzles_in(chapter.nodes) if puzzle.kind == kind]


def resolve_clues(
    chapters: Mapping[str, Chapter], references: References, report: Report
) -> dict[str, Chapter]:
    """A grid whose clues are dealt out by `{clues}` does not list them itself."""
    if not references["clues"]:
        return dict(chapters)
    grids = {grid.name for grid in puzzles_of_kind(chapters, "grid") if grid.name}
    for _, use in references["clues"]:
        if use.target not in grids:
            cure = suggest(use.target, grids, f'Put {{id "{use.target}"}} inside the grid.')
            report.error("unknown-name", use.place, f'No grid has the id "{use.target}".', cure)
    dealt = frozenset(use.target for _, use in references["clues"])
    return {
        name: chapter.resolved(dealt=dealt.intersection(chapter.clues)) if chapter.clues else chapter
        for name, chapter in chapters.items()
    }


def check_chains(chapters: Mapping[str, Chapter], report: Report) -> None:
    overlays = puzzles_of_kind(chapters, "overlay")
    ciphers = (
        [puzzle.board.workings for puzzle in puzzles_of_kind(chapters, "cryptogram")] if overlays else []
    )
    used = {cipher.chain for cipher in ciphers if isinstance(cipher, Cipher)}
    for overlay in overlays:
        if isinstance(tracing := overlay.board.workings, Tracing) and tracing.chain not in used:
            message = "No cryptogram has this overlay's chain, so it is a key to nothing."
            cure = 'Give a cryptogram the same letters in the same order, with "shuffled" on both or neither.'
            report.warning("unused-chain", overlay.place, message, cure)
