"""`{scene}`: a picture with spots to press. Each leads to a chapter, or opens a passage below it."""

from dataclasses import field, replace
from typing import Any

from ssg import limits
from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Content, Formula, Json, Node, element
from ssg.diagnostics import Problem
from ssg.elements.areas import Area, is_covered
from ssg.elements.choice import ID, IF, LABEL, SET, TO, Choice, chapter_named
from ssg.elements.conditions import or_false
from ssg.elements.covers import when_uncovered
from ssg.elements.media import DESCRIPTION, read_picture
from ssg.elements.passage import Opener, Passage
from ssg.elements.tag_options import read_options
from ssg.fingerprint import fingerprint
from ssg.model import Trait
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.scanner import A_QUOTE
from ssg.syntax.tags import Tag, Token, sections
from ssg.syntax.visible import is_blank

_STUDY = '{scene "study.jpg" "A study with a desk and a tall window"}\n'
SCENE = TagEntry(
    "scene",
    "Shows a picture with spots that the reader can press.",
    _STUDY + '{spot "The window" at 60 10 25 50}\nIt is painted shut.\n{endscene}',
    leading=(
        Option("picture", "picture", "This is the picture's file.", bare=True, called="a picture's name"),
        DESCRIPTION,
    ),
    holds="markdown",
    only_before=A_QUOTE,
)
SPOT = TagEntry(
    "spot",
    "Marks a place on the picture, which opens the text below it or leads to a chapter.",
    _STUDY + '{spot "The desk" at 5 58 31 33 to desk.md if game:lamp set game:steps += 1}\n{endscene}',
    options=(
        LABEL._replace(help="This names the spot."),
        Option(
            "at",
            "area",
            "These are its left, top, width and height, in percentages of the picture.",
            required=True,
            if_missing='A spot needs "at" and four numbers, which say where it is on the picture.',
        ),
        TO._replace(help="It leads to this chapter, and has no text."),
        IF,
        SET,
        ID,
    ),
    inside=("scene",),
    divides=True,
    only_before=A_QUOTE,
)


@element
class Exit(Choice):
    """A spot with `to`."""

    area: Area
    uncovered: Formula | None = field(default=None, kw_only=True)
    """The part of its condition which says that later spots leave some of it."""

    @property
    def template(self) -> str:
        return "elements/exit"

    def view(self) -> dict[str, Any]:
        return {**super().view(), "area": self.area}


@element
class SpotPassage(Passage):
    type = "spot-passage"


@element
class Spot(Opener):
    """One without `to`. Like a reveal it makes its changes once, but it can be opened again."""

    type = "spot"

    passage: SpotPassage
    text: Content
    area: Area
    condition: Formula | None
    fact: str
    """Its scene's."""
    uncovered: Formula | None = field(default=None, kw_only=True)
    """As for an `Exit`."""

    @property
    def template(self) -> str:
        return "elements/spot"

    def view(self) -> dict[str, Any]:
        return {
            "node": self.index,
            "passage": self.passage.index,
            "text": self.text,
            "html": self.passage.html,
            "area": self.area,
            "conditional": self.condition is not None,
        }

    def _rules(self) -> dict[str, Json]:
        return {"key": self.key, "fact": self.fact, "if": self.condition, "set": self.changes}

    @property
    def test(self) -> Formula | None:
        return self.condition


@element
class Scene(Node):
    type = "scene"

    fact: str
    """Says which of its spots is open."""
    picture: Content
    caption: Content
    spots: tuple[Exit | Spot, ...]

    @property
    def template(self) -> str:
        return "elements/scene"

    def view(self) -> dict[str, Any]:
        spots = [{"node": spot.index, "area": spot.area, "html": Content([spot])} for spot in self.spots]
        return {"node": self.index, "picture": self.picture, "caption": self.caption, "spots": spots}

    def _rules(self) -> dict[str, Json]:
        return {"fact": self.fact}


def _read_scene(reader: ChapterReader, token: Token) -> Scene:
    tag: Tag = token["tag"]
    picture = Content()
    with reader.report.catching():
        given = read_options(reader, tag, SCENE)
        picture = Content([read_picture(reader, given["picture"], given["description"])])
    lead, written = sections(token["children"], "spot")
    if not written:
        cure = f"Add a line such as {SPOT.usage}, or show a plain picture with ![…](…)."
        reader.report.error("scene-spots", tag.place, "A scene needs at least one {spot}.", cure)
    elif len(written) > limits.SPOTS_IN_A_SCENE:
        message = f"This scene has {len(written)} spots, and the limit is {limits.SPOTS_IN_A_SCENE}."
        raise Problem("limit", tag.place, message, "Move some of them to a closer view, in another chapter.")
    reader.parts.add("parts/areas")
    reader.traits.add(Trait.SCENE)
    # Two pictures of one room may include the same spots, and a passage then stays open across them.
    with reader.within(written[0][0] if written else tag):
        slot, fact = reader.slot(), f"looking:{reader.result_key('scene', '')}"
    caption = reader.content(lead)
    spots: list[Exit | Spot] = []
    for spot, tokens in written:
        with reader.report.catching(), reader.within(spot):
            spots.append(_read_spot(reader, spot, tokens, fact))
    spots = [reader.add(_below(reader, spot, spots[at:])) for at, spot in enumerate(spots, 1)]
    return reader.add(Scene(*slot, tag.place, "", fact, picture, caption, tuple(spots)))


def _read_spot(reader: ChapterReader, tag: Tag, tokens: list[Token], fact: str) -> Exit | Spot:
    try:
        options = read_options(reader, tag, SPOT)
        area = options["at"]
    except Problem:
        reader.content(tokens)  # For the errors in it.
        raise
    text, label = reader.wording(options["label"], "A spot's label", links="none")
    condition, changes, name = options.get("if"), options.get("set", ()), options.get("id", "")
    slot, named = reader.slot(), name and fingerprint("id", name)
    has_text = not all(map(is_blank, tokens))
    if "to" in options:
        if has_text:
            reader.content(tokens)
            message = "This spot leads to a chapter, so the text below it could never show."
            cure = 'Move the text to that chapter or below {endscene}, or remove "to".'
            reader.report.error("scene-spots", tag.place, message, cure)
        reader.traits.update([Trait.CHOICE, *[Trait.ONCE] * bool(name)])
        to, anchor = chapter_named(reader, options["to"], options.place_of("to"))
        offer = {"excuse": None, "once": False, "in_sentence": False, "ends_passage": False}
        fields: dict[str, Any] = {**offer, "changes": changes, "name": name, "key": named, "area": area}
        return reader.add(Exit(*slot, tag.place, label, to, anchor, text, condition, **fields))
    if not has_text and not changes:
        cure = 'Write what the reader finds on the lines below it, or add "to" and a chapter.'
        reader.report.warning("empty-text", tag.place, "Pressing this spot shows and does nothing.", cure)
    reader.parts.add("elements/spot")
    key, own = named or reader.result_key("spot", label), reader.slot()
    passage = reader.add(SpotPassage(*own, tag.place, "", slot.number, reader.content_inside(own, tokens)))
    return reader.add(Spot(*slot, tag.place, label, key, changes, passage, name, text, area, condition, fact))


def _below(reader: ChapterReader, spot: Exit | Spot, later: list[Exit | Spot]) -> Exit | Spot:
    """While later spots cover it, it is not there for the keyboard or for `ssg check` either."""
    fixed = [one.area for one in later if one.condition in (None, spot.condition)]
    if is_covered(spot.area, fixed):
        message = f"Later spots cover all of “{spot.label}”, so nobody could press it."
        cure = "Where spots overlap the later one wins, so write the smaller one last."
        reader.report.error("bad-area", spot.place, message, cure)
        return spot
    if is_covered(spot.area, [one.on_a_phone if is_covered(one, [spot.area]) else one for one in fixed]):
        message = f"On a phone, the small spots inside “{spot.label}” grow to cover it."
        reader.report.warning("bad-area", spot.place, message, "Spread them out, or draw a closer view.")
    passing = [
        (one.area, or_false(one.condition, reader.settings))
        for one in later
        if one.condition not in (None, spot.condition, ["not", spot.condition])
        and spot.condition != ["not", one.condition]
    ]
    uncovered = when_uncovered(spot.area, fixed, passing) if passing else True
    if uncovered is True:
        return spot
    condition = uncovered if spot.condition is None else ["and", spot.condition, uncovered]
    return replace(spot, condition=condition, uncovered=uncovered)


TAGS: Tags = {SCENE: _read_scene, SPOT: None}
