"""The only code that writes to disk. It never removes or replaces a file that it did not write.

Each page ends with a stamp: a digest of its contents, its path and the command that made it.
So a page proves its own origin, no list of files is needed beside it, and a page that someone
has since edited, copied or renamed counts as theirs.
"""

import hashlib
import os
import re
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ssg.diagnostics import Place, Problem, WrongCall
from ssg.source.discovery import is_skipped, normalized

_STAMP = re.compile(rb"\n<!-- ssg ([0-9a-f]{16}) -->\n\Z")


def refuse_overlap(source: Path, out: Path) -> None:
    real_source, real_out = Path(os.path.realpath(source)), Path(os.path.realpath(out))
    inside = real_out.is_relative_to(real_source) and not any(
        map(is_skipped, real_out.relative_to(real_source).parts)
    )
    if inside or real_source.is_relative_to(real_out):
        cure = "Choose a place beside the story, or one whose name begins with _."
        raise WrongCall(f"The output {out} overlaps the source {source}. {cure}")


def publish(out: Path, pages: Mapping[str, bytes], command: str) -> None:
    """Makes these the command's pages in `out`: all of them or, on any failure, none."""
    for name in pages:
        _refuse_foreign(out, name, command)
    stale = [
        file
        for pattern in ("*.html", "*/*.html")
        for file in out.glob(pattern)
        if not any(_same_file(file, out / name) for name in pages) and _is_ours(out, file, command)
    ]
    write_files({out / name: _stamped(page, name, command) for name, page in pages.items()})
    for file in stale:
        with suppress(OSError):
            file.unlink()
            file.parent.rmdir()


def publish_file(file: Path, text: str, command: str) -> None:
    """One page or Markdown file, at a path that the author named."""
    _refuse_foreign(file.parent, file.name, command)
    write_files({file: _stamped(text.encode(), file.name, command)})


def write_files(files: Mapping[Path, bytes]) -> None:
    """Writes every file beside its place first, so that a full disk or Ctrl-C changes nothing."""
    drafts = {path: path.with_name(f".ssg-{os.getpid()}-{index}.tmp") for index, path in enumerate(files)}
    new_folders: list[Path] = []
    try:
        for path, content in files.items():
            new_folders += [folder for folder in reversed(path.parents) if not folder.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path].write_bytes(content)
        with _uninterrupted():
            for path, draft in drafts.items():
                draft.replace(path)
    except OSError as error:
        cure = "Check that the folder is yours to write in, and that the disk has room."
        raise Problem(
            "output", Place(str(path)), f"This file cannot be written: {error.strerror}.", cure
        ) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        for folder in reversed(new_folders):
            with suppress(OSError):  # Only a folder left empty goes.
                folder.rmdir()


def _refuse_foreign(out: Path, name: str, command: str) -> None:
    file = out / name
    if (os.path.lexists(file) and not _is_ours(out, file, command)) or _is_linked(out, file):
        message = "This file was not written by ssg, or has been changed since, so it will not be replaced."
        raise Problem(
            "output", Place(str(file)), message, "Move or delete it, or choose another place to write to."
        )


def _is_linked(out: Path, file: Path) -> bool:
    return file.is_symlink() or (file.parent != out and file.parent.is_symlink())


def _same_file(one: Path, other: Path) -> bool:
    """Names that differ only in letter case are one file on Windows and macOS."""
    return one.name.lower() == other.name.lower() and one.exists() and other.exists() and one.samefile(other)


def _is_ours(out: Path, file: Path, command: str) -> bool:
    try:
        # Git may have converted the newlines of a published page.
        content = _with_plain_newlines(file.read_bytes())
    except OSError:
        return False
    stamp = _STAMP.search(content, max(0, len(content) - 64))
    if not stamp or _is_linked(out, file):
        return False
    return stamp[1] == _digest(
        memoryview(content)[: stamp.start()], file.relative_to(out).as_posix(), command
    )


def _with_plain_newlines(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def _stamped(content: bytes, name: str, command: str) -> bytes:
    content = _with_plain_newlines(content)
    return b"%s\n<!-- ssg %s -->\n" % (content, _digest(content, name, command))


def _digest(content: bytes | memoryview, name: str, command: str) -> bytes:
    digest = hashlib.sha256(f"{command}\0{normalized(name).lower()}\0".encode())
    digest.update(content)
    return digest.hexdigest()[:16].encode()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
