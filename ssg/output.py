"""The only code that writes to disk. It never removes or replaces a file that it did not write.

Each page ends with a stamp: a digest of its contents, its path and the command that made it.
So a page proves its own origin, no list of files is needed beside it, and a page that someone
has since edited, copied or renamed counts as theirs. A file that cannot carry a stamp, such as a
picture, proves the same by its name: see `self_named`.
"""

import hashlib
import os
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from ssg.diagnostics import Place, Problem, WrongCall
from ssg.interrupts import uninterrupted
from ssg.source.discovery import is_skipped
from ssg.source.story_files import normalized

_STAMP = re.compile(rb"\n<!-- ssg ([0-9a-f]{16}) -->\n\Z")
_SELF_NAMED = "[0-9a-f]" * 16 + ".*"
# On Windows, a virus scanner or an indexer holds a new file for a moment.
_PAUSES = (0.01, 0.05, 0.25)


def refuse_overlap(source: Path, out: Path) -> None:
    real_source, real_out = Path(os.path.realpath(source)), Path(os.path.realpath(out))
    below = _names_below(real_source, real_out)
    inside = below is not None and not any(map(is_skipped, below))
    if inside or _names_below(real_out, real_source) is not None:
        cure = "Choose a place beside the story, or one whose name begins with _."
        raise WrongCall(f"The output {out} overlaps the source {source}. {cure}")


def _names_below(folder: Path, path: Path) -> tuple[str, ...] | None:
    """Asks the disk too, since on macOS a real path keeps the letter case that it was typed in."""
    for above in (path, *path.parents):
        with suppress(OSError):
            if above == folder or (above.name.lower() == folder.name.lower() and above.samefile(folder)):
                return path.relative_to(above).parts
    return None


def publish(out: Path, pages: Mapping[str, Sequence[bytes]], command: str) -> None:
    """Makes these the command's pages in `out`: all of them or, on any failure, none."""
    pages = {_spelt_for_disk(name): page for name, page in pages.items()}
    for name in pages:
        _refuse_foreign(out, name, command)
    by_name: dict[str, list[str]] = {}
    for name in pages:
        by_name.setdefault(Path(name).name.lower(), []).append(name)
    stale = [
        file
        for pattern in ("*.html", "*/*.html", *(f"{above}{_SELF_NAMED}" for above in ("*/", "*/*/")))
        for file in out.glob(pattern)
        if not any(_same_file(file, out / name) for name in by_name.get(file.name.lower(), ()))
        and _is_ours(out, file, command)
    ]
    write_files({out / name: _stamped(page, name, command) for name, page in pages.items()})
    for file in stale:
        with suppress(OSError):
            file.unlink()
            file.parent.rmdir()


def self_named(content: bytes, suffix: str, command: str) -> str:
    """A name for a file that only this command would give to these contents."""
    return f"{_digest([content], suffix, command).decode()}{suffix}"


def publish_file(file: Path, text: str, command: str) -> None:
    """One page or Markdown file, at a path that the author named."""
    _refuse_foreign(file.parent, file.name, command)
    write_files({file: _stamped([text.encode()], file.name, command)})


def write_files(files: Mapping[Path, Iterable[bytes]]) -> None:
    """Writes each file's pieces beside its place first, so that a full disk or Ctrl-C changes nothing."""
    drafts = {path: path.with_name(f".ssg-{os.getpid()}-{index}.tmp") for index, path in enumerate(files)}
    new_folders: list[Path] = []
    moves: list[tuple[Path, Path]] = []
    try:
        for path, content in files.items():
            new_folders += [folder for folder in reversed(path.parents) if not folder.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            _write_pieces(drafts[path], content)
        with uninterrupted():
            try:
                for count, (path, draft) in enumerate(drafts.items(), 1):
                    # Windows will not replace a file that is open, so all but the last keep a way back.
                    if count < len(drafts) and path.is_file():
                        moves.append(_move(path, draft.with_suffix(".old")))
                    moves.append(_move(draft, path))
            except OSError:
                for origin, target in reversed(moves):
                    with suppress(OSError):
                        _move(target, origin)
                raise
            for draft in drafts.values():
                with suppress(OSError):
                    draft.with_suffix(".old").unlink()
    except OSError as error:
        cure = "Check that the folder is yours to write in, the disk has room and the file is not open."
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


def _write_pieces(file: Path, pieces: Iterable[bytes]) -> None:
    with file.open("wb", buffering=1 << 20) as opened:
        opened.writelines(pieces)


def _move(origin: Path, target: Path) -> tuple[Path, Path]:
    for pause in _PAUSES:
        with suppress(PermissionError):
            origin.replace(target)
            return origin, target
        time.sleep(pause)
    origin.replace(target)
    return origin, target


def _spelt_for_disk(name: str) -> str:
    """UTF-8, where the system's locale has no way to write the name."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode())
    return name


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
        content = file.read_bytes()
    except OSError:
        return False
    if _names_itself(file.name, content, command):
        return not _is_linked(out, file)
    # Git may have converted the newlines of a published page.
    content = _with_plain_newlines(content)
    stamp = _STAMP.search(content, max(0, len(content) - 64))
    if not stamp or _is_linked(out, file):
        return False
    return stamp[1] == _digest(
        [memoryview(content)[: stamp.start()]], file.relative_to(out).as_posix(), command
    )


def _with_plain_newlines(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def _stamped(pieces: Sequence[bytes], name: str, command: str) -> Sequence[bytes]:
    if len(pieces) == 1 and _names_itself(Path(name).name, pieces[0], command):
        return pieces
    pieces = list(map(_with_plain_newlines, pieces))
    return [*pieces, b"\n<!-- ssg %s -->\n" % _digest(pieces, name, command)]


def _names_itself(name: str, content: bytes, command: str) -> bool:
    return fnmatchcase(name, _SELF_NAMED) and name == self_named(content, Path(name).suffix, command)


def _digest(pieces: Iterable[bytes | memoryview], name: str, command: str) -> bytes:
    digest = hashlib.sha256(f"{command}\0{normalized(name).lower()}\0".encode())
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()[:16].encode()
