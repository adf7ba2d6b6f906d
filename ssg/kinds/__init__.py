"""The puzzle kinds, one module each, and the tags that they bring."""

from ssg.kinds import order
from ssg.kinds.puzzle import puzzle_tags

KINDS = (order.KIND,)
PUZZLE_TAGS = puzzle_tags(KINDS)
