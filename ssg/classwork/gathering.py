"""`ssg results`: from a story and the files that hold its codes to the teacher's page."""

from collections.abc import Iterable, Iterator
from typing import Any

from ssg import limits
from ssg.classwork.codes import Code, Damaged, codes_in
from ssg.classwork.marks import ClassMarks
from ssg.classwork.texts import texts_in
from ssg.classwork.writing import class_csv, class_page
from ssg.diagnostics import Place, Problem, Report, WrongCall
from ssg.model import Story
from ssg.pipeline import load_story
from ssg.reporting import tally
from ssg.results import Result
from ssg.runner import Runner
from ssg.source.discovery import find_stories
from ssg.source.volumes import Location


class ClassResult(Result):
    def __init__(self, source: Location, files: Iterable[Location], runner: Runner) -> None:
        super().__init__(source, "results", strict=False)
        self.marks: ClassMarks | None = None
        with self.gathering():
            story = _marked_story(source, runner)
            found = [one for file in files for one in _codes_of(file, self.report)]
            self.marks = ClassMarks(story, found, self.report)
            if not self.marks.sittings:
                message = "There is no result for this story in what you gave."
                cure = "Give the files that hold the pupils' codes, which begin with ssg1."
                raise Problem("no-results", story.first.start, message, cure)

    def file_of_type(self, suffix: str) -> bytes:
        assert self.marks
        return class_csv(self.marks) if suffix == ".csv" else class_page(self.marks, self.report)

    @property
    def summary(self) -> str:
        count = len(self.marks.sittings) if self.marks else 0
        problems = tally(self.report)
        return f"Read {count:,} result{'s' * (count != 1)}" + (f", with {problems}." if problems else ".")

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "results": len(self.marks.sittings) if self.marks else 0}


def _marked_story(source: Location, runner: Runner) -> Story:
    """Its warnings are of no concern here."""
    own = Report()
    found = [one for one in find_stories(source, own) if one.chapter_files]
    stories = [load_story(one, source, own, runner).story for one in found]
    for fault in (one for one in own if one.severity == "error"):
        raise Problem.repeating(fault)
    marked = [story for story in stories if story.settings.marking]
    if len(stories) > 1 and len(marked) != 1:
        raise WrongCall(f"{source} holds several stories. Name the folder of the one that the class did.")
    if not marked:
        message = "This story has no marks, so it gives no results."
        raise Problem("no-results", stories[0].first.start, message, "Add marking: true to story.yaml.")
    return marked[0]


def _codes_of(file: Location, report: Report) -> Iterator[tuple[Place, Code | Damaged]]:
    """One file that cannot be read does not hold up the rest of the class."""
    try:
        for name, text in texts_in(file.read(limits.BROUGHT_FILE_BYTES), str(file)):
            found = list(codes_in(text, name))
            if not found:
                report.warning(
                    "no-code", Place(name), "There is no result code in this file.", "Ask for it again."
                )
            yield from found
    except Problem as problem:
        fault = problem.diagnostic
        cure = "Copy its codes into a text file." if fault.code == "encoding" else fault.cure
        report.warning("no-code", Place(str(file)), f"{fault.message} Nothing in it is counted.", cure)
