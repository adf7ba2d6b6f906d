"""`{chat}`: lines of `Name: text`, shown as bubbles."""

import re

from ssg.chapter.reader import ChapterReader, Read, Tags
from ssg.content import Content, Element, element
from ssg.elements.conditional import DIVIDERS, filling_branches, only_conditions, read_branches
from ssg.elements.tag_options import read_options
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.tags import Token, tag_name
from ssg.syntax.visible import caseless, comparable, is_blank, visible_text

CHAT = TagEntry(
    "chat",
    "Shows lines of a name, a colon and some text as chat bubbles.",
    '{chat me "Ada"}\nAda: Are you there?\nBen: On my way.\n{endchat}',
    options=(Option("me", "wording", "This speaker's bubbles stand on the other side."),),
    holds="lines",
)
# Not the one in a time such as 10:45.
_COLON = re.compile(r"(?<![0-9])[:：]|[:：](?![0-9])")


@element
class Chat(Element):
    html: Content

    @property
    def template(self) -> str:
        return "elements/chat"


@element
class Message(Element):
    name: Content
    text: Content
    mine: bool
    when: list[int] | None
    """If all that is said is conditional, the branches that say something."""

    @property
    def template(self) -> str:
        return "elements/message"


def _read_chat(reader: ChapterReader, token: Token) -> Chat:
    me = ""
    with reader.report.catching():
        options = read_options(reader, token["tag"], CHAT)
        me = visible_text(reader.parser.quoted(options["me"])) if "me" in options else ""
    reader.parts.add("elements/chat")
    return Chat(reader.content(_messages(reader, token["children"], me)))


def _messages(reader: ChapterReader, tokens: list[Token], me: str) -> list[Token]:
    messages = []
    for token in tokens:
        if token["type"] == "line":
            said = reader.parser.line(token["raw"], "prose")
            messages.append({"type": "message", "children": said, "place": token["place"], "me": me})
        elif tag_name(token) == "if":
            messages.append({**token, "children": _messages(reader, token["children"], me)})
        elif tag_name(token) in DIVIDERS:
            messages.append(token)
        elif token["type"] == "tag":
            message = f"{token['tag']} cannot stand in a chat, which holds only lines, {{if}} and values."
            reader.report.error("misplaced-tag", token["tag"].place, message, "Move it below {endchat}.")
    return messages


def _read_message(reader: ChapterReader, line: Token) -> Message | Content:
    tokens: list[Token] = line["children"]
    if only_conditions(tokens):
        # The condition is around the whole line, name and all.
        conditions = (
            read_branches(reader, token, "passage", lambda _, inner: [{**line, "children": inner}])
            for token in tokens
            if not is_blank(token)
        )
        return Content(branch for branches in conditions for branch in branches)
    name, text = _split_at_colon(tokens)
    if not comparable(visible_text(name)) or all(map(is_blank, text)):
        reader.report.error(
            "chat-line", line["place"], "A chat line is a name, a colon and some text.", "Write Ada: Hello."
        )
    speaker, said = reader.content(name), reader.content(text)
    return Message(
        speaker, said, caseless(visible_text(name)) == caseless(line["me"]), filling_branches(said)
    )


def _split_at_colon(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    for index, token in enumerate(tokens):
        if token["type"] == "text" and _COLON.search(token["raw"]):
            before, after = _COLON.split(token["raw"], maxsplit=1)
            return [*tokens[:index], {**token, "raw": before}], [
                {**token, "raw": after.lstrip()},
                *tokens[index + 1 :],
            ]
    return [], tokens


TAGS: Tags = {CHAT: _read_chat}
TOKENS: dict[str, Read] = {"message": _read_message}
