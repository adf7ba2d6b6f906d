"""Traces what no route reaches back to the one slip that it follows from."""

import json
from collections import defaultdict
from collections.abc import Iterator

from ssg.check.early_sets import set_below
from ssg.content import Node, operations
from ssg.diagnostics import Cause
from ssg.elements.choice import Choice
from ssg.elements.commands import Goto
from ssg.elements.conditional import Branch
from ssg.elements.fork import Fork, ForkOption, Reply, Stretch
from ssg.elements.passage import Passage
from ssg.elements.scene import Spot
from ssg.kinds.puzzle import Puzzle
from ssg.model import Chapter, Json, Story

Position = tuple[str, int | None]
"""A chapter and one of its nodes, or None for the chapter as a whole."""

_MOST_VALUES_NAMED = 4
_FAULTS = {"choice": "This choice never opens", "puzzle": "Nobody can know the answer to this puzzle"}
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


def can_be_dead(node: Node) -> bool:
    return isinstance(node, Branch | Choice | Passage | Spot)


def noun_for(node: Node) -> str:
    """An option of a fork and a spot count as choices."""
    return (
        "choice" if isinstance(node, Choice | Spot) else "branch" if isinstance(node, Branch) else node.type
    )


class Causes:
    """What stands in the way of each chapter and node, after a search that was complete."""

    def __init__(self, story: Story, seen: dict[str, set[int]], explored: Json) -> None:
        self._story, self._seen = story, seen
        self.only_passed = set(explored["onlyPassed"])
        """The chapters that every step goes straight through."""
        self._blockers: dict[Position, Json] = {
            (one["chapter"], one["node"]): one for one in explored["blockers"]
        }
        self._never_offered: set[Position] = {(id, index) for id, index in explored["neverOffered"]}
        self._setters: dict[tuple[str, str], list[Position]] = defaultdict(list)
        for chapter in story.chapters.values():
            self._setters["visit", chapter.id].append((chapter.id, None))
            for index, node in enumerate(chapter.nodes):
                for subject in _changed_by(node):
                    self._setters[subject].append((chapter.id, index))
        self._entrances = self._find_entrances()
        self._roots: dict[Position, Position] = {}

    def is_blocked(self, position: Position) -> bool:
        """Whether readers come to its condition, and never meet it."""
        return position in self._blockers

    def can_be_pressed(self, id: str, index: int) -> bool:
        """Whether a node ever shows, other than in carried text or while a `whenever` rule is due."""
        return index in self._seen[id] and (id, index) not in self._never_offered

    def root_of(self, position: Position) -> Position | None:
        """The first obstacle in the chain that shuts this position off, if anything does."""
        chain: dict[Position, None] = {}
        obstacle = self._obstacle(position)
        while obstacle and obstacle not in chain and obstacle not in self._roots:
            chain[obstacle] = None
            earlier = (self._obstacle(setter) for setter in self._setters_for(obstacle))
            obstacle = next((one for one in earlier if one and one != obstacle), obstacle)
        if obstacle is None:
            return None
        root = self._roots.get(obstacle, obstacle)
        self._roots |= dict.fromkeys(chain, root)
        return root

    def explain(self, position: Position) -> Cause:
        chapter, index = self._story.chapters[position[0]], position[1]
        if index is None:
            cure = "Lead to it, or begin its name with _ to leave it out."
            return Cause(chapter.start, "No route reaches this chapter.", cure)
        node = chapter.nodes[index]
        if position in self._blockers:
            reason, cure = self._reason(position)
            fault = _FAULTS.get(noun_for(node), f"This {noun_for(node)} never shows")
            if isinstance(node, Puzzle) and node.kind == "use":
                fault = "Nobody can solve this puzzle"
            cause = Cause(node.place, f"{fault}, because {reason}.", cure)
            return self._with_set_below(cause, chapter, node, self._condition(position))
        if isinstance(node, Passage):
            owner = chapter.nodes[node.of]
            message = f"No route ever shows the passage of “{owner.label}”."
            return Cause(owner.place, message, "Move it out of the {if} that its own step makes false.")
        if index in self._seen[chapter.id] and isinstance(node, Goto):
            message = "Every route that gets here leaves by this {goto}, so the text around it never shows."
            return Cause(
                node.place, message, "Give it a condition that is sometimes false, or move the text."
            )
        if isinstance(node, Fork):
            cure = "Give it an option that does not lead away, or remove what follows it."
            return Cause(node.place, "No route gets past this fork.", cure)
        if index in self._seen[chapter.id]:
            cure = "Look at what it sets, and at the puzzles that it waits for."
            return Cause(node.place, f"No reader can ever take “{node.label}”.", cure)
        cure = "Correct its condition or what sets the values in it, or remove it."
        if isinstance(node, Goto):
            return Cause(node.place, "No route ever takes this {goto}.", cure)
        cause = Cause(node.place, f"No route ever shows this {noun_for(node)}.", cure)
        return self._with_set_below(cause, chapter, node, None)

    def _with_set_below(self, cause: Cause, chapter: Chapter, node: Node, condition: Json) -> Cause:
        """`condition` is the part of the node's own that never holds."""
        is_tested_at_once = isinstance(node, Branch | Choice) and not isinstance(node, ForkOption)
        if not (change := is_tested_at_once and set_below(node, condition, chapter.document.nodes)):
            return cause
        where = self._story.where(change.place)
        message = f"The {{set}} below it ({where}) changes {change.changed[0]} before any of this text shows."
        cure = "To test the earlier value, change it later: with set on the choice or option that follows."
        return Cause(cause.place, f"{cause.message} {message}", cure)

    def shut_ways(self, chapter: Chapter) -> Iterator[Position]:
        """The ways on from a chapter that never open."""
        positions = ((chapter.id, index) for index, node in enumerate(chapter.nodes) if node.target)
        return (position for position in positions if self._obstacle(position))

    def _find_entrances(self) -> dict[str, Position]:
        """For each chapter that was not reached, the way or the stray chapter behind which it lies."""
        chapters, entrances = self._story.chapters, {}

        def spread(first: str, entrance: Position) -> None:
            pending = [first]
            while pending:
                if (id := pending.pop()) not in self._seen and id not in entrances:
                    entrances[id] = entrance
                    pending += (node.target for node in chapters[id].nodes if node.target)

        ways = [
            (id, index, node.target)
            for id, chapter in chapters.items()
            for index, node in enumerate(chapter.nodes)
            if node.target
        ]
        shut = [way for way in ways if way[0] in self._seen]
        # A chapter's own door explains it better than one that leads there round about.
        for id, index, target in shut:
            if target not in self._seen:
                entrances.setdefault(target, (id, index))
        for target, entrance in list(entrances.items()):
            for node in chapters[target].nodes:
                if node.target:
                    spread(node.target, entrance)
        led_to = {target for id, _, target in ways if id != target}
        for id in sorted(chapters, key=led_to.__contains__):
            spread(id, (id, None))
        return entrances

    def _obstacle(self, position: Position) -> Position | None:
        """The nearest thing that keeps readers from a position."""
        id, index = position
        if id not in self._seen:
            entrance = self._entrances[id]
            return entrance if entrance[1] is None else self._obstacle(entrance) or entrance
        nodes, seen = self._story.chapters[id].nodes, self._seen[id]
        outermost: Position | None = None
        while index is not None:
            node = nodes[index]
            is_cut_off = isinstance(node, Stretch) or (id in self.only_passed and not isinstance(node, Goto))
            if (id, index) in self._blockers:
                outermost = (id, index)
            elif index not in seen and is_cut_off and (stop := self._last_stop(id, index)):
                outermost = stop
            elif index not in seen and (can_be_dead(node) or isinstance(node, Goto)):
                outermost = (id, index)
            # A passage that never shows is down to whatever opens it, if that has a fault of its own.
            index = node.of if isinstance(node, Passage | Reply) else node.inside
        return outermost

    def _last_stop(self, id: str, below: int) -> Position | None:
        """The last fork or `{goto}` above a node that readers come to."""
        nodes = self._story.chapters[id].nodes
        stops = [at for at in self._seen[id] if at < below and isinstance(nodes[at], Fork | Goto)]
        return (id, max(stops)) if stops else None

    def _condition(self, position: Position) -> Json:
        return self._blockers[position]["term"]

    def _setters_for(self, position: Position) -> list[Position]:
        """What could change the part of its condition that never holds."""
        subjects = _asked_about(self._condition(position)) if position in self._blockers else []
        return [setter for subject in subjects for setter in self._setters[subject]]

    def _reason(self, position: Position) -> tuple[str, str]:
        condition, cure = self._condition(position), "Correct the condition, or what sets the values in it."
        subjects = _asked_about(condition)
        if unset := [name for kind, name in subjects if not self._setters[kind, name]]:
            names = " or ".join(unset)
            return f"nothing sets {names}", f"Set {names} somewhere before this, or correct the condition."
        if len(subjects) != 1:
            return "its condition never holds here", cure
        [(kind, name)] = subjects
        if behind := [one for one in self._setters_for(position) if self.root_of(one) == position]:
            waited_for = {
                "value": f"what sets {name}",
                "visit": f"“{name}”",
                "puzzle": f"the puzzle “{name}”",
            }
            if len(behind) == len(self._setters_for(position)):
                return f"{waited_for[kind]} lies behind it", "Move that to where readers can get to it first."
        if kind != "value":
            return f"its question about “{name}” always has the wrong answer here", cure
        return f"{name} {_extent(condition, dict(self._blockers[position]['values'])[name])} here", cure


def _changed_by(node: Node) -> Iterator[tuple[str, str]]:
    yield from (("value", fact) for fact in node.changed)
    if node.result_name:
        yield "puzzle", node.result_name


def _asked_about(condition: Json) -> list[tuple[str, str]]:
    kinds = {"get": "value", "EXISTS": "value", "VISITED": "visit", "SOLVED": "puzzle", "FAILED": "puzzle"}
    return list(
        dict.fromkeys((kinds[step[0]], step[1]) for step in operations(condition) if step[0] in kinds)
    )


def _extent(condition: Json, held: list[Json]) -> str:
    """What a variable can be, as far as that explains why a condition on it fails."""
    values = [value for value in held if value is not None]
    if not values:
        return "never has a value"
    operator, *sides = condition
    if operator in _MIRRORED and any(isinstance(side, list) and side[0] == "get" for side in sides):
        facing = operator if isinstance(sides[0], list) and sides[0][0] == "get" else _MIRRORED[operator]
        return f"can be at most {max(values)}" if ">" in facing else f"is always at least {min(values)}"
    if len(values) > _MOST_VALUES_NAMED or (len(values) > 1 and isinstance(values[0], int | float)):
        return "never has such a value"
    return "is always " + " or ".join(json.dumps(value, ensure_ascii=False) for value in values)
