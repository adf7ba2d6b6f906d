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
from ssg.render.scorm import PACKAGE
from ssg.reporting import tally
from ssg.results import Result
from ssg.runner import Runner
from ssg.source.story_files import normalized
from ssg.source.volumes import Location
from ssg.starters import TEMPLATES, starter_files, title_for

_PATH = click.Path(path_type=Path, readable=False)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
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


def _stop_for_json(result: Result, style: str) -> None:
    if style == "json":
        click.echo(json.dumps(result.as_json()))
        sys.exit(int(not result.ok))


def _free_content_folder(folder: Path) -> Path:
    content = folder / "content"
    if os.path.lexists(content) and (not content.is_dir() or any(content.iterdir())):
        raise WrongCall(f"{content} already exists, and nothing in it was touched. Choose another folder.")
    return content


def _say_how_to_see(folder: Path) -> None:
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Made a story in {folder / 'content'}. To see it:\n\n  cd {place}\n  ssg serve --open")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="story-ssg", prog_name="ssg")
def main() -> None:
    """Turn Markdown with puzzle tags into one HTML file."""


@main.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--template", type=click.Choice(TEMPLATES), default="story", help="What to start from.")
def new(folder: Path, template: str) -> None:
    """Start a small working story in DIR/content."""
    content = _free_content_folder(folder)
    files = starter_files(template, title_for(normalized(folder.resolve().name)))
    write_files({content / name: [text.encode()] for name, text in files.items()})
    _say_how_to_see(folder)


@main.command("import")
@click.argument("file", type=_FILE)
@click.argument("folder", metavar="DIR", type=_PATH)
@_format
def import_story(file: Path, folder: Path, style: str) -> None:
    """Make a story in DIR/content from a Twine story or a question bank."""
    from ssg.importing.importer import ImportResult

    content = _free_content_folder(folder)
    with Status() as status, _no_garbage_collection():
        title = title_for(normalized(folder.resolve().name))
        result = ImportResult(
            Location(file), content, title, Runner(command_host(status.show, keeps_results=False))
        )
    with result.report.catching():
        write_files({content / name: [one] for name, one in result.story_files.items()})
    _stop_for_json(result, style)
    _stop_if_failed(result)
    click.echo(result.summary)
    _say_how_to_see(folder)


@main.command()
@_source
@_out
@_strict
@click.option("--no-cache", is_flag=True, help="Reuse nothing from an earlier build.")
@click.option("--media-folder", is_flag=True, help="Write pictures, sound and video to OUT/media.")
@click.option("--scorm", is_flag=True, help="Also write OUT/scorm.zip, for a learning platform.")
@_format
def build(
    source: Path, out: Path, strict: bool, no_cache: bool, media_folder: bool, scorm: bool, style: str
) -> None:
    """Build SOURCE (default: content) into OUT/index.html."""
    refuse_overlap(source, out)
    with Status() as status, _no_garbage_collection():
        runner = Runner(command_host(status.show, keeps_results=not no_cache), stores_chapters=True)
        result = api.build(source, strict=strict, media_folder=media_folder, scorm=scorm, runner=runner)
        del runner  # With the chapters gone, the collector has little to look at when it resumes.
    keys = (*out.glob("answers.html"), *out.glob("*/answers.html")) if result.ok else ()
    _publish(result, out)
    for key in keys:
        message = "This answer key is in the folder that you are about to publish."
        result.report.note("answers-in-output", Place(str(key)), message, "Move it, and print with -o paper.")
    _stop_for_json(result, style)
    _stop_if_failed(result)
    counts = tally(result.report)
    click.echo(f"Built {out / PAGE}" + (f" with {counts}." if counts else ""))
    for package in (out / name for name in result.pages if name.endswith(PACKAGE)):
        click.echo(f"Upload {package} to your platform as a SCORM package.")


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
    type=_FILE,
    metavar="FILE.csv",
    help="Make a packet for each row.",
)
@click.option("--worksheet", is_flag=True, help="Print a linear story as a plain test.")
def print_editions(source: Path, out: Path, players: Path | None, worksheet: bool) -> None:
    """Make paper editions of SOURCE (default: content) in OUT."""
    refuse_overlap(source, out)
    with Status() as status:
        roster = Location(players) if players else None
        result = api.paper(
            source, players=roster, worksheet=worksheet, runner=Runner(command_host(status.show))
        )
    _publish(result, out)
    _stop_if_failed(result)
    if players and not worksheet:
        click.echo("Every packet is proved: any keys decode, and any shared clues have one solution.")
    click.echo("Open these in a browser, and print them at 100% scale:")
    click.echo("\n".join(f"  {out / name}" for name in result.pages))


@main.command()
@click.argument("source", type=_PATH)
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "-o",
    "--out",
    "outs",
    type=_PATH,
    multiple=True,
    default=["class.html"],
    help="class.html (default) or class.csv.",
)
@_format
def results(source: Path, files: tuple[Path, ...], outs: tuple[Path, ...], style: str) -> None:
    """Read a class's result codes for SOURCE from files, e-mails, spreadsheets or folders."""
    from ssg.classwork.gathering import ClassResult

    for out in (one for one in outs if one.suffix.lower() not in (".html", ".csv")):
        raise WrongCall(f"The name {out} must end in .html or .csv.")
    written = {out.resolve() for out in outs}
    given = (
        found for file in map(Location, files) for found in (file.files() if file.is_folder() else [file])
    )
    sources = [one for one in given if one.path.resolve() not in written and not one.name.startswith(".")]
    result = ClassResult(Location(source), sources, Runner(command_host(lambda _: None)))
    _refuse_wrong_call(result)
    for out in outs if result.ok else ():
        with result.report.catching():
            publish(
                out.parent,
                {out.name: [result.file_of_type(out.suffix.lower())]},
                "results",
                keeps_others=True,
            )
    _stop_for_json(result, style)
    _stop_if_failed(result)
    click.echo(f"{result.summary} Wrote {' and '.join(map(str, outs))}.")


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
