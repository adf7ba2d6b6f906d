"""Printing diagnostics to the terminal."""

from collections.abc import Iterable

import click

from ssg.diagnostics import Diagnostic
from ssg.reporting import show

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for shown in show(diagnostics):
        heading = click.style(f"{shown.severity}[{shown.code}]", fg=_COLOURS[shown.severity], bold=True)
        lines = [f"{shown.where}: {heading}: {shown.message}", *shown.excerpt, f"      = {shown.cure}", ""]
        click.echo("\n".join(lines), err=True)
