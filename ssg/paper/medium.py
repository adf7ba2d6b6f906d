"""A chapter's content on paper. Whatever has to be earned leaves only a number to turn to."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from markupsafe import Markup

from ssg.content import NOTHING, Element, Node
from ssg.diagnostics import Problem
from ssg.elements.chat import Message
from ssg.elements.choice import Choice
from ssg.elements.commands import Command, Set
from ssg.elements.conditional import Branch
from ssg.elements.footnotes import Notes
from ssg.elements.fork import Fork, ForkOption, Reply
from ssg.elements.layout import Item
from ssg.elements.passage import Passage
from ssg.elements.scene import Spot, SpotPassage
from ssg.model import Chapter
from ssg.paper.checks import Checks
from ssg.paper.earned import Earned
from ssg.paper.rolled import Rolled
from ssg.puzzles.puzzle import Puzzle
from ssg.render.medium import Medium
from ssg.render.templates import ThemeTemplates


class PaperMedium(Medium):
    def __init__(
        self,
        chapter: Chapter,
        templates: ThemeTemplates,
        earned: Earned,
        asides: Mapping[int, int],
        checks: Checks,
        shared: Mapping[str, Any],
    ) -> None:
        """`asides` has the section of each earned node, by index. Every paper template is given `shared`."""
        super().__init__(chapter, templates, {})
        self._earned = earned
        self._sections = earned.conversations[chapter.id].sections
        self._asides = asides
        self._replies = {one.of: asides[one.index] for one in chapter.nodes if isinstance(one, Reply)}
        self._checks = checks
        self._shared = {**shared, "nodes": chapter.nodes}
        messages = (one for one in chapter.document.body.walk() if isinstance(one, Message))
        self._speakers = {phrase: message for message in messages for phrase in self._earned_phrases(message)}

    def element(self, element: Element) -> str:
        match element:
            case Notes():
                return ""
            case Node() if isinstance(rolled := self.chapter.nodes[element.index], Rolled):
                return rolled.text
            case Branch() if element.index in self._asides:
                return self._way_to_branch(element)
            case Choice() if element.index in self._asides:
                return self._paper("elements/earned-choice", node=element.index, turn=self._turn(element))
            case Spot() if element.index in self._asides:
                return self._paper("elements/earned-spot", node=element.index, turn=self._turn(element))
            case Command() if element.mark:
                return self._paper("elements/command", node=element.index, resumes=self._after(element))
        return super().element(element)

    def view(self, element: Element) -> dict[str, Any]:
        # Its passages are sections of their own.
        values = super().view(replace(element, replies=NOTHING) if isinstance(element, Fork) else element)
        match element:
            case ForkOption():
                values["reply"] = self._replies.get(element.index)
            case Item():
                values["branches"] = self._guards(element.branches)
            case Message() if self._earned_phrases(element):
                values["name"] = "…"
            case Puzzle():
                values["check"] = self._checks.of_puzzle(cast(Puzzle, self.chapter.nodes[element.index]))
                if element.index in self._asides:
                    values["success"] = {"node": element.index, "html": Markup()}
        return values

    def fill(self, template: str, element: Element, values: dict[str, Any]) -> Markup:
        if self.templates.theme.find(f"paper/{template}.html"):
            return self._paper(template, **values)
        if isinstance(element, Puzzle):
            message = f"A {{{element.kind}}} puzzle has no form for paper."
            cure = f"Add paper/{template}.html to the theme, or use another kind of puzzle."
            raise Problem("theme", element.place, message, cure)
        return super().fill(template, element, values)

    def body(self) -> Markup:
        """The text of the chapter's own section."""
        return self._in_conversation(None) if self._sections else self.render(self.chapter.document.body)

    def with_notes(self, section: Markup) -> Markup:
        """A section takes the footnotes that it marks, so those of earned text spoil nothing."""
        marked = set(map(int, re.findall(r' data-note="([0-9]+)"', section)))
        if not marked or not isinstance(notes := self.chapter.document.body[-1], Notes):
            return section
        own = replace(notes, notes=[note for note in notes.notes if note.number in marked])
        return section + Markup(super().element(own))

    def _in_conversation(self, head: int | None) -> Markup:
        content, following, onward = self._sections[head]
        if following is None or onward is None:
            return self.render(content)
        return self.render(content) + self._paper(
            "elements/onward", onward=onward, number=self._asides[following]
        )

    def _after(self, command: Command) -> int | None:
        """The section in which a conversation carries on, for a reader who returns to it."""
        following = next(one.following for one in self._sections.values() if command in one.pieces)
        return None if following is None else self._asides[following]

    def aside(self, node: Node) -> Markup:
        """The text of an earned node's own section."""
        if node.index in self._sections:
            return self._in_conversation(node.index)
        match node:
            case Passage() if self.chapter.nodes[node.of].template == "elements/reveal-in-sentence":
                return _as_paragraph(Markup(self.render(node.html).strip()))
            case SpotPassage() if isinstance(spot := self.chapter.nodes[node.of], Spot):
                return self._paper("elements/found", **super().view(spot))
            case Passage() | Branch(form="passage"):
                return self.render(node.html)
            case Branch(form="items"):
                return Markup("<ul>{}</ul>").format(self.render(node.html))
            case Branch() if message := self._speakers.get(node.index):
                return self._paper(
                    "elements/message", **{**super().view(message), "text": self.render(node.html)}
                )
            case Branch():
                return _as_paragraph(self.render(node.html))
            case Choice():
                return Markup(super().element(node))
            case Set():
                return self._paper("elements/earned-set", node=node.index)
        return Markup()

    def loose_sheet(self, puzzle: Puzzle) -> Markup | None:
        """A part of a puzzle that goes on a page of its own, such as a tracing sheet."""
        name = f"sheets/{puzzle.kind}"
        return (
            self._paper(name, **self.view(puzzle))
            if self.templates.theme.find(f"paper/{name}.html")
            else None
        )

    def _paper(self, template: str, /, **values: Any) -> Markup:
        return self.templates(f"paper/{template}", **values, **self._shared)

    def _turn(self, node: Node) -> Markup:
        return self._paper("elements/turn", number=self._asides[node.index])

    def _way_to_branch(self, branch: Branch) -> Markup:
        if branch.form == "passage":
            return self._paper("elements/earned-passage", node=branch.index, turn=self._turn(branch))
        phrase = self._paper("elements/phrase", when=[branch.index], html=self._turn(branch))
        if branch.form == "phrase":
            return phrase
        around = next(piece for piece in branch.html.walk() if isinstance(piece, Item)).branches
        return self._paper(
            "elements/item", branches=self._guards(around[: around.index(branch.index)]), html=phrase
        )

    def _guards(self, branches: tuple[int, ...]) -> tuple[int, ...]:
        """Those that a reader has yet to check, having turned to the section that holds the item."""
        passed = max((at for at, index in enumerate(branches, 1) if index in self._asides), default=0)
        return branches[passed:]

    def _earned_phrases(self, message: Message) -> set[int]:
        """The sections that hold a message, if all that it says has to be earned. So then has its speaker."""
        holders = {self._earned.part_with(self.chapter, index).node for index in message.when or ()}
        within = {piece.index for piece in message.text.walk() if isinstance(piece, Branch)}
        return {index for index in within if index in holders} if holders <= within else set()


def _as_paragraph(phrase: Markup) -> Markup:
    first = phrase.striptags()[:1]
    return Markup("<p>{}{}</p>").format("…" if first.islower() or first in ",;:" else "", phrase)
