"""The numbers of a book's sections, and which of them may share a page."""

from bisect import bisect_left
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from ssg.fingerprint import fingerprint, shuffled
from ssg.model import Story
from ssg.paper.earned import Earned, Part
from ssg.paper.needs import Needs
from ssg.paper.routes import START, Point, Routes, point_of
from ssg.puzzles.puzzle import puzzles_in


class Run(NamedTuple):
    """Sections that a reader needs the same things to reach. It begins a page."""

    parts: list[Part]
    is_free: bool
    """Whether a reader needs nothing at all."""
    is_screened: bool
    """Whether a spare page stands before it, because the run before it asks a question."""


def runs_of_sections(story: Story, earned: Earned, keeps_numbers: bool) -> list[Run]:
    """Every section in the order of its number. With `keeps_numbers`, the chapters come first in order."""
    needs = Needs(Routes(story), earned)

    def head_of(part: Part) -> Point:
        return needs.heads[point_of(story.chapters[part.chapter], part.node)]

    if story.linear or keeps_numbers:
        chapters = [Part(name) for name in story.chapters if name not in story.side_pages]
        runs = [list(run) for _, run in groupby(chapters, head_of)]
        others = [*map(Part, story.side_pages), *earned.parts]
    else:
        first, *others = (*map(Part, story.chapters), *earned.parts)
        runs = [[first]]
    alike: dict[tuple[Point, bool], list[Part]] = defaultdict(list)
    for part in shuffled(others, story.id):
        # An ending looks back on the whole story, however easy it is to reach.
        is_ending = not story.linear and story.chapters[part.chapter].ending is not None
        alike[head_of(part), is_ending].append(part)
    # Whoever leafs on from the first page should come to the last answers last. Among the answers to one
    # question the order is shuffled, or the right one could be told by its number.
    order = sorted(alike, key=lambda key: (needs.depths[key[0]], fingerprint(story.id, key[0]), key[1]))
    if story.linear and story.settings.gated and not keeps_numbers:
        # At the back, what one puzzle opens would face what the next opens. Here it faces the next question.
        runs = _interleaved(runs, [(key[0], alike[key]) for key in order], needs)
    else:
        runs += [alike[key] for key in order]

    questions = needs.decisions | {
        earned.part_around(chapter, puzzle)
        for chapter in story.chapters.values()
        for puzzle in puzzles_in(chapter.nodes)
    }
    found, is_asking = [], False
    for before, run in zip([None, *runs], runs, strict=False):
        is_alike = before is not None and head_of(before[0]) == head_of(run[0])
        found.append(Run(run, head_of(run[0]) == START, is_asking and not is_alike))
        is_asking = not questions.isdisjoint(run)
    return found


def _interleaved(
    chapters: list[list[Part]], others: list[tuple[Point, list[Part]]], needs: Needs
) -> list[list[Part]]:
    """Each of the others follows the last chapter that is passed on the way to it, or else goes last."""
    placed = list(enumerate(chapters))
    for head, run in others:
        passed = bisect_left(chapters, True, key=lambda one: not needs.precedes(Point(one[0].chapter), head))
        placed.append((passed - 1 if passed else len(chapters), run))
    return [run for _, run in sorted(placed, key=lambda one: one[0])]
