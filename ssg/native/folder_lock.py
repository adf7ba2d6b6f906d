"""Lets one process at a time write to a folder. The system takes the lock back from one that is killed.

The lock libraries need a file that stays, which would be published with the folder.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_GLANCE_SECONDS = 0.05


@contextmanager
def locked(folder: Path, on_wait: Callable[[], object]) -> Iterator[None]:
    """Makes the folder if need be, and in that case removes it again if it is left empty."""
    new_folders = [one for one in (folder, *folder.parents) if not one.exists()]
    has_waited = False
    try:
        while True:
            with ExitStack() as held:
                folder.mkdir(parents=True, exist_ok=True)
                if _take(folder, held):
                    yield
                    return
            if not has_waited:
                has_waited = True
                on_wait()
            time.sleep(_GLANCE_SECONDS)
    except BaseException:
        for one in new_folders:
            with suppress(OSError):
                one.rmdir()
        raise


def _take(folder: Path, held: ExitStack) -> bool:
    """False if another process has it."""
    if sys.platform == "win32":
        import msvcrt

        # Windows cannot lock a folder. Nor will it remove an open file, so only the last to leave does.
        file = folder / ".ssg-lock"
        held.callback(_remove_unless_open, file)
        descriptor = os.open(file, os.O_RDWR | os.O_CREAT)
        held.callback(os.close, descriptor)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        held.callback(msvcrt.locking, descriptor, msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        held.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:  # Some network disks have no locks, and a build must still work there.
            pass
    return True


def _remove_unless_open(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
