"""One story as numbered sections.

The chapters are written a second time, through the theme's `paper/` templates. The first writing
has supplied the nodes, so each template can ask what its node means and where it leads.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from ssg.assemble.chapter import make_chapter
from ssg.diagnostics import Report
from ssg.fingerprint import shuffled
from ssg.model import Chapter, Node, Player, Story, referred_to
from ssg.paper.hints import Rotation
from ssg.paper.words import Words
from ssg.render.templates import ThemeTemplates
from ssg.source.media import data_url, media_id
from ssg.syntax.writer import Workshop

_DICE = (6, 8, 10, 12, 20, 100)


class Aside(NamedTuple):
    """A success passage or a reveal, which stands apart from its chapter so that nothing is spoilt."""

    number: int
    origin: int
    opener: Node
    html: Markup


class Book:
    def __init__(self, story: Story, templates: ThemeTemplates, player: Player | None) -> None:
        self.story = story
        self.player = player
        self.numbers = {chapter: number for number, chapter in enumerate(story.chapters, 1)}
        self.words = Words(story, self.numbers, templates.label)
        self.asides: list[Aside] = []
        self.hints: list[tuple[int, Node, list[str]]] = []
        self.loose_sheets: list[tuple[int, Node, Markup]] = []
        """Those that go on a page of their own, such as a tracing sheet."""
        self._templates = templates
        passages = [
            (chapter.id, index)
            for chapter in story.chapters.values()
            for index, node in enumerate(chapter.nodes)
            if node.type == "passage"
        ]
        mixed = shuffled(passages, story.id)
        self._aside_numbers = {passage: number for number, passage in enumerate(mixed, len(self.numbers) + 1)}
        references = [reference for chapter in story.chapters.values() for reference in chapter.references]
        self._media = {media_id(one.target): one for one in references if one.kind == "media"}
        asked_about = referred_to(story.chapters, "puzzle")
        self.tracked_puzzles = [node for node in story.nodes if node.notes.get("name") in asked_about]
        self.tracked_sections = sorted(
            {self.numbers[one.target] for one in references if one.kind == "visit" and not one.assumed}
        )
        self.sections = [self._write(chapter) for chapter in story.chapters.values()]
        self.asides.sort(key=lambda aside: aside.number)
        self.hints.sort(key=lambda filed: filed[0])
        self.rotation = Rotation(
            [hint for _, _, hints in self.hints for hint in hints], story.settings.language
        )

    def picture(self, key: str) -> str:
        return data_url(self.story.root, self._media[key].target, self._media[key].place)

    def section_of(self, chapter: Chapter, node: Node) -> int:
        """Where a node is printed: in its chapter, or in the aside that holds it."""
        while node.inside is not None:
            if chapter.nodes[node.inside].type == "passage":
                return self._aside_numbers[chapter.id, node.inside]
            node = chapter.nodes[node.inside]
        return self.numbers[chapter.id]

    def _write(self, chapter: Chapter) -> Chapter:
        story, report = self.story, Report()
        workshop = Workshop(
            story.root, story.settings, partial(self._render, chapter), self.player, story.dealt
        )
        written = make_chapter(chapter.id, chapter.file, workshop, report)
        report.raise_first("theme")
        return chapter._replace(html=written.html, title_html=written.title_html)

    def _render(self, chapter: Chapter, name: str, /, **values: Any) -> Markup:
        if not self._templates.theme.find(f"paper/{name}.html"):
            return self._templates(name, **values)
        helpers: dict[str, Callable[..., Any]] = {
            "file_aside": partial(self._file_aside, chapter),
            "file_hints": partial(self._file_under, self.hints, chapter),
            "file_sheet": partial(self._file_under, self.loose_sheets, chapter),
            "lots": _lots,
        }
        return self._templates(
            f"paper/{name}", **values, **helpers, book=self, words=self.words, nodes=chapter.nodes
        )

    def _file_aside(self, chapter: Chapter, passage: int, html: Markup) -> int:
        number = self._aside_numbers[chapter.id, passage]
        opener = chapter.nodes[chapter.nodes[passage].rules["of"]]
        self.asides.append(Aside(number, self.section_of(chapter, opener), opener, html))
        return number

    def _file_under(
        self, files: list[tuple[int, Node, Any]], chapter: Chapter, node: Node, content: Any
    ) -> str:
        files.append((self.section_of(chapter, node), node, content))
        return ""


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
