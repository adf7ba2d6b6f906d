"""One story as numbered sections.

The chapters are written a second time, through the theme's `paper/` templates. The first writing
has supplied the nodes, so each template can ask what its node means and where it leads.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain, pairwise
from typing import Any

from markupsafe import Markup

from ssg.assemble.chapter import make_chapter
from ssg.diagnostics import Problem, Report
from ssg.model import Chapter, Node, Player, Story
from ssg.paper.asides import Aside, AsideWriter
from ssg.paper.checks import Checks
from ssg.paper.earned import Earned, Part
from ssg.paper.hints import Rotation
from ssg.paper.numbering import runs_of_sections
from ssg.paper.tables import fit_table
from ssg.paper.words import Words, passwords_of
from ssg.render.templates import ThemeTemplates
from ssg.source.media import data_url, media_id
from ssg.syntax.writer import Workshop

_DICE = (6, 8, 10, 12, 20, 100)


class Book:
    def __init__(self, story: Story, templates: ThemeTemplates, player: Player | None) -> None:
        self.story = story
        self.player = player
        self._templates = templates
        self._earned = Earned(story)
        self.in_reading_order = story.linear or _counts_its_chapters(templates)
        runs = runs_of_sections(story, self._earned, self.in_reading_order)
        self._numbers = {part: number for number, part in enumerate(chain(*runs), 1)}
        self.page_starts = [self._numbers[run[0]] for run in runs[1:] if run]
        self.numbers = {chapter: self._numbers[Part(chapter)] for chapter in story.chapters}
        self._puzzle_names = self._name_puzzles()
        self.checks = Checks(story, (text for _, text in passwords_of(story)))
        self.words = Words(story, self.numbers, self.puzzle_name, self.checks, templates.label)
        self.asides: list[Aside] = []
        self.hints: list[tuple[int, Node, list[str]]] = []
        self.loose_sheets: list[tuple[int, Node, Markup]] = []
        """Those that go on a page of their own, such as a tracing sheet."""
        references = [reference for chapter in story.chapters.values() for reference in chapter.references]
        self._media = {media_id(one.target): one for one in references if one.kind == "media"}
        asked_about = {one.target for one in references if one.kind == "puzzle" and not one.assumed}
        self.puzzles = sorted(
            (
                (self.section_of(chapter, node), node)
                for chapter in story.chapters.values()
                for node in chapter.nodes
                if node.type == "puzzle"
            ),
            key=lambda numbered: numbered[0],
        )
        self.tracked_puzzles = [node for _, node in self.puzzles if node.notes["name"] in asked_about]
        self.tracked_sections = sorted(
            {self.numbers[one.target] for one in references if one.kind == "visit" and not one.assumed}
        )
        self.sections = [self._write(chapter) for chapter in story.chapters.values()]
        """The chapters alone, in the story's order."""
        self.asides.sort(key=lambda aside: aside.number)
        self.hints.sort(key=lambda filed: filed[0])
        self.rotation = Rotation(
            [hint for _, _, hints in self.hints for hint in hints], story.settings.language
        )

    @property
    def contents(self) -> list[tuple[int, Chapter | None, Aside | None]]:
        """Every section by its number. Each is either a chapter or an aside."""
        chapters = [(self.numbers[chapter.id], chapter, None) for chapter in self.sections]
        asides = [(aside.number, None, aside) for aside in self.asides]
        return sorted([*chapters, *asides], key=lambda section: section[0])

    @property
    def counts_arrivals(self) -> bool:
        return bool(self.tracked_sections) or any(node.type in ("set", "draw") for node in self.story.nodes)

    def picture(self, key: str) -> str:
        return data_url(self.story.root, self._media[key].target, self._media[key].place)

    def section_of(self, chapter: Chapter, node: Node) -> int:
        """Where a node is printed: in its chapter, or in the aside that holds it."""
        return self._numbers[self._earned.part_with(chapter, node.inside)]

    def aside_of(self, chapter: Chapter, index: int) -> int | None:
        return self._numbers.get(Part(chapter.id, index))

    def puzzle_name(self, puzzle: Node) -> str:
        """For wherever else a puzzle is spoken of, since its prompt would tell what lies ahead."""
        return self._puzzle_names[puzzle.rules["key"]]

    def _name_puzzles(self) -> dict[str, str]:
        keys: dict[int, list[str]] = defaultdict(list)
        for chapter in self.story.chapters.values():
            for node in (node for node in chapter.nodes if node.type == "puzzle"):
                keys[self.section_of(chapter, node)].append(node.rules["key"])
        return {
            key: self._templates.label("Puzzle {number}", number=f"{section}.{at}" if own[1:] else section)
            for section, own in keys.items()
            for at, key in enumerate(own, 1)
        }

    def _write(self, chapter: Chapter) -> Chapter:
        def render(name: str, /, **values: Any) -> Markup:
            return self._render(chapter, asides, name, **values)

        story, report = self.story, Report()
        asides = AsideWriter(chapter, self._earned, self._numbers, render)
        workshop = Workshop(story.root, story.settings, asides.write, self.player, story.dealt)
        written = make_chapter(chapter.id, chapter.file, workshop, report)
        report.raise_first("theme")
        self.asides += asides.finish()
        return chapter._replace(html=written.html, title_html=written.title_html)

    def _render(self, chapter: Chapter, asides: AsideWriter, name: str, /, **values: Any) -> Markup:
        is_puzzle = name.startswith("kinds/")
        if not self._templates.theme.find(f"paper/{name}.html"):
            if is_puzzle:
                message = f"A {{{values['kind']}}} puzzle has no form for paper."
                cure = f"Add paper/{name}.html to the theme, or use another kind of puzzle."
                raise Problem("theme", chapter.nodes[values["node"]].place, message, cure)
            return self._templates(name, **values)
        if is_puzzle:
            values["check"] = self.checks.of_puzzle(chapter.nodes[values["node"]])
        helpers: dict[str, Callable[..., Any]] = {
            "file_aside": asides.file,
            "file_hints": partial(self._file_under, self.hints, chapter),
            "file_sheet": partial(self._file_under, self.loose_sheets, chapter),
            "lots": _lots,
            "fit_table": fit_table,
        }
        return self._templates(
            f"paper/{name}", **values, **helpers, book=self, words=self.words, nodes=chapter.nodes
        )

    def _file_under(
        self, files: list[tuple[int, Node, Any]], chapter: Chapter, node: Node, content: Any
    ) -> str:
        files.append((self.section_of(chapter, node), node, content))
        return ""


def _counts_its_chapters(templates: ThemeTemplates) -> bool:
    """Whether the theme's own book numbers the chapters as it lists them, so that they cannot be mixed."""
    files = (folder / "paper" / "book.html" for folder in templates.theme.folders)
    return any(file.is_file() and b"in book.sections" in file.read_bytes() for file in files)


def _lots(weights: list[float]) -> tuple[int, list[tuple[int, int]]]:
    """A common die, and the lowest and highest roll for each option of a draw. Any higher is rolled again."""
    shares = [Fraction(str(weight)) / sum(Fraction(str(one)) for one in weights) for weight in weights]
    fewest = min(math.lcm(*(share.denominator for share in shares)), max(_DICE[-1], len(shares)))
    faces = next((sides for sides in _DICE[:-1] if sides % fewest == 0), fewest)
    highs = [0]
    # Odds finer than the largest die are rounded, leaving every option at least one face.
    for later, total in zip(reversed(range(len(shares))), accumulate(shares), strict=True):
        highs.append(min(faces - later, max(highs[-1] + 1, round(total * faces))))
    die = next((sides for sides in _DICE if sides >= faces), faces)
    return die, [(low + 1, high) for low, high in pairwise(highs)]
