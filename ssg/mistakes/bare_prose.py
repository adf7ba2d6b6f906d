"""A source with all that is not prose blanked out, so that a search finds each thing at its own place."""

import re
from itertools import accumulate

from ssg.chapter.reader import ChapterReader
from ssg.syntax.addresses import Locator
from ssg.syntax.tags import Token, walk

BLANK = "\x1a"

_NOT_PROSE = (
    r"^(?:[ \t>]|[-+*] |[0-9]+[.)] )*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)"
    r"(?s:.*?)(?:\n[ \t>]*+(?P=fence)[`~]*+[ \t]*+$|\Z)"
    r"|\\[!-/:-@\[-`{-~]"
    r"|(?P<code>(?P<ticks>`++)(?:[^`\n]++|\n(?![ \t]*+\n)|(?!(?P=ticks)(?!`))`++){0,200}+(?:(?P=ticks)))|`++"
    r"|\]\([^\s()]*+\)|<(?i:https?):[^\s<>]*+>|<!--"
)
_RAW_CODE = r"<(?P<element>script|style|pre|code)\b(?s:.*?)(?:</(?P=element)>|\Z)"
_INDENTED = re.compile(r"^[ >]*?(?: {4}|\t).*", re.M)


def bare_prose(
    reader: ChapterReader, locator: Locator, tokens: list[Token], keeps_escapes: bool = False
) -> str:
    """Code, comments, escapes, addresses, tags, gaps and maths become `BLANK`, character for character."""
    text = _without_tags(reader, locator, tokens)
    code = {
        line.strip(" \t>")
        for token in walk(tokens)
        if token.get("style") == "indent"
        for line in token["raw"].split("\n")
    }

    def unless_prose(line: re.Match[str]) -> str:
        is_code = locator.text[line.start() : line.end()].strip(" \t>") in code
        return BLANK * len(line[0]) if is_code else line[0]

    text = _INDENTED.sub(unless_prose, text) if code else text
    pattern = re.compile(_NOT_PROSE + f"|{_RAW_CODE}" * reader.settings.html, re.M)
    # Past the last end of a comment, each opening would cost a search of the whole text.
    last, pieces, position = text.rfind("-->"), [], 0
    while found := pattern.search(text, position):
        start, end = found.span()
        if found[0] == "<!--":
            start, end = (start, text.index("-->", end - 2) + 3) if start < last else (end, end)
        elif keeps_escapes and found[0].startswith("\\"):
            start = end
        # A pipe divides a table's cells even within code.
        pieces += [text[position:start], re.sub("[^\n|]" if found["code"] else ".", BLANK, text[start:end])]
        position = end
    return "".join(pieces) + text[position:]


def _without_tags(reader: ChapterReader, locator: Locator, tokens: list[Token]) -> str:
    spans = [(one.place, one.text) for one in reader.scanner.tags]
    spans += [(one.place, one.text) for one in reader.scanner.maths]
    # A match's decoy begins with an arrow.
    spans += [(token["place"], "->") for token in walk(tokens) if token["type"] == "line"]
    starts = [0, *accumulate(len(line) + 1 for line in locator.text.split("\n"))]
    characters = list(locator.text)
    for place, typed in spans:
        row = place.line - locator.first_line
        if place.file == locator.file and 0 <= row < len(starts):
            start = starts[row] + place.column - 1
            if locator.text.startswith(typed, start):
                characters[start : start + len(typed)] = re.sub(".", BLANK, typed)
    return "".join(characters)
