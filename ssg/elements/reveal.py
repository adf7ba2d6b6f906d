"""`{reveal}`: a button that opens a passage."""

from functools import partial

from markupsafe import Markup

from ssg.diagnostics import Problem
from ssg.syntax.formula import read_assignments
from ssg.syntax.options import TagReader
from ssg.syntax.tags import Tag, TagRule, Token
from ssg.syntax.writer import Writer

_USAGE = '{reveal "Search the desk" set game:gold += 1}'


def _write_reveal(writer: Writer, token: Token) -> str:
    tag: Tag = token["tag"]
    label_html, label, assignments = Markup(), "", None
    with writer.report.catching():
        options = TagReader(tag, _USAGE).options(
            {"": TagReader.quoted, "set": partial(read_assignments, writer)}
        )
        if "" not in options:
            raise Problem(
                "bad-tag", tag.place, "{reveal} needs a label in quotes.", f"Write it like this: {_USAGE}"
            )
        label_html, label = writer.wording(options[""], "A reveal's label", links="none")
        assignments = options.get("set")
    writer.parts.add("elements/reveal")
    node = writer.add_node(
        "reveal", tag.place, {"key": writer.identity("reveal", label), "set": assignments}, label
    )
    with writer.passage("passage", tag.place, {"of": node}) as passage:
        html = writer.html(token["children"])
    return writer.template("elements/reveal", node=node, passage=passage, text=label_html, html=html)


TAGS = {"reveal": TagRule(_write_reveal, block=True)}
