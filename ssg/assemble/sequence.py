"""The order of chapters, and the Next links of a linear story."""

from collections.abc import Mapping

from ssg.diagnostics import Report, suggest
from ssg.model import Chapter, Settings, Trait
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
    linking = [chapter for chapter in chapters.values() if chapter.targets]
    only_links = not any(chapter.traits & {Trait.CHOICE, Trait.GOTO} for chapter in linking)
    if linking and only_links and all(target in chapters for one in linking for target in one.targets):
        _suggest_linear(chapters, linking[0], report)
    return not linking


def link_in_sequence(chapters: Mapping[str, Chapter]) -> dict[str, Chapter]:
    """Gives each chapter its neighbours. An ending has no next, and the last chapter is one."""
    linked = {}
    names = list(chapters)
    for previous, name, following in zip([None, *names], names, [*names[1:], None], strict=False):
        chapter = (
            chapters[name] if following else chapters[name]._replace(ending=chapters[name].ending or "win")
        )
        linked[name] = chapter.resolved(previous=previous, next=None if chapter.ending else following)
    return linked


def _suggest_linear(chapters: Mapping[str, Chapter], linking: Chapter, report: Report) -> None:
    pending = [next(iter(chapters))]
    reached = set(pending)
    while pending:
        targets = set(chapters[pending.pop()].targets) - reached
        reached |= targets
        pending += targets
    if stranded := [chapter for chapter in chapters if chapter not in reached]:
        names = ", ".join(stranded[:3]) + (f" and {len(stranded) - 3} more" if len(stranded) > 3 else "")
        message = f"A story with links has no Next button, so nothing leads to: {names}."
        cure = "Set linear: true in story.yaml to keep Next and Previous, or link to those chapters."
        link = next(node for node in linking.nodes if node.target)
        report.warning("stranded-chapters", link.place, message, cure)
