"""SugarCube's markup. Its macros are in `sugarcube_macros.py`."""

import re
from collections.abc import Iterator
from typing import ClassVar

from ssg.importing.rich_text import Unfit
from ssg.importing.twine.expressions import STRING, SugarCubeExpressions
from ssg.importing.twine.looks import with_looks
from ssg.importing.twine.markup import HTML_RULES, Markup, assignments_in
from ssg.importing.twine.sugarcube_macros import (
    DIVIDERS,
    Clause,
    Done,
    label_of,
    nodes_for,
    split_link,
    target_of,
)
from ssg.importing.twine.tree import Goto, Holder, Hook, Link, Lost, Node, Picture, Styled, Table, Text

_BRACKETS = r"\[(?:[<>]?img)?\[(?:[^\]\n]|\](?!\]))*+\]\]"
_ARGUMENTS = rf"(?:`[^`]*+`|(?=[\"'])(?:{STRING})(?<!\n)|{_BRACKETS}|(?!>>)(?s:.))*+"
_ROW = r"\|(?=[^\n]*\|[fhck]?(?:\n|\Z))"
_WIDGET = re.compile(r"""(?s)<<widget\s+["']?([\w-]+)[^>]*>>(.*?)<<(?:/|end)widget>>""")
_MARKS = {"''": "**", "//": "*", "__": "*", "==": "~~", "^^": "sup", "~~": "sub"}


def widgets_in(text: str) -> Iterator[tuple[str, str]]:
    """Each one's name and its body."""
    return ((found[1], found[2]) for found in _WIDGET.finditer(text))


class SugarCube(Markup):
    rules: ClassVar = {
        "macro": rf"<<(?P<macro_name>/?[A-Za-z][\w-]*+|[=-])(?P<arguments>{_ARGUMENTS})>>",
        "remark": r"/\*(?s:.*?)\*/|/%(?s:.*?)%/|\\[^\S\n]*(?:\n|\Z)|(?:\n|\A)[^\S\n]*\\",
        "verbatim": r'"""(?P<kept>(?s:.*?))"""|<nowiki>(?P<plain>(?s:.*?))</nowiki>',
        "code": r"\{\{\{(?P<coded>(?s:.*?))\}\}\}",
        "link": _BRACKETS,
        "address": r"(?:https?|mailto|ftp):[^\s'\"<]+",
        "rule": r"^-{4,}[^\S\n]*$",
        "table": f"^{_ROW}",
        "line": r"^(?:!{1,6}|[*#]+|>+)",
        "dash": r"--|\$\$",
        "variable": r"(?:\$|(?<!\w)_)[A-Za-z_$][\w$]*"
        r"(?:\.[A-Za-z_]\w*|\[(?:\d+|\"[^\"\n]*\"|'[^'\n]*'|[$_]\w+)\])*",
        "template": r"\?[A-Za-z][\w-]*",
        "emphasis": r"''|//|__|==|\^\^|~~",
        "custom": r"@@(?P<css>(?:[\w-]+:[^;|\n]+;|[#.][\w.#-]+;)*)",
        **HTML_RULES,
    }

    def tidied(self, nodes: list[Node]) -> list[Node]:
        return sorted(nodes, key=lambda node: isinstance(node, Done))

    def table(self, found: re.Match[str]) -> list[Node]:
        rows: list[Node] = []
        self.position = found.start()
        while start := re.compile(_ROW).match(self.text, self.position):
            self.position = start.end()
            rows.append(Holder(cells := list[Node]()))
            while not (end := re.compile(r"[fhck]?(?:\n|\Z)").match(self.text, self.position)):
                self.position += self.text.startswith("!", self.position)
                cells.append(Holder(self.until(r"\||$", is_weak=True)))
                if not self.ended:
                    return [Table(rows)]
            self.position = end.end()
        return [Table(rows)]

    def remark(self, _: re.Match[str]) -> list[Node]:
        return []

    def verbatim(self, found: re.Match[str]) -> list[Node]:
        return [Text(found["kept"] or found["plain"] or "")]

    def code(self, found: re.Match[str]) -> list[Node]:
        return [Styled([Text(found["coded"])], "mono")]

    def address(self, found: re.Match[str]) -> list[Node]:
        return [Text(found[0])]

    def template(self, found: re.Match[str]) -> list[Node] | None:
        if not re.search(rf"""Template\.add\([^)]*["']{found[0][1:]}["']""", self.shared.scripts):
            return None
        return [Lost([Text(found[0][1:])], "A script chose its words.", "Write them with {if}.")]

    def dash(self, found: re.Match[str]) -> list[Node]:
        return [Text("—" if found[0] == "--" else "$")]

    def line(self, found: re.Match[str]) -> list[Node]:
        return self.rest_of_line({"!": "#" * len(found[0]), "#": "1.", ">": ">"}.get(found[0][-1], "-"))

    def emphasis(self, found: re.Match[str]) -> list[Node]:
        return self.marked(self.until(re.escape(found[0]), is_weak=True), _MARKS[found[0]])

    def custom(self, found: re.Match[str]) -> list[Node]:
        classes = [name for name in re.findall(r"\.([\w-]+)", found["css"]) if name in self.shared.classes]
        nodes = with_looks(self.until("@@", is_weak=True), found["css"], classes)
        name = re.match(r"#[\w-]+", found["css"])
        return [Hook(nodes, name[0])] if name else nodes

    def variable(self, found: re.Match[str]) -> list[Node] | None:
        name = re.split(r"[.\[]", found[0])[0]
        if name.startswith("__"):
            self.position = found.start() + 2
            return self.marked(self.until("__", is_weak=True), _MARKS["__"])
        # SugarCube shows the name of a variable that has no value.
        if name.startswith("_") and not re.search(rf"{re.escape(name)}[\w.]*\s*(?:to\b|=|\")", self.text):
            return [Text(found[0])]
        return self.printed(SugarCubeExpressions(found[0]).expression())

    def link(self, found: re.Match[str]) -> list[Node]:
        kind, _, inner = found[0][1:-2].partition("[")
        written, *rest = inner.split("][")
        label, target = split_link(written)
        if not kind:
            return [
                Link([*self.setters("".join(rest)), *self.sent_to(target_of(target))], label_of(self, label))
            ]
        picture: list[Node] = [Picture(target.strip(), label if label != target else "", source=found[0])]
        return (
            [Link([*self.setters("".join(rest[1:])), Goto(target_of(rest[0]))], picture)] if rest else picture
        )

    def setters(self, written: str) -> list[Node]:
        try:
            nodes = [node for one in SugarCubeExpressions(written).series() for node in assignments_in(one)]
        except Unfit as unfit:
            nodes = [Lost([], *unfit.args)]
        for node in nodes:
            node.source = written.strip()
        return nodes

    def macro(self, found: re.Match[str]) -> list[Node]:
        name = found["macro_name"]
        closer = rf"<<(?:/|end){re.escape(name)}\s*>>"
        end = re.compile(closer).search(self.text, self.position)
        clauses = [Clause(name, found["arguments"].strip(), [], found[0])]
        if end and name in ("script", "widget", "for"):
            clauses[0] = clauses[0]._replace(source=self.text[found.start() : end.end()])
            self.position = end.end()
        elif end or name == "if":
            dividers = "|".join(DIVIDERS.get(name, ())) or "(?!)"
            divider = rf"<<(?:{dividers})\b{_ARGUMENTS}>>"
            while True:
                clauses[-1].children.extend(self.until(f"{closer}|{divider}", is_a_body=bool(end)))
                parts = self.ended and re.fullmatch(rf"(?s)<<({dividers})\b(.*)>>", self.ended[0])
                if not parts:
                    break
                clauses.append(Clause(parts[1], parts[2].strip(), [], parts[0]))
        try:
            return nodes_for(self, clauses)
        except Unfit as unfit:
            kept = [node for clause in clauses for node in clause.children]
            return [Lost(kept, *unfit.args, source=clauses[0].source)]
