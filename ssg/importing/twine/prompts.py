"""A prompt holds up its passage until it is answered, where our `{ask}` only stands in the page."""

from ssg.importing.twine.timing import own_nodes
from ssg.importing.twine.tree import (
    Ask,
    Goto,
    Link,
    NextPage,
    Node,
    Print,
    Text,
    expression_of,
    variables_in,
    walk,
)


def waiting_for_answers(nodes: list[Node]) -> list[Node]:
    """What follows a prompt gets a page of its own, if it goes by the answer or sends the reader on."""
    asked: set[str] = set()
    end = 0
    for at, node in enumerate(nodes):
        deciding = (one for one in own_nodes([node]) if not isinstance(one, Print))
        if asked and any(
            isinstance(one, Goto) or asked.intersection(variables_in(expression_of(one))) for one in deciding
        ):
            # A link above the prompt would be missing from that page.
            has_links = any(isinstance(one, Link) for one in walk(nodes[:end]))
            return nodes if has_links else [*nodes[:end], NextPage(nodes[end:], [Text("OK")])]
        if isinstance(node, Ask) and node.question:
            asked.add(node.name)
            end = at + 1
    return nodes
