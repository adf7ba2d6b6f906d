"""`[^1]`: a mark in the text, and its note at the end of the chapter. A note shows only while a mark does."""

from typing import NamedTuple

from mistune.util import escape

from ssg.chapter.footnotes import UsedNote
from ssg.chapter.reader import ChapterReader, Read
from ssg.content import Content, Element, element
from ssg.elements.fork import Stretch
from ssg.syntax.addresses import is_remote, page_address
from ssg.syntax.tags import Token, walk

_MOST_NAMESAKES_TOLD = 20


class Anchor(NamedTuple):
    id: str
    href: str
    when: list[int]
    """The passages, one of which has to be on show. Empty for what always shows."""


@element
class Mark(Element):
    number: int
    own: Anchor
    note: Anchor

    @property
    def template(self) -> str:
        return "elements/footnote-mark"


class Note(NamedTuple):
    number: int
    own: Anchor
    marks: list[Anchor]
    html: Content


@element
class Notes(Element):
    notes: list[Note]
    when: list[int]

    @property
    def template(self) -> str:
        return "elements/footnotes"


def with_notes(reader: ChapterReader, body: Content) -> Content:
    _warn_of_unused_notes(reader)
    if not reader.footnotes.used:
        return body
    reader.parts.add("elements/footnotes")
    always = {None, body[0].index} if body and isinstance(body[0], Stretch) else {None}

    def when(passages: list[int | None]) -> list[int]:
        return [] if always & {*passages} else sorted({one for one in passages if one is not None})

    notes = [
        Note(
            used.number,
            _anchor(reader, used.number, 0, when(used.marks)),
            [_anchor(reader, used.number, at, when([one])) for at, one in enumerate(used.marks, 1)],
            used.html,
        )
        for used in reader.footnotes.used.values()
    ]
    every = [passage for used in reader.footnotes.used.values() for passage in used.marks]
    return Content([*body, Notes(notes, when(every))])


def keep_marks_out(tokens: list[Token]) -> None:
    """For a link, a title or a note, in which a mark could not be followed."""
    for token in walk(tokens):
        if token["type"] == "footnote_mark":
            token["setting"] = "control"


def _anchor(reader: ChapterReader, number: int, mark: int, when: list[int]) -> Anchor:
    """No heading's anchor has a full stop in it."""
    name = f"mark.{number}.{mark}" if mark else f"note.{number}"
    return Anchor(f"{reader.chapter}:{name}", page_address(reader.chapter, name), when)


def _read_mark(reader: ChapterReader, token: Token) -> Mark | str:
    written, raw = reader.footnotes.named(token["name"], reader.source), token["raw"]
    if written:
        written["is_used"] = True
    if not written or token["setting"] != "prose":
        if written:
            message = "A footnote cannot be marked here, so readers will see this as text."
            cure = "Move the mark into the chapter's text or a puzzle's prompt."
        else:
            message = f"There is no note for {raw}, so readers will see this as text."
            cure = f"Write {raw}: and the note on a line of this chapter, or write \\[ for the bracket."
        reader.report.warning("footnote", reader.locator.find(raw), message, cure)
        return escape(raw)
    # Whatever the engine acts on stands in one passage, so such a note is repeated for each.
    key = id(written), reader.passage if any(map(_is_node, walk(written["children"]))) else None
    notes = reader.footnotes.used
    if key not in notes:
        keep_marks_out(written["children"])
        with reader.reading(written.get("included") or reader.own_source), reader.locator.aside():
            notes[key] = UsedNote(len(notes) + 1, reader.content(written["children"]))
    used = notes[key]
    used.marks.append(reader.passage)
    own, note = (_anchor(reader, used.number, mark, []) for mark in (len(used.marks), 0))
    return Mark(used.number, own, note)


def _is_node(token: Token) -> bool:
    return token["type"] == "tag" or (token["type"] == "link" and not is_remote(token["attrs"]["url"]))


def _warn_of_unused_notes(reader: ChapterReader) -> None:
    """An included file's notes may be there for other chapters."""
    locator = reader.own_source.locator
    for namesakes in reader.footnotes.written.values():
        own = [note for note in namesakes if "included" not in note][:_MOST_NAMESAKES_TOLD]
        for position, note in enumerate(own):
            if note.get("is_used"):
                continue
            mark = f"[^{note['name']}]"
            if position:
                message, cure = f"This chapter already has a note {mark}.", "Give this one another name."
            else:
                message = "Nothing refers to this note, so readers will not see it."
                cure = f"Put {mark} in this chapter's text, or remove the note."
            earlier = sum(other["name"] == note["name"] for other in own[:position])
            reader.report.warning("footnote", locator.peek(f"{mark}:", earlier), message, cure)


TOKENS: dict[str, Read] = {"footnote_mark": _read_mark}
