"""The story's own files on disk, each with a version that changes whenever any program writes it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ssg import limits
from ssg.diagnostics import Place, Problem
from ssg.editor.archive import Refusal
from ssg.editor.story_files import MOST_FILES, is_story_file
from ssg.native.output import write_files
from ssg.source.discovery import is_chapter_name
from ssg.source.volumes import DISK, Disk, Entry, Location, Memory


class Conflict(Exception):
    """The file is no longer the version that the edit was made to."""


class StoryFolder:
    def __init__(self, source: Path) -> None:
        """`source` need not exist yet. If it is a Markdown file, the story is that and what it names."""
        self.source = source
        self.only_file = source.name if is_chapter_name(source.name) and not source.is_dir() else None
        self.root = source.parent if self.only_file else source
        self._written: set[str] = set()

    def versions(self) -> dict[str, str]:
        paths = self._named_files() if self.only_file else _files_below(str(self.root), "")
        found = {}
        for path in filter(is_story_file, paths):
            if version := self._version_of(path):
                found[path] = version
            if len(found) > MOST_FILES:
                raise Refusal(f"{self.root} is over the limit of {MOST_FILES:,} files for one story.")
        return found

    def neighbours(self) -> list[str]:
        """Beside a story in one file, the names that a new file must not take."""
        names = [one.name for one in Location(self.root).children()] if self.only_file else []
        return sorted(set(filter(is_story_file, names)) - self._named_files()) if names else []

    def read(self, path: str) -> tuple[bytes, str] | None:
        """None if it has gone, or cannot be read. The build says why, if the story needs it."""
        file = self._own_file(path)
        # The version comes first, so that a write in between is seen as a change later.
        version = self._version_of(path)
        try:
            return (DISK.read(str(file), limits.MEDIA_FILE_BYTES, Place(path)), version) if version else None
        except Problem:
            return None

    def write(self, path: str, content: bytes | None, base: str | None) -> str | None:
        """None for `content` deletes it, and for `base` means that it is new. Gives its version."""
        file = self._own_file(path)
        if self._version_of(path) != base:
            raise Conflict
        if content is None:
            (self.root / path).unlink(missing_ok=True)
            return None
        mode = file.stat().st_mode if base else None
        write_files({file: [content]})
        with suppress(OSError):
            file.chmod(mode or file.stat().st_mode)
        self._written.add(path)
        return self._version_of(path)

    def with_drafts(self, drafts: Mapping[str, bytes | None]) -> Location:
        """The story as it would be with these saved."""
        return Location(
            self.source,
            _Drafted({self.root / path: drafts[path] for path in filter(is_story_file, drafts)}, self.root),
        )

    def _own_file(self, path: str) -> Path:
        real = DISK.real(self.root / path)
        is_own = is_story_file(path) and real.is_relative_to(DISK.real(self.root))
        if not is_own or (self.only_file and real.exists() and path not in self._named_files()):
            raise Refusal(f"{path} is not one of this story's files.")
        return real

    def _version_of(self, path: str) -> str | None:
        try:
            status = os.stat(f"{self.root}/{path}")  # noqa: PTH116 (this runs for every file, every second)
        except OSError:
            return None
        return f"{status.st_mtime_ns}-{status.st_ctime_ns}-{status.st_size}-{status.st_ino}"

    def _named_files(self) -> set[str]:
        """The one file, and whatever it names, directly or through the text that it includes."""
        named, pending = {*self._written, self.source.name}, [self.source.name]
        for path in pending:
            text = (Location(self.root) / path).content().decode("utf-8", "replace")
            for other in _mentioned_in(text, self.root, "") if is_chapter_name(path) else ():
                pending += [other] * (other not in pending)
        return named | set(pending)


def _mentioned_in(text: str, folder: Path, above: str) -> Iterator[str]:
    for child in Location(folder).children():
        path = above + child.name
        if f"{path}/" in text:
            yield from _mentioned_in(text, child.path, f"{path}/")
        elif path in text and (not is_chapter_name(path) or child.name.startswith("_")):
            yield path


def _files_below(folder: str, above: str) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in (one for one in entries if not one.name.startswith(".")):
            if entry.is_dir(follow_symlinks=False):
                yield from _files_below(entry.path, f"{above}{entry.name}/")
            elif entry.is_file(follow_symlinks=False):
                yield above + entry.name


class _Drafted(Disk):
    """The disk, under edits that have not reached it. None is for a file that is being deleted."""

    def __init__(self, drafts: Mapping[Path, bytes | None], root: Path) -> None:
        self._drafts = {str(path) for path in drafts}
        self._held = Memory({path: content for path, content in drafts.items() if content is not None}, root)

    def entries(self, folder: Path) -> Sequence[Entry]:
        if not self._held.is_folder(folder):
            return [one for one in super().entries(folder) if one.path not in self._drafts]
        on_disk = super().entries(folder) if super().is_folder(folder) else ()
        kept = {one.name: one for one in on_disk if str(folder / one.name) not in self._drafts}
        return list(({one.name: one for one in self._held.entries(folder)} | kept).values())

    def read(self, file: str, limit: int, place: Place) -> bytes:
        return (self._held if file in self._drafts else DISK).read(file, limit, place)

    def is_file(self, path: Path) -> bool:
        return (self._held if str(path) in self._drafts else DISK).is_file(path)

    def is_folder(self, path: Path) -> bool:
        return self._held.is_folder(path) or super().is_folder(path)
