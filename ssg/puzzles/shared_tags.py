"""The one-line tags of every puzzle: `{id}`, `{note}`, `{hint}`, `{assumes}` and so on."""

from typing import NamedTuple

from ssg import limits
from ssg.chapter.reader import ChapterReader
from ssg.content import Content, Formula
from ssg.diagnostics import Place, Problem
from ssg.elements.tag_options import read_options
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.options import Quoted
from ssg.syntax.scanner import A_FORMULA
from ssg.syntax.tags import Tag


def _in_a_lock(line: str) -> str:
    return f'{{lock "Enter the code" code "0451"}}\n{line}\n{{endlock}}'


HINT = TagEntry(
    "hint",
    "Adds a hint, and each press of the Hint button shows the next.",
    _in_a_lock('{hint "Look at the dates."}'),
    leading=(Option("hint", "wording", "This cannot link to another chapter.", bare=True),),
    inside=("puzzle",),
)
SUCCESS = TagEntry(
    "success",
    "Begins the passage that shows once the puzzle is solved.",
    _in_a_lock("Four brass wheels are set in the door.\n{success}\nThe door swings open."),
    inside=("puzzle",),
    divides=True,
)
ID = TagEntry(
    "id",
    "Names a puzzle, so that conditions can ask about it and readers keep their result if you reword it.",
    _in_a_lock('{id "vault-door"}'),
    leading=(Option("name", "text", "Nothing else in the story may have the same.", bare=True),),
    inside=("puzzle",),
)
ASSUMES = TagEntry(
    "assumes",
    "Tells `ssg check` what the reader must have seen or hold for the puzzle to be fair.",
    _in_a_lock('{assumes VISITED("library")}'),
    leading=(Option("condition", "condition", "This must be true whenever the puzzle is met.", bare=True),),
    inside=("puzzle",),
)
KNOWABLE = TagEntry(
    "knowable",
    "Tells `ssg check` that readers may meet the puzzle before they can know its answer.",
    _in_a_lock('{knowable VISITED("library")}'),
    leading=(Option("condition", "condition", "They can know the answer once this is true.", bare=True),),
    inside=("puzzle",),
    only_before=rf"{A_FORMULA}|\s+(?:true|false)\s*\}}",
    simplest="{knowable game:has_clue}",
)
NOTE = TagEntry(
    "note",
    "Keeps a note on the puzzle's design for the report, which readers never receive.",
    _in_a_lock('{note theme "The keeper logs every ship."}'),
    leading=(
        Option(
            "key",
            "word",
            "This says what the note is about.",
            bare=True,
            words=("category", "mechanic", "theme", "emotion", "load"),
            called="a worksheet key",
        ),
        Option("text", "text-or-number", "For `load`, this is a whole number from 0 to 5.", bare=True),
    ),
    inside=("puzzle",),
)
MARKS = TagEntry(
    "marks",
    "Says what a question is worth in a marked story or on a worksheet, if that is not 1 mark.",
    _in_a_lock("{marks 3}"),
    leading=(Option("marks", "number", "With 0, it is left out of the result.", bare=True),),
    inside=("puzzle",),
    only_before=r"[^\S\n]++[-.0-9]",
    needs_puzzle=True,
    simplest="{marks 3} on a line of its own, in a puzzle and above its {success}",
)
SHARED_TAGS = (HINT, SUCCESS, MARKS, ID, ASSUMES, KNOWABLE, NOTE)


class Assumption(NamedTuple):
    condition: Formula
    place: Place


def read_name(reader: ChapterReader, tags: list[Tag]) -> str:
    name = ""
    for tag in tags:
        with reader.report.catching():
            if name:
                raise Problem("bad-tag", tag.place, "A puzzle has one {id} at most.", "Remove one of them.")
            name = read_options(reader, tag, ID)["name"].text.strip()
            if not name:
                raise Problem(
                    "empty-text", tag.place, "This {id} is empty.", "Write a name between the quotes."
                )
            reader.refer("puzzle-name", name, tag.place)
    return name


def read_marks(reader: ChapterReader, tags: list[Tag]) -> float:
    marks = 1.0
    for count, tag in enumerate(tags):
        with reader.report.catching():
            if count:
                raise Problem(
                    "bad-tag", tag.place, "A puzzle has one {marks} at most.", "Remove one of them."
                )
            written = read_options(reader, tag, MARKS)["marks"]
            if not 0 <= written <= limits.MARKS:
                message = f"A question is worth 0 to {limits.MARKS:,} marks."
                raise Problem("bad-tag", tag.place, message, f"Write it like this: {MARKS.usage}")
            marks = written
    return int(marks) if marks % 1 == 0 else marks


def read_notes(reader: ChapterReader, tags: list[Tag]) -> dict[str, str]:
    notes: dict[str, str] = {}
    for tag in tags:
        with reader.report.catching():
            given = read_options(reader, tag, NOTE)
            key, written, place = given["key"], given["text"], given.place_of("text")
            if key in notes:
                message = f'This puzzle already has a "{key}" note.'
                raise Problem("bad-tag", tag.place, message, "Join the two.")
            if key != "load" and not isinstance(written, Quoted):
                message = f"{tag} needs text in double quotes here, but has {written}."
                raise Problem("bad-tag", place, message, f"Write it like this: {NOTE.usage}")
            text = written.text if isinstance(written, Quoted) else written
            if key == "load" and text not in list("012345"):
                message = "The load is a whole number from 0 to 5."
                raise Problem("bad-tag", place, message, 'Write {note load "3"}.')
            notes[key] = text
    return notes


def read_hints(reader: ChapterReader, tags: list[Tag]) -> list[Content]:
    hints = []
    for tag in tags:
        with reader.report.catching():
            quoted = read_options(reader, tag, HINT)["hint"]
            hints.append(reader.wording(quoted, "A hint", links="outside")[0])
    return hints


def read_assumptions(reader: ChapterReader, tags: list[Tag]) -> list[Assumption]:
    """For `{assumes}` or `{knowable}`, which only `ssg check` reads."""
    assumptions = []
    parts, known = set(reader.parts), len(reader.references)
    for tag in tags:
        with reader.report.catching():
            given = read_options(reader, tag, reader.language.tags[tag.name])
            assumptions.append(Assumption(given["condition"], tag.place))
    reader.parts = parts  # Readers never evaluate these.
    joins_game = all(tag.name == "assumes" for tag in tags)
    reader.references[known:] = [
        one._replace(assumed=True, joins_game=joins_game) for one in reader.references[known:]
    ]
    return assumptions
