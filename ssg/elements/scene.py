"""`{scene}`: a picture with spots to press. Each leads to a chapter, or opens a passage below it."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ssg import limits
from ssg.chapter.reader import ChapterReader, TagRule
from ssg.content import Content, Formula, Json, Node
from ssg.diagnostics import Problem
from ssg.elements.areas import Area, is_covered, read_area
from ssg.elements.choice import Choice, chapter_named, read_id, read_path
from ssg.elements.conditions import or_false
from ssg.elements.covers import when_uncovered
from ssg.elements.media import read_picture
from ssg.elements.passage import Opener, Passage
from ssg.fingerprint import fingerprint
from ssg.model import Trait
from ssg.syntax.formula import read_assignments, read_condition
from ssg.syntax.options import TagCursor
from ssg.syntax.scanner import A_QUOTE
from ssg.syntax.tags import Tag, Token, sections
from ssg.syntax.visible import is_blank

_SCENE = '{scene "study.jpg" "A study with a desk and a tall window"}'
_SPOT = '{spot "The desk" at 5 58 31 33 to desk.md if game:lamp set game:steps += 1}'


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class SpotPassage(Passage):
    type = "spot-passage"


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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
        cursor = TagCursor(tag, _SCENE)
        file, description = cursor.quoted("a picture's name"), cursor.quoted("a description of the picture")
        cursor.finish()
        picture = Content([read_picture(reader, file, description)])
    lead, written = sections(token["children"], "spot")
    if not written:
        cure = f"Add a line such as {_SPOT}, or show a plain picture with ![…](…)."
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
        options = _options_of(reader, tag)
    except Problem:
        reader.content(tokens)  # For the errors in it.
        raise
    text, label = reader.wording(options[""], "A spot's label", links="none")
    area, condition = options["at"], options.get("if")
    changes, name = options.get("set", ()), options.get("id", "")
    slot, named = reader.slot(), name and fingerprint("id", name)
    has_text = not all(map(is_blank, tokens))
    if "to" in options:
        if has_text:
            reader.content(tokens)
            message = "This spot leads to a chapter, so the text below it could never show."
            cure = 'Move the text to that chapter or below {endscene}, or remove "to".'
            reader.report.error("scene-spots", tag.place, message, cure)
        reader.traits.update([Trait.CHOICE, *[Trait.ONCE] * bool(name)])
        to, anchor = chapter_named(reader, *options["to"])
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


def _options_of(reader: ChapterReader, tag: Tag) -> dict[str, Any]:
    options = TagCursor(tag, _SPOT).options(
        {
            "": TagCursor.quoted,
            "at": read_area,
            "to": read_path,
            "if": partial(read_condition, reader),
            "set": partial(read_assignments, reader),
            "id": partial(read_id, reader),
        }
    )
    if "at" not in options:
        message = 'A spot needs "at" and four numbers, which say where it is on the picture.'
        raise Problem("bad-tag", tag.place, message, f"Write it like this: {_SPOT}")
    return options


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


TAGS = {
    "scene": TagRule(_read_scene, block=True, only_before=A_QUOTE, usage=_SCENE),
    "spot": TagRule(belongs_in="{scene}", only_before=A_QUOTE, usage=_SPOT),
}
