"""A logic grid as a satisfiability problem.

Each term takes one position, and terms in one position belong together. One category's terms
are pinned to the positions, so that each solution has just one model.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, count
from typing import NamedTuple

from ssg.diagnostics import Place, Problem
from ssg.interrupts import interruptibly

TermId = tuple[int, int]
"""A category's index, and a term's index in it."""
Solution = list[list[int]]
"""A row for each term of the first category, with the term that it has in every category."""

# Counted in the solver's own steps, not in seconds, so that every machine gives the same result.
_MOST_CONFLICTS = 500_000
_MOST_CLASH_ROUNDS = 150


class Relation(NamedTuple):
    left: TermId
    right: TermId
    gaps: frozenset[int]
    """What the left term's position less the right's may be."""


class Compound(NamedTuple):
    operator: str
    parts: tuple["Relation | Compound", ...]


Logic = Relation | Compound


class GridSolver:
    """Answers questions about any subset of a grid's clues, which it knows by index."""

    def __init__(self, categories: int, size: int, pinned: int, clues: Sequence[Logic], place: Place) -> None:
        from ssg.kinds.grid.sat import Sat  # Only stories with a grid pay for the import.

        self._sat = Sat(_MOST_CONFLICTS)
        self._place = place
        self._categories = range(categories)
        self._positions = range(size)
        self._fresh = count(1)
        self._at = {
            (category, term): [next(self._fresh) for _ in self._positions]
            for category in self._categories
            for term in self._positions
        }
        for category in self._categories:
            rows = [self._at[category, term] for term in self._positions]
            for line in (*rows, *zip(*rows, strict=True)):
                self._add(line, *((-a, -b) for a, b in combinations(line, 2)))
        self._add(*([self._at[pinned, term][term]] for term in self._positions))
        self._truths = [self._encode(clue) for clue in clues]

    def solve(self, clues: Iterable[int]) -> Solution | None:
        if not interruptibly(lambda: self._is_possible(clues), self._sat.interrupt):
            return None
        model = self._sat.model()
        return sorted(
            [
                next(term for term in self._positions if self._at[category, term][position] in model)
                for category in self._categories
            ]
            for position in self._positions
        )

    def rule_out(self, solution: Solution) -> None:
        """From now on, `solve` finds only other solutions."""
        together = frozenset([0])
        pairs = (
            ((0, row[0]), (category, row[category])) for row in solution for category in self._categories[1:]
        )
        self._add([-self._encode(Relation(first, other, together)) for first, other in pairs])

    def smallest_clash(self) -> list[int]:
        """The fewest clues that cannot all be true. If that takes too long, a set with none to spare."""
        return interruptibly(self._find_clash, self._sat.interrupt)

    def _find_clash(self) -> list[int]:
        everything = range(len(self._truths))
        # A clash has a clue outside each set that can be true, so the least such choice that clashes is it.
        choices = self._sat.hitting_sets()
        for _ in range(_MOST_CLASH_ROUNDS):
            chosen = choices.smallest()
            if not self._is_possible(chosen):
                return sorted(chosen)
            for clue in everything:
                if clue not in chosen and self._is_possible([*chosen, clue]):
                    chosen.append(clue)
            choices.hit([clue for clue in everything if clue not in chosen])
        clash = list(everything)
        for clue in everything:
            if not self._is_possible(rest := [other for other in clash if other != clue]):
                clash = rest
        return clash

    def _is_possible(self, clues: Iterable[int]) -> bool:
        possible = self._sat.solve([self._truths[clue] for clue in clues])
        if possible is None:
            message = f"Proving this grid is past the limit of {_MOST_CONFLICTS:,} dead ends."
            raise Problem(
                "limit", self._place, message, "Add some direct clues; no reader could solve it either."
            )
        return possible

    def _add(self, *clauses: Iterable[int]) -> None:
        for clause in clauses:
            self._sat.add(clause)

    def _encode(self, logic: Logic) -> int:
        """A literal that is true exactly when the logic holds."""
        if isinstance(logic, Relation):
            return self._encode_relation(logic)
        parts = [self._encode(part) for part in logic.parts]
        if logic.operator == "not":
            return -parts[0]
        if logic.operator == "and":
            return self._all(parts)
        if logic.operator == "or":
            return -self._all([-part for part in parts])
        odd = parts[0]
        for part in parts[1:]:
            odd = self._all([-self._all([odd, part]), -self._all([-odd, -part])])
        return odd

    def _all(self, parts: list[int]) -> int:
        truth = next(self._fresh)
        self._add([truth, *(-part for part in parts)], *([-truth, part] for part in parts))
        return truth

    def _encode_relation(self, relation: Relation) -> int:
        truth = next(self._fresh)
        left, right = self._at[relation.left], self._at[relation.right]
        for here, there, sign in ((left, right, 1), (right, left, -1)):
            for position in self._positions:
                fits = [sign * (position - other) in relation.gaps for other in self._positions]
                self._add(
                    [-truth, -here[position], *(at for at, fit in zip(there, fits, strict=True) if fit)],
                    [truth, -here[position], *(at for at, fit in zip(there, fits, strict=True) if not fit)],
                )
        return truth
