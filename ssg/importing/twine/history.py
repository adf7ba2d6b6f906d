"""Where the reader came from and how many turns they have had, which Twine knows and ssg does not."""

from collections.abc import Iterator

from ssg.importing.twine.parsed import Parsed
from ssg.importing.twine.timing import leads_on, own_nodes, set_at_once
from ssg.importing.twine.tree import (
    BACKWARDS,
    Branch,
    Goto,
    Holder,
    If,
    Link,
    Node,
    Op,
    Set,
    expression_of,
    op,
    operations_in,
    rolls,
    substitute,
    walk,
    when,
)

_PREVIOUS, _TURNS = op("previous"), op("turns")
# No variable of an author's has a space in its name.
_LATEST, _CAME_FROM, _COUNT = "latest passage", "came from", "turn count"


def keep_history(story: Parsed) -> None:
    """Adds variables for those, which only the passages that have to will set."""
    asked = {
        one for nodes in story.nodes.values() for one in _operations(nodes) if one in (_PREVIOUS, _TURNS)
    }
    if not asked:
        return
    sources, counts_turns = _sources(story), _TURNS in asked
    asking = {name for name, nodes in story.nodes.items() if _asks_for_previous(nodes)}
    # SugarCube's previous passage is never the present one.
    ways_back = {
        name: sorted(sources[name] - {name} if story.twine.format == "sugarcube" else sources[name])
        for name, nodes in story.nodes.items()
        if _leads_back(nodes)
    }
    # Our `return` does not run a chapter again, and skips one that has a `return` itself.
    if (
        asking
        or counts_turns
        or set_at_once([*story.frame["header"], *story.frame["footer"]])
        or any(_matters_again(story.nodes[one]) for one in set[str]().union(*ways_back.values()))
    ):
        for name, ways in (pair for pair in ways_back.items() if pair[1]):
            _name_the_ways_back(story.nodes[name], ways)
            asking.update([name] * bool(ways[1:]))
    noted = {source for name in asking for source in sources[name]}
    for node in walk([node for nodes in story.nodes.values() for node in nodes]):
        substitute(node, {_PREVIOUS: op("get", _CAME_FROM), _TURNS: op("get", _COUNT)})
    for name in story.places:
        first: list[Node] = [Set(_CAME_FROM, op("get", _LATEST))] * (name in asking)
        if first and name in sources[name] and story.twine.format == "sugarcube":
            first = [when(op("!=", op("get", _LATEST), name), first)]
        first += [Set(_LATEST, name)] * (name in noted)
        first += [Set(_COUNT, op("+", op("get", _COUNT), 1.0))] * counts_turns
        story.nodes[name] = [*first, *story.nodes[name]]


def _operations(nodes: list[Node]) -> Iterator[Op]:
    return (one for node in walk(nodes) for one in operations_in(expression_of(node)))


def _asks_for_previous(nodes: list[Node]) -> bool:
    values = (expression_of(node) for node in walk(nodes) if not isinstance(node, Goto))
    return any(_PREVIOUS in operations_in(value) for value in values)


def _leads_back(nodes: list[Node]) -> bool:
    return any(isinstance(node, Goto) and node.target == _PREVIOUS for node in walk(nodes))


def _matters_again(nodes: list[Node]) -> bool:
    """Whether running it anew could give anything else than what the reader left."""
    return (
        _leads_back(nodes)
        or any(isinstance(one, Set | Goto) for one in own_nodes(nodes))
        or any(rolls(expression_of(one)) for one in walk(nodes))
        or any(isinstance(one, Link) and not leads_on(one) for one in walk(nodes))
    )


def _sources(story: Parsed) -> dict[str, set[str]]:
    """By passage, those that may come just before it."""
    sources: dict[str, set[str]] = {name: set() for name in story.nodes}
    frame = [*story.frame["header"], *story.frame["footer"]]
    texts = {one.value for nodes in story.nodes.values() for one in walk(nodes) if isinstance(one, Set)}
    for name in story.places:
        for target in (one.target for one in walk([*story.nodes[name], *frame]) if isinstance(one, Goto)):
            is_held = isinstance(target, Op) and target.name == "get"
            names = texts if is_held else [name if target == op("passage") else target]
            for found in filter(None, (story.passage_named(one) for one in names if isinstance(one, str))):
                sources[found].add(name)
    leading_back = [
        name
        for name in story.places
        if any(isinstance(one, Goto) and one.target in BACKWARDS for one in walk(story.nodes[name]))
    ]
    for name in leading_back:
        for source in list(sources[name]):
            sources[source].add(name)
    return sources


def _name_the_ways_back(nodes: list[Node], sources: list[str]) -> None:
    for at, node in enumerate(nodes):
        if isinstance(node, Goto) and node.target == _PREVIOUS:
            branches: list[Node] = [
                Branch([Goto(one)], one == sources[-1] or op("=", op("get", _CAME_FROM), one))
                for one in sources
            ]
            nodes[at] = If(branches) if sources[1:] else Goto(sources[0], source=node.source)
        elif isinstance(node, Holder):
            _name_the_ways_back(node.children, sources)
