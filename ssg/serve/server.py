"""`ssg serve`: build, listen, and build again on every change."""

import asyncio
import socket
import webbrowser
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

import click
from tornado.httpserver import HTTPServer

from ssg.cli.terminal import Status, print_diagnostics
from ssg.diagnostics import Report, WrongCall
from ssg.native.host import command_host
from ssg.native.interrupts import abandon_work, stop_if_abandoned
from ssg.render.theme import theme_homes
from ssg.reporting import tally
from ssg.runner import Runner
from ssg.serve.handlers import application, reload_browsers
from ssg.serve.listening import listen
from ssg.serve.preview import Preview
from ssg.serve.watcher import Watcher
from ssg.source.discovery import find_stories
from ssg.source.volumes import Location

_USUAL_PORTS = range(8000, 8100)
# One save is several events; this long a pause gathers them into one build.
_SETTLE_SECONDS = 0.02


def run_preview(source: Path, host: str, port: int | None, open_browser: bool) -> None:
    find_stories(Location(source), Report())  # Refuses a source that is not there.
    sockets = listen(host, port, _USUAL_PORTS)
    changed = asyncio.Event()
    status = Status()
    build = partial(_build, Location(source), _runner(status), status)
    folder = source.parent if source.is_file() else source
    with suppress(KeyboardInterrupt), asyncio.Runner() as runner:
        loop = runner.get_loop()
        watcher = Watcher(
            [folder, *(home.path for home in theme_homes(Location(source)))],
            lambda: loop.call_soon_threadsafe(changed.set),
        )
        try:
            watcher.start()
        except OSError as error:
            raise WrongCall(f"Cannot watch {folder} for changes: {error}") from None
        try:
            first = build()  # Before the loop runs, since that holds Ctrl-C back until its next turn.
            print_diagnostics(first.report)
            address = _address(host, sockets[0].getsockname()[1])
            click.echo(f"Previewing {source} at {address} (Ctrl-C stops it)")
            click.echo(f"Its map and checks are at {address}_author/")
            if open_browser:
                loop.run_in_executor(None, webbrowser.open, address)
            serving = _serve(first, build, changed, host, sockets)
            del first  # A long story's build is large, and is not kept once there is a newer.
            runner.run(serving)
        finally:
            abandon_work()
            watcher.stop()


def _runner(status: Status) -> Runner:
    def show_progress(text: str) -> None:
        stop_if_abandoned()
        status.show(text)

    return Runner(command_host(show_progress))


def _build(source: Location, runner: Runner, status: Status) -> Preview:
    with status:
        return Preview(source, runner)


async def _serve(
    preview: Preview,
    build: Callable[[], Preview],
    changed: asyncio.Event,
    host: str,
    sockets: list[socket.socket],
) -> None:
    HTTPServer(application(lambda: preview, host)).add_sockets(sockets)
    while True:
        await changed.wait()
        await asyncio.sleep(_SETTLE_SECONDS)
        changed.clear()
        earlier = preview
        preview = await _in_background(build)
        reload_browsers(earlier)
        print_diagnostics(preview.report)
        click.echo(f"Rebuilt with {tally(preview.report)}." if tally(preview.report) else "Rebuilt.")


def _in_background(build: Callable[[], Preview]) -> asyncio.Future[Preview]:
    """Unlike `asyncio.to_thread`, the program can end without waiting for it, as for a hard grid's proof."""
    outcome: Future[Preview] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(build())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)


def _address(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
