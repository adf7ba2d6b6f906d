"""Which files the editor takes to be a story's own."""

import posixpath
import re

from ssg.source.media import media_type

MOST_FILES = 20_000
TEXT_SUFFIXES = (".md", ".markdown", ".yaml", ".txt", ".csv", ".vtt", ".srt", ".css", ".html")
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f<>:"\\|?*]')


def is_story_file(path: str) -> bool:
    """Whether it is of a kind that a story uses, is not hidden, and lies below the story's folder."""
    is_plain = all(name and not name.startswith(".") for name in path.split("/"))
    suffix = posixpath.splitext(path)[1].lower()
    is_known = bool(media_type(path)) or suffix in TEXT_SUFFIXES
    # Elsewhere these are more likely to be a built page than part of a theme.
    is_in_place = suffix not in (".css", ".html") or path.startswith("themes/")
    return is_plain and is_known and is_in_place and not _NOT_IN_A_NAME.search(path)
