"""A story's pictures, sound and video, in the order in which they arrive, and what markup says of them."""

import posixpath
from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from ssg import limits
from ssg.diagnostics import Place, Problem, Report
from ssg.media import captions
from ssg.media.films import is_whole_film, troublesome_format
from ssg.media.library import MediaLibrary, Wanted
from ssg.media.vector_scripts import only_draws
from ssg.model import Chapter, Story
from ssg.prepared import DAMAGED, Prepared
from ssg.source.decoding import as_text
from ssg.source.media import is_pasted, media_id, media_type, name_of, suffix_for
from ssg.source.story_files import story_path

NameFile = Callable[[bytes, str], str]
"""Gives a file in the media folder its name, from its content and its suffix."""

# In pixels. A wider or taller picture is shrunk on a phone by enough to lose detail.
_LARGE = 700


class Track(NamedTuple):
    """One file of a video's captions."""

    key: str
    variant: str
    """What its name adds to the video's, such as `en`."""
    language: str


class Shape(NamedTuple):
    """What a chapter's markup says of a file before it has arrived."""

    width: int = 0
    height: int = 0
    ground: str = ""
    tracks: tuple[Track, ...] = ()
    """The first shows until the reader picks another."""

    @property
    def captions(self) -> str:
        """The key of the first track, for a theme's template that shows only one."""
        return self.tracks[0].key if self.tracks else ""

    @property
    def is_large(self) -> bool:
        return max(self.width, self.height) >= _LARGE

    @property
    def attributes(self) -> Markup:
        size = f' width="{self.width}" height="{self.height}"' if self.width else ""
        return Markup(size + (f' data-ground="{self.ground}"' if self.ground else ""))


class Embedded(NamedTuple):
    path: str
    place: Place
    chapter: str
    """The first that uses it."""
    file: Prepared


class StoryMedia:
    def __init__(self, story: Story, library: MediaLibrary, report: Report) -> None:
        self._story = story
        self.files: dict[str, Embedded] = {}
        """By key, in the order in which readers are likely to need them."""
        self.shapes: dict[str, Shape] = {}
        self._folders: dict[str, dict[str, list[str]]] = {}
        self.cover = media_id(story_path("", story.settings.cover)) if story.settings.cover else None
        uses = _uses_in(story)
        weight = 0
        results = library.get_all(story.files, [wanted for _, wanted in uses])
        for (chapter, (path, place, *_)), file in zip(uses, results, strict=True):
            if isinstance(file, Problem):
                report.extend([file.diagnostic])
                continue
            if (weight := weight + len(file.content) * 4 // 3) > limits.STORY_MEDIA_BYTES:
                most = limits.STORY_MEDIA_BYTES // limits.MEGABYTE
                message = f"With this file, the story's media are over the limit of {most} MB."
                raise Problem("limit", place, message, "Make them smaller, or split the story into a shelf.")
            with report.catching():
                self._add(Embedded(path, place, chapter, file), report)

    def url_of(self, key: str | None) -> str:
        """Empty for a file that could not be had."""
        return self.files[key].file.data_url if key in self.files else ""

    def address_of(self, key: str, name_file: NameFile | None) -> str:
        """In the media folder, if there is one and the file can go there."""
        content, kind, *_ = self.files[key].file
        # A browser refuses captions from a file on disk. And it runs no script in a drawing that is part of
        # the page, but would in one that had an address on the author's site.
        if not name_file or kind == "text/vtt" or (kind == "image/svg+xml" and not only_draws(content)):
            return self.url_of(key)
        return f"media/{name_file(content, suffix_for(kind))}"

    def _add(self, embedded: Embedded, report: Report) -> None:
        path, place, _, file = embedded
        alike = [] if is_pasted(path) else self._names_like(path)
        name = posixpath.basename(path)
        if twins := sorted(one for one in alike if one != name and one.lower() == name.lower()):
            message = (
                f"{name} and {twins[0]} differ only in capitals, so Windows and macOS keep only one of them."
            )
            report.warning("same-name", place, message, "Rename one of them.")
        for fault, cure in file.flaws:
            report.warning("bad-media", place, f"{name_of(path)} {fault}", cure)
        tracks: tuple[Track, ...] = ()
        if file.type.startswith("video/"):
            _check_film(embedded, report)
            tracks = self._add_captions(embedded, captions.captions_among(alike, name), report)
        self.files[media_id(path)] = embedded
        self.shapes[media_id(path)] = Shape(file.width, file.height, file.ground, tracks)

    def _names_like(self, path: str) -> list[str]:
        """Those beside a file that differ from it at most in capitals, and in what follows a dot."""
        folder, name = posixpath.split(path)
        if folder not in self._folders:
            by_start = self._folders[folder] = {}
            for one in self._story.files.names_beside(path):
                for end in (at for at, letter in enumerate(one) if letter == "."):
                    by_start.setdefault(one[:end].lower(), []).append(one)
        return self._folders[folder].get(name.rpartition(".")[0].lower(), [])

    def _add_captions(self, video: Embedded, names: dict[str, str], report: Report) -> tuple[Track, ...]:
        tracks = []
        for variant, name in names.items():
            path = posixpath.join(posixpath.dirname(video.path), name)
            try:
                file = _captions_in(self._story, path, video.place, report)
            except Problem as problem:  # The video plays without them.
                found = problem.diagnostic
                report.warning(found.code, found.place, f"{found.message} It is left out.", found.cure)
                continue
            self.files[media_id(path)] = video._replace(path=path, file=file)
            tracks.append(Track(media_id(path), variant, captions.language_in(variant)))
        own = self._story.settings.language.lower()

        def rank(track: Track) -> tuple[bool, bool, bool, str]:
            language = track.language.lower()
            is_foreign = language.partition("-")[0] != own.partition("-")[0]
            return bool(track.variant), is_foreign, language != own, track.variant

        return tuple(sorted(tracks, key=rank))


def _check_film(video: Embedded, report: Report) -> None:
    path, place, _, file = video
    if not is_whole_film(file.content):
        report.warning("bad-media", place, f"{path} {DAMAGED[0]}", DAMAGED[1])
    elif name := troublesome_format(file.content):
        message = f"{path} is in the {name} format, which many browsers play without its picture."
        cure = 'Export it as H.264, which a phone may call "Most Compatible".'
        report.warning("video-format", place, message, cure)


def _captions_in(story: Story, path: str, place: Place, report: Report) -> Prepared:
    shown_as = str(story.files.root / path)
    text = captions.as_webvtt(as_text(story.files.read(path, place), shown_as, report))
    if text is None:
        message = "This file of captions has no line of times, such as 00:00:01.000 --> 00:00:04.000."
        raise Problem("bad-media", Place(shown_as), message, "Export the captions as WebVTT or as SubRip.")
    return Prepared(text.encode(), "text/vtt")


def _uses_in(story: Story) -> list[tuple[str, Wanted]]:
    """Each file once, with its first chapter. A chapter's pictures come first, and looping sounds last."""
    settings, references = story.settings, story.references
    if not (settings.cover or references["media"] or references["sound"]):
        return []
    pages = {page.id: page for page in (*_nearest_first(story), *story.side_pages.values())}
    ranks = {name: rank for rank, name in enumerate(pages)}
    uses = [(name, Wanted(use.target, use.place)) for name, use in references["media"]]
    uses.sort(key=lambda use: (ranks[use[0]], not (media_type(use[1].path) or "").startswith("image/")))
    if settings.cover:
        cover = Wanted(story_path("", settings.cover), settings.places["cover"], ("image",))
        uses.insert(0, (story.first.id, cover))
    uses += [("", Wanted(use.target, use.place)) for _, use in references["sound"]]
    whole = {
        one.path for name, one in uses if name and (pages[name].pictures or settings.pictures) == "original"
    }
    firsts: dict[str, tuple[str, Wanted]] = {}
    for name, one in uses:
        firsts.setdefault(one.path, (name, one._replace(keeps_pixels=one.path in whole)))
    return list(firsts.values())


def _nearest_first(story: Story) -> Iterator[Chapter]:
    """A linear story's own order. In any other, by how few choices lead to each."""
    found = {story.first.id: story.first}
    pending = [] if story.linear else [story.first]
    for chapter in pending:
        for target in (one for one in chapter.targets if one in story.chapters and one not in found):
            found[target] = story.chapters[target]
            pending.append(found[target])
    return iter({**found, **story.chapters}.values())
