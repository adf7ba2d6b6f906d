"""The chapters that a file holds. Nothing after this stage takes a chapter to be a file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ssg.diagnostics import Place, Problem, Report
from ssg.fingerprint import digest
from ssg.source.decoding import as_text
from ssg.source.discovery import SourceFile, chapter_id
from ssg.source.front_matter import CHAPTER_LINE, holds_only_settings
from ssg.source.story_files import story_path

_MENTION = re.compile(rb"\{\s*chapter|\0", re.I)
_OPENING = re.compile(
    rf"^(?:(?P<fence> {{0,3}}(?:`{{3,}}(?!.*`)|~{{3,}}))|(?P<comment> {{0,3}}<!--)|{CHAPTER_LINE})", re.M
)


class ChapterSource(NamedTuple):
    id: str
    text: str
    origin: Place
    """Where the text stands, from its first line to its last."""


def digest_of(source: ChapterSource) -> bytes:
    return digest(ascii((source.id, source.origin)).encode() + source.text.encode("utf-8", "surrogatepass"))


def may_hold_several(content: bytes) -> bool:
    """Spares most files being decoded. Those in UTF-16 have zeros in them."""
    return bool(_MENTION.search(content))


def chapters_in(file: SourceFile, content: bytes, report: Report) -> list[ChapterSource]:
    """The file's own chapter, and one for each `{chapter}`.

    A file that cannot be decoded is one empty chapter, so that links to it are not broken links.
    """
    text = ""
    with report.catching():
        text = as_text(content, file.shown_as, report)
    dividers = list(_dividers(text)) if may_hold_several(content) else []
    ends = [*(divider.start() for divider in dividers), len(text)]
    chapters, line = [], 1
    for divider, end in zip([None, *dividers], ends, strict=True):
        own = text[divider.end() if divider else 0 : end]
        following = line + own.count("\n")
        origin = Place(file.shown_as, line, end=(following + (end == len(text)), 0))
        if divider:
            with report.catching():
                chapters.append(ChapterSource(_id_of(divider["name"], file, origin), own, origin))
        elif not dividers or not holds_only_settings(own, origin):
            chapters.append(ChapterSource(chapter_id(file.path), own, origin))
        line = following
    return chapters


def _dividers(text: str) -> Iterator[re.Match[str]]:
    """Each `{chapter}` line that is not in a block of code or a comment."""
    position, last_comment_end = 0, text.rfind("-->")
    while found := _OPENING.search(text, position):
        position = found.end()
        if fence := (found["fence"] or "").strip():
            closing = re.compile(rf"\n {{0,3}}{fence}{fence[0]}*[^\S\n]*$", re.M).search(text, position)
            position = closing.end() if closing else len(text)
        elif not found["comment"]:
            yield found
        elif last_comment_end >= position - 2:
            position = text.find("-->", position - 2)


def _id_of(name: str, file: SourceFile, place: Place) -> str:
    path = story_path(file.path, name.strip())
    if not name.strip() or {"", ".", ".."} & set(chapter_id(path).split("/")) or re.search(r"[{}#]", name):
        message = "A chapter's name is like a file's within the story's folder, without { } or #."
        raise Problem("bad-tag", place, message, 'Write it like this: {chapter "cellar"}')
    return chapter_id(path)
