"""The kinds of media file, known by their names."""

import base64
import binascii
import posixpath
import re
from urllib.parse import unquote_to_bytes

from ssg.fingerprint import fingerprint

# Our own table, because the system's differs between machines and the output must not.
_TYPES = {
    ".jpg": "image/jpeg",
    ".mp3": "audio/mpeg",
    **{f".{name}": f"image/{name}" for name in ("avif", "bmp", "gif", "heic", "heif", "jpeg", "png", "webp")},
    **{f".{name}": f"audio/{name}" for name in ("aac", "flac", "ogg", "wav")},
    **{f".{name}": f"video/{name}" for name in ("mp4", "webm")},
    **{f".{name}": f"font/{name}" for name in ("otf", "ttf", "woff", "woff2")},
    ".svg": "image/svg+xml",
    ".m4a": "audio/mp4",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
}
_PASTED = re.compile(r"data:(image/[\w.+-]+)[^,]*,", re.I)


def is_pasted(path: str) -> bool:
    """Whether it is no file's name, but a whole picture as a `data:` address."""
    return bool(_PASTED.match(path))


def pasted_bytes(url: str) -> bytes:
    header, _, data = url.partition(",")
    try:
        return (
            base64.b64decode(unquote_to_bytes(data) + b"==")
            if header.endswith("base64")
            else unquote_to_bytes(data)
        )
    except binascii.Error:
        return b""


def name_of(path: str) -> str:
    """For a message."""
    return "This pasted picture" if is_pasted(path) else path


def media_type(path: str) -> str | None:
    pasted = _PASTED.match(path)
    return pasted[1].lower() if pasted else _TYPES.get(posixpath.splitext(path)[1].lower())


def suffixes_of(kinds: tuple[str, ...]) -> list[str]:
    return sorted(suffix for suffix, name in _TYPES.items() if name.startswith(kinds))


def suffix_for(content_type: str) -> str:
    return next(suffix for suffix, name in _TYPES.items() if name == content_type)


def media_id(path: str) -> str:
    return fingerprint(path)
