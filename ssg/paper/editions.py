"""From a source and perhaps a list of players to the pages of `ssg print`."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from ssg.assemble.story import make_story
from ssg.cache import StoryCache
from ssg.chapter.reader import StoryContext
from ssg.diagnostics import Report, WrongCall
from ssg.model import Player, Story
from ssg.paper.book import Book
from ssg.paper.dealing import deal
from ssg.paper.proof import prove_packet, prove_shares
from ssg.paper.roster import Entry, read_roster
from ssg.pipeline import load_story
from ssg.render.embedding import StoryMedia
from ssg.render.page import about
from ssg.render.styles import stylesheet
from ssg.render.templates import ThemeTemplates
from ssg.runner import Runner
from ssg.source.discovery import StorySource, find_stories
from ssg.source.volumes import Location

_SAME_ON_PAPER = ("elements/footnotes", "prose/drawing", "prose/maths")


class Edition(NamedTuple):
    file_name: str
    book: Book


def paper_pages(
    source: Location, roster: Location | None, runner: Runner, report: Report
) -> dict[str, bytes]:
    """By path below the output folder. Not fit to publish if the report has errors."""
    pages: dict[str, bytes] = {}
    loaded = [
        (found, *load_story(found, source, report, runner)[:2])
        for found in find_stories(source, report)
        if found.chapter_files
    ]
    if roster and any(found.folder for found, _, _ in loaded):
        loaded = [one for one in loaded if one[1].settings.player or one[1].dealt]
        if not loaded:
            raise WrongCall(
                f"No story on the shelf {source} has player fields. Name the folder of one story."
            )
    for found, story, templates in loaded:
        with report.catching():
            media = StoryMedia(story, runner.library, report)
            entries = read_roster(roster, story.settings.player, report) if roster else None
            if report.fails():
                continue
            editions = (
                _packets(found, story, templates, media, entries, runner, report)
                if entries
                else [Edition("book.html", Book(story, templates, media, None))]
            )
            if report.fails():
                continue
            made = _render(story, editions, templates, media, report)
            pages.update({f"{found.folder}/{name}".lstrip("/"): page for name, page in made.items()})
    return pages


def _packets(
    found: StorySource,
    story: Story,
    templates: ThemeTemplates,
    media: StoryMedia,
    entries: list[Entry],
    runner: Runner,
    report: Report,
) -> list[Edition]:
    names = [entry.fields["name"] for entry in entries]
    editions = []
    for position, (entry, shares) in enumerate(zip(entries, deal(story, len(entries)), strict=True)):
        player = Player(entry.fields, tuple(names[:position]), shares)
        own = Report()
        context = StoryContext(found.files, story.settings, runner.host.to_mathml, player)
        packet = make_story(found, context, runner, StoryCache(), own)
        with own.catching():
            if not own.fails():
                prove_packet(packet)
        whose = f"For {player.name} ({Path(entry.place.file).name}, line {entry.place.line}): "
        report.extend(replace(one, message=whose + one.message) for one in own if one.severity == "error")
        if not own.fails():
            editions.append(Edition(entry.file_name, Book(packet, templates, media, player)))
    if len(editions) == len(entries):
        prove_shares(story, [edition.book.story for edition in editions])
    return editions


def _render(
    story: Story, editions: list[Edition], templates: ThemeTemplates, media: StoryMedia, report: Report
) -> dict[str, bytes]:
    chapters = (*story.chapters.values(), *story.side_pages.values())
    sheets = [
        "paper/book",
        "paper/puzzles",
        *(part for part in _SAME_ON_PAPER if any(part in one.parts for one in chapters)),
    ]
    style = Markup(stylesheet(templates, sheets, report, whole_page=False))
    cover = media.url_of(media.cover)
    pages = {
        name: templates.page(
            "paper/book",
            story={**about(story), "variables": about(book.story)["variables"]},
            style=style,
            book=book,
            words=book.words,
            cover=cover,
            owner=_css_text(book),
        )
        for name, book in editions
    }
    keys_differ = any(book.keys != editions[0].book.keys for _, book in editions[1:])
    answers = templates.page(
        "paper/answers", story=about(story), style=style, editions=editions, keys_differ=keys_differ, owner=""
    )
    return {**pages, "answers.html": answers}


def _css_text(book: Book) -> str:
    """Whose page it is, for the foot of each. Escaped whole, since it stands in a stylesheet."""
    return "".join(
        f"\\{ord(character):06x}" for character in (book.player.name if book.player else book.story.title)
    )
