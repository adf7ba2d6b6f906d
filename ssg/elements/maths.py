"""Maths is finished markup, because it is the same on screen and on paper."""

import re

from markupsafe import Markup

from ssg.chapter.reader import ChapterReader, Read
from ssg.syntax.tags import Token

_DRAWN = re.compile(r"<semantics>.*?(?=<annotation)", re.S)


def without_markup(markup: str) -> str:
    """Taking away only the tags would turn a half into 12."""
    return Markup(_DRAWN.sub("", markup)).striptags()


def _read_maths(reader: ChapterReader, token: Token) -> str:
    if "fault" in token:
        reader.report.extend([token["fault"]])
    reader.parts.add("prose/maths")
    return str(token.get("html", ""))


TOKENS: dict[str, Read] = {"maths": _read_maths}
