"""Within a sentence, a link, a choice or a reveal is only its words. Without any, it cannot be pressed."""

import html
import re

from ssg.chapter.reader import ChapterReader
from ssg.content import Content, Element, Formula, results
from ssg.elements.conditional import Branch
from ssg.elements.conditions import any_of, may_fail, or_false
from ssg.elements.values import Show, Value
from ssg.model import Settings
from ssg.syntax.visible import comparable

_FORMATTING = re.compile(r"</?(?:em|strong|del|br)\s*/?>")


def when_worded(reader: ChapterReader, label: Content) -> Formula | None:
    """The condition under which a label has something to show. None if it always has."""
    condition = _shows_something(label, reader.settings)
    if condition is True:
        return None
    reader.parts.add("elements/worded")
    return condition


def _shows_something(content: Content, settings: Settings) -> Formula:
    tests: list[Formula] = []
    # From the last branch of each {if} to its first, which decides whether the others count.
    otherwise: Formula = False
    for piece in reversed(content):
        if not isinstance(piece, Branch):
            tests.append(_is_visible(piece, settings))
            continue
        own = _shows_something(piece.html, settings)
        is_decisive = piece.condition is not None and own is not otherwise
        otherwise = ["IF", or_false(piece.condition, settings), own, otherwise] if is_decisive else own
        if piece.after is None:
            tests.append(otherwise)
            otherwise = False
    return any_of(tests)


def _is_visible(piece: str | Element, settings: Settings) -> Formula:
    if isinstance(piece, str):
        return bool(comparable(html.unescape(_FORMATTING.sub("", piece))))
    if not isinstance(piece, Value | Show):
        return True
    shown = piece.formula if isinstance(piece, Show) else ["get", piece.fact]
    texts = [["get", one.fact] for one in settings.variables.values() if one.type in ("text", "dropdown")]
    if any(isinstance(one, str) or one in texts for one in results(shown)):
        return or_false(["!=", shown, ""], settings)
    return ["IFERROR", ["=", shown, shown], False] if may_fail(shown, settings) else True
