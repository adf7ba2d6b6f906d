"""What a story is once it has been read. Every later stage works from these."""

import os
import pickle
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from ssg.content import Content, Link, Node
from ssg.content import Json as Json
from ssg.diagnostics import Diagnostic, Place

Ending = Literal["win", "lose"]
ReferenceKind = Literal[
    "chapter", "address", "media", "sound", "puzzle-name", "puzzle", "visit", "count", "clues", "note"
]
NUMERIC_TYPES = ("number", "percent", "age")
NOTEBOOK = "/notebook"
"""The id of that side page. No chapter's begins with a slash."""


class Trait(Enum):
    """What a chapter holds that the rest of the story goes by. Each brings the part that is its value."""

    CHOICE = "elements/choice"
    DRAW = "engine/draw"
    FORK = "elements/fork"
    GOTO = "engine/goto"
    ONCE = "engine/once"
    """A way on that remembers having been taken."""
    POOL = "elements/pool"
    PUZZLE = "parts/puzzle"
    RETURN = "elements/return"
    SCENE = "elements/scene"


_TRAITS_WITH_FACTS = frozenset((Trait.DRAW, Trait.FORK, Trait.ONCE, Trait.POOL, Trait.RETURN))


def visits_to(chapter: str) -> str:
    """The fact that counts how often the reader has left a chapter."""
    return f"visits:{chapter}"


BEFORE, DECIDED = "before:", "decided:"
"""How the facts begin that note an earlier value, and whether the condition of an `{if}` held."""


def before_fact(chapter: str, name: str) -> str:
    """The fact that has a variable's value from before the reader last arrived in a chapter."""
    return f"{BEFORE}{chapter}:{name}"


class NamedFile(NamedTuple):
    """A Markdown file that a setting names."""

    path: str
    place: Place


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
    decimals: int = 0
    """The most that its `min` or `max` is written with."""
    hidden: bool = False
    inventory: bool = False
    examine: NamedFile | None = None
    fault: Diagnostic | None = None
    """Set if its declaration is wrong, which is then the only error that its uses cause."""
    counts_visits: bool = False
    """Whether it is no author's variable, but stands for `VISITS` of the chapter with its name."""
    is_note: bool = False
    """Whether it is no author's variable, but notes how an `{if}` was decided or what `BEFORE` gives."""

    def member(self, option: str) -> str:
        """For a list, the fact of the yes/no variable that says whether it holds this."""
        return f"{self.fact}:{option}"

    @property
    def is_member(self) -> bool:
        return ":" in self.name and not (self.is_note or self.counts_visits)

    @property
    def fact(self) -> str:
        """Its key in the engine's state."""
        if self.is_note:
            return self.name
        return visits_to(self.name) if self.counts_visits else f"game:{self.name}"

    @property
    def side_page(self) -> str:
        """The id of what examining it shows."""
        return f"/examine/{self.name}"


class WrittenRule(NamedTuple):
    """An entry under `whenever`, whose condition has yet to be read."""

    condition: str
    place: Place
    to: str
    to_place: Place


class Rule(NamedTuple):
    condition: Json
    to: str
    place: Place
    label: str


class Timer(NamedTuple):
    minutes: float
    to: str
    """A chapter's id."""
    place: Place


class Marking(NamedTuple):
    passes_at: float | None = None
    """A percentage."""
    counts: str = "first"
    answers: bool = False
    form: str = ""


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
    maths: bool = False
    pictures: str = "fitted"
    gated: bool = False
    autostart: bool = False
    undo: bool = True
    titles: bool = True
    panel: bool = True
    header: NamedFile | None = None
    footer: NamedFile | None = None
    marking: Marking | None = None
    whenever: tuple[WrittenRule, ...] = ()
    timer: Timer | None = None
    notebook: NamedFile | None = None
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
    """Inline Markdown that has yet to be read."""

    source: str
    place: Place


class Reference(NamedTuple):
    """A name in one chapter that only the whole story can vouch for."""

    kind: ReferenceKind
    target: str
    place: Place
    anchor: str = ""
    assumed: bool = False
    """Whether it stands in an `{assumes}` or a `{knowable}`, which readers never evaluate."""
    joins_game: bool = True
    """Whether a puzzle that it names thereby belongs to the game."""


class Document(NamedTuple):
    heading: Content
    body: Content
    nodes: tuple[Node, ...]
    finale: int | None = None
    """In a chapter with forks, the node that is on show once all are answered."""
    is_only_framed: bool = False
    """Whether all its text is the story's header or footer."""


class PackedDocument:
    """Crosses between processes and builds as bytes, and is unpacked only if something asks for it."""

    __slots__ = ("_held", "resolved")

    def __init__(self, held: Document | bytes) -> None:
        self._held = held
        self.resolved: tuple[Resolution, tuple[Node, ...]] | None = None
        """Its nodes with those that a resolution adds, kept for as long as that is the one asked about."""

    def __reduce__(self) -> tuple[object, ...]:
        held = self._held
        return PackedDocument, (held if isinstance(held, bytes) else pickle.dumps(held, -1),)

    def open(self) -> Document:
        if isinstance(self._held, bytes):
            self._held = Document(*pickle.loads(self._held))
        return self._held


class Resolution(NamedTuple):
    """What the rest of the story decides about a chapter."""

    in_game: frozenset[int] = frozenset()
    """The puzzles and reveals whose results are facts of the game."""
    gated: frozenset[int] = frozenset()
    """The ways on that wait for its puzzles."""
    previous: str | None = None
    next: str | None = None
    dealt: frozenset[str] = frozenset()
    """Its grids whose clues stand elsewhere."""
    added: tuple[Node, ...] = ()
    """Nodes that stand in no content, and follow its own. Their indexes are yet to be given."""
    returns_to: tuple[str, ...] = ()
    """Where its `return` choices can lead."""
    is_returned_to: bool = False
    is_outside: bool = False
    """Whether it stands outside a linear story's order."""
    is_side_page: bool = False


class Chapter(NamedTuple):
    """Its own fields are all that other chapters need, so a rebuild leaves most documents packed."""

    id: str
    place: Place
    title: str
    plain_title: str
    """As plain Markdown reads it, which is how the first release did."""
    ending: Ending | None
    sheet: str | None
    sound: str | None
    """The path of what loops while it shows."""
    pictures: str | None
    """Its own setting, if it has one."""
    anchors: frozenset[str]
    references: tuple[Reference, ...]
    traits: frozenset[Trait]
    kinds: frozenset[str]
    """Those of its puzzles."""
    parts: frozenset[str]
    """The other scripts and styles that it needs, such as `kinds/order`. Only rendering reads these."""
    targets: tuple[str, ...]
    """Where its links and choices lead."""
    clues: Mapping[str, list[Wording]]
    """Those of each of its named grids."""
    inputs: tuple[tuple[str, bytes], ...]
    """The path and digest of every file that went into it, its own first."""
    included_files: frozenset[str]
    """As places name them."""
    packed: PackedDocument
    resolution: Resolution = Resolution()

    @property
    def document(self) -> Document:
        return self.packed.open()

    @property
    def nodes(self) -> tuple[Node, ...]:
        kept = self.packed.resolved
        if kept is None or kept[0] is not self.resolution:
            kept = self.packed.resolved = self.resolution, self._resolved_nodes()
        return kept[1]

    def _resolved_nodes(self) -> tuple[Node, ...]:
        nodes, following = self.document.nodes, self.resolution.next
        if following is not None:
            nodes += (Link(len(nodes), self.document.finale, self.start, "Next", following, is_next=True),)
        return nodes + tuple(
            replace(node, index=at) for at, node in enumerate(self.resolution.added, len(nodes))
        )

    @property
    def path(self) -> str:
        """Of the file that holds it, from the story's folder."""
        return self.inputs[0][0]

    @property
    def start(self) -> Place:
        return Place(*self.place[:3])

    @property
    def ends(self) -> bool:
        """Whether it is an ending, marked as one or simply without a way on."""
        goes_on = self.targets or self.resolution.next or self.has_return or self.resolution.is_side_page
        return self.ending is not None or not goes_on

    @property
    def has_return(self) -> bool:
        return Trait.RETURN in self.traits

    def resolved(self, **decided: Json) -> "Chapter":
        return self._replace(resolution=self.resolution._replace(**decided))


References = Mapping[ReferenceKind, list[tuple[str, Reference]]]
"""By kind, each with the id of its chapter."""


def references_in(chapters: Mapping[str, Chapter]) -> References:
    found: References = defaultdict(list)
    for chapter in chapters.values():
        for reference in chapter.references:
            found[reference.kind].append((chapter.id, reference))
    return found


class Files(Protocol):
    @property
    def root(self) -> Path: ...

    def read(self, path: str, place: Place) -> bytes: ...

    def names_beside(self, path: str) -> list[str]: ...


@dataclass(frozen=True)
class Story:
    files: Files
    settings: Settings
    id: str
    title: str
    linear: bool
    chapters: Mapping[str, Chapter]
    """In reading order, beginning with the first chapter."""
    references: References
    dealt: Mapping[str, list[Wording]]
    """By grid, the clues that `{clues}` stands for."""
    whenever: tuple[Rule, ...] = ()
    side_pages: Mapping[str, Chapter] = field(default_factory=dict)
    """The notebook and the examined items, which are read as chapters are but are never gone to."""
    former_id: str | None = None
    """The id that the first release made for it, if that was another."""

    @cached_property
    def variables(self) -> dict[str, Variable]:
        """By fact: the author's, with a list as its members, and those for `VISITS` and for notes."""
        places = {one.target: one.place for _, one in self.references["count"]}
        counters = (
            Variable(name, "number", places[name], start=0, hidden=True, counts_visits=True)
            for name in sorted(places)
        )
        own = (one for one in self.settings.variables.values() if one.type != "list")
        notes = (self._note(one) for _, one in self.references["note"])
        return {variable.fact: variable for variable in (*own, *counters, *notes)}

    def _note(self, reference: Reference) -> Variable:
        fact, place = reference.target, reference.place
        if fact.startswith(DECIDED):
            return Variable(fact, "yesno", place, hidden=True, is_note=True)
        noted = self.settings.variables[fact.rpartition(":")[2]]
        written = f"BEFORE({noted.fact})"
        return replace(
            noted, name=fact, label=written, hidden=True, inventory=False, examine=None, is_note=True
        )

    @property
    def first(self) -> Chapter:
        return next(iter(self.chapters.values()))

    @property
    def nodes(self) -> Iterator[Node]:
        return (node for chapter in self.chapters.values() for node in chapter.nodes)

    def referred_to(self, kind: ReferenceKind, assumed_too: bool = True) -> set[str]:
        return {one.target for _, one in self.references[kind] if assumed_too or not one.assumed}

    def chapter_at(self, place: Place) -> Chapter | None:
        """The one that holds a place, or else the first that includes its file."""
        holding = (one for one in self._by_file.get(place.file, ()) if one.place.holds(place))
        including = (one for one in self.chapters.values() if place.file in one.included_files)
        return next(chain(holding, including), None)

    def where(self, place: Place) -> str:
        """For a message: its file, from the story's folder, and its line."""
        return f"{Path(os.path.relpath(place.file, self.files.root)).as_posix()}, line {place.line}"

    @cached_property
    def _by_file(self) -> dict[str, list[Chapter]]:
        by_file = defaultdict(list)
        for chapter in self.chapters.values():
            by_file[chapter.place.file].append(chapter)
        return by_file

    @cached_property
    def keeps_facts(self) -> bool:
        """Whether a game of it has more to remember than the chapter."""
        in_game = (
            one.resolution.in_game or one.traits & _TRAITS_WITH_FACTS for one in self.chapters.values()
        )
        visits = self.referred_to("visit", assumed_too=False)
        settings = self.settings
        is_equipped = settings.variables or settings.timer or settings.notebook or settings.marking
        return bool(is_equipped or self.whenever or visits or self.references["note"] or any(in_game))

    @property
    def is_book(self) -> bool:
        """Whether it is simply read from front to back, so that a bookmark is all that it saves."""
        return self.linear and self.settings.undo and not self.keeps_facts
