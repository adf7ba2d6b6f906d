"""A story as points that a reader comes to, and the steps between them.

Every step that a reader might take is here, so what lies on all routes to a point truly comes before it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ssg.content import Assignment, Content, Formula, Link, Node
from ssg.elements.ask import Ask
from ssg.elements.choice import Choice
from ssg.elements.commands import Command, Goto, Set
from ssg.elements.conditional import Branch
from ssg.elements.draw import DrawOption
from ssg.elements.fork import Fork, ForkingBranch, Reply, Stretch
from ssg.elements.passage import Opener, Passage
from ssg.model import NOTEBOOK, Chapter, Story, visits_to
from ssg.paper.earned import tests_of
from ssg.paper.terms import Subject
from ssg.puzzles.puzzle import Puzzle

UNSURE: Formula = ["unsure"]
"""A condition of which nothing is known."""


class Point(NamedTuple):
    chapter: str
    node: int | None = None
    """None for the chapter itself."""
    is_past: bool = False
    """Whether the node has been solved, opened or taken; or the chapter's `{goto}` tags have let one stay."""


START = Point("")


class Step(NamedTuple):
    source: Point
    target: Point
    conditions: tuple[Formula, ...] = ()
    first_time_only: bool = False
    clues: tuple[Formula, ...] = ()
    """What a reader needs in order to know a puzzle's answer, though they might guess it."""


_Exits = list[tuple[Point, tuple[Formula, ...]]]
"""Where a conversation carries on from, and on what conditions."""


class Routes:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.steps: dict[Point, list[Step]] = defaultdict(list)
        """By where they begin."""
        self.changers: dict[Subject, list[Point]] = defaultdict(list)
        """Where each fact can take a value other than the one that it starts with."""
        self.written: dict[Point, list[Assignment]] = defaultdict(list)
        self.prizes: set[Point] = set()
        """Where a reader earns something: a solved puzzle, an item, a tick, or an `id` that counts."""
        self._asked_about = story.referred_to("puzzle")
        self._can_return = any(chapter.has_return for chapter in story.chapters.values())
        self._places = Counter(node.key for node in story.nodes if isinstance(node, Choice))
        self._add_ways_from_anywhere()
        for chapter in story.chapters.values():
            self._add_chapter(chapter)

    def _add(self, source: Point, target: Point, *conditions: Formula, first_time_only: bool = False) -> None:
        tests = tuple(one for one in conditions if one is not None)
        self.steps[source].append(Step(source, target, tests, first_time_only))

    def _add_ways_from_anywhere(self) -> None:
        story = self.story
        self._add(START, Point(story.first.id))
        if NOTEBOOK in story.side_pages:
            self._add(START, Point(NOTEBOOK))
        for item in story.settings.variables.values():
            if item.side_page in story.side_pages:
                held = ["get", item.fact] if item.type == "yesno" else [">", ["get", item.fact], 0]
                self._add(START, Point(item.side_page), held)
        for rule in story.whenever:
            self._add(START, Point(rule.to), rule.condition, UNSURE)
        if story.settings.timer:
            self._add(START, Point(story.settings.timer.to), UNSURE)

    def _add_chapter(self, chapter: Chapter) -> None:
        arrival, text = Point(chapter.id), Point(chapter.id, is_past=True)
        self.changers["VISITED", chapter.id].append(arrival)
        self.changers["get", visits_to(chapter.id)].append(arrival)
        staying: list[Formula] = []
        for command in (one for one in chapter.nodes if isinstance(one, Command) and not one.mark):
            self._add(arrival, Point(chapter.id, command.index), *staying, command.test)
            staying += [_unless(command)] if isinstance(command, Goto) else []
        self._add(arrival, text, *staying)
        if chapter.document.finale is not None:
            self._add_conversation(chapter, chapter.document.body, [(text, ())])
        for node in chapter.nodes:
            self._add_showing(chapter, node, text)
            self._add_acting(chapter, node)

    def _add_showing(self, chapter: Chapter, node: Node, text: Point) -> None:
        point = Point(chapter.id, node.index)
        holder = text if node.inside is None else Point(chapter.id, node.inside)
        around = None if node.inside is None else chapter.nodes[node.inside]
        match node:
            case Stretch() | Fork() | ForkingBranch() | Command(mark=""):
                pass  # A conversation or an arrival leads to these.
            case Passage() | Reply():
                self._add(Point(chapter.id, node.of, is_past=True), point)
            case Branch():
                self._add(holder, point, *_conditions_of(chapter, node))
            case Command():
                self._add(holder, point, node.test)
            case Choice() | Link() | Opener() | DrawOption() | Ask():
                # Nobody lingers above a {goto} that sends them on.
                staying = _unless(goto) if (goto := _closing_goto(around)) else None
                is_once = isinstance(node, Choice) and node.once
                is_shared = isinstance(node, Choice) and is_once and self._places[node.key] > 1
                is_first = is_once or isinstance(node, DrawOption)
                unsure = UNSURE if is_shared else None
                self._add(holder, point, node.test, staying, unsure, first_time_only=is_first)
            case _:
                self._add(holder, point)

    def _add_acting(self, chapter: Chapter, node: Node) -> None:
        shown, past = Point(chapter.id, node.index), Point(chapter.id, node.index, is_past=True)
        match node:
            case Set():
                self._note(_where_it_applies(chapter, node), node.assignments)
            case Ask():
                self.changers["get", node.fact].append(shown)
            case Puzzle():
                solvable = () if node.board.solvable is None else (node.board.solvable,)
                clues = tuple(one.condition for one in node.knowable)
                self.steps[shown].append(Step(shown, past, solvable, clues=clues))
                self.changers["FAILED", node.name].append(shown)
                self._note(shown, node.failure, can_earn=False)
                self.prizes.add(past)
            case Choice() | Link() | Opener() | Goto():
                self._add(shown, past, UNSURE if node.index in chapter.resolution.gated else None)
        if isinstance(node, Choice | Opener):
            self._note(past, node.changes)
            self.changers["SOLVED", node.name].append(past)
            self.prizes.update([past] * (node.name in self._asked_about))
        if isinstance(node, Choice | Link | Goto) and node.target:
            self._add(past, Point(node.target))
        elif isinstance(node, Opener) and chapter.document.finale is None:
            self._add(past, Point(chapter.id, is_past=True))

    def _note(self, point: Point, changes: Iterable[Assignment], can_earn: bool = True) -> None:
        for change in changes:
            variable, value = self.story.variables[change["fact"]], change["value"]
            self.written[point].append(change)
            if value != variable.start:
                self.changers["get", variable.fact].append(point)
                is_spent = isinstance(value, list) and value[:2] == ["-", ["get", variable.fact]]
                if can_earn and (variable.type == "yesno" or variable.inventory) and not is_spent:
                    self.prizes.add(point)

    def _add_conversation(self, chapter: Chapter, content: Content, exits: _Exits) -> _Exits:
        branched: _Exits = []
        for node in (piece for piece in content if isinstance(piece, Node)):
            point = Point(chapter.id, node.index)
            if isinstance(node, ForkingBranch):
                tests = _conditions_of(chapter, node)
                for source, conditions in exits:
                    self._add(source, point, *conditions, *tests)
                branched += self._add_conversation(chapter, node.html, [(point, ())])
                passing = False if node.condition is None else ["not", node.condition]
                exits = [(source, (*conditions, passing)) for source, conditions in exits if passing]
                continue
            for source, conditions in exits + branched:
                self._add(source, point, *conditions)
            branched = []
            exits = self._past_fork(chapter, node) if isinstance(node, Fork) else self._past(point, node)
        return exits

    def _past_fork(self, chapter: Chapter, fork: Fork) -> _Exits:
        exits: _Exits = []
        for reply in (one for one in fork.replies if isinstance(one, Reply)):
            exits += self._add_conversation(chapter, reply.html, [(Point(chapter.id, reply.index), ())])
        if all(one.is_conditional for one in fork.options if isinstance(one, Choice)):
            exits.append((Point(chapter.id, fork.index), (UNSURE,)))
        return exits

    def _past(self, point: Point, stretch: Node) -> _Exits:
        assert isinstance(stretch, Stretch)
        if any(isinstance(piece, Choice) and piece.ends_passage for piece in stretch.html.walk()):
            return [(point, (UNSURE,))]
        if (goto := _closing_goto(stretch)) is None:
            return [(point, ())]
        # A reader whom it sends to a chapter with `return` carries on below it.
        returning: _Exits = [(point, (UNSURE,))] * self._can_return
        return returning if goto.condition is None else [(point, (_unless(goto),)), *returning]


def point_of(chapter: Chapter, index: int | None) -> Point:
    """Where a reader stands who turns to the section that this node begins."""
    if index is None:
        return Point(chapter.id)
    node = chapter.nodes[index]
    if isinstance(node, Goto) and not node.mark:
        return Point(chapter.id, is_past=True)
    return Point(chapter.id, index, is_past=isinstance(node, Puzzle))


def _where_it_applies(chapter: Chapter, command: Set) -> Point:
    """As soon as the text around it shows. A passage shows together with its first stretch."""
    if not command.mark or command.inside is None:
        return Point(chapter.id)
    passage = chapter.nodes[command.inside].inside
    return Point(chapter.id, passage if passage == command.inside - 1 else command.inside)


def _conditions_of(chapter: Chapter, branch: Branch) -> list[Formula]:
    return [tree if wanted else ["not", tree] for tree, wanted in tests_of(chapter, branch)]


def _closing_goto(node: Node | None) -> Goto | None:
    pieces = node.html[-2:] if isinstance(node, Stretch) else ()
    return next((one for one in pieces if isinstance(one, Goto) and one.mark), None)


def _unless(goto: Goto) -> Formula:
    return False if goto.condition is None else ["not", goto.condition]
