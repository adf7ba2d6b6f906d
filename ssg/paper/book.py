"""One story as numbered sections. Every number is settled first, and then each section is rendered."""

from collections import defaultdict
from dataclasses import replace
from types import SimpleNamespace
from typing import NamedTuple

from markupsafe import Markup

from ssg.content import Assignment, Node
from ssg.elements.commands import Set
from ssg.elements.draw import Draw
from ssg.elements.maths import without_markup
from ssg.elements.passage import Opener, Passage
from ssg.elements.reveal import Reveal
from ssg.host import Host
from ssg.kinds.cryptogram import Cipher
from ssg.model import Chapter, Player, Story, visits_to
from ssg.paper.calculator import Calculator
from ssg.paper.checks import Checks
from ssg.paper.earned import Earned, Part
from ssg.paper.hints import Rotation
from ssg.paper.lots import lots
from ssg.paper.medium import PaperMedium
from ssg.paper.numbering import runs_of_sections
from ssg.paper.rolled import with_secrets_rolled
from ssg.paper.sheet import Sheet
from ssg.paper.tables import fit_table
from ssg.paper.words import Words, passwords_of
from ssg.puzzles.puzzle import Puzzle, puzzles_in
from ssg.released.copied_templates import counts_its_chapters
from ssg.released.paper_templates import (
    filing_functions,
    node_as_released,
    opener_as_released,
    section_as_released,
)
from ssg.render.embedding import StoryMedia
from ssg.render.templates import ThemeTemplates


class PrintedChapter(NamedTuple):
    number: int
    chapter: Chapter
    title_html: Markup
    html: Markup
    is_last: bool = True
    """Whether it closes its chapter, which a later section does after a fork."""


class Aside(NamedTuple):
    """Something that has to be earned, which stands apart from its chapter so that nothing is spoilt."""

    number: int
    origin: int
    changes: tuple[Assignment, ...]
    """Those to make when the reader first comes here."""
    html: Markup
    leads_back: bool = True
    """A part of a conversation leads on instead."""
    closes: Chapter | None = None
    has_return: bool = False
    """Whether its chapter has."""
    box: str | None = None
    """Set if the same changes are printed in another section too."""
    is_afresh: bool = False
    """Whether they are made once for each visit to its chapter."""

    @property
    def opener(self) -> SimpleNamespace:
        return opener_as_released(self.changes)


def _as_sections(story: Story) -> Story:
    """A book has no bar, so its notebook and its examined items are sections like any other.

    What the engine repeats in every chapter, such as the `whenever` rules, stands once on the reader's sheet.
    """
    chapters = {name: chapter.resolved(added=()) for name, chapter in story.chapters.items()}
    return replace(story, chapters={**chapters, **story.side_pages})


class Book:
    def __init__(
        self, story: Story, templates: ThemeTemplates, media: StoryMedia, player: Player | None, host: Host
    ) -> None:
        self.story = story = with_secrets_rolled(
            _as_sections(story), player, Calculator(host, templates.label)
        )
        self.player = player
        self._templates = templates
        self._sheet = Sheet(story)
        self._earned = Earned(story, self._sheet)
        keeps_numbers = counts_its_chapters(templates.theme)
        self.in_reading_order = story.linear or keeps_numbers
        runs = runs_of_sections(story, self._earned, keeps_numbers)
        parts = (part for run in runs for part in run.parts)
        self._numbers = {part: number for number, part in enumerate(parts, 1)}
        self.page_starts = {self._numbers[run.parts[0]] for run in runs[1:]}
        self.screened = {self._numbers[run.parts[0]] for run in runs if run.is_screened}
        """The sections that have a spare page before them."""
        self.ends_on_earned = bool(runs[1:]) and not runs[-1].is_free
        self.numbers = {chapter: self._numbers[Part(chapter)] for chapter in story.chapters}
        self.picture = media.url_of
        placed = sorted(
            (
                (self.section_of(chapter, puzzle), chapter.id, puzzle)
                for chapter in story.chapters.values()
                for puzzle in puzzles_in(chapter.nodes)
            ),
            key=lambda found: found[0],
        )
        # One that is included in several chapters is listed with the first.
        placed = list({found[2].key: found for found in reversed(placed)}.values())[::-1]
        self.puzzles = [(number, puzzle) for number, _, puzzle in placed]
        self._puzzle_names = self._name_puzzles()
        self.tracked_puzzles = [puzzle for _, puzzle in self.puzzles if puzzle.name in self._sheet.results]
        self.tracked_keys = {puzzle.key for puzzle in self.tracked_puzzles}
        self.tracked_sections = sorted(self.numbers[one] for one in self._sheet.ticked)
        self.counted_sections = {self.numbers[one] for one in self._sheet.counted}
        self._boxes = self._name_boxes()
        self._menus = {self.numbers[name] for name, chapter in story.chapters.items() if chapter.has_return}
        self.has_way_back = bool(self._menus)
        self.checks = Checks(story, (text for _, text in passwords_of(story)))
        self.words = Words(story, self.numbers, self.puzzle_name, self.box_of, self.checks, templates.label)

        asides: dict[str, dict[int, int]] = {name: {} for name in story.chapters}
        for part in (*self._earned.parts, *self._earned.short_cuts):
            assert part.node is not None
            asides[part.chapter][part.node] = self._number_of(part)
        mediums = {name: self._medium(chapter, asides[name]) for name, chapter in story.chapters.items()}
        self.chapters = [self._printed(medium) for medium in mediums.values()]
        """In the story's order."""
        self.asides = sorted(
            (self._aside(mediums[name], index) for name, index in self._earned.parts if index is not None),
            key=lambda one: one.number,
        )
        self.hints = [
            (number, puzzle, [without_markup(mediums[name].render(hint)) for hint in puzzle.hints])
            for number, name, puzzle in placed
            if puzzle.hints
        ]
        self.sheets = [
            (number, puzzle, sheet)
            for number, name, puzzle in placed
            if (sheet := mediums[name].loose_sheet(puzzle))
        ]
        self.rotation = Rotation(
            [hint for _, _, hints in self.hints for hint in hints], story.settings.language
        )

    @property
    def contents(self) -> list[tuple[int, PrintedChapter | None, Aside | None]]:
        """Every section by its number. Each is either a chapter or an aside."""
        chapters = [(printed.number, printed, None) for printed in self.chapters]
        asides = [(aside.number, None, aside) for aside in self.asides]
        return sorted([*chapters, *asides], key=lambda section: section[0])

    @property
    def sections(self) -> list[SimpleNamespace]:
        """The chapters, for a theme's copies of the first release's templates."""
        return [section_as_released(*printed[1:4]) for printed in self.chapters]

    @property
    def loose_sheets(self) -> list[tuple[int, SimpleNamespace, Markup]]:
        """Likewise."""
        return [
            (number, node_as_released(puzzle, puzzle.rules), sheet) for number, puzzle, sheet in self.sheets
        ]

    @property
    def counts_arrivals(self) -> bool:
        notes_leaving = bool(self.tracked_sections or self.counted_sections)
        return notes_leaving or any(isinstance(node, Set | Draw) for node in self.story.nodes)

    def section_of(self, chapter: Chapter, node: Node) -> int:
        """Where a node is printed: in its chapter, or in the aside that holds it."""
        return self._numbers[self._earned.part_around(self.story.chapters[chapter.id], node)]

    def aside_of(self, chapter: Chapter, index: int) -> int | None:
        return self._numbers.get(Part(chapter.id, index))

    def puzzle_name(self, puzzle: Puzzle) -> str:
        """For wherever else a puzzle is spoken of, since its prompt would tell what lies ahead."""
        return self._puzzle_names[puzzle.key]

    @property
    def boxes(self) -> list[str]:
        return list(self._boxes.values())

    @property
    def has_sheet(self) -> bool:
        tracked = self.tracked_puzzles, self.tracked_sections, self._boxes, self.has_way_back
        settings = self.story.settings
        rules = self.story.whenever, settings.timer, settings.notebook
        return bool(settings.variables or self.story.references["note"] or any(rules) or any(tracked))

    @property
    def keys(self) -> list[object]:
        """All that would be wrong in the hands of another player."""
        boards = [puzzle.board for _, puzzle in self.puzzles]
        ciphers = [one.workings.key for one in boards if isinstance(one.workings, Cipher)]
        return [[one.answer for one in boards], ciphers, [sheet for _, _, sheet in self.sheets]]

    def box_of(self, node: Node) -> str | None:
        """The box on the reader's sheet that records a choice, an option or a reveal, if one has to."""
        return self._boxes.get(("taken", node.rules.get("key", "")))

    def turn_to(self, number: int) -> str:
        """A reader has to note the way back before they turn the page, so the mark stands here too."""
        return self._templates.label("turn to {number}", number=number) + " ↩" * (number in self._menus)

    def leaving(self, chapter: Chapter) -> str:
        """What to do on each way out of a chapter of several sections. Any other says it once, at its top."""
        if not self._earned.conversations[chapter.id].sections:
            return ""
        label, changes = self._templates.label, []
        if chapter.id in self._sheet.ticked:
            section = label("Section {number}", number=self.numbers[chapter.id])
            changes.append(label("tick {name}", name=section))
        if chapter.id in self._sheet.counted:
            changes.append(
                label("add {value} to {name}", value=1, name=self.words.name(visits_to(chapter.id)))
            )
        return "; ".join(changes)

    def _number_of(self, part: Part) -> int:
        while part in self._earned.short_cuts:
            part = self._earned.short_cuts[part]
        return self._numbers[part]

    def _name_boxes(self) -> dict[tuple[str, str], str]:
        """They are numbered, since a label would tell what lies ahead."""
        keys = dict.fromkeys(
            [
                *(("taken", key) for key in self._sheet.taken),
                *(("rewarded", key) for key in self._sheet.rewarded),
            ]
        )
        return {key: self._templates.label("Box {number}", number=at) for at, key in enumerate(keys, 1)}

    def _name_puzzles(self) -> dict[str, str]:
        keys: dict[int, list[str]] = defaultdict(list)
        for section, puzzle in self.puzzles:
            keys[section].append(puzzle.key)
        return {
            key: self._templates.label("Puzzle {number}", number=f"{section}.{at}" if own[1:] else section)
            for section, own in keys.items()
            for at, key in enumerate(own, 1)
        }

    def _medium(self, chapter: Chapter, asides: dict[int, int]) -> PaperMedium:
        shared = {"book": self, "words": self.words, "asides": asides, "lots": lots, "fit_table": fit_table}
        shared |= {"leaving": self.leaving(chapter), "in_a_menu": chapter.has_return}
        return PaperMedium(
            chapter, self._templates, self._earned, asides, self.checks, shared | filing_functions(asides)
        )

    def _printed(self, medium: PaperMedium) -> PrintedChapter:
        chapter = medium.chapter
        heading, is_last = (
            medium.render(chapter.document.heading),
            self._earned.conversations[chapter.id].last is None,
        )
        return PrintedChapter(
            self.numbers[chapter.id], chapter, heading, medium.with_notes(medium.body()), is_last
        )

    def _aside(self, medium: PaperMedium, index: int) -> Aside:
        chapter = medium.chapter
        node = chapter.nodes[index]
        opener = chapter.nodes[node.of] if isinstance(node, Passage) else node
        changes = opener.changes if isinstance(opener, Opener) else ()
        number = self._numbers[Part(chapter.id, index)]
        conversation = self._earned.conversations[chapter.id]
        closes = chapter if conversation.last == index else None
        origin = self.section_of(chapter, node)
        return Aside(
            number,
            origin,
            changes,
            medium.with_notes(medium.aside(node)),
            index not in conversation.sections,
            closes,
            chapter.has_return,
            self._boxes.get(("rewarded", opener.key)) if isinstance(opener, Opener) else None,
            isinstance(opener, Reveal) and opener.is_afresh,
        )
