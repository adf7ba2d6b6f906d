"""From a source and perhaps a list of players to the pages of `ssg print`."""

from dataclasses import replace
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from ssg.assemble.story import make_story
from ssg.cache import StoryCache
from ssg.chapter.reader import StoryContext
from ssg.diagnostics import Problem, Report, WrongCall
from ssg.model import Player, Story, Trait
from ssg.paper.book import Book
from ssg.paper.calculator import Calculator
from ssg.paper.dealing import deal
from ssg.paper.proof import prove_packet, prove_shares
from ssg.paper.roster import Entry, read_roster
from ssg.paper.worksheet import STAND_INS, Worksheet, sitting_for
from ssg.pipeline import load_story
from ssg.render.embedding import StoryMedia
from ssg.render.page import about
from ssg.render.styles import stylesheet
from ssg.render.templates import ThemeTemplates
from ssg.runner import Runner
from ssg.source.discovery import StorySource, find_stories
from ssg.source.volumes import Location

_ONE_WORKSHEET = "worksheet.html"
_SAME_ON_PAPER = ("elements/footnotes", "prose/drawing", "prose/maths", "prose/styles")


class Edition(NamedTuple):
    file_name: str
    book: Book


class Printing(NamedTuple):
    """What a command wants on paper."""

    roster: Location | None = None
    worksheet: bool = False
    in_one_file: bool = False
    """Whether a class's worksheets follow each other, so that they are printed at one go."""


class _Job(NamedTuple):
    found: StorySource
    story: Story
    templates: ThemeTemplates
    media: StoryMedia
    runner: Runner
    report: Report


def paper_pages(source: Location, printing: Printing, runner: Runner, report: Report) -> dict[str, bytes]:
    """By path below the output folder. Not fit to publish if the report has errors."""
    pages: dict[str, bytes] = {}
    roster = printing.roster
    loaded = [
        (found, *load_story(found, source, report, runner)[:2])
        for found in find_stories(source, report)
        if found.chapter_files
    ]
    if (roster or printing.worksheet) and any(found.folder for found, _, _ in loaded):
        loaded = [
            (found, story, templates)
            for found, story, templates in loaded
            if (story.linear if printing.worksheet else story.settings.player or story.dealt)
        ]
        if not loaded:
            lack = "is linear" if printing.worksheet else "has player fields"
            raise WrongCall(f"No story on the shelf {source} {lack}. Name the folder of one story.")
    for found, story, templates in loaded:
        with report.catching():
            job = _Job(found, story, templates, StoryMedia(story, runner.library, report), runner, report)
            entries = read_roster(roster, story.settings.player, report) if roster else []
            if report.fails():
                continue
            made = (
                _worksheets(job, entries, printing.in_one_file)
                if printing.worksheet
                else _books(job, entries)
            )
            pages.update({f"{found.folder}/{name}".lstrip("/"): page for name, page in made.items()})
    return pages


def _books(job: _Job, entries: list[Entry]) -> dict[str, bytes]:
    copies = _copies(job, entries, "book.html")
    if job.report.fails():
        return {}
    editions = [
        Edition(name, Book(story, job.templates, job.media, player, job.runner.host))
        for name, story, player in copies
    ]
    return _render(job.story, editions, job.templates, job.media, job.report)


def _worksheets(job: _Job, entries: list[Entry], in_one_file: bool) -> dict[str, bytes]:
    _, story, templates, media, runner, report = job
    if not story.linear:
        message = "A worksheet has its questions in one order, and this story has links or choices."
        cure = "Add linear: true to story.yaml, or print it as a book."
        raise Problem("not-linear", story.first.start, message, cure)
    copies = _copies(job, entries, _ONE_WORKSHEET)
    if report.fails():
        return {}
    templates = templates.with_stand_ins(STAND_INS)
    sittings = [sitting_for(copy, player) for _, copy, player in copies]
    arrivals = Calculator(runner.host, templates.label).sit(story, sittings)
    sheets = {
        name: Worksheet(
            player,
            list(zip(map(itemgetter(0), sitting.chapters), own, strict=True)),
            templates,
            media,
            report,
        )
        for (name, _, player), sitting, own in zip(copies, sittings, arrivals, strict=True)
    }
    page = partial(
        templates.page, story=about(story), style=_style(story, templates, report, "paper/worksheet/page")
    )
    files = (
        {_ONE_WORKSHEET: list(sheets.values())}
        if in_one_file
        else {name: [one] for name, one in sheets.items()}
    )
    pages = {
        name: page(
            "paper/worksheet/page", sheets=own, owner=_css_text(story, None if own[1:] else own[0].player)
        )
        for name, own in files.items()
    }
    return {**pages, "answers.html": page("paper/worksheet/answers", sheets=list(sheets.values()), owner="")}


def _copies(job: _Job, entries: list[Entry], lone_name: str) -> list[tuple[str, Story, Player | None]]:
    """The story as each player gets it, with the name of its file."""
    story = job.story
    if not entries:
        has_pools = any(Trait.POOL in chapter.traits for chapter in story.chapters.values())
        return [(lone_name, _read_for(job, None, job.report) if has_pools else story, None)]
    names = [entry.fields["name"] for entry in entries]
    copies: list[tuple[str, Story, Player | None]] = []
    for position, (entry, shares) in enumerate(zip(entries, deal(story, len(entries)), strict=True)):
        player, own = Player(entry.fields, tuple(names[:position]), shares), Report()
        packet = _read_for(job, player, own)
        with own.catching():
            if not own.fails():
                prove_packet(packet)
        whose = f"For {player.name} ({Path(entry.place.file).name}, line {entry.place.line}): "
        job.report.extend(replace(one, message=whose + one.message) for one in own if one.severity == "error")
        if not own.fails():
            copies.append((entry.file_name, packet, player))
    if len(copies) == len(entries):
        prove_shares(story, [packet for _, packet, _ in copies])
    return copies


def _read_for(job: _Job, player: Player | None, report: Report) -> Story:
    # It stays as linear as it was, even if a pool leaves out its only link.
    settings = replace(job.story.settings, linear=job.story.linear)
    context = StoryContext(job.found.files, settings, job.runner.host.to_mathml, player, deals_pools=True)
    return make_story(job.found, context, job.runner, StoryCache(), report)


def _style(story: Story, templates: ThemeTemplates, report: Report, *further: str) -> Markup:
    chapters = (*story.chapters.values(), *story.side_pages.values())
    used = (part for part in _SAME_ON_PAPER if any(part in one.parts for one in chapters))
    return Markup(
        stylesheet(templates, ["paper/book", "paper/puzzles", *used, *further], report, whole_page=False)
    )


def _render(
    story: Story, editions: list[Edition], templates: ThemeTemplates, media: StoryMedia, report: Report
) -> dict[str, bytes]:
    style = _style(story, templates, report)
    cover = media.url_of(media.cover)
    pages = {
        name: templates.page(
            "paper/book",
            story={**about(story), "variables": about(book.story)["variables"]},
            style=style,
            book=book,
            words=book.words,
            cover=cover,
            owner=_css_text(book.story, book.player),
        )
        for name, book in editions
    }
    keys_differ = any(book.keys != editions[0].book.keys for _, book in editions[1:])
    answers = templates.page(
        "paper/answers", story=about(story), style=style, editions=editions, keys_differ=keys_differ, owner=""
    )
    return {**pages, "answers.html": answers}


def _css_text(story: Story, player: Player | None) -> str:
    """Whose page it is, for the foot of each. Escaped whole, since it stands in a stylesheet."""
    return "".join(f"\\{ord(character):06x}" for character in (player.name if player else story.title))
