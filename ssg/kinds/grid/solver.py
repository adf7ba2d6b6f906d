"""A logic grid as a satisfiability problem.

Each term takes one position, and terms in one position belong together. One category's terms
are pinned to the positions, so that each solution has just one model.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from ssg.diagnostics import Place, Problem
from ssg.kinds.grid.hitting_set import hitting_attempts
from ssg.kinds.grid.sat import Sat

TermId = tuple[int, int]
"""A category's index, and a term's index in it."""
Solution = list[list[int]]
"""A row for each term of the first category, with the term that it has in every category."""

# Counted in the solver's own steps, not in seconds, so that every machine gives the same result.
_MOST_CONFLICTS = 20_000
# The searches that only give advice settle for what they have found by these.
_MOST_ADVICE_STEPS = 30_000
_MOST_CLASH_ROUNDS = 150
_MOST_CLASH_ATTEMPTS = 5_000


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
        self._sat = Sat(_MOST_CONFLICTS)
        self._place = place
        self._categories = range(categories)
        self._positions = range(size)
        self._pinned = pinned
        self._at = {
            (category, term): [self._sat.new_variable() for _ in self._positions]
            for category in self._categories
            for term in self._positions
        }
        self._add(*([self._at[pinned, term][term]] for term in self._positions))
        for category in self._categories:
            rows = [self._at[category, term] for term in self._positions]
            for line in (*rows, *zip(*rows, strict=True)):
                self._add(line, *((-a, -b) for a, b in combinations(line, 2)))
        self._truths = [self._encode(clue) for clue in clues]

    def solve(self, clues: Iterable[int]) -> Solution | None:
        if not self._is_possible(clues):
            return None
        model = self._sat.model
        return sorted(
            [
                next(term for term in self._positions if self._at[category, term][position] in model)
                for category in self._categories
            ]
            for position in self._positions
        )

    def rule_out(self, solution: Solution) -> None:
        """From now on, `solve` finds only other solutions."""
        self._add([-self._at[term][row[self._pinned]] for row in solution for term in enumerate(row)])

    def spare_clues(self) -> list[int]:
        """Once the only solution is ruled out: each clue without which there is still no other."""
        everything = range(len(self._truths))
        solution = self._sat.model
        self._is_possible(everything)
        doubtful = set(self._blamed(everything))
        last_step = self._sat.steps + _MOST_ADVICE_STEPS
        for clue in everything:
            if clue not in doubtful or self._sat.steps > last_step:
                continue
            # Another solution would have to break this clue, and is likely to be much like the first.
            self._sat.prefer(solution)
            if self._is_possible((other for other in everything if other != clue), -self._truths[clue]):
                continue
            doubtful.remove(clue)
            # A proof that does not lean on this clue being false clears every clue that it left out.
            if -self._truths[clue] not in self._sat.core:
                doubtful.intersection_update(self._blamed(everything))
        return [clue for clue in everything if clue not in doubtful]

    def smallest_clash(self) -> list[int]:
        """The fewest clues that cannot all be true. If that takes too long, a set with none to spare."""
        everything = range(len(self._truths))
        self._is_possible(everything)
        clash = self._without_spares(self._blamed(everything))
        # A clash has a clue outside each set that can be true, so only such choices are worth trying.
        outsides: list[set[int]] = []
        last_step = self._sat.steps + _MOST_ADVICE_STEPS
        for _ in range(_MOST_CLASH_ROUNDS):
            attempts = islice(hitting_attempts(outsides, len(clash) - 1), _MOST_CLASH_ATTEMPTS)
            chosen = next((one for one in attempts if one is not None), None)
            if chosen is None or self._sat.steps > last_step:
                break
            if self._is_possible(chosen):
                outsides.append(self._left_out_of_model(last_step))
            else:
                clash = self._without_spares(sorted(chosen))
        return clash

    def _without_spares(self, clash: list[int]) -> list[int]:
        for clue in reversed(clash):
            if clue in clash and not self._is_possible(rest := [other for other in clash if other != clue]):
                clash = self._blamed(rest)
        return clash

    def _left_out_of_model(self, last_step: int) -> set[int]:
        """Adds as many clues as it can to those of the last solution, and gives the rest."""
        everything = range(len(self._truths))
        for clue in everything:
            kept = [one for one in everything if self._truths[one] in self._sat.model]
            if clue not in kept and self._sat.steps <= last_step:
                self._is_possible([*kept, clue])
        return {clue for clue in everything if self._truths[clue] not in self._sat.model}

    def _blamed(self, clues: Iterable[int]) -> list[int]:
        """Those that the last proof of impossibility used."""
        return [clue for clue in clues if self._truths[clue] in self._sat.core]

    def _is_possible(self, clues: Iterable[int], *literals: int) -> bool:
        possible = self._sat.solve([*(self._truths[clue] for clue in clues), *literals])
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
        truth = self._sat.new_variable()
        self._add([truth, *(-part for part in parts)], *([-truth, part] for part in parts))
        return truth

    def _encode_relation(self, relation: Relation) -> int:
        truth = self._sat.new_variable()
        left, right = self._at[relation.left], self._at[relation.right]
        for here, there, sign in ((left, right, 1), (right, left, -1)):
            for position in self._positions:
                fits = [sign * (position - other) in relation.gaps for other in self._positions]
                for holds, wanted in ((truth, True), (-truth, False)):
                    barred = [at for at, fit in zip(there, fits, strict=True) if fit != wanted]
                    # "Not there" is shorter than a list of everywhere else.
                    if len(barred) > 1:
                        self._add([-holds, -here[position], *(at for at in there if at not in barred)])
                    elif barred:
                        self._add([-holds, -here[position], -barred[0]])
        return truth
