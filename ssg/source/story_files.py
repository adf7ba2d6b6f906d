"""Files that a tag reads while its chapter is being made."""

import posixpath
from pathlib import Path

from ssg import limits
from ssg.diagnostics import Place, Report
from ssg.source.decoding import read_bytes, read_text
from ssg.source.discovery import normalized
from ssg.source.media import find_file


def story_path(chapter: str, written: str) -> str:
    """A path written in a chapter, as a path from the story's folder."""
    joined = posixpath.join(posixpath.dirname(chapter), written.replace("\\", "/"))
    return normalized(posixpath.normpath(joined.lstrip("/")))


class StoryFiles:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.were_read = False

    def read(self, chapter: str, written: str, place: Place) -> bytes:
        return read_bytes(self._find(chapter, written, place), limits.MEDIA_FILE_BYTES, place)

    def read_text(self, chapter: str, written: str, place: Place, report: Report) -> str:
        return read_text(str(self._find(chapter, written, place)), report)

    def _find(self, chapter: str, written: str, place: Place) -> Path:
        self.were_read = True
        return find_file(self._root, story_path(chapter, written), place)
