"""Prepares each media file once, on every core, and remembers it by its content."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ssg import limits
from ssg.cache import WriteFiles, cache_folder, digest_of_folders
from ssg.diagnostics import Place, Problem
from ssg.fingerprint import digest
from ssg.media.metadata import bare_recording
from ssg.media.prepared import Flaw, Prepared, Unusable
from ssg.model import Files
from ssg.runner import usable_cores
from ssg.source.media import is_pasted, media_type, name_of, pasted_bytes, suffixes_of

# Each holds a decoded photograph or two, so more of them would cost too much memory.
_MOST_THREADS = 8
_MOST_BYTES_ON_DISK = 500 * limits.MEGABYTE


class Wanted(NamedTuple):
    path: str
    place: Place
    kinds: tuple[str, ...] = ("image", "audio", "video")
    keeps_pixels: bool = False


class MediaLibrary:
    def __init__(
        self, write: WriteFiles | None = None, progress: Callable[[int, int], None] | None = None
    ) -> None:
        """`write` lets it keep pictures on disk."""
        self._write = write
        self.progress = progress
        self._present: dict[str, Prepared] = {}
        self._earlier: dict[str, Prepared] = {}
        self._unsaved: dict[str, Prepared] = {}
        self._has_grown = False

    def __reduce__(self) -> tuple[object, ...]:
        """A worker process begins with none."""
        return MediaLibrary, ()

    def begin_again(self) -> None:
        """Forgets what the last build did not use."""
        self._earlier, self._present = self._present, {}

    def get(self, files: Files, wanted: Wanted) -> Prepared:
        [found] = self.get_all(files, [wanted])
        if isinstance(found, Problem):
            raise found
        return found

    def get_all(self, files: Files, wanted: Sequence[Wanted]) -> Iterator[Prepared | Problem]:
        def attempt(one: Wanted) -> Prepared | Problem:
            try:
                return self._prepared(files, one)
            except Problem as problem:
                return problem

        for done, found in enumerate(_on_every_core(attempt, wanted), 1):
            if self.progress:
                self.progress(done, len(wanted))
            self._save()
            yield found
        if self._has_grown:
            self._has_grown = False
            _forget_the_oldest()

    def _prepared(self, files: Files, wanted: Wanted) -> Prepared:
        path, place, kinds, keeps_pixels = wanted
        content = pasted_bytes(path) if is_pasted(path) else files.read(path, place)
        kind = media_type(path) or ""
        if not kind.startswith(kinds):
            cure = f"Convert it to one of: {', '.join(suffixes_of(kinds))}."
            raise Problem("media-type", place, f"{name_of(path)} cannot be embedded here.", cure)
        flaws: list[Flaw] = []
        if kind == "image/svg+xml":
            from ssg.media.vector_links import with_linked_pictures

            origin = "" if is_pasted(path) else path
            content, flaws = with_linked_pictures(content, origin, lambda linked: files.read(linked, place))
        key = digest(digest(content) + f"{kind}{keeps_pixels}{_recipe()}".encode()).hex()
        known = self._present.get(key) or self._earlier.get(key) or (_load(key) if self._write else None)
        try:
            self._present[key] = known or _prepare(content, kind, keeps_pixels)
        except Unusable as unusable:
            fault, cure = unusable.args
            raise Problem("bad-media", place, f"{name_of(path)} {fault}", cure) from None
        file = self._present[key]
        if not known and kind.startswith("image/") and (kind != "image/svg+xml" or b";base64," in content):
            self._unsaved[key] = file
        return file._replace(flaws=[*flaws, *file.flaws])

    def _save(self) -> None:
        while self._write and self._unsaved:
            key, (content, *about) = self._unsaved.popitem()
            body = json.dumps(about).encode() + b"\n" + content
            with suppress(Problem):  # A build does not depend on its cache.
                self._write({cache_folder() / f"{key}.picture": [zlib.crc32(body).to_bytes(4), body]})
            self._has_grown = True


def _prepare(content: bytes, kind: str, keeps_pixels: bool) -> Prepared:
    def raster(held: bytes) -> Prepared:
        from ssg.media.rasters import prepare_raster  # Only a picture that is new needs Pillow.

        return prepare_raster(held, keeps_pixels)

    if kind == "image/svg+xml":
        from ssg.media.vectors import prepare_vector

        return prepare_vector(content, raster)
    if kind.startswith("image/"):
        return raster(content)
    return Prepared(content if kind.startswith("font/") else bare_recording(content), kind)


def _on_every_core(
    work: Callable[[Wanted], Prepared | Problem], wanted: Sequence[Wanted]
) -> Iterator[Prepared | Problem]:
    """Threads will do, because Pillow lets go of the interpreter while it works."""
    if len(wanted) < 2:
        yield from map(work, wanted)
        return
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS))
    try:
        yield from threads.map(work, wanted)
    finally:
        threads.shutdown(cancel_futures=True)


@cache
def _recipe() -> str:
    from importlib.util import find_spec

    # Their first files change when they are installed anew, which is quicker to see than their versions.
    libraries = (find_spec(name) for name in ("PIL", "pillow_heif"))
    installed = [Path(one.origin).stat().st_mtime for one in libraries if one and one.origin]
    return f"{digest_of_folders([Path(__file__).parent], '*.py')}{installed}"


def _load(key: str) -> Prepared | None:
    file = cache_folder() / f"{key}.picture"
    with suppress(OSError):
        stored = file.read_bytes()
        if stored[4:] and zlib.crc32(stored[4:]).to_bytes(4) == stored[:4]:
            file.touch()
            about, _, content = stored[4:].partition(b"\n")
            return Prepared(content, *json.loads(about))
    return None


def _forget_the_oldest() -> None:
    with suppress(OSError):
        files = [(file.stat(), file) for file in cache_folder().glob("*.picture")]
        total = 0
        for about, file in sorted(files, key=lambda one: -one[0].st_mtime):
            if (total := total + about.st_size) > _MOST_BYTES_ON_DISK:
                file.unlink()
