"""`{choice}`: a way on, which may have a condition and assignments."""

from dataclasses import field
from typing import Any
from urllib.parse import unquote

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Assignment, Content, Formula, Json, Node, element
from ssg.diagnostics import Place, Problem
from ssg.elements.tag_options import Given, read_options
from ssg.elements.worded import when_worded
from ssg.fingerprint import fingerprint
from ssg.model import Trait
from ssg.source.discovery import chapter_id
from ssg.syntax.addresses import anchor_for, page_address
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.tags import Tag, Token

LABEL = Option(
    "label", "wording", "These are the words that the reader presses.", bare=True, called="a label"
)
TO = Option("to", "chapter", "It leads to this chapter.")
IF = Option("if", "condition", "It is on offer only while this is true.")
SET = Option("set", "assignment", "This changes a variable when the reader presses it.", repeats=True)
ID = Option("id", "id", "This names it, so that `SOLVED` can ask whether it was ever pressed.")
TERMS_OF_OFFER = (
    Option("once", "flag", "It can be taken only once in a game."),
    IF,
    Option("else", "wording", "While its condition is false, it stays on show, shut, with this reason."),
    SET,
    ID,
)
CHOICE = TagEntry(
    "choice",
    "Offers the reader a way to another chapter.",
    '{choice "Pay the toll" to bridge.md if game:gold >= 2 else "You are short." set game:gold -= 2}',
    options=(
        LABEL,
        TO._replace(help="It leads to this chapter. A choice has either `to` or `return`."),
        Option("return", "flag", "It leads back to where the reader came from."),
        *TERMS_OF_OFFER,
    ),
    in_sentence=True,
)


@element
class Choice(Node):
    type = "choice"

    to: str
    anchor: str
    text: Content
    condition: Formula | None
    excuse: Content | None
    """Why it is shut. With one, it stays on show while its condition is false."""
    changes: tuple[Assignment, ...]
    once: bool
    name: str
    """Its `id`, if it has one."""
    key: str
    """Names its result in readers' saves, if it has one, so its recipe must never change."""
    in_sentence: bool
    ends_passage: bool
    """Whether it closes an option's passage, so that nothing more shows while it is on offer."""
    worded: Formula | None = field(default=None, kw_only=True)
    """What must hold for it to have any words, if it stands in a sentence and may have none."""

    @property
    def template(self) -> str:
        return "elements/choice-in-sentence" if self.in_sentence else "elements/choice"

    @property
    def is_conditional(self) -> bool:
        return self.condition is not None or self.once

    def view(self) -> dict[str, Any]:
        return {
            "node": self.index,
            "href": page_address(self.to, self.anchor),
            "text": self.text,
            "conditional": self.is_conditional,
            "excuse": self.excuse,
        }

    def _rules(self) -> dict[str, Json]:
        return {
            "to": self.to,
            "anchor": self.anchor,
            "if": self.condition,
            "set": self.changes,
            "excused": self.excuse is not None or None,
            "key": self.key,
            "once": self.once or None,
            "blocks": self.ends_passage or None,
            "worded": self.worded,
        }

    @property
    def target(self) -> str | None:
        return self.to or None

    @property
    def test(self) -> Formula | None:
        return self.condition

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return self.changes

    @property
    def result_name(self) -> str:
        return self.name

    @property
    def needs_game(self) -> bool:
        return True


@element
class Return(Choice):
    """Leads to the last chapter on show that has no such choice itself."""

    type = "return"

    chapter: str

    @property
    def is_conditional(self) -> bool:
        return True

    def view(self) -> dict[str, Any]:
        return {**super().view(), "href": page_address(self.chapter)}


def offer_fields(reader: ChapterReader, options: Given) -> dict[str, Any]:
    """Those that choices and the options of forks share."""
    tag = options.tag
    if "else" in options and "if" not in options:
        message = f'"else" tells readers why a condition is false, and this {tag.name} has none.'
        raise Problem("bad-tag", options["else"].place, message, 'Add "if" and a condition before it.')
    target, anchor = (
        chapter_named(reader, options["to"], options.place_of("to")) if "to" in options else ("", "")
    )
    text, label = reader.wording(options["label"], f"The label of {tag}", links="none")
    excuse = reader.wording(options["else"], "The reason", links="outside")[0] if "else" in options else None
    name, once = options.get("id", ""), "once" in options
    known_by = ("id", name) if name else (reader.source.name, "once", options["label"].source)
    reader.traits.update([Trait.CHOICE, *[Trait.ONCE] * bool(name or once)])
    return {
        "place": tag.place,
        "label": label,
        "to": target,
        "anchor": anchor,
        "text": text,
        "condition": options.get("if"),
        "excuse": excuse,
        "changes": options.get("set", ()),
        "once": once,
        "name": name,
        "key": fingerprint(*known_by) if name or once else "",
    }


def _read_choice(reader: ChapterReader, token: Token) -> Choice:
    tag: Tag = token["tag"]
    options = read_options(reader, tag, CHOICE)
    fields = offer_fields(reader, options)
    if ("to" in options) == ("return" in options):
        message = 'A choice needs a label, and then either "to" and a chapter, or "return".'
        raise Problem("bad-tag", tag.place, message, f"Write it like this: {CHOICE.usage}")
    fields |= {"in_sentence": "in_sentence" in token, "ends_passage": "ends_passage" in token}
    if "in_sentence" in token:
        reader.parts.add("elements/in-sentence")
        fields["worded"] = when_worded(reader, fields["text"])
    if "return" in options:
        reader.traits.add(Trait.RETURN)
        return reader.add(Return(*reader.slot(), **fields, chapter=reader.chapter))
    return reader.add(Choice(*reader.slot(), **fields))


def chapter_named(reader: ChapterReader, written: str, place: Place) -> tuple[str, str]:
    """The chapter and the heading that a path leads to."""
    path, _, fragment = unquote(written).partition("#")
    target = chapter_id(reader.path_of(path)) if path else reader.chapter
    anchor = anchor_for(fragment)
    reader.refer("chapter", target, place, anchor)
    return target, anchor


TAGS: Tags = {CHOICE: _read_choice}
