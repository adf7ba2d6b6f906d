"""Turns content into markup, through a theme's templates. Rendering changes nothing that it is given."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from ssg.content import Content, Element
from ssg.elements.media import Media
from ssg.model import Chapter
from ssg.puzzles.puzzle import Puzzle
from ssg.render.embedding import Shape
from ssg.render.templates import ThemeTemplates


class Medium:
    """One chapter on the screen. Paper overrides what it draws differently."""

    def __init__(self, chapter: Chapter, templates: ThemeTemplates, shapes: Mapping[str, Shape]) -> None:
        self.chapter = chapter
        self.templates = templates
        self._shapes = shapes

    def render(self, content: Content) -> Markup:
        return Markup(
            "".join([piece if isinstance(piece, str) else self.element(piece) for piece in content])
        )

    def element(self, element: Element) -> str:
        values = self.view(element)
        return self.fill(element.template, element, values) if element.template else values.get("html", "")

    def view(self, element: Element) -> dict[str, Any]:
        values = element.view()
        if isinstance(element, Puzzle) and element.name in self.chapter.resolution.dealt:
            values["clues"] = []
        if isinstance(element, Media):
            return {**values, "shape": self._shapes.get(element.key or "", Shape())}
        return {name: self._rendered(value) for name, value in values.items()}

    def fill(self, template: str, element: Element, values: dict[str, Any]) -> Markup:
        return self.templates(template, **values)

    def _rendered(self, value: Any) -> Any:
        """The value, with markup for any content in it."""
        if not isinstance(value, tuple | list | dict):
            return value
        if isinstance(value, Content):
            return self.render(value)
        if isinstance(value, dict):
            return {name: self._rendered(item) for name, item in value.items()}
        items = map(self._rendered, value)
        return value._make(items) if hasattr(value, "_make") else list(items)
