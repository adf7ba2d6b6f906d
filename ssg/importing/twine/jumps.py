"""SugarCube runs the rest of a passage after a <<goto>>, where our {goto} leaves at once."""

from ssg.importing.twine.markup import Shared
from ssg.importing.twine.timing import set_at_once
from ssg.importing.twine.tree import After, Goto, Holder, If, Link, Node, Set, op, walk, when


def put_gotos_last(nodes: list[Node], shared: Shared) -> None:
    """Only those that something is set after."""
    for run in (nodes, *(one.children for one in walk(nodes) if isinstance(one, Link))):
        for siblings, goto in _too_early(run, is_followed=False):
            if siblings is run:
                run.remove(goto)
                run.append(goto)
            else:
                name = shared.new_name("leaving")
                siblings[siblings.index(goto)] = Set(name, True)
                run[:] = [Set(name, False), *run, when(op("get", name), [goto])]


def _too_early(
    nodes: list[Node], is_followed: bool, are_branches: bool = False
) -> list[tuple[list[Node], Goto]]:
    found = []
    for node in reversed(nodes):
        if isinstance(node, Goto) and is_followed:
            found.append((nodes, node))
        elif isinstance(node, Holder) and not isinstance(node, Link | After):
            found += _too_early(node.children, is_followed, isinstance(node, If))[::-1]
        is_followed |= not are_branches and bool(set_at_once([node]))
    return found[::-1]
