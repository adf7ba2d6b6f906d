"""One passage's tree as the pieces of a chapter."""

import re
from collections import Counter
from dataclasses import replace

from ssg.importing.escaping import escaped, quoted, quoted_text
from ssg.importing.rich_text import Unfit
from ssg.importing.twine import tree
from ssg.importing.twine.draft import SEE_TO_IT, Draft, Marks, Whole
from ssg.importing.twine.expressions import STRING, unquoted
from ssg.importing.twine.formulas import Formulas, Written
from ssg.importing.twine.layout import (
    BREAK,
    Paired,
    Piece,
    Prefixed,
    Single,
    Words,
    fits_a_sentence,
    has_commands,
    is_kind,
    is_seen,
    pieces_within,
    sentence,
)
from ssg.importing.twine.links import Links
from ssg.importing.twine.timing import Timing, leads_on, own_nodes, set_at_once, set_by_reveals
from ssg.importing.twine.tree import Expression, Node, Op, operations_in, variables_in

_NO_FILE = ("Its file is not in the story.", "Put the file beside this one, and add it here.")
_UNREAD = Written("false", "yesno")
_MARKUP = re.compile(r"\[\[|<[</A-Za-z]|\([\w-]+:|\$[A-Za-z]|(//|''|\*\*).+\1")


class Chapter:
    def __init__(
        self,
        story: Whole,
        passage: str | None,
        nodes: list[Node],
        before: set[str],
        after: Counter[str],
        has_left: bool = False,
    ) -> None:
        """`passage` is None for text that shows in many. What is around it sets `before` and `after`."""
        self._story = story
        self._formulas = Formulas(story.variables, passage, story.chapters, story.tags_of(passage), has_left)
        by_reveals = set_by_reveals(nodes)
        self._all_set = set_at_once(nodes) + by_reveals + after + Counter(before)
        self._copies = Counter[str]()
        # Chapters take turns with the same copies, unless this text can show after another has run.
        self._owner = self if passage is None or story.can_return else None
        self._draft = Draft(Timing(set_at_once(nodes) + by_reveals + after, set(before)))
        self._links = Links(story, passage, nodes, self._draft, self._pieces)
        self.pieces = self._pieces(nodes, ())
        self.losses = self._draft.losses

    def _pieces(self, nodes: list[Node], marks: Marks) -> list[Piece]:
        with self._draft.apart() as pieces:
            self._write_all(nodes, marks)
        return pieces

    def _write_all(self, nodes: list[Node], marks: Marks) -> None:
        for node in nodes:
            try:
                self._write(node, marks)
            except Unfit as unfit:
                self._draft.lose(node.source, *unfit.args)
            self._own_up(node)

    def _own_up(self, node: Node) -> None:
        while self._formulas.changes:
            self._draft.lose(node.source, *self._formulas.changes.popitem())

    def _write(self, node: Node, marks: Marks) -> None:
        out = self._draft.out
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
                with self._draft.delayed():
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
                    raise Unfit(*_NO_FILE)
                out.append(Words(f"![{escaped(' '.join(description.split()))}]({found})"))
            case tree.Sound(addresses):
                self._sound(addresses)
            case tree.Print(value):
                self._print(node, value, marks)
            case tree.Set(name, value):
                self._set(node, name, value)
            case tree.Goto():
                self._links.write_goto(node)
            case tree.If([tree.Branch(new, Op("pressed") as pressed), *rest]):
                self._once_pressed(node, pressed, new, rest, marks)
            case tree.If():
                self._if([one for one in node.children if isinstance(one, tree.Branch)], marks)
            case tree.Link():
                self._links.write(node, marks)
            case tree.Ask():
                self._ask(node)
            case tree.Include() if self._can_be_a_file(node):
                file = self._story.file_to_include(node)
                out += [Single("block", f"{{include {file}}}")] if file else []
                for name in set_at_once(node.children).elements():
                    self._draft.timing.note_setting(name)
            case tree.Lost(children, what, cure):
                self._draft.lose(node.source, what, cure)
                self._write_all(children, marks)
            case tree.Hook(is_hidden=True):
                pass
            case tree.Holder(children):
                self._write_all(children, marks)

    def _sound(self, addresses: tuple[str, ...]) -> None:
        found = (self._story.pictures.address_for(one, {}) for one in addresses)
        if not (file := next((one for one in found if one in self._story.pictures.files), None)):
            raise Unfit(*_NO_FILE)
        self._draft.out.append(Single("sound", f"{{sound {quoted_text(file)}}}"))

    def _pair(self, opener: str, pieces: list[Piece], closer: str) -> None:
        """Breaks at its ends stay outside it."""
        seen = [at for at, piece in enumerate(pieces) if is_seen(piece)]
        inner = [Paired([(opener, pieces[seen[0] : seen[-1] + 1])], closer)] if seen else []
        self._draft.out += [*pieces[: seen[0]], *inner, *pieces[seen[-1] + 1 :]] if seen else pieces

    def _table(self, rows: list[Node], marks: Marks) -> None:
        cells = [
            [self._pieces([cell], marks) for cell in row.children]
            for row in rows
            if isinstance(row, tree.Holder)
        ]
        every = [piece for row in cells for cell in row for piece in cell]
        if has_commands(every) or not fits_a_sentence([one for one in every if one != BREAK]):
            self._draft.out += [piece for row in cells for cell in row for piece in (*cell, BREAK)]
        elif width := max(map(len, cells), default=0):
            texts = [[sentence(cell).strip().replace("|", "&vert;") for cell in row] for row in cells]
            lines = [f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in texts]
            self._draft.out += [one for one in pieces_within(every) if is_kind(one, "comment")]
            self._draft.out.append(Single("block", "\n".join([lines[0], "|---" * width + "|", *lines[1:]])))

    def _as_it_is_now(self, value: Expression, is_a_condition: bool) -> Written:
        """A formula that goes on giving what this one gives here, whatever is set later."""
        write, timing = (
            self._formulas.condition if is_a_condition else self._formulas.value,
            self._draft.timing,
        )
        late = [name for name in variables_in(value) if timing.later[name] > 0]
        declared = self._story.variables.declared
        is_changed = timing.by_a_link is not None or any(
            one in timing.written or declared[one].type == "list" or declared[one].is_optional for one in late
        )
        if not (tree.rolls(value) or (late and is_changed)):
            return write(value, late)
        written = write(value)
        stem = "roll" if tree.rolls(value) else f"{declared[late[0]].name}_then"
        self._copies[stem] += 1
        note = self._story.variables.spare(stem, written.type, (self._owner, self._copies[stem]))
        self._draft.command(f"game:{note.name} = {written.text}")
        return Written(f"game:{note.name}", written.type)

    def _print(self, node: Node, value: Expression, marks: Marks) -> None:
        variables = self._story.variables
        variables.check_lists_in(value)
        match value:
            case Op("get", (name,)) if variables.unset is None and not variables.is_ever_set(name):
                self._draft.lose(
                    node.source, "No macro sets it, so its name is shown.", "Correct it, or set it."
                )
                return self._write(tree.Text(name), marks)
            case Op("get", (name,)) if variables.type_of(value) == "list":
                self._draft.lose(node.source, "The list now shows in a fixed order, with commas.", SEE_TO_IT)
                return self._draft.out.append(Words(f"{{game:{variables.declared[name].name}}}", marks))
            case Op("get", (name,)) if any(map(_MARKUP.search, variables.declared[name].values)):
                self._draft.lose(
                    node.source, "Markup in its value now shows as plain text.", "Write that with {if}."
                )
            case Op("+", parts) if variables.type_of(value) == "text":
                each = (
                    tree.Text(one) if isinstance(one, str) else tree.Print(one, source=node.source)
                    for one in parts
                )
                return self._write_all(list(each), marks)
        text, kind, _ = self._as_it_is_now(value, is_a_condition=False)
        if re.fullmatch(rf"{STRING}|-?[0-9.]+|true|false", text):
            return self._write(tree.Text(unquoted(text) if kind == "text" else text), marks)
        text = f'IF({text}; "true"; "false")' if kind == "yesno" else text
        return self._draft.out.append(
            Words(f"{{{text}}}" if re.fullmatch(r"game:\w+", text) else f"{{show {text}}}", marks)
        )

    def _set(self, node: Node, name: str, value: Expression) -> None:
        try:
            self._draft.check_for_answers(node, value)
            for assignment in self._formulas.assignments(
                name, value, " and ".join(self._draft.timing.guards)
            ):
                self._draft.command(assignment)
        finally:
            self._draft.timing.note_setting(name)

    def _once_pressed(self, node: Node, pressed: Op, new: list[Node], old: list[Node], marks: Marks) -> None:
        """This {if} must hold no command, or it would be decided before anything is pressed."""
        draft = self._draft
        parts = [("{else}", self._pieces(old, marks))]
        arrived, draft.timing = draft.timing, replace(draft.timing, later=Counter())
        parts.insert(0, (f"{{if {self._formulas.condition(pressed).text}}}", self._pieces(new, marks)))
        draft.timing = arrived
        draft.out += [one for _, own in parts for one in own if is_kind(one, "command")]
        parts = [(tag, [one for one in own if not is_kind(one, "command")]) for tag, own in parts]
        if any(has_commands(own) for _, own in parts):
            what = "A link was to change the text below, which now stays as it is."
            draft.lose(node.source, what, "Move the {set} tags out of that text.")
        if not parts[0][1]:
            parts = [(parts[0][0].replace("{if ", "{if not ", 1), parts[1][1])]
        parts = [part for part in parts if part[1]]
        draft.out += [Paired(parts, "{endif}")] * bool(parts)

    def _if(self, branches: list[tree.Branch], marks: Marks) -> None:
        start = self._draft.timing
        is_decided = start.by_a_link is None and any(
            isinstance(one, tree.Set | tree.Goto) for one in own_nodes([*branches])
        )
        own_sets = set_at_once([*branches])
        conditions = [self._condition(one, is_decided) for one in branches]
        # What is known already, such as a passage's tags, needs no {if}. What is unread keeps its text.
        pairs = [
            (branch, condition)
            for branch, condition in zip(branches, conditions, strict=True)
            if condition.text != "false" or condition is _UNREAD or _is_the_authors(branch)
        ]
        if pairs and pairs[0][1].text == "true" and not _is_the_authors(pairs[0][0]):
            start.later -= own_sets - set_at_once(pairs[0][0].children)
            return self._write_all(pairs[0][0].children, marks)
        conditions = [condition for _, condition in pairs]
        parts: list[tuple[str, list[Piece]]] = []
        written = set(start.written)
        for at, (branch, condition) in enumerate(pairs):
            guards = start.guards
            if start.by_a_link is not None:
                guards += (*(f"not {one.within(7)}" for one in conditions[:at]),)
                guards += (condition.within(2),) * (condition.text != "true")
            later = start.later - own_sets + set_at_once(branch.children)
            self._draft.timing = replace(
                start,
                later=later,
                written=set(start.written),
                guards=guards,
            )
            is_last = condition.text == "true" and at > 0
            parts.append(
                (
                    "{else}" if is_last else f"{{{'elseif' if at else 'if'} {condition.text}}}",
                    self._pieces(branch.children, marks),
                )
            )
            written |= self._draft.timing.written
            if is_last:
                break
        self._draft.timing = start
        start.later, start.written = start.later - own_sets, written
        while parts and all(
            not is_seen(one) and not is_kind(one, "command", "comment") for one in parts[-1][1]
        ):
            self._draft.out += [Words(" ")] * bool(parts.pop()[1] and not parts)
        if (
            is_decided
            and self._begins_a_line()
            and (gotos := _as_gotos([own for _, own in parts], conditions))
        ):
            return self._draft.out.extend(gotos)
        if parts[1:] and parts[-1][0] == "{else}" and not any(own for _, own in parts[:-1]):
            none = " and ".join(f"not {one.within(7)}" for one in conditions[: len(parts) - 1])
            parts = [(f"{{if {none}}}", parts[-1][1])]
        return self._draft.out.extend([Paired(parts, "{endif}")] * bool(parts))

    def _condition(self, branch: tree.Branch, is_decided: bool) -> Written:
        try:
            if not is_decided or tree.rolls(branch.condition):
                written = self._as_it_is_now(branch.condition, is_a_condition=True)
            else:
                self._draft.check_for_answers(branch, branch.condition)
                written = self._formulas.condition(branch.condition)
        except Unfit as unfit:
            self._draft.lose(
                branch.source, f"{unfit.args[0]} It now counts as false.", "Write its condition anew."
            )
            return _UNREAD
        self._own_up(branch)
        return written

    def _ask(self, ask: tree.Ask) -> None:
        """Without a question of its own, it takes the words before it."""
        variable, question = self._story.variables.declared[ask.name], escaped(" ".join(ask.question.split()))
        if variable.type != "text" or set(variable.options) != set(ask.options):
            raise Unfit(
                "Its variable is also given values of another sort.", "Ask with a variable of its own."
            )
        out, asked = self._draft.out, list[Piece]()
        self._draft.asked.update([ask.name] * bool(question))
        end = max((at for at, piece in enumerate(out) if is_seen(piece)), default=-1)
        while (
            not question and end >= 0 and isinstance(words := out[end], Words) and "![" not in words.markdown
        ):
            asked.insert(0, out.pop(end))
            end -= 1
        question = question or sentence(asked).strip() or "Your answer"
        out.append(Single("block", f"{{ask {quoted(question)} into game:{variable.name}}}"))

    def _begins_a_line(self) -> bool:
        return (
            next((one for one in reversed(self._draft.out) if is_seen(one) or one == BREAK), BREAK) == BREAK
        )

    def _can_be_a_file(self, include: tree.Include) -> bool:
        """Whether it is whole lines that mean the same anywhere. If not, it is written out here."""
        inner = list(tree.walk(include.children))
        operations = [one for node in inner for one in operations_in(tree.expression_of(node))]
        others = self._all_set - set_at_once(include.children) - set_by_reveals(include.children)
        is_apart = (
            self._begins_a_line()
            and any(isinstance(one, tree.Break) for one in inner)
            and self._draft.timing.by_a_link is None
        )
        goes_by_here = any(
            one.name in ("visits", "passage", "tags") or (one.name == "get" and others[one.of[0]])
            for one in operations
        )
        has_reveals = any(isinstance(one, tree.Link) and not leads_on(one) for one in inner)
        return is_apart and not (goes_by_here or has_reveals or self._draft.is_delayed)


def _as_gotos(branches: list[list[Piece]], conditions: list[Written]) -> list[Piece]:
    """Branches that only lead on need no {if}. Gives nothing if one does anything else."""
    gotos: list[Piece] = []
    for own, condition in zip(branches, conditions, strict=False):
        match [one for one in own if is_seen(one) or is_kind(one, "command", "comment")]:
            case [Single("command", text)] if re.fullmatch(r"\{goto \S+\}", text):
                test = "" if condition.text == "true" else f" if {condition.text}"
                gotos.append(Single("command", f"{text[:-1]}{test}}}"))
            case _:
                return []
    return gotos


def _is_the_authors(branch: tree.Branch) -> bool:
    """If one that goes by variables alone is foregone, that is a slip for the check to point out."""
    names = {one.name for one in operations_in(branch.condition)}
    return "get" in names and not names & {"passage", "tags", "defined"}
