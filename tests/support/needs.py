"""What a reader needs to reach each section of a book, by playing the story in needs.js."""

import json
from functools import cache
from pathlib import Path

from py_mini_racer import MiniRacer

from ssg.diagnostics import Report
from ssg.native.host import NATIVE
from ssg.paper.book import Book
from ssg.render.embedding import StoryMedia
from ssg.render.linker import link
from ssg.render.rules import chapter_rules, story_rules
from ssg.render.script_modules import RUNTIME
from support.project import ROOT
from support.stages import load_for_paper

_MODULES = tuple(
    sorted(f"engine/{path.stem}" for path in (RUNTIME / "engine").glob("*.js") if path.stem != "transcript")
)
EXAMPLES = sorted(path.name for path in (ROOT / "content").iterdir() if not path.name.startswith(("_", ".")))
_TEXTS = ["tern", "skua", "north", "anything"]


@cache
def _context():
    context, script = MiniRacer(), Path(__file__).with_suffix(".js").read_text("utf-8")
    context.eval(f"var needsOf = {link(_MODULES, f'eval({json.dumps(script)})')}")
    return context


def _things_in(story):
    """By fact: every puzzle, item and tick, and every reveal, spot or choice that a condition asks about."""
    asked_about = story.referred_to("puzzle")
    things = {one.fact: one.fact for one in story.variables.values() if one.type == "yesno"}
    for node in story.nodes:
        if node.type == "puzzle" or node.result_name in asked_about:
            things[f"result:{node.key}"] = f"{node.type}: {node.label}"
    return things


def _rules(chapter, things):
    rules = chapter_rules(chapter)
    for node in rules["nodes"]:
        is_kept = f"result:{node.get('key')}" in things or node.get("set")
        if node["type"] in ("puzzle", "reveal") and is_kept:
            node["game"] = True
    return rules


def needs_of_sections(source, most_states, width="every game"):
    """By section number, the things that it needs.

    For a story with too many games to try every one, `width` is "wide", or "deep" for a larger one.
    A section that nobody can reach is left out. None if there are too many states, or a formula can fail.
    """
    report = Report()
    story, templates = load_for_paper(source, report)
    assert not report.fails(), list(report)
    things, chapters = _things_in(story), {**story.chapters, **story.side_pages}
    items = {one.side_page: one.fact for one in story.variables.values()}
    options = {"sidePages": {name: items.get(name) for name in story.side_pages}, "things": things}
    options |= {"texts": _TEXTS, "mostStates": most_states, "width": width}
    arguments = [story_rules(story), {name: _rules(one, things) for name, one in chapters.items()}, options]
    needs = json.loads(_context().eval(f"JSON.stringify(needsOf(...{json.dumps(arguments)}))"))
    if needs is None:
        return None
    # The book is asked only which number it gave to what, as a theme's template would ask it.
    book = Book(story, templates, StoryMedia(story, templates.library, report), None, NATIVE)
    parts = {number: name for name, number in book.numbers.items()}
    for name, chapter in chapters.items():
        for node in chapter.nodes:
            if number := book.aside_of(chapter, node.index):
                parts[number] = f"{name},{'text' if node.type == 'goto' else node.index}"
    return {number: frozenset(needs[part]) for number, part in parts.items() if part in needs}


@cache
def needs_of_example(name):
    width = "deep" if name in ("lost-property", "loss-by-hero.md") else "wide"
    return needs_of_sections(ROOT / "content" / name, 100_000, width)


def unearned_sights(pages, needs):
    """For each page whose sections differ in what they need, the numbers and what only some of them need."""
    found = []
    for page in pages:
        own = [needs[number] for number in page if number in needs]
        if len(set(own)) > 1:
            found.append((page, sorted(frozenset.union(*own) - frozenset.intersection(*own))))
    return found


def answers_in_sight(book, pages, needs, sides=(1,)):
    """Each (puzzle, section) where a page beside the puzzle's shows a section that needs it solved."""
    found = []
    for at, page in enumerate(pages):
        beside = [number for side in sides if 0 <= at + side < len(pages) for number in pages[at + side]]
        for number in page:
            for prompt in book.one(f"[id=section-{number}]").texts("[data-part=prompt]"):
                thing = f"puzzle: {prompt}"
                if thing not in needs.get(number, [thing]):
                    found += [(prompt, other) for other in beside if thing in needs.get(other, ())]
    return found
