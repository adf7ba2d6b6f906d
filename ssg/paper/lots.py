"""A draw, as the roll of a common die."""

import math
from fractions import Fraction
from itertools import accumulate, pairwise

_DICE = (6, 8, 10, 12, 20, 100)


def lots(weights: list[float]) -> tuple[int, list[tuple[int, int]]]:
    """A common die, and the lowest and highest roll for each option of a draw. Any higher is rolled again."""
    shares = [Fraction(str(weight)) / sum(Fraction(str(one)) for one in weights) for weight in weights]
    fewest = min(math.lcm(*(share.denominator for share in shares)), max(_DICE[-1], len(shares)))
    # Every home has a die with six sides, so that is used even if some rolls have to be repeated.
    exact = (sides for sides in _DICE[:-1] if sides % fewest == 0)
    faces = _DICE[0] // fewest * fewest or next(exact, fewest)
    highs = [0]
    # Odds finer than the largest die are rounded, leaving every option at least one face.
    for later, total in zip(reversed(range(len(shares))), accumulate(shares), strict=True):
        highs.append(min(faces - later, max(highs[-1] + 1, round(total * faces))))
    die = next((sides for sides in _DICE if sides >= faces), faces)
    return die, [(low + 1, high) for low, high in pairwise(highs)]
