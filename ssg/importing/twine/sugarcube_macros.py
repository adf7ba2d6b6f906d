"""What each of SugarCube's macros comes to."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ssg.importing.rich_text import Unfit
from ssg.importing.twine.expressions import REWRITE, STRING, SugarCubeExpressions, unquoted
from ssg.importing.twine.markup import Markup
from ssg.importing.twine.tree import (
    After,
    Ask,
    Branch,
    Change,
    Expression,
    Goto,
    Holder,
    If,
    Include,
    Link,
    Lost,
    Node,
    Op,
    Set,
    Sound,
    Styled,
    Text,
    op,
    operations_in,
    without_breaks,
    without_text,
)

DIVIDERS = {
    "if": ("elseif", "else"),
    "switch": ("case", "default"),
    "timed": ("next",),
    **dict.fromkeys(("listbox", "cycle"), ("option", "optionsfrom")),
}
_ARGS = r"[$_]args\[(?P<number>\d)\]"
_RESTART = re.compile(r"<<\w+(?:>>)?\s*(?:Engine|UI|state)\.restart\(\);?\s*(?:<</script)?>>")
_ARGUMENT = re.compile(rf"`[^`]*`|{STRING}|\[\[.*?\]\]|\S+", re.S)


@dataclass(eq=False)
class Done(Holder):
    """It runs once the rest has."""


class Clause(NamedTuple):
    """A macro, or one of the tags that divide it, with what follows that."""

    name: str
    written: str
    children: list[Node]
    source: str

    @property
    def arguments(self) -> list[Expression]:
        return list(map(_argument, _ARGUMENT.findall(self.written)))

    @property
    def value(self) -> Expression:
        """For one that takes a single expression."""
        with suppress(Unfit, ValueError):
            [value] = SugarCubeExpressions(self.written).series()
            return value
        return op("unreadable")


def split_link(written: str) -> tuple[str, str]:
    """Its label and its target."""
    if not (arrow := re.search(r"\||->|<-", written)):
        return written.strip(), written
    sides = written[: arrow.start()], written[arrow.end() :]
    label, target = sides[::-1] if arrow[0] == "<-" else sides
    return label.strip(), target


def target_of(written: str) -> Expression:
    if re.match(r"\s*(?:https?://|mailto:)", written):
        return op("url", written.strip())
    if re.match(r"\s*(?:\$[A-Za-z]|(?:previous|passage|either)\()", written):
        with suppress(Unfit):
            return SugarCubeExpressions(written).expression()
    return written.strip()


def label_of(markup: Markup, written: str) -> list[Node]:
    """In double brackets it is an expression if it can be, and otherwise plain text."""
    with suppress(Unfit, ValueError):
        [value] = SugarCubeExpressions(written).series()
        names = {one.name for one in operations_in(value)}
        if (isinstance(value, str) or names & {"get", "either", "previous"}) and "word" not in names:
            return markup.printed(value)
    return [Text(written)]


def _argument(written: str) -> Expression:
    if written.startswith("[["):
        label, target = split_link(written[2:-2].split("][")[0])
        return op("link", label, target_of(target))
    if re.fullmatch(STRING, written, re.S):
        return unquoted(written)
    if re.fullmatch(r"`.*`|[$_][A-Za-z].*|-?[0-9.]+(m?s)?|true|false", written, re.S):
        number = re.fullmatch(r"([0-9]*\.?[0-9]+)(m?s)", written)
        if number:
            return float(number[1]) * (1000 if number[2] == "s" else 1)
        return SugarCubeExpressions(written.strip("`")).expression()
    return written


def _passage(argument: Expression) -> Expression:
    return argument.of[1] if isinstance(argument, Op) and argument.name == "link" else argument


def nodes_for(markup: Markup, clauses: list[Clause]) -> list[Node]:
    first, widgets = clauses[0], markup.shared.widgets
    name, children = first.name, first.children
    match name:
        case "run" | "script" if _RESTART.fullmatch(first.source):
            return [Goto(op("restart"))]
        case "set" | "run":
            return markup.setters(first.written)
        case "unset":
            return [Set(one, op("nothing")) for one in re.findall(r"[$_]\w+", first.written)]
        case "-" if isinstance(first.value, str):
            return [Text(first.value)]
        case "print" | "=" | "-":
            return markup.printed(first.value)
        case "if":
            return [If([Branch(one.children, _condition_of(one), source=one.source) for one in clauses])]
        case "switch":
            return [
                If(
                    [
                        Branch(one.children, _case_of(first.value, one), source=one.source)
                        for one in clauses[1:]
                    ]
                )
            ]
        case "nobr":
            return without_breaks(children)
        case "done":
            return [Done(without_text(children))]
        case "silently" | "silent":
            return without_text(children)
        case "capture":
            what = "Its links now go by the latest values, and not by those that it kept."
            return [Lost(children, what, "Write each link with its own value.")]
        case "type":
            return [Styled(children, "typed")]
        case "timed":
            return _timed(clauses)
        case "widget":
            return []
        case "script" | "for":
            raise Unfit(f"ssg has no {'scripts' if name == 'script' else 'loops'}.", REWRITE)
        case _ if name in widgets:
            return markup.within(_with_arguments(widgets[name], _ARGUMENT.findall(first.written)))
    return _by_its_arguments(markup, clauses)


def _with_arguments(body: str, given: list[str]) -> str:
    """A widget's. In a macro each stands as it was written, and anywhere else for its value."""

    def written(number: str) -> str:
        own = "".join(given[int(number) :][:1]).strip("`")
        return own if re.match(r"""["'$_(0-9-]|true$|false$""", own) else json.dumps(own)

    def filled(found: re.Match[str]) -> str:
        if found["number"]:
            return f"<<= {written(found['number'])}>>"
        is_a_link = found[0].startswith("[[")
        return re.sub(_ARGS, lambda one: written(one["number"]).strip("\"'" * is_a_link), found[0])

    return re.sub(rf"(?s)<<.*?>>|\[\[.*?\]\]|{_ARGS}", filled, body)


def _by_its_arguments(markup: Markup, clauses: list[Clause]) -> list[Node]:
    name, children = clauses[0].name, clauses[0].children
    match name, clauses[0].arguments:
        case "goto", [target]:
            return markup.sent_to(_passage(target))
        case "include" | "display", [passage, *_] if isinstance(included := _passage(passage), str):
            return [Include([], included)]
        case "link" | "button" | "click", [Op("link", (label, target)), *_]:
            return [Link([*without_text(children), Goto(target)], markup.within(label))]
        case "link" | "button" | "click", [label, *target]:
            acts = [*without_text(children), *map(Goto, target[:1])]
            return [Link(acts, markup.printed(label), replaces=False, repeats=True)]
        case "linkappend" | "linkreplace", [label, *_]:
            return [Link(children, markup.printed(label), replaces=name == "linkreplace")]
        case "linkprepend", [label, *_]:
            return [Link([*children, *markup.printed(label)], markup.printed(label))]
        case "back" | "return", [Op("link", (label, target))] | [str(label), target]:
            return [Link([Goto(target)], markup.within(label))]
        case "back" | "return", [*labels]:
            way = op("undo" if name == "back" else "previous")
            return [Link([Goto(way)], markup.printed([*labels, name.title()][0]))]
        case "replace" | "append" | "prepend", [str(selector), *_]:
            return [Change(children, op("hook", selector), name)]
        case "remove", [str(selector)]:
            return [Change([], op("hook", selector), "replace")]
        case "textbox" | "textarea", [str(variable), start, *onward]:
            ways = [
                Link([Goto(_passage(one))], markup.within("Continue")) for one in onward if one != "autofocus"
            ]
            return [Set(variable, start), Ask(variable), *ways]
        case "checkbox", [str(variable), off, on, *flags]:
            if "checked" in flags:
                return [Set(variable, on), _box("☑", Set(variable, off), "☐")]
            return [*[Set(variable, off)] * ("autocheck" not in flags), _box("☐", Set(variable, on), "☑")]
        case "radiobutton", [str(variable), value, *flags]:
            return [*[Set(variable, value)] * ("checked" in flags), _box("○", Set(variable, value), "●")]
        case "cacheaudio", [str(track), *addresses]:
            markup.shared.tracks[track] = tuple(one for one in addresses if isinstance(one, str))
            return []
        case "audio", [str(track), *actions] if track in markup.shared.tracks and "play" in actions:
            sound: list[Node] = [Sound(markup.shared.tracks[track], source=clauses[0].source)]
            cure = "Give the chapter a sound instead, which plays over and over."
            return [Lost(sound, "It now plays once.", cure)] if "loop" in actions else sound
        case "listbox" | "cycle", [str(variable), *_] if clauses[1:]:
            options = [[*one.arguments[:2]] for one in clauses[1:]]
            values = [[one for one in option if one != "selected"][-1:] for option in options]
            texts = tuple(one[0] for one in values if one and isinstance(one[0], str) and one[0])
            if len(texts) == len(options):
                nodes: list[Node] = [Set(variable, texts[0]), Ask(variable, options=texts)]
                if all(option[0] == text for option, text in zip(options, texts, strict=True)):
                    return nodes
                return [
                    Lost(nodes, "Its options now show their values, and not their labels.", "Reword them.")
                ]
    raise Unfit("ssg has nothing like this macro.", REWRITE)


def _box(before: str, change: Set, after: str) -> Node:
    link = Link([change, Text(after)], [Text(before)])
    return Lost([link], "It can now be pressed only once on each visit.", "Make it an {ask} or a {pick}.")


def _condition_of(clause: Clause) -> Expression:
    if clause.name != "else":
        return clause.value
    return clause._replace(written=clause.written.removeprefix("if")).value if clause.written else True


def _case_of(subject: Expression, clause: Clause) -> Expression:
    condition: Expression = clause.name == "default"
    for value in clause.arguments:
        condition = op("or", condition, op("=", subject, value)) if condition else op("=", subject, value)
    return condition


def _timed(clauses: list[Clause]) -> list[Node]:
    """Each part waits for the one before."""
    nodes: list[Node] = []
    delay = total = 0.0
    for clause in clauses:
        delay = next((one for one in clause.arguments if isinstance(one, float)), delay)
        total += delay
        nodes.append(After(clause.children, total / 1000))
    return nodes
