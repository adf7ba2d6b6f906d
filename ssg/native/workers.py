"""Sharing work among cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from ssg.native.interrupts import uninterrupted

Task = TypeVar("Task")
Result = TypeVar("Result")

# Below this, starting the processes costs more than they save.
FEWEST_FOR_PROCESSES = 2_000
_TASKS_PER_BATCH = 125
# Each holds a decoded photograph or two, or a share of the chapters, so more would cost too much memory.
_MOST_WORKERS = 8


def on_threads(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    if len(tasks) < 2:
        yield from map(work, tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    threads = ThreadPoolExecutor(_worker_count())
    try:
        yield from threads.map(work, tasks)
    finally:
        threads.shutdown(cancel_futures=True)


def in_processes(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    done = 0
    if len(tasks) >= FEWEST_FOR_PROCESSES and _worker_count() > 1:
        for result in _in_a_pool(work, tasks):
            done += 1
            yield result
    yield from map(work, tasks[done:])


def _worker_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _in_a_pool(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """Stops early where processes cannot be had, and leaves the rest to the caller."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        # Spawning works the same on every system, and is safe beside the preview's threads.
        pool = ProcessPoolExecutor(_worker_count(), get_context("spawn"), partial(_start_worker, work))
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
