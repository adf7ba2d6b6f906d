"""Each chapter as the page stores it. Those that have not changed come from the cache."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from markupsafe import Markup

from ssg.cache import StoryCache
from ssg.fingerprint import digest
from ssg.model import Chapter, Story
from ssg.render.embedding import Shape
from ssg.render.medium import Medium
from ssg.render.rules import as_markup, chapter_rules
from ssg.render.templates import ThemeTemplates
from ssg.render.theme import Theme
from ssg.runner import Runner
from ssg.syntax.addresses import anchor_for


class ChapterView:
    """What templates know as a chapter. Its text is rendered only if one of them asks."""

    def __init__(
        self,
        chapter: Chapter,
        templates: ThemeTemplates,
        shapes: Mapping[str, Shape],
        can_go_back: bool = True,
    ) -> None:
        self._chapter = chapter
        self._medium = Medium(chapter, templates, shapes)
        self.id = chapter.id
        self.title = chapter.title
        self.ending = chapter.ending
        self.ends = chapter.ends
        self.sheet = chapter.sheet
        self.previous = chapter.resolution.previous if can_go_back else None
        self.outside = chapter.resolution.is_outside

    @property
    def anchor(self) -> str:
        return anchor_for(self.title)

    @property
    def next(self) -> dict[str, Any] | None:
        following = self._chapter.resolution.next
        return {"to": following, "node": len(self._chapter.document.nodes)} if following else None

    @property
    def always_sends_on(self) -> bool:
        return any(node.type == "goto" and node.test is None for node in self._chapter.document.nodes)

    @cached_property
    def title_html(self) -> Markup:
        return self._medium.render(self._chapter.document.heading)

    @cached_property
    def html(self) -> Markup:
        return self._medium.render(self._chapter.document.body)

    @property
    def rules(self) -> Markup:
        return as_markup(chapter_rules(self._chapter))


class Neighbour(NamedTuple):
    """What a chapter's template knows of each of the others."""

    id: str
    title: str
    title_html: str
    ending: str | None


@dataclass(frozen=True)
class _Frame:
    templates: ThemeTemplates
    values: Mapping[str, Any]
    first: str


def stored_chapters(
    story: Story, templates: ThemeTemplates, values: Mapping[str, Any], runner: Runner, cache: StoryCache
) -> list[bytes]:
    """In reading order. `values` are what the frame around every chapter is given."""
    chapters: Sequence[Chapter] = list(story.chapters.values())
    # The built-in frame only asks whether there are others, and so outlives an edit to their titles.
    is_built_in = not templates.theme.replaces("chapter.html")
    others = [
        Neighbour(one.id, *(("", "", None) if is_built_in else (one.title, one.title, one.ending)))
        for one in (chapters[:2] if is_built_in else chapters)
    ]
    # A title needs an id only if a link might name it.
    anchored = dict.fromkeys(sorted(link.target for _, link in story.references["chapter"] if link.anchor))
    frame = _Frame(templates, {**values, "chapters": others, "anchored": anchored}, story.first.id)
    shared = digest(ascii((frame.values, templates.labels, _theme_digests(templates.theme))).encode())
    keys = {chapter.id: _key_of(chapter, story, shared) for chapter in chapters}
    rendered = {name: kept for name, kept in cache.rendered.items() if kept[0] == keys.get(name)}
    changed = [chapter for chapter in chapters if chapter.id not in rendered]
    cache.rendered = rendered
    for chapter, markup in zip(changed, runner.map("Rendering", _render, frame, changed), strict=True):
        rendered[chapter.id] = keys[chapter.id], markup
        cache.changes += 1
    return [rendered[chapter.id][1] for chapter in chapters]


def _theme_digests(theme: Theme) -> list[tuple[str, bytes]]:
    files = (file for folder in theme.folders for file in folder.files())
    return [(str(file), digest(file.content())) for file in files]


def _key_of(chapter: Chapter, story: Story, shared: bytes) -> bytes:
    """Of all that a chapter's markup is made from: its files, and what the rest of the story decides."""
    resolution = [sorted(one) if isinstance(one, frozenset) else one for one in chapter.resolution]
    clues = [story.dealt.get(use.target) for use in chapter.references if use.kind == "clues"]
    decided = ascii((resolution, chapter.ending, clues)).encode()
    return digest(b"".join([shared, *(known for _, known in chapter.inputs), decided]))


def _render(frame: _Frame, chapter: Chapter) -> bytes:
    view = ChapterView(chapter, frame.templates, frame.values["shapes"], frame.values["story"]["undo"])
    return frame.templates.page(
        "stored-chapter", **frame.values, chapter=view, first=chapter.id == frame.first
    )
