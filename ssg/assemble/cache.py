"""Chapters made earlier, kept in memory for the preview and on disk for large stories.

A chapter depends on its own bytes and on the recipe: settings, theme and program. Whatever
involves other chapters or media is worked out afresh on every build, so it cannot go stale.
"""

import hashlib
import os
import pickle
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import mistune

from ssg import limits
from ssg.diagnostics import Diagnostic, Problem
from ssg.model import Chapter

# A smaller story builds in less time than is worth a file on the author's disk.
FEWEST_ON_DISK = 200
# Writing the file again costs more than making a few chapters again.
_STALE_SHARE = 0.02

Writer = Callable[[Mapping[Path, bytes]], None]


class Made(NamedTuple):
    chapter: Chapter
    diagnostics: tuple[Diagnostic, ...]


class ChapterCache:
    def __init__(self, write: Writer | None = None) -> None:
        """Without `write`, it keeps to memory."""
        self._write = write
        self._stories: dict[Path, StoryCache] = {}

    def open(self, root: Path, recipe: str, chapters: int) -> "StoryCache":
        if root not in self._stories or self._stories[root].recipe != recipe:
            self._stories[root] = StoryCache(
                root, recipe, self._write if chapters >= FEWEST_ON_DISK else None
            )
        return self._stories[root]


class StoryCache:
    """One story's chapters, each under the digest of its file."""

    def __init__(self, root: Path, recipe: str, write: Writer | None) -> None:
        self.recipe = recipe
        self._write = write
        self._entries: dict[str, tuple[bytes, Made]] = {}
        self._digests: dict[str, bytes | None] = {}
        self._changes = 0
        if write:
            self._file = _cache_folder() / f"{_digest(os.fsencode(root.resolve())).hex()}.cache"
            self._header = _digest(f"{recipe}{_program()}".encode("utf-8", "surrogatepass"))
            self._load()

    def get(self, name: str, file: str) -> Made | None:
        self._digests[name] = _digest_of_file(file)
        digest, made = self._entries.get(name, (b"", None))
        return made if made and digest == self._digests[name] and made.chapter.file == file else None

    def put(self, made: Made) -> None:
        chapter = made.chapter
        digest = self._digests[chapter.id]
        # A file that was saved again meanwhile may not be the one that the chapter was made from.
        if digest and not chapter.reads_files and digest == _digest_of_file(chapter.file):
            self._entries[chapter.id] = digest, made
            self._changes += 1

    def close(self, wanted: Iterable[str]) -> None:
        self._entries = {name: self._entries[name] for name in wanted if name in self._entries}
        if self._write and self._changes > len(self._entries) * _STALE_SHARE:
            content = pickle.dumps(self._entries, pickle.HIGHEST_PROTOCOL)
            with suppress(Problem):  # A build does not depend on its cache.
                self._write({self._file: b"".join((self._header, zlib.crc32(content).to_bytes(4), content))})
        self._changes = 0

    def _load(self) -> None:
        with suppress(OSError), self._file.open("rb") as file:
            if file.read(len(self._header)) == self._header:
                checksum, content = file.read(4), file.read()
                if zlib.crc32(content).to_bytes(4) == checksum and content:
                    self._entries = pickle.loads(content)


def digest_of_folders(folders: Iterable[Path], pattern: str) -> str:
    files = sorted(file for folder in folders for file in folder.rglob(pattern))
    return repr([(str(file), _digest_of_file(str(file))) for file in files])


def _cache_folder() -> Path:
    """The user's own, never the project's: a cache is a pickle, so one must not arrive with a story."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("SSG_CACHE") or user_cache_path("story-ssg"))


@cache
def _program() -> str:
    package = Path(__file__).parent.parent
    return f"{sys.version}{mistune.__version__}{jinja2.__version__}{digest_of_folders([package], '*.py')}"


def _digest(content: bytes) -> bytes:
    return hashlib.sha1(content, usedforsecurity=False).digest()


def _digest_of_file(file: str) -> bytes | None:
    """None for a file that is not fit to be cached. Contents, because an edit can keep size and time."""
    try:
        status = os.stat(file)  # noqa: PTH116
        if not stat.S_ISREG(status.st_mode) or status.st_size > limits.TEXT_FILE_BYTES:
            return None
        with open(file, "rb", buffering=0) as opened:  # noqa: PTH123 (pathlib is slow ten thousand times)
            return _digest(opened.read())
    except OSError:
        return None
