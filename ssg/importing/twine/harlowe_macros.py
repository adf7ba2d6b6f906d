"""What each of Harlowe's macros comes to. Names are in small letters, without hyphens."""

from dataclasses import dataclass

from ssg.importing.rich_text import Unfit
from ssg.importing.twine.draft import SEE_TO_IT
from ssg.importing.twine.expressions import harlowe_call
from ssg.importing.twine.harlowe_looks import LOOKS, styled
from ssg.importing.twine.markup import Markup, assignments_in
from ssg.importing.twine.timing import own_nodes
from ssg.importing.twine.tree import (
    After,
    Ask,
    Branch,
    Change,
    Expression,
    Goto,
    Hook,
    If,
    Include,
    Link,
    Lost,
    Node,
    Op,
    Print,
    Set,
    op,
    substitute,
    variables_in,
    walk,
    when,
    without_breaks,
)

_REVEALS = ("link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun")
_CHANGES = ("replace", "append", "prepend")
_CLICKS = tuple(way + how for way in ("click", "mouseover") for how in ("", *_CHANGES))
CHANGERS = {
    *(
        "if",
        "unless",
        "elseif",
        "else",
        "after",
        "live",
        "event",
        "hidden",
        "hook",
        "collapse",
        "for",
        "loop",
    ),
    *("linkrevealgoto", *LOOKS, *_REVEALS, *_CHANGES, *_CLICKS),
}


@dataclass(eq=False)
class Otherwise(If):
    """An (else:) or an (else-if:) that has yet to be joined to its (if:)."""


@dataclass(eq=False)
class _Stop(Node):
    """Ends a (live:)."""


def commanded(markup: Markup, name: str, arguments: list[Expression]) -> list[Node] | None:
    """None for a macro that takes a hook, or is not known."""
    match name, arguments:
        case "set" | "put", _:
            return _at_one_time([node for one in arguments for node in assignments_in(one)], markup)
        case "print", [value]:
            return markup.printed(value)
        case "either" | "random" | "min" | "max" | "abs" | "floor" | "ceil" | "round", [_, *_]:
            return markup.printed(op(name, *arguments))
        case "str" | "string" | "text" | "cond" | "count" | "nth", _:
            return markup.printed(harlowe_call(name, arguments))
        case "goto" | "redirect", [target]:
            return markup.sent_to(target)
        case "display", [str(passage)]:
            return [Include([], passage)]
        case "linkgoto", [label, *target]:
            return [Link(markup.sent_to([*target, label][0]), markup.printed(label))]
        case "linkundo", [label, *_]:
            return [Link([Goto(op("undo"))], markup.printed(label))]
        case "reload" | "restart", []:
            return [Goto(op("restart"))]
        case "alert" | "dialog", [str(words), *_]:
            return [Lost(markup.printed(words), "Its words now stand in the page.", SEE_TO_IT)]
        case "cyclinglink" | "seqlink", [str(first), *_]:
            return [Lost(markup.printed(first), "Only its first words are kept.", "Make it a {reveal}.")]
        case "undo", _:
            return [Goto(op("undo"))]
        case "gotourl" | "openurl", [str(address)]:
            return [Goto(op("url", address))]
        case "clickgoto" | "mouseovergoto", [hook, target]:
            return [Change([Goto(target)], hook, "", on_click=True)]
        case "show", _:
            return [Change([], hook, "show") for hook in arguments]
        case "hide", _:
            return [Change([], hook, "replace") for hook in arguments]
        case "linkshow", [label, *hooks]:
            return [Link([Change([], hook, "show") for hook in hooks], markup.printed(label), replaces=False)]
        case "inputbox" | "input", [Op("bind", (Op("get", (variable,)),)), *_]:
            return [Ask(variable)]
        case "dropdown" | "cyclinglink", [Op("bind", (Op("get", (variable,)),)), *options] if options:
            texts = tuple(one for one in options if isinstance(one, str) and one)
            return [Set(variable, options[0]), Ask(variable, options=texts)]
        case "enchant" | "change" | "enchantin", _:
            raise Unfit("How the page looks is left to the theme.", "Choose a theme, or use {style}.")
        case "stop", []:
            return [_Stop()]
    return None


def _runs_as_if_once(nodes: list[Node]) -> bool:
    always = (one for node in nodes if not isinstance(node, If) for one in own_nodes([node]))
    is_fixed = not any(isinstance(one, Set | Print | If | Link) for one in walk(nodes))
    return is_fixed or any(isinstance(one, _Stop | Goto) for one in always)


def _at_one_time(nodes: list[Node], markup: Markup) -> list[Node]:
    """Harlowe works out all the sums of a (set:) before it assigns any."""
    copies: list[Node] = []
    earlier: set[str] = set()
    for node in (one for one in nodes if isinstance(one, Set)):
        is_a_sum = isinstance(node.value, Op) and node.value.name != "get"
        for name in sorted(earlier.intersection(variables_in(node.value) * is_a_sum)):
            copies.append(Set(copy := markup.shared.new_name("earlier"), op("get", name)))
            substitute(node, {op("get", name): op("get", copy)})
        earlier.add(node.name)
    return [*copies, *nodes]


def changed(
    name: str, arguments: list[Expression], children: list[Node], markup: Markup, source: str
) -> list[Node]:
    match name, arguments:
        case "if" | "unless", [condition]:
            return [when(condition if name == "if" else op("not", condition), children, source)]
        case "elseif", [condition]:
            return [Otherwise([Branch(children, condition, source=source)])]
        case "else", []:
            return [Otherwise([Branch(children, True, source=source)])]
        case "after", [float(delay), *_]:
            return [After(children, delay / 1000)]
        case "live", [float(delay)] if _runs_as_if_once(children):
            return [After(children, delay / 1000)]
        case "hidden", []:
            for hook in (one for one in children if isinstance(one, Hook)):
                hook.is_hidden = True
            return [one for one in children if isinstance(one, Hook)]
        case "hook", [str(title)]:
            return [Hook(children, title.lower())]
        case "collapse", []:
            return without_breaks(children)
        case "linkrevealgoto", [label, *target]:
            return [Link([*children, Goto([*target, label][0])], markup.printed(label))]
        case _, [label, *_] if name in _REVEALS:
            replaces, repeats = name in ("link", "linkreplace"), name in ("linkrepeat", "linkrerun")
            return [Link(children, markup.printed(label), replaces, repeats=repeats)]
        case _, [target] if name in _CHANGES or name in _CLICKS:
            how = next((one for one in _CHANGES if name.endswith(one)), "")
            return [Change(children, target, how, on_click=name in _CLICKS)]
    return styled(name, arguments, children)
