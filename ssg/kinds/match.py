"""`{match}`: give each thing on the left its partner on the right."""

import re
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import unquote

from ssg.chapter.reader import ChapterReader
from ssg.content import Content
from ssg.diagnostics import Place, Problem
from ssg.fingerprint import shuffled
from ssg.puzzles.contract import Board, Chosen, Draft, Kind, Response, by_position
from ssg.puzzles.pictures import picture_digests
from ssg.puzzles.show_wrong import SHOW_WRONG, shows_wrong
from ssg.source.media import media_type
from ssg.syntax.tags import Tag, Token, walk
from ssg.syntax.visible import comparable, is_comment, visible_text

FEWEST_THINGS, MOST_THINGS = 2, 20
MOST_DECOYS = 10
_LONGEST_SYMBOL = 3

# An arrow that is escaped, or stands in code, a picture or a comment, divides nothing.
_ARROW = re.compile(r"\\.|(`++).*?\1|!\[[^\[\]]*+\]\([^()]*+\)|<!--.*?(?:-->|$)|(?P<arrow>--?>|→)")
_LIST_MARKER = re.compile(r"(?:[-*+•]|[0-9]{1,9}[.)])\s+\S")


class Card(NamedTuple):
    name: str
    """Its text, with each picture's description."""
    pictures: tuple[str, ...]
    html: Content
    place: Place


class Pair(NamedTuple):
    thing: Card | None
    """None for a decoy."""
    partner: Card


def _read(draft: Draft) -> Board:
    reader, place = draft.reader, draft.tag.place
    pairs: list[Pair] = []
    lines = [token for token in draft.body if token["type"] in ("line", "tag")]
    if len(lines) > MOST_THINGS + MOST_DECOYS:
        message = (
            f"A match may have {MOST_THINGS} pairs and {MOST_DECOYS} decoys, and this has {len(lines)} lines."
        )
        raise Problem("match-count", place, message, "Split it into two puzzles.")
    reader.report.read_all(lines, lambda line: pairs.append(_read_pair(reader, line, pairs)))
    answers = {thing.name: partner.name for thing, partner in pairs if thing}
    things = [thing for thing, _ in pairs if thing]
    partners = list({partner.name: partner for _, partner in pairs}.values())
    _check_counts(place, len(things), len(partners), decoys=len(pairs) - len(things))

    solution = [sorted(answers.items()), sorted(partner.name for partner in partners)]
    things, partners = (
        shuffled(sorted(cards, key=attrgetter("name")), solution, side, *reader.seed)
        for side, cards in enumerate((things, partners))
    )
    if [answers[thing.name] for thing in things] == [partner.name for partner in partners[: len(things)]]:
        partners = partners[1:] + partners[:1]
    names = [partner.name for partner in partners]
    indexes = [names.index(answers[thing.name]) for thing in things]
    is_shared = len(set(indexes)) < len(indexes)
    return Board(
        data={"answer": indexes, "partners": len(partners), "shared": is_shared},
        view={"things": things, "partners": partners, "shared": is_shared, "showwrong": shows_wrong(draft)},
        solution=solution,
        answer=[f"{thing.name} → {answers[thing.name]}" for thing in things],
        check=Chosen(len(partners), [indexes]),
        response=Response("given", by_position(names), [one.name for one in things], "matching", "parts"),
    )


def _check_counts(place: Place, things: int, partners: int, decoys: int) -> None:
    if not FEWEST_THINGS <= things <= MOST_THINGS:
        message = f"A match needs {FEWEST_THINGS} to {MOST_THINGS} things on the left, and this has {things}."
        is_few = things < FEWEST_THINGS
        cure = "Write a pair on each line: Heron -> fish" if is_few else "Split it into two puzzles."
        raise Problem("match-count", place, message, cure)
    if partners == 1:
        message = "Everything has the same partner, so there is nothing to choose."
        raise Problem("match-count", place, message, "Add another pair, or a decoy: -> gravel")
    if decoys > MOST_DECOYS:
        message = f"A match may have {MOST_DECOYS} decoys, and this has {decoys}."
        raise Problem("match-count", place, message, "Remove some.")


def _read_pair(reader: ChapterReader, line: Token, earlier: list[Pair]) -> Pair:
    if line["type"] == "tag":
        raise _no_tags(line["tag"])
    raw, place = line["raw"], line["place"]
    arrows = [found for found in _ARROW.finditer(raw) if found["arrow"]]
    if not arrows:
        cure = "Write each pair on one line: Heron -> fish. Other text goes above the puzzle."
        raise Problem("match-item", place, "This line has no -> between a thing and its partner.", cure)
    if arrows[1:]:
        cure = "Keep one. For an arrow that is part of the text, write &rarr; or put it in `backticks`."
        raise Problem("match-item", place, "This line has more than one arrow.", cure)
    left, right = raw[: arrows[0].start()].strip(), raw[arrows[0].end() :].strip()
    if _LIST_MARKER.match(left):
        cure = "Remove it, since each line is a pair already. To keep it, write \\- or 1914\\."
        raise Problem("match-item", place, "A pair cannot begin with a list marker.", cure)
    pair = Pair(_read_card(reader, left, place) if left else None, _read_card(reader, right, place))
    for other in earlier:
        _refuse_two_readings(pair, other)
    if twin := next((one for _, one in earlier if _differ_only_in_case(one.name, pair.partner.name)), None):
        message = (
            f'"{pair.partner.name}" and "{twin.name}" differ only by a capital, and so are two partners.'
        )
        reader.report.warning("match-capitals", place, message, "Write both alike to make a category.")
    return pair


def _read_card(reader: ChapterReader, source: str, place: Place) -> Card:
    tokens = reader.parser.line(source)
    for token in walk(tokens):
        if token["type"] == "tag":
            raise _no_tags(token["tag"])
        if token["type"] == "link" or (token["type"] == "inline_html" and not is_comment(token)):
            message = "Each side of a pair is a button, so it cannot hold a link or raw HTML."
            cure = "Use words, *emphasis*, `code` or a picture. Write \\< to mean the character."
            raise Problem("match-item", place, message, cure)
        if token["type"] == "image":
            _check_picture(token, place)
    if not (name := comparable(visible_text(tokens))):
        cure = "Every thing needs a partner after the arrow. For a decoy, leave the left side empty."
        raise Problem("match-item", place, "A side of this pair has nothing to see.", cure)
    return Card(name, picture_digests(reader, tokens, place), reader.content(tokens), place)


def _check_picture(image: Token, place: Place) -> None:
    if not (media_type(unquote(image["attrs"]["url"])) or "image/").startswith("image/"):
        message = "Each side of a pair is a button, so it cannot hold a player."
        raise Problem("match-item", place, message, "Put the recording above the puzzle.")
    if not comparable(visible_text(image["children"])):
        message = "This picture has no description, which is its name for screen readers and in the key."
        raise Problem("match-item", place, message, "Say what it shows: ![A vole](…).")


def _refuse_two_readings(pair: Pair, other: Pair) -> None:
    def refuse(fault: str, cure: str) -> Problem:
        message = f"{fault} on line {other.partner.place.line}."
        return Problem("match-duplicate", pair.partner.place, message, cure)

    if pair.thing and other.thing and _are_alike(pair.thing, other.thing):
        raise refuse(
            "The left side has the same text or picture as the one", "Make them differ, or remove one."
        )
    if _are_alike(pair.partner, other.partner):
        if not (pair.thing and other.thing):
            raise refuse("A decoy cannot be any other right side, and this is also", "Remove the decoy.")
        if (pair.partner.name, pair.partner.pictures) != (other.partner.name, other.partner.pictures):
            cure = "Write both alike to make a category, or give each its own picture and description."
            raise refuse("The right side shares only its text or its picture with the one", cure)


def _differ_only_in_case(one: str, other: str) -> bool:
    """A short one may be meant to, as CO and Co are."""
    return len(one) > _LONGEST_SYMBOL and one != other and one.lower() == other.lower()


def _are_alike(one: Card, other: Card) -> bool:
    return one.name == other.name or (bool(one.pictures) and one.pictures == other.pictures)


def _no_tags(tag: Tag) -> Problem:
    message = f"{tag} cannot stand among the pairs of a match."
    return Problem("misplaced-tag", tag.place, message, "Move it outside {match} … {endmatch}.")


KIND = Kind(
    "match",
    "The reader gives each thing on the left of an arrow its partner on the right.",
    '{match "Who eats what?"}\nHeron -> fish\nOwl -> voles\n{endmatch}',
    _read,
    options=(SHOW_WRONG,),
    holds="lines",
    needs_prompt_to_be_a_tag=True,
)
