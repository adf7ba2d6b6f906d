"""`{order}`: put a shuffled list back into the author's sequence."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Content
from ssg.diagnostics import Place, Problem
from ssg.fingerprint import shuffled
from ssg.puzzles.contract import Board, Chosen, Draft, Kind, Response, by_position
from ssg.syntax.key_text import key_text
from ssg.syntax.tags import Tag, Token, walk
from ssg.syntax.visible import comparable, is_comment, visible_text

FEWEST_ITEMS, MOST_ITEMS = 3, 20

_BLOCK_MARKERS = (
    (re.compile(r"([-*_])(\s*\1){2,}$|=+$"), "be a rule or an underline", "Remove the line."),
    (
        re.compile(r"[-*+•](\s|$)"),
        "begin with a list marker",
        "Remove the marker: each line is an item already.",
    ),
    (
        re.compile(r"[0-9]{1,9}[.)](\s|$)"),
        "begin with a list marker",
        "Remove the number, which would give the order away. To keep a date, write it as 1914\\.",
    ),
    (re.compile(r"#{1,6}(\s|$)"), "be a heading", "Remove the #, or write \\# to keep it."),
    (re.compile(r">"), "be a block quotation", "Remove the >, or write \\> to keep it."),
    (re.compile(r"```[^`]*$|~~~"), "be a code block", "Use `single backticks` within the line."),
)
_MARKER = re.compile(r"(?i:step |[(\[#])?([0-9]+|[A-Za-z]+)(?:[.:)\]]\D| [-–—] )")
_LETTER_MARKER = re.compile(r"\(?[A-Za-z]\)\s")
_SERIES = (
    [str(number) for number in range(1, MOST_ITEMS + 1)],
    ascii_lowercase,
    [
        tens + ones
        for tens in ("", "x", "xx")
        for ones in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
    ][1:],
)


class Item(NamedTuple):
    text: str
    html: Content
    key_text: str


def _read(draft: Draft) -> Board:
    reader = draft.reader
    items: list[Item] = []
    seen: dict[str, Place] = {}
    lines = [token for token in draft.body if token["type"] == "line"]
    for token in draft.body:
        with reader.report.catching():
            if token["type"] == "tag":
                raise _no_tags(token["tag"])
            if token["type"] == "line":
                items.append(_read_item(reader, token, seen))
    if not FEWEST_ITEMS <= len(lines) <= MOST_ITEMS:
        message = f"An ordering puzzle needs {FEWEST_ITEMS} to {MOST_ITEMS} items, and this has {len(lines)}."
        few = len(lines) < FEWEST_ITEMS
        cure = "Add items, one to a line, in the right order." if few else "Split it into two puzzles."
        raise Problem("order-count", draft.tag.place, message, cure)

    if items and _are_numbered([item.text for item in items]):
        message = "These items are numbered or lettered, which gives the order away."
        reader.report.warning("order-item", lines[0]["place"], message, "Remove the numbers or letters.")
    elif lettered := next((line for line in lines if _LETTER_MARKER.match(line["raw"])), None):
        message = "This item begins with a list's letter, which gives its place away."
        reader.report.warning("order-item", lettered["place"], message, "Remove the letter.")

    solution = [item.key_text for item in items]
    listed = shuffled(items, solution, *reader.seed)
    if listed == items:
        listed = listed[1:] + listed[:1]
    places = [listed.index(item) for item in items]
    check = Chosen(len(items), [places])
    answer = [item.text for item in items]
    response = Response(names=by_position(item.text for item in listed), type="sequencing")
    return Board(
        places, {"items": listed}, solution, answer, check=check, is_sequence=True, response=response
    )


def _are_numbered(texts: list[str]) -> bool:
    markers = [found[1].lower() if (found := _MARKER.match(text)) else "" for text in texts]
    return any(markers == list(series[: len(markers)]) for series in _SERIES)


def _read_item(reader: ChapterReader, line: Token, seen: dict[str, Place]) -> Item:
    place: Place = line["place"]
    tokens = reader.parser.line(line["raw"])
    for marker, fault, cure in _BLOCK_MARKERS:
        if marker.match(line["raw"]):
            raise Problem("order-item", place, f"An item cannot {fault}.", cure)
    for token in walk(tokens):
        if token["type"] == "tag":
            raise _no_tags(token["tag"])
        if token["type"] == "image":
            raise Problem("order-item", place, "An item cannot hold a picture.", "Put it above the puzzle.")
        if token["type"] == "inline_html" and not is_comment(token):
            cure = "Use *emphasis* or `code`, or write \\< to mean the character."
            raise Problem("order-item", place, "An item cannot hold raw HTML.", cure)
    text = visible_text(tokens)
    if not comparable(text):
        raise Problem(
            "order-item", place, "This item has no visible text.", "Write some, or remove the line."
        )
    if (first := seen.setdefault(comparable(text), place)) != place:
        message = f"Without its formatting, this item reads the same as the one on line {first.line}."
        raise Problem("order-duplicate", place, message, "Reword one, so that readers can tell them apart.")
    return Item(text, reader.content(tokens), key_text(tokens))


def _no_tags(tag: Tag) -> Problem:
    message = f"{tag} cannot stand among the items of an ordering puzzle."
    return Problem("misplaced-tag", tag.place, message, "Move it outside {order} … {endorder}.")


KIND = Kind(
    "order",
    "The reader puts shuffled lines back into the order in which you wrote them.",
    '{order "Put the steps in order"}\nUntie the cover.\nClip on the rope.\nHaul up the sail.\n{endorder}',
    _read,
    holds="lines",
    unlocks=False,
    takes_any_results=False,
)
