"""What a chapter is made of once it has been read: finished markup, and typed elements within it.

None of it changes after reading, and none of it belongs to a medium. The elements themselves are
defined beside their tags, in `elements/` and `kinds/`.
"""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar, dataclass_transform

from ssg.diagnostics import Place

Json = Any
SomeElement = TypeVar("SomeElement", bound="Element")
Formula = Any
"""A number, text, true or false, or a list of an operation's name and its operands."""
Assignment = dict[str, Any]
"""A `fact`, and the formula of its `value`."""

COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Content(tuple["str | Element", ...]):
    """A run of a chapter. Each `str` is HTML that is the same on screen and on paper."""

    __slots__ = ()

    @property
    def is_blank(self) -> bool:
        return all(isinstance(piece, str) and not piece.strip() for piece in self)

    def walk(self) -> Iterator["str | Element"]:
        """Every piece at any depth, outermost first."""
        for piece in self:
            yield piece
            if not isinstance(piece, str):
                for inner in contents_in(piece.view()):
                    yield from inner.walk()


NOTHING = Content()


def contents_in(value: object) -> Iterator[Content]:
    if isinstance(value, Content):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from contents_in(item)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def element(cls: type[SomeElement]) -> type[SomeElement]:
    """A frozen dataclass that inherits what it can, since making methods for each is slow at start-up."""
    return dataclass(frozen=True, eq=False, repr=False)(cls)


@element
class Element:
    """Something that each medium draws in its own way."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({values})"

    @property
    def template(self) -> str | None:
        """Its name in a theme. None if only its `html` shows, or nothing."""
        return None

    def view(self) -> dict[str, Any]:
        """What its template is given. A medium renders each `Content` in it first."""
        return dict(vars(self))


@element
class Node(Element):
    """An element that the engine acts on, such as a link or a puzzle."""

    type: ClassVar[str]
    """Its name in the runtime's `nodeTypes`."""
    lasts_a_visit: ClassVar[bool] = False
    """Whether it keeps facts that leaving the chapter clears, unless `return` can lead back."""

    index: int
    """Its position among its chapter's nodes, where it follows whatever decides if it shows."""
    inside: int | None
    """The index of the passage that must be on show for this node to be."""
    place: Place
    label: str
    """What a route or the map calls it."""

    def view(self) -> dict[str, Any]:
        return {"node": self.index}

    @property
    def rules(self) -> dict[str, Json]:
        """What the engine needs to know, which readers receive."""
        return {name: value for name, value in self._rules().items() if value not in (None, "", ())}

    def _rules(self) -> dict[str, Json]:
        raise NotImplementedError

    @property
    def target(self) -> str | None:
        """The chapter that it leads to."""
        return None

    @property
    def test(self) -> Formula | None:
        """The condition on it."""
        return None

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        """All that it can make."""
        return ()

    @property
    def formulas(self) -> list[Formula]:
        """All that it works out."""
        return [self.test, *(assignment["value"] for assignment in self.assignments)]

    @property
    def changed(self) -> list[str]:
        """The variables that it can change, as facts."""
        return [assignment["fact"] for assignment in self.assignments]

    @property
    def result_name(self) -> str:
        """What `SOLVED` knows it by, if anything."""
        return ""

    @property
    def needs_game(self) -> bool:
        """Whether it is a step or changes a fact, so that whatever unlocks it belongs to the game."""
        return bool(self.target or self.assignments)


@element
class Link(Node):
    """A link to another chapter. A linear story's Next is one too, though it stands in no content."""

    type = "link"

    to: str
    anchor: str = ""
    text: Content = NOTHING
    href: str = ""
    title: str = ""
    is_next: bool = False
    worded: Formula | None = None
    """What must hold for it to have any words, if it may have none."""

    @property
    def template(self) -> str:
        return "prose/link"

    def view(self) -> dict[str, Any]:
        return {"node": self.index, "href": self.href, "title": self.title, "text": self.text}

    def _rules(self) -> dict[str, Json]:
        return {"to": self.to, "anchor": self.anchor, "next": self.is_next or None, "worded": self.worded}

    @property
    def target(self) -> str:
        return self.to


def operations(tree: Formula) -> Iterator[list[Formula]]:
    """Every operation in a formula, outermost first."""
    if isinstance(tree, list):
        yield tree
        for operand in tree[1:]:
            yield from operations(operand)


def facts_read(tree: Formula) -> list[str]:
    return list(dict.fromkeys(step[1] for step in operations(tree) if step[0] in ("get", "EXISTS")))


def results(tree: Formula) -> list[Formula]:
    """The values and variables that a formula can come to, seeing through IF and IFERROR."""
    if isinstance(tree, list) and tree[0] in ("IF", "IFERROR"):
        return results(tree[-2]) + results(tree[-1])
    return [tree]
