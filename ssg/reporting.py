"""Diagnostics as people and programs read them."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ssg.diagnostics import Diagnostic, Place, Problem, Report, fold
from ssg.model import Json
from ssg.source.story_files import normalized
from ssg.source.volumes import Location, Volume
from ssg.syntax.scanner import QUOTED

_EXCERPT_WIDTH = 100
# A cause lists this many of the diagnostics that follow from it; the JSON and a check's report list all.
_MOST_FOLLOWERS = 5
_THING = "|".join(
    (
        r'(?<=[\s(]["“„])[^"“”]+(?=["“”])',
        rf"\{{(?:{QUOTED}|[^{{}}])*+\}}",
        QUOTED,
        r"!?\[[^][]*\]\([^()]*\)",
        r"\S(?:[\w./:-]*\w)?",
    )
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Shown(NamedTuple):
    """A diagnostic laid out for a terminal or the preview's error page."""

    severity: str
    where: str
    code: str
    message: str
    excerpt: list[str]
    cure: str
    route: list[str]
    followers: list[str]


def show(diagnostics: Iterable[Diagnostic], volume: Volume) -> Iterator[Shown]:
    line_at = line_finder(volume)
    for found, followers in fold(diagnostics):
        text = line_at(found.place)
        excerpt = _excerpt(text, found.place.line, found.place.column) if text.strip() else []
        yield Shown(
            found.severity,
            _where(found.place),
            found.code,
            _printable(found.message),
            excerpt,
            _printable(found.cure),
            [_printable(step) for step in found.route.lines()] if found.route else [],
            _follower_lines(followers),
        )


def _where(place: Place) -> str:
    path = _relative(place.file, Path())
    return f"{place.file if path.startswith('../../') else path}:{place.line}:{place.column}"


def _follower_lines(followers: list[Diagnostic]) -> list[str]:
    lines = []
    for found in followers[:_MOST_FOLLOWERS]:
        lines.append(f"{_where(found.place)}: {found.severity}[{found.code}]: {found.message}")
        lines += (f"  {step}" for step in (found.route.lines() if found.route else ()))
    rest = followers[_MOST_FOLLOWERS:]
    return [*map(_printable, lines)] + [f"… and {tally(rest)} more, which --format json lists"] * bool(rest)


def as_json(diagnostics: Iterable[Diagnostic], source: Location) -> Iterator[dict[str, Json]]:
    folder, line_at = source.folder().path, line_finder(source.volume)

    def located(place: Place) -> dict[str, Json]:
        return {"file": _relative(place.file, folder), "line": place.line, "column": place.column}

    for found in diagnostics:
        cause, (end_line, end_column) = found.cause, _end_of(found.place, line_at(found.place))
        yield {
            "severity": found.severity,
            "code": found.code,
            **located(found.place),
            "end_line": end_line,
            "end_column": end_column,
            "message": found.message,
            "cure": found.cure,
            **(found.route.as_json() if found.route else {"route": []}),
            **({"cause": {**located(cause.place), "message": cause.message}} if cause else {}),
        }


def _end_of(place: Place, line: str) -> tuple[int, int]:
    """For a mere position, it is that of the tag, the quoted text or the word that begins there."""
    if all(place.end):
        return place.end
    thing = re.compile(_THING).match(line, place.column - 1)
    return place.line, thing.end() + 1 if thing else place.column


def tally(diagnostics: Iterable[Diagnostic]) -> str:
    severities = [found.severity for found in diagnostics]
    counts = [(severities.count(name), name) for name in ("error", "warning", "note")]
    return ", ".join(f"{count} {name}{'s' * (count != 1)}" for count, name in counts if count)


def _relative(file: str, folder: Path) -> str:
    try:
        return normalized(Path(os.path.relpath(file, folder)).as_posix())
    except ValueError:  # On another drive.
        return file


def line_finder(volume: Volume) -> Callable[[Place], str]:
    """It gives nothing for a line that cannot be had."""

    @lru_cache(maxsize=1)
    def lines_of(file: str) -> list[str]:
        try:
            return Location(Path(file), volume).text(Report()).split("\n")
        except Problem:
            return []

    return lambda place: "".join(lines_of(place.file)[place.line - 1 : place.line])


def _printable(text: str) -> str:
    """An author's text must not be able to steer the terminal."""
    return _CONTROLS.sub(" ", text)


def _excerpt(text: str, line: int, column: int) -> list[str]:
    start = max(0, column - _EXCERPT_WIDTH // 2) if len(text) > _EXCERPT_WIDTH else 0
    end = start + _EXCERPT_WIDTH
    before = "…" * bool(start) + text[start : column - 1]
    shown = before + text[column - 1 : end] + "…" * (len(text) > end)
    width = sum(
        2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in before
    )
    return [f"{line:>5} | {_printable(shown)}", f"      | {' ' * width}^"]
