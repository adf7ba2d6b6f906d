"""`{style}`, `{after}` and `{sound}`: how text looks, when it appears and what is heard."""

import re
from itertools import takewhile

from ssg import limits
from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Content
from ssg.diagnostics import Place, Problem
from ssg.elements.tag_options import read_options
from ssg.source.media import media_id, suffixes_of
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.options import Quoted
from ssg.syntax.scanner import A_QUOTE
from ssg.syntax.tags import Tag, Token

_SOUND_SUFFIX = "|".join(map(re.escape, suffixes_of(("audio/",))))
STYLE = TagEntry(
    "style",
    "Gives words or paragraphs a look, such as `quiet`, `loud`, `hand` or `red`.",
    'She whispers {style "quiet"}not now{endstyle}.',
    leading=(Option("name", "text", "This names one style, or several with spaces between.", bare=True),),
    holds="markdown",
    in_sentence=True,
    only_before=A_QUOTE,
    needs_closer=True,
)
AFTER = TagEntry(
    "after",
    "Holds its text back for some seconds, or until the reader presses anything.",
    "You knock.\n\n{after 2}\nNobody comes.\n{endafter}",
    leading=(Option("seconds", "number", "The text appears after this many seconds.", bare=True),),
    holds="markdown",
    in_sentence=True,
    only_before=r"\s*+[-.0-9][^{}\n]*+\}",
    needs_closer=True,
    simplest="{after 2}, and close it with {endafter}",
)
SOUND = TagEntry(
    "sound",
    "Plays a sound once, when the text around it appears.",
    '{sound "rain.mp3"}\nThe storm breaks.',
    leading=(Option("file", "file", "This is a sound file in the story's folder.", bare=True),),
    in_sentence=True,
    only_before=rf"{A_QUOTE}[^{{}}\n]*?(?:{_SOUND_SUFFIX})[\"“”]",
)


def _around(reader: ChapterReader, token: Token, attributes: str) -> Content:
    name = "span" if token.get("in_sentence") else "div"
    return Content([f"<{name} {attributes}>", *reader.content(token["children"]), f"</{name}>"])


def _names_in(quoted: Quoted, place: Place) -> str:
    if not re.fullmatch(r"[\w-]+( [\w-]+)*", names := " ".join(quoted.text.split())):
        message = "A style's name has only letters, digits, - and _."
        raise Problem("bad-tag", place, message, f"Write it like this: {STYLE.usage}")
    return names


def _read_style(reader: ChapterReader, token: Token) -> Content:
    names = ""
    with reader.report.catching():
        names = read_options(reader, token["tag"], STYLE, name=_names_in)["name"]
    reader.parts.add("prose/styles")
    return _around(reader, token, f'data-style="{names}"')


def _seconds_of(reader: ChapterReader, tag: Tag) -> float:
    with reader.report.catching():
        if 0 <= (seconds := float(read_options(reader, tag, AFTER)["seconds"])) <= limits.DELAY_SECONDS:
            return seconds
        message = f"A delay is from 0 to the limit of {limits.DELAY_SECONDS} seconds."
        raise Problem("limit", tag.place, message, "To count down a longer time, use the timer.")
    return 0


def _read_after(reader: ChapterReader, token: Token) -> Content:
    """One within another waits for that too, unless a reveal or the like stands between them."""
    around = takewhile(lambda tag: tag.name in ("after", "style", "if"), reversed(reader.open_tags))
    seconds = sum(_seconds_of(reader, tag) for tag in around if tag.name == "after")
    reader.parts.add("prose/after")
    return _around(reader, token, f'data-after style="--after:{seconds:g}s"')


def _read_sound(reader: ChapterReader, token: Token) -> str:
    file: Quoted = read_options(reader, token["tag"], SOUND)["file"]
    path = reader.path_of(file.text)
    reader.refer("sound", path, file.place)
    reader.parts.update(("parts/sound", "prose/cues"))
    return f'<span data-cue="{media_id(path)}"></span>'


TAGS: Tags = {STYLE: _read_style, AFTER: _read_after, SOUND: _read_sound}
