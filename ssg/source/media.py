"""Pictures, sound and fonts, read from disk as data URLs."""

import base64
import os
import posixpath
from pathlib import Path

from ssg import limits
from ssg.diagnostics import Place, Problem, suggest
from ssg.fingerprint import fingerprint
from ssg.source.decoding import read_bytes
from ssg.source.discovery import normalized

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


def data_url(root: Path, path: str, place: Place, kinds: tuple[str, ...] = ("image", "audio")) -> str:
    file = find_file(root, path, place)
    content_type = media_type(path) or ""
    if not content_type.startswith(kinds):
        known = ", ".join(sorted(suffix for suffix, name in _TYPES.items() if name.startswith(kinds)))
        raise Problem(
            "media-type", place, f"{path} cannot be embedded here.", f"Convert it to one of: {known}."
        )
    content = read_bytes(file, limits.MEDIA_FILE_BYTES, place)
    return f"data:{content_type};base64,{base64.b64encode(content).decode()}"


def find_file(root: Path, path: str, place: Place) -> Path:
    """The file at a path below `root`. Letter case counts on every system, so a story builds on all."""
    outside = Problem(
        "outside-story", place, f"{path} is outside the folder {root}.", "Copy the file into it."
    )
    file = root
    for name in path.split("/"):
        if name == "..":
            raise outside
        try:
            entries = {normalized(entry.name): entry for entry in file.iterdir()}
        except OSError:
            entries = {}
        if name not in entries:
            cure = suggest(name, entries, "Check the name; it is relative to the file that mentions it.")
            raise Problem("missing-file", place, f"There is no file {path}.", cure)
        file = entries[name]
    if not Path(os.path.realpath(file)).is_relative_to(root.resolve()):
        raise outside
    return file
