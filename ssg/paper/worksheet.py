"""A linear story as a plain test: its text and its questions, with all chance settled for one pupil."""

from collections.abc import Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from ssg.content import Element, Formula, Link
from ssg.diagnostics import Problem, Report
from ssg.elements.ask import Ask
from ssg.elements.chat import Message
from ssg.elements.choice import Choice
from ssg.elements.conditional import Branch
from ssg.elements.draw import DrawOption
from ssg.elements.footnotes import Notes
from ssg.elements.fork import Fork, Stretch
from ssg.elements.layout import Filled, Item
from ssg.elements.passage import Opener, Passage
from ssg.elements.reveal import Reveal
from ssg.elements.scene import Scene
from ssg.elements.values import Show, Value
from ssg.model import Chapter, Player, Story
from ssg.paper.calculator import Arrival, Sitting
from ssg.paper.checks import Check
from ssg.paper.tables import fit_table
from ssg.puzzles.computed import filled_in
from ssg.puzzles.contract import Chosen, InParts
from ssg.puzzles.puzzle import Puzzle, puzzles_in
from ssg.render.embedding import StoryMedia
from ssg.render.medium import Medium
from ssg.render.templates import ThemeTemplates

STAND_INS = {"paper/puzzle.html": "paper/worksheet/question.html"}
# A pupil answers these with the numbers beside things. Any other small number would be a check number.
_NUMBERED = ("kinds/match", "kinds/pick-on")
_NO_VALUE = "_______"


class Question(NamedTuple):
    number: int
    prompt: Markup
    marks: float
    answer: list[str]
    is_sequence: bool


def sitting_for(story: Story, player: Player | None) -> Sitting:
    """A last chapter without questions only says well done."""
    chapters = [
        chapter
        for chapter in story.chapters.values()
        if not chapter.resolution.is_outside
        and (chapter is story.first or not chapter.ends or puzzles_in(chapter.nodes))
    ]
    seed = f"{story.id} {player.name if player else ''}"
    return Sitting(seed, [(chapter, list(_formulas_in(chapter).values())) for chapter in chapters])


def _formulas_in(chapter: Chapter) -> dict[int | str, Formula]:
    """By node for what is shown, and by blank for answers."""
    shown = ((node.index, node.formulas[0]) for node in chapter.nodes if isinstance(node, Show | Value))
    return dict(
        [*shown, *(pair for puzzle in puzzles_in(chapter.nodes) for pair in puzzle.board.blanks.items())]
    )


class Worksheet:
    def __init__(
        self,
        player: Player | None,
        chapters: Sequence[tuple[Chapter, Arrival]],
        templates: ThemeTemplates,
        media: StoryMedia,
        report: Report,
    ) -> None:
        self.player = player
        self.questions: list[Question] = []
        self.loose_sheets: list[tuple[int, Markup]] = []
        self.keys: set[str] = set()
        shared = {"book": SimpleNamespace(picture=media.url_of), "fit_table": fit_table}
        mediums = (_Medium(chapter, arrival, self, templates, shared) for chapter, arrival in chapters)
        self.chapters = [(one.render(one.chapter.document.heading), one.body()) for one in mediums]
        for puzzle in (one for chapter, _ in chapters for one in puzzles_in(chapter.nodes)):
            if puzzle.key not in self.keys:
                message = (
                    "A worksheet leaves this puzzle out where a pupil's answers or choices would bring it up."
                )
                report.note(
                    "left-out", puzzle.place, message, "To print it, move it out of its {if} or {fork}."
                )

    @property
    def marks(self) -> float:
        return sum(question.marks for question in self.questions)


class _Medium(Medium):
    """Whatever has to be opened, solved or picked is left out, except for the questions in it."""

    def __init__(
        self,
        chapter: Chapter,
        arrival: Arrival,
        sheet: Worksheet,
        templates: ThemeTemplates,
        shared: dict[str, Any],
    ) -> None:
        super().__init__(chapter, templates, {})
        self._shown = arrival.shown
        self._texts = dict(zip(_formulas_in(chapter), arrival.texts, strict=True))
        self._sheet = sheet
        self._shared = shared

    def body(self) -> Markup:
        """With the footnotes that it marks."""
        body = self.chapter.document.body
        markup = self.render(body)
        if not (body and isinstance(notes := body[-1], Notes)):
            return markup
        marked = [note for note in notes.notes if f' data-note="{note.number}"' in markup]
        return markup + Markup(super().element(Notes(marked, notes.when)) if marked else "")

    def element(self, element: Element) -> str:
        match element:
            case Branch() | DrawOption():
                return self.render(element.html) if element.index in self._shown else ""
            case Item() | Filled() | Message() if element.when and self._shown.isdisjoint(element.when):
                return ""
            case Item():
                return Markup("<li>{}</li>").format(self.render(element.html))
            case Value() | Show():
                return escape(_NO_VALUE if (text := self._texts[element.index]) is None else text)
            case Link() | Choice(in_sentence=True) | Reveal(in_sentence=True):
                return self.render(element.text)
            case Stretch():
                return self.render(element.html)
            case Puzzle():
                return self._question(element) + self._questions_in(element.passage)
            case Reveal():
                return self._questions_in(element.passage)
            case Scene():
                passages = (spot.passage for spot in element.spots if isinstance(spot, Opener))
                return self.render(element.picture) + Markup().join(map(self._questions_in, passages))
            case Ask():
                return self.templates("paper/worksheet/ask", question=self.render(element.question))
            case Choice() | Fork() | Notes():
                return ""
        return super().element(element)

    def fill(self, template: str, element: Element, values: dict[str, Any]) -> Markup:
        if self.templates.theme.find(f"paper/{template}.html"):
            return self.templates(f"paper/{template}", **values, **self._shared)
        return super().fill(template, element, values)

    def _questions_in(self, holder: Passage | Branch | DrawOption | None) -> Markup:
        found = Markup()
        for piece in holder.html if holder else ():
            if isinstance(piece, Branch | DrawOption):
                found += self._questions_in(piece if piece.index in self._shown else None)
            elif isinstance(piece, Puzzle) or (isinstance(piece, Reveal) and not piece.in_sentence):
                found += Markup(self.element(piece))
        return found

    def _question(self, puzzle: Puzzle) -> Markup:
        sheet, board = self._sheet, puzzle.board
        if puzzle.key in sheet.keys:
            return Markup()
        sheet.keys.add(puzzle.key)
        texts = {blank: text for blank in board.blanks if (text := self._texts[blank]) is not None}
        if texts.keys() != board.blanks.keys():
            whose = f" on {sheet.player.name}'s worksheet" if sheet.player else " on a worksheet"
            cure = "Look for a division by zero, or a variable that only a reader's answers would set."
            raise Problem("formula-error", puzzle.place, f"This answer cannot be calculated{whose}.", cure)
        number = len(sheet.questions) + 1
        values = self.view(replace(puzzle, passage=None, hints=[]))
        values |= {"number": number, "marks": puzzle.marks, "check": _numbers_for(puzzle)}
        answer = [filled_in(line, texts) for line in board.answer] + [board.margin] * bool(board.margin)
        sheet.questions.append(Question(number, values["prompt"], puzzle.marks, answer, board.is_sequence))
        if self.templates.theme.find(f"paper/sheets/{puzzle.kind}.html"):
            sheet.loose_sheets.append((number, self.fill(f"sheets/{puzzle.kind}", puzzle, values)))
        return self.fill(puzzle.template or "", puzzle, values)


def _numbers_for(puzzle: Puzzle) -> Check:
    """Where a book has its small numbers. A template prints no 0."""
    match puzzle.board.on_paper:
        case Chosen(among, groups):
            numbers = [at + 1 if puzzle.template in _NUMBERED else 0 for at in range(among)]
            return Check(0, [], [numbers for _ in groups])
        case InParts(bank=bank):
            return Check(0, [], [[0] * len(bank)])
    return Check(0, [], [])
