"""`{game:name}` shows a variable, and `{set}` changes one on arrival."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from ssg.content import Assignment, Formula, Json, Node
from ssg.diagnostics import Problem
from ssg.reading.reader import ChapterReader, TagRule
from ssg.syntax.formula import read_assignment, read_condition, read_variable_name
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag, Token


@dataclass(frozen=True)
class Value(Node):
    type = "value"

    fact: str
    start: str | float | bool | None

    @property
    def template(self) -> str:
        return "elements/value"

    def view(self) -> dict[str, Any]:
        return {"node": self.index, "start": self.start}

    def _rules(self) -> dict[str, Json]:
        return {"fact": self.fact}

    @property
    def formulas(self) -> list[Formula]:
        return [["get", self.fact]]


@dataclass(frozen=True)
class Set(Node):
    type = "set"

    change: Assignment
    condition: Formula | None

    def _rules(self) -> dict[str, Json]:
        return {"set": self.assignments, "if": self.condition}

    @property
    def test(self) -> Formula | None:
        return self.condition

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return (self.change,)


def _read_value(reader: ChapterReader, token: Token) -> Value:
    tag: Tag = token["tag"]
    cursor = TagCursor(tag, "{game:gold}")
    variable = read_variable_name(reader, cursor, tag.place)
    cursor.finish()
    reader.parts.add("elements/value")
    return reader.add(Value(*reader.slot(), tag.place, "", variable.fact, variable.start))


def _read_set(reader: ChapterReader, token: Token) -> Set:
    tag: Tag = token["tag"]
    cursor = TagCursor(tag, "{set game:gold += 5 if game:lucky}")
    assignment = read_assignment(reader, cursor)
    options = cursor.options({"if": partial(read_condition, reader)})
    if not token.get("top_level"):
        message = "{set} is applied on arrival, so it stands only at a chapter's top level."
        cure = "Move it out. To apply it only sometimes, use its own condition: {set … if CONDITION}."
        raise Problem("misplaced-tag", tag.place, message, cure)
    reader.parts.add("engine/set")
    return reader.add(Set(*reader.slot(), tag.place, tag.text, assignment, options.get("if")))


TAGS = {"game:": TagRule(_read_value, in_sentence=True), "set": TagRule(_read_set)}
