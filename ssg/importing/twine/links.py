"""Links and gotos, as links, choices, reveals and `{goto}` tags."""

from collections.abc import Callable
from itertools import takewhile
from urllib.parse import quote

from ssg.importing.escaping import quoted, quoted_text
from ssg.importing.rich_text import Unfit
from ssg.importing.twine import tree
from ssg.importing.twine.draft import SEE_TO_IT, TOO_EARLY, Draft, Marks, Whole
from ssg.importing.twine.layout import Paired, Piece, Single, Way, Words, is_kind, pieces_within, sentence
from ssg.importing.twine.timing import (
    Timing,
    always_leads_on,
    leads_on,
    own_nodes,
    set_at_once,
    set_by_reveals,
)
from ssg.importing.twine.tree import Expression, Node, Op, op, variables_in


class Links:
    def __init__(
        self,
        story: Whole,
        passage: str | None,
        nodes: list[Node],
        draft: Draft,
        pieces_of: Callable[[list[Node], Marks], list[Piece]],
    ) -> None:
        self._story, self._passage, self._nodes = story, passage, nodes
        self._draft, self._pieces = draft, pieces_of
        self._by_reveals = set_by_reveals(nodes)

    def write_goto(self, node: tree.Goto) -> None:
        target = node.target
        if (
            self._draft.is_delayed
            or target in tree.BACKWARDS
            or (isinstance(target, Op) and target.name == "url")
        ):
            self._draft.lose(
                node.source, "It moved the reader by itself, and now waits for a press.", "Reword the label."
            )
            self.write(tree.Link([node], [tree.Text("Continue")], source=node.source), ())
        elif isinstance(target, Op) and target.name == "get":
            self._draft.check_for_answers(node, target)
            variable = self._story.variables.declared[target.of[0]]
            ways = [(name, chapter) for name in variable.values if (chapter := self._story.chapter_of(name))]
            if variable.type != "text" or not ways:
                raise Unfit(
                    "There is no telling where it leads.", "Write a {goto} with a condition for each chapter."
                )
            for name, chapter in ways:
                self._draft.out.append(
                    Single("command", f"{{goto {chapter}.md if game:{variable.name} = {quoted_text(name)}}}")
                )
        else:
            if self._draft.asked:
                self._draft.lose(node.source, *TOO_EARLY)
            flags = " keep" * node.keeps_text
            self._draft.out.append(Single("command", f"{{goto {self._chapter_for(target)}.md{flags}}}"))

    def _chapter_for(self, target: Expression) -> str:
        name = self._passage if target == op("passage") else target
        if not isinstance(name, str):
            raise Unfit(
                "There is no telling where it leads.", "Write a choice with a condition for each chapter."
            )
        if not (chapter := self._story.chapter_of(name)):
            raise Unfit(f'There is no passage "{name.strip()}".', "Write that chapter, or lead to another.")
        return chapter

    def _label(self, link: tree.Link, marks: Marks) -> str:
        pieces = self._pieces(link.label, marks)
        self._draft.out += [one for one in pieces if is_kind(one, "command", "comment")]
        return sentence([one for one in pieces if not is_kind(one, "command")]).strip()

    def write(self, link: tree.Link, marks: Marks) -> None:
        if any(isinstance(one, tree.Link | tree.Goto | tree.Ask) for one in tree.walk(link.label)):
            self._draft.lose(
                link.source, "It is a link around another, and only the inner one is kept.", "Keep one."
            )
            return self._draft.out.extend(self._pieces(link.label, marks))
        if not (label := self._label(link, marks)):
            raise Unfit("It has no words to press.", "Give it some.")
        if any(isinstance(one, tree.Goto) and one.target == op("restart") for one in link.children):
            raise Unfit(
                "Readers start again with Reset game instead.",
                "If this is an ending, nothing more is needed.",
            )
        own = [one for one in own_nodes(link.children) if isinstance(one, tree.Goto)]
        try:
            if isinstance(link, tree.NextPage):
                self._way_through(label, link.children)
            elif any(isinstance(one, tree.Ask) and one.question for one in link.children) and own:
                self._way_between(label, link)
            elif not own:
                self._reveal(link, label, marks)
            elif self._leads_nowhere_known(own[0].target):
                what = "There is no telling where it leads, so it now leads back."
                self._draft.lose(link.source, what, "See that this is what it meant.")
                self._way(label, op("previous"), link)
            elif own[0] in link.children and not (
                isinstance(own[0].target, Op) and own[0].target.name == "get"
            ):
                self._way(label, own[0].target, link)
            else:
                self._way_between(label, link)
        except Unfit as unfit:
            self._draft.lose(link.source, *unfit.args)
            self._draft.out.append(Words(label))
        return None

    def _leads_nowhere_known(self, target: Expression) -> bool:
        """As with a variable that only a script sets."""
        is_held = isinstance(target, Op) and target.name == "get"
        values = (one for name in variables_in(target) for one in self._story.variables.declared[name].values)
        return is_held and not any(map(self._story.chapter_of, values))

    def _pressing(self, link: tree.Link, marks: Marks) -> tuple[str, list[Piece]]:
        """What it sets, as the options of a tag, and what it shows."""
        later = set_at_once(link.children) if leads_on(link) else self._by_reveals.copy()
        outer, self._draft.timing = self._draft.timing, Timing(later, by_a_link=(made := list[str]()))
        was_delayed, self._draft.is_delayed = self._draft.is_delayed, False
        pieces = self._pieces([*takewhile(lambda one: not isinstance(one, tree.Goto), link.children)], marks)
        self._draft.timing, self._draft.is_delayed = outer, was_delayed
        return "".join(f" set {one}" for one in made), pieces

    def _way(self, label: str, target: Expression, link: tree.Link) -> None:
        if isinstance(target, Op) and target.name == "url":
            address = f"[{label}]({quote(target.of[0], safe='/:?&=#%+,;@~!')})"
            return self._draft.out.append(Way(address, address))
        is_back = target in tree.BACKWARDS
        chapter = "" if is_back else self._chapter_for(target)
        if target == op("undo") and set_at_once(self._nodes):
            self._draft.lose(
                link.source,
                "It now goes back without undoing what this chapter sets.",
                "Remove it: readers have Back.",
            )
        sets, pieces = self._pressing(link, ())
        self._draft.out += [one for one in pieces_within(pieces) if is_kind(one, "comment")]
        if any(is_kind(one, "sound") for one in pieces_within(pieces)):
            self._draft.lose(
                link.source, "Its sound is left out.", "Play it in the chapter that this leads to."
            )
        choice = f"{{choice {quoted(label)} {'return' if is_back else f'to {chapter}.md'}{sets}}}"
        # A plain link to its own chapter would not leave it.
        is_plain = not (
            sets or is_back or self._passage is None or chapter == self._story.chapter_of(self._passage)
        )
        plain = f"[{label}]({chapter}.md)"
        return self._draft.out.append(
            Way(plain if is_plain else choice, plain if is_plain and "![" in label else choice)
        )

    def _way_between(self, label: str, link: tree.Link) -> None:
        """Where a link leads is decided in a chapter that readers pass through."""
        nodes = link.children
        if not always_leads_on(nodes):
            self._draft.lose(
                link.source,
                "When it leads nowhere, its text now has a page of its own.",
                SEE_TO_IT,
            )
            nodes = [*nodes, tree.Break(), tree.Link([tree.Goto(op("previous"))], [tree.Text("Back")])]
        self._way_through(label, nodes)

    def _way_through(self, label: str, nodes: list[Node]) -> None:
        chapter = self._story.chapter_between(self._passage, nodes)
        self._draft.out.append(Way(f"[{label}]({chapter}.md)", f"{{choice {quoted(label)} to {chapter}.md}}"))

    def _reveal(self, link: tree.Link, label: str, marks: Marks) -> None:
        if link.repeats:
            what = "It could be pressed again and again, and now only once."
            self._draft.lose(link.source, what, "Make it a {choice} that leads to this chapter.")
        sets, pieces = self._pressing(link, marks)
        flags = " replace" * link.replaces + " afresh" * self._story.can_come_back_to(self._passage)
        opener = f"{{reveal {quoted(label)}{flags}{sets}{f' id {quoted_text(link.id)}' * bool(link.id)}}}"
        self._draft.out.append(Paired([(opener, pieces)], "{endreveal}"))
