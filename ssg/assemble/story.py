"""A story's chapters, put in order and checked against each other."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ssg.assemble.batch import Batch, make_each
from ssg.assemble.cache import digest_of_folders
from ssg.assemble.game import mark_game_nodes
from ssg.assemble.references import check_references
from ssg.assemble.sequence import is_linear, link_in_sequence, reading_order
from ssg.assemble.shared_keys import check_chains, deal_wordings
from ssg.diagnostics import Report
from ssg.model import Story
from ssg.source.discovery import StorySource
from ssg.syntax.writer import Workshop

# Saves are keyed by ids made from this, so it must never change.
_ID_NAMESPACE = uuid.UUID("b7f5c0de-3c1a-4f0e-9a57-6d2e8c41a903")


def make_story(
    source: StorySource,
    workshop: Workshop,
    report: Report,
    batch: Batch | None = None,
    theme_folders: Sequence[Path] = (),
) -> Story:
    settings = workshop.settings
    files = {
        name: source.chapter_files[name]
        for name in reading_order(list(source.chapter_files), settings, report)
    }
    recipe = repr((settings, workshop.player, digest_of_folders(theme_folders, "*")))
    made = (batch or Batch()).make(files, workshop, recipe)
    dealt, affected = deal_wordings(
        {name: one.chapter for name, one in made.items()}, workshop.player, report
    )
    again = make_each([(name, files[name]) for name in affected], replace(workshop, clues=dealt))
    made |= {one.chapter.id: one for one in again}
    chapters = {name: one.chapter for name, one in made.items()}
    report.extend(found for one in made.values() for found in one.diagnostics)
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
