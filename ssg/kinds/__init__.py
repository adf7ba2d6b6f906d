"""The puzzle kinds, one module each, and the tags that they bring."""

from ssg.kinds import cryptogram, grid, lock, order, pick, riddle
from ssg.kinds.puzzle import puzzle_tags

KINDS = (order.KIND, lock.KIND, riddle.KIND, pick.KIND, cryptogram.KIND, grid.KIND)
PUZZLE_TAGS = puzzle_tags(KINDS)
