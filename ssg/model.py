"""What a story is once it has been read. Every later stage works from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ssg.diagnostics import Place

Json = Any
Ending = Literal["win", "lose"]
ReferenceKind = Literal["chapter", "address", "media", "puzzle-name"]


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
    labels: Mapping[str, str] = field(default_factory=dict)
    places: Mapping[str, Place] = field(default_factory=dict)
    """Where each key stands, for later errors. A nested key reads `labels.Hint`."""


@dataclass(frozen=True, slots=True)
class Node:
    """One thing in a chapter that the engine acts on, such as a link or a puzzle."""

    type: str
    place: Place
    inside: int | None
    """The index of the passage that must be on show for this node to be."""
    rules: Mapping[str, Json]
    """What the engine needs to know; readers receive it."""
    label: str = ""
    notes: Mapping[str, Json] = field(default_factory=dict)
    """What only the author sees."""


class Reference(NamedTuple):
    """A name in one chapter that only the whole story can vouch for."""

    kind: ReferenceKind
    target: str
    place: Place
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class Chapter:
    id: str
    file: str
    title: str
    title_html: str
    html: str
    ending: Ending | None
    nodes: tuple[Node, ...]
    anchors: frozenset[str]
    references: tuple[Reference, ...]
    parts: frozenset[str]
    """The optional scripts and styles that it needs, such as `kinds/order`."""


@dataclass(frozen=True)
class Story:
    root: Path
    settings: Settings
    id: str
    title: str
    linear: bool
    chapters: Mapping[str, Chapter]
    """In reading order, beginning with the first chapter."""

    @property
    def first(self) -> Chapter:
        return next(iter(self.chapters.values()))
