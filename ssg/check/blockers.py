"""The conditions that readers come to and never meet, with the values that they really have there."""

from typing import NamedTuple

from ssg.check.barriers import Barred
from ssg.check.explorer import explore
from ssg.check.setters import Position
from ssg.content import Formula, Json, Node, facts_read
from ssg.elements.ask import Ask
from ssg.elements.commands import LaterSet
from ssg.elements.conditional import Branch
from ssg.elements.fork import ForkingBranch, ForkOption
from ssg.host import Host
from ssg.model import Story


class Blocker(NamedTuple):
    term: Formula
    """The part of the condition that never holds."""
    is_own: bool
    """False if the term is that an earlier branch of its `{if}` does not show."""
    barred: Barred | None
    """Set if the page stands in the way, and not the condition that the author wrote."""
    values: dict[str, list[Json]]
    """What each variable in it can be there, with None for no value. One that is not known is left out."""


def read_blockers(
    story: Story, seen: dict[str, set[int]], explored: Json, seconds: float, host: Host
) -> dict[Position, Blocker]:
    """The explorer lets one number stand for many. `seconds` may be spent on a search that does not."""
    found = _by_position(explored)
    folded = {fact for one in found.values() for fact in one["folded"]}
    exact = _by_position(explore(story, seconds, host, exact=folded)) if folded and seconds > 0 else {}
    typed = _typed_texts(story)
    nodes = {id: story.chapters[id].nodes for id in {id for id, _ in found}}
    blockers: dict[Position, Blocker] = {}
    for (id, index), first in found.items():
        if index >= len(nodes[id]):
            continue  # The explorer's own, for the Contents.
        if isinstance(nodes[id][index], Branch) and index in seen.get(id, ()):
            continue  # One with a fork in it stays on show once its condition is false.
        one = exact.get((id, index)) or first
        unknown = {*one["folded"], *typed, *_changed_once_decided(nodes[id], index)}
        values = {
            fact: held for fact, held in one["values"] if fact in story.variables and fact not in unknown
        }
        blockers[id, index] = Blocker(one["term"], one["isOwn"], one.get("barred"), values)
    return blockers


def _by_position(explored: Json) -> dict[tuple[str, int], Json]:
    blockers = [] if "limit" in explored else explored["blockers"]
    return {(one["chapter"], one["node"]): one for one in blockers}


def _typed_texts(story: Story) -> set[str]:
    """The variables that can hold whatever a reader types, of which only a few samples were tried."""
    texts = {fact for fact, variable in story.variables.items() if variable.type == "text"}
    typed = {node.fact for node in story.nodes if isinstance(node, Ask)} & texts
    changes = [one for node in story.nodes for one in node.assignments if one["fact"] in texts]
    while copies := {one["fact"] for one in changes if typed.intersection(facts_read(one["value"]))} - typed:
        typed |= copies
    return typed


def _changed_once_decided(nodes: tuple[Node, ...], index: int) -> set[str]:
    """A step passes a fork with nothing on offer, and the explorer sees only what it has set by its end."""
    if not isinstance(nodes[index], ForkOption | ForkingBranch):
        return set()
    return {fact for node in nodes[index:] if isinstance(node, LaterSet) for fact in node.changed}
