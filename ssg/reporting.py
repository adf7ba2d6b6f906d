"""Diagnostics as people and programs read them."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ssg.diagnostics import Diagnostic, Place, Problem, Report, fold
from ssg.model import Json
from ssg.source.decoding import read_text
from ssg.source.story_files import normalized

_EXCERPT_WIDTH = 100
# A cause lists this many of the diagnostics that follow from it; the JSON and a check's report list all.
_MOST_FOLLOWERS = 5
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


def show(diagnostics: Iterable[Diagnostic]) -> Iterator[Shown]:
    lines_of = lru_cache(maxsize=1)(_lines_of)
    for found, followers in fold(diagnostics):
        file, line, column, _ = found.place
        text = lines_of(file)[line - 1 : line]
        excerpt = _excerpt(text[0], line, column) if text and text[0].strip() else []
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


def as_json(found: Diagnostic, source: Path) -> dict[str, Json]:
    def located(place: Place) -> dict[str, Json]:
        file = _relative(place.file, source.parent if source.is_file() else source)
        return {"file": file, "line": place.line, "column": place.column}

    cause = found.cause
    return {
        "severity": found.severity,
        "code": found.code,
        **located(found.place),
        "message": found.message,
        "cure": found.cure,
        **(found.route.as_json() if found.route else {"route": []}),
        **({"cause": {**located(cause.place), "message": cause.message}} if cause else {}),
    }


def tally(diagnostics: Iterable[Diagnostic]) -> str:
    severities = [found.severity for found in diagnostics]
    counts = [(severities.count(name), name) for name in ("error", "warning", "note")]
    return ", ".join(f"{count} {name}{'s' * (count != 1)}" for count, name in counts if count)


def _relative(file: str, folder: Path) -> str:
    try:
        return normalized(Path(os.path.relpath(file, folder)).as_posix())
    except ValueError:  # On another drive.
        return file


def _lines_of(file: str) -> list[str]:
    try:
        return read_text(file, Report()).split("\n")
    except Problem:
        return []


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
