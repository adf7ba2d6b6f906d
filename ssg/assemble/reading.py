"""A story's files into chapters: from the cache where it can, and on every core when there are many."""

from collections.abc import Mapping
from typing import NamedTuple

from ssg.assemble.chapter import ParsedChapter
from ssg.cache import ReadFile, StoryCache
from ssg.diagnostics import Place, Problem, Report
from ssg.fingerprint import digest
from ssg.model import Chapter, Wording
from ssg.reading.reader import StoryContext
from ssg.runner import Runner
from ssg.source.chapters import chapters_in
from ssg.source.discovery import SourceFile, StorySource
from ssg.source.story_files import Folder

Clues = Mapping[str, list[Wording]]


class _ParsedFile(NamedTuple):
    own_input: tuple[str, bytes]
    chapters: list[ParsedChapter]
    report: Report

    def read(self, clues: Clues) -> ReadFile:
        chapters = tuple(chapter.read(self.own_input, clues) for chapter in self.chapters)
        return ReadFile(chapters, tuple(self.report))


def read_chapters(
    source: StorySource, context: StoryContext, runner: Runner, cache: StoryCache, report: Report
) -> tuple[list[Chapter], Clues]:
    """The chapters in the order of their files, and what `{clues}` stands for by grid."""
    found: dict[SourceFile, ReadFile | _ParsedFile] = {}
    changed: list[tuple[SourceFile, bytes]] = []
    for file in source.chapter_files:
        content = b""
        try:
            content = source.read(file)
        except Problem as problem:
            report.extend([problem.diagnostic])
        kept = cache.files.get(file.shown_as)
        if kept and _is_current(kept, content, source.files):
            found[file] = kept
        else:
            changed.append((file, content))
    for (file, _), result in zip(changed, runner.map("Reading", _read_file, context, changed), strict=True):
        found[file] = result
        cache.changes += isinstance(result, ReadFile)
    cache.files = {file.shown_as: one for file, one in found.items() if isinstance(one, ReadFile)}

    in_order = [found[file] for file in source.chapter_files]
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
    return [chapter for one in read for chapter in one.chapters], clues


def _read_file(context: StoryContext, task: tuple[SourceFile, bytes]) -> ReadFile | _ParsedFile:
    (file, content), report = task, Report()
    chapters = [ParsedChapter(source, context, report) for source in chapters_in(file, content, report)]
    parsed = _ParsedFile((file.path, digest(content)), chapters, report)
    return parsed if any(chapter.wants_clues for chapter in chapters) else parsed.read({})


def _is_current(kept: ReadFile, content: bytes, files: Folder) -> bool:
    """By contents, because an edit can keep a file's size and time."""
    if kept.chapters[0].inputs[0][1] != digest(content):
        return False
    try:
        others = (one for chapter in kept.chapters for one in chapter.inputs[1:])
        return all(digest(files.read(path, Place(path))) == known for path, known in others)
    except Problem:
        return False
