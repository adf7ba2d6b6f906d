"""Chapters that were read and rendered earlier: in memory for the preview, on disk for large stories.

A chapter depends on the files that it records, and on the recipe: the settings and the program.
What involves other chapters or media is worked out afresh on every build, so it cannot go stale.
"""

import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
import mistune

from ssg.diagnostics import Diagnostic, Problem
from ssg.fingerprint import digest
from ssg.model import Chapter

# A smaller story builds in less time than is worth a file on the author's disk.
FEWEST_ON_DISK = 200
# Writing the file again costs more than reading a few chapters again.
_STALE_SHARE = 0.02
_ENTRIES_PER_BLOCK = 500

WriteFiles = Callable[[Mapping[Path, Iterable[bytes]]], None]


class ReadFile(NamedTuple):
    chapters: tuple[Chapter, ...]
    diagnostics: tuple[Diagnostic, ...]


class StoryCache:
    def __init__(self, root: Path = Path(), recipe: str = "", write: WriteFiles | None = None) -> None:
        """Without `write`, it keeps to memory."""
        self.recipe = recipe
        self.files: dict[str, ReadFile] = {}
        self.rendered: dict[str, tuple[bytes, bytes]] = {}
        """By chapter, a digest of all that its markup was made from, and the markup."""
        self.changes = 0
        self._write = write
        if write:
            self._file = cache_folder() / f"{digest(os.fsencode(root.resolve())).hex()}.cache"
            self._header = digest(f"{recipe}{_program()}".encode("utf-8", "surrogatepass"))
            self._load()

    def save(self) -> None:
        if self._write and self.changes > 2 * len(self.files) * _STALE_SHARE:
            with suppress(Problem):  # A build does not depend on its cache.
                self._write({self._file: self._blocks()})
        self.changes = 0

    def _blocks(self) -> Iterator[bytes]:
        """In blocks, so that the whole file is never in memory beside its contents."""
        yield self._header
        for table in ("files", "rendered"):
            entries = list(getattr(self, table).items())
            for start in range(0, len(entries), _ENTRIES_PER_BLOCK):
                block = pickle.dumps((table, entries[start : start + _ENTRIES_PER_BLOCK]), -1)
                yield len(block).to_bytes(4) + zlib.crc32(block).to_bytes(4)
                yield block

    def _load(self) -> None:
        with suppress(OSError), self._file.open("rb") as file:
            if file.read(len(self._header)) != self._header:
                return
            left = os.fstat(file.fileno()).st_size
            while (size := int.from_bytes(file.read(4))) and size < left:
                checksum, block = file.read(4), file.read(size)
                if zlib.crc32(block).to_bytes(4) != checksum:
                    return
                table, entries = pickle.loads(block)
                getattr(self, table).update(entries)


def digest_of_folders(folders: Iterable[Path], pattern: str) -> str:
    files = sorted(file for folder in folders for file in folder.rglob(pattern))
    return repr([(str(file), _digest_of_file(file)) for file in files])


def cache_folder() -> Path:
    """The user's own, never the project's: a cache is a pickle, so one must not arrive with a story."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("SSG_CACHE") or user_cache_path("story-ssg"))


@cache
def _program() -> str:
    package = Path(__file__).parent
    return f"{sys.version}{mistune.__version__}{jinja2.__version__}{digest_of_folders([package], '*.py')}"


def _digest_of_file(file: Path) -> bytes | None:
    try:
        return digest(file.read_bytes()) if file.is_file() else None
    except OSError:
        return None
