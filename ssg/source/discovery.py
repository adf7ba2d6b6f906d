"""Which stories and chapters a source path holds."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ssg import limits
from ssg.diagnostics import Place, Problem, Report, WrongCall
from ssg.source.decoding import read_bytes, read_text
from ssg.source.one_file import is_whole_story
from ssg.source.story_files import Folder, normalized

SETTINGS_FILE = "story.yaml"
CHAPTER_SUFFIXES = (".md", ".markdown")
_NEARLY_SETTINGS = ("story.yml", "story.yaml.txt", SETTINGS_FILE)
_NUMBER = re.compile(r"([0-9]+)")


class SourceFile(NamedTuple):
    """A file of chapters or of settings."""

    path: str
    """From the story's folder."""
    shown_as: str
    """As the author would type it. On disk, that is also where it is."""


@dataclass(frozen=True)
class StorySource:
    files: Folder
    has_settings: bool
    chapter_files: list[SourceFile]
    """In natural order."""
    folder: str = ""
    """Its folder on a shelf; empty for a story that stands alone."""
    is_loose: bool = False
    """Whether it is a single file on a shelf, whose folder is therefore not its own."""
    has_misnamed_settings: bool = False

    @classmethod
    def in_memory(cls, texts: Mapping[str, str | bytes], root: Path = Path("story")) -> "StorySource":
        """A story of these files, by path, that needs nothing on disk."""
        files = {path: text.encode() if isinstance(text, str) else text for path, text in texts.items()}
        paths = [
            path for path in files if is_chapter_name(path) and not any(map(is_skipped, path.split("/")))
        ]
        paths.sort(key=lambda path: [_natural_key(name) for name in path.split("/")])
        chapter_files = [SourceFile(path, str(root / path)) for path in paths]
        return cls(Folder(root, files), SETTINGS_FILE in files, chapter_files)

    @property
    def root(self) -> Path:
        return self.files.root

    @property
    def home(self) -> Path:
        """The folder or the file that is this story, and no other."""
        return self.root / self.chapter_files[0].path if self.is_loose else self.root

    def read(self, file: SourceFile) -> bytes:
        """It was found by listing, so it needs no search, and may be a link to anywhere."""
        if file.path in self.files.in_memory:
            return self.files.in_memory[file.path]
        return read_bytes(file.shown_as, limits.TEXT_FILE_BYTES, Place(file.shown_as))


def find_stories(source: Path, report: Report) -> list[StorySource]:
    if source.is_file():
        if not is_chapter_name(source.name):
            raise WrongCall(f"{source} is not a story. Name a Markdown file, or the folder that holds them.")
        return [StorySource(Folder(source.parent), False, [SourceFile(source.name, str(source))])]
    if not source.is_dir():
        is_inside = Path.cwd().name == str(source)
        cure = (
            "You are in it: go up with cd .."
            if is_inside
            else "Name its folder, or make one with: ssg new my-story"
        )
        raise WrongCall(f"There is no story at {source}. {cure}")
    entries = _visible_entries(source, report)
    folders = [Path(entry) for entry in entries if _is_folder(entry) and _settings_file(Path(entry))]
    if _settings_file(source) or not folders:
        return [_find_story(source, entries, "", report)]
    stories = []
    for entry in entries:
        path = Path(entry)
        if path in folders or _is_one_file_story(entry, report):
            stories.append(_story_on_shelf(path, report))
        elif next(_chapter_paths(entry, "", (), report), None):
            report.warning(
                "not-on-shelf",
                Place(entry.path),
                f"{entry.name} is left out, because it has neither a {SETTINGS_FILE} nor story: settings.",
                f"Put it in a folder with a {SETTINGS_FILE}, or begin its name with _ to skip it.",
            )
    by_folder: dict[str, StorySource] = {}
    for story in stories:
        if by_folder.setdefault(story.folder, story) is not story:
            message = f'Two stories on this shelf would both be published in "{story.folder}".'
            report.error("duplicate-id", Place(str(story.home)), message, "Rename one of them.")
    return list(by_folder.values())


def _is_one_file_story(entry: os.DirEntry[str], report: Report) -> bool:
    """Whether it is a file with `story:` in its front matter, or a folder whose only chapter file is one."""
    paths = [path for _, path in islice(_chapter_paths(entry, "", (), report), 2)]
    try:
        return len(paths) == 1 and is_whole_story(read_text(paths[0], Report()), paths[0])
    except Problem:
        return False


def _story_on_shelf(path: Path, report: Report) -> StorySource:
    if path.is_dir():
        return _find_story(path, _visible_entries(path, report), normalized(path.name), report)
    file = SourceFile(path.name, str(path))
    return StorySource(Folder(path.parent), False, [file], chapter_id(path.name), is_loose=True)


def is_chapter_name(name: str) -> bool:
    return name.lower().endswith(CHAPTER_SUFFIXES)


def is_skipped(name: str) -> bool:
    return name.startswith((".", "_"))


def chapter_id(relative_path: str) -> str:
    return normalized(relative_path.rpartition(".")[0] if is_chapter_name(relative_path) else relative_path)


def _natural_key(name: str) -> tuple[list[str | int], str]:
    pieces = _NUMBER.split(chapter_id(name).casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name


def _settings_file(folder: Path) -> Path | None:
    path = folder / SETTINGS_FILE
    try:
        # The listing, because Windows and macOS would also find Story.yaml, and Linux would not.
        return path if path.is_file() and SETTINGS_FILE in os.listdir(folder) else None  # noqa: PTH208
    except OSError:
        return None


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A loop of links.
        return False


def _find_story(root: Path, entries: list[os.DirEntry[str]], folder: str, report: Report) -> StorySource:
    files: dict[str, SourceFile] = {}
    above = (root.resolve(),)
    has_settings = bool(_settings_file(root))
    misnamed = [entry for entry in entries if entry.name.lower() in _NEARLY_SETTINGS and not has_settings]
    for entry in misnamed:
        message = f"Settings are read from {SETTINGS_FILE}, so {entry.name} would be ignored."
        report.error("settings-name", Place(entry.path), message, f"Rename it to {SETTINGS_FILE}.")
    for entry in entries:
        if entry.name == "themes" and any(Path(entry).glob("*/theme.*")):
            continue
        for relative, path in _chapter_paths(entry, "", above, report):
            if (twin := files.setdefault(chapter_id(relative), SourceFile(relative, path)).shown_as) != path:
                message = f'This file and {twin} would both be the chapter "{chapter_id(relative)}".'
                report.error("duplicate-chapter", Place(path), message, "Rename one of them.")
    if not files:
        report.error("no-chapters", Place(str(root)), "This story has no chapters.", "Add a file start.md.")
    return StorySource(
        Folder(root), has_settings, list(files.values()), folder, has_misnamed_settings=bool(misnamed)
    )


def _chapter_paths(
    entry: os.DirEntry[str], prefix: str, above: tuple[Path, ...], report: Report
) -> Iterator[tuple[str, str]]:
    if not _is_folder(entry):
        if is_chapter_name(entry.name):
            yield prefix + entry.name, entry.path.removeprefix(os.curdir + os.sep)
        elif is_chapter_name(entry.name.removesuffix(".txt")):
            message = "This file is left out, because its name ends in .txt."
            report.warning("ignored-file", Place(entry.path), message, f"Rename it to {entry.name[:-4]}.")
        elif entry.name == SETTINGS_FILE and prefix:
            message = "These settings are ignored, because they are not at the top of a story."
            cure = f"For a shelf, put each story in FOLDER/ with its {SETTINGS_FILE}, and none above them."
            report.warning("ignored-file", Place(entry.path), message, cure)
    elif (real := Path(entry).resolve()) not in above:
        for child in _visible_entries(Path(entry), report):
            yield from _chapter_paths(child, f"{prefix}{entry.name}/", (*above, real), report)


def _visible_entries(folder: Path, report: Report) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            visible = [entry for entry in entries if not is_skipped(entry.name)]
    except OSError as error:
        message = f"This folder cannot be read: {error.strerror}."
        report.error("unreadable-file", Place(str(folder)), message, "Check its permissions.")
        return []
    return sorted(visible, key=lambda entry: _natural_key(entry.name))
