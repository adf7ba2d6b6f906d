"""What both formats' parsers share: a scan by rules, constructs that nest, and HTML."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import ClassVar, NamedTuple

from ssg import limits
from ssg.importing.html_tree import VOID, parse_html
from ssg.importing.rich_text import Unfit
from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.looks import hidden, with_looks
from ssg.importing.twine.tree import (
    Ask,
    Branch,
    Break,
    Expression,
    Goto,
    Holder,
    Hook,
    If,
    Line,
    Link,
    Lost,
    Marked,
    Node,
    Op,
    Picture,
    Print,
    Set,
    Table,
    Text,
    Verbatim,
    op,
    walk,
)
from ssg.source.raised_text import in_script

Rule = Callable[[re.Match[str]], list[Node] | None]
"""Gives None if what it has found is only text after all."""

HTML_RULES = {
    "comment": r"<!--(?s:.*?)-->",
    "element": r"""<(?P<tag>[A-Za-z][\w-]*+)(?:"[^"]*+"|'[^']*+'|[^"'<>])*+>""",
    "stray": r"</[A-Za-z][\w-]*+\s*>",
    "newline": r"\n",
}
_MARKS = {
    "b": "**",
    "strong": "**",
    "i": "*",
    "em": "*",
    "u": "*",
    "cite": "*",
    "s": "~~",
    "del": "~~",
    "strike": "~~",
}
_STYLES = {"center": "centre", "small": "quiet", "big": "loud", "code": "mono", "tt": "mono", "kbd": "mono"}
_BLOCKS = {
    "p",
    "div",
    "center",
    "section",
    "article",
    "header",
    "footer",
    "main",
    "figure",
    "ul",
    "ol",
    "dt",
    "dd",
}
_UNFINISHED = re.compile(r"(?:\[\[[^\[\]]*|<<?[A-Za-z][^<>]*|\([\w-]+:[^()]*)$")
_UNREAD = ("script", "style", "svg", "iframe", "canvas", "object", "select", "textarea", "title")


_DEPTH_OF_A_STRING, _COST_OF_A_START = 4, 200


@dataclass
class Shared:
    """What the passages of one story are all read with."""

    classes: frozenset[str]
    """Those that its stylesheet knows."""
    widgets: Mapping[str, str]
    scripts: str
    tracks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The addresses of each sound that has been given a name."""
    _count: int = 0
    _parsed: int = 0

    def new_name(self, stem: str) -> str:
        """For a variable that the original does without."""
        self._count += 1
        return f"_{stem}_{self._count}"

    def spend(self, characters: int) -> None:
        """Widgets that use each other can come to any length."""
        self._parsed += characters + _COST_OF_A_START
        if self._parsed > limits.BROUGHT_FILE_BYTES:
            raise RecursionError


class _Ender(NamedTuple):
    pattern: str
    is_weak: bool
    """The end of a line or of an element cannot cut a macro's body short."""
    is_a_body: bool


class Markup:
    """One passage's parser. Each of a format's `rules` has a method of that name."""

    rules: ClassVar[dict[str, str]]

    def __init__(self, text: str, shared: Shared, depth: int = 0) -> None:
        self.text, self.position, self.shared, self.depth = text, 0, shared, depth
        shared.spend(len(text))
        self._enders: list[_Ender] = []
        self.ended: re.Match[str] | None = None
        """What ended the latest `until`, if its own ender did."""

    def within(self, text: str) -> list[Node]:
        """For markup in a label or in a string. A mark keeps its beginning from being that of a line."""
        parser = type(self)(f"\ufdd5{text}", self.shared, self.depth + _DEPTH_OF_A_STRING)
        parser.position = 1
        return parser.until()

    def tidied(self, nodes: list[Node]) -> list[Node]:
        return nodes

    def until(self, ender: str = "", is_weak: bool = False, is_a_body: bool = False) -> list[Node]:
        """It also stops, without passing it, at what ends anything around it."""
        self._enders.append(_Ender(ender, is_weak, is_a_body))
        if self.depth + len(self._enders) > limits.NESTING:
            raise RecursionError
        body = max((at for at, one in enumerate(self._enders) if one.is_a_body), default=0)
        enders = [one.pattern for at, one in enumerate(self._enders) if at >= body or not one.is_weak]
        scan = _scan_for((*self.rules.items(),), (*dict.fromkeys(filter(None, reversed(enders))),))
        nodes: list[Node] = []
        ended = None
        while found := scan.search(self.text, self.position):
            nodes += _text(self.text[self.position : found.start()])
            self.position = found.start()
            if found.lastgroup == "ender":
                if ended := re.compile(ender or "(?!)", re.M).match(self.text, self.position):
                    self.position = ended.end()
                break
            self.position = found.end()
            nodes += self._by_rule(found)
        else:
            nodes += _text(self.text[self.position :])
            self.position = len(self.text)
        self._enders.pop()
        self.ended = ended
        return self.tidied(nodes)

    def _by_rule(self, found: re.Match[str]) -> list[Node]:
        rule: Rule = getattr(self, str(found.lastgroup))
        try:
            nodes = rule(found)
        except Unfit as unfit:
            nodes = [Lost([], *unfit.args)]
        if nodes is None:
            self.position = found.start() + 1
            return [Text(found[0][0])]
        for node in nodes:
            is_typed = not isinstance(node, Break | Text) or found.lastgroup == "newline"
            node.source = node.source or self.text[found.start() : self.position] * is_typed
        return nodes

    def comment(self, _: re.Match[str]) -> list[Node]:
        return []

    stray = comment

    def newline(self, _: re.Match[str]) -> list[Node]:
        return [Break()]

    def rule(self, _: re.Match[str]) -> list[Node]:
        return [Verbatim("***")]

    def rest_of_line(self, prefix: str) -> list[Node]:
        return [Line(self.until(r"\n|\Z", is_weak=True), prefix)]

    def marked(self, children: list[Node], mark: str) -> list[Node]:
        """`mark` is Markdown's, or `sup` or `sub`."""
        if mark not in ("sup", "sub"):
            return [Marked(children, mark)]
        return [Text(in_script(one.text, mark)) if isinstance(one, Text) else one for one in children]

    def printed(self, value: Expression) -> list[Node]:
        """Both formats read what they print as markup."""
        match value:
            case str():
                return self.within(value)
            case Op("+" | "joined") if _has_text(value):
                return self._printed_in_parts(list(_parts_of(value)))
            case Op("either", options) if options:
                return one_of(options, self.printed, self.shared)
            case Op("if", (condition, first, second)):
                return [If([Branch(self.printed(first), condition), Branch(self.printed(second), True)])]
        return [Print(value)]

    def _printed_in_parts(self, parts: list[Expression]) -> list[Node]:
        """A link, a tag or a macro may begin in one part and end in another."""
        if not any(isinstance(one, str) and _UNFINISHED.search(one) for one in parts):
            return [node for part in parts for node in self.printed(part)]
        what = "It puts markup together from values."
        if any(isinstance(one, Op) and one.name != "get" for one in parts):
            raise Unfit(what, REWRITE)
        written = "".join(one.of[0] if isinstance(one, Op) else _as_text(one) for one in parts)
        return [Lost(self.within(written), what, "See that this does what it did.")]

    def element(self, found: re.Match[str]) -> list[Node] | None:
        name = found["tag"].lower()
        own = next((one.attributes for one in parse_html(found[0]).children if not isinstance(one, str)), {})
        closer = rf"(?i:</{re.escape(name)}\s*>)"
        if name in (*_UNREAD, "pre"):
            end = re.compile(closer).search(self.text, self.position)
            inner, self.position = (
                (self.text[self.position : end.start()], end.end()) if end else ("", self.position)
            )
            if name == "pre":
                return _preformatted(inner)
            if name != "title":
                raise Unfit(f"Its <{name}> is left out.", "Put a picture, a link or words in its place.")
            return []
        is_empty = name in VOID or found[0].endswith("/>")
        opens_next = rf"|(?=(?i:<{name}\b))" if name in ("li", "p", "td", "tr") else ""
        children = [] if is_empty else self.until(closer + opens_next, is_weak=True)
        if "hidden" in own:
            return hidden(children)
        nodes = self._as_nodes(name, own, children)
        if scripted := next((one for one in own if re.match(r"on\w+$|@|sc-eval:", one)), None):
            nodes = [Lost(nodes, f"The script in its {scripted} is left out.", REWRITE, source=found[0])]
        return [Break(), Break(), *nodes, Break(), Break()] if name in _BLOCKS else nodes

    def _as_nodes(self, name: str, own: dict[str, str], children: list[Node]) -> list[Node]:
        if name in ("img", "audio", "video", "source") and (address := own.get("src", "").strip()):
            children = [Picture(address, own.get("alt") or own.get("title", ""))]
        elif name in ("audio", "video"):
            children = [*islice((one for one in children if isinstance(one, Picture)), 1)]
        if "data-passage" in own and children:
            return [Link([*self.setters(own.get("data-setter", "")), Goto(own["data-passage"])], children)]
        if name == "a" and re.match(r"(?i)https?://|mailto:", own.get("href", "")):
            return [Link([Goto(op("url", own["href"]))], children)]
        match name:
            case "br":
                return [Break()]
            case "hr":
                return [Verbatim("***")]
            case "input" | "embed" | "area" | "progress" | "meter":
                raise Unfit(f"Its <{name}> is left out.", REWRITE)
            case "sup" | "sub":
                return self.marked(children, name)
            case "table":
                return [Table(list(_holders_in(children)))]
            case "tr" | "td" | "th":
                return [Holder(list(_holders_in(children)) if name == "tr" else children)]
        names = [
            _STYLES.get(name, ""),
            *(one for one in own.get("class", "").split() if one in self.shared.classes),
        ]
        css = f"{own.get('style', '')};color:{own.get('color', '')};text-align:{own.get('align', '')}"
        nodes = with_looks([Marked(children, _MARKS[name])] if name in _MARKS else children, css, names)
        nodes = [Hook(nodes, f"#{own['id']}")] if "id" in own else nodes
        prefix = (
            "#" * int(name[1]) if re.fullmatch("h[1-6]", name) else {"li": "-", "blockquote": ">"}.get(name)
        )
        return [Line(nodes, prefix)] if prefix else nodes

    def sent_to(self, target: Expression) -> list[Node]:
        match target:
            case Op("either", options) if options:
                return one_of(options, self.sent_to, self.shared)
            case Op("if", (condition, first, second)):
                return [If([Branch(self.sent_to(first), condition), Branch(self.sent_to(second), True)])]
        return [Goto(target)]

    def setters(self, written: str) -> list[Node]:
        return []


@lru_cache(maxsize=512)
def _scan_for(rules: tuple[tuple[str, str], ...], enders: tuple[str, ...]) -> re.Pattern[str]:
    patterns = (("ender", "|".join(enders) or "(?!)"), *rules)
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns), re.M)


def assignments_in(statement: Expression) -> list[Node]:
    match statement:
        case Op("to", (Op("get", (name,)), Op("map", parts))):
            pairs = zip(parts[::2], parts[1::2], strict=False)
            return [
                one
                for key, value in pairs
                for one in assignments_in(op("to", op("get", f"{name}.{key}"), value))
            ]
        case Op("to", (Op("get", (name,)), Op("prompt", (question, start)))):
            return [Set(name, start), Ask(name, question)]
        case Op("to", (Op("get", (name,)), Op("recased", (Op("prompt") as asked,)))):
            return [
                *assignments_in(op("to", op("get", name), asked)),
                Set(name, op("recased", op("get", name))),
            ]
        case Op("to", (Op("get", (name,)), value)):
            return [Set(name, value)]
    raise Unfit("It does something other than give a variable a value.", REWRITE)


def one_of(
    options: tuple[Expression, ...], nodes_for: Callable[[Expression], list[Node]], shared: Shared
) -> list[Node]:
    """By chance."""
    roll, count = shared.new_name("roll"), len(options)
    branches: list[Node] = [
        Branch(nodes_for(option), number == count or op("=", op("get", roll), float(number)))
        for number, option in enumerate(options, 1)
    ]
    return [Set(roll, op("random", 1.0, float(count))), If(branches)]


def _has_text(value: Expression) -> bool:
    if isinstance(value, Op):
        return value.name == "joined" or (value.name in ("+", "either") and any(map(_has_text, value.of)))
    return isinstance(value, str)


def _parts_of(value: Expression) -> Iterator[Expression]:
    if isinstance(value, Op) and value.name in ("+", "joined") and _has_text(value):
        yield from (one for part in value.of for one in _parts_of(part))
    else:
        yield value


def _as_text(constant: Expression) -> str:
    return f"{constant:.15g}" if isinstance(constant, float) else str(constant)


def _text(written: str) -> list[Node]:
    return [Text(re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), written))] if written else []


def _holders_in(nodes: list[Node]) -> Iterator[Node]:
    """A table's rows, or a row's cells. Anything else that stands among them is one too."""
    for node in nodes:
        if type(node) is Holder:
            yield node
        elif not all(
            isinstance(one, Break) or (isinstance(one, Text) and not one.text.strip()) for one in walk([node])
        ):
            yield Holder([node])


def _preformatted(written: str) -> list[Node]:
    if re.search(r"\[\[|<<|\([\w-]+:|\$[A-Za-z]", written):
        raise Unfit("It has links, macros or values within <pre>.", "Write it anew, with those outside.")
    text = parse_html(written).text.strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return [Verbatim(f"{fence}\n{text}\n{fence}")]
