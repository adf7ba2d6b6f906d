"""Reads the options of any tag, by its entry in the table."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, NoReturn

from ssg.chapter.reader import ChapterReader
from ssg.diagnostics import Place, Problem, nearest
from ssg.elements.number_answers import is_at_a_formula
from ssg.elements.option_values import VALUE_READERS
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag

Check = Callable[[Any, Place], Any]
"""Is given one value and its place, and gives what to keep instead."""


class Span(NamedTuple):
    """Where an option stands in its tag's text, with its keyword and all its repeats."""

    start: int
    value_start: int
    """That of its last value."""
    end: int


class Given(dict[str, Any]):
    """The values in one tag, by their options' names. One that repeats has a tuple.

    A required keyword that is left out is an error once its value is asked for, so that the tag's own
    code can first read whatever else may have faults.
    """

    def __init__(self, tag: Tag, entry: TagEntry) -> None:
        self.tag = tag
        self.entry = entry
        self.spans: dict[str, Span] = {}

    def __missing__(self, name: str) -> NoReturn:
        raise self.lacking(name)

    def place_of(self, name: str) -> Place:
        return self.tag.place.shifted(self.spans[name].value_start)

    def lacking(self, name: str) -> Problem:
        [option] = (one for one in self.entry.options if one.name == name and (one.required or one.bare))
        what = f"{option.called or 'its text'} in quotes" if option.bare else f'"{name}"'
        message = option.if_missing or f"{self.tag} needs {what}."
        return Problem("bad-tag", self.tag.place, message, f"Write it like this: {self.entry.usage}")


def read_options(reader: ChapterReader, tag: Tag, entry: TagEntry, **checks: Check) -> Given:
    """Each of `checks` gets its option's value as soon as that is read, so the leftmost fault is reported."""
    reading = _Reading(reader, tag, entry, checks)
    if entry.leading:
        reading.in_turn(entry.leading)
    if entry.options:
        reading.by_keyword()
    reading.cursor.finish()
    return reading.given


@cache
def _by_first_word(options: tuple[Option, ...]) -> dict[str, Option]:
    """A bare one, which is quoted text, is under ""."""
    return {"" if option.bare else option.name.split()[0]: option for option in options}


class _Reading:
    def __init__(self, reader: ChapterReader, tag: Tag, entry: TagEntry, checks: Mapping[str, Check]) -> None:
        self.cursor = TagCursor(tag, entry)
        self.given = Given(tag, entry)
        self._reader = reader
        self._checks = checks
        self._value_start = 0

    def in_turn(self, options: tuple[Option, ...]) -> None:
        for option, following in zip(options, (*options[1:], None), strict=True):
            if option.bare or option.required or self._is_at(option):
                self._take(option, following)

    def by_keyword(self) -> None:
        """Each at most once, and in the entry's order."""
        cursor, given = self.cursor, self.given
        options = _by_first_word(cursor.entry.options)
        if (first := options.get(cursor.word)) and first.may_lead:
            self._take(first)
        written: list[Option] = []
        while cursor.next.kind != "end":
            word = "" if cursor.next.kind == "quoted" else cursor.word
            option = options.get(word)
            if not option or (option.bare and option.name in given):
                meant = nearest(word, options) if word else None
                lacks_text = "" in options and options[""].name not in given
                what = "its text in double quotes" if lacks_text else "an option"
                raise cursor.expected(what, f'Did you mean "{meant}"?' if meant else "")
            if option.name in given:
                message = f'"{word}" may stand only once in {cursor.tag}.'
                raise Problem("bad-tag", cursor.place, message, "Keep one of them.")
            self._take(option)
            written.append(option)
        if written[1:]:
            self._check_order(written)
        if "" in options and options[""].name not in given:
            raise given.lacking(options[""].name)

    def _check_order(self, written: list[Option]) -> None:
        tag, spans = self.cursor.tag, self.given.spans
        in_order = sorted(written, key=self.cursor.entry.options.index)
        for option, due in zip(written, in_order, strict=True):
            if option is not due:
                lead = tag.text[tag.options_start : spans[written[0].name].start].strip()
                pieces = [
                    tag.name,
                    lead,
                    *(tag.text[spans[one.name].start : spans[one.name].end] for one in in_order),
                ]
                place = tag.place.shifted(spans[option.name].start)
                cure = f"Write {{{' '.join(filter(None, pieces))}}}"
                raise Problem("option-order", place, "These options are out of order.", cure)

    def _take(self, option: Option, following: Option | None = None) -> None:
        cursor = self.cursor
        start = cursor.next.start
        if option.repeats:
            values = [] if option.may_be_empty else [self._one(option)]
            while self._has_more(option, following):
                values.append(self._one(option))
            self.given[option.name] = tuple(values)
        else:
            self.given[option.name] = self._one(option)
        value_start = self._value_start
        if option.then:
            self.in_turn(option.then)
        self.given.spans[option.name] = Span(start, value_start, cursor.position)

    def _one(self, option: Option) -> Any:
        cursor = self.cursor
        for word in () if option.bare else option.name.split():
            cursor.expect(word)
        self._value_start = start = cursor.next.start
        value = VALUE_READERS[option.type](self._reader, cursor, option)
        check = self._checks.get(option.name)
        return check(value, cursor.tag.place.shifted(start)) if check else value

    def _is_at(self, option: Option) -> bool:
        return self.cursor.word == option.name.partition(" ")[0]

    def _has_more(self, option: Option, following: Option | None) -> bool:
        """Bare values have no keyword to announce them, so they run on until what follows them begins."""
        piece = self.cursor.next
        if not option.bare:
            return self._is_at(option)
        if piece.kind == "end" or not following:
            return piece.kind != "end"
        if not following.bare:
            is_formula = option.type == "answer" and is_at_a_formula(self.cursor)
            return (
                piece.kind in ("quoted", "number")
                or piece.text == "-"
                or is_formula
                or self.cursor.is_at_standard_form
            )
        # What follows is the closing text. Answers are in quotes too, so after those it is the last of all.
        return piece.kind != "quoted" or (option.type == "answer" and not self.cursor.is_at_last_piece)
