"""The one HTML file of a story, and the page that lists a shelf."""

import re
import secrets
import uuid
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from ssg.cache import StoryCache
from ssg.diagnostics import Place, Problem, Report
from ssg.media.library import Wanted
from ssg.model import Json, Story
from ssg.released.copied_templates import has_own_header
from ssg.render.chapters import ChapterView, stored_chapters
from ssg.render.embedding import NameFile, Shape, StoryMedia
from ssg.render.linker import has_script, link, link_small
from ssg.render.parts import parts_of
from ssg.render.rules import as_markup, ending_rules, story_rules
from ssg.render.scorm import PACKAGE, package_of, parts_for_platforms, rules_for_platforms
from ssg.render.styles import stylesheet
from ssg.render.templates import ThemeTemplates
from ssg.render.weight import warn_of_weight
from ssg.runner import Runner
from ssg.source.media import media_id, name_of
from ssg.source.story_files import story_path

PAGE = "index.html"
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


# Chapters up to this size in all go ahead of the pictures, so that every control works while those arrive.
_QUICK_TEXT_BYTES = 500_000


class Publishing(NamedTuple):
    """How a command wants its pages."""

    extra_parts: Sequence[str] = ()
    name_file: NameFile | None = None
    """Set to keep media in a folder beside the page."""
    packs_for_platforms: bool = False


def story_files(
    story: Story,
    templates: ThemeTemplates,
    runner: Runner,
    cache: StoryCache,
    report: Report,
    publishing: Publishing,
    on_shelf: bool,
) -> dict[str, list[bytes]]:
    """By path from the story's folder, in pieces. Joined, a long story would take twice the memory."""
    media = StoryMedia(story, templates.library, report)
    parts = [*parts_of(story, media, on_shelf), *publishing.extra_parts]
    shelf = "../index.html" if on_shelf else None
    shared = {"story": about(story), "parts": parts, "shelf": shelf, "shapes": media.shapes}
    rules = story_rules(story) | (ending_rules(story) if story.settings.marking else {})
    frame = _frame(story, templates, shared, rules, report)
    first, *others = chapters = stored_chapters(story, templates, shared, runner, cache)
    files: dict[str, list[bytes]] = {}
    early: list[bytes] = []
    late: list[bytes] = []
    weights = {
        (one.path, one.start): len(markup)
        for one, markup in zip(story.chapters.values(), chapters, strict=True)
    }
    is_long = sum(map(len, others)) > _QUICK_TEXT_BYTES
    for key, (path, place, chapter, file) in media.files.items():
        url = media.address_of(key, publishing.name_file)
        is_apart = not url.startswith("data:")
        if is_apart:
            files[url] = [file.content]
            warn_of_weight(path, len(file.content), {(path, place): len(file.content)}, report)
        is_early = is_apart or (is_long and chapter == story.first.id and file.type.startswith("image/"))
        (early if is_early else late).append(templates.page("stored-media", key=key, url=url))
        weights[name_of(path), place] = len(url)

    def page_in(around: list[bytes]) -> list[bytes]:
        before, between, arrived, after = around
        return [before, first, between, *early, *others, arrived, *late, after]

    pieces = page_in(frame)
    warn_of_weight("The page", sum(map(len, pieces)), weights, report)
    if publishing.packs_for_platforms:
        # A package stands alone, with no shelf to go back to.
        own = shared | {"parts": parts_for_platforms(story, parts), "shelf": None}
        if on_shelf:
            first, *others = stored_chapters(story, templates, own, runner, StoryCache())
        rules |= ending_rules(story) | rules_for_platforms(story, report)
        files[PACKAGE] = [
            package_of(story, {PAGE: page_in(_frame(story, templates, own, rules, report)), **files})
        ]
    return {PAGE: pieces, **files}


def _frame(
    story: Story, templates: ThemeTemplates, shared: dict[str, Any], rules: Json, report: Report
) -> list[bytes]:
    """The page around its three gaps: for the first chapter, for the others, and for media."""
    script = link_small((*filter(has_script, shared["parts"]), "main"))
    labels = {name: text for name, text in templates.labels.items() if name in script.labels}
    gap = secrets.token_hex(16)
    render = partial(
        templates.page,
        "page",
        **shared,
        style=Markup(stylesheet(templates, shared["parts"], report)),
        script=Markup(script.code),
        rules=as_markup({**rules, "labels": labels}),
        gap=gap,
        side_pages=[ChapterView(page, templates, shared["shapes"]) for page in story.side_pages.values()],
    )
    chapters = [ChapterView(chapter, templates, shared["shapes"]) for chapter in story.chapters.values()]
    # Below a header that a theme has written itself, the game's controls need a bar of their own.
    own_header = has_own_header(templates.theme, partial(render, chapters=chapters[:1], own_header=False))
    frame = render(chapters=chapters, own_header=own_header).split(gap.encode())
    if len(frame) != 4:
        place = Place(str(templates.theme.find("page.html")))
        cure = 'Begin the file with {% extends "base/page.html" %}, and put your additions in its blocks.'
        raise Problem("theme", place, "This template leaves out the story.", cure)
    return frame


def shelf_page(stories: Mapping[str, Story], templates: ThemeTemplates, report: Report) -> bytes:
    entries = [
        {**about(story), "href": f"{quote(folder)}/index.html", **_cover_of(story, templates, report)}
        for folder, story in stories.items()
    ]
    style = Markup(stylesheet(templates, ["shelf", "parts/media"], report))
    return templates.page(
        "shelf", stories=entries, story=entries[0], style=style, script=Markup(link(("shelf",)))
    )


def _cover_of(story: Story, templates: ThemeTemplates, report: Report) -> dict[str, Any]:
    with report.catching():
        if cover := story.settings.cover:
            wanted = Wanted(story_path("", cover), story.settings.places["cover"], ("image",))
            file = templates.library.get(story.files, wanted)
            return {"cover": file.data_url, "cover_shape": Shape(file.width, file.height, file.ground)}
    return {"cover": ""}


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
        "marking": settings.marking,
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
