"""How a command gets through its chapters: its caches and its cores. Neither changes the result."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ssg.cache import FEWEST_ON_DISK, StoryCache, WriteFiles
from ssg.interrupts import uninterrupted

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

# Below this, starting the workers costs more than they save.
FEWEST_FOR_WORKERS = 2_000
_TASKS_PER_BATCH = 125
_MOST_WORKERS = 8


class Runner:
    def __init__(
        self, write: WriteFiles | None = None, progress: Callable[[str, int, int], None] | None = None
    ) -> None:
        """`write` lets it keep caches on disk. `progress` is told the stage, the count and the total."""
        self._write = write
        self._progress = progress
        self._caches: dict[Path, StoryCache] = {}

    def cache_for(self, root: Path, recipe: str, files: int) -> StoryCache:
        if root not in self._caches or self._caches[root].recipe != recipe:
            self._caches[root] = StoryCache(root, recipe, self._write if files >= FEWEST_ON_DISK else None)
        return self._caches[root]

    def map(
        self, stage: str, work: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task]
    ) -> Iterator[Result]:
        """`work` is a module's own function, and all else can be pickled."""
        for done, result in enumerate(_results(partial(work, shared), tasks), 1):
            if self._progress:
                self._progress(stage, done, len(tasks))
            yield result


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _results(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    cores, done = usable_cores(), 0
    if len(tasks) >= FEWEST_FOR_WORKERS and cores > 1:
        for result in _in_workers(work, tasks, min(cores, _MOST_WORKERS)):
            done += 1
            yield result
    yield from map(work, tasks[done:])


def _in_workers(work: Callable[[Task], Result], tasks: Sequence[Task], count: int) -> Iterator[Result]:
    """Stops early where processes cannot be had, and leaves the rest to the caller."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        # Spawning works the same on every system, and is safe beside the preview's threads.
        pool = ProcessPoolExecutor(count, get_context("spawn"), partial(_start_worker, work))
        try:
            with uninterrupted():  # Workers inherit this, and so are deaf to Ctrl-C while they start.
                results = pool.map(_do_work, tasks, chunksize=_TASKS_PER_BATCH)
            yield from results
        finally:
            pool.shutdown(cancel_futures=True)
    except (OSError, NotImplementedError, BrokenExecutor):
        return


_work_of_this_worker: list[Callable[[Any], Any]] = []


def _start_worker(work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to answer.
    _work_of_this_worker.append(work)


def _do_work(task: Any) -> Any:
    return _work_of_this_worker[0](task)
