"""`{choice}`: a way on, which may have a condition and assignments."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import unquote

from ssg.content import Assignment, Content, Formula, Json, Node
from ssg.diagnostics import Place, Problem
from ssg.reading.reader import ChapterReader, TagRule
from ssg.source.discovery import chapter_id
from ssg.source.story_files import story_path
from ssg.syntax.addresses import anchor_for, page_address
from ssg.syntax.formula import read_assignments, read_condition
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag, Token

_USAGE = '{choice "Pay the toll" to bridge.md if game:gold >= 2 else "You are short." set game:gold -= 2}'


@dataclass(frozen=True)
class Choice(Node):
    type = "choice"

    to: str
    anchor: str
    text: Content
    condition: Formula | None
    excuse: Content | None
    """Why it is shut. With one, it stays on show while its condition is false."""
    changes: tuple[Assignment, ...]

    @property
    def template(self) -> str:
        return "elements/choice"

    def view(self) -> dict[str, Any]:
        return {
            "node": self.index,
            "href": page_address(self.to, self.anchor),
            "text": self.text,
            "conditional": self.condition is not None,
            "excuse": self.excuse,
        }

    def _rules(self) -> dict[str, Json]:
        excused = self.excuse is not None or None
        return {
            "to": self.to,
            "anchor": self.anchor,
            "if": self.condition,
            "set": self.changes,
            "excused": excused,
        }

    @property
    def target(self) -> str:
        return self.to

    @property
    def test(self) -> Formula | None:
        return self.condition

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return self.changes


def _read_choice(reader: ChapterReader, token: Token) -> Choice:
    tag: Tag = token["tag"]
    options = TagCursor(tag, _USAGE).options(
        {
            "": TagCursor.quoted,
            "to": _read_path,
            "if": partial(read_condition, reader),
            "else": TagCursor.quoted,
            "set": partial(read_assignments, reader),
        }
    )
    if "" not in options or "to" not in options:
        raise Problem(
            "bad-tag", tag.place, "A choice needs a label and a chapter.", f"Write it like this: {_USAGE}"
        )
    if "else" in options and "if" not in options:
        message = '"else" tells readers why a condition is false, and this choice has none.'
        raise Problem("bad-tag", options["else"].place, message, 'Add "if" and a condition before it.')
    written, place = options["to"]
    path, _, fragment = unquote(written).partition("#")
    target = chapter_id(story_path(reader.chapter, path)) if path else reader.chapter
    anchor = anchor_for(fragment)
    reader.refer("chapter", target, place, anchor)
    reader.parts.add("elements/choice")

    text, label = reader.wording(options[""], "A choice's label", links="none")
    excuse = reader.wording(options["else"], "The reason", links="outside")[0] if "else" in options else None
    condition, changes = options.get("if"), options.get("set", ())
    return reader.add(
        Choice(*reader.slot(), tag.place, label, target, anchor, text, condition, excuse, changes)
    )


def _read_path(cursor: TagCursor) -> tuple[str, Place]:
    place = cursor.place
    path = cursor.quoted().text if cursor.next.kind == "quoted" else cursor.match(r"\S+")
    if not path:
        raise cursor.expected("a chapter's file")
    if cursor.next.text.lower() not in ("if", "else", "set") and cursor.match(r"[^\"“]*\.(?i:md)\b"):
        whole = cursor.tag.text[place.column - cursor.tag.place.column : cursor.position]
        raise Problem("bad-tag", place, "A path with spaces needs quotes.", f'Write to "{whole}".')
    return path, place


TAGS = {"choice": TagRule(_read_choice)}
