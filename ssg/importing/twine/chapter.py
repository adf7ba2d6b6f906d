"""One passage's tree as the pieces of a chapter."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol
from urllib.parse import quote

from ssg.importing.escaping import escaped, quoted, quoted_text
from ssg.importing.pictures import Pictures
from ssg.importing.rich_text import Unfit
from ssg.importing.twine import tree
from ssg.importing.twine.expressions import unquoted
from ssg.importing.twine.formulas import Formulas, Written
from ssg.importing.twine.layout import (
    BREAK,
    Paired,
    Piece,
    Prefixed,
    Single,
    Way,
    Words,
    fits_a_sentence,
    has_commands,
    is_kind,
    is_seen,
    pieces_within,
    sentence,
)
from ssg.importing.twine.timing import Timing, leads_on, own_nodes, set_at_once, set_by_reveals
from ssg.importing.twine.tree import Expression, Node, Op, op, operations_in, variables_in
from ssg.importing.twine.variables import Variables
from ssg.source.not_imported import not_imported

_LONGEST_NAMED = 50
_UNREAD = Written("false", "yesno")
_SEE_TO_IT = "See that it reads well."
_MARKUP = re.compile(r"\[\[|<[</A-Za-z]|\([\w-]+:|\$[A-Za-z]|(//|''|\*\*).+\1")
Marks = tuple[str, ...]


class Whole(Protocol):
    """What a chapter needs of its story."""

    variables: Variables
    pictures: Pictures
    chapters: dict[str, str]
    """By passage."""

    def chapter_of(self, passage: str) -> str | None: ...

    def tags_of(self, passage: str | None) -> tuple[str, ...]: ...

    def file_to_include(self, passage: str) -> str: ...

    def chapter_between(self, passage: str | None, nodes: list[Node]) -> str: ...

    def can_come_back_to(self, passage: str | None) -> bool: ...


class Chapter:
    def __init__(
        self, story: Whole, passage: str | None, nodes: list[Node], before: set[str], after: Counter[str]
    ) -> None:
        """`passage` is None for text that shows in many. What is around it sets `before` and `after`."""
        self._story, self._passage, self._nodes = story, passage, nodes
        self._formulas = Formulas(story.variables, passage, story.chapters, story.tags_of(passage))
        self._by_reveals = set_by_reveals(nodes)
        self._all_set = set_at_once(nodes) + self._by_reveals + after + Counter(before)
        self._timing = Timing(set_at_once(nodes) + self._by_reveals + after, set(before))
        self._asked: set[str] = set()
        self._out: list[Piece] = []
        self._is_delayed = False
        self.losses = 0
        self.pieces = self._pieces(nodes, ())

    def _pieces(self, nodes: list[Node], marks: Marks) -> list[Piece]:
        outer, self._out = self._out, []
        self._write_all(nodes, marks)
        own, self._out = self._out, outer
        return own

    def _write_all(self, nodes: list[Node], marks: Marks) -> None:
        for node in nodes:
            try:
                self._write(node, marks)
            except Unfit as unfit:
                self._lose(node.source, *unfit.args)

    def _lose(self, source: str, what: str, cure: str) -> None:
        named = " ".join(source.split())
        is_long = len(named) > _LONGEST_NAMED
        message = (
            f"{named[:_LONGEST_NAMED]}{'…' * is_long} is not carried over as it was. {what}"
            if named
            else what
        )
        self._out.append(Single("comment", not_imported(message, cure, source * is_long)))
        self.losses += 1

    def _write(self, node: Node, marks: Marks) -> None:
        out = self._out
        match node:
            case tree.Text(text):
                out.append(Words(escaped(re.sub(r"[^\S\xa0]+", " ", text)), marks))
            case tree.Break():
                out.append(BREAK)
            case tree.Marked(children, mark):
                self._write_all(children, tuple(sorted({*marks, mark}, reverse=True)))
            case tree.Styled(children, names):
                self._pair(f'{{style "{names}"}}', self._pieces(children, marks), "{endstyle}")
            case tree.After(children, seconds):
                with self._delayed():
                    self._pair(
                        f"{{after {min(max(seconds, 0), 600):g}}}",
                        self._pieces(children, marks),
                        "{endafter}",
                    )
            case tree.Line(children, prefix):
                out.append(Prefixed(prefix, self._pieces(children, () if "#" in prefix else marks)))
            case tree.Table(rows):
                self._table(rows, marks)
            case tree.Verbatim(markdown):
                out.append(Single("block", markdown))
            case tree.Picture(address, description):
                if not (found := self._story.pictures.address_for(address, {})):
                    raise Unfit(
                        "Its file is not in the story.", "Put the file beside this one, and add it here."
                    )
                out.append(Words(f"![{escaped(' '.join(description.split()))}]({found})"))
            case tree.Print(value):
                self._print(node, value, marks)
            case tree.Set(name, value):
                self._set(node, name, value)
            case tree.Goto():
                self._goto(node)
            case tree.If():
                self._if([one for one in node.children if isinstance(one, tree.Branch)], marks)
            case tree.Link():
                self._link(node, marks)
            case tree.Ask():
                self._ask(node)
            case tree.Include() if self._can_be_a_file(node):
                out.append(Single("block", f"{{include {self._story.file_to_include(node.name)}}}"))
                for name in set_at_once(node.children).elements():
                    self._timing.note_setting(name)
            case tree.Lost(children, what, cure):
                self._lose(node.source, what, cure)
                self._write_all(children, marks)
            case tree.Hook(is_hidden=True):
                pass
            case tree.Holder(children):
                self._write_all(children, marks)

    @contextmanager
    def _delayed(self) -> Iterator[None]:
        outer, self._is_delayed = self._is_delayed, True
        yield
        self._is_delayed = outer

    def _pair(self, opener: str, pieces: list[Piece], closer: str) -> None:
        """Breaks at its ends stay outside it."""
        seen = [at for at, piece in enumerate(pieces) if is_seen(piece)]
        inner = [Paired([(opener, pieces[seen[0] : seen[-1] + 1])], closer)] if seen else []
        self._out += [*pieces[: seen[0]], *inner, *pieces[seen[-1] + 1 :]] if seen else pieces

    def _table(self, rows: list[Node], marks: Marks) -> None:
        cells = [
            [self._pieces([cell], marks) for cell in row.children]
            for row in rows
            if isinstance(row, tree.Holder)
        ]
        every = [piece for row in cells for cell in row for piece in cell]
        if has_commands(every) or not fits_a_sentence([one for one in every if one != BREAK]):
            self._out += [piece for row in cells for cell in row for piece in (*cell, BREAK)]
        elif width := max(map(len, cells), default=0):
            texts = [[sentence(cell).strip().replace("|", "&vert;") for cell in row] for row in cells]
            lines = [f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in texts]
            self._out += [one for one in pieces_within(every) if is_kind(one, "comment")]
            self._out.append(Single("block", "\n".join([lines[0], "|---" * width + "|", *lines[1:]])))

    def _command(self, assignment: str) -> None:
        if self._timing.by_a_link is None:
            self._out.append(Single("command", f"{{set {assignment}}}"))
        else:
            self._timing.by_a_link.append(assignment)

    def _as_it_is_now(self, value: Expression, is_a_condition: bool) -> Written:
        """A formula that goes on giving what this one gives here, whatever is set later."""
        write, timing = self._formulas.condition if is_a_condition else self._formulas.value, self._timing
        late = [name for name in variables_in(value) if timing.later[name] > 0]
        declared = self._story.variables.declared
        is_changed = timing.by_a_link is not None or any(
            one in timing.written or declared[one].type == "list" or declared[one].is_optional for one in late
        )
        if not (_rolls(value) or (late and is_changed)):
            return write(value, late)
        written = write(value)
        note = self._story.variables.new(
            "roll" if _rolls(value) else f"{declared[late[0]].name}_then", written.type
        )
        self._command(f"game:{note.name} = {written.text}")
        return Written(f"game:{note.name}", written.type)

    def _print(self, node: Node, value: Expression, marks: Marks) -> None:
        variables = self._story.variables
        match value:
            case Op("get", (name,)) if variables.unset is None and not variables.is_ever_set(name):
                self._lose(node.source, "No macro sets it, so its name is shown.", "Correct it, or set it.")
                return self._write(tree.Text(name), marks)
            case Op("get", (name,)) if variables.type_of(value) == "list":
                self._lose(node.source, "The list now shows in a fixed order, with commas.", _SEE_TO_IT)
                return self._out.append(Words(f"{{game:{variables.declared[name].name}}}", marks))
            case Op("get", (name,)) if any(map(_MARKUP.search, variables.declared[name].values)):
                self._lose(
                    node.source, "Markup in its value now shows as plain text.", "Write that with {if}."
                )
            case Op("+", parts) if variables.type_of(value) == "text":
                each = (
                    tree.Text(one) if isinstance(one, str) else tree.Print(one, source=node.source)
                    for one in parts
                )
                return self._write_all(list(each), marks)
        text, kind, _ = self._as_it_is_now(value, is_a_condition=False)
        if not re.search(r"game:|^[^\"]*\w\(", text):
            return self._write(tree.Text(unquoted(text) if kind == "text" else text), marks)
        text = f'IF({text}; "true"; "false")' if kind == "yesno" else text
        return self._out.append(
            Words(f"{{{text}}}" if re.fullmatch(r"game:\w+", text) else f"{{show {text}}}", marks)
        )

    def _set(self, node: Node, name: str, value: Expression) -> None:
        try:
            self._check_for_answers(node, value)
            for assignment in self._formulas.assignments(name, value, " and ".join(self._timing.guards)):
                self._command(assignment)
        finally:
            self._timing.note_setting(name)

    def _check_for_answers(self, node: Node, value: Expression) -> None:
        if self._timing.by_a_link is None and self._asked.intersection(variables_in(value)):
            self._lose(
                node.source, "It now happens before the reader has answered.", "Move it to the next chapter."
            )

    def _goto(self, node: tree.Goto) -> None:
        target = node.target
        if (
            self._is_delayed
            or target in (op("previous"), op("undo"))
            or (isinstance(target, Op) and target.name == "url")
        ):
            self._lose(
                node.source, "It moved the reader by itself, and now waits for a press.", "Reword the label."
            )
            self._link(tree.Link([node], [tree.Text("Continue")], source=node.source), ())
        elif isinstance(target, Op) and target.name == "get":
            self._check_for_answers(node, target)
            variable = self._story.variables.declared[target.of[0]]
            ways = [(name, chapter) for name in variable.values if (chapter := self._story.chapter_of(name))]
            if variable.type != "text" or not ways:
                raise Unfit(
                    "There is no telling where it leads.", "Write a {goto} with a condition for each chapter."
                )
            for name, chapter in ways:
                self._out.append(
                    Single("command", f"{{goto {chapter}.md if game:{variable.name} = {quoted_text(name)}}}")
                )
        else:
            self._out.append(Single("command", f"{{goto {self._chapter_for(target)}.md}}"))

    def _chapter_for(self, target: Expression) -> str:
        name = self._passage if target == op("passage") else target
        if not isinstance(name, str):
            raise Unfit(
                "There is no telling where it leads.", "Write a choice with a condition for each chapter."
            )
        if not (chapter := self._story.chapter_of(name)):
            raise Unfit(f'There is no passage "{name.strip()}".', "Write that chapter, or lead to another.")
        return chapter

    def _if(self, branches: list[tree.Branch], marks: Marks) -> None:
        start = self._timing
        is_decided = start.by_a_link is None and any(
            isinstance(one, tree.Set | tree.Goto) for one in own_nodes([*branches])
        )
        own_sets = set_at_once([*branches])
        conditions = [self._condition(one, is_decided) for one in branches]
        # What is known already, such as a passage's tags, needs no {if}. What is unread keeps its text.
        pairs = [
            pair
            for pair in zip(branches, conditions, strict=True)
            if pair[1].text != "false" or pair[1] is _UNREAD
        ]
        if pairs and pairs[0][1].text == "true":
            start.later -= own_sets - set_at_once(pairs[0][0].children)
            return self._write_all(pairs[0][0].children, marks)
        conditions = [condition for _, condition in pairs]
        parts: list[tuple[str, list[Piece]]] = []
        written = set(start.written)
        for at, (branch, condition) in enumerate(pairs):
            guards = (
                *(f"not {one.within(7)}" for one in conditions[:at]),
                *[condition.within(2)] * (condition.text != "true"),
            )
            later = start.later - own_sets + set_at_once(branch.children)
            self._timing = replace(
                start,
                later=later,
                written=set(start.written),
                guards=(*start.guards, *guards) * (start.by_a_link is not None),
            )
            is_last = condition.text == "true" and at > 0
            parts.append(
                (
                    "{else}" if is_last else f"{{{'elseif' if at else 'if'} {condition.text}}}",
                    self._pieces(branch.children, marks),
                )
            )
            written |= self._timing.written
            if is_last:
                break
        self._timing = start
        start.later, start.written = start.later - own_sets, written
        while parts and all(
            not is_seen(one) and not is_kind(one, "command", "comment") for one in parts[-1][1]
        ):
            self._out += [Words(" ")] * bool(parts.pop()[1] and not parts)
        if parts[1:] and parts[-1][0] == "{else}" and not any(own for _, own in parts[:-1]):
            none = " and ".join(f"not {one.within(7)}" for one in conditions[: len(parts) - 1])
            parts = [(f"{{if {none}}}", parts[-1][1])]
        return self._out.extend([Paired(parts, "{endif}")] * bool(parts))

    def _condition(self, branch: tree.Branch, is_decided: bool) -> Written:
        try:
            if not is_decided or _rolls(branch.condition):
                return self._as_it_is_now(branch.condition, is_a_condition=True)
            self._check_for_answers(branch, branch.condition)
            return self._formulas.condition(branch.condition)
        except Unfit as unfit:
            self._lose(branch.source, f"{unfit.args[0]} It now counts as false.", "Write its condition anew.")
            return _UNREAD

    def _label(self, link: tree.Link, marks: Marks) -> str:
        pieces = self._pieces(link.label, marks)
        self._out += [one for one in pieces if is_kind(one, "command", "comment")]
        return sentence([one for one in pieces if not is_kind(one, "command")]).strip()

    def _link(self, link: tree.Link, marks: Marks) -> None:
        if any(isinstance(one, tree.Link | tree.Goto | tree.Ask) for one in tree.walk(link.label)):
            self._lose(
                link.source, "It is a link around another, and only the inner one is kept.", "Keep one."
            )
            return self._write_all(link.label, marks)
        if not (label := self._label(link, marks)):
            raise Unfit("It has no words to press.", "Give it some.")
        if any(isinstance(one, tree.Goto) and one.target == op("restart") for one in link.children):
            raise Unfit(
                "Readers start again with Reset game instead.",
                "If this is an ending, nothing more is needed.",
            )
        own = [one for one in own_nodes(link.children) if isinstance(one, tree.Goto)]
        try:
            if not own:
                self._reveal(link, label, marks)
            elif self._leads_nowhere_known(own[0].target):
                what = "There is no telling where it leads, so it now leads back."
                self._lose(link.source, what, "See that this is what it meant.")
                self._way(label, op("previous"), link)
            elif own[0] in link.children and not (
                isinstance(own[0].target, Op) and own[0].target.name == "get"
            ):
                self._way(label, own[0].target, link)
            else:
                self._way_between(label, link)
        except Unfit as unfit:
            self._lose(link.source, *unfit.args)
            self._out.append(Words(label))
        return None

    def _leads_nowhere_known(self, target: Expression) -> bool:
        """As with a variable that only a script sets."""
        is_held = isinstance(target, Op) and target.name == "get"
        values = (one for name in variables_in(target) for one in self._story.variables.declared[name].values)
        return is_held and not any(map(self._story.chapter_of, values))

    def _pressing(self, link: tree.Link, marks: Marks) -> tuple[str, list[Piece]]:
        """What it sets, as the options of a tag, and what it shows."""
        later = set_at_once(link.children) if leads_on(link) else self._by_reveals.copy()
        outer, self._timing = self._timing, Timing(later, by_a_link=(made := list[str]()))
        was_delayed, self._is_delayed = self._is_delayed, False
        pieces = self._pieces([one for one in link.children if not isinstance(one, tree.Goto)], marks)
        self._timing, self._is_delayed = outer, was_delayed
        return "".join(f" set {one}" for one in made), pieces

    def _way(self, label: str, target: Expression, link: tree.Link) -> None:
        if isinstance(target, Op) and target.name == "url":
            address = f"[{label}]({quote(target.of[0], safe='/:?&=#%+,;@~!')})"
            return self._out.append(Way(address, address))
        is_back = target in (op("previous"), op("undo"))
        chapter = "" if is_back else self._chapter_for(target)
        if target == op("undo") and set_at_once(self._nodes):
            self._lose(
                link.source,
                "It now goes back without undoing what this chapter sets.",
                "Remove it: readers have Back.",
            )
        sets, pieces = self._pressing(link, ())
        self._out += [one for one in pieces_within(pieces) if is_kind(one, "comment")]
        choice = f"{{choice {quoted(label)} {'return' if is_back else f'to {chapter}.md'}{sets}}}"
        # A plain link to its own chapter would not leave it.
        is_plain = not (
            sets or is_back or self._passage is None or chapter == self._story.chapter_of(self._passage)
        )
        plain = f"[{label}]({chapter}.md)"
        return self._out.append(
            Way(plain if is_plain else choice, plain if is_plain and "![" in label else choice)
        )

    def _way_between(self, label: str, link: tree.Link) -> None:
        """Where a link leads is decided in a chapter that readers pass through."""
        nodes = link.children
        if not _always_leads_on(nodes):
            self._lose(
                link.source,
                "When it leads nowhere, its text now has a page of its own.",
                _SEE_TO_IT,
            )
            nodes = [*nodes, tree.Break(), tree.Link([tree.Goto(op("previous"))], [tree.Text("Back")])]
        chapter = self._story.chapter_between(self._passage, nodes)
        self._out.append(Way(f"[{label}]({chapter}.md)", f"{{choice {quoted(label)} to {chapter}.md}}"))

    def _reveal(self, link: tree.Link, label: str, marks: Marks) -> None:
        sets, pieces = self._pressing(link, marks)
        flags = " replace" * link.replaces + " afresh" * self._story.can_come_back_to(self._passage)
        opener = f"{{reveal {quoted(label)}{flags}{sets}{f' id {quoted_text(link.id)}' * bool(link.id)}}}"
        self._out.append(Paired([(opener, pieces)], "{endreveal}"))

    def _ask(self, ask: tree.Ask) -> None:
        """Without a question of its own, it takes the words before it."""
        variable, question = self._story.variables.declared[ask.name], escaped(" ".join(ask.question.split()))
        if variable.type != "text" or set(variable.options) != set(ask.options):
            raise Unfit(
                "Its variable is also given values of another sort.", "Ask with a variable of its own."
            )
        out, asked = self._out, list[Piece]()
        self._asked.update([ask.name] * bool(question))
        end = max((at for at, piece in enumerate(out) if is_seen(piece)), default=-1)
        while (
            not question and end >= 0 and isinstance(words := out[end], Words) and "![" not in words.markdown
        ):
            asked.insert(0, out.pop(end))
            end -= 1
        question = question or sentence(asked).strip() or "Your answer"
        out.append(Single("block", f"{{ask {quoted(question)} into game:{variable.name}}}"))

    def _can_be_a_file(self, include: tree.Include) -> bool:
        """Whether it is whole lines that mean the same anywhere. If not, it is written out here."""
        inner, last = (
            list(tree.walk(include.children)),
            next((one for one in reversed(self._out) if is_seen(one) or one == BREAK), BREAK),
        )
        operations = [one for node in inner for one in operations_in(tree.expression_of(node))]
        others = self._all_set - set_at_once(include.children) - set_by_reveals(include.children)
        is_apart = (
            last == BREAK
            and any(isinstance(one, tree.Break) for one in inner)
            and self._timing.by_a_link is None
        )
        goes_by_here = any(
            one.name in ("visits", "passage") or (one.name == "get" and others[one.of[0]])
            for one in operations
        )
        has_reveals = any(isinstance(one, tree.Link) and not leads_on(one) for one in inner)
        return is_apart and not (goes_by_here or has_reveals or self._is_delayed)


def _rolls(value: Expression) -> bool:
    return any(one.name in ("random", "either") for one in operations_in(value))


def _always_leads_on(nodes: list[Node]) -> bool:
    for node in nodes:
        branches = (
            [one for one in node.children if isinstance(one, tree.Branch)]
            if isinstance(node, tree.If)
            else []
        )
        is_whole = (
            branches
            and branches[-1].condition is True
            and all(_always_leads_on(one.children) for one in branches)
        )
        if isinstance(node, tree.Goto) or is_whole:
            return True
    return False
