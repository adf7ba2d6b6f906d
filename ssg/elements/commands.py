"""`{set}` and `{goto}`: what happens on arrival, or when a conversation gets that far."""

from dataclasses import dataclass
from functools import partial

from ssg.chapter.reader import ChapterReader, TagRule
from ssg.content import Assignment, Formula, Json, Node
from ssg.diagnostics import Problem
from ssg.elements.choice import chapter_named, read_path
from ssg.model import Trait
from ssg.syntax.formula import read_assignment, read_condition
from ssg.syntax.options import TagCursor
from ssg.syntax.scanner import A_FILE
from ssg.syntax.tags import Tag, Token


@dataclass(frozen=True)
class Command(Node):
    condition: Formula | None
    mark: str
    """Set if it waits for a fork. A save remembers by this how far the chapter has got."""

    @property
    def test(self) -> Formula | None:
        return self.condition


@dataclass(frozen=True)
class Set(Command):
    type = "set"

    change: Assignment

    def _rules(self) -> dict[str, Json]:
        return {"set": self.assignments, "if": self.condition, "mark": self.mark}

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return (self.change,)


@dataclass(frozen=True)
class Goto(Command):
    type = "goto"

    to: str

    def _rules(self) -> dict[str, Json]:
        return {"to": self.to, "if": self.condition, "mark": self.mark}

    @property
    def target(self) -> str:
        return self.to


@dataclass(frozen=True)
class LaterSet(Set):
    type = "later"


@dataclass(frozen=True)
class LaterGoto(Goto):
    type = "later"


def _read_ending(reader: ChapterReader, token: Token, cursor: TagCursor) -> tuple[Formula | None, str]:
    """Its condition and its mark."""
    tag: Tag = token["tag"]
    condition = cursor.options({"if": partial(read_condition, reader)}).get("if")
    if "when_reached" in token:
        return condition, reader.identity(tag.name, tag.text)
    if not token.get("top_level"):
        message = f"{tag} stands only directly in a chapter, in an option's passage or after a fork."
        cure = (
            f"Move it out. To apply it only sometimes, use its own condition: {{{tag.name} … if CONDITION}}."
        )
        if tag.name == "set":
            cure += " To change a value after the text has been read, put set on the choice that follows."
        raise Problem("misplaced-tag", tag.place, message + reader.surroundings(tag), cure)
    return condition, ""


def _read_set(reader: ChapterReader, token: Token) -> Set:
    tag: Tag = token["tag"]
    cursor = TagCursor(tag, "{set game:gold += 5 if game:lucky}")
    assignment = read_assignment(reader, cursor)
    condition, mark = _read_ending(reader, token, cursor)
    reader.parts.update(() if mark else ["engine/set"])
    return reader.add(
        (LaterSet if mark else Set)(*reader.slot(), tag.place, tag.text, condition, mark, assignment)
    )


def _read_goto(reader: ChapterReader, token: Token) -> Goto:
    tag: Tag = token["tag"]
    cursor = TagCursor(tag, "{goto vault.md if game:key}")
    written, place = read_path(cursor)
    if "#" in written:
        raise Problem(
            "bad-tag", place, "{goto} leads to a chapter, not to a heading.", "Leave out the # part."
        )
    condition, mark = _read_ending(reader, token, cursor)
    target, _ = chapter_named(reader, written, place)
    reader.traits.add(Trait.GOTO)
    return reader.add(
        (LaterGoto if mark else Goto)(*reader.slot(), tag.place, tag.text, condition, mark, target)
    )


TAGS = {"set": TagRule(_read_set), "goto": TagRule(_read_goto, only_before=A_FILE, usage="{goto vault.md}")}
