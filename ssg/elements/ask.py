"""`{ask}`: the reader types a text variable or selects a dropdown."""

from ssg.diagnostics import Problem
from ssg.syntax.formula import read_variable
from ssg.syntax.options import TagReader
from ssg.syntax.tags import Tag, TagRule, Token
from ssg.syntax.writer import Writer


def _write_ask(writer: Writer, token: Token) -> str:
    tag: Tag = token["tag"]
    reader = TagReader(tag, '{ask "Your name?" into game:name}')
    question_html, question = writer.wording(reader.quoted("a question"), "The question", links="outside")
    reader.expect("into")
    place = reader.place
    variable = read_variable(writer, reader)
    reader.finish()
    if variable.type not in ("text", "dropdown"):
        message = f"{{ask}} fills a text or dropdown variable, but game:{variable.name} is a {variable.type}."
        raise Problem("formula-type", place, message, "Change its type, or offer choices that set it.")
    writer.parts.update(("elements/ask", "parts/field"))
    node = writer.add_node("ask", tag.place, {"fact": variable.fact}, question)
    field = f"ssg-{writer.identity('ask', question)}"
    return writer.template(
        "elements/ask", node=node, id=field, question=question_html, options=variable.options
    )


TAGS = {"ask": TagRule(_write_ask)}
