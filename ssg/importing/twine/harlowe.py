"""Harlowe's markup: hooks, and the macros that are attached to them."""

import re
from typing import ClassVar

from ssg import limits
from ssg.importing.rich_text import Unfit
from ssg.importing.twine.expressions import HOOK_AS_A_VALUE, STRING, HarloweExpressions
from ssg.importing.twine.harlowe_macros import CHANGERS, Otherwise, changed, commanded
from ssg.importing.twine.markup import HTML_RULES, Markup
from ssg.importing.twine.tree import (
    Branch,
    Expression,
    Goto,
    Hook,
    If,
    Link,
    Lost,
    Node,
    Print,
    Set,
    Styled,
    Text,
    is_space,
    op,
    walk,
    when,
    without_breaks,
)

_MACRO = r"\((?P<macro_name>[\w-]+):(?!//)"
_IN_A_MACRO = re.compile(rf"(?<=[\w)\"'])'s(?=\s)|{STRING}|{HOOK_AS_A_VALUE}|[()]", re.S)
_LINK = r"\[\[(?!\[)(?P<linked>(?:[^\]\n]|\](?!\]))*+)\]\]"
_HOOK = r"(?:\|(?P<hook_name>[\w-]+)(?P<nib>[>)]))?\[(?P<unclosed>=+(?!>))?"
_ATTACHED = re.compile(rf"\s*+(?:(?P<link>{_LINK})|(?P<hook>{_HOOK})|(?P<plus>\+\s*+)?(?P<macro>{_MACRO}))")
_MARKS = {"''": "**", "**": "**", "//": "*", "*": "*", "~~": "~~", "^^": "sup"}
_ALIGNER = r"^ *(?:==+>|<==+|=+><=+|<==+>) *$\n?"


class Harlowe(Markup):
    rules: ClassVar = {
        "verbatim": r"(?P<ticks>`++)(?P<kept>(?s:.+?))(?P=ticks)",
        "continued": r"\\\n\\?|\n\\",
        "aligner": _ALIGNER,
        "column": r"^ *(?:=+\|+|\|+=+|=+\|+=+|\|=+\|) *$",
        "rule": r"^ *-{3,} *$",
        "heading": r"^[ \t]*#{1,6}[ \t]*",
        "item": r"^[ \t]*(?:\*++|(?:0\.)++)[ \t]+",
        "link": _LINK,
        "macro": _MACRO,
        "hook": _HOOK,
        "collapsed": r"\{=*",
        "variable": r"(?:\$|(?<![\w])_)(?=\w*[^\W\d_])\w+",
        "emphasis": r"''|\*\*|//|\*|~~|\^\^",
        **HTML_RULES,
    }
    shows_bare_brackets = False

    def verbatim(self, found: re.Match[str]) -> list[Node]:
        return [Text(found["kept"])]

    def continued(self, _: re.Match[str]) -> list[Node]:
        return []

    column = continued

    def aligner(self, found: re.Match[str]) -> list[Node]:
        return [Styled(self.until(f"(?={_ALIGNER})", is_weak=True), "centre")] if "><" in found[0] else []

    def heading(self, found: re.Match[str]) -> list[Node]:
        return self.rest_of_line(found[0].strip())

    def item(self, found: re.Match[str]) -> list[Node]:
        return self.rest_of_line("-" if "*" in found[0] else "1.")

    def emphasis(self, found: re.Match[str]) -> list[Node] | None:
        sign = found[0]
        if self.text.find(sign, self.position) < 0:
            return None
        children = self.until(re.escape(sign) + r"(?!\*(?!\*))" * (sign == "*"))
        return self.marked(children, _MARKS[sign]) if self.ended else [Text(sign), *children]

    def collapsed(self, found: re.Match[str]) -> list[Node] | None:
        is_unclosed = "=" in found[0]
        if not is_unclosed and self.text.find("}", self.position) < 0:
            return None
        children = self.until("" if is_unclosed else r"\}")
        return without_breaks(children) if self.ended or is_unclosed else [Text("{"), *children]

    def link(self, found: re.Match[str]) -> list[Node]:
        written = found["linked"]
        if "->" in written:
            label, _, target = written.rpartition("->")
        elif "<-" in written:
            target, _, label = written.partition("<-")
        else:
            label, _, target = written.rpartition("|") if "|" in written else (written, "", written)
        name = op("get", target.strip()) if re.fullmatch(r"\s*\$[^\W\d]\w*\s*", target) else target
        return [Link([Goto(name)], self.within(label))]

    def hook(self, found: re.Match[str], is_attached: bool = False) -> list[Node] | None:
        if not found["unclosed"] and self.text.find("]", self.position) < 0:
            return None
        children = self.until("" if found["unclosed"] else r"\]", is_a_body=True)
        if not (self.ended or found["unclosed"]):
            return [Text(found[0].lstrip()), *children]
        name, nib = found["hook_name"], found["nib"]
        if not name and (tag := re.compile(r"([<(])([\w-]+)\|").match(self.text, self.position)):
            nib, name, self.position = tag[1], tag[2], tag.end()
        if name:
            return [Hook(children, name.lower(), nib in "()")]
        return [Text("["), *children, Text("]")] if self.shows_bare_brackets and not is_attached else children

    def variable(self, found: re.Match[str]) -> list[Node]:
        value = op("get", found[0])
        if found[0].startswith("_") and not re.search(rf"{found[0]}\s+to\b|into\s+{found[0]}", self.text):
            return [Text(found[0])]
        if re.compile(r"\[(?!\[[^\[])").match(self.text, self.position):
            return [when(value, self._attached() or [])]
        return [Print(value)]

    def macro(self, found: re.Match[str]) -> list[Node] | None:
        """Changers run on until their hook."""
        depth = 1
        for sign in _IN_A_MACRO.finditer(self.text, self.position):
            if not (depth := depth + (sign[0] == "(") - (sign[0] == ")")):
                break
        else:
            return None
        name, written = (
            re.sub("[-_]", "", found["macro_name"].lower()),
            self.text[self.position : sign.start()],
        )
        self.position = sign.end()
        source = f"({found['macro_name']}:{written})"
        is_changer = name in CHANGERS or re.compile(r"\[|\|\w+[>)]\[").match(self.text, self.position)
        children: list[Node] | None = None
        try:
            arguments: list[Expression] | Unfit = HarloweExpressions(written).series()
        except Unfit as unfit:
            arguments = unfit
        try:
            if not isinstance(arguments, Unfit) and (nodes := commanded(self, name, arguments)) is not None:
                return nodes
            children = self._attached() if is_changer else None
            if isinstance(arguments, Unfit):
                raise arguments
            return changed(name, arguments, children or [], self, source)
        except Unfit as unfit:
            if name in ("if", "unless", "elseif"):
                branch = Branch(children or [], op("unreadable"), source=source)
                return [Otherwise([branch]) if name == "elseif" else If([branch])]
            is_prose = not is_changer and re.match(r"\s+[A-Za-z]+\s+[A-Za-z]", written) and "$" not in written
            return [Lost([Text(source)] if is_prose else children or [], *unfit.args, source=source)]

    def _attached(self) -> list[Node] | None:
        if not (found := _ATTACHED.match(self.text, self.position)):
            return None
        self.position = found.end()
        if found["macro"]:
            self.depth += 1
            if self.depth > limits.NESTING:
                raise RecursionError
            nodes = self.macro(found)
            self.depth -= 1
        else:
            nodes = self.link(found) if found["link"] else self.hook(found, is_attached=True)
        self.position = found.start() if nodes is None else self.position
        for node in nodes or ():
            node.source = node.source or self.text[found.start() : self.position].strip() * (
                not is_space(node)
            )
        return nodes

    def tidied(self, nodes: list[Node]) -> list[Node]:
        """Joins each (else:) to the hook before it."""
        joined: list[Node] = []
        for node in nodes:
            at = (
                next((at for at in reversed(range(len(joined))) if isinstance(joined[at], If)), None)
                if isinstance(node, Otherwise)
                else None
            )
            if at is None or not isinstance(node, Otherwise) or not isinstance(chain := joined[at], If):
                joined.append(node)
            elif all(map(is_space, between := joined[at + 1 :])):
                del joined[at + 1 :]
                for branch in (one for one in chain.children if isinstance(one, Branch)):
                    branch.children += between
                chain.children += node.children
            else:
                joined.append(self._after_an_interlude(joined, at, chain, node))
        return joined

    def _after_an_interlude(self, joined: list[Node], at: int, chain: If, later: Otherwise) -> If:
        """It has to ask again whether any earlier branch was taken."""
        earlier = [one for one in chain.children if isinstance(one, Branch)]
        if not any(isinstance(one, Set) for one in walk(joined[at:])):
            return If([*(Branch([], one.condition) for one in earlier), *later.children])
        name = self.shared.new_name("shown")
        joined.insert(at, Set(name, False))
        for branch in earlier:
            branch.children.insert(0, Set(name, True))
        return If([Branch([], op("get", name)), *later.children])


class FirstHarlowe(Harlowe):
    shows_bare_brackets = True
