"""Shares out the clues of each grid that a `{clues}` tag names."""

from collections.abc import Iterable

from ssg.assemble.shared_by_puzzles import puzzles_of_kind
from ssg.diagnostics import Problem
from ssg.fingerprint import shuffled
from ssg.kinds.grid import GridLogic
from ssg.kinds.grid.solver import GridSolver
from ssg.model import Story
from ssg.puzzles.puzzle import Puzzle

_DEALS_TRIED = 200


def deal(story: Story, players: int) -> list[dict[str, list[int]]]:
    """For each player, the indexes of their clues by grid."""
    hands = {grid.name: _deal_grid(grid, len(story.dealt[grid.name]), players) for grid in dealt_grids(story)}
    return [{name: shares[player] for name, shares in hands.items()} for player in range(players)]


def dealt_grids(story: Story) -> list[Puzzle]:
    return [grid for grid in puzzles_of_kind(story.chapters, "grid") if grid.name in story.dealt]


def has_one_solution(grid: Puzzle, clues: Iterable[int]) -> bool:
    assert isinstance(grid.board.workings, GridLogic)
    solver = GridSolver(*grid.board.workings)
    chosen = list(clues)
    solution = solver.solve(chosen)
    if solution:
        solver.rule_out(solution)
    return bool(solution) and not solver.solve(chosen)


def _deal_grid(grid: Puzzle, count: int, players: int) -> list[list[int]]:
    clues = range(count)
    if len(clues) < players:
        message = f"This grid has too few clues to deal: {len(clues)} for {players} players."
        raise Problem("too-few-clues", grid.place, message, "Add clues, or split one that says two things.")
    for attempt in range(_DEALS_TRIED):
        pack = shuffled(clues, grid.name, attempt)
        shares = [sorted(pack[player::players]) for player in range(players)]
        if players == 1 or not any(has_one_solution(grid, share) for share in shares):
            return shares
    message = f"This grid has too few clues that are needed: one of {players} players could solve it alone."
    raise Problem(
        "too-few-clues", grid.place, message, "Replace its strongest clues with several weaker ones."
    )
