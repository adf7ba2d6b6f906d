"""The pictures, sounds and films that come inside an imported file, or in its folder."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from ssg.importing.escaping import free_name
from ssg.source.media import is_pasted, media_type, pasted_bytes, suffixes_of
from ssg.source.volumes import Location

_FOLDER = "pictures"


class Pictures:
    def __init__(self, folder: Location | None = None) -> None:
        self._folder = folder
        self.files: dict[str, bytes] = {}
        """By path in the story."""
        self._names: set[str] = set()
        self._paths: dict[bytes, str] = {}

    def address_for(self, source: str, attached: Mapping[str, bytes]) -> str | None:
        """None if it is neither at hand nor on the web. `attached` are files by their names."""
        if source.lower().startswith(("https://", "http://", "//")):
            return quote(source, safe="/:?&=#%+,;@~!")
        if is_pasted(source):
            suffixes = suffixes_of(((media_type(source) or "").replace("/jpg", "/jpeg"),))
            return self._add(f"picture{''.join(suffixes[-1:])}", pasted_bytes(source))
        path = unquote(source.partition("?")[0]).replace("\\", "/")
        name = posixpath.basename(path)
        return self._add(name, attached[name] if name in attached else self._read(path))

    def used_in(self, text: str) -> dict[str, bytes]:
        named = set(re.findall(rf"{_FOLDER}/[\w-]+\.\w+", text))
        return {path: content for path, content in self.files.items() if path in named}

    def _read(self, path: str) -> bytes:
        """The file may be a stranger's, so it gets nothing from outside its own folder."""
        if not self._folder or not media_type(path) or re.search(r"^/|[:\0]", path):
            return b""
        file = (self._folder / path).real()
        return file.content() if file.path.is_relative_to(self._folder.real().path) else b""

    def _add(self, name: str, content: bytes) -> str | None:
        if not (content and media_type(name)):
            return None
        if content not in self._paths:
            stem, suffix = posixpath.splitext(name)
            self._names.add(name := free_name(stem, self._names, "picture", suffix.lower()))
            path = self._paths[content] = f"{_FOLDER}/{name}"
            self.files[path] = content
        return self._paths[content]
