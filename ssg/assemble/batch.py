"""Makes a story's chapters: from the cache where it can, and on every core when there are many."""

import os
import signal
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from ssg.assemble.cache import ChapterCache, Made
from ssg.assemble.chapter import make_chapter
from ssg.diagnostics import Report
from ssg.interrupts import uninterrupted
from ssg.syntax.writer import Workshop

# Below this, starting the workers costs more than they save.
FEWEST_FOR_WORKERS = 2_000
_CHAPTERS_PER_TASK = 125
_MOST_WORKERS = 8


@dataclass
class Batch:
    """How a run makes its chapters. None of it changes the result."""

    cache: ChapterCache = field(default_factory=ChapterCache)
    progress: Callable[[int, int], None] = lambda _done, _total: None

    def make(self, files: Mapping[str, str], workshop: Workshop, recipe: str) -> dict[str, Made]:
        """`recipe` differs whenever anything in the workshop does."""
        kept = self.cache.open(workshop.root, recipe, len(files))
        made = {name: found for name, file in files.items() if (found := kept.get(name, file))}
        missing = [(name, file) for name, file in files.items() if name not in made]
        for done, one in enumerate(_make_all(missing, workshop), 1):
            made[one.chapter.id] = one
            kept.put(one)
            self.progress(done, len(missing))
        kept.close(files)
        return {name: made[name] for name in files}


def make_each(files: list[tuple[str, str]], workshop: Workshop) -> list[Made]:
    made = []
    for name, file in files:
        report = Report()
        made.append(Made(make_chapter(name, file, workshop, report), tuple(report)))
    return made


def _make_all(files: list[tuple[str, str]], workshop: Workshop) -> Iterator[Made]:
    tasks = [files[start : start + _CHAPTERS_PER_TASK] for start in range(0, len(files), _CHAPTERS_PER_TASK)]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    done = 0
    if len(files) >= FEWEST_FOR_WORKERS and cores > 1:
        for made in _in_workers(tasks, workshop, min(cores, _MOST_WORKERS)):
            done += 1
            yield from made
    for task in tasks[done:]:
        yield from make_each(task, workshop)


def _in_workers(tasks: list[list[tuple[str, str]]], workshop: Workshop, count: int) -> Iterator[list[Made]]:
    """Stops early where processes cannot be had, and leaves the rest to the caller."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        # Spawning works the same on every system, and is safe beside the preview's threads.
        pool = ProcessPoolExecutor(count, get_context("spawn"), partial(_start_worker, workshop))
        try:
            with uninterrupted():  # Workers inherit this, and so are deaf to Ctrl-C while they start.
                results = pool.map(_work, tasks)
            yield from results
        finally:
            pool.shutdown(cancel_futures=True)
    except (OSError, NotImplementedError, BrokenExecutor):
        return


_workshops: list[Workshop] = []


def _start_worker(workshop: Workshop) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to answer.
    _workshops.append(workshop)


def _work(files: list[tuple[str, str]]) -> list[Made]:
    return make_each(files, _workshops[0])
