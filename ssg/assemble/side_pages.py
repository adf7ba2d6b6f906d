"""The notebook and the passages of examined items: text that is open beside a chapter, and takes no step."""

from collections.abc import Iterator, Mapping

from ssg.assemble.one_chapter import ParsedChapter
from ssg.chapter.reader import StoryContext
from ssg.diagnostics import Report
from ssg.elements.conditional import Branch
from ssg.elements.values import Show, Value
from ssg.model import NOTEBOOK, Chapter, NamedFile, Settings, Wording
from ssg.source.chapters import digest_of

_CURE = "Move it to a chapter. Here you can have prose, pictures, values and {if}."


def read_side_pages(
    context: StoryContext, clues: Mapping[str, list[Wording]], report: Report
) -> dict[str, Chapter]:
    pages = {}
    for name, title, (path, place) in _named_in(context.settings):
        with report.catching():
            source = context.source_at(path, place, report)
            page = ParsedChapter(source, context, report, title).read((path, digest_of(source)), clues)
            _refuse_steps(page, report)
            names = tuple(one for one in page.references if one.kind not in ("chapter", "puzzle-name"))
            pages[name] = page._replace(id=name, references=names, ending=None).resolved(is_side_page=True)
    return pages


def _named_in(settings: Settings) -> Iterator[tuple[str, str, NamedFile]]:
    """Each page's id, the title that it has unless it gives one, and its file."""
    if settings.notebook:
        yield NOTEBOOK, "", settings.notebook
    for variable in settings.variables.values():
        if variable.examine:
            yield variable.side_page, variable.label, variable.examine


def _refuse_steps(page: Chapter, report: Report) -> None:
    message = "The notebook and examined items are only for reading, so this cannot stand in one."
    places = [node.place for node in page.nodes if not isinstance(node, Branch | Value | Show)]
    places += [one.place for one in page.references if one.kind == "chapter"]
    for place in {(place.file, place.line): place for place in reversed(places)}.values():
        report.error("misplaced-tag", place, message, _CURE)
