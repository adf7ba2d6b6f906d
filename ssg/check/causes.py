"""Traces what no route reaches back to the one slip that it follows from."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ssg.check.blockers import Blocker
from ssg.check.needs import alternatives
from ssg.check.setters import Position, Setter, Setters
from ssg.content import Node
from ssg.diagnostics import Place
from ssg.elements.bookkeeping import Tally, Timeout, Watch
from ssg.elements.choice import Choice
from ssg.elements.commands import Command, Goto, LaterSet
from ssg.elements.conditional import Branch
from ssg.elements.fork import Fork, ForkingBranch, Reply, Stretch
from ssg.elements.passage import Passage
from ssg.elements.scene import Spot
from ssg.model import Json, Story
from ssg.puzzles.puzzle import Puzzle


def can_be_dead(node: Node) -> bool:
    return isinstance(node, Branch | Choice | Passage | Spot)


class Causes:
    """What stands in the way of each chapter and node, after a search that was complete."""

    def __init__(
        self, story: Story, seen: dict[str, set[int]], explored: Json, blockers: dict[Position, Blocker]
    ) -> None:
        self.story, self.blockers = story, blockers
        self.nodes = {id: chapter.nodes for id, chapter in story.chapters.items()}
        # The explorer adds nodes of its own, for the Contents.
        self.seen = {id: {at for at in shown if at < len(self.nodes[id])} for id, shown in seen.items()}
        self.setters = Setters(story)
        self.only_passed = set(explored["onlyPassed"])
        """The chapters that every step goes straight through."""
        self._never_offered: set[Position] = {(id, index) for id, index in explored["neverOffered"]}
        self._copies: dict[tuple[Place, str], list[tuple[str, int]]] = defaultdict(list)
        for id, nodes in self.nodes.items():
            for node in nodes:
                self._copies[node.place, node.type].append((id, node.index))
        self._entrances = self._find_entrances()
        self._obstacles: dict[Position, Position | None] = {}
        self._roots: dict[Position, Position] = {}

    def is_blocked(self, position: Position) -> bool:
        """Whether readers come to its condition, and never meet it."""
        return position in self.blockers

    def is_seen(self, id: str, index: int) -> bool:
        return index in self.seen.get(id, ())

    def can_be_pressed(self, id: str, index: int) -> bool:
        """Whether a node ever shows, other than in carried text or while a `whenever` rule is due."""
        return self.is_seen(id, index) and (id, index) not in self._never_offered

    def copies_of(self, node: Node) -> list[tuple[str, int]]:
        """Everywhere that its tag stands, which is more than once if its file is included more than once."""
        return self._copies[node.place, node.type]

    def root_of(self, position: Position) -> Position | None:
        """The first obstacle in the chain that shuts this position off, if anything does."""
        chain: dict[Position, None] = {}
        obstacle = self.obstacle_to(position)
        while obstacle and obstacle not in chain and obstacle not in self._roots:
            chain[obstacle] = None
            obstacle = next((one for one in self._waits_for(obstacle) if one != obstacle), obstacle)
        if obstacle is None:
            return None
        root = self._roots.get(obstacle, obstacle)
        self._roots |= dict.fromkeys(chain, root)
        return root

    def stops_at(self, id: str, goto: int) -> bool:
        """Whether no reader gets past a `{goto}`."""
        unseen = (
            one.index for one in self.nodes[id] if isinstance(one, Stretch) and one.index not in self.seen[id]
        )
        return goto == self._exit_on_arrival(id) or any(
            self._last_stop(id, at) == (id, goto) for at in unseen
        )

    def shut_ways(self, id: str) -> Iterator[Position]:
        """The ways on from a chapter that never open, there or in another chapter that includes them."""
        for node in self.nodes[id]:
            if node.target and all(map(self.obstacle_to, self.copies_of(node))):
                yield id, node.index

    def obstacle_to_setter(self, setter: Setter) -> Position | None:
        obstacle = self.obstacle_to(setter.position)
        if obstacle and self._may_run_unseen(setter.position, obstacle):
            return None
        return None if setter.on_failure and obstacle == setter.position else obstacle

    def _may_run_unseen(self, position: Position, obstacle: Position) -> bool:
        """A `{set}` below a skipped fork runs, even if a rule moves the reader before its text shows."""
        (id, index), (other, stop) = position, obstacle
        if id != other or index is None or stop is None:
            return False
        nodes = self.nodes[id]
        is_below_a_fork = isinstance(nodes[index], LaterSet) and isinstance(nodes[stop], Fork)
        return is_below_a_fork and self.is_seen(id, stop) and any(isinstance(one, Watch) for one in nodes)

    def obstacle_to(self, position: Position) -> Position | None:
        """The nearest thing that keeps readers from a position."""
        if position not in self._obstacles:
            self._obstacles[position] = self._find_obstacle(position)
        return self._obstacles[position]

    def _find_obstacle(self, position: Position) -> Position | None:
        id, index = position
        if id not in self.seen:
            entrance = self._entrances[id]
            return entrance if entrance[1] is None else self.obstacle_to(entrance) or entrance
        nodes, seen = self.nodes[id], self.seen[id]
        if index is None or isinstance(nodes[index], Tally | Watch | Timeout):
            return None
        goto = self._exit_on_arrival(id)
        if goto is not None and (index > goto or not _acts_on_arrival(nodes[index])):
            return id, goto
        if _acts_on_arrival(nodes[index]):
            return position if isinstance(nodes[index], Goto) and index not in seen else None
        outermost = self._unsolvable_gate(id, index)
        while index is not None:
            node = nodes[index]
            if isinstance(node, Passage) and index in seen:
                break  # An included puzzle may have been solved elsewhere.
            if (id, index) in self.blockers:
                outermost = (id, index)
            elif index not in seen and isinstance(node, Stretch):
                outermost = self._last_stop(id, index) or outermost
            elif index not in seen and (can_be_dead(node) or isinstance(node, Goto)):
                outermost = (id, index)
            if isinstance(node, Fork | ForkingBranch) and index not in seen:
                index = _stretch_above(nodes, index)
            else:
                # A passage that never shows is down to whatever opens it, if that has a fault of its own.
                index = node.of if isinstance(node, Passage | Reply) else node.inside
        return outermost

    def _waits_for(self, position: Position) -> list[Position]:
        """What keeps readers from all that could make its condition true. Nothing, if they can get to any."""
        id, index = position
        if position in self.blockers:
            condition = self.blockers[position].term
        elif index is not None and isinstance(node := self.nodes[id][index], Watch | Goto):
            condition = None if isinstance(node, Goto) and self.is_seen(id, index) else node.test
        else:
            return []
        parts = [part for part in alternatives(condition) if not self.setters.holds_at_the_start(part)]
        obstacles = []
        for setter in (one for part in parts for one in self.setters.helping(part)):
            if (obstacle := self.obstacle_to_setter(setter)) is None:
                return []
            obstacles.append(obstacle)
        return obstacles

    def _exit_on_arrival(self, id: str) -> int | None:
        """For a chapter that its `{goto}` tags send every reader through, the last that any takes."""
        if id not in self.only_passed:
            return None
        taken = [self.nodes[id][index] for index in sorted(self.seen[id])]
        if not taken or not all(map(_acts_on_arrival, taken)):
            return None
        # A rule might move on those whom its condition lets by.
        return None if self.story.whenever and taken[-1].test is not None else taken[-1].index

    def _unsolvable_gate(self, id: str, way: int) -> Position | None:
        if way not in self.story.chapters[id].resolution.gated:
            return None
        # A gate does not wait for a puzzle that is hidden, or that was solved where else it is included.
        for node in self.nodes[id]:
            if (
                isinstance(node, Puzzle)
                and node.inside is None
                and all(map(self.is_blocked, self.copies_of(node)))
            ):
                return id, node.index
        return None

    def _last_stop(self, id: str, stretch: int) -> Position | None:
        """The fork or `{goto}` that ends the last stretch above this one that readers come to."""
        nodes, seen = self.nodes[id], self.seen[id]
        first_unseen = stretch
        while (last := _stretch_above(nodes, first_unseen)) is not None and last not in seen:
            first_unseen = last
        for at in reversed(range(first_unseen if last is None else last, first_unseen)):
            node = nodes[at]
            is_stop = at in seen and isinstance(node, Fork | Goto) and not _acts_on_arrival(node)
            if is_stop and _reply_around(nodes, at) == _reply_around(nodes, stretch):
                return id, at
        return None

    def _find_entrances(self) -> dict[str, Position]:
        """For each chapter that was not reached, the way or the stray chapter behind which it lies."""
        targets = {id: [node.target for node in nodes if node.target] for id, nodes in self.nodes.items()}
        entrances: dict[str, Position] = {}

        def spread(first: str, entrance: Position, marked: dict[str, Position]) -> None:
            pending = [first]
            while pending:
                if (id := pending.pop()) not in self.seen and id not in marked:
                    marked[id] = entrance
                    pending += targets[id]

        # A chapter's own door explains it better than one that leads there round about.
        for id in (id for id in self.nodes if id in self.seen):
            for node in self.nodes[id]:
                if node.target and node.target not in self.seen:
                    entrances.setdefault(node.target, (id, node.index))
        for target, entrance in list(entrances.items()):
            for beyond in targets[target]:
                spread(beyond, entrance, entrances)

        def leads_back(id: str) -> bool:
            ways = (node for node in self.nodes[id] if not isinstance(node, Watch | Timeout))
            return any(way.target in self.seen and not self.story.chapters[way.target].ends for way in ways)

        # Of strays that lead to each other, one with a way back into the story has likely lost its way in.
        # Failing that, the one that most of them lead to stands for the rest.
        tried = dict(entrances)
        ways_in = Counter(target for id, own in targets.items() for target in set(own) - {id})
        for id in sorted(self.nodes, key=lambda id: (not leads_back(id), -ways_in[id])):
            spread(id, (id, None), tried)
        # No stray leads to one that was tried after it, so going backwards begins where nothing leads in.
        for id in reversed([id for id, entrance in tried.items() if entrance == (id, None)]):
            spread(id, (id, None), entrances)
        return entrances


def _acts_on_arrival(node: Node) -> bool:
    return isinstance(node, Command) and not node.mark


def _stretch_above(nodes: tuple[Node, ...], index: int) -> int | None:
    """The nearest in the same passage."""
    above = (nodes[at] for at in reversed(range(index)))
    return next(
        (one.index for one in above if isinstance(one, Stretch) and one.inside == nodes[index].inside), None
    )


def _reply_around(nodes: tuple[Node, ...], index: int) -> int | None:
    inside = nodes[index].inside
    while inside is not None and not isinstance(nodes[inside], Reply):
        inside = nodes[inside].inside
    return inside
