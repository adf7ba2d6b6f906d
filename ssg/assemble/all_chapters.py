"""A story's files into chapters: from the cache where it can, and on every core when there are many."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from ssg.assemble.one_chapter import ParsedChapter
from ssg.assemble.side_pages import read_side_pages
from ssg.cache import ReadFile, StoryCache
from ssg.chapter.reader import StoryContext
from ssg.diagnostics import Place, Problem, Report
from ssg.fingerprint import digest
from ssg.model import Chapter, Wording
from ssg.runner import Runner
from ssg.source.chapters import ChapterSource, chapters_in, digest_of, may_hold_several
from ssg.source.discovery import SourceFile, StorySource, chapter_id, is_skipped

Clues = Mapping[str, list[Wording]]


class _Unit(NamedTuple):
    """What is read and cached as one: a whole file, or one chapter of a file that holds several."""

    file: SourceFile
    content: bytes | ChapterSource
    digest: bytes

    @property
    def name(self) -> str:
        return self.file.shown_as + ("" if isinstance(self.content, bytes) else f"\n{self.content.id}")


class _Parsed(NamedTuple):
    own_input: tuple[str, bytes]
    chapters: list[ParsedChapter]
    report: Report

    def read(self, clues: Clues) -> ReadFile:
        chapters = tuple(chapter.read(self.own_input, clues) for chapter in self.chapters)
        return ReadFile(chapters, tuple(self.report))


def read_chapters(
    source: StorySource, context: StoryContext, runner: Runner, cache: StoryCache, report: Report
) -> tuple[list[Chapter], dict[str, Chapter], Clues]:
    """The chapters in the order in which they are written, the side pages, and by grid what `{clues}` is."""
    units, sections = _units_of(source, report)
    context = replace(context, sections=sections)
    found: dict[str, ReadFile | _Parsed] = {}
    changed: list[_Unit] = []
    digest_now = lru_cache(maxsize=None)(partial(_digest_of_input, context))
    for unit in units:
        kept = cache.files.get(unit.name)
        own, *others = kept.chapters[0].inputs if kept else [("", b"")]
        # By contents, because an edit can keep a file's size and time.
        if kept and own[1] == unit.digest and all(digest_now(path) == known for path, known in others):
            found[unit.name] = kept
        else:
            changed.append(unit)
    for unit, result in zip(changed, runner.map("Reading", _read_unit, context, changed), strict=True):
        found[unit.name] = result
        cache.changes += isinstance(result, ReadFile)
    cache.files = {name: one for name, one in found.items() if isinstance(one, ReadFile)}

    in_order = [found[unit.name] for unit in units]
    clues = {
        name: wordings
        for one in in_order
        for chapter in one.chapters
        for name, wordings in chapter.clues.items()
    }
    if player := context.player:
        clues |= {name: [clues[name][index] for index in share] for name, share in player.shares.items()}
    read = [one if isinstance(one, ReadFile) else one.read(clues) for one in in_order]
    report.extend(diagnostic for one in read for diagnostic in one.diagnostics)
    return (
        [chapter for one in read for chapter in one.chapters],
        read_side_pages(context, clues, report),
        clues,
    )


def _units_of(source: StorySource, report: Report) -> tuple[list[_Unit], dict[str, ChapterSource]]:
    """Also gives, by id, what each `{chapter}` begins."""
    units: dict[str, _Unit] = {}
    sections: dict[str, ChapterSource] = {}
    places: dict[str, Place] = {}
    for file in source.chapter_files:
        content = b""
        with report.catching():
            content = source.read(file)
        own = chapter_id(file.path)
        held = chapters_in(file, content, report) if may_hold_several(content) else None
        if held is None and _claim(own, Place(file.shown_as), places, report):
            units[own] = _Unit(file, content, digest(content))
        for chapter in (one for one in held or () if _claim(one.id, one.origin, places, report)):
            if chapter.id != own:
                sections[chapter.id] = chapter
            if not any(map(is_skipped, chapter.id.split("/"))):
                units[chapter.id] = _Unit(file, chapter, digest_of(chapter))
    if not units:
        file = source.chapter_files[0]
        report.error(
            "no-chapters", Place(file.shown_as), "This story has no chapters.", 'Add {chapter "start"}.'
        )
        return [_Unit(file, b"", b"")], sections
    return list(units.values()), sections


def _claim(name: str, place: Place, places: dict[str, Place], report: Report) -> bool:
    if (first := places.setdefault(name, place)) is not place:
        message = f'There is already a chapter "{name}", at {first.file}:{first.line}.'
        report.error("duplicate-chapter", Place(*place[:3]), message, "Rename one of them.")
    return first is place


def _read_unit(context: StoryContext, unit: _Unit) -> ReadFile | _Parsed:
    report, content = Report(), unit.content
    sources = chapters_in(unit.file, content, report) if isinstance(content, bytes) else [content]
    chapters = [ParsedChapter(source, context, report) for source in sources]
    parsed = _Parsed((unit.file.path, unit.digest), chapters, report)
    return parsed if any(chapter.wants_clues for chapter in chapters) else parsed.read({})


def _digest_of_input(context: StoryContext, path: str) -> bytes | None:
    if section := context.sections.get(chapter_id(path)):
        return digest_of(section)
    try:
        return digest(context.files.read(path, Place(path)))
    except Problem:
        return None
