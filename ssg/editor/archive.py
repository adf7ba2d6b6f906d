"""A whole story as a zip."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping

from ssg import limits
from ssg.editor.story_files import MOST_FILES, is_story_file
from ssg.source.discovery import SETTINGS_FILE, is_chapter_name, is_skipped
from ssg.source.story_files import normalized


class Refusal(Exception):
    """Its message is for the author."""


def pack(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in sorted(files.items()):
            archive.writestr(path, content)
    return packed.getvalue()


def unpack(content: bytes) -> tuple[dict[str, bytes], list[str]]:
    """The story's files, by their paths from its folder, and the names of any that were left out."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = {
                normalized(one.filename.replace("\\", "/")): one
                for one in archive.infolist()
                if not (one.is_dir() or "__MACOSX" in one.filename or one.filename.endswith(".DS_Store"))
            }
            _refuse_too_much([one.file_size for one in entries.values()])
            root = _story_folder([name for name in entries if is_story_file(name)])
            paths = {name: _path_in_story(name, root) for name in entries}
            # zipfile reads no more than the size that an entry declares.
            files = {path: archive.read(entries[name]) for name, path in paths.items() if is_story_file(path)}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal("This zip is damaged, or needs a password. Nothing was taken from it.") from None
    return files, [name for name, path in paths.items() if path not in files]


def _refuse_too_much(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES:
        raise Refusal(f"This zip is over the limit of {MOST_FILES:,} files.")
    for size, most, what in (
        (max(sizes, default=0), limits.MEDIA_FILE_BYTES, "one file"),
        (sum(sizes), limits.STORY_MEDIA_BYTES, "a story"),
    ):
        if size > most:
            raise Refusal(f"Unpacked, this zip is over the limit of {most // limits.MEGABYTE} MB for {what}.")


def _story_folder(names: list[str]) -> str:
    """People zip the story's files, its folder, or the project around that."""
    settings = [name for name in names if posixpath.basename(name) == SETTINGS_FILE]
    chapters = [name for name in names if is_chapter_name(name) and not is_skipped(posixpath.basename(name))]
    if not chapters:
        raise Refusal("This zip holds no story: there is no Markdown file in it.")
    folders = {posixpath.dirname(name) for name in settings or chapters}
    root = posixpath.commonpath(folders)
    if settings and root not in folders:
        raise Refusal("This zip holds several stories. Zip the folder of just one.")
    return root


def _path_in_story(name: str, root: str) -> str:
    """A project keeps its themes beside the story's folder. They work inside it too."""
    for folder, within in ((root, ""), (posixpath.dirname(root), "themes/")):
        start = f"{folder}/" if folder else ""
        if name.startswith(start + within):
            return name.removeprefix(start)
    return ""
