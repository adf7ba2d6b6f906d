"""The `ssg` command."""

import gc
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from ssg import api
from ssg.cli.terminal import Status, print_diagnostics
from ssg.diagnostics import Place, Problem, WrongCall
from ssg.native.host import command_host
from ssg.native.output import publish, refuse_overlap, write_files
from ssg.render.page import PAGE
from ssg.reporting import tally
from ssg.results import Result
from ssg.runner import Runner
from ssg.source.story_files import normalized
from ssg.source.volumes import Location
from ssg.starters import TEMPLATES, starter_files, title_for

_PATH = click.Path(path_type=Path, readable=False)
_source = click.argument("source", type=_PATH, default="content")
_out = click.option(
    "-o", "--out", type=_PATH, default="build", show_default=True, help="The folder to write to."
)
_strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
_format = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", help="json prints one object."
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except WrongCall as wrong:
            click.echo(f"Error: {wrong}", err=True)
            ctx.exit(2)
        except Problem as problem:
            print_diagnostics([problem.diagnostic])
            ctx.exit(1)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A build keeps nearly all that it makes, so looking for garbage only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _refuse_wrong_call(result: Result) -> None:
    if result.wrong_call:
        raise result.wrong_call


def _publish(result: Result, out: Path) -> None:
    _refuse_wrong_call(result)
    waiting = f"Waiting for another ssg to finish writing to {out}."
    if result.ok:
        with result.report.catching():
            publish(out, result.pages, result.command, partial(click.echo, waiting, err=True))


def _stop_if_failed(result: Result) -> None:
    print_diagnostics(result.report)
    if not result.ok:
        click.echo(f"Nothing was written: {tally(result.report)}.", err=True)
        sys.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="story-ssg", prog_name="ssg")
def main() -> None:
    """Turn Markdown with puzzle tags into one HTML file."""


@main.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--template", type=click.Choice(TEMPLATES), default="story", help="What to start from.")
def new(folder: Path, template: str) -> None:
    """Start a small working story in DIR/content."""
    content = folder / "content"
    if os.path.lexists(content) and (not content.is_dir() or any(content.iterdir())):
        raise WrongCall(f"{content} already exists, and nothing in it was touched. Choose another folder.")
    files = starter_files(template, title_for(normalized(folder.resolve().name)))
    write_files({content / name: [text.encode()] for name, text in files.items()})
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Made a story in {content}. To see it:\n\n  cd {place}\n  ssg serve --open")


@main.command()
@_source
@_out
@_strict
@click.option("--no-cache", is_flag=True, help="Reuse nothing from an earlier build.")
@click.option("--media-folder", is_flag=True, help="Write pictures, sound and video to OUT/media.")
@_format
def build(source: Path, out: Path, strict: bool, no_cache: bool, media_folder: bool, style: str) -> None:
    """Build SOURCE (default: content) into OUT/index.html."""
    refuse_overlap(source, out)
    with Status() as status, _no_garbage_collection():
        runner = Runner(command_host(status.show, keeps_results=not no_cache), stores_chapters=True)
        result = api.build(source, strict=strict, media_folder=media_folder, runner=runner)
        del runner  # With the chapters gone, the collector has little to look at when it resumes.
    keys = (*out.glob("answers.html"), *out.glob("*/answers.html")) if result.ok else ()
    _publish(result, out)
    for key in keys:
        message = "This answer key is in the folder that you are about to publish."
        result.report.note("answers-in-output", Place(str(key)), message, "Move it, and print with -o paper.")
    if style == "json":
        click.echo(json.dumps(result.as_json()))
        sys.exit(int(not result.ok))
    _stop_if_failed(result)
    counts = tally(result.report)
    click.echo(f"Built {out / PAGE}" + (f" with {counts}." if counts else ""))


@main.command()
@_source
@_strict
@_format
@click.option("--report", "report_file", type=_PATH, metavar="FILE.html", help="Write the author's report.")
@click.option("--walkthrough", type=_PATH, metavar="FILE.md", help="Write the way to each ending.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=30,
    metavar="SECONDS",
    help="For each story. Default: 30.",
)
def check(
    source: Path,
    strict: bool,
    style: str,
    report_file: Path | None,
    walkthrough: Path | None,
    time_limit: float,
) -> None:
    """Check SOURCE (default: content), and prove that it can be won."""
    from ssg.cli.checking import (  # Each command loads only what it needs.
        print_verdicts,
        write_report,
        write_walkthrough,
    )

    if walkthrough and source.is_dir():
        refuse_overlap(source, walkthrough)  # There it would become a chapter.
    with Status() as status:
        result = api.check(
            source, strict=strict, seconds=time_limit, runner=Runner(command_host(status.show))
        )
    _refuse_wrong_call(result)
    if report_file:
        write_report(result, report_file)
    if walkthrough:
        write_walkthrough(result, walkthrough)
    if style == "json":
        click.echo(json.dumps(result.as_json()))
    else:
        print_verdicts(result)
    sys.exit(int(not result.ok))


@main.command("print")
@_source
@_out
@click.option(
    "--players",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE.csv",
    help="Make a packet for each row.",
)
def print_editions(source: Path, out: Path, players: Path | None) -> None:
    """Make paper editions of SOURCE (default: content) in OUT."""
    refuse_overlap(source, out)
    with Status() as status:
        roster = Location(players) if players else None
        result = api.paper(source, players=roster, runner=Runner(command_host(status.show)))
    _publish(result, out)
    _stop_if_failed(result)
    if players:
        click.echo("Every packet is proved: any keys decode, and any shared clues have one solution.")
    click.echo("Open these in a browser, and print them at 100% scale:")
    click.echo("\n".join(f"  {out / name}" for name in result.pages))


@main.command()
@_source
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8000, or the next that is free.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices in.")
@click.option("--open", "open_browser", is_flag=True, help="Open the preview in your browser.")
def serve(source: Path, port: int | None, host: str, open_browser: bool) -> None:
    """Preview SOURCE (default: content), reloading on every save."""
    from ssg.serve.server import run_preview  # Its libraries would slow every other command's start.

    run_preview(source, host, port, open_browser)


@main.command()
@_source
@click.option("--port", type=click.IntRange(0, 65535), help="Default: the same one each time for a story.")
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option("--export", type=_PATH, metavar="DIR", help="Write the editor as a folder for any static host.")
def edit(source: Path, port: int | None, no_open: bool, export: Path | None) -> None:
    """Open SOURCE (default: content) in the editor, in your browser."""
    if export:
        from ssg.editor.export import export_editor

        export_editor(export)
        click.echo(f"Wrote the editor to {export}. Put that folder on any static host.")
    else:
        from ssg.editor.server import run_editor

        run_editor(source, port, not no_open)
