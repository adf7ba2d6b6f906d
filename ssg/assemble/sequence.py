"""The order of chapters, and the Next links of a linear story."""

from collections.abc import Mapping

from ssg.diagnostics import Place, Report, suggest
from ssg.model import Chapter, Node, Settings
from ssg.source.discovery import chapter_id
from ssg.source.story_files import story_path


def reading_order(ids: list[str], settings: Settings, report: Report) -> list[str]:
    """The first chapter, then the others as they were given."""
    first = next((found for name in ("start", "index") for found in ids if found.lower() == name), ids[0])
    if settings.start:
        wanted = chapter_id(story_path("", settings.start))
        if wanted in ids:
            first = wanted
        else:
            cure = suggest(f"{wanted}.md", (f"{known}.md" for known in ids), "Name one of the story's files.")
            report.error(
                "broken-link", settings.places["start"], f"There is no chapter {settings.start}.", cure
            )
    return [first, *(other for other in ids if other != first)]


def is_linear(chapters: Mapping[str, Chapter], settings: Settings, report: Report) -> bool:
    if settings.linear is not None:
        return settings.linear
    ways = [node for chapter in chapters.values() for node in chapter.nodes if "to" in node.rules]
    if ways and all(node.type == "link" and node.rules["to"] in chapters for node in ways):
        _suggest_linear(chapters, ways[0], report)
    return not ways


def link_in_sequence(chapters: Mapping[str, Chapter]) -> dict[str, Chapter]:
    """Ends each chapter's nodes with a link to the next. An ending has none, and the last is one."""
    linked = {}
    for chapter, following in zip(chapters.values(), [*list(chapters)[1:], None], strict=True):
        if following is None or chapter.ending:
            linked[chapter.id] = chapter._replace(ending=chapter.ending or "win")
        else:
            link = Node("link", Place(chapter.file), None, {"to": following, "next": True}, "Next")
            linked[chapter.id] = chapter._replace(nodes=(*chapter.nodes, link))
    return linked


def _suggest_linear(chapters: Mapping[str, Chapter], link: Node, report: Report) -> None:
    pending = [next(iter(chapters))]
    reached = set(pending)
    while pending:
        targets = {node.rules["to"] for node in chapters[pending.pop()].nodes if "to" in node.rules} - reached
        reached |= targets
        pending += targets
    if stranded := [chapter for chapter in chapters if chapter not in reached]:
        names = ", ".join(stranded[:3]) + (f" and {len(stranded) - 3} more" if len(stranded) > 3 else "")
        message = f"A story with links has no Next button, so nothing leads to: {names}."
        cure = "Set linear: true in story.yaml to keep Next and Previous, or link to those chapters."
        report.warning("stranded-chapters", link.place, message, cure)
