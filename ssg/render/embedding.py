"""A page's pictures and sound, and what they weigh."""

import heapq
from collections.abc import Mapping

from ssg import limits
from ssg.diagnostics import Place, Problem, Report
from ssg.model import Story
from ssg.source.media import data_url, media_id
from ssg.source.story_files import story_path


def cover_of(story: Story, report: Report) -> tuple[str, str]:
    """Its path and its data URL; both empty if there is none."""
    with report.catching():
        if story.settings.cover:
            path = story_path("", story.settings.cover)
            return path, data_url(story.root, path, story.settings.places["cover"], ("image",))
    return "", ""


def media_by_chapter(story: Story, report: Report) -> dict[str, dict[str, str]]:
    """Each file once, under the first chapter that uses it."""
    media: dict[str, dict[str, str]] = {chapter: {} for chapter in story.chapters}
    cover, cover_url = cover_of(story, report)
    embedded = {cover}
    weight = len(cover_url)
    if cover:
        media[story.first.id][media_id(cover)] = cover_url
    for chapter in story.chapters.values():
        for kind, path, place, *_ in chapter.references:
            if kind == "media" and path not in embedded:
                with report.catching():
                    media[chapter.id][media_id(path)] = data_url(story.root, path, place)
                    embedded.add(path)
                    weight += len(media[chapter.id][media_id(path)])
                if weight > limits.STORY_MEDIA_BYTES:
                    most = limits.STORY_MEDIA_BYTES // limits.MEGABYTE
                    message = f"With this file, the story's media are over the limit of {most} MB."
                    raise Problem(
                        "limit", place, message, "Make them smaller, or split the story into a shelf."
                    )
    return media


def warn_of_weight(story: Story, media: Mapping[str, Mapping[str, str]], size: int, report: Report) -> None:
    embedded = {key: len(url) for files in media.values() for key, url in files.items()}
    weights = {
        (len(chapter.html), f"{chapter.id}.md"): Place(chapter.file) for chapter in story.chapters.values()
    }
    uses = [
        (use.target, use.place)
        for one in story.chapters.values()
        for use in one.references
        if use.kind == "media"
    ]
    if story.settings.cover:
        uses.append((story_path("", story.settings.cover), story.settings.places["cover"]))
    weights |= {(embedded.get(media_id(path), 0), path): place for path, place in reversed(uses)}
    heaviest = heapq.nlargest(3, weights)
    listed = ", ".join(f"{name} ({weight / limits.MEGABYTE:.2f} MB)" for weight, name in heaviest)
    message = f"The page is {size / limits.MEGABYTE:.0f} MB, which is slow on a phone. Heaviest: {listed}."
    cure = "Make pictures and sound smaller, or split the story into a shelf."
    report.warning("heavy-page", weights[heaviest[0]], message, cure)
