"""The one HTML file of a story, and the page that lists a shelf."""

import re
import secrets
import uuid
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from ssg import limits
from ssg.cache import StoryCache
from ssg.diagnostics import Place, Problem, Report
from ssg.model import Story
from ssg.render.chapters import ChapterView, stored_chapters
from ssg.render.embedding import cover_of, media_by_chapter, warn_of_weight
from ssg.render.labels import labels_in
from ssg.render.linker import has_script, link, link_small
from ssg.render.parts import parts_of
from ssg.render.rules import as_markup, story_rules
from ssg.render.styles import stylesheet
from ssg.render.templates import ThemeTemplates
from ssg.runner import Runner
from ssg.source.media import media_id
from ssg.source.story_files import story_path

_RIGHT_TO_LEFT = {
    "ar",
    "arc",
    "ckb",
    "dv",
    "fa",
    "he",
    "iw",
    "ks",
    "nqo",
    "ps",
    "sd",
    "syr",
    "ug",
    "ur",
    "yi",
}
_RIGHT_TO_LEFT_SCRIPTS = {"adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"}
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)


def story_page(
    story: Story,
    templates: ThemeTemplates,
    runner: Runner,
    cache: StoryCache,
    report: Report,
    extra_parts: Sequence[str] = (),
    on_shelf: bool = False,
) -> list[bytes]:
    """In pieces, of which each chapter is one. Joined, a long story would take twice the memory."""
    media = media_by_chapter(story, report)
    parts = [*parts_of(story, bool(media), on_shelf), *extra_parts]
    shared = {"story": about(story), "parts": parts, "shelf": "../index.html" if on_shelf else None}
    before, between, after = _frame(story, templates, shared, report)
    first, *others = stored_chapters(story, templates, shared, runner, cache)
    pieces = [before, first, between]
    for name, stored in zip(story.chapters, [b"", *others], strict=True):
        pieces.append(stored)
        if name in media:
            pieces.append(templates.page("stored-media", media=media[name]))
    pieces += (
        templates.page("stored-media", media=media[name]) for name in story.side_pages if name in media
    )
    pieces.append(after)
    if (size := sum(map(len, pieces))) > limits.COMFORTABLE_PAGE_BYTES:
        sizes = dict(zip(story.chapters, map(len, [first, *others]), strict=True))
        warn_of_weight(story, sizes, media, size, report)
    return pieces


def _frame(story: Story, templates: ThemeTemplates, shared: dict[str, Any], report: Report) -> list[bytes]:
    """The page before its first chapter, between that and the others, and after them."""
    modules = (*filter(has_script, shared["parts"]), "main")
    used = labels_in(link(modules))
    labels = {name: text for name, text in templates.labels.items() if name in used}
    gap = secrets.token_hex(16)
    render = partial(
        templates.page,
        "page",
        **shared,
        style=Markup(stylesheet(templates.theme, shared["parts"], report)),
        script=Markup(link_small(modules)),
        rules=as_markup({**story_rules(story), "labels": labels}),
        gap=gap,
        side_pages=[ChapterView(page, templates) for page in story.side_pages.values()],
    )
    chapters = [ChapterView(chapter, templates) for chapter in story.chapters.values()]
    # Below a header that a theme has written itself, the game's controls need a bar of their own.
    own_header = b" data-bar>" not in render(chapters=chapters[:1], own_header=False)
    frame = render(chapters=chapters, own_header=own_header).split(gap.encode())
    if len(frame) != 3:
        place = Place(str(templates.theme.find("page.html")))
        cure = 'Begin the file with {% extends "base/page.html" %}, and put your additions in its blocks.'
        raise Problem("theme", place, "This template leaves out the story.", cure)
    return frame


def shelf_page(stories: Mapping[str, Story], templates: ThemeTemplates, report: Report) -> bytes:
    entries = [
        {**about(story), "href": f"{quote(folder)}/index.html", "cover": cover_of(story, report)[1]}
        for folder, story in stories.items()
    ]
    style = Markup(stylesheet(templates.theme, ["shelf"], report))
    return templates.page(
        "shelf", stories=entries, story=entries[0], style=style, script=Markup(link(("shelf",)))
    )


def about(story: Story) -> dict[str, Any]:
    """What templates know as `story`."""
    settings = story.settings
    return {
        "title": story.title,
        "author": settings.author,
        "description": settings.description,
        "language": settings.language,
        "direction": _direction(settings.language),
        "ifid": story.id.upper() if _UUID.fullmatch(story.id) else _ifid_from(story.id),
        "cover": settings.cover and media_id(story_path("", settings.cover)),
        "linear": story.linear,
        "gated": settings.gated,
        "undo": settings.undo,
        "minutes": settings.timer and settings.timer.minutes,
        "has_notebook": settings.notebook is not None,
        "variables": list(settings.variables.values()),
    }


def _ifid_from(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name)).upper()


def _direction(language: str) -> str:
    primary, *subtags = language.lower().split("-")
    script = next((subtag for subtag in subtags if len(subtag) == 4), None)
    right_to_left = script in _RIGHT_TO_LEFT_SCRIPTS if script else primary in _RIGHT_TO_LEFT
    return "rtl" if right_to_left else "ltr"
