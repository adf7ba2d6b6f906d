"""`{set}` and `{goto}`: what happens on arrival, or when a conversation gets that far."""

import re

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Assignment, Formula, Json, Node, element
from ssg.diagnostics import Place, Problem
from ssg.elements.choice import chapter_named
from ssg.elements.tag_options import read_options
from ssg.model import Trait
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.scanner import A_FILE, AS_PROSE, QUOTED
from ssg.syntax.tags import Tag, Token, tag_name

_KEEP = re.compile(rf"\s*(?>{QUOTED}|\S+)\s+keep[\s}}]", re.I)
_IF = Option("if", "condition", "It happens only if this is true.")
SET = TagEntry(
    "set",
    "Changes a variable when the reader arrives, or when a conversation gets this far.",
    "{set game:gold += 5 if game:lucky}",
    leading=(Option("change", "assignment", "This names the variable and its new value.", bare=True),),
    options=(_IF,),
    in_sentence=True,
)
GOTO = TagEntry(
    "goto",
    "Sends the reader on to another chapter, without asking them.",
    "{goto vault.md if game:key}",
    leading=(Option("chapter", "chapter", "The reader is sent here.", bare=True),),
    options=(Option("keep", "flag", "The text above it shows above the new chapter."), _IF),
    in_sentence=True,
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
class DealtSet(Set):
    """Runs once, when the option of a pool that holds it is dealt."""

    type = "dealt-set"


@element
class FirstSet(Set):
    """The same on paper, where the pool has been dealt already."""


@element
class LaterGoto(Goto):
    type = "later"

    drops_text: bool = False
    """Set for one that waits only because a `{goto}` with `keep` stands above it."""

    def _rules(self) -> dict[str, Json]:
        return {**super()._rules(), "drops": self.drops_text or None}


@element
class Note(Set):
    """Sets a variable of no author's."""


@element
class LaterNote(Note, LaterSet):
    pass


def note_for(
    reader: ChapterReader, token: Token, fact: str, value: Formula, condition: Formula | None = None
) -> Note:
    tag: Tag = token["tag"]
    mark = reader.identity("note", fact) if "when_reached" in token else ""
    reader.parts.update(() if mark else ["engine/set"])
    kind = LaterNote if mark else Note
    return reader.add(
        kind(*reader.slot(), tag.place, tag.text, condition, mark, {"fact": fact, "value": value})
    )


def keeps_text(token: Token) -> bool:
    """Whether it is a `{goto}` with `keep`, which is known before any tag is read."""
    return tag_name(token) == "goto" and bool(_KEEP.match(token["tag"].text, token["tag"].options_start))


def _condition_for(token: Token, own: Formula | None) -> Formula | None:
    """One that stood in an `{if}` goes by how that was decided too."""
    guard = token.get("guard", True)
    return own if guard is True else guard if own is None else ["and", guard, own]


def _mark_for(reader: ChapterReader, token: Token) -> str:
    tag: Tag = token["tag"]
    if "when_reached" in token:
        return reader.identity(tag.name, tag.text)
    if (
        "in_sentence" in token
        and "guard" not in token
        and not any(one.name == "if" for one in reader.open_tags)
    ):
        cure = f"Move it to its own line, indented by less than four spaces. {AS_PROSE}"
        raise Problem("misplaced-tag", tag.place, f"{tag} must have a line to itself.", cure)
    if not token.get("top_level"):
        message = f"{tag} stands only in a chapter or a fork's option, either directly or in an {{if}} there."
        message += " In an {if} that holds a fork, it stands only below that fork."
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
    kind: type[Set]
    if "when_dealt" in token:
        kind, mark = FirstSet if reader.deals_pools else DealtSet, ""
    else:
        mark = _mark_for(reader, token)
        kind = LaterSet if mark else Set
    reader.parts.update(() if mark else ["engine/set"])
    return reader.add(
        kind(
            *reader.slot(), tag.place, tag.text, _condition_for(token, given.get("if")), mark, given["change"]
        )
    )


def _read_goto(reader: ChapterReader, token: Token) -> Goto:
    tag: Tag = token["tag"]
    given = read_options(reader, tag, GOTO, chapter=_without_heading)
    condition, mark = _condition_for(token, given.get("if")), _mark_for(reader, token)
    target, _ = chapter_named(reader, given["chapter"], given.place_of("chapter"))
    reader.traits.add(Trait.GOTO)
    fields = (*reader.slot(), tag.place, tag.text, condition, mark, target)
    drops_text = "is_above_forks" in token and "keep" not in given
    return reader.add(LaterGoto(*fields, drops_text) if mark else Goto(*fields))


def _without_heading(path: str, place: Place) -> str:
    if "#" in path:
        message = "{goto} leads to a chapter, not to a heading."
        raise Problem("bad-tag", place, message, "Leave out the # part.")
    return path


TAGS: Tags = {SET: _read_set, GOTO: _read_goto}
