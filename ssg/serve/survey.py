"""Finds changed files by looking at them, for the changes that the system does not report.

Those are edits through a link, in a folder that was moved in or on a network drive, and any whose
events were lost in a flood.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

Stamp = tuple[int, int, int, int]


def is_ignored(name: str) -> bool:
    """Editors' swap files and version control's folders."""
    return name.startswith(".") or name.endswith("~")


class Survey:
    def __init__(self) -> None:
        self._stamps: dict[str, Stamp | None] = {}

    def look_at(self, file: str) -> bool:
        """Whether it has changed, come or gone since the last look."""
        stamp = _stamp(file)
        earlier = self._stamps.pop(file, None)
        if stamp:
            self._stamps[file] = stamp
        return stamp != earlier

    def look_through(self, folders: Iterable[Path]) -> bool:
        """The same for every file in these, through any links."""
        entered: set[str] = set()
        files = {file for folder in folders for file in _files_in(str(folder), entered)}
        return sum(map(self.look_at, files.union(self._stamps.copy()))) > 0


def _stamp(file: str) -> Stamp | None:
    try:
        status = os.stat(file)  # noqa: PTH116 (pathlib is slow ten thousand times)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _files_in(folder: str, entered: set[str]) -> Iterator[str]:
    if (real := os.path.realpath(folder)) in entered:
        return
    entered.add(real)
    try:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not is_ignored(entry.name)]
    except OSError:
        return
    for entry in entries:
        try:
            is_folder = entry.is_dir()
        except OSError:  # A loop of links.
            continue
        yield from _files_in(entry.path, entered) if is_folder else [entry.path]
