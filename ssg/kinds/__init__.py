"""The puzzle kinds, one module each, and the tags that they bring."""

from ssg.kinds import lock, order
from ssg.kinds.puzzle import puzzle_tags

KINDS = (order.KIND, lock.KIND)
PUZZLE_TAGS = puzzle_tags(KINDS)
