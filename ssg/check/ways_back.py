"""Finds that a door needs something from a chapter, and no way leads between the two."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ssg.check.barriers import when_known
from ssg.check.causes import Causes
from ssg.check.needs import need_of
from ssg.check.setters import Setter
from ssg.content import Formula, Json, Link, Node
from ssg.elements.bookkeeping import Timeout
from ssg.elements.choice import Choice, Return
from ssg.elements.conditional import Branch
from ssg.elements.fork import ForkingBranch
from ssg.elements.passage import Passage
from ssg.puzzles.puzzle import Puzzle


class LeftBehind(NamedTuple):
    """A door that stays shut, since readers can no longer get to what would open it."""

    chapter: str
    door: Node
    fact: str
    sources: list[str]
    """The chapters in which they could have changed the fact."""


def sources_cut_off(causes: Causes, setters: list[Setter], chapters: set[str]) -> list[str]:
    """Where readers come to these setters, if no way of any kind leads from there to any of `chapters`."""
    sources = _sources(causes, setters)
    pending, met = list(sources), set(sources)
    while pending:
        if (id := pending.pop()) in chapters:
            return []
        onward = {target for node in causes.nodes[id] for target in _targets(causes, id, node)} - met
        met |= onward
        pending += onward
    # An ending is not meant to lead anywhere.
    return [id for id in sources if not causes.story.chapters[id].ends]


def left_behind(causes: Causes, first: str, facts: Mapping[str, Json]) -> LeftBehind | None:
    """For a reader in `first` with these facts, if such doors stand before every ending."""
    story = causes.story
    ahead = {first: None}
    shut: list[tuple[str, Node]] = []
    pending = [(first, node) for node in causes.nodes[first]]
    while pending:
        size = len(ahead)
        for id, way in pending:
            if any(_lacks(causes, way, id, facts, ahead)):
                shut.append((id, way))
                continue
            for target in _targets(causes, id, way):
                if story.chapters[target].ends and not isinstance(way, Timeout):
                    return None
                if target not in ahead:
                    ahead[target] = None
                    pending += ((target, node) for node in causes.nodes[target])
        if len(ahead) == size:
            break
        # A chapter that has been added may open a door that was shut.
        pending, shut = shut, []
    doors = (
        one for id, way in shut if way.target not in ahead for one in _lacks(causes, way, id, facts, ahead)
    )
    return next((one for one in doors if one.sources), None)


def _lacks(
    causes: Causes, way: Node, id: str, facts: Mapping[str, Json], ahead: Mapping[str, None]
) -> Iterator[LeftBehind]:
    """What a way needs that the reader has not got, and cannot get in the chapters ahead."""
    if not (isinstance(way, Link | Choice) and way.target):
        return
    for door, condition in _doors_before(way, causes.nodes[id], facts):
        for term in _terms(condition):
            need = need_of(term, causes.story.variables)
            if (
                need
                and not (need.variable.counts_visits or need.variable.is_note)
                and not need.is_met_in(facts)
            ):
                helping = causes.setters.helping(term)
                if not any(one.position[0] in ahead for one in helping):
                    yield LeftBehind(id, door, need.variable.fact, _sources(causes, helping))


def _doors_before(
    way: Node, nodes: tuple[Node, ...], facts: Mapping[str, Json]
) -> Iterator[tuple[Node, Formula]]:
    """The tags whose conditions must hold for a reader to take it."""
    node = way
    yield node, node.test
    while node.inside is not None:
        node = nodes[node.inside]
        # One with a fork in it stays on show once its condition is false.
        if isinstance(node, Branch) and not isinstance(node, ForkingBranch):
            yield node, node.test
        opener = nodes[node.of] if isinstance(node, Passage) else None
        if isinstance(opener, Puzzle) and f"result:{opener.key}" not in facts:
            yield opener, when_known(opener)


def _terms(condition: Formula) -> Iterator[Formula]:
    """The parts of which every one must hold."""
    if isinstance(condition, list) and condition[0] == "and":
        for part in condition[1:]:
            yield from _terms(part)
    else:
        yield condition


def _sources(causes: Causes, setters: Iterable[Setter]) -> list[str]:
    return list(dict.fromkeys(one.position[0] for one in setters if not causes.obstacle_to_setter(one)))


def _targets(causes: Causes, id: str, way: Node) -> tuple[str, ...]:
    if isinstance(way, Return):
        return causes.story.chapters[id].resolution.returns_to
    return (way.target,) if way.target else ()
