"""Checks the names that one chapter uses against the whole story."""

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path

from ssg.diagnostics import Place, Report, nearest, suggest
from ssg.model import Chapter, Reference, References
from ssg.source.story_files import story_path

# Looking for the nearest name is slow in a large story, so only the first few errors get one.
_MOST_SUGGESTIONS = 20
_NO_SUCH_FILE = "Create that file or correct the name. A story of several files is built as a folder."


def check_references(
    chapters: Mapping[str, Chapter], side_pages: Mapping[str, Chapter], references: References, report: Report
) -> None:
    puzzle_names: dict[str, Place] = {}
    for _, reference in references["puzzle-name"]:
        _claim_name(reference, puzzle_names, report)
    for _, (_, target, place, *_) in references["puzzle"]:
        if target not in puzzle_names:
            cure = suggest(
                target,
                puzzle_names,
                f'Put {{id "{target}"}} inside the puzzle, or id "{target}" last in a choice.',
            )
            report.error("unknown-name", place, f'No puzzle has the id "{target}".', cure)
    for _, (_, target, place, *_) in references["visit"]:
        if target not in chapters:
            meant = _nearest_chapter(target, chapters)
            cure = f'Did you mean "{meant}"?' if meant else "Write its path from the story's folder."
            report.error("unknown-name", place, f'There is no chapter "{target}".', cure)
    for origin, reference in references["address"]:
        _check_address(reference, side_pages.get(origin) or chapters[origin], chapters, report)
    _check_links(chapters, references, report)


def _check_links(chapters: Mapping[str, Chapter], references: References, report: Report) -> None:
    broken = 0
    for origin, (_, target, place, anchor, *_) in references["chapter"]:
        if target not in chapters:
            broken += 1
            meant = _nearest_chapter(target, chapters) if broken <= _MOST_SUGGESTIONS else None
            cure = _did_you_mean(meant, chapters[origin], place) if meant else _NO_SUCH_FILE
            report.error("broken-link", place, f"There is no chapter {target}.md.", cure)
        elif anchor and anchor not in (anchors := chapters[target].anchors):
            message = f'{chapters[target].path} has no heading "{anchor}".'
            report.error("broken-link", place, message, suggest(anchor, sorted(anchors)))


def _claim_name(reference: Reference, claimed: dict[str, Place], report: Report) -> None:
    if (first := claimed.setdefault(reference.target, reference.place)) != reference.place:
        message = f'The id "{reference.target}" is already used at {first.file}:{first.line}.'
        report.error("duplicate-id", reference.place, message, "Give each an id of its own.")


def _check_address(
    reference: Reference, origin: Chapter, chapters: Mapping[str, Chapter], report: Report
) -> None:
    target = reference.target
    if target in chapters:
        message = "A link to a chapter needs the whole name of its file."
        report.error("broken-link", reference.place, message, _did_you_mean(target, origin, reference.place))
    elif posixpath.basename(target).startswith("www."):
        cure = f"Write https://{posixpath.basename(target)}"
        report.warning("outside-link", reference.place, "Without https:// this is the name of a file.", cure)
    elif not target.endswith(("/", ".html")):
        message = f"{target} is not a chapter, and will not be part of the published page."
        cure = "Link to a .md file or a full web address, or embed a picture or sound with ![…](…)."
        report.warning("outside-link", reference.place, message, cure)


def _nearest_chapter(target: str, chapters: Mapping[str, Chapter]) -> str | None:
    name = posixpath.basename(target)
    return next((known for known in chapters if posixpath.basename(known) == name), None) or nearest(
        target, chapters
    )


def _did_you_mean(target: str, origin: Chapter, place: Place) -> str:
    """The path is relative to the file with the slip, which the chapter may only have included."""
    from_chapter = Path(os.path.relpath(place.file, Path(origin.place.file).parent)).as_posix()
    written_in = origin.path if origin.place.holds(place) else story_path(origin.path, from_chapter)
    path = posixpath.relpath(f"/{target}.md", posixpath.dirname(f"/{written_in}"))
    return f'Did you mean "{path}"?'
