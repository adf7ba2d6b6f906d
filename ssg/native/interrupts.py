"""Ctrl-C: holding it off for a moment that must not be cut short, and getting it through to long work."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Result = TypeVar("Result")

_GLANCE_SECONDS = 0.05
_abandoned = threading.Event()


@contextmanager
def uninterrupted() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def abandon_work() -> None:
    """Ctrl-C reaches the main thread alone. This passes it on to the others, as the program ends."""
    _abandoned.set()


def stop_if_abandoned() -> None:
    if _abandoned.is_set():
        raise KeyboardInterrupt


def interruptibly(work: Callable[[], Result], cut_short: Callable[[], object]) -> Result:
    """Runs native code on a thread of its own, where it can neither catch Ctrl-C nor delay it."""
    from concurrent.futures import ThreadPoolExecutor, wait  # Most builds never need it.

    with ThreadPoolExecutor(1) as thread:
        try:
            outcome = thread.submit(work)
            while not wait([outcome], _GLANCE_SECONDS).done:
                stop_if_abandoned()
        except KeyboardInterrupt:
            cut_short()
            raise
    return outcome.result()
