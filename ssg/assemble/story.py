"""A story's chapters, put in order and checked against each other."""

import uuid
from dataclasses import replace

from ssg.assemble.chapter import make_chapter
from ssg.assemble.game import mark_game_nodes
from ssg.assemble.references import check_references
from ssg.assemble.sequence import is_linear, link_in_sequence, reading_order
from ssg.assemble.shared_keys import check_chains, deal_wordings
from ssg.diagnostics import Report
from ssg.model import Chapter, Player, Settings, Story
from ssg.source.discovery import StorySource
from ssg.syntax.writer import Templates, Workshop

# Saves are keyed by ids made from this, so it must never change.
_ID_NAMESPACE = uuid.UUID("b7f5c0de-3c1a-4f0e-9a57-6d2e8c41a903")


def make_story(
    source: StorySource,
    settings: Settings,
    templates: Templates,
    report: Report,
    player: Player | None = None,
) -> Story:
    workshop = Workshop(source.root, settings, templates, player)
    order = reading_order(list(source.chapter_files), settings, report)
    made = _make_chapters(order, source, workshop)
    dealt, affected = deal_wordings({name: chapter for name, (chapter, _) in made.items()}, player, report)
    made |= _make_chapters(
        [name for name in order if name in affected], source, replace(workshop, clues=dealt)
    )
    chapters = {name: chapter for name, (chapter, _) in made.items()}
    for _, found in made.values():
        report.extend(found)
    check_chains(chapters, report)
    check_references(chapters, report)
    linear = is_linear(chapters, settings, report)
    if linear:
        chapters = link_in_sequence(chapters)
    elif settings.gated:
        message = "Only a linear story can be gated, and this one has links or choices."
        report.error("bad-setting", settings.places["gated"], message, "Add linear: true, or remove gated.")
    chapters = mark_game_nodes(chapters, settings)
    first = next(iter(chapters.values()))
    title = settings.title or first.title
    story_id = settings.id or str(uuid.uuid5(_ID_NAMESPACE, "\n".join((title, settings.author, first.title))))
    return Story(source.root, settings, story_id, title, linear, chapters, dealt)


def _make_chapters(
    ids: list[str], source: StorySource, workshop: Workshop
) -> dict[str, tuple[Chapter, Report]]:
    made = {}
    for name in ids:
        report = Report()
        made[name] = make_chapter(name, source.chapter_files[name], workshop, report), report
    return made
