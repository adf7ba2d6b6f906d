"""A story's chapters, put in order and resolved against each other."""

import uuid

from ssg.assemble.all_chapters import read_chapters
from ssg.assemble.game import resolve_game
from ssg.assemble.jumps import (
    add_bookkeeping,
    read_rules,
    refuse_goto_loops,
    sudden_targets,
    warn_of_untimed_puzzles,
)
from ssg.assemble.references import check_references
from ssg.assemble.sequence import is_linear, link_in_sequence, reading_order
from ssg.assemble.shared_by_puzzles import check_chains, resolve_clues
from ssg.assemble.unread import warn_of_unread_text
from ssg.cache import StoryCache
from ssg.chapter.reader import StoryContext
from ssg.diagnostics import Report
from ssg.model import Settings, Story, references_in
from ssg.runner import Runner
from ssg.source.discovery import StorySource

# Saves are keyed by ids made from this, so it must never change.
_ID_NAMESPACE = uuid.UUID("b7f5c0de-3c1a-4f0e-9a57-6d2e8c41a903")


def make_story(
    source: StorySource, context: StoryContext, runner: Runner, cache: StoryCache, report: Report
) -> Story:
    settings = context.settings
    read, side_pages, clues = read_chapters(source, context, runner, cache, report)
    by_id = {chapter.id: chapter for chapter in read}
    chapters = {name: by_id[name] for name in reading_order(list(by_id), settings, report)}
    rules, used = read_rules(settings, report)
    first = next(iter(chapters.values()))
    chapters[first.id] = first._replace(
        references=(*first.references, *used.references), parts=first.parts | used.parts
    )
    references = references_in(chapters | side_pages)
    chapters = resolve_clues(chapters, references, report)
    check_chains(chapters, report)
    check_references(chapters, side_pages, references, report)
    refuse_goto_loops(chapters, report)
    outside = sudden_targets(rules, settings.timer) - {first.id}
    in_order = {name: chapter for name, chapter in chapters.items() if name not in outside}
    linear = is_linear(in_order, settings, report)
    if linear:
        apart = {name: chapters[name].resolved(is_outside=True) for name in chapters if name in outside}
        chapters = link_in_sequence(in_order) | apart
    elif settings.gated:
        message = "Only a linear story can be gated, and this one has links or choices."
        report.error("bad-setting", settings.places["gated"], message, "Add linear: true, or remove gated.")
    if settings.timer:
        warn_of_untimed_puzzles(chapters, settings.timer, report)
    chapters = resolve_game(chapters, references, settings.gated)
    turns_freely = linear and settings.undo and not settings.variables
    resolved = add_bookkeeping(chapters, references, rules, settings.timer, turns_freely)
    warn_of_unread_text(resolved, report)
    title = settings.title or first.title
    made, first_made = (_id_from(settings, one) for one in (first.title, first.plain_title))
    story_id = settings.id or made
    former_id = first_made if story_id == made != first_made else None
    dealt = {use.target: clues[use.target] for _, use in references["clues"] if use.target in clues}
    return Story(
        source.files,
        settings,
        story_id,
        title,
        linear,
        resolved,
        references,
        dealt,
        rules,
        side_pages,
        former_id,
    )


def _id_from(settings: Settings, first_title: str) -> str:
    return str(
        uuid.uuid5(_ID_NAMESPACE, "\n".join((settings.title or first_title, settings.author, first_title)))
    )
