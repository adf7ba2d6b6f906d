"""Prepares each media file once, and remembers it by its content."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ssg.diagnostics import Place, Problem
from ssg.fingerprint import digest
from ssg.host import Host, PrepareRaster, unsupported
from ssg.model import Files
from ssg.prepared import Flaw, Prepared, Unusable
from ssg.source.media import is_pasted, media_type, name_of, pasted_bytes, suffixes_of


class Wanted(NamedTuple):
    path: str
    place: Place
    kinds: tuple[str, ...] = ("image", "audio", "video")
    keeps_pixels: bool = False


class MediaLibrary:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._present: dict[str, Prepared] = {}
        self._earlier: dict[str, Prepared] = {}
        self._unsaved: dict[str, Prepared] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """A worker process begins with none, and needs only the codecs."""
        return _library_with, (self._host.prepare_raster,)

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

        for done, found in enumerate(self._host.on_threads(attempt, wanted), 1):
            self._host.show_progress(f"Preparing pictures and sound: {done:,} of {len(wanted):,}")
            self._save()
            yield found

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
        key = digest(digest(content) + f"{kind}{keeps_pixels}".encode()).hex()
        known = self._present.get(key) or self._earlier.get(key) or self._load(key)
        try:
            self._present[key] = known or self._prepare(content, kind, wanted)
        except Unusable as unusable:
            fault, cure = unusable.args
            raise Problem("bad-media", place, f"{name_of(path)} {fault}", cure) from None
        file = self._present[key]
        if not known and kind.startswith("image/") and (kind != "image/svg+xml" or b";base64," in content):
            self._unsaved[key] = file
        return file._replace(flaws=[*flaws, *file.flaws])

    def _prepare(self, content: bytes, kind: str, wanted: Wanted) -> Prepared:
        def raster(held: bytes) -> Prepared:
            if not self._host.prepare_raster:
                raise unsupported("prepare pictures other than SVG drawings", wanted.place)
            return self._host.prepare_raster(held, wanted.keeps_pixels)

        if kind == "image/svg+xml":
            from ssg.media.vectors import prepare_vector

            return prepare_vector(content, raster)
        if kind.startswith("image/"):
            return raster(content)
        from ssg.media.metadata import bare_recording

        return Prepared(content if kind.startswith("font/") else bare_recording(content), kind)

    def _load(self, key: str) -> Prepared | None:
        for block in self._host.store.load(f"{key}.picture", "") if self._host.store else ():
            about, _, content = block.partition(b"\n")
            return Prepared(content, *json.loads(about))
        return None

    def _save(self) -> None:
        while self._unsaved:
            key, (content, *about) = self._unsaved.popitem()
            if self._host.store:
                self._host.store.save(f"{key}.picture", "", [json.dumps(about).encode() + b"\n" + content])


def _library_with(prepare_raster: PrepareRaster | None) -> MediaLibrary:
    return MediaLibrary(Host(prepare_raster=prepare_raster))
