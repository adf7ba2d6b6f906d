"""`{grid}`: a logic grid. The author gives clues, and the build proves that they have one solution."""

from itertools import combinations
from typing import NamedTuple

from ssg.diagnostics import Place, Problem
from ssg.kinds.grid.categories import CATEGORY, EXAMPLE, Category, Term, read_categories
from ssg.kinds.grid.clues import CLUE, Clue, read_clue
from ssg.kinds.grid.solver import GridSolver, Logic, Solution
from ssg.puzzles.contract import Board, Chosen, Draft, Kind
from ssg.syntax.tags import take_tags


class GridLogic(NamedTuple):
    """What a `GridSolver` is made from."""

    categories: int
    size: int
    pinned: int
    clues: list[Logic]
    place: Place


def _read(draft: Draft) -> Board:
    reader = draft.reader
    category_tags, clue_tags = take_tags(draft.body, "category"), take_tags(draft.body, "clue")
    body = reader.content(draft.body)
    categories = read_categories(reader, draft.tag, category_tags)
    clues: list[Clue] = []
    # With a clue missing, the proof would only mislead.
    reader.report.read_all(clue_tags, lambda tag: clues.append(read_clue(reader, tag, categories)))
    pinned = next((index for index, category in enumerate(categories) if category.ordered), 0)
    logic = GridLogic(
        len(categories), len(categories[0].terms), pinned, [clue.logic for clue in clues], draft.tag.place
    )
    solution = _prove(draft, GridSolver(*logic), categories, clues)
    return Board(
        data={"rows": solution},
        view={
            "body": body,
            "categories": categories,
            "clues": [Term(clue.html, clue.text) for clue in clues],
            "blocks": _staircase(len(categories)),
        },
        solution=[
            [category.terms[term].key_text for category, term in zip(categories, row, strict=True)]
            for row in solution
        ]
        + [solution],
        answer=_in_words(solution, categories),
        workings=logic,
        check=Chosen(len(solution), list(zip(*sorted(solution), strict=True))[1:]),
    )


def _prove(draft: Draft, solver: GridSolver, categories: list[Category], clues: list[Clue]) -> Solution:
    place = draft.tag.place
    everything = range(len(clues))
    solution = solver.solve(everything)
    if solution is None:
        clashing = [clues[index] for index in solver.smallest_clash()]
        listed = "; ".join(f'line {clue.place.line}, "{clue.text}"' for clue in clashing)
        message = (
            f"These clues cannot all be true: {listed}"
            if clashing[1:]
            else f"This clue cannot be true: {listed}"
        )
        raise Problem("grid-contradictory", clashing[0].place, message, "Correct or remove one of them.")
    solver.rule_out(solution)
    if other := solver.solve(everything):
        one, two = ("; ".join(_in_words(found, categories)) for found in (solution, other))
        differing = next(row for row in solution if row not in other)
        cure = (
            f"Add a clue that tells them apart. Is this row right: {_in_words([differing], categories)[0]}?"
        )
        raise Problem(
            "grid-ambiguous",
            place,
            f"The clues allow more than one solution. One: {one}. Another: {two}.",
            cure,
        )
    for index in solver.spare_clues():
        cure = "Keep it to make the puzzle easier, or remove it and build again before removing another."
        draft.reader.report.note(
            "grid-redundant-clue", clues[index].place, "The grid has one solution without this clue.", cure
        )
    return solution


def _in_words(rows: Solution, categories: list[Category]) -> list[str]:
    return [
        ", ".join(category.terms[term].text for category, term in zip(categories, row, strict=True))
        for row in rows
    ]


def _staircase(count: int) -> list[dict[str, int]]:
    """Where each pair of categories stands. The first runs down the side, then the last, and so on."""
    pairs = list(combinations(range(count), 2))
    return [
        {
            "down": down,
            "across": across,
            "row": row,
            "pair": pairs.index((min(down, across), max(down, across))),
        }
        for row, down in enumerate([0, *range(count - 1, 1, -1)], 1)
        for across in range(1, down or count)
    ]


KIND = Kind(
    "grid",
    "The reader works out from your clues which things go together.",
    EXAMPLE,
    _read,
    tags=(CATEGORY, CLUE),
)
