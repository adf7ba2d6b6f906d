"""`{player:field}` and `{clues}`: what differs from one player's packet to the next."""

from ssg.syntax.tags import TagRule, Token
from ssg.syntax.writer import Writer


def _write_clues(writer: Writer, token: Token) -> str:
    clues = [writer.html(writer.parse_quoted(wording)) for wording in writer.clues_for(token["tag"])]
    return writer.template("elements/clues", clues=clues, in_sentence=token.get("in_sentence", False))


# A field needs no writing: it is plain text by the time that tags are nested.
TAGS = {"player:": TagRule(in_sentence=True), "clues": TagRule(_write_clues, in_sentence=True)}
