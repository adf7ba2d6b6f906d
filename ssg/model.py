"""What a story is once it has been read. Every later stage works from these."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ssg.diagnostics import Diagnostic, Place

Json = Any
Ending = Literal["win", "lose"]
ReferenceKind = Literal["chapter", "address", "media", "puzzle-name", "puzzle", "visit", "clues"]
NUMERIC_TYPES = ("number", "percent", "age")


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    place: Place
    start: str | float | bool | None = None
    """None for one that does not exist until it is assigned."""
    label: str = ""
    options: tuple[str, ...] = ()
    min: float | None = None
    max: float | None = None
    hidden: bool = False
    inventory: bool = False
    fault: Diagnostic | None = None
    """Set if its declaration is wrong, which is then the only error that its uses cause."""

    @property
    def fact(self) -> str:
        """Its key in the engine's state."""
        return f"game:{self.name}"


@dataclass(frozen=True)
class Settings:
    """The contents of `story.yaml`. None leaves a value to be worked out from the chapters."""

    title: str | None = None
    author: str = ""
    id: str | None = None
    description: str = ""
    cover: str | None = None
    language: str = "en"
    theme: str = "base"
    start: str | None = None
    linear: bool | None = None
    html: bool = False
    gated: bool = False
    autostart: bool = False
    variables: Mapping[str, Variable] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    player: Mapping[str, str] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    """Where each key stands, for later errors. A nested key reads `labels.Hint`."""


@dataclass(frozen=True)
class Player:
    """Someone who gets a packet of their own."""

    fields: Mapping[str, str]
    earlier: tuple[str, ...]
    """The names above theirs in the list."""
    shares: Mapping[str, list[int]]
    """By grid, the indexes of their clues."""

    @property
    def name(self) -> str:
        return self.fields["name"]


class Wording(NamedTuple):
    """Inline Markdown that has yet to be written."""

    source: str
    place: Place


class Node(NamedTuple):
    """One thing in a chapter that the engine acts on, such as a link or a puzzle."""

    type: str
    place: Place
    inside: int | None
    """The index of the passage that must be on show for this node to be."""
    rules: Mapping[str, Json]
    """What the engine needs to know; readers receive it."""
    label: str = ""
    notes: Mapping[str, Json] = {}
    """What only the author sees."""


class Reference(NamedTuple):
    """A name in one chapter that only the whole story can vouch for."""

    kind: ReferenceKind
    target: str
    place: Place
    anchor: str = ""
    assumed: bool = False
    """Whether it stands in an `{assumes}`, which must not change how the story plays."""


class Chapter(NamedTuple):
    id: str
    file: str
    title: str
    title_html: str
    html: str
    ending: Ending | None
    sheet: str | None
    nodes: tuple[Node, ...]
    anchors: frozenset[str]
    references: tuple[Reference, ...]
    parts: frozenset[str]
    """The optional scripts and styles that it needs, such as `kinds/order`."""
    reads_files: bool
    """Whether anything but its own file went into it."""

    @property
    def ends(self) -> bool:
        """Whether it is an ending, marked as one or simply without a way on."""
        return self.ending is not None or not any("to" in node.rules for node in self.nodes)


def referred_to(chapters: Mapping[str, Chapter], kind: ReferenceKind) -> set[str]:
    return {one.target for chapter in chapters.values() for one in chapter.references if one.kind == kind}


@dataclass(frozen=True)
class Story:
    root: Path
    settings: Settings
    id: str
    title: str
    linear: bool
    chapters: Mapping[str, Chapter]
    """In reading order, beginning with the first chapter."""
    dealt: Mapping[str, list[Wording]]
    """By grid, the clues that `{clues}` stands for."""

    @property
    def first(self) -> Chapter:
        return next(iter(self.chapters.values()))

    @property
    def nodes(self) -> Iterator[Node]:
        return (node for chapter in self.chapters.values() for node in chapter.nodes)

    @cached_property
    def keeps_facts(self) -> bool:
        """Whether a game of it has more to remember than the chapter."""
        visits = (
            ref.kind == "visit" and not ref.assumed
            for chapter in self.chapters.values()
            for ref in chapter.references
        )
        in_game = (node.type == "draw" or "game" in node.rules for node in self.nodes)
        return bool(self.settings.variables) or any(visits) or any(in_game)

    @property
    def is_book(self) -> bool:
        """Whether it is simply read from front to back, so that a bookmark is all that it saves."""
        return self.linear and not self.keeps_facts
