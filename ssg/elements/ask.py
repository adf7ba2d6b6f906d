"""`{ask}`: the reader types text or a number, or selects a dropdown."""

from typing import Any, NamedTuple

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Content, Json, Node, element
from ssg.diagnostics import Cause, Place, Problem
from ssg.elements.tag_options import read_options
from ssg.model import NUMERIC_TYPES, Variable
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.tags import Tag, Token

LONGEST_ANSWER = 200
ASK = TagEntry(
    "ask",
    "Asks the reader to type some text or a number, or to choose from a dropdown.",
    '{ask "Your name?" into game:name}',
    leading=(
        Option("question", "wording", "This is shown above the box.", bare=True, called="a question"),
        Option("into", "variable", "This keeps the answer. A number needs a min and a max.", required=True),
    ),
)


class Numbers(NamedTuple):
    """Those that a reader may answer with."""

    min: float
    max: float
    decimals: int


@element
class Ask(Node):
    type = "ask"

    fact: str
    id: str
    question: Content
    options: tuple[str, ...]
    numbers: Numbers | None

    @property
    def template(self) -> str:
        return "elements/ask"

    def view(self) -> dict[str, Any]:
        asked = {"question": self.question, "options": self.options, "numbers": self.numbers}
        return {"node": self.index, "id": self.id, "longest": LONGEST_ANSWER, **asked}

    def _rules(self) -> dict[str, Json]:
        return {"fact": self.fact, "decimals": self.numbers and self.numbers.decimals}

    @property
    def changed(self) -> list[str]:
        return [self.fact]

    @property
    def needs_game(self) -> bool:
        return True


def _read_ask(reader: ChapterReader, token: Token) -> Ask:
    tag: Tag = token["tag"]
    given = read_options(
        reader, tag, ASK, question=lambda quoted, _: reader.wording(quoted, "The question", links="outside")
    )
    (question, label), variable, place = given["question"], given["into"], given.place_of("into")
    numbers = None if variable.type in ("text", "dropdown") else _numbers_for(variable, place)
    reader.parts.update(["elements/ask", "parts/field", *["elements/ask-number"] * bool(numbers)])
    field = f"ssg-{reader.identity('ask', label)}"
    return reader.add(
        Ask(*reader.slot(), tag.place, label, variable.fact, field, question, variable.options, numbers)
    )


def _numbers_for(variable: Variable, place: Place) -> Numbers:
    if variable.type not in NUMERIC_TYPES:
        message = f"{{ask}} fills text, a dropdown or a number, but {variable.fact} is a {variable.type}."
        raise Problem("formula-type", place, message, "Change its type, or offer choices that set it.")
    if variable.min is None or variable.max is None:
        message = f"{{ask}} fills a number only if it has a min and a max, and {variable.fact} lacks one."
        cure = "Declare both, so that readers know what they may type."
        raise Problem("formula-type", place, message, cure, Cause(variable.place, message, cure))
    return Numbers(variable.min, variable.max, variable.decimals)


TAGS: Tags = {ASK: _read_ask}
