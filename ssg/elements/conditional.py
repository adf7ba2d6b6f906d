"""`{if}`: text, blocks and list items that show only while a condition holds."""

from collections.abc import Callable

from ssg.diagnostics import Problem
from ssg.model import Json
from ssg.syntax.formula import read_condition
from ssg.syntax.options import TagReader
from ssg.syntax.tags import Tag, TagRule, Token, sections, tag_name
from ssg.syntax.visible import is_blank
from ssg.syntax.writer import Writer

DIVIDERS = ("elseif", "else")


def write_branches(writer: Writer, token: Token, write: Callable[[int, list[Token]], str]) -> str:
    """Calls `write` with each branch's node and tokens."""
    first, later = sections(token["children"], *DIVIDERS)
    writer.parts.update(("engine/branch", "engine/formula"))
    markup, previous, final = [], None, None
    for tag, tokens in [(token["tag"], first), *later]:
        condition = None
        with writer.report.catching():
            condition = _read_branch(writer, tag, final)
        final = final or (tag if tag.name == "else" else None)
        with writer.passage("branch", tag.place, {"if": condition, "after": previous}, tag.text) as previous:
            markup.append(write(previous, tokens))
    return "".join(markup)


def _read_branch(writer: Writer, tag: Tag, final: Tag | None) -> Json:
    reader = TagReader(tag, "{else}" if tag.name == "else" else f"{{{tag.name} game:gold > 0}}")
    if final:
        message = f"{tag} comes after the {{else}} on line {final.place.line}, so it could never show."
        raise Problem(
            "misplaced-tag", tag.place, message, "Make {else} the last branch, or close with {endif}."
        )
    if tag.name == "else" and reader.next.text.lower() == "if":
        raise reader.expected("the end of the tag", "Write {elseif …} as one word.")
    condition = None if tag.name == "else" else read_condition(writer, reader)
    reader.finish()
    return condition


def _write_if(writer: Writer, token: Token) -> str:
    def write(node: int, tokens: list[Token]) -> str:
        if token.get("around_items"):
            for item in tokens:
                item["branches"] = [*token.get("branches", ()), node]
            return writer.html(tokens)
        html = writer.html(tokens)
        token.setdefault("filled_when", []).extend(filled_when(tokens) if only_conditions(tokens) else [node])
        template = "elements/phrase" if token.get("in_sentence") else "elements/passage"
        return writer.template(template, when=[node], html=html)

    return write_branches(writer, token, write)


def only_conditions(tokens: list[Token]) -> bool:
    return all(tag_name(token) == "if" or is_blank(token) for token in tokens)


def filled_when(tokens: list[Token]) -> list[int]:
    """The branches that put something into tokens that are only conditions, once those are written."""
    return [node for token in tokens for node in token.get("filled_when", ())]


TAGS = {
    "if": TagRule(_write_if, block=True, in_sentence=True),
    **dict.fromkeys(DIVIDERS, TagRule(belongs_in="{if}, in the same sentence or block", in_sentence=True)),
}
