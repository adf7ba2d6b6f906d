"""A page's pictures and sound, and what they weigh."""

import heapq
from collections.abc import Mapping

from ssg import limits
from ssg.diagnostics import Problem, Report
from ssg.model import Story
from ssg.source.media import data_url, media_id
from ssg.source.story_files import story_path


def cover_of(story: Story, report: Report) -> tuple[str, str]:
    """Its path and its data URL; both empty if there is none."""
    with report.catching():
        if story.settings.cover:
            path = story_path("", story.settings.cover)
            return path, data_url(story.files, path, story.settings.places["cover"], ("image",))
    return "", ""


def media_by_chapter(story: Story, report: Report) -> dict[str, dict[str, str]]:
    """Each file once, under the first chapter that uses it."""
    media: dict[str, dict[str, str]] = {}
    cover, cover_url = cover_of(story, report)
    embedded = {cover}
    weight = len(cover_url)
    if cover:
        media[story.first.id] = {media_id(cover): cover_url}
    for chapter, (_, path, place, *_) in story.references["media"]:
        if path not in embedded:
            with report.catching():
                url = media.setdefault(chapter, {})[media_id(path)] = data_url(story.files, path, place)
                embedded.add(path)
                weight += len(url)
        if weight > limits.STORY_MEDIA_BYTES:
            most = limits.STORY_MEDIA_BYTES // limits.MEGABYTE
            message = f"With this file, the story's media are over the limit of {most} MB."
            raise Problem("limit", place, message, "Make them smaller, or split the story into a shelf.")
    return media


def warn_of_weight(
    story: Story,
    chapters: Mapping[str, int],
    media: Mapping[str, Mapping[str, str]],
    size: int,
    report: Report,
) -> None:
    """`chapters` has the bytes of each."""
    embedded = {key: len(url) for files in media.values() for key, url in files.items()}
    weights = {(chapters[name], chapter.path): chapter.start for name, chapter in story.chapters.items()}
    uses = [(use.target, use.place) for _, use in story.references["media"]]
    if story.settings.cover:
        uses.append((story_path("", story.settings.cover), story.settings.places["cover"]))
    weights |= {(embedded.get(media_id(path), 0), path): place for path, place in reversed(uses)}
    heaviest = heapq.nlargest(3, weights)
    listed = ", ".join(f"{name} ({weight / limits.MEGABYTE:.2f} MB)" for weight, name in heaviest)
    message = f"The page is {size / limits.MEGABYTE:.0f} MB, which is slow on a phone. Heaviest: {listed}."
    cure = "Make pictures and sound smaller, or split the story into a shelf."
    report.warning("heavy-page", weights[heaviest[0]], message, cure)
