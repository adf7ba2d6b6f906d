"""Macros that change another stretch of their passage, as reveals and as conditions on those."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from ssg.importing.twine.draft import SEE_TO_IT
from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.timing import leads_on, set_at_once
from ssg.importing.twine.tree import (
    After,
    Branch,
    Change,
    Goto,
    Holder,
    Hook,
    If,
    Link,
    Lost,
    Node,
    Op,
    Set,
    Text,
    expression_of,
    is_space,
    op,
    variables_in,
    walk,
    when,
)

_MOST_VERSIONS = 20


class _Found(NamedTuple):
    node: Node
    siblings: list[Node]
    around: tuple[Node, ...]
    """The branches, links, changes and hidden hooks that it waits for."""
    delay: float

    def becomes(self, *nodes: Node) -> None:
        at = self.siblings.index(self.node)
        self.siblings[at : at + 1] = nodes


@dataclass
class _Versions:
    """Of a hook that several links replace. A variable says which of them was pressed last."""

    variable: str
    first: list[Node]
    count: int = 0


def _all_in(nodes: list[Node], around: tuple[Node, ...] = (), delay: float = 0) -> Iterator[_Found]:
    for node in nodes:
        yield _Found(node, nodes, around, delay)
        if isinstance(node, Holder):
            waits = isinstance(node, Branch | Link | Change) or (isinstance(node, Hook) and node.is_hidden)
            seconds = node.seconds if isinstance(node, After) else 0
            yield from _all_in(node.children, (*around, node) if waits else around, delay + seconds)


def resolve_hooks(nodes: list[Node], stem: str) -> None:
    """`stem` begins the ids of this passage's reveals."""
    replaced = Counter(
        one.target
        for one in walk(nodes)
        if isinstance(one, Change) and one.how in ("replace", "show") and not one.on_click
    )
    versions: dict[Node, _Versions] = {}
    doubts = _doubts_about(nodes)
    count = 0
    while found := next((one for one in _all_in(nodes) if isinstance(one.node, Change)), None):
        change, count = found.node, count + 1
        assert isinstance(change, Change)
        if change in doubts:
            found.becomes(Lost([], doubts[change], SEE_TO_IT, source=change.source), change)
        hooks, id = _hooks_for(change, nodes), f"{stem}-{count}"
        if len(hooks) == 1 and isinstance(hook := hooks[0].node, Hook):
            if _runs_too_early(change, found, hook, nodes):
                what = "It stood above the words that it changes, and Harlowe may have left them alone."
                found.becomes(Lost([], what, SEE_TO_IT, source=change.source), change)
            if replaced[change.target] > 1 and hook not in versions:
                versions[hook] = _Versions(f"{hook.name or 'text'} of {stem}", deepcopy(hook.children))
            if (
                _pressed(change, found, hooks[0], id)
                if change.on_click
                else _changed(change, found, hooks[0], id, versions.get(hook))
            ):
                continue
        what = (
            "It changes a part of the page in a way that ssg cannot."
            if hooks
            else "What it changes is not in this passage."
        )
        found.becomes(Lost(change.children, what, REWRITE, source=change.source))
    nodes[:0] = [Set(one.variable, 0.0) for one in versions.values() if one.count]


def _doubts_about(nodes: list[Node]) -> dict[Node, str]:
    """The changes that links make, where the order of the presses would tell the import from its original."""
    every = [(one.node, one.around) for one in _all_in(nodes)]
    changes = [
        (change, link)
        for change, around in every
        if isinstance(change, Change) and not change.on_click
        for link in [next((one for one in reversed(around) if isinstance(one, Link)), None)]
    ]
    links = [one for one, _ in every if isinstance(one, Link) and not leads_on(one)]
    doubts: dict[Node, str] = {}
    for change, link in (pair for pair in changes if pair[1]):
        others = [pair for pair in changes if pair[0].target == change.target and pair[1] is not link]
        read = {name for one in walk(change.children) for name in variables_in(expression_of(one))}
        renewing = {link, *(other for _, other in others)}
        setters = [change, *(one for one in links if one not in renewing)]
        if any(not by or {one.how, change.how} - {"replace", "show"} for one, by in others):
            doubts[change] = "The changes to its text no longer go by the order of the presses."
        elif any(read & {*set_at_once(one.children)} for one in setters):
            doubts[change] = "Its text now follows its values as they change."
    return doubts


def _hooks_for(change: Change, nodes: list[Node]) -> list[_Found]:
    own, target = set(walk([change])), change.target
    others = [one for one in _all_in(nodes) if one.node not in own]
    if isinstance(target, str) and target:
        every = [
            one for one in others if isinstance(one.node, Text) for _ in range(one.node.text.count(target))
        ]
        if every[1:]:
            return every
        for found in every:
            if isinstance(text := found.node, Text):
                before, _, after = text.text.partition(target)
                found.becomes(Text(before), hook := Hook([Text(target)], ""), Text(after))
                return [found._replace(node=hook)]
    name = target.of[0] if isinstance(target, Op) and target.name == "hook" else None
    return [one for one in others if isinstance(one.node, Hook) and one.node.name == name]


def _runs_too_early(change: Change, at: _Found, hook: Hook, nodes: list[Node]) -> bool:
    """Harlowe looks for words only in what it has already shown."""
    waits = change.on_click or at.delay or any(not isinstance(one, Branch) for one in at.around)
    if waits or not isinstance(change.target, str):
        return False
    return next(one for one in walk(nodes) if one is change or one is hook) is change


def _acts(nodes: list[Node]) -> bool:
    """Whether it sets or sends by itself, and not only through its links."""
    return any(
        isinstance(one.node, Set | Goto) and not any(isinstance(outer, Link) for outer in one.around)
        for one in _all_in(nodes)
    )


def _pressed(change: Change, at: _Found, target: _Found, id: str) -> bool:
    hook = target.node
    assert isinstance(hook, Hook)
    if target.around[: len(at.around)] != at.around or any(
        isinstance(one, Link) for one in walk(hook.children)
    ):
        return False
    link = Link(
        change.children, hook.children, replaces=change.how in ("replace", "prepend"), source=change.source
    )
    instead: list[Node] = []
    if change.how == "prepend":
        link.children = [*change.children, *hook.children]
    elif not change.how and not any(isinstance(one, Goto) for one in change.children):
        # What it shows stands where the macro does.
        between = (
            at.siblings[at.siblings.index(hook) + 1 : at.siblings.index(change)]
            if hook in at.siblings
            else None
        )
        if between is not None and all(map(is_space, between)):
            link.children = [*between, *change.children]
        else:
            shown = [one for one in change.children if not isinstance(one, Set)]
            if _acts(shown):
                return False
            link.children, link.id = [one for one in change.children if isinstance(one, Set)], id
            instead = [when(op("pressed", id), shown)]
    hook.children = [link]
    at.becomes(*instead)
    return True


def _changed(change: Change, at: _Found, target: _Found, id: str, versions: _Versions | None) -> bool:
    hook, link = target.node, at.around[-1] if at.around else None
    assert isinstance(hook, Hook)
    old = [] if hook.is_hidden else hook.children
    if versions and change.how == "show" and any(isinstance(one, Change) for one in walk(versions.first)):
        # Each copy of it would bring more changes to make.
        return False
    if (delay := at.delay - target.delay) > 0:
        if change.how == "show":
            hook.children = [After(hook.children, delay)]
        elif change.how == "replace" and not all(map(is_space, old)):
            what = "The text that it replaced after a delay is left out."
            change.children = [Lost([After(change.children, delay)], what, SEE_TO_IT, source=change.source)]
        else:
            change.children = [After(change.children, delay)]
    if target.around[: len(at.around)] == at.around:
        at.becomes()
        new = {
            "show": hook.children,
            "append": [*old, *change.children],
            "prepend": [*change.children, *old],
        }.get(change.how, change.children)
        hook.children, hook.is_hidden = new, False
        return True
    fresh = (
        change.children if change.how != "show" else deepcopy(versions.first) if versions else hook.children
    )
    sets, shown = ([one for one in fresh if isinstance(one, Set) == is_set] for is_set in (True, False))
    if not isinstance(link, Link) or _acts(shown) or (versions and versions.count >= _MOST_VERSIONS):
        return False
    if versions and change.how in ("replace", "show"):
        versions.count += 1
        sets.append(Set(versions.variable, float(versions.count)))
        pressed = op("pressed", op("=", op("get", versions.variable), float(versions.count)))
    else:
        link.id = link.id or id
        pressed = op("pressed", link.id)
    at.becomes(*sets)
    link.repeats &= not (change.how == "replace" and link in walk(old))
    if change.how in ("append", "prepend"):
        hook.children = (
            [*old, when(pressed, shown)] if change.how == "append" else [when(pressed, shown), *old]
        )
    else:
        hook.children = [If([Branch(shown, pressed), Branch(old, True)])]
    hook.is_hidden = False
    return True
