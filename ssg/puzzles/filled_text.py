"""A code or an answer with `{game:x}` in it, which the reader's page fills in."""

import re
from functools import reduce
from typing import NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Formula, Json
from ssg.diagnostics import Problem
from ssg.elements.values import VALUE
from ssg.model import NUMERIC_TYPES, Variable
from ssg.syntax.formula import read_variable_name
from ssg.syntax.options import Quoted, TagCursor
from ssg.syntax.tags import Tag

_VALUE = re.compile(r"\\.|(\{\s*+game\s*+:)[^{}]*+\}", re.I)


class Filled(NamedTuple):
    pieces: list[str | Variable]

    @property
    def variables(self) -> list[Variable]:
        return [piece for piece in self.pieces if isinstance(piece, Variable)]

    @property
    def written(self) -> str:
        return "".join(one if isinstance(one, str) else f"{{{one.fact}}}" for one in self.pieces).strip()

    @property
    def number(self) -> Variable | None:
        """The variable, if the text is nothing but one that holds a number."""
        first = self.variables[0]
        return first if first.type in NUMERIC_TYPES and self.written == f"{{{first.fact}}}" else None

    @property
    def is_digits(self) -> bool:
        """As far as can be told before a game."""
        numbers = all(one.type in NUMERIC_TYPES and (one.min or 0) >= 0 for one in self.variables)
        return (
            numbers
            and "".join(one if isinstance(one, str) else "0" for one in self.pieces).strip().isdecimal()
        )

    @property
    def exists(self) -> Formula:
        """The condition under which there is something to type."""
        terms: list[Formula] = [["EXISTS", one.fact] for one in self.variables if one.start is None]
        is_all_text = all(
            not one.strip() if isinstance(one, str) else one.type == "text" for one in self.pieces
        )
        if is_all_text:
            terms.append(joined("or", [["!=", ["get", one.fact], ""] for one in self.variables]))
        return joined("and", terms or [True])

    def as_json(self) -> Json:
        if not self.variables:
            return self.written
        return {"pieces": [one if isinstance(one, str) else [one.fact] for one in self.pieces]}


def joined(operator: str, terms: list[Formula]) -> Formula:
    return reduce(lambda left, right: [operator, left, right], terms or [False])


def _typable_variable(reader: ChapterReader, tag: Tag) -> Variable:
    cursor = TagCursor(tag, VALUE._replace(example="{game:code}"))
    variable = read_variable_name(reader, cursor, tag.place)
    cursor.finish()
    if variable.type == "yesno":
        message = f"{variable.fact} is a yes/no value, which nobody can type."
        raise Problem("formula-type", tag.place, message, "Use a number, a text or a dropdown.")
    return variable


def read_filled(reader: ChapterReader, quoted: Quoted) -> Filled:
    pieces: list[str | Variable] = []
    start = 0

    def text_up_to(end: int) -> str:
        return Quoted(quoted.source[start:end], quoted.place.shifted(start), quoted.tag).text

    for value in (found for found in _VALUE.finditer(quoted.source) if found[1]):
        place = quoted.place.shifted(value.start())
        try:
            variable = _typable_variable(reader, Tag("game:", value[0], place, len(value[1])))
        except Problem as problem:
            fault = problem.diagnostic
            if (fault.place.file, fault.place.line) != (place.file, place.line):
                raise  # The variable's own declaration is at fault.
            message = f"{fault.message} So readers would have to type {value[0]}."
            quoted.warn_of_braces(fault.code, place, message, fault.cure)
            continue
        pieces += [text_up_to(value.start()), variable]
        start = value.end()
        reader.parts.update(("parts/filled-answers", "engine/formula"))
    return Filled([*pieces, text_up_to(len(quoted.source))])
