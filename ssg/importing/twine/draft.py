"""A chapter while it is being written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from ssg.importing.pictures import Pictures
from ssg.importing.twine.layout import Piece, Single
from ssg.importing.twine.timing import Timing
from ssg.importing.twine.tree import Expression, Include, Node, variables_in
from ssg.importing.twine.variables import Variables
from ssg.source.not_imported import not_imported

SEE_TO_IT = "See that it reads well."
TOO_EARLY = ("It now happens before the reader has answered.", "Move it to the next chapter.")
_LONGEST_NAMED = 50
Marks = tuple[str, ...]


class Whole(Protocol):
    """What a chapter needs of its story."""

    variables: Variables
    pictures: Pictures
    chapters: dict[str, str]
    """By passage."""
    can_return: bool
    """Whether any link may lead back to a chapter without running it again."""

    def chapter_of(self, passage: str) -> str | None: ...

    def tags_of(self, passage: str | None) -> tuple[str, ...]: ...

    def file_to_include(self, include: Include) -> str | None: ...

    def chapter_between(self, passage: str | None, nodes: list[Node]) -> str: ...

    def can_come_back_to(self, passage: str | None) -> bool: ...


@dataclass
class Draft:
    timing: Timing
    out: list[Piece] = field(default_factory=list)
    asked: set[str] = field(default_factory=set)
    """The variables whose questions held up the original until they were answered."""
    is_delayed: bool = False
    losses: int = 0

    @contextmanager
    def apart(self) -> Iterator[list[Piece]]:
        """Collects what is written meanwhile."""
        outer, self.out = self.out, []
        yield self.out
        self.out = outer

    @contextmanager
    def delayed(self) -> Iterator[None]:
        outer, self.is_delayed = self.is_delayed, True
        yield
        self.is_delayed = outer

    def command(self, assignment: str) -> None:
        if self.timing.by_a_link is None:
            self.out.append(Single("command", f"{{set {assignment}}}"))
        else:
            self.timing.by_a_link.append(assignment)

    def lose(self, source: str, what: str, cure: str) -> None:
        named = " ".join(source.split())
        is_long = len(named) > _LONGEST_NAMED
        message = (
            f"{named[:_LONGEST_NAMED]}{'…' * is_long} is not carried over as it was. {what}"
            if named
            else what
        )
        self.out.append(Single("comment", not_imported(message, cure, source * is_long)))
        self.losses += 1

    def check_for_answers(self, node: Node, value: Expression) -> None:
        if self.timing.by_a_link is None and self.asked.intersection(variables_in(value)):
            self.lose(node.source, *TOO_EARLY)
