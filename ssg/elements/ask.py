"""`{ask}`: the reader types a text variable or selects a dropdown."""

from dataclasses import dataclass
from typing import Any

from ssg.content import Content, Json, Node
from ssg.diagnostics import Problem
from ssg.reading.reader import ChapterReader, TagRule
from ssg.syntax.formula import read_variable
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag, Token


@dataclass(frozen=True)
class Ask(Node):
    type = "ask"

    fact: str
    id: str
    question: Content
    options: tuple[str, ...]

    @property
    def template(self) -> str:
        return "elements/ask"

    def view(self) -> dict[str, Any]:
        return {"node": self.index, "id": self.id, "question": self.question, "options": self.options}

    def _rules(self) -> dict[str, Json]:
        return {"fact": self.fact}

    @property
    def changed(self) -> list[str]:
        return [self.fact]

    @property
    def needs_game(self) -> bool:
        return True


def _read_ask(reader: ChapterReader, token: Token) -> Ask:
    tag: Tag = token["tag"]
    cursor = TagCursor(tag, '{ask "Your name?" into game:name}')
    question, label = reader.wording(cursor.quoted("a question"), "The question", links="outside")
    cursor.expect("into")
    place = cursor.place
    variable = read_variable(reader, cursor)
    cursor.finish()
    if variable.type not in ("text", "dropdown"):
        message = f"{{ask}} fills a text or dropdown variable, but game:{variable.name} is a {variable.type}."
        raise Problem("formula-type", place, message, "Change its type, or offer choices that set it.")
    reader.parts.update(("elements/ask", "parts/field"))
    field = f"ssg-{reader.identity('ask', label)}"
    return reader.add(Ask(*reader.slot(), tag.place, label, variable.fact, field, question, variable.options))


TAGS = {"ask": TagRule(_read_ask)}
