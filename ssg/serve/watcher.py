"""Tells the preview when a file that it was built from changes."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from watchdog import events
from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

# Reading a file raises events too. Each build would start the next, and even dropping them is slow.
_CHANGES: list[type[FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


class Watcher(FileSystemEventHandler):
    """Watches folders that may not exist yet, or may be deleted and made again."""

    def __init__(self, folders: Sequence[Path], on_change: Callable[[], object]) -> None:
        self._folders = folders
        self._on_change = on_change
        self._observer = Observer()
        self._watches: dict[Path, tuple[ObservedWatch, int]] = {}
        self._lost: set[Path] = set()

    def start(self) -> None:
        self._observer.start()
        self.renew()

    def stop(self) -> None:
        self._observer.stop()
        self._observer.join()

    def renew(self) -> bool:
        """Moves each watch to the folder now at its path. True if any folder came or went."""
        changed = False
        for folder in self._folders:
            identity = folder.stat().st_ino if folder.is_dir() else None
            watch, watched = self._watches.get(folder, (None, None))
            if identity == watched and folder not in self._lost:
                continue
            changed = True
            self._lost.discard(folder)
            if watch:
                self._observer.unschedule(self._watches.pop(folder)[0])
            if identity is not None:
                self._watches[folder] = (
                    self._observer.schedule(self, str(folder), recursive=True, event_filter=_CHANGES),
                    identity,
                )
        return changed

    def on_any_event(self, event: FileSystemEvent) -> None:
        paths = [Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path]
        if event.event_type == "deleted" and paths[0] in self._folders:
            # A new folder can get the old one's inode number, so that alone would not show it.
            self._lost.add(paths[0])
        if any(map(self._matters, paths)):
            self._on_change()

    def _matters(self, path: Path) -> bool:
        """Editors' swap files and version control's folders do not."""
        below = (path.relative_to(folder).parts for folder in self._folders if path.is_relative_to(folder))
        return not path.name.endswith("~") and any(
            not any(part[0] == "." for part in parts) for parts in below
        )
