"""Reads the words, numbers and quoted text inside a tag."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ssg import limits
from ssg.diagnostics import Diagnostic, Place, Problem
from ssg.syntax.entries import TagEntry
from ssg.syntax.scanner import QUOTED
from ssg.syntax.tags import FIELD, Tag, field_value

WORD = r"[^\s!-/:-@\[-^`{-~“”„≤≥≠]++"
_PIECE = re.compile(
    rf"\s*+(?:(?P<quoted>{QUOTED})"
    r"|(?P<number>(?:[0-9]++(?:\.[0-9]++)?+|\.[0-9]++)(?!\w))"
    r"|(?P<symbol>[<>!=+-]=|[!-/:-@\[-^`{-~≤≥≠])"
    rf"|(?P<word>{WORD}|\S))"
)
STANDARD_FORM = r"(?:[0-9]++(?:\.[0-9]++)?+|\.[0-9]++)[eE][-+]?[0-9]{1,3}+(?![\w.])"
_STANDARD_FORM = re.compile(STANDARD_FORM)
_ESCAPE = r'\\(["“”\\{}])'
_GAME_VALUE = re.compile(
    _ESCAPE + r"|\{\s*+(?:(?:if|show)\b[^{}]*?\b)?game\s*+:[^{}]*+\}|\{\s*+show\s[^{}]*?\bvisits\([^{}]*+\}",
    re.I,
)
# Their text is only a name or a remark, which nothing is judged by.
_LITERAL_TAGS = ("id", "clues", "note")


class Quoted(NamedTuple):
    source: str
    """Between the quotes, as typed: inline Markdown."""
    place: Place
    tag: Tag

    @property
    def text(self) -> str:
        """As plain text, for a code, an answer or a key. It is fixed when the story is built."""
        value = next((found for found in _GAME_VALUE.finditer(self.source) if not found[1]), None)
        if value and self.tag.name not in _LITERAL_TAGS:
            message = (
                f"{value[0]} is only characters here, because this text is fixed when the story is built."
            )
            cure = "Write the text itself, or test the variable in a condition, without quotes or braces."
            self.warn_of_braces("misplaced-tag", self.place.shifted(value.start()), message, cure)
        return self.literal

    def warn_of_braces(self, code: str, place: Place, message: str, cure: str) -> None:
        """It is no error, because the first release took any braces in quoted text for characters."""
        cure = f"{cure} Write \\{{ if you do mean the brace."
        self.tag.warnings.setdefault(place, Diagnostic("warning", code, place, message, cure))

    @property
    def literal(self) -> str:
        """As plain text in which `{game:…}` is only characters, for a name."""

        def plain(piece: re.Match[str]) -> str:
            return piece[1] or field_value(
                piece[2].strip(), self.tag.fields, self.place.shifted(piece.start())
            )

        return re.sub(f"{_ESCAPE}|{FIELD}", plain, self.source)


@dataclass(slots=True, eq=False, repr=False)
class Piece:
    kind: str
    """`quoted`, `number`, `symbol`, `word`, or `end` after the last."""
    text: str
    start: int


class TagCursor:
    """A cursor over one tag's options. Whatever it cannot read raises a located `Problem`."""

    def __init__(self, tag: Tag, entry: TagEntry) -> None:
        if tag.fault:
            raise Problem.repeating(tag.fault)
        self.tag = tag
        self.entry = entry
        self.move_to(tag.options_start)

    def move_to(self, position: int) -> None:
        self.position = position
        match = _PIECE.match(self.tag.text, position, len(self.tag.text) - 1)
        if match and (kind := match.lastgroup):
            self.next = Piece(kind, match[kind], match.start(kind))
        else:
            self.next = Piece("end", "", len(self.tag.text) - 1)
        self.word = self.next.text.lower()

    @property
    def place(self) -> Place:
        return self.tag.place.shifted(self.next.start)

    @property
    def is_at_last_piece(self) -> bool:
        return not self.tag.text[self.next.start + len(self.next.text) : -1].strip()

    def advance(self) -> Piece:
        piece = self.next
        self.move_to(piece.start + len(piece.text))
        return piece

    def accept(self, *words: str) -> str | None:
        """Takes the next word or symbol if it is one of these, in any letter case."""
        if (word := self.word) not in words:
            return None
        self.advance()
        return word

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise self.expected(f'"{word}"')

    def quoted(self, what: str = "text") -> Quoted:
        if self.next.kind != "quoted":
            raise self.expected(f"{what} in double quotes")
        place = self.place.shifted(1)
        source = self.advance().text[1:-1]
        return Quoted(source.replace("\\“", "“").replace("\\”", "”"), place, self.tag)

    @property
    def is_at_standard_form(self) -> bool:
        """It is no piece of its own, since a grid's term may look like one."""
        return bool(_STANDARD_FORM.match(self.tag.text, self.next.start))

    def number(self, what: str = "a number") -> float:
        sign, place = -1 if self.accept("-") else 1, self.place
        if self.is_at_standard_form:
            text = self.match(STANDARD_FORM) or ""
            if abs(int(text.lower().partition("e")[2])) > limits.POWER_OF_TEN or len(text) > 30:
                message = f"Standard form goes up to 30 characters and a power of ±{limits.POWER_OF_TEN}."
                raise Problem("limit", place, message, "Use another unit.")
            number = float(text)
            return sign * (int(number) if number.is_integer() and number <= limits.LARGEST_NUMBER else number)
        if self.next.kind != "number" or len(self.next.text) > 30:
            raise self.expected(what)
        text = self.advance().text
        return sign * (float(text) if "." in text else int(text))

    def match(self, pattern: str) -> str | None:
        """Takes text of a form that has its own spelling, such as a path."""
        found = re.compile(pattern).match(self.tag.text, self.next.start, len(self.tag.text) - 1)
        if found:
            self.move_to(found.end())
        return found[0] if found else None

    def finish(self) -> None:
        if self.next.kind != "end":
            raise self.expected("the end of the tag")

    def expected(self, what: str, cure: str = "") -> Problem:
        found = f", but has {self.next.text}" if self.next.text else ""
        message = f"{self.tag} needs {what} here{found}."
        if self.next.text == ",":
            cure = "Leave out the comma."
        elif self.next.start == self.position and self.tag.text[self.position - 1] == '"' and found:
            cure = 'Write \\" for a quote within quotes.'
        return Problem("bad-tag", self.place, message, cure or f"Write it like this: {self.entry.usage}")
