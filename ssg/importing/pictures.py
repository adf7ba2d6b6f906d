"""The pictures, sounds and films that come inside an imported file."""

import posixpath
from collections.abc import Mapping
from urllib.parse import quote, unquote

from ssg.importing.escaping import free_name
from ssg.source.media import is_pasted, media_type, pasted_bytes, suffixes_of

_FOLDER = "pictures"


class Pictures:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        """By path in the story."""
        self._paths: dict[bytes, str] = {}

    def address_for(self, source: str, attached: Mapping[str, bytes]) -> str | None:
        """None if it is neither in the file nor on the web. `attached` are files by their names."""
        if source.lower().startswith(("https://", "http://", "//")):
            return quote(source, safe="/:?&=#%+,;@~!")
        if is_pasted(source):
            suffixes = suffixes_of(((media_type(source) or "").replace("/jpg", "/jpeg"),))
            return self._add(f"picture{''.join(suffixes[-1:])}", pasted_bytes(source))
        name = posixpath.basename(unquote(source.partition("?")[0]))
        return self._add(name, attached[name]) if name in attached else None

    def _add(self, name: str, content: bytes) -> str | None:
        if not (content and media_type(name)):
            return None
        if content not in self._paths:
            stem, suffix = posixpath.splitext(name)
            taken = {posixpath.basename(path) for path in self.files}
            path = self._paths[content] = f"{_FOLDER}/{free_name(stem, taken, 'picture', suffix.lower())}"
            self.files[path] = content
        return self._paths[content]
