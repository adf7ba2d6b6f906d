"""`{game:name}` shows a variable, and `{set}` changes one on arrival."""

from functools import partial

from ssg.diagnostics import Problem
from ssg.syntax.formula import read_assignment, read_condition, read_variable_name
from ssg.syntax.options import TagReader
from ssg.syntax.tags import Tag, TagRule, Token
from ssg.syntax.writer import Writer


def _write_value(writer: Writer, token: Token) -> str:
    tag: Tag = token["tag"]
    reader = TagReader(tag, "{game:gold}")
    variable = read_variable_name(writer, reader, tag.place)
    reader.finish()
    writer.parts.add("elements/value")
    node = writer.add_node("value", tag.place, {"fact": variable.fact})
    return writer.template("elements/value", node=node, start=variable.start)


def _write_set(writer: Writer, token: Token) -> str:
    tag: Tag = token["tag"]
    reader = TagReader(tag, "{set game:gold += 5 if game:lucky}")
    assignment = read_assignment(writer, reader)
    options = reader.options({"if": partial(read_condition, writer)})
    if not token.get("top_level"):
        message = "{set} is applied on arrival, so it stands only at a chapter's top level."
        cure = "Move it out. To apply it only sometimes, use its own condition: {set … if CONDITION}."
        raise Problem("misplaced-tag", tag.place, message, cure)
    writer.parts.add("engine/set")
    writer.add_node("set", tag.place, {"set": [assignment], "if": options.get("if")}, tag.text)
    return ""


TAGS = {"game:": TagRule(_write_value, in_sentence=True), "set": TagRule(_write_set)}
