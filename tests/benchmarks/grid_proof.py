"""Prints the CPU time that proving 8 × 8 grids takes: .venv/bin/python tests/benchmarks/grid_proof.py"""

import random
import statistics
import time

from ssg.api import build
from ssg.kinds.grid.solver import GridSolver, Relation

SIZE, GRIDS = 8, 10
TERMS = [(category, term) for category in range(SIZE) for term in range(SIZE)]
GAPS = range(1 - SIZE, SIZE)
MIXES = ("= != < > beside", "!= < > beside", "!= < >", "!= beside")


def true_clue(chance, position):
    """Its text and its logic."""
    a, b = chance.sample(TERMS, 2)
    gap = position[a] - position[b]
    forms = [("= {}", [0])]
    if gap:
        forms = [
            ("!= {}", [one for one in GAPS if one]),
            ("< {}" if gap < 0 else "> {}", [one for one in GAPS if one * gap > 0]),
            ("beside {}", [-1, 1]) if abs(gap) == 1 else (f"= {{}} {gap:+}", [gap]),
        ]
    form, gaps = chance.choice(forms)
    return f"{name(a)} {form.format(name(b))}", Relation(a, b, frozenset(gaps))


def clue_among(signs, chance, position):
    while True:
        text, logic = true_clue(chance, position)
        if text.split()[1] in signs:
            return text, logic


def name(term):
    return f"{'abcdefgh'[term[0]]}{term[1]}"


def clue_sets(seed, signs):
    """Random clues that have one solution, and the same less all that are not needed."""
    chance = random.Random(seed)
    orders = [range(SIZE), *(chance.sample(range(SIZE), SIZE) for _ in range(SIZE - 1))]
    position = {term: orders[term[0]][term[1]] for term in TERMS}
    texts, logic = zip(*(clue_among(signs, chance, position) for _ in range(4000)), strict=True)
    solver = GridSolver(SIZE, SIZE, 0, logic, None)
    solver.rule_out([[order.index(place) for order in orders] for place in range(SIZE)])
    enough = next(count for count in range(100, len(logic), 50) if not solver.solve(range(count)))
    needed = list(range(enough))
    for clue in range(enough):
        if not solver.solve(rest := [other for other in needed if other != clue]):
            needed = rest
    return texts[:enough], [texts[clue] for clue in needed]


def seconds_to_build(clues):
    """Reading the clues, solving, proving that the solution is the only one, and testing each clue's need."""
    lines = ['{grid "Which?"}']
    for category in range(SIZE):
        terms = " ".join(f'"{name((category, term))}"' for term in range(SIZE))
        lines.append(f'{{category "C{category}" {"" if category else "ordered"} {terms}}}')
    lines += [*(f'{{clue {clue} "So."}}' for clue in clues), "{endgrid}"]
    start = time.process_time()
    result = build({"start.md": "\n".join(lines)})
    seconds = time.process_time() - start
    assert result.ok, result.diagnostics
    return seconds


def measure(signs):
    print(f"Clues with {signs}")
    generous, lean = zip(*(clue_sets(seed, signs.split()) for seed in range(GRIDS)), strict=True)
    for title, grids in (("With spare clues", generous), ("Every clue needed", lean)):
        times, counts = list(map(seconds_to_build, grids)), list(map(len, grids))
        print(
            f"  {title} ({min(counts)} to {max(counts)} clues, {GRIDS} grids): "
            f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s"
        )


if __name__ == "__main__":
    for mix in MIXES:
        measure(mix)
