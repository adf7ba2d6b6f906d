"""The one-line tags of every puzzle: `{id}`, `{note}`, `{hint}`, `{assumes}` and `{knowable}`."""

from typing import NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Content, Formula
from ssg.diagnostics import Place, Problem, suggest
from ssg.syntax.formula import read_condition
from ssg.syntax.options import TagCursor, only_quoted
from ssg.syntax.tags import Tag

_NOTE_KEYS = ("category", "mechanic", "theme", "emotion", "load")


class Assumption(NamedTuple):
    condition: Formula
    place: Place


def read_name(reader: ChapterReader, tags: list[Tag]) -> str:
    name = ""
    for tag in tags:
        with reader.report.catching():
            if name:
                raise Problem("bad-tag", tag.place, "A puzzle has one {id} at most.", "Remove one of them.")
            name = only_quoted(tag, '{id "vault-door"}').text.strip()
            if not name:
                raise Problem(
                    "empty-text", tag.place, "This {id} is empty.", "Write a name between the quotes."
                )
            reader.refer("puzzle-name", name, tag.place)
    return name


def read_notes(reader: ChapterReader, tags: list[Tag]) -> dict[str, str]:
    notes: dict[str, str] = {}
    for tag in tags:
        with reader.report.catching():
            cursor = TagCursor(tag, '{note theme "The keeper logs every ship."}')
            key = cursor.accept(*_NOTE_KEYS)
            if key is None:
                raise cursor.expected("a worksheet key", suggest(cursor.next.text, _NOTE_KEYS))
            if key in notes:
                raise Problem(
                    "bad-tag", tag.place, f'This puzzle already has a "{key}" note.', "Join the two."
                )
            place = cursor.place
            text = (
                cursor.advance().text
                if key == "load" and cursor.next.kind == "number"
                else cursor.quoted().text
            )
            cursor.finish()
            if key == "load" and text not in list("012345"):
                raise Problem(
                    "bad-tag", place, "The load is a whole number from 0 to 5.", 'Write {note load "3"}.'
                )
            notes[key] = text
    return notes


def read_hints(reader: ChapterReader, tags: list[Tag]) -> list[Content]:
    hints = []
    for tag in tags:
        with reader.report.catching():
            quoted = only_quoted(tag, '{hint "Look at the dates."}')
            hints.append(reader.wording(quoted, "A hint", links="outside")[0])
    return hints


def read_assumptions(reader: ChapterReader, tags: list[Tag]) -> list[Assumption]:
    """For `{assumes}` or `{knowable}`, which only `ssg check` reads."""
    assumptions = []
    parts, known = set(reader.parts), len(reader.references)
    for tag in tags:
        with reader.report.catching():
            cursor = TagCursor(tag, f'{{{tag.name} VISITED("library")}}')
            assumptions.append(Assumption(read_condition(reader, cursor), tag.place))
            cursor.finish()
    reader.parts = parts  # Readers never evaluate these.
    joins_game = all(tag.name == "assumes" for tag in tags)
    reader.references[known:] = [
        one._replace(assumed=True, joins_game=joins_game) for one in reader.references[known:]
    ]
    return assumptions
