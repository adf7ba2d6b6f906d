"""A `{set}` happens before the text around it shows, which surprises authors who wrote it below an `{if}`."""

from collections.abc import Sequence

from ssg.content import Formula, Node, facts_read
from ssg.elements.choice import Choice
from ssg.elements.commands import Set
from ssg.elements.conditional import Branch
from ssg.elements.fork import Fork, Reply


def set_below(node: Node, condition: Formula | None, nodes: Sequence[Node]) -> Set | None:
    """One that changes what decides whether a node shows, and has run by the time that it would."""
    facts = set(facts_read(condition))
    branch = node
    while isinstance(branch, Branch) and branch.after is not None:
        branch = nodes[branch.after]
        facts.update(facts_read(branch.test))
    picked = _replies_around(node, nodes)
    for later in nodes[node.index + 1 :]:
        waits = isinstance(later, Fork) or (isinstance(later, Choice) and later.ends_passage)
        if (waits or isinstance(later, Set)) and _replies_around(later, nodes) <= picked:
            if not isinstance(later, Set):
                return None
            if facts.intersection(later.changed):
                return later
    return None


def _replies_around(node: Node, nodes: Sequence[Node]) -> set[int]:
    replies = set()
    while node.inside is not None:
        node = nodes[node.inside]
        if isinstance(node, Reply):
            replies.add(node.index)
    return replies
