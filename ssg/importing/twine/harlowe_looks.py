"""Harlowe's macros that only change how their hook looks."""

from collections import defaultdict
from collections.abc import Collection

from ssg.importing.rich_text import Unfit
from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.looks import colour_named, with_looks
from ssg.importing.twine.tree import (
    Branch,
    Expression,
    Holder,
    If,
    Link,
    Lost,
    Node,
    Op,
    Print,
    Set,
    variables_in,
    walk,
)

_COLOURS = ("colour", "color", "textcolour", "textcolor")
_FADES = ("transition", "t8n")
_ONLY_LOOKS = (
    *("transitiontime", "t8ntime", "transitiondelay", "t8ndelay", "transitionarrive", "t8narrive", "t8nskip"),
    *("transitiondepart", "t8ndepart", "background", "bg", "textrotate", "textrotatez", "hoverstyle", "box"),
    *("border", "b4r", "bordercolour", "b4rcolour", "bordersize", "b4rsize", "cornerradius", "opacity"),
    *("textindent", "charstyle", "linestyle", "linkstyle", "floatbox", "button"),
)
LOOKS = {"textstyle", "font", "align", "css", "textsize", "size", *_COLOURS, *_FADES, *_ONLY_LOOKS}
_TEXT_STYLES = {
    "bold": "font-weight:bold",
    "italic": "font-style:italic",
    "strike": "line-through",
    "underline": "underline",
}


def styled(name: str, arguments: list[Expression], children: list[Node]) -> list[Node]:
    words = [str(one.of[0] if isinstance(one, Op) and one.of else one) for one in arguments] or [""]
    if name in _COLOURS:
        return with_looks(children, "", [colour_named(words[0])])
    if name in _FADES:
        return with_looks(children, "", ["fade"] * (words[0] != "instant"))
    css = {
        "textstyle": ";".join(_TEXT_STYLES.get(word, "") for word in words),
        "font": f"font-family:{words[0]}",
        "align": "text-align:center" * ("><" in words[0]),
        "css": words[0],
        **dict.fromkeys(("textsize", "size"), f"font-size:{words[0]}em"),
        **dict.fromkeys(_ONLY_LOOKS, ""),
        "opacity": "opacity:0" * (arguments == [0]),
    }
    if name not in css:
        raise Unfit("ssg has nothing like this macro.", REWRITE)
    return with_looks(children, css[name], [])


def apply_kept_looks(passages: Collection[list[Node]]) -> None:
    """A variable that only ever holds such macros is no condition on its hooks, but their style."""
    given: dict[str, set[Expression]] = defaultdict(set)
    for node in (one for nodes in passages for one in walk(nodes) if isinstance(one, Set)):
        given[node.name].add(node.value)
    if kept := {name: values for name, values in given.items() if all(map(_looks_in, values))}:
        for nodes in passages:
            _apply(nodes, kept)


def _looks_in(value: Expression) -> list[Op]:
    """Empty if it is anything but a sum of those macros."""
    if not isinstance(value, Op):
        return []
    if value.name == "+":
        parts = list(map(_looks_in, value.of))
        return [one for part in parts for one in part] * all(parts)
    return [value] * (value.name.startswith("(") and value.name[1:-2] in LOOKS)


def _apply(nodes: list[Node], kept: dict[str, set[Expression]]) -> None:
    for holder in (one for one in nodes if isinstance(one, Holder)):
        _apply(holder.children, kept)
        _apply(holder.label if isinstance(holder, Link) else [], kept)
    nodes[:] = [one for node in nodes for one in _applied(node, kept)]


def _applied(node: Node, kept: dict[str, set[Expression]]) -> list[Node]:
    match node:
        case Set(name) if name in kept:
            return []
        case If([Branch(children, Op("get", (name,)))]) if name in kept:
            if len(kept[name]) > 1:
                what = "Its looks went by a variable, and it is now plain."
                return [Lost(children, what, "Give it a {style}.", source=name)]
            for look in (one for value in kept[name] for one in _looks_in(value)):
                children = styled(look.name[1:-2], list(look.of), children)
            return children
        case Print(value) | Set(value=value) | If([Branch(condition=value), *_]) if kept.keys() & {
            *variables_in(value)
        }:
            branches = node.children if isinstance(node, If) else []
            return [
                Lost(
                    [Holder(one.children) for one in branches if isinstance(one, Branch)],
                    "It uses a style as a value.",
                    "Use {style}.",
                    source=node.source,
                )
            ]
    return [node]
