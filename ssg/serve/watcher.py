"""Tells the preview when a file that it was built from changes.

The system's events are quick but incomplete, so a survey of the files runs behind them.
"""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from ssg.serve.survey import Survey, is_ignored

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
_LEAST_REST_SECONDS = 0.25
# So that surveying a huge folder takes no more than a fiftieth of a core.
_REST_PER_SECOND_OF_WORK = 50


class Watcher(FileSystemEventHandler):
    """Watches folders that may not exist yet, or may be deleted and made again."""

    def __init__(self, folders: Sequence[Path], on_change: Callable[[], object]) -> None:
        self._named = [folder.absolute() for folder in folders]
        self._on_change = on_change
        self._observer = Observer()
        self._watches: dict[Path, tuple[ObservedWatch, int]] = {}
        self._lost: set[Path] = set()
        self._survey = Survey()
        self._surveyor = threading.Thread(target=self._keep_surveying, daemon=True)
        self._stopped = threading.Event()

    def start(self) -> None:
        self._observer.start()
        self._renew()
        self._survey.look_through(self._watches)
        self._surveyor.start()

    def stop(self) -> None:
        self._stopped.set()
        self._surveyor.join()
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: FileSystemEvent) -> None:
        paths = [Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path]
        if event.event_type == "deleted" and paths[0] in self._watches:
            # A new folder can get the old one's inode number, so that alone would not show it.
            self._lost.add(paths[0])
        if changed := list(filter(self._matters, paths)):
            for path in () if event.is_directory else changed:
                self._survey.look_at(str(path))  # Or the survey would ask for a second build.
            self._on_change()

    def _keep_surveying(self) -> None:
        cost = 0.0
        while not self._stopped.wait(max(_LEAST_REST_SECONDS, cost * _REST_PER_SECOND_OF_WORK)):
            began = time.thread_time()
            has_moved = False
            with suppress(OSError):  # The folder went again meanwhile; the next round sees to it.
                has_moved = self._renew()
            if self._survey.look_through(self._named_now()) or has_moved:
                self._on_change()
            cost = time.thread_time() - began

    def _named_now(self) -> list[Path]:
        return [Path(os.path.realpath(folder)) for folder in self._named]

    def _renew(self) -> bool:
        """Moves each watch to the folder now at its path. True if any folder came or went."""
        present = {folder: folder.stat().st_ino for folder in self._named_now() if folder.is_dir()}
        gone = [
            folder
            for folder, (_, identity) in self._watches.items()
            if present.get(folder) != identity or folder in self._lost
        ]
        for folder in gone:
            self._lost.discard(folder)
            self._observer.unschedule(self._watches.pop(folder)[0])
        come = [folder for folder in present if folder not in self._watches]
        for folder in come:
            watch = self._observer.schedule(self, str(folder), recursive=True, event_filter=_CHANGES)
            self._watches[folder] = watch, present[folder]
        return bool(gone or come)

    def _matters(self, path: Path) -> bool:
        return any(
            path.is_relative_to(folder) and not any(map(is_ignored, path.relative_to(folder).parts))
            for folder in list(self._watches)
        )
