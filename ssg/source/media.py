"""Pictures, sound and fonts, as data URLs."""

import base64
import posixpath

from ssg.diagnostics import Place, Problem
from ssg.fingerprint import fingerprint
from ssg.model import Files

# Our own table, because the system's differs between machines and the output must not.
_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("avif", "bmp", "gif", "jpeg", "png", "webp")},
    **{f".{name}": f"audio/{name}" for name in ("aac", "flac", "ogg", "wav")},
    **{f".{name}": f"font/{name}" for name in ("otf", "ttf", "woff", "woff2")},
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
    ".m4a": "audio/mp4",
    ".mp3": "audio/mpeg",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
}


def media_type(path: str) -> str | None:
    return _TYPES.get(posixpath.splitext(path)[1].lower())


def media_id(path: str) -> str:
    return fingerprint(path)


def data_url(files: Files, path: str, place: Place, kinds: tuple[str, ...] = ("image", "audio")) -> str:
    content = files.read(path, place)
    content_type = media_type(path) or ""
    if not content_type.startswith(kinds):
        known = ", ".join(sorted(suffix for suffix, name in _TYPES.items() if name.startswith(kinds)))
        raise Problem(
            "media-type", place, f"{path} cannot be embedded here.", f"Convert it to one of: {known}."
        )
    return f"data:{content_type};base64,{base64.b64encode(content).decode()}"
