"""A host, and what builds on it remember of each other. Neither changes a result."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ssg.cache import StoryCache
from ssg.fingerprint import digest
from ssg.host import Host
from ssg.media.library import MediaLibrary
from ssg.source.volumes import Location

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

# A smaller story builds in less time than is worth a file on the author's disk.
FEWEST_TO_STORE = 200


class Runner:
    def __init__(self, host: Host, stores_chapters: bool = False) -> None:
        """Pictures always go to the host's store. Chapters need not, where builds follow each other."""
        self.host = host
        self.library = MediaLibrary(host)
        self._store = host.store if stores_chapters else None
        self._caches: dict[str, StoryCache] = {}

    def cache_for(self, home: Location, recipe: str, files: int) -> StoryCache:
        name = f"{digest(os.fsencode(home.real().path)).hex()}.cache"
        if name not in self._caches or self._caches[name].recipe != recipe:
            self._caches[name] = StoryCache(name, recipe, self._store if files >= FEWEST_TO_STORE else None)
        return self._caches[name]

    def map(
        self, stage: str, work: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task]
    ) -> Iterator[Result]:
        """`work` is a module's own function, and all else can be pickled."""
        for done, result in enumerate(self.host.in_processes(partial(work, shared), tasks), 1):
            self.host.show_progress(f"{stage} chapter {done:,} of {len(tasks):,}")
            yield result
