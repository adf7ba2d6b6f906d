"""`{game:name}` shows a variable, and `{show}` the result of a formula."""

from dataclasses import dataclass
from typing import Any

from ssg.chapter.reader import ChapterReader, TagRule
from ssg.content import Formula, Json, Node
from ssg.syntax.formula import read_value, read_variable_name
from ssg.syntax.options import TagCursor
from ssg.syntax.scanner import A_FORMULA, cure_for_formula
from ssg.syntax.tags import Tag, Token

_USAGE = "{show game:gold * 2}"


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
class Show(Node):
    type = "show"

    formula: Formula

    @property
    def template(self) -> str:
        return "elements/show"

    def _rules(self) -> dict[str, Json]:
        return {"formula": self.formula}

    @property
    def formulas(self) -> list[Formula]:
        return [self.formula]


def _read_value(reader: ChapterReader, token: Token) -> Value:
    tag: Tag = token["tag"]
    cursor = TagCursor(tag, "{game:gold}")
    variable = read_variable_name(reader, cursor, tag.place)
    if cursor.next.text in ("+", "-", "*", "/"):
        raise cursor.expected("the end of the tag", cure_for_formula(tag.text))
    cursor.finish()
    reader.parts.add("elements/value")
    return reader.add(Value(*reader.slot(), tag.place, "", variable.fact, variable.start))


def _read_show(reader: ChapterReader, token: Token) -> Show:
    tag: Tag = token["tag"]
    cursor = TagCursor(tag, _USAGE)
    formula = read_value(reader, cursor)
    cursor.finish()
    reader.parts.add("elements/show")
    return reader.add(Show(*reader.slot(), tag.place, "", formula))


TAGS = {
    "game:": TagRule(_read_value, in_sentence=True),
    "show": TagRule(_read_show, in_sentence=True, only_before=A_FORMULA, usage=_USAGE),
}
