"""The only code that writes to disk. It never removes or replaces a file that it did not write.

A page or a media file proves its own origin, so no list of files is needed beside it: see `stamps.py`.
For any other file, such as a zip, the same proof goes in a hidden receipt at the top of the output folder.
"""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from ssg.diagnostics import Place, Problem, WrongCall
from ssg.native.folder_lock import locked
from ssg.native.interrupts import uninterrupted
from ssg.source.discovery import is_skipped
from ssg.stamps import SELF_NAMED, as_published, is_page, is_stamped, names_itself, proof_of, stamped

_RECEIPT = ".ssg-receipt"
_LEFTOVER = re.compile(r"\.ssg-[0-9]+-[0-9]+\.(?:tmp|old)")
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


def publish(
    out: Path,
    pages: Mapping[str, Sequence[bytes]],
    command: str,
    on_wait: Callable[[], object] = lambda: None,
    keeps_others: bool = False,
) -> None:
    """Makes these the command's pages in `out`: all of them or, on any failure, none.

    A file arrives before any page that names it, and leaves after, so a kill breaks no page.
    """
    pages = {_spelt_for_disk(name): page for name, page in pages.items()}
    try:
        with locked(out, on_wait):
            for name in pages:
                _refuse_foreign(out, name, command)
            _remove(out, _leftovers_in(out))
            stale = [] if keeps_others else _stale_in(out, pages, command)
            # A file that is named after its contents is right already, if it is there at all.
            needed = [name for name in pages if not (_is_self_named(name) and (out / name).exists())]
            needed.sort(key=lambda name: (not _is_self_named(name), -name.count("/")))
            others = [name for name in needed if not (is_page(name) or _is_self_named(name))]
            # It still vouches for the files that are being replaced, in case the command is killed.
            lines = _receipt_in(out) | {_receipt_line(pages[name], name, command) for name in others}
            receipt = {out / _RECEIPT: sorted(lines)} if others else {}
            write_files(receipt | {out / name: as_published(pages[name], name, command) for name in needed})
            _remove(out, stale)
            _tidy_receipt(out)
    except OSError as error:
        raise _unwritable(out, error) from None


def _receipt_in(out: Path) -> set[bytes]:
    """Its lines, each of which is a proof, a command and a path."""
    try:
        return {line + b"\n" for line in (out / _RECEIPT).read_bytes().splitlines() if line.count(b" ") > 1}
    except OSError:
        return set()


def _receipt_line(pieces: Sequence[bytes], name: str, command: str) -> bytes:
    return b" ".join([proof_of(pieces, name, command), command.encode(), os.fsencode(name)]) + b"\n"


def _vouched_for(out: Path) -> dict[bytes, Path]:
    """The receipt's lines that are still true, with their files."""
    true = {}
    for line in _receipt_in(out):
        _, command, name = map(os.fsdecode, line[:-1].split(b" ", 2))
        with suppress(OSError, ValueError):
            is_below = (out / name).resolve().is_relative_to(out.resolve())
            if is_below and line == _receipt_line([(out / name).read_bytes()], name, command):
                true[line] = out / name
    return true


def _tidy_receipt(out: Path) -> None:
    if not (lines := _vouched_for(out)):
        (out / _RECEIPT).unlink(missing_ok=True)
    elif set(lines) != _receipt_in(out):
        write_files({out / _RECEIPT: sorted(lines)})


def _leftovers_in(out: Path) -> list[Path]:
    """The drafts of a command that was killed."""
    found = (file for above in ("", "*/", "*/*/") for file in out.glob(f"{above}.ssg-*"))
    return [file for file in found if _LEFTOVER.fullmatch(file.name) and not _is_linked(out, file)]


def _stale_in(out: Path, names: Iterable[str], command: str) -> list[Path]:
    """Pages first, and then media."""
    by_name: dict[str, list[str]] = {}
    for name in names:
        by_name.setdefault(Path(name).name.lower(), []).append(name)
    # A page that is not ours, such as that of a build into a folder below this one, still needs its media.
    theirs = {page.parent for page in out.glob("*/index.html") if not _is_ours(out, page, command)}
    patterns = ("*.html", "*/*.html", *(f"{above}{SELF_NAMED}" for above in ("*/", "*/*/")))
    return [
        file
        for file in (
            *(file for pattern in patterns for file in out.glob(pattern)),
            *_vouched_for(out).values(),
        )
        if file.parent.parent not in theirs
        and not any(_same_file(file, out / name) for name in by_name.get(file.name.lower(), ()))
        and _is_ours(out, file, command)
    ]


def _remove(out: Path, files: Iterable[Path]) -> None:
    """With the folders that they leave empty."""
    for file in files:
        with suppress(OSError):
            file.unlink()
            for folder in file.relative_to(out).parents[:-1]:
                (out / folder).rmdir()


def publish_file(file: Path, text: str, command: str) -> None:
    """One page or Markdown file, at a path that the author named."""
    _refuse_foreign(file.parent, file.name, command)
    write_files({file: stamped([text.encode()], file.name, command)})


def write_files(files: Mapping[Path, Iterable[bytes]]) -> None:
    """Writes each file's pieces beside its place first, so that a full disk or Ctrl-C changes nothing.

    They then take their places in the order given, each in one step.
    """
    drafts = {path: path.with_name(f".ssg-{os.getpid()}-{index}.tmp") for index, path in enumerate(files)}
    copies: dict[Path, Path] = {}
    new_folders: list[Path] = []
    placed: list[Path] = []
    try:
        for count, (path, content) in enumerate(files.items(), 1):
            new_folders += [folder for folder in reversed(path.parents) if not folder.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            _write_pieces(drafts[path], content)
            # Windows will not replace a file that is open, so all but the last keep a way back.
            if count < len(files) and path.is_file():
                copies[path] = drafts[path].with_suffix(".old")
                shutil.copyfile(path, copies[path])
        with uninterrupted():
            try:
                for path, draft in drafts.items():
                    _move(draft, path)
                    placed.append(path)
            except OSError:
                _take_back(placed, copies)
                raise
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        for spare in (*drafts.values(), *copies.values()):
            with suppress(OSError):
                spare.unlink()
        for folder in reversed(new_folders):
            with suppress(OSError):  # Only a folder left empty goes.
                folder.rmdir()


def _take_back(placed: Sequence[Path], copies: Mapping[Path, Path]) -> None:
    # It stops at a page that will not go back, which needs the files that came before it.
    with suppress(OSError):
        for path in reversed(placed):
            if path in copies:
                _move(copies[path], path)
            else:
                path.unlink()


def _unwritable(path: Path, error: OSError) -> Problem:
    cure = "Check that the folder is yours to write in, the disk has room and the file is not open."
    return Problem("output", Place(str(path)), f"This file cannot be written: {error.strerror}.", cure)


def _write_pieces(file: Path, pieces: Iterable[bytes]) -> None:
    with file.open("wb", buffering=1 << 20) as opened:
        opened.writelines(pieces)


def _move(origin: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            origin.replace(target)
            return
        time.sleep(pause)
    origin.replace(target)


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
    name = file.relative_to(out).as_posix()
    try:
        content = file.read_bytes()
        return not _is_linked(out, file) and (
            names_itself(name, content, command)
            or is_stamped(content, name, command)
            or _receipt_line([content], name, command) in _receipt_in(out)
        )
    except OSError:
        return False


def _is_self_named(name: str) -> bool:
    return "/" in name and fnmatchcase(Path(name).name, SELF_NAMED) and not is_page(name)
