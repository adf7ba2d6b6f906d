"""The store of earlier results: a file for each, of blocks with checksums, in the user's cache folder."""

import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

from ssg import limits
from ssg.diagnostics import Problem
from ssg.fingerprint import digest
from ssg.native.output import write_files

_MOST_BYTES = 500 * limits.MEGABYTE
_SUFFIXES = (".cache", ".picture")
_LIBRARIES = ("mistune", "jinja2", "math_core", "PIL", "pi_heif")


class DiskStore:
    def __init__(self) -> None:
        self._room: int | None = None
        """How many more bytes may be saved before the oldest must go."""

    def load(self, name: str, recipe: str) -> Iterator[bytes]:
        path, header = _folder() / name, _header(recipe)
        with suppress(OSError), path.open("rb") as file:
            if file.read(len(header)) != header:
                return
            path.touch()
            most = os.fstat(file.fileno()).st_size
            while (size := int.from_bytes(file.read(4))) and size < most:
                checksum, block = file.read(4), file.read(size)
                if zlib.crc32(block).to_bytes(4) != checksum:
                    return
                yield block

    def save(self, name: str, recipe: str, blocks: Iterable[bytes]) -> None:
        path = _folder() / name
        framed = ((len(block).to_bytes(4) + zlib.crc32(block).to_bytes(4), block) for block in blocks)
        with suppress(Problem, OSError):  # A build does not depend on its cache.
            write_files({path: chain([_header(recipe)], chain.from_iterable(framed))})
            self._room = (self._room or 0) - path.stat().st_size
            if self._room < 0:
                self._room = _forget_the_oldest()


def _folder() -> Path:
    """The user's own, never the project's: chapters are pickled, so they must not arrive with a story."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("SSG_CACHE") or user_cache_path("story-ssg"))


def _forget_the_oldest() -> int:
    """Gives the room that is left."""
    files = [(file.stat(), file) for file in _folder().iterdir() if file.suffix in _SUFFIXES]
    room = _MOST_BYTES
    for about, file in sorted(files, key=lambda one: -one[0].st_mtime):
        if (room := room - about.st_size) < 0:
            file.unlink()
    return room


def _header(recipe: str) -> bytes:
    return digest(f"{recipe}{_program()}".encode("utf-8", "surrogatepass"))


@cache
def _program() -> str:
    sources = [digest(file.read_bytes()) for file in sorted(Path(__file__).parent.parent.rglob("*.py"))]
    # A library's first file changes when it is installed anew, which is quicker to see than its version.
    libraries = (find_spec(name) for name in _LIBRARIES)
    installed = [Path(one.origin).stat().st_mtime for one in libraries if one and one.origin]
    return f"{sys.version}{sources}{installed}"
