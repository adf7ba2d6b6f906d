"""`{set}` and `{goto}`: what happens on arrival, or when a conversation gets that far."""

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Assignment, Formula, Json, Node, element
from ssg.diagnostics import Place, Problem
from ssg.elements.choice import chapter_named
from ssg.elements.tag_options import read_options
from ssg.model import Trait
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.scanner import A_FILE
from ssg.syntax.tags import Tag, Token

_IF = Option("if", "condition", "It happens only if this is true.")
SET = TagEntry(
    "set",
    "Changes a variable when the reader arrives, or when a conversation gets this far.",
    "{set game:gold += 5 if game:lucky}",
    leading=(Option("change", "assignment", "This names the variable and its new value.", bare=True),),
    options=(_IF,),
)
GOTO = TagEntry(
    "goto",
    "Sends the reader on to another chapter, without asking them.",
    "{goto vault.md if game:key}",
    leading=(Option("chapter", "chapter", "The reader is sent here.", bare=True),),
    options=(_IF,),
    only_before=A_FILE,
    simplest="{goto vault.md}",
)


@element
class Command(Node):
    condition: Formula | None
    mark: str
    """Set if it waits for a fork. A save remembers by this how far the chapter has got."""

    @property
    def test(self) -> Formula | None:
        return self.condition


@element
class Set(Command):
    type = "set"

    change: Assignment

    def _rules(self) -> dict[str, Json]:
        return {"set": self.assignments, "if": self.condition, "mark": self.mark}

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return (self.change,)


@element
class Goto(Command):
    type = "goto"

    to: str

    def _rules(self) -> dict[str, Json]:
        return {"to": self.to, "if": self.condition, "mark": self.mark}

    @property
    def target(self) -> str:
        return self.to


@element
class LaterSet(Set):
    type = "later"


@element
class LaterGoto(Goto):
    type = "later"


def _mark_for(reader: ChapterReader, token: Token) -> str:
    tag: Tag = token["tag"]
    if "when_reached" in token:
        return reader.identity(tag.name, tag.text)
    if not token.get("top_level"):
        message = f"{tag} stands only directly in a chapter, in an option's passage or after a fork."
        cure = (
            f"Move it out. To apply it only sometimes, use its own condition: {{{tag.name} … if CONDITION}}."
        )
        if tag.name == "set":
            cure += " To change a value after the text has been read, put set on the choice that follows."
        raise Problem("misplaced-tag", tag.place, message + reader.surroundings(tag), cure)
    return ""


def _read_set(reader: ChapterReader, token: Token) -> Set:
    tag: Tag = token["tag"]
    given = read_options(reader, tag, SET)
    condition, mark = given.get("if"), _mark_for(reader, token)
    reader.parts.update(() if mark else ["engine/set"])
    return reader.add(
        (LaterSet if mark else Set)(*reader.slot(), tag.place, tag.text, condition, mark, given["change"])
    )


def _read_goto(reader: ChapterReader, token: Token) -> Goto:
    tag: Tag = token["tag"]
    given = read_options(reader, tag, GOTO, chapter=_without_heading)
    condition, mark = given.get("if"), _mark_for(reader, token)
    target, _ = chapter_named(reader, given["chapter"], given.place_of("chapter"))
    reader.traits.add(Trait.GOTO)
    return reader.add(
        (LaterGoto if mark else Goto)(*reader.slot(), tag.place, tag.text, condition, mark, target)
    )


def _without_heading(path: str, place: Place) -> str:
    if "#" in path:
        message = "{goto} leads to a chapter, not to a heading."
        raise Problem("bad-tag", place, message, "Leave out the # part.")
    return path


TAGS: Tags = {SET: _read_set, GOTO: _read_goto}
