"""`{chat}`: lines of `Name: text`, shown as bubbles."""

import re
from functools import partial

from markupsafe import Markup

from ssg.diagnostics import Place
from ssg.elements.conditional import DIVIDERS, filled_when, only_conditions, write_branches
from ssg.syntax.options import TagReader
from ssg.syntax.tags import TagRule, Token, tag_name, written_by
from ssg.syntax.visible import caseless, comparable, is_blank, plain_text
from ssg.syntax.writer import Writer

# Not the one in a time such as 10:45.
_COLON = re.compile(r"(?<![0-9])[:：]|[:：](?![0-9])")


def _write_chat(writer: Writer, token: Token) -> str:
    me = ""
    with writer.report.catching():
        options = TagReader(token["tag"], '{chat me "Ada"}').options({"me": TagReader.quoted})
        me = plain_text(writer.parse_quoted(options["me"])) if options else ""
    writer.parts.add("elements/chat")
    return writer.template("elements/chat", html=writer.html(_messages(writer, token["children"], me)))


def _messages(writer: Writer, tokens: list[Token], me: str) -> list[Token]:
    messages = []
    for token in tokens:
        if token["type"] == "line":
            messages.append(written_by(partial(_write_line, writer, token, me), []))
        elif tag_name(token) == "if":
            messages.append({**token, "children": _messages(writer, token["children"], me)})
        elif tag_name(token) in DIVIDERS:
            messages.append(token)
        elif token["type"] == "tag":
            message = f"{token['tag']} cannot stand in a chat, which holds only lines, {{if}} and values."
            writer.report.error("misplaced-tag", token["tag"].place, message, "Move it below {endchat}.")
    return messages


def _write_line(writer: Writer, line: Token, me: str, _placeholder: Token) -> str:
    return _write_message(writer, writer.parse_line(line["raw"]), line["place"], me)


def _write_message(writer: Writer, tokens: list[Token], place: Place, me: str) -> str:
    if all(map(is_blank, tokens)):
        return ""
    if only_conditions(tokens):
        # The condition is around the whole line, name and all.
        def write(node: int, branch: list[Token]) -> str:
            return writer.template(
                "elements/passage", when=[node], html=Markup(_write_message(writer, branch, place, me))
            )

        return "".join(write_branches(writer, token, write) for token in tokens if not is_blank(token))
    name, text = _split_at_colon(tokens)
    if not comparable(plain_text(name)) or all(map(is_blank, text)):
        writer.report.error(
            "chat-line", place, "A chat line is a name, a colon and some text.", "Write Ada: Hello."
        )
    name_html, text_html = writer.html(name), writer.html(text)
    mine = caseless(plain_text(name)) == caseless(me)
    when = filled_when(text) if only_conditions(text) else None
    return writer.template("elements/message", name=name_html, text=text_html, mine=mine, when=when)


def _split_at_colon(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    for index, token in enumerate(tokens):
        if token["type"] == "text" and _COLON.search(token["raw"]):
            before, after = _COLON.split(token["raw"], maxsplit=1)
            return [*tokens[:index], {**token, "raw": before}], [
                {**token, "raw": after.lstrip()},
                *tokens[index + 1 :],
            ]
    return [], tokens


TAGS = {"chat": TagRule(_write_chat, block=True, raw_lines=True)}
