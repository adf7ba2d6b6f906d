"""Z3 as a plain satisfiability solver. A variable is a positive number, and its negation is minus that.

Z3's Python layer costs more than the solving, so clauses go to it as text, and questions by its C functions.
"""

import re
from collections.abc import Iterable, Sequence

import z3


class Sat:
    def __init__(self, most_conflicts: int) -> None:
        # A context of its own gives the same answers whatever was solved before, and on any thread.
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set(ctrl_c=False, max_conflicts=most_conflicts)
        self._unsent: list[list[int]] = []
        self._declared = 0
        self._is_interrupted = False
        self._literals: dict[int, z3.BoolRef] = {}

    def add(self, clause: Iterable[int]) -> None:
        self._unsent.append(list(clause))

    def solve(self, assumed: Sequence[int]) -> bool | None:
        """Whether the clauses can be true with these literals. None if it gave up or was interrupted."""
        self._send()
        literals = (z3.Ast * len(assumed))(*(self._literal(one).ast for one in assumed))
        if self._is_interrupted:
            return None
        verdict = z3.Z3_solver_check_assumptions(
            self._context.ref(), self._solver.solver, len(assumed), literals
        )
        return {z3.Z3_L_TRUE: True, z3.Z3_L_FALSE: False}.get(verdict)

    def model(self) -> set[int]:
        """The variables that were true in the last solution."""
        return {int(name) for name in re.findall(r"v(\d+) \(\) Bool\s+true", self._solver.model().sexpr())}

    def interrupt(self) -> None:
        # Z3 stops only a search that is under way, so the flag stops the next.
        self._is_interrupted = True
        self._context.interrupt()

    def hitting_sets(self) -> "HittingSets":
        return HittingSets(self._context)

    def _send(self) -> None:
        if not self._unsent:
            return
        known = self._declared
        self._declared = max(known, *(abs(one) for clause in self._unsent for one in clause))
        lines = [f"(declare-const v{variable} Bool)" for variable in range(known + 1, self._declared + 1)]
        for clause in self._unsent:
            literals = " ".join(f"v{one}" if one > 0 else f"(not v{-one})" for one in clause)
            lines.append(f"(assert (or {literals}))")
        self._solver.from_string("".join(lines))
        self._unsent.clear()

    def _literal(self, number: int) -> z3.BoolRef:
        if number not in self._literals:
            variable = z3.Bool(f"v{abs(number)}", self._context)
            self._literals[number] = variable if number > 0 else z3.Not(variable)
        return self._literals[number]


class HittingSets:
    """Finds the fewest numbers that include one from each of the sets given so far."""

    def __init__(self, context: z3.Context) -> None:
        self._context = context
        self._optimizer = z3.Optimize(ctx=context)
        self._optimizer.set(ctrl_c=False)
        self._chosen: dict[int, z3.BoolRef] = {}

    def hit(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            if number not in self._chosen:
                self._chosen[number] = z3.Bool(f"chosen{number}", self._context)
                self._optimizer.add_soft(z3.Not(self._chosen[number]))
        self._optimizer.add(z3.Or([self._chosen[number] for number in numbers]))

    def smallest(self) -> list[int]:
        self._optimizer.check()
        model = self._optimizer.model()
        return [number for number, chosen in self._chosen.items() if z3.is_true(model[chosen])]
