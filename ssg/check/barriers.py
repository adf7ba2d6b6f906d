"""What can shut a way on though no author wrote it as a condition: a cover, an empty label, a missing key."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ssg.check.keypads import Spelling
from ssg.content import Formula, Json, Node
from ssg.elements.scene import Exit, Scene, Spot
from ssg.puzzles.filled_text import joined
from ssg.puzzles.puzzle import Puzzle

Barred = Literal["always", "otherwise"]
"""Whether a barrier is always there, or only whenever the tag's own condition holds."""


class Barrier(NamedTuple):
    """Its words."""

    always: str
    otherwise: str
    cure: str


_COVER = Barrier(
    "later spots always cover it",
    "later spots cover it whenever its condition holds",
    "Where spots overlap the later one wins, so write this one last, or move what covers it.",
)
_NO_WORDS = Barrier(
    "its label is always empty",
    "its label is empty whenever its condition holds",
    "Put some words in the label that always show.",
)
_NO_KEYS = Barrier(
    "its keypad never has the keys for its code",
    "its keypad lacks the keys for its code whenever readers can know it",
    "Add the minus sign, point or digit that it lacks, or correct what sets the code.",
)


def barrier_of(node: Node) -> Barrier:
    return _COVER if isinstance(node, Exit | Spot) else _NO_KEYS if isinstance(node, Puzzle) else _NO_WORDS


def condition_in_parts(node: Node, spelling: Spelling) -> Json:
    """What the author asks of it, and what the page does. None if the page asks nothing."""
    written: Formula = node.test
    if isinstance(node, Exit | Spot):
        unwritten = node.uncovered
        if unwritten is not None:
            written = None if written == unwritten else written[1]
    elif isinstance(node, Puzzle):
        written, unwritten = when_known(node), spelling.condition_of(node)
    else:
        unwritten = node.rules.get("worded")
    if unwritten is None or unwritten is True:
        return None
    return {"written": True if written is None else written, "unwritten": unwritten}


def when_known(puzzle: Puzzle) -> Formula | None:
    """The condition under which a reader has its answer, if there is one."""
    tests = [one.condition for one in puzzle.knowable]
    tests += [] if puzzle.board.solvable is None else [puzzle.board.solvable]
    return joined("and", tests) if tests else None


def spots_over(index: int, nodes: Sequence[Node]) -> list[Exit | Spot]:
    """The later ones of a spot's scene that overlap it."""
    return [
        later
        for scene in nodes
        if isinstance(scene, Scene)
        for at, spot in enumerate(scene.spots, 1)
        if spot.index == index
        for later in scene.spots[at:]
        if later.area.meets(spot.area)
    ]
