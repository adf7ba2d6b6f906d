"""The author's report: one self-contained page about one story."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import mean
from typing import Any, NamedTuple

from markupsafe import Markup

from ssg.check.checked import Checked, Finding
from ssg.check.routes import Route
from ssg.check.story_map import BOX_HEIGHT, BOX_WIDTH, lay_out, own_nodes
from ssg.check.walkthrough import other_puzzles, walks
from ssg.content import Node, facts_read
from ssg.diagnostics import Report, fold
from ssg.model import Chapter, Story, Variable
from ssg.puzzles.puzzle import puzzles_in
from ssg.render.linker import link
from ssg.render.styles import stylesheet
from ssg.render.templates import BUILT_IN_TEMPLATES


class Use(NamedTuple):
    chapter: str
    line: int


class Entry(NamedTuple):
    """One thing to mend, and the findings that follow from it."""

    head: Finding
    followers: list[Finding]


class VariableRow(NamedTuple):
    variable: Variable
    read: list[Use]
    written: list[Use]


class PuzzleRow(NamedTuple):
    chapter: Chapter
    node: Node
    notes: dict[str, str]
    sequel: list[str]
    """What follows the solve."""


def report_page(
    stories: Iterable[Checked], play_address: str | None = None, unplayed: Sequence[str] = ()
) -> str:
    """`play_address` is where the preview can replay a route. `unplayed` names stories that do not build."""
    return BUILT_IN_TEMPLATES(
        "report/page",
        reports=[_report(checked) for checked in stories],
        unplayed=unplayed,
        play_address=play_address,
        box={"width": BOX_WIDTH, "height": BOX_HEIGHT},
        style=Markup(stylesheet(BUILT_IN_TEMPLATES, ["report/page"], Report())),
        script=Markup(link(("report/map",))),
    )


def replayable(checked: Checked) -> list[tuple[str, Route]]:
    """Every route, with a title. The preview knows them by their position here."""
    found = [(f"{one.diagnostic.code} in {one.chapter}", one.route) for one in checked.findings if one.route]
    return found + [(f"the ending {chapter}", route) for chapter, route in checked.endings.items() if route]


def _report(checked: Checked) -> dict[str, Any]:
    story_map = lay_out(checked.story)
    puzzles = _puzzles(checked.story)
    loads = [int(row.notes["load"]) for row in puzzles if "load" in row.notes]
    entries = _entries(checked)
    by_chapter: dict[str | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_chapter[entry.head.chapter].append(entry)
    ways_in, ways_out = defaultdict(list), defaultdict(list)
    for way in story_map.ways:
        ways_in[way.target.number].append(way)
        ways_out[way.origin.number].append(way)
    numbers = {id(route): number for number, (_, route) in enumerate(replayable(checked))}
    return {
        "checked": checked,
        "map": story_map,
        "ways_in": ways_in,
        "ways_out": ways_out,
        "entries": entries,
        "blamed": {one.chapter: entry.head for entry in entries for one in entry.followers},
        "findings_in": by_chapter,
        "variables": _variables(checked.story),
        "puzzles": puzzles,
        "average_load": round(mean(loads), 1) if loads else None,
        "walks": walks(checked),
        "other_puzzles": other_puzzles(checked),
        "route_number": lambda route: numbers[id(route)],
    }


def _entries(checked: Checked) -> list[Entry]:
    findings = {finding.diagnostic: finding for finding in checked.findings}
    return [
        Entry(
            findings.get(head) or Finding(head, findings[followers[0]].blamed),
            [findings[found] for found in followers],
        )
        for head, followers in fold(findings)
    ]


def _variables(story: Story) -> list[VariableRow]:
    rows = {variable.fact: VariableRow(variable, [], []) for variable in story.variables.values()}
    for chapter in (*story.chapters.values(), *story.side_pages.values()):
        for node in own_nodes(story, chapter):
            use = Use(chapter.path if chapter.resolution.is_side_page else chapter.id, node.place.line)
            read = [fact for tree in node.formulas for fact in facts_read(tree)]
            for uses in (*(rows[fact].read for fact in read), *(rows[fact].written for fact in node.changed)):
                if use not in uses[-1:]:
                    uses.append(use)
    return [row for row in rows.values() if not (row.variable.counts_visits or row.variable.is_note)]


def _puzzles(story: Story) -> list[PuzzleRow]:
    asked_about = story.referred_to("puzzle")
    rows = []
    for chapter in story.chapters.values():
        for puzzle in puzzles_in(chapter.nodes):
            sequels = {
                "a success passage": puzzle.passage,
                "a changed value": puzzle.changes,
                "a condition": puzzle.name in asked_about,
                "the next chapter": chapter.resolution.gated,
            }
            sequel = [name for name, has in sequels.items() if has]
            rows.append(PuzzleRow(chapter, puzzle, puzzle.worksheet, sequel))
    return rows
