"""`{draw}`: one of several passages, picked at random on each arrival."""

from dataclasses import dataclass
from typing import Any

from ssg.chapter.reader import ChapterReader, TagRule
from ssg.content import Content, Json, Node
from ssg.diagnostics import Problem
from ssg.model import Trait
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag, Token, sections
from ssg.syntax.visible import is_blank


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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
        TagCursor(tag, "{draw}").finish()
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
        weight = TagCursor(option, "{option weight 3}").options({"weight": TagCursor.number}).get("weight", 1)
        if weight <= 0:
            raise Problem(
                "bad-tag", option.place, "A weight must be above 0.", "Raise it, or remove the option."
            )
        return float(weight) if weight % 1 else int(weight)
    return 1


TAGS = {"draw": TagRule(_read_draw, block=True), "option": TagRule(belongs_in="{fork}, {draw} or {pick}")}
