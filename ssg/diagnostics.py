"""Problems in a story: where each is, what is wrong and how to cure it."""

import difflib
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

Item = TypeVar("Item")
Severity = Literal["error", "warning", "note"]
_GRAVITY = {"error": 0, "warning": 1, "note": 2}


class Place(NamedTuple):
    """A stretch of a file, counted from 1. The path is as the author would type it."""

    file: str
    line: int = 1
    column: int = 1
    end: tuple[int, int] = (0, 0)
    """The line and column just past it. A mere position has none."""

    def holds(self, other: "Place") -> bool:
        return self.file == other.file and self[1:3] <= other[1:3] < self.end

    def shifted(self, columns: int) -> "Place":
        return Place(self.file, self.line, self.column + columns)


class WayThere(Protocol):
    """How a reader gets to a fault that shows only in play."""

    def lines(self) -> list[str]: ...

    def as_json(self) -> dict[str, Any]: ...


class Cause(NamedTuple):
    """The slip that one or more diagnostics follow from."""

    place: Place
    message: str
    cure: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Severity
    code: str
    place: Place
    message: str
    cure: str
    route: WayThere | None = field(default=None, compare=False)
    cause: Cause | None = field(default=None, compare=False)


class Folded(NamedTuple):
    """One thing to mend, and what follows from it, gravest first."""

    head: Diagnostic
    followers: list[Diagnostic]


def fold(diagnostics: Iterable[Diagnostic]) -> list[Folded]:
    """Gathers diagnostics under their causes. A cause is as grave as the worst that follows from it."""
    groups: dict[Cause | Diagnostic, list[Diagnostic]] = {}
    for found in diagnostics:
        groups.setdefault(found.cause or found, []).append(found)
    folded = []
    for cause, members in groups.items():
        members.sort(
            key=lambda found: (_GRAVITY[found.severity], found.route is not None, found.place != cause.place)
        )
        worst = members[0]
        if isinstance(cause, Diagnostic) or (worst.place == cause.place and not worst.route):
            folded.append(Folded(worst, members[1:]))
        else:
            folded.append(Folded(Diagnostic(worst.severity, worst.code, *cause), members))
    # Mending a cause can take away much of the rest, so those come first.
    return sorted(
        folded, key=lambda group: _GRAVITY[group.head.severity] if group.followers else len(_GRAVITY)
    )


class Problem(Exception):
    """An error that ends the reading of one tag, setting or file. `Report.catching` records it."""

    def __init__(self, code: str, place: Place, message: str, cure: str, cause: Cause | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code, place, message, cure, cause=cause)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process hands it back whole."""
        return Problem.repeating, (self.diagnostic,)

    @classmethod
    def repeating(cls, found: Diagnostic) -> "Problem":
        """Stops the reading for a fault that is known already. A report holds it once."""
        return cls(found.code, found.place, found.message, found.cure, found.cause)


class WrongCall(Exception):
    """The command line is at fault, not the story."""


class Report:
    """Collects every problem of a run, each once."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}

    def error(self, code: str, place: Place, message: str, cure: str) -> None:
        self._found[Diagnostic("error", code, place, message, cure)] = None

    def warning(self, code: str, place: Place, message: str, cure: str) -> None:
        self._found[Diagnostic("warning", code, place, message, cure)] = None

    def note(self, code: str, place: Place, message: str, cure: str) -> None:
        self._found[Diagnostic("note", code, place, message, cure)] = None

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        self._found.update(dict.fromkeys(diagnostics))

    def read_all(self, items: Iterable[Item], read: Callable[[Item], None]) -> None:
        """Reports the fault of every item, and then stops the reading if there was one."""
        first = None
        for item in items:
            try:
                read(item)
            except Problem as problem:
                self._found[problem.diagnostic] = None
                first = first or problem
        if first:
            raise first

    def has(self, code: str, place: Place) -> bool:
        return any(found.code == code and found.place == place for found in self._found)

    def raise_first(self, code: str) -> None:
        for found in self:
            if found.code == code and found.severity == "error":
                raise Problem.repeating(found)

    def drop(self, code: str, files: Container[str]) -> None:
        self._found = {
            found: None for found in self._found if found.code != code or found.place.file not in files
        }

    def gather_repeats(self, codes: Container[str]) -> None:
        """Where these say the same in several places, the first becomes the cause of them all."""
        alike: dict[str, list[Diagnostic]] = {}
        for found in (one for one in self if one.code in codes and not one.cause):
            alike.setdefault(found.message, []).append(found)
        for first, *rest in alike.values():
            for found in (first, *rest) if rest else ():
                del self._found[found]
                self._found[replace(found, cause=Cause(first.place, first.message, first.cure))] = None

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self._found[problem.diagnostic] = None

    def fails(self, strict: bool = False) -> bool:
        failing = ("error", "warning") if strict else ("error",)
        return any(found.severity in failing for found in self._found)

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(sorted(self._found, key=lambda found: found.place))


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    if word.casefold() in by_folded:
        return by_folded[word.casefold()]
    matches = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A cure for a name that does not exist: the nearest one, else `otherwise`, else the full list."""
    names = list(known)
    if match := nearest(word, names):
        return f'Did you mean "{match}"?'
    return otherwise or f"Use one of: {', '.join(names)}."
