"""What `ssg.api` gives back. docs/programmers/api.md says which of it is public."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from ssg.diagnostics import Place, Report, Severity, WrongCall
from ssg.reporting import as_json
from ssg.source.volumes import Location
from ssg.stamps import as_published


class Diagnostic(NamedTuple):
    """The fields of one in the commands' JSON."""

    severity: Severity
    code: str
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    message: str
    cure: str
    route: list[dict[str, Any]]
    start_rolls: Sequence[int] = ()
    shortest: bool = True
    cause: dict[str, Any] | None = None


class Result:
    def __init__(self, source: Location, command: str, strict: bool) -> None:
        self.source = source
        self.command = command
        self.strict = strict
        self.report = Report()
        self.pages: Mapping[str, Sequence[bytes]] = {}
        """Each file in pieces, and without its stamp. Joined, a long story would take twice the memory."""
        self.wrong_call: WrongCall | None = None
        self.diagnostics: list[Diagnostic] = []

    @property
    def ok(self) -> bool:
        return not self.report.fails(self.strict)

    @cached_property
    def files(self) -> dict[str, bytes]:
        pages = self.pages if self.ok else {}
        return {path: b"".join(as_published(pieces, path, self.command)) for path, pieces in pages.items()}

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Whatever goes wrong within becomes a diagnostic."""
        try:
            with self.report.catching():
                yield
        except WrongCall as wrong:
            self.wrong_call = wrong
            cure = "Give the path of a story's folder or Markdown file."
            self.report.error("no-chapters", Place(str(self.source)), str(wrong), cure)
        self.diagnostics = [Diagnostic(**fields) for fields in as_json(self.report, self.source)]

    def as_json(self) -> dict[str, Any]:
        return {"diagnostics": list(as_json(self.report, self.source))}
