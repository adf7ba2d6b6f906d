"""`{draw}`: one of several passages, picked at random on each arrival."""

from ssg.diagnostics import Problem
from ssg.syntax.options import TagReader
from ssg.syntax.tags import Tag, TagRule, Token, sections
from ssg.syntax.visible import is_blank
from ssg.syntax.writer import Writer


def _write_draw(writer: Writer, token: Token) -> str:
    tag: Tag = token["tag"]
    with writer.report.catching():
        TagReader(tag, "{draw}").finish()
    lead, options = sections(token["children"], "option")
    if not options or not all(map(is_blank, lead)):
        writer.html(lead)  # For the errors in it.
        message = "Everything in a draw belongs to an {option}, and it needs at least one."
        writer.report.error("draw-options", tag.place, message, "Put {option} on the line after {draw}.")
    writer.parts.add("engine/draw")
    weights = [_weight(writer, option) for option, _ in options]
    draw = writer.add_node("draw", tag.place, {"key": writer.identity("draw", ""), "weights": weights})
    markup = []
    for position, (option, tokens) in enumerate(options):
        with writer.passage("option", option.place, {"of": draw, "position": position}, option.text) as node:
            markup.append(writer.template("elements/passage", when=[node], html=writer.html(tokens)))
    return "".join(markup)


def _weight(writer: Writer, option: Tag) -> float:
    with writer.report.catching():
        weight = TagReader(option, "{option weight 3}").options({"weight": TagReader.number}).get("weight", 1)
        if weight <= 0:
            raise Problem(
                "bad-tag", option.place, "A weight must be above 0.", "Raise it, or remove the option."
            )
        return float(weight) if weight % 1 else int(weight)
    return 1


TAGS = {"draw": TagRule(_write_draw, block=True), "option": TagRule(belongs_in="{draw} or {pick}")}
