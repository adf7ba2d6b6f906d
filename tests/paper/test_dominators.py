import random

from ssg.paper.dominators import Dominators


def reached(ways, without=None):
    found = {0} - {without}
    while more := {to for source, to in ways if source in found and to != without} - found:
        found |= more
    return found


def test_a_point_precedes_those_that_cannot_be_reached_without_it():
    for seed in range(300):
        pick = random.Random(seed).randrange
        ways = [(pick(10), pick(10)) for _ in range(10 + pick(15))]
        tree, points = Dominators(0, ways), reached(ways)
        for one in points:
            assert {other for other in range(10) if tree.precedes(one, other)} == points - reached(
                ways, one
            ), seed
