"""Reading the formula trees in a story's nodes."""

from collections.abc import Iterator

from ssg.model import Json, Node


def assignments_in(node: Node) -> list[Json]:
    return [*node.rules.get("set", ()), *node.rules.get("fail", ())]


def formulas_in(node: Node) -> list[Json]:
    assumed = (assumption["if"] for assumption in node.notes.get("assumes", ()))
    return [node.rules.get("if"), *assumed, *(assignment["value"] for assignment in assignments_in(node))]


def operations(tree: Json) -> Iterator[list[Json]]:
    if isinstance(tree, list):
        yield tree
        for operand in tree[1:]:
            yield from operations(operand)


def facts_read(tree: Json) -> list[str]:
    return list(dict.fromkeys(step[1] for step in operations(tree) if step[0] in ("get", "EXISTS")))


def results(tree: Json) -> list[Json]:
    """The values and variables that a formula can come to, seeing through IF and IFERROR."""
    if isinstance(tree, list) and tree[0] in ("IF", "IFERROR"):
        return results(tree[-2]) + results(tree[-1])
    return [tree]
