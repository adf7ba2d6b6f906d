"""The `ssg` command."""

import gc
import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from ssg.cli.terminal import Status, print_diagnostics
from ssg.diagnostics import Place, Problem, Report, WrongCall
from ssg.media.library import MediaLibrary
from ssg.native.output import publish, refuse_overlap, self_named, write_files
from ssg.pipeline import build_site
from ssg.render.page import PAGE, Publishing
from ssg.reporting import as_json, tally
from ssg.runner import Runner
from ssg.scaffold import TEMPLATES, create_story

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


def _show_progress(status: Status, stage: str, done: int, total: int) -> None:
    status.show(f"{stage} chapter {done:,} of {total:,}")


def _say_waiting(out: Path) -> None:
    click.echo(f"Waiting for another ssg to finish writing to {out}.", err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="story-ssg", prog_name="ssg")
def main() -> None:
    """Turn Markdown with puzzle tags into one HTML file."""


@main.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--template", type=click.Choice(TEMPLATES), default="story", help="What to start from.")
def new(folder: Path, template: str) -> None:
    """Start a small working story in DIR/content."""
    create_story(folder, template)
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Made a story in {folder / 'content'}. To see it:\n\n  cd {place}\n  ssg serve --open")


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
    report = Report()
    with Status() as status, _no_garbage_collection():
        keep = None if no_cache else write_files
        runner = Runner(keep, partial(_show_progress, status))
        publishing = Publishing(name_file=partial(self_named, command="build") if media_folder else None)
        pages = build_site(source, report, publishing, runner, MediaLibrary(keep, status.show_media)).pages
        del runner  # With the chapters gone, the collector has little to look at when it resumes.
    if not report.fails(strict):
        with report.catching():
            publish(out, pages, "build", partial(_say_waiting, out))
        for key in (*out.glob("answers.html"), *out.glob("*/answers.html")):
            message = "This answer key is in the folder that you are about to publish."
            report.note("answers-in-output", Place(str(key)), message, "Move it, and print with -o paper.")
    if style == "json":
        click.echo(json.dumps({"diagnostics": [as_json(found, source) for found in report]}))
    else:
        print_diagnostics(report)
        if report.fails(strict):
            click.echo(f"Nothing was written: {tally(report)}.", err=True)
        else:
            click.echo(f"Built {out / PAGE}" + (f" with {tally(report)}." if tally(report) else ""))
    sys.exit(int(report.fails(strict)))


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
    from ssg.cli.checking import run_check  # Each command loads only what it needs.

    if walkthrough and source.is_dir():
        refuse_overlap(source, walkthrough)  # There it would become a chapter.
    sys.exit(int(run_check(source, style, time_limit, report_file, walkthrough).fails(strict)))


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
    from ssg.paper.editions import paper_pages

    refuse_overlap(source, out)
    report = Report()
    with Status() as status:
        pages = paper_pages(source, players, MediaLibrary(write_files, status.show_media), report)
    if not report.fails():
        with report.catching():
            publish(out, {name: [page] for name, page in pages.items()}, "print", partial(_say_waiting, out))
    print_diagnostics(report)
    if report.fails():
        click.echo(f"Nothing was written: {tally(report)}.", err=True)
        sys.exit(1)
    if players:
        click.echo("Every packet is proved: any keys decode, and any shared clues have one solution.")
    click.echo("Open these in a browser, and print them at 100% scale:")
    click.echo("\n".join(f"  {out / name}" for name in pages))


@main.command()
@_source
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8000, or the next that is free.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices in.")
@click.option("--open", "open_browser", is_flag=True, help="Open the preview in your browser.")
def serve(source: Path, port: int | None, host: str, open_browser: bool) -> None:
    """Preview SOURCE (default: content), reloading on every save."""
    from ssg.serve.server import run_preview  # Its libraries would slow every other command's start.

    run_preview(source, host, port, open_browser)
