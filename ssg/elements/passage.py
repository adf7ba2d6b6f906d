"""What puzzles and reveals share: a result, and a passage that it opens."""

from ssg.chapter.reader import ChapterReader, Slot
from ssg.content import Assignment, Content, Json, Node, element
from ssg.diagnostics import Place
from ssg.syntax.tags import Token


@element
class Passage(Node):
    type = "passage"

    of: int
    """Its puzzle or reveal, whose template draws it."""
    html: Content

    def _rules(self) -> dict[str, Json]:
        return {"of": self.of}


@element
class Opener(Node):
    key: str
    """Names its result in readers' saves, so its recipe must never change."""
    changes: tuple[Assignment, ...]
    """Made when it opens."""
    passage: Passage | None
    name: str
    """Its id, if it has one."""

    @property
    def result_name(self) -> str:
        return self.name

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return self.changes


def read_passage(reader: ChapterReader, opener: Slot, place: Place, tokens: list[Token]) -> Passage:
    slot = reader.slot()
    return reader.add(Passage(*slot, place, "", opener.number, reader.content_inside(slot, tokens)))
