"""The one HTML file of a story, and the page that lists a shelf."""

import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from ssg import limits
from ssg.diagnostics import Place, Problem, Report
from ssg.model import Story
from ssg.render.embedding import cover_of, media_by_chapter, warn_of_weight
from ssg.render.labels import labels_in
from ssg.render.linker import has_script, link, link_small
from ssg.render.parts import parts_of
from ssg.render.rules import as_markup, chapter_rules, story_rules
from ssg.render.styles import stylesheet
from ssg.render.templates import ThemeTemplates
from ssg.source.media import media_id
from ssg.source.story_files import story_path
from ssg.syntax.addresses import anchor_for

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
    report: Report,
    extra_parts: Sequence[str] = (),
    on_shelf: bool = False,
) -> bytes:
    media = media_by_chapter(story, report)
    parts = [*parts_of(story, any(media.values()), on_shelf), *extra_parts]
    modules = (*filter(has_script, parts), "main")
    used = labels_in(link(modules))
    labels = {name: text for name, text in templates.labels.items() if name in used}
    chapters = list(_chapters(story, media))
    render = partial(
        templates.page,
        "page",
        story=about(story),
        parts=parts,
        style=Markup(stylesheet(templates.theme, parts, report)),
        script=Markup(link_small(modules)),
        rules=as_markup({**story_rules(story), "labels": labels}),
        shelf="../index.html" if on_shelf else None,
    )
    # Below a header that a theme has written itself, the game's controls need a bar of their own.
    own_header = b" data-bar>" not in render(chapters=chapters[:1], own_header=False)
    page = render(chapters=chapters, own_header=own_header)
    if b"data-stage" not in page:
        place = Place(str(templates.theme.find("page.html")))
        cure = 'Begin the file with {% extends "base/page.html" %}, and put your additions in its blocks.'
        raise Problem("theme", place, "This template leaves out the story.", cure)
    if len(page) > limits.COMFORTABLE_PAGE_BYTES:
        warn_of_weight(story, media, len(page), report)
    return page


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
        "variables": list(settings.variables.values()),
    }


def _ifid_from(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name)).upper()


def _direction(language: str) -> str:
    primary, *subtags = language.lower().split("-")
    script = next((subtag for subtag in subtags if len(subtag) == 4), None)
    right_to_left = script in _RIGHT_TO_LEFT_SCRIPTS if script else primary in _RIGHT_TO_LEFT
    return "rtl" if right_to_left else "ltr"


class ChapterView(NamedTuple):
    """What templates know as `chapter`. Jinja reads an attribute far more quickly than a key."""

    id: str
    title: str
    title_html: str
    anchor: str
    html: str
    ending: str | None
    ends: bool
    sheet: str | None
    previous: str | None
    next: dict[str, Any] | None
    rules: Markup
    media: Mapping[str, str]


def _chapters(story: Story, media: Mapping[str, Mapping[str, str]]) -> Iterator[ChapterView]:
    previous = None
    for chapter in story.chapters.values():
        last = chapter.nodes[-1].rules if chapter.nodes else {}
        yield ChapterView(
            id=chapter.id,
            title=chapter.title,
            title_html=chapter.title_html,
            anchor=anchor_for(chapter.title),
            html=chapter.html,
            ending=chapter.ending,
            ends=chapter.ends,
            sheet=chapter.sheet,
            previous=previous if story.linear else None,
            next={"to": last["to"], "node": len(chapter.nodes) - 1} if last.get("next") else None,
            rules=as_markup(chapter_rules(chapter)),
            media=media[chapter.id],
        )
        previous = chapter.id
