"""`{choice}`: a way on, which may have a condition and assignments."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import unquote

from ssg.chapter.reader import ChapterReader, TagRule
from ssg.content import Assignment, Content, Formula, Json, Node
from ssg.diagnostics import Place, Problem
from ssg.elements.worded import when_worded
from ssg.fingerprint import fingerprint
from ssg.model import Trait
from ssg.source.discovery import chapter_id
from ssg.syntax.addresses import anchor_for, page_address
from ssg.syntax.formula import read_assignments, read_condition
from ssg.syntax.options import TagCursor, flag
from ssg.syntax.tags import Tag, Token

_USAGE = '{choice "Pay the toll" to bridge.md if game:gold >= 2 else "You are short." set game:gold -= 2}'
_AFTER_A_PATH = ("if", "else", "set", "once", "id", "return")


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


@dataclass(frozen=True)
class Return(Choice):
    """Leads to the last chapter on show that has no such choice itself."""

    type = "return"

    chapter: str

    @property
    def is_conditional(self) -> bool:
        return True

    def view(self) -> dict[str, Any]:
        return {**super().view(), "href": page_address(self.chapter)}


def read_offer(
    reader: ChapterReader, tag: Tag, usage: str, **extra: Callable[[TagCursor], Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """What choices and the options of forks share: the options as written, and the fields that they give."""
    options = TagCursor(tag, usage).options(
        {
            "": TagCursor.quoted,
            "to": read_path,
            **extra,
            "once": flag,
            "if": partial(read_condition, reader),
            "else": TagCursor.quoted,
            "set": partial(read_assignments, reader),
            "id": partial(read_id, reader),
        }
    )
    if "" not in options:
        raise Problem("bad-tag", tag.place, f"{tag} needs a label in quotes.", f"Write it like this: {usage}")
    if "else" in options and "if" not in options:
        message = f'"else" tells readers why a condition is false, and this {tag.name} has none.'
        raise Problem("bad-tag", options["else"].place, message, 'Add "if" and a condition before it.')
    target, anchor = chapter_named(reader, *options["to"]) if "to" in options else ("", "")
    text, label = reader.wording(options[""], f"The label of {tag}", links="none")
    excuse = reader.wording(options["else"], "The reason", links="outside")[0] if "else" in options else None
    name, once = options.get("id", ""), "once" in options
    key = fingerprint("id", name) if name else fingerprint(reader.source.name, "once", options[""].source)
    reader.traits.update([Trait.CHOICE, *[Trait.ONCE] * bool(name or once)])
    return options, {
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
        "key": key if name or once else "",
    }


def _read_choice(reader: ChapterReader, token: Token) -> Choice:
    tag: Tag = token["tag"]
    options, fields = read_offer(reader, tag, _USAGE, **{"return": flag})
    if ("to" in options) == ("return" in options):
        message = 'A choice needs a label, and then either "to" and a chapter, or "return".'
        raise Problem("bad-tag", tag.place, message, f"Write it like this: {_USAGE}")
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


def read_path(cursor: TagCursor) -> tuple[str, Place]:
    place = cursor.place
    path = cursor.quoted().text if cursor.next.kind == "quoted" else cursor.match(r"\S+")
    if not path:
        raise cursor.expected("a chapter's file")
    if cursor.next.text.lower() not in _AFTER_A_PATH and cursor.match(r"[^\"“]*\.(?i:md)\b"):
        whole = cursor.tag.text[place.column - cursor.tag.place.column : cursor.position]
        if cursor.tag.name == "goto" and path.lower() == "to":
            raise Problem("bad-tag", place, '{goto} takes no "to".', f"Write {{goto{whole[2:]}}}.")
        cure = f'Write {{goto "{whole}"}}.' if cursor.tag.name == "goto" else f'Write to "{whole}".'
        raise Problem("bad-tag", place, "A path with spaces needs quotes.", cure)
    return path, place


def read_id(reader: ChapterReader, cursor: TagCursor) -> str:
    quoted = cursor.quoted("a name")
    if not (name := quoted.literal.strip()):
        raise Problem("empty-text", quoted.place, "This id is empty.", "Write a name between the quotes.")
    reader.refer("puzzle-name", name, quoted.place)
    return name


TAGS = {"choice": TagRule(_read_choice, in_sentence=True)}
