"""`{choice}`: a way on, which may have a condition and assignments."""

from functools import partial
from urllib.parse import unquote

from ssg.diagnostics import Place, Problem
from ssg.source.discovery import chapter_id
from ssg.source.story_files import story_path
from ssg.syntax.addresses import anchor_for, page_address
from ssg.syntax.formula import read_assignments, read_condition
from ssg.syntax.options import TagReader
from ssg.syntax.tags import Tag, TagRule, Token
from ssg.syntax.writer import Writer

_USAGE = '{choice "Pay the toll" to bridge.md if game:gold >= 2 else "You are short." set game:gold -= 2}'


def _write_choice(writer: Writer, token: Token) -> str:
    tag: Tag = token["tag"]
    options = TagReader(tag, _USAGE).options(
        {
            "": TagReader.quoted,
            "to": _read_path,
            "if": partial(read_condition, writer),
            "else": TagReader.quoted,
            "set": partial(read_assignments, writer),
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
    target = chapter_id(story_path(writer.chapter, path)) if path else writer.chapter
    anchor = anchor_for(fragment)
    writer.refer("chapter", target, place, anchor)
    writer.parts.add("elements/choice")

    label_html, label = writer.wording(options[""], "A choice's label", links="none")
    excuse = writer.wording(options["else"], "The reason", links="outside")[0] if "else" in options else None
    rules = {"to": target, "anchor": anchor, "if": options.get("if"), "set": options.get("set")}
    node = writer.add_node("choice", tag.place, {**rules, "excused": excuse and True}, label)
    return writer.template(
        "elements/choice",
        node=node,
        href=page_address(target, anchor),
        text=label_html,
        conditional="if" in options,
        excuse=excuse,
    )


def _read_path(reader: TagReader) -> tuple[str, Place]:
    place = reader.place
    path = reader.quoted().text if reader.next.kind == "quoted" else reader.match(r"\S+")
    if not path:
        raise reader.expected("a chapter's file")
    if reader.next.text.lower() not in ("if", "else", "set") and reader.match(r"[^\"“]*\.(?i:md)\b"):
        whole = reader.tag.text[place.column - reader.tag.place.column : reader.position]
        raise Problem("bad-tag", place, "A path with spaces needs quotes.", f'Write to "{whole}".')
    return path, place


TAGS = {"choice": TagRule(_write_choice)}
