"""`{game:name}` shows a variable, and `{show}` the result of a formula."""

from typing import Any

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Formula, Json, Node, element
from ssg.elements.tag_options import read_options
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.list_formulas import with_commas
from ssg.syntax.scanner import A_FORMULA
from ssg.syntax.tags import Tag, Token

VALUE = TagEntry(
    "game:",
    "Shows the value of a variable.",
    "You have {game:gold} coins.",
    leading=(Option("name", "variable-name", "This is the name of the variable.", bare=True),),
    in_sentence=True,
)
SHOW = TagEntry(
    "show",
    "Shows the result of a formula.",
    "The ferryman wants {show game:gold * 2} coins.",
    leading=(Option("formula", "formula", "This is worked out afresh as the game changes.", bare=True),),
    in_sentence=True,
    only_before=A_FORMULA,
)


@element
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


@element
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


def _read_value(reader: ChapterReader, token: Token) -> Value | Show:
    tag: Tag = token["tag"]
    variable = read_options(reader, tag, VALUE)["name"]
    if variable.type == "list":
        reader.parts.update(("elements/show", "engine/lists"))
        return reader.add(Show(*reader.slot(), tag.place, "", with_commas(variable)))
    reader.parts.add("elements/value")
    return reader.add(Value(*reader.slot(), tag.place, "", variable.fact, variable.start))


def _read_show(reader: ChapterReader, token: Token) -> Show:
    tag: Tag = token["tag"]
    formula = read_options(reader, tag, SHOW)["formula"]
    reader.parts.add("elements/show")
    return reader.add(Show(*reader.slot(), tag.place, "", formula))


TAGS: Tags = {VALUE: _read_value, SHOW: _read_show}
