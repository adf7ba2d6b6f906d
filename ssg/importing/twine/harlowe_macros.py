"""What each of Harlowe's macros comes to. Names are in small letters, without hyphens."""

from dataclasses import dataclass

from ssg.importing.rich_text import Unfit
from ssg.importing.twine.expressions import REWRITE, harlowe_call
from ssg.importing.twine.looks import colour_named, with_looks
from ssg.importing.twine.markup import Markup, assignments_in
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
    Set,
    op,
    walk,
    when,
    without_breaks,
)

_COLOURS = ("colour", "color", "textcolour", "textcolor")
_FADES = ("transition", "t8n")
_ONLY_LOOKS = (
    *("transitiontime", "t8ntime", "transitiondelay", "t8ndelay", "transitionarrive", "t8narrive", "t8nskip"),
    *("transitiondepart", "t8ndepart", "background", "bg", "textrotate", "textrotatez", "hoverstyle", "box"),
    *("border", "b4r", "bordercolour", "b4rcolour", "bordersize", "b4rsize", "cornerradius", "opacity"),
    *("textindent", "charstyle", "linestyle", "linkstyle", "floatbox", "button"),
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
    *("textstyle", "font", "align", "css", "textsize", "size", "linkrevealgoto"),
    *(*_COLOURS, *_FADES, *_ONLY_LOOKS, *_REVEALS, *_CHANGES, *_CLICKS),
}
_TEXT_STYLES = {
    "bold": "font-weight:bold",
    "italic": "font-style:italic",
    "strike": "line-through",
    "underline": "underline",
}


@dataclass(eq=False)
class Otherwise(If):
    """An (else:) or an (else-if:) that has yet to be joined to its (if:)."""


def commanded(markup: Markup, name: str, arguments: list[Expression]) -> list[Node] | None:
    """None for a macro that takes a hook, or is not known."""
    match name, arguments:
        case "set" | "put", _:
            return [node for one in arguments for node in _asked_or_set(one)]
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
            return [
                Lost(markup.printed(words), "Its words now stand in the page.", "See that it reads well.")
            ]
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
        case "stop", []:
            return []
    return None


def _asked_or_set(statement: Expression) -> list[Node]:
    match statement:
        case Op("to", (Op("get", (name,)), Op("(prompt:)", (str(question), start, *_)))):
            return [Set(name, start), Ask(name, question)]
    return assignments_in(statement)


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
        case "live", [float(delay)] if "(stop:" in markup.text or any(
            isinstance(one, Goto) for one in children
        ):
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
            link = Link(children, markup.printed(label), replaces=name in ("link", "linkreplace"))
            if name in ("linkrepeat", "linkrerun") and not any(
                isinstance(one, Goto) for one in walk(children)
            ):
                return [
                    Lost(
                        [link],
                        "It could be pressed again and again, and now only once.",
                        "Make it a {choice} that leads to this chapter.",
                    )
                ]
            return [link]
        case _, [target] if name in _CHANGES or name in _CLICKS:
            how = next((one for one in _CHANGES if name.endswith(one)), "")
            return [Change(children, target, how, on_click=name in _CLICKS)]
    return _styled(name, arguments, children)


def _styled(name: str, arguments: list[Expression], children: list[Node]) -> list[Node]:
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
    }
    if name not in css:
        raise Unfit("ssg has nothing like this macro.", REWRITE)
    return with_looks(children, css[name], [])
