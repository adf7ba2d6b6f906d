"""A satisfiability solver that learns from its dead ends, after MiniSat.

A variable is a positive number, and its negation is minus that. Nothing depends on the clock or on
chance, so every machine gives the same answers.
"""

from collections.abc import Iterable, Sequence

Clause = list[int]

_RESTART_EVERY = 100
_MOST_LEARNT = 2000
_RECENCY = 1.05
# Level 0 holds what is always true, level 1 all that is assumed, and each further level one guess.
_ASSUMED = 1


class Sat:
    def __init__(self, most_conflicts: int) -> None:
        self._most_conflicts = most_conflicts
        self.steps = 0
        """How many guesses and dead ends all its questions have taken."""
        self.model: set[int] = set()
        """After a yes, the literals that were true."""
        self.core: set[int] = set()
        """After a no, assumed literals that are enough to make it so."""
        # These are indexed by literal, so the negative ones count from the end.
        self._is_true = [False]
        self._implied: list[list[tuple[int, Clause]]] = [[]]
        self._watchers: list[list[Clause]] = [[]]
        self._level = [0]
        self._reason: list[Sequence[int]] = [()]
        # These are indexed by variable.
        self._activity = [0.0]
        self._guess = [0]
        self._bump = 1.0
        self._by_activity: list[int] = []
        self._learnt: list[tuple[int, Clause]] = []
        self._trail: list[int] = []
        self._level_starts: list[int] = []
        self._propagated = 0
        self._is_hopeless = False

    def new_variable(self) -> int:
        new = len(self._guess)
        self._is_true[new:new] = False, False
        self._implied[new:new] = [], []
        self._watchers[new:new] = [], []
        self._level[new:new] = 0, 0
        self._reason[new:new] = (), ()
        self._activity.append(0.0)
        self._guess.append(-new)
        self._by_activity.append(new)
        return new

    def add(self, literals: Iterable[int]) -> None:
        clause = [one for one in dict.fromkeys(literals) if not self._is_true[-one]]
        if len(clause) > 1:
            self._watch(clause)
        elif not clause:
            self._is_hopeless = True
        elif not self._is_true[clause[0]]:
            self._set(clause[0], ())

    def prefer(self, literals: Iterable[int]) -> None:
        """The next search tries these first."""
        for literal in literals:
            self._guess[abs(literal)] = literal

    def solve(self, assumed: Sequence[int]) -> bool | None:
        """Whether the clauses can be true with these literals. None if it gave up."""
        try:
            for spent in range(0, self._most_conflicts, _RESTART_EVERY):
                verdict = self._search(assumed, min(_RESTART_EVERY, self._most_conflicts - spent))
                if verdict is not None:
                    return verdict
                self._undo_to(0)
                self._forget()
            return None
        finally:
            self._undo_to(0)

    def _search(self, assumed: Sequence[int], conflicts: int) -> bool | None:
        is_true = self._is_true
        unguessed = iter(self._by_activity)
        while conflicts:
            self.steps += 1
            conflict, level = self._propagate(), len(self._level_starts)
            if self._is_hopeless or (conflict and not level):
                self._is_hopeless, self.core = True, set()
                return False
            if conflict and level == _ASSUMED:
                self.core = self._assumptions_behind(conflict)
                return False
            if conflict:
                self._learn(conflict)
                conflicts -= 1
                self._by_activity.sort(key=self._activity.__getitem__, reverse=True)
                unguessed = iter(self._by_activity)
                continue
            self._level_starts.append(len(self._trail))
            if not level:
                for literal in assumed:
                    if is_true[-literal]:
                        self.core = {literal, *self._assumptions_behind([literal])}
                        return False
                    if not is_true[literal]:
                        self._set(literal, ())
                continue
            for variable in unguessed:
                if not (is_true[variable] or is_true[-variable]):
                    self._set(self._guess[variable], ())
                    break
            else:
                self.model = set(self._trail)
                return True
        return None

    def _set(self, literal: int, reason: Sequence[int]) -> None:
        self._is_true[literal] = True
        self._level[literal] = len(self._level_starts)
        self._reason[literal] = reason
        self._trail.append(literal)

    def _undo_to(self, level: int) -> None:
        if level < len(self._level_starts):
            start, is_true, guess = self._level_starts[level], self._is_true, self._guess
            for literal in self._trail[start:]:
                is_true[literal] = False
                guess[abs(literal)] = literal
            del self._trail[start:], self._level_starts[level:]
            self._propagated = start

    def _watch(self, clause: Clause) -> None:
        """A clause can force nothing until one of its first two literals is false."""
        first, second = clause[:2]
        if len(clause) == 2:
            self._implied[-first].append((second, clause))
            self._implied[-second].append((first, clause))
        else:
            self._watchers[first].append(clause)
            self._watchers[second].append(clause)

    def _propagate(self) -> Clause | None:
        """Sets all that is forced, or gives a clause that has become false. Most of the time goes here."""
        is_true, watchers, trail = self._is_true, self._watchers, self._trail
        levels, reasons, level = self._level, self._reason, len(self._level_starts)
        done = self._propagated
        while done < len(trail):
            false = -trail[done]
            done += 1
            for forced, clause in self._implied[-false]:
                if not is_true[forced]:
                    if is_true[-forced]:
                        return clause
                    is_true[forced], levels[forced], reasons[forced] = True, level, clause
                    trail.append(forced)
            waiting = iter(watchers[false])
            watchers[false] = staying = []
            for clause in waiting:
                forced = clause[0]
                if forced == false:
                    forced = clause[0] = clause[1]
                    clause[1] = false
                if is_true[forced]:
                    staying.append(clause)
                    continue
                for other in clause:
                    if not is_true[-other] and other != forced:
                        clause[clause.index(other)] = false
                        clause[1] = other
                        watchers[other].append(clause)
                        break
                else:
                    staying.append(clause)
                    if is_true[-forced]:
                        staying += waiting
                        return clause
                    is_true[forced], levels[forced], reasons[forced] = True, level, clause
                    trail.append(forced)
        self._propagated = done
        return None

    def _learn(self, conflict: Clause) -> None:
        """Adds a clause that rules this dead end out, and goes back to where that clause first forces."""
        levels, reasons, level = self._level, self._reason, len(self._level_starts)
        # Trace the conflict back until one literal of the latest level accounts for it.
        causes: set[int] = set()
        earlier: list[int] = []
        backwards, open_causes, culprit = reversed(self._trail), 0, 0
        reason: Sequence[int] = conflict
        while True:
            for false in reason:
                if -false not in causes and false != culprit:
                    causes.add(cause := -false)
                    self._activity[abs(cause)] += self._bump
                    if levels[cause] == level:
                        open_causes += 1
                    elif levels[cause]:
                        earlier.append(cause)
            culprit = next(filter(causes.__contains__, backwards))
            if not (open_causes := open_causes - 1):
                break
            reason = reasons[culprit]
        # A cause that follows from the others adds nothing.
        denied = {-cause for cause in causes}
        needed = [one for one in earlier if not reasons[one] or len(set(reasons[one]) - denied) > 1]
        needed.sort(key=levels.__getitem__, reverse=True)
        clause = [-culprit, *(-cause for cause in needed)]
        if needed:
            self._watch(clause)
            self._learnt.append((len({levels[cause] for cause in needed}), clause))
        self._undo_to(levels[needed[0]] if needed else 0)
        self._set(-culprit, clause)
        self._bump *= _RECENCY
        if self._bump > 1e100:
            self._activity = [one / self._bump for one in self._activity]
            self._bump = 1.0

    def _forget(self) -> None:
        """Too many learnt clauses slow it down. Those that span the fewest levels are the most use."""
        if len(self._learnt) > _MOST_LEARNT:
            self._learnt.reverse()
            self._learnt.sort(key=lambda learnt: learnt[0])
            dropped = {id(clause) for _, clause in self._learnt[_MOST_LEARNT // 2 :]}
            self._watchers = [[one for one in some if id(one) not in dropped] for some in self._watchers]
            del self._learnt[_MOST_LEARNT // 2 :]

    def _assumptions_behind(self, false_literals: Iterable[int]) -> set[int]:
        causes = {-one for one in false_literals}
        assumed = self._trail[self._level_starts[0] :]
        for literal in reversed(assumed):
            if literal in causes:
                causes.update(-one for one in self._reason[literal])
        return {one for one in assumed if one in causes and not self._reason[one]}
