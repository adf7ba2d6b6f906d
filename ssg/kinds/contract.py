"""What a puzzle kind provides. Attempts, hints, results and storage are not its concern."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ssg.model import Json
from ssg.syntax.options import TagReader
from ssg.syntax.tags import Tag, Token
from ssg.syntax.writer import Writer


@dataclass(frozen=True)
class Draft:
    """A puzzle as the author wrote it, less the tags that every kind shares."""

    writer: Writer
    tag: Tag
    options: Mapping[str, Any]
    body: list[Token]
    name: str
    """Its `{id}`, if it has one."""


@dataclass(frozen=True)
class Written:
    """An answer that a reader writes out on paper."""

    accepted: Sequence[str]


@dataclass(frozen=True)
class Chosen:
    """An answer made of things that are on the page. The book prints a number beside each."""

    among: int
    """How many things there are in a group."""
    groups: Sequence[Sequence[int]]
    """For each group, the indexes of the right things in their right order."""


@dataclass(frozen=True)
class Puzzle:
    data: Json
    """For the kind's script."""
    view: Mapping[str, Any]
    """For the kind's template."""
    solution: Json
    """When this changes, readers' results and work in progress no longer count."""
    answer: list[str]
    """The solution in words, a line each, for the author."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """For checks that look across puzzles. Readers never receive them."""
    check: Written | Chosen | None = None
    """What a lone reader checks on paper. By default it is `answer`, written out."""
    is_sequence: bool = False
    """Whether the order of the lines of `answer` is the solution."""

    @property
    def on_paper(self) -> Written | Chosen:
        return self.check or Written([" ".join(self.answer)])


@dataclass(frozen=True)
class Kind:
    name: str
    usage: str
    """An opening tag to show in errors."""
    read: Callable[[Draft], Puzzle]
    """Reports each fault that it can read past, and raises `Problem` for one that it cannot."""
    options: Mapping[str, Callable[[TagReader], Any]] = field(default_factory=dict)
    """Its own options, in the order in which they must be written."""
    tags: tuple[str, ...] = ()
    """Its own one-line tags."""
    raw_lines: bool = False
    """Whether the body arrives as `line` tokens instead of Markdown blocks."""
    body_is_success: bool = False
    """Whether the whole body is the success passage when there is no `{success}`."""
    unlocks: bool = True
    """Whether its success passage may hold tags."""
