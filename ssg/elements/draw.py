"""`{draw}`: one of several passages, picked at random on each arrival."""

from typing import Any

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Content, Json, Node, element
from ssg.diagnostics import Problem
from ssg.elements.tag_options import read_options
from ssg.model import Trait
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.tags import Tag, Token, sections
from ssg.syntax.visible import is_blank

DRAW = TagEntry(
    "draw",
    "Shows one of its passages, picked at random each time that the reader arrives.",
    "{draw}\n{option}\nIt is raining.\n{option}\nThe sun is out.\n{enddraw}",
    holds="markdown",
)
OPTION = TagEntry(
    "option",
    "Begins one of the passages that a draw picks from.",
    "{draw}\n{option weight 3}\nThe net is empty.\n{option}\nA herring!\n{enddraw}",
    options=(Option("weight", "number", "It is this many times as likely as an option without a weight."),),
    inside=("draw",),
    divides=True,
)


@element
class Draw(Node):
    type = "draw"
    lasts_a_visit = True

    key: str
    weights: list[float]

    def _rules(self) -> dict[str, Json]:
        return {"key": self.key, "weights": self.weights}

    @property
    def needs_game(self) -> bool:
        return True


@element
class DrawOption(Node):
    type = "option"

    of: int
    position: int
    html: Content

    @property
    def template(self) -> str:
        return "elements/passage"

    def view(self) -> dict[str, Any]:
        return {"when": [self.index], "html": self.html}

    def _rules(self) -> dict[str, Json]:
        return {"of": self.of, "position": self.position}


def _read_draw(reader: ChapterReader, token: Token) -> Content:
    tag: Tag = token["tag"]
    with reader.report.catching():
        read_options(reader, tag, DRAW)
    lead, options = sections(token["children"], "option")
    if not options or not all(map(is_blank, lead)):
        reader.content(lead)  # For the errors in it.
        message = "Everything in a draw belongs to an {option}, and it needs at least one."
        reader.report.error("draw-options", tag.place, message, "Put {option} on the line after {draw}.")
    reader.traits.add(Trait.DRAW)
    weights = [_weight(reader, option) for option, _ in options]
    draw = reader.add(Draw(*reader.slot(), tag.place, "", reader.identity("draw", ""), weights))
    drawn = []
    for position, (option, tokens) in enumerate(options):
        slot = reader.slot()
        content = reader.content_inside(slot, tokens)
        drawn.append(reader.add(DrawOption(*slot, option.place, option.text, draw.index, position, content)))
    return Content(drawn)


def _weight(reader: ChapterReader, option: Tag) -> float:
    with reader.report.catching():
        weight = read_options(reader, option, OPTION).get("weight", 1)
        if weight <= 0:
            raise Problem(
                "bad-tag", option.place, "A weight must be above 0.", "Raise it, or remove the option."
            )
        return float(weight) if weight % 1 else int(weight)
    return 1


TAGS: Tags = {DRAW: _read_draw, OPTION: None}
