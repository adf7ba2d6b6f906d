"""Where files are: on disk, or in memory. A build reads none but through one of these."""

import errno
import os
import posixpath
import stat
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from ssg import limits
from ssg.diagnostics import Place, Problem, Report
from ssg.source.decoding import as_text


class Entry(Protocol):
    """One name in a folder."""

    @property
    def name(self) -> str: ...

    @property
    def path(self) -> str: ...

    def is_dir(self) -> bool: ...


class Volume(Protocol):
    def entries(self, folder: Path) -> Sequence[Entry]:
        """Raises OSError."""

    def read(self, file: str, limit: int, place: Place) -> bytes: ...

    def is_file(self, path: Path) -> bool: ...

    def is_folder(self, path: Path) -> bool: ...

    def real(self, path: Path) -> Path:
        """Its one spelling, with any links followed."""


class Disk:
    def entries(self, folder: Path) -> Sequence[Entry]:
        with os.scandir(folder) as entries:
            return list(entries)

    def read(self, file: str, limit: int, place: Place) -> bytes:
        # pathlib would be a good part of the time that a rebuild of ten thousand chapters takes.
        try:
            status = os.stat(file)  # noqa: PTH116
            if not stat.S_ISREG(status.st_mode):
                raise _not_a_file(file, place)
            _refuse_over(limit, status.st_size, file, place)
            with open(file, "rb", buffering=0) as opened:  # noqa: PTH123
                return opened.read()
        except OSError as error:
            raise _unreadable(file, place, error.strerror) from None

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)  # noqa: PTH113 (pathlib raises where a folder is closed to us)

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)  # noqa: PTH112

    def real(self, path: Path) -> Path:
        return Path(os.path.realpath(path))

    def __reduce__(self) -> str:
        return "DISK"


DISK = Disk()


class _HeldEntry(NamedTuple):
    name: str
    path: str
    is_folder: bool

    def is_dir(self) -> bool:
        return self.is_folder


class Memory:
    def __init__(self, files: Mapping[Path, bytes], root: Path) -> None:
        """`root` is a folder even if it is empty."""
        self._files = {self.real(path): content for path, content in files.items()}
        self._folders: dict[Path, dict[str, None]] = {root: {}}
        for file in self._files:
            for path in (file, *file.parents[:-1]):
                self._folders.setdefault(path.parent, {})[path.name] = None

    def entries(self, folder: Path) -> Sequence[Entry]:
        if not self.is_folder(folder):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        paths = (folder / name for name in self._folders[self.real(folder)])
        return [_HeldEntry(path.name, str(path), self.is_folder(path)) for path in paths]

    def read(self, file: str, limit: int, place: Place) -> bytes:
        if (content := self._files.get(self.real(Path(file)))) is None:
            if self.is_folder(Path(file)):
                raise _not_a_file(file, place)
            raise _unreadable(file, place, os.strerror(errno.ENOENT))
        _refuse_over(limit, len(content), file, place)
        return content

    def is_file(self, path: Path) -> bool:
        return self.real(path) in self._files

    def is_folder(self, path: Path) -> bool:
        return self.real(path) in self._folders

    def real(self, path: Path) -> Path:
        return Path(posixpath.normpath(path.as_posix())) if ".." in path.parts else path


class Location(NamedTuple):
    """A file or a folder."""

    path: Path
    volume: Volume = DISK

    @classmethod
    def holding(cls, files: Mapping[str, str | bytes], root: Path = Path("content")) -> "Location":
        """A folder in memory. Its name is for messages, and is usually that of the commands' source."""
        held = {
            root / name.replace("\\", "/").lstrip("/"): (
                content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content
            )
            for name, content in files.items()
        }
        return cls(root, Memory(held, root))

    def __truediv__(self, name: str) -> "Location":
        return Location(self.path / name, self.volume)

    def __str__(self) -> str:
        return str(self.path)

    @property
    def name(self) -> str:
        return self.path.name

    def is_file(self) -> bool:
        return self.volume.is_file(self.path)

    def is_folder(self) -> bool:
        return self.volume.is_folder(self.path)

    def folder(self) -> "Location":
        """Itself, or the folder that holds it if it is a file."""
        return Location(self.path.parent, self.volume) if self.is_file() else self

    def real(self) -> "Location":
        return Location(self.volume.real(self.path), self.volume)

    def children(self) -> list["Location"]:
        """By name. There are none in what is no folder, or cannot be read."""
        try:
            return [self / name for name in sorted(entry.name for entry in self.volume.entries(self.path))]
        except OSError:
            return []

    def files(self, suffix: str = "") -> Iterator["Location"]:
        """At any depth, but not through a link to a folder."""
        for child in self.children():
            if child.is_file():
                yield from [child] * child.name.endswith(suffix)
            elif child.real() == self.real() / child.name:
                yield from child.files(suffix)

    def content(self) -> bytes:
        """Empty if it cannot be had."""
        try:
            return self.read(limits.MEDIA_FILE_BYTES)
        except Problem:
            return b""

    def read(self, limit: int) -> bytes:
        return self.volume.read(str(self), limit, Place(str(self)))

    def text(self, report: Report) -> str:
        return as_text(self.read(limits.TEXT_FILE_BYTES), str(self), report)


def _refuse_over(limit: int, size: int, file: str, place: Place) -> None:
    if size > limit:
        message = f"{Path(file).name} is over the limit of {limit // limits.MEGABYTE} MB for such a file."
        pasted = " Save any pasted pictures as files of their own." * file.endswith((".md", ".markdown"))
        raise Problem("limit", place, message, f"Make it smaller, or split it.{pasted}")


def _not_a_file(file: str, place: Place) -> Problem:
    return Problem("unreadable-file", place, f"{Path(file).name} is not an ordinary file.", "Name a file.")


def _unreadable(file: str, place: Place, reason: str | None) -> Problem:
    message = f"{Path(file).name} cannot be read: {reason}."
    return Problem("unreadable-file", place, message, "Check that it exists and is yours to read.")
