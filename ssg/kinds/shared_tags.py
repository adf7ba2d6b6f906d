"""The one-line tags of every puzzle: `{id}`, `{note}`, `{hint}` and `{assumes}`."""

from markupsafe import Markup

from ssg.diagnostics import Problem, suggest
from ssg.model import Json
from ssg.syntax.formula import read_condition
from ssg.syntax.options import TagReader, only_quoted
from ssg.syntax.tags import Tag
from ssg.syntax.writer import Writer

_NOTE_KEYS = ("category", "mechanic", "theme", "emotion", "load")


def read_name(writer: Writer, tags: list[Tag]) -> str:
    name = ""
    for tag in tags:
        with writer.report.catching():
            if name:
                raise Problem("bad-tag", tag.place, "A puzzle has one {id} at most.", "Remove one of them.")
            name = only_quoted(tag, '{id "vault-door"}').text.strip()
            if not name:
                raise Problem(
                    "empty-text", tag.place, "This {id} is empty.", "Write a name between the quotes."
                )
            writer.refer("puzzle-name", name, tag.place)
    return name


def read_notes(writer: Writer, tags: list[Tag]) -> dict[str, str]:
    notes: dict[str, str] = {}
    for tag in tags:
        with writer.report.catching():
            reader = TagReader(tag, '{note theme "The keeper logs every ship."}')
            key = reader.accept(*_NOTE_KEYS)
            if key is None:
                raise reader.expected("a worksheet key", suggest(reader.next.text, _NOTE_KEYS))
            if key in notes:
                raise Problem(
                    "bad-tag", tag.place, f'This puzzle already has a "{key}" note.', "Join the two."
                )
            place = reader.place
            text = (
                reader.advance().text
                if key == "load" and reader.next.kind == "number"
                else reader.quoted().text
            )
            reader.finish()
            if key == "load" and text not in list("012345"):
                raise Problem(
                    "bad-tag", place, "The load is a whole number from 0 to 5.", 'Write {note load "3"}.'
                )
            notes[key] = text
    return notes


def read_hints(writer: Writer, tags: list[Tag]) -> list[Markup]:
    hints = []
    for tag in tags:
        with writer.report.catching():
            quoted = only_quoted(tag, '{hint "Look at the dates."}')
            hints.append(writer.wording(quoted, "A hint", links="outside")[0])
    return hints


def read_assumptions(writer: Writer, tags: list[Tag]) -> list[Json]:
    assumptions = []
    parts, known = set(writer.parts), len(writer.references)
    for tag in tags:
        with writer.report.catching():
            reader = TagReader(tag, '{assumes VISITED("library")}')
            assumptions.append({"if": read_condition(writer, reader), "place": tag.place})
            reader.finish()
    writer.parts = parts  # Readers never evaluate these.
    writer.references[known:] = [one._replace(assumed=True) for one in writer.references[known:]]
    return assumptions
