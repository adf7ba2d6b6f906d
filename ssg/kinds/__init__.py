"""The puzzle kinds, one module each, and the tags that they bring."""

from ssg.kinds import (
    crossing,
    crossword,
    cryptogram,
    gaps,
    grid,
    lock,
    match,
    order,
    overlay,
    pick,
    riddle,
    use,
    wordsearch,
)
from ssg.puzzles.puzzle import puzzle_tags

KINDS = (
    order.KIND,
    lock.KIND,
    riddle.KIND,
    pick.KIND,
    cryptogram.KIND,
    grid.KIND,
    crossing.KIND,
    overlay.KIND,
    use.KIND,
    match.KIND,
    gaps.KIND,
    crossword.KIND,
    wordsearch.KIND,
)
PUZZLE_TAGS = puzzle_tags(KINDS) | gaps.TAGS
