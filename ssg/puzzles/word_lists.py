"""The body of a crossword or a word search: a word on each line, and perhaps its clue after an arrow."""

import re
import unicodedata
from typing import NamedTuple

from ssg.content import Content
from ssg.diagnostics import Place, Problem
from ssg.puzzles.contract import Draft
from ssg.puzzles.letters import Speller, is_letter
from ssg.syntax.tags import Tag, Token, walk
from ssg.syntax.visible import comparable, is_comment, visible_text

FEWEST_WORDS, FEWEST_LETTERS, MOST_LETTERS = 2, 2, 25
_ARROW = re.compile("--?>|→")
_LIST_MARKER = re.compile(r"(?:[-*+•]|[0-9]{1,9}[.)])\s+")


class Word(NamedTuple):
    letters: str
    """In capitals, without spaces or punctuation."""
    written: str
    lengths: str
    """Of its words, as in "3, 5"."""
    clue: Content | None
    place: Place


def read_words(draft: Draft, most: int) -> list[Word]:
    lines = [token for token in draft.body if token["type"] in ("line", "tag")]
    if not FEWEST_WORDS <= len(lines) <= most:
        message = f"A {draft.tag.name} needs {FEWEST_WORDS} to {most} words, and this has {len(lines)}."
        cure = "Split it into two puzzles." if len(lines) > most else "Write one on each line."
        raise Problem("word-count", draft.tag.place, message, cure)
    words: list[Word] = []
    draft.reader.report.read_all(lines, lambda line: words.append(_read_word(draft, line, words)))
    return words


def direction_of(words: list[Word]) -> str:
    return "rtl" if unicodedata.bidirectional(words[0].letters[0]) in ("R", "AL") else "ltr"


def _read_word(draft: Draft, line: Token, earlier: list[Word]) -> Word:
    if line["type"] == "tag":
        raise _no_tags(draft, line["tag"])
    place = line["place"]
    if _LIST_MARKER.match(line["raw"]):
        raise Problem("word-item", place, "A word cannot begin with a list marker.", "Remove the marker.")
    left, *right = _ARROW.split(line["raw"], maxsplit=1)
    written = comparable(visible_text(_plain_tokens(draft, left, place)))
    spelled = Speller(draft.reader.settings.language).spell(written)
    parts = ["".join(filter(_fills_a_square, part)) for part in re.split(r"[\s-]+", spelled)]
    letters = "".join(parts)
    if not FEWEST_LETTERS <= len(letters) <= MOST_LETTERS:
        message = f"A word needs {FEWEST_LETTERS} to {MOST_LETTERS} letters, and this has {len(letters)}."
        raise Problem("word-item", place, message, "Write it like this: cloud -> It may rain on you.")
    if any(unicodedata.category(letter)[0] == "M" for letter in letters):
        message = f'"{written}" has signs that belong to other letters, and cannot have squares of their own.'
        raise Problem("word-item", place, message, "Use {gaps} or {riddle} for it.")
    if twin := next((one for one in earlier if one.letters == letters), None):
        raise Problem(
            "word-duplicate", place, f'"{written}" is already on line {twin.place.line}.', "Remove one."
        )
    clue = _plain_tokens(draft, right[0], place) if right else None
    if clue is not None and not comparable(visible_text(clue)):
        raise Problem("word-item", place, "There is no clue after this arrow.", "Write one.")
    lengths = ", ".join(str(len(part)) for part in parts if part)
    return Word(letters, written, lengths, draft.reader.content(clue) if clue else None, place)


def _fills_a_square(character: str) -> bool:
    return is_letter(character) or character in "0123456789"


def _plain_tokens(draft: Draft, source: str, place: Place) -> list[Token]:
    tokens = draft.reader.parser.line(source.strip())
    for token in walk(tokens):
        if token["type"] == "tag":
            raise _no_tags(draft, token["tag"])
        if token["type"] in ("link", "image", "inline_html") and not is_comment(token):
            message = "A word or a clue cannot hold a link, a picture or raw HTML."
            raise Problem("word-item", place, message, "Put it above the puzzle.")
    return tokens


def _no_tags(draft: Draft, tag: Tag) -> Problem:
    message = f"{tag} cannot stand among the words of a {draft.tag.name}."
    return Problem(
        "misplaced-tag", tag.place, message, f"Move it outside {draft.tag} … {{end{draft.tag.name}}}."
    )
