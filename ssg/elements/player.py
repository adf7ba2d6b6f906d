"""`{player:field}` and `{clues}`: what differs from one player's packet to the next."""

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Content, Element, element
from ssg.elements.tag_options import read_options
from ssg.model import Wording
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.tags import Tag, Token

PLAYER = TagEntry(
    "player:",
    "Shows one of the player's fields, which differs from one printed packet to the next.",
    "Dear {player:name}, you are expected at eight.",
    leading=(Option("field", "field", "This is a name under `player` in the settings.", bare=True),),
    in_sentence=True,
)
CLUES = TagEntry(
    "clues",
    "Shows this player's share of the clues of a grid.",
    '{clues "grid-id"}\n\n{grid "Who lives where?"}\n{id "grid-id"}\n{category "Floor" "1" "2"}\n'
    '{category "Lodger" "Ada" "Ben"}\n{clue Ada = 2 "Ada lives upstairs."}\n{endgrid}',
    leading=(Option("grid", "text", "This is the id of the grid.", bare=True),),
    in_sentence=True,
)


@element
class Clues(Element):
    clues: list[Content]
    in_sentence: bool

    @property
    def template(self) -> str:
        return "elements/clues"


def clues_for(reader: ChapterReader, tag: Tag) -> list[Wording]:
    """What a `{clues}` tag stands for. If no grid has that name, the story's checks will say so."""
    name = read_options(reader, tag, CLUES)["grid"]
    reader.refer("clues", name.text, name.place)
    return reader.dealt.get(name.text, [Wording(f"the clues of {name.source}", name.place)])


def _read_clues(reader: ChapterReader, token: Token) -> Clues:
    clues = [reader.content(reader.parser.quoted(wording)) for wording in clues_for(reader, token["tag"])]
    return Clues(clues, token.get("in_sentence", False))


# A field needs no reading: it is plain text by the time that tags are nested.
TAGS: Tags = {PLAYER: None, CLUES: _read_clues}
