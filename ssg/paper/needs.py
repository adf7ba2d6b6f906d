"""Which points of a story a reader needs the same things to reach.

Two points count as alike only where that is certain: every route to the second passes the first, and from
the first a reader can always go on to the second without earning anything. So a condition that cannot be
seen through, such as one on a number, costs a page and never gives anything away.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from ssg.content import Formula, Json, Link
from ssg.elements.choice import Choice
from ssg.elements.commands import Set
from ssg.model import NOTEBOOK
from ssg.paper.dominators import Dominators
from ssg.paper.earned import Earned, Part
from ssg.paper.routes import START, Point, Routes, Step
from ssg.paper.terms import Subject, demanded, outcome, starting_value

_LONGEST_DETOUR = 200
"""How many steps to try through places that a reader knows already, on the way to one that a prize opens."""


class Needs:
    def __init__(self, routes: Routes, earned: Earned) -> None:
        self._routes = routes
        self._story = routes.story
        steps = chain.from_iterable(routes.steps.values())
        self._by_way = Dominators(START, ((step.source, step.target) for step in steps))
        self.decisions: set[Part] = set()
        """The sections in which only one of several choices leads on to a win."""
        self._prizes = routes.prizes | set(self._guesses(earned))
        self.depths: dict[Point, int] = {}
        """How many steps it takes to come to each point, with all that it asks for."""
        self._beginnings = list(self._measure())
        self._set_unasked = {
            fact for node in self._story.nodes if isinstance(node, Set) for fact in node.changed
        }
        self._waiting: dict[Point, dict[Point, list[Step]]] = defaultdict(lambda: defaultdict(list))
        """By the one place where something is found, the steps that wait for it, by where they begin."""
        self._by_need = Dominators(START, self._ways_by_need())
        self.heads: dict[Point, Point] = {}
        """For each point, the first of those that are like it."""
        for point in self.depths:
            if point not in self.heads:
                self._gather(point)

    def _guesses(self, earned: Earned) -> Iterator[Point]:
        """A choice that no winner can avoid is an answer, and so the others beside it are wrong ones."""
        story = self._story
        endings = [one for one in story.chapters.values() if one.ends and one.ending != "lose"]
        wins = [one for one in endings if one.ending == "win"] or endings
        unavoidable = set(self._by_way.before_all(Point(one.id) for one in wins))
        offered: dict[Part, list[Point]] = defaultdict(list)
        answered: set[Part] = set()
        for chapter in () if story.linear else story.chapters.values():
            for node in (one for one in chapter.nodes if isinstance(one, Choice | Link)):
                section, taken = earned.part_with(chapter, node.index), Point(chapter.id, node.index, True)
                offered[section].append(taken)
                # One with a condition is no guess: the book says when to take it.
                if taken in unavoidable and node.test is None:
                    answered.add(section)
        for section in (one for one in answered if offered[one][1:]):
            self.decisions.add(section)
            yield from offered[section]

    def precedes(self, one: Point, other: Point) -> bool:
        """Whether every reader who comes to `other` has been to `one`."""
        return self._by_way.precedes(one, other) or self._by_need.precedes(one, other)

    def _demands(self, conditions: tuple[Formula, ...]) -> list[Subject]:
        return [one for tree in conditions for one in demanded(tree, self._story.variables)]

    def _measure(self) -> Iterator[Point]:
        """Fills in `depths`, and gives the points that it had to begin at because nothing leads to them."""
        changed_at: dict[Point, list[Subject]] = defaultdict(list)
        for subject, points in self._routes.changers.items():
            for point in points:
                changed_at[point].append(subject)
        changed: set[Subject] = set()
        waiting: dict[Subject, list[Step]] = defaultdict(list)
        chapters = self._story.chapters
        nodes = (Point(name, node.index) for name, chapter in chapters.items() for node in chapter.nodes)
        unled = chain([START], map(Point, chapters), nodes)
        pending: deque[tuple[Point, int]] = deque()
        depth = 0
        while True:
            if not pending and waiting:
                # Nobody can meet these conditions, but what they lead to is printed all the same.
                pending.extend((step.target, depth + 1) for step in waiting.pop(next(iter(waiting))))
            elif not pending:
                if (beginning := next((one for one in unled if one not in self.depths), None)) is None:
                    return
                pending.append((beginning, depth + 1))
                yield beginning
            point, depth = pending.popleft()
            if point in self.depths:
                continue
            self.depths[point] = depth
            changed.update(changed_at[point])
            freed = (step for subject in changed_at[point] for step in waiting.pop(subject, ()))
            for step in (*self._routes.steps.get(point, ()), *freed):
                lacking = [one for one in self._demands(step.conditions + step.clues) if one not in changed]
                if lacking:
                    waiting[lacking[0]].append(step)
                else:
                    pending.append((step.target, depth + 1))

    def _ways_by_need(self) -> Iterator[tuple[Point, Point]]:
        """A step that waits for something counts as leading from where that is found, if that is later."""
        yield from ((START, point) for point in self._beginnings)
        changers = self._routes.changers
        first_changed = {one: min(map(self.depths.__getitem__, points)) for one, points in changers.items()}
        for step in chain.from_iterable(self._routes.steps.values()):
            # With several places to find it in, no one of them would come before the step.
            awaited = (one for one in self._demands(step.conditions) if len(changers.get(one, ())) == 1)
            last = max(awaited, key=first_changed.__getitem__, default=None)
            is_later = last is not None and first_changed[last] > self.depths[step.source]
            if last:
                self._waiting[changers[last][0]][step.source].append(step)
            yield changers[last][0] if last and is_later else step.source, step.target

    def _gather(self, head: Point) -> None:
        """Walks on from a point that a reader has just reached, by steps that are sure to be open."""
        self.heads[head] = head
        held = self._held_from(head)
        pending = deque([head])
        while pending:
            point = pending.popleft()
            opened = self._opened_by(head, held) if point == head else ()
            for step in chain(self._routes.steps.get(point, ()), opened):
                target = step.target
                if (
                    target not in self.heads
                    and self.precedes(head, target)
                    and self._is_sure(step, head, held)
                ):
                    self.heads[target] = head
                    pending.append(target)

    def _opened_by(self, head: Point, held: set[str]) -> Iterator[Step]:
        """The steps elsewhere that have waited for what is found here, if a reader can surely get to them."""
        waiting = self._waiting.pop(head, {})
        # The notebook and examined items are at hand everywhere.
        yield from (step for step in waiting.pop(START, ()) if step.target.chapter in self._story.side_pages)
        pending, passed, tried = deque([Point(NOTEBOOK), head]), {head}, 0
        while pending and waiting and tried < _LONGEST_DETOUR:
            point = pending.popleft()
            yield from waiting.pop(point, ())
            if point.chapter == NOTEBOOK and point.is_past:
                continue  # Its entries lead nowhere.
            for step in islice(self._routes.steps.get(point, ()), _LONGEST_DETOUR):
                tried += 1
                if step.target not in passed and self._is_sure(step, head, held):
                    passed.add(step.target)
                    pending.append(step.target)

    def _is_sure(self, step: Step, head: Point, held: set[str]) -> bool:
        """Whether a reader who has come from `head` can take it, and neither earns nor loses anything."""
        target = step.target
        is_new = self.precedes(head, target)
        if target in self._prizes or (step.first_time_only and not is_new):
            return False
        if any(change["fact"] in held for change in self._routes.written.get(target, ())):
            return False
        known = partial(self._value, head, held, target if is_new else None)
        return all(outcome(condition, known) for condition in step.conditions)

    def _held_from(self, head: Point) -> set[str]:
        """What is ticked here and nowhere else, and stays so until the reader does something."""
        last = {change["fact"]: change["value"] for change in self._routes.written.get(head, ())}
        ticked = (fact for fact, value in last.items() if value is True and fact not in self._set_unasked)
        return {fact for fact in ticked if head.is_past and self._routes.changers["get", fact] == [head]}

    def _value(self, head: Point, held: set[str], unseen: Point | None, subject: Subject) -> Json:
        """For a reader who has come from `head`, and has never been to `unseen`. None if it could be any."""
        changers = self._routes.changers.get(subject, [])
        if subject[0] == "get" and subject[1] in held:
            return True
        if subject[0] == "SOLVED" and any(self.precedes(one, head) for one in changers):
            return True
        if unseen and all(self.precedes(unseen, one) for one in changers):
            return starting_value(subject, self._story.variables)
        return None
