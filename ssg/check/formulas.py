"""Reading the formula trees in a story's nodes."""

from ssg.content import Json, Node
from ssg.content import operations as operations
from ssg.kinds.puzzle import Puzzle


def assignments_in(node: Node) -> list[Json]:
    return [*node.rules.get("set", ()), *node.rules.get("fail", ())]


def formulas_in(node: Node) -> list[Json]:
    assumed = [one.condition for one in node.assumptions] if isinstance(node, Puzzle) else []
    return [node.rules.get("if"), *assumed, *(assignment["value"] for assignment in assignments_in(node))]


def facts_read(tree: Json) -> list[str]:
    return list(dict.fromkeys(step[1] for step in operations(tree) if step[0] in ("get", "EXISTS")))


def results(tree: Json) -> list[Json]:
    """The values and variables that a formula can come to, seeing through IF and IFERROR."""
    if isinstance(tree, list) and tree[0] in ("IF", "IFERROR"):
        return results(tree[-2]) + results(tree[-1])
    return [tree]
