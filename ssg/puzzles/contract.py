"""What a puzzle kind provides. Attempts, hints, results and storage are not its concern."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Formula
from ssg.diagnostics import Diagnostic
from ssg.elements.tag_options import Given
from ssg.fingerprint import fingerprint
from ssg.model import Json
from ssg.syntax.entries import Body, Option, TagEntry
from ssg.syntax.formula import is_wide
from ssg.syntax.tags import Tag, Token


@dataclass(frozen=True)
class Draft:
    """A puzzle as the author wrote it, less the tags that every kind shares."""

    reader: ChapterReader
    tag: Tag
    options: Given
    body: list[Token]


@dataclass(frozen=True)
class Written:
    """An answer that a reader writes out on paper."""

    accepted: Sequence[str]
    from_values: Sequence[str] = ()
    """Further answers, with the board's blanks in them. No check number can be worked out for these."""
    is_rounded: bool = False
    """Whether the reader has to round theirs to three significant figures first."""


@dataclass(frozen=True)
class Chosen:
    """An answer made of things that are on the page. The book prints a number beside each."""

    among: int
    """How many things there are in a group."""
    groups: Sequence[Sequence[int]]
    """For each group, the indexes of the right things in their right order."""
    is_unordered: bool = False
    """Whether they have no order, so that the reader takes their numbers from the lowest up."""


@dataclass(frozen=True)
class InParts:
    """An answer whose parts are checked one by one."""

    accepted: Sequence[Sequence[str]]
    """For each part."""
    bank: Sequence[str] = ()
    """The words to choose from, if they are not written out. The book prints a number beside each."""


class Computed(NamedTuple):
    """A part of an answer that a formula gives."""

    formula: Formula
    has_margin: bool = False

    def shown(self, figures: int = 6) -> Formula:
        """As a key gives it. More figures than a margin asks for would only be in the way."""
        tree = self.formula[1] if is_wide(self.formula) else self.formula
        if self.has_margin:
            return ["standard", tree, figures]
        return ["standard", tree] if is_wide(self.formula) else tree


class Doubt(NamedTuple):
    """A fault that a puzzle may have for some of the game's values, which `ssg check` looks for."""

    is_sound: Formula
    fault: Diagnostic


class Response(NamedTuple):
    """How a marked story notes a reader's answer, as a list of values, and how a teacher is told it."""

    field: str = ""
    """The part of the work that holds the values, if the work is not just those."""
    names: Mapping[str, str] = {}
    """What each value stands for, unless it is the reader's own text."""
    parts: Sequence[str] = ()
    """What each position stands for, if `judge` says of each whether it is wrong."""
    type: Literal["fill-in", "choice", "sequencing", "matching"] = "fill-in"
    """As learning platforms call it."""
    share: Literal["", "parts", "ticks"] = ""
    """What earns a share of the marks, if anything does."""

    @property
    def edition(self) -> int:
        """A byte that changes when the same values would mean another answer."""
        return int(fingerprint(dict(self.names), list(self.parts))[:2], 16) if self.names or self.parts else 0


def by_position(names: Iterable[str]) -> dict[str, str]:
    return {str(position): name for position, name in enumerate(names)}


@dataclass(frozen=True)
class Board:
    """What a kind makes of a draft."""

    data: Json
    """For the kind's script."""
    view: Mapping[str, Any]
    """For the kind's templates. Any `Content` in it reaches them as markup."""
    solution: Json
    """When this changes, readers' results and work in progress no longer count."""
    answer: list[str]
    """The solution in words, a line each, for the author."""
    workings: object = None
    """How it was made, in a type of the kind's own, for checks across puzzles. Readers never get it."""
    check: Written | Chosen | InParts | None = None
    """What a lone reader checks on paper. By default it is `answer`, written out."""
    is_sequence: bool = False
    """Whether the order of the lines of `answer` is the solution."""
    solvable: Formula | None = None
    """When there is a right answer to give, if that depends on the game. The puzzle then belongs to it."""
    fallible: Formula | None = None
    """The same for a wrong answer. Only `ssg check` is told."""
    values: Sequence[str] = ()
    """The facts that its answer is made from. `data` then holds `Filled` texts."""
    script: str = ""
    """For a variant that only some stories should carry, the name of its script under `kinds/`."""
    template: str = ""
    """The same for its templates and its stylesheet."""
    computed: Mapping[str, Computed] = field(default_factory=dict)
    """By the blank that stands for it in `answer` and `check`, which is a `{show}`."""
    doubts: Sequence[Doubt] = ()
    margin: str = ""
    """How far out an answer may be, for whoever marks it by hand."""
    response: Response | None = None
    """None if the work would tell a teacher nothing."""

    @property
    def blanks(self) -> dict[str, Formula]:
        """What has to be filled in for `answer` to be read."""
        values = {f"{{{fact}}}": ["get", fact] for fact in self.values}
        return values | {blank: one.shown() for blank, one in self.computed.items()}

    @property
    def on_paper(self) -> Written | Chosen | InParts:
        return self.check or Written([" ".join(self.answer)])


class Kind(NamedTuple):
    """Its entry in the table of tags is made from this and from what all puzzles share."""

    name: str
    help: str
    example: str
    """A whole puzzle. Messages show its opening tag."""
    read: Callable[[Draft], Board]
    """Reports each fault that it can read past, and raises `Problem` for one that it cannot."""
    options: tuple[Option, ...] = ()
    """Its own, in the order in which they must be written."""
    tags: tuple[TagEntry, ...] = ()
    """The tags in its body that it reads itself."""
    holds: Body = "markdown"
    """With `lines`, the body arrives as `line` tokens instead of Markdown blocks."""
    body_is_success: bool = False
    """Whether the whole body is the success passage when there is no `{success}`."""
    unlocks: bool = True
    """Whether its success passage may hold tags."""
    takes_any_results: bool = True
    """Whether `set` and `fail set` may repeat, and give a formula to a variable that is no number."""
    needs_prompt_to_be_a_tag: bool = False
    """Whether its name in braces is prose without one, as it was before the kind existed."""
    needs_closer: bool = False
    """The same without a closing tag."""
