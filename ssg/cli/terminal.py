"""Printing diagnostics and progress to the terminal."""

import shutil
import sys
import time
from collections.abc import Iterable

import click

from ssg.diagnostics import Diagnostic
from ssg.reporting import show
from ssg.source.volumes import DISK

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for shown in show(diagnostics, DISK):
        heading = click.style(f"{shown.severity}[{shown.code}]", fg=_COLOURS[shown.severity], bold=True)
        lines = [
            f"{shown.where}: {heading}: {shown.message}",
            *shown.excerpt,
            *(f"        {step}" for step in shown.route),
            f"      = {shown.cure}",
            *["        Because of this:"] * bool(shown.followers),
            *(f"          {line}" for line in shown.followers),
            "",
        ]
        click.echo("\n".join(lines), err=True)


class Status:
    """Progress, once the work has taken a while: in place at a terminal, else a line now and then."""

    def __init__(self) -> None:
        self._in_place = sys.stderr.isatty()
        self._due = 0.0
        self._width = 0

    def show(self, text: str) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (0.1 if self._in_place else 5)
        if self._in_place:
            text = text[: shutil.get_terminal_size().columns - 1]
            click.echo(f"\r{text:{self._width}}", nl=False, err=True)
            self._width = len(text)
        else:
            click.echo(text, err=True)

    def __enter__(self) -> "Status":
        self._due, self._width = time.monotonic() + (0.5 if self._in_place else 2), 0
        return self

    def __exit__(self, *_error: object) -> None:
        if self._width:
            click.echo(f"\r{'':{self._width}}\r", nl=False, err=True)
