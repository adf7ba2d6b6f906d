"""Twine runs a passage once, from top to bottom. Our text shows values as they are after every {set}."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ssg.importing.twine.tree import Branch, Goto, Holder, If, Link, NextPage, Node, Set, walk


def own_nodes(nodes: list[Node]) -> Iterator[Node]:
    """Those that run at once, and do not wait for a link."""
    for node in nodes:
        yield node
        if isinstance(node, Holder) and not isinstance(node, Link):
            yield from own_nodes(node.children)


def leads_on(link: Link) -> bool:
    return isinstance(link, NextPage) or any(isinstance(node, Goto) for node in own_nodes(link.children))


def always_leads_on(nodes: list[Node]) -> bool:
    for node in nodes:
        branches = [one for one in node.children if isinstance(one, Branch)] if isinstance(node, If) else []
        is_whole = (
            branches
            and branches[-1].condition is True
            and all(always_leads_on(one.children) for one in branches)
        )
        if isinstance(node, Goto) or is_whole:
            return True
    return False


def set_at_once(nodes: list[Node]) -> Counter[str]:
    return Counter(node.name for node in own_nodes(nodes) if isinstance(node, Set))


def set_by_reveals(nodes: list[Node]) -> Counter[str]:
    staying = (node for node in walk(nodes) if isinstance(node, Link) and not leads_on(node))
    return sum((set_at_once(link.children) for link in staying), Counter())


@dataclass
class Timing:
    """Where the writing of a chapter has got to."""

    later: Counter[str]
    """How often each variable can still be set while this text is on show."""
    written: set[str] = field(default_factory=set)
    """Those that may have been set since the reader arrived."""
    by_a_link: list[str] | None = None
    """Within a link, the assignments that it makes."""
    guards: tuple[str, ...] = ()
    """Within a link, the conditions around this place."""

    def note_setting(self, name: str) -> None:
        self.later[name] -= 1
        self.written.add(name)
