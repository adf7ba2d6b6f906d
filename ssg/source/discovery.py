"""Which stories and chapters a source path holds."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ssg import limits
from ssg.diagnostics import Place, Problem, Report, WrongCall
from ssg.source.one_file import is_whole_story
from ssg.source.story_files import Folder, normalized
from ssg.source.volumes import Entry, Location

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

    @property
    def root(self) -> Path:
        return self.files.root

    @property
    def home(self) -> Location:
        """The folder or the file that is this story, and no other."""
        folder = self.files.location
        return folder / self.chapter_files[0].path if self.is_loose else folder

    def read(self, file: SourceFile) -> bytes:
        """It was found by listing, so it needs no search, and may be a link to anywhere."""
        return self.files.location.volume.read(file.shown_as, limits.TEXT_FILE_BYTES, Place(file.shown_as))


def find_stories(source: Location, report: Report) -> list[StorySource]:
    if source.is_file():
        if not is_chapter_name(source.name):
            raise WrongCall(f"{source} is not a story. Name a Markdown file, or the folder that holds them.")
        return [StorySource(Folder(source.folder()), False, [SourceFile(source.name, str(source))])]
    if not source.is_folder():
        is_inside = Path.cwd().name == str(source)
        cure = (
            "You are in it: go up with cd .."
            if is_inside
            else "Name its folder, or make one with: ssg new my-story"
        )
        raise WrongCall(f"There is no story at {source}. {cure}")
    entries = _visible_entries(source, report)
    folders = [entry for entry in entries if _is_folder(entry) and _has_settings(source / entry.name)]
    if _has_settings(source) or not folders:
        return [_find_story(source, entries, "", report)]
    stories = []
    for entry in entries:
        if entry in folders or _is_one_file_story(source, entry, report):
            stories.append(_story_on_shelf(source / entry.name, report))
        elif next(_chapter_paths(source, entry, "", (), report), None):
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


def _is_one_file_story(shelf: Location, entry: Entry, report: Report) -> bool:
    """Whether it is a file with `story:` in its front matter, or a folder whose only chapter file is one."""
    paths = [path for _, path in islice(_chapter_paths(shelf, entry, "", (), report), 2)]
    try:
        return len(paths) == 1 and is_whole_story(
            shelf._replace(path=Path(paths[0])).text(Report()), paths[0]
        )
    except Problem:
        return False


def _story_on_shelf(story: Location, report: Report) -> StorySource:
    if story.is_folder():
        return _find_story(story, _visible_entries(story, report), normalized(story.name), report)
    file, shelf = SourceFile(story.name, str(story)), story._replace(path=story.path.parent)
    return StorySource(Folder(shelf), False, [file], chapter_id(story.name), is_loose=True)


def is_chapter_name(name: str) -> bool:
    return name.lower().endswith(CHAPTER_SUFFIXES)


def is_skipped(name: str) -> bool:
    return name.startswith((".", "_"))


def chapter_id(relative_path: str) -> str:
    return normalized(relative_path.rpartition(".")[0] if is_chapter_name(relative_path) else relative_path)


def _natural_key(name: str) -> tuple[list[str | int], str]:
    pieces = _NUMBER.split(chapter_id(name).casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name


def _has_settings(folder: Location) -> bool:
    # The listing, because Windows and macOS would also find Story.yaml, and Linux would not.
    try:
        return (folder / SETTINGS_FILE).is_file() and any(
            entry.name == SETTINGS_FILE for entry in folder.volume.entries(folder.path)
        )
    except OSError:
        return False


def _is_folder(entry: Entry) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A loop of links.
        return False


def _find_story(root: Location, entries: list[Entry], folder: str, report: Report) -> StorySource:
    files: dict[str, SourceFile] = {}
    above = (root.real(),)
    has_settings = _has_settings(root)
    misnamed = [entry for entry in entries if entry.name.lower() in _NEARLY_SETTINGS and not has_settings]
    for entry in misnamed:
        message = f"Settings are read from {SETTINGS_FILE}, so {entry.name} would be ignored."
        report.error("settings-name", Place(entry.path), message, f"Rename it to {SETTINGS_FILE}.")
    for entry in entries:
        if entry.name == "themes" and _holds_a_theme(root / entry.name):
            continue
        for relative, path in _chapter_paths(root, entry, "", above, report):
            if (twin := files.setdefault(chapter_id(relative), SourceFile(relative, path)).shown_as) != path:
                message = f'This file and {twin} would both be the chapter "{chapter_id(relative)}".'
                report.error("duplicate-chapter", Place(path), message, "Rename one of them.")
    if not files:
        report.error("no-chapters", Place(str(root)), "This story has no chapters.", "Add a file start.md.")
    return StorySource(
        Folder(root), has_settings, list(files.values()), folder, has_misnamed_settings=bool(misnamed)
    )


def _holds_a_theme(folder: Location) -> bool:
    return any(file.name.startswith("theme.") for theme in folder.children() for file in theme.children())


def _chapter_paths(
    folder: Location, entry: Entry, prefix: str, above: tuple[Location, ...], report: Report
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
    elif (real := (inner := folder / entry.name).real()) not in above:
        for child in _visible_entries(inner, report):
            yield from _chapter_paths(inner, child, f"{prefix}{entry.name}/", (*above, real), report)


def _visible_entries(folder: Location, report: Report) -> list[Entry]:
    try:
        visible = [entry for entry in folder.volume.entries(folder.path) if not is_skipped(entry.name)]
    except OSError as error:
        message = f"This folder cannot be read: {error.strerror}."
        report.error("unreadable-file", Place(str(folder)), message, "Check its permissions.")
        return []
    return sorted(visible, key=lambda entry: _natural_key(entry.name))
