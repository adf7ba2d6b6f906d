"""Takes what has to be earned out of a chapter as it is written, and leaves a number to turn to."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from ssg.model import Chapter, Node
from ssg.paper.earned import Earned, Part


class Aside(NamedTuple):
    number: int
    origin: int
    opener: Node
    """Its `set` applies when the reader first comes here."""
    html: Markup


class AsideWriter:
    def __init__(
        self, chapter: Chapter, earned: Earned, numbers: Mapping[Part, int], render: Callable[..., Markup]
    ) -> None:
        self._chapter = chapter
        self._earned = earned
        self._numbers = numbers
        self._render = render
        self._texts: dict[int, Markup] = {}
        self._items: dict[int, list[Markup]] = {}
        self._phrases: set[int] = set()

    def write(self, name: str, /, **values: Any) -> Markup:
        """A template's markup, less what has to be earned."""
        if name in ("elements/passage", "elements/phrase"):
            return self._branch(name, **values)
        if name == "elements/item":
            return self._item(**values)
        if name == "elements/message":
            return self._message(**values)
        if name == "elements/choice" and self._is_earned(values["node"]):
            self.file(values["node"], self._render(name, **values))
            return self._render(
                "elements/earned-choice", node=values["node"], turn=self._turn(values["node"])
            )
        if name.startswith("kinds/") and self._is_earned(values["node"]):
            values["success"] = {"node": values["node"], "html": Markup()}
        return self._render(name, **values)

    def file(self, index: int, html: Markup) -> int:
        """Makes this the text of a node's section, and gives its number."""
        self._texts[index] = html
        return self._numbers[Part(self._chapter.id, index)]

    def finish(self) -> list[Aside]:
        chapter = self._chapter
        for index, node in enumerate(chapter.nodes):
            if node.type == "set" and self._is_earned(index):
                self.file(index, self._render("elements/earned-set", node=index))
        for index, items in self._items.items():
            self.file(index, Markup("<ul>{}</ul>").format(Markup().join(items)))
        asides = []
        for index, html in self._texts.items():
            node = chapter.nodes[index]
            if node.type == "passage":
                opener = chapter.nodes[node.rules["of"]]
            else:
                opener = node if node.type == "puzzle" else node._replace(rules={})
            origin = self._numbers[self._earned.part_with(chapter, node.inside)]
            text = _as_paragraph(html) if index in self._phrases else html
            asides.append(Aside(self._numbers[Part(chapter.id, index)], origin, opener, text))
        return asides

    def _is_earned(self, index: int) -> bool:
        return Part(self._chapter.id, index) in self._earned.parts

    def _turn(self, index: int) -> Markup:
        return self._render("elements/turn", number=self._numbers[Part(self._chapter.id, index)])

    def _branch(self, name: str, /, when: list[int], html: Markup) -> Markup:
        if not self._is_earned(when[0]) or not html.strip():
            return self._render(name, when=when, html=html)
        if name == "elements/phrase":
            self._phrases.add(when[0])
            self.file(when[0], html)
            return self._render(name, when=when, html=self._turn(when[0]))
        self.file(when[0], html)
        return self._render("elements/earned-passage", node=when[0], turn=self._turn(when[0]))

    def _item(self, branches: list[int], html: Markup, **values: Any) -> Markup:
        """A branch's items gather in its section, and the first of them leaves the way there."""
        inner = max((at for at, index in enumerate(branches) if self._is_earned(index)), default=None)
        if inner is None:
            return self._render("elements/item", branches=branches, html=html, **values)
        index = branches[inner]
        items = self._items.setdefault(index, [])
        items.append(self._render("elements/item", branches=branches[inner + 1 :], html=html, **values))
        if items[1:]:
            return Markup()
        guard = self._render("elements/phrase", when=[index], html=self._turn(index))
        return self._item(branches[:inner], guard, **values)

    def _message(self, **values: Any) -> Markup:
        """When all that is said has to be earned, so has the speaker's name."""
        holders = {self._earned.part_with(self._chapter, index).node for index in values["when"] or ()}
        if not holders or not holders <= self._phrases:
            return self._render("elements/message", **values)
        for index in [phrase for phrase in self._phrases if phrase in holders]:
            self._phrases.remove(index)
            self.file(index, self._render("elements/message", **{**values, "text": self._texts[index]}))
        return self._render("elements/message", **{**values, "name": "…"})


def _as_paragraph(phrase: Markup) -> Markup:
    first = phrase.striptags()[:1]
    return Markup("<p>{}{}</p>").format("…" if first.islower() or first in ",;:" else "", phrase)
