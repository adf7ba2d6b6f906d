"""`{player:field}` and `{clues}`: what differs from one player's packet to the next."""

from dataclasses import dataclass

from ssg.chapter.reader import ChapterReader, TagRule
from ssg.content import Content, Element
from ssg.syntax.tags import Token


@dataclass(frozen=True)
class Clues(Element):
    clues: list[Content]
    in_sentence: bool

    @property
    def template(self) -> str:
        return "elements/clues"


def _read_clues(reader: ChapterReader, token: Token) -> Clues:
    clues = [reader.content(reader.parser.quoted(wording)) for wording in reader.clues_for(token["tag"])]
    return Clues(clues, token.get("in_sentence", False))


# A field needs no reading: it is plain text by the time that tags are nested.
TAGS = {"player:": TagRule(in_sentence=True), "clues": TagRule(_read_clues, in_sentence=True)}
