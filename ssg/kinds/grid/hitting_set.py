"""Choosing a few numbers so that each of some sets holds one of them."""

from collections.abc import Iterator


def hitting_attempts(sets: list[set[int]], most: int) -> Iterator[list[int] | None]:
    """Each choice of at most this many, with None for each dead end so that the caller can give up."""
    if not sets:
        yield []
        return
    sets = sorted(sets, key=len)
    if not sets[0] or _apart(sets) > most:
        yield None
        return
    tried: set[int] = set()
    for number in sorted(sets[0], key=lambda number: (-sum(number in one for one in sets), number)):
        for rest in hitting_attempts([one - tried for one in sets if number not in one], most - 1):
            yield None if rest is None else [number, *rest]
        tried.add(number)


def _apart(sets: list[set[int]]) -> int:
    """Sets with nothing in common need a number each."""
    taken: set[int] = set()
    count = 0
    for one in sets:
        if taken.isdisjoint(one):
            taken |= one
            count += 1
    return count
