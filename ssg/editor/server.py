"""`ssg edit`: the editor on this computer's files. It answers only its own page."""

import asyncio
import json
import os
import secrets
import webbrowser
from base64 import b64decode, b64encode
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from tornado import web
from tornado.httpserver import HTTPServer

from ssg import limits
from ssg.diagnostics import Problem, Report, WrongCall
from ssg.editor.about import about_the_language
from ssg.editor.archive import Refusal
from ssg.editor.front_end import front_end_files
from ssg.editor.story_folder import Conflict, StoryFolder
from ssg.editor.workbench import Workbench
from ssg.fingerprint import digest
from ssg.native.host import command_host
from ssg.native.interrupts import abandon_work, stop_if_abandoned
from ssg.serve.listening import listen
from ssg.source.discovery import find_stories
from ssg.source.volumes import Location
from ssg.starters import title_for

_HOST = "127.0.0.1"
_USUAL_PORTS = range(8200, 8900)
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".txt": "text/plain"}


class _Superseded(BaseException):
    """Ends a check of text that has since changed. The check's own guard would catch an Exception."""


class _Lane:
    """A workbench on a thread of its own."""

    def __init__(self, drops_stale_work: bool) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._drops_stale_work = drops_stale_work
        self._asked = self._begun = 0
        self._bench = Workbench(command_host(self._glance)._replace(in_processes=map))

    async def answer(self, request: str, source: Location, given: dict[str, Any]) -> dict[str, Any]:
        def work(number: int) -> dict[str, Any]:
            self._begun = number
            try:
                self._glance("")
                return self._bench.answer(request, source, given)
            except _Superseded:
                return {"result": None}

        self._asked += 1
        return await asyncio.wrap_future(self._thread.submit(work, self._asked))

    def _glance(self, _progress: str) -> None:
        stop_if_abandoned()
        if self._drops_stale_work and self._begun != self._asked:
            raise _Superseded


class _Session:
    def __init__(self, source: Path) -> None:
        self.secret = secrets.token_urlsafe(18)
        self.files = front_end_files()
        self.folder = StoryFolder(source)
        self.checking, self.building = _Lane(drops_stale_work=True), _Lane(drops_stale_work=False)
        real = source.resolve()
        self.home = digest(os.fsencode(real)).hex()
        self.about = about_the_language() | {
            "form": "local",
            "home": self.home,
            "place": str(source),
            "onlyFile": self.folder.only_file,
            "neighbours": self.folder.neighbours(),
            "title": title_for(real.parent.name if real.name == "content" else real.stem),
        }


class _Guarded(web.RequestHandler):
    @property
    def session(self) -> _Session:
        session: _Session = self.settings["session"]
        return session

    def prepare(self) -> Awaitable[None] | None:
        request, secret = self.request, self.path_args[0] if self.path_args else ""
        is_own_name = request.host_name in (_HOST, "localhost")
        is_own_page = request.headers.get("Origin") in (None, f"http://{request.host}")
        if not (
            is_own_name
            and is_own_page
            and secrets.compare_digest(secret.encode(), self.session.secret.encode())
        ):
            self.set_status(403)
            self.finish("The editor answers only at the address that ssg edit printed.")
        return None

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")


class _FrontEnd(_Guarded):
    def get(self, _secret: str, address: str) -> None:
        if address == "about.json":
            self.write(self.session.about)
        elif (file := self.session.files.get(address or "index.html")) and file.suffix in _TYPES:
            self.set_header("Content-Type", f"{_TYPES[file.suffix]}; charset=utf-8")
            self.write(file.read_bytes())
        else:
            self.set_status(404)


class _Requests(_Guarded):
    async def post(self, _secret: str, request: str) -> None:
        try:
            given = json.loads(self.request.body)
            self.write(await self._answer(request, given))
        except Conflict:
            self.write({"conflict": True})
        except Refusal as refusal:
            self.write({"refusal": str(refusal)})
        except Problem as problem:
            self.write({"refusal": problem.diagnostic.message})
        except OSError as error:
            self.write({"refusal": f"This file cannot be written: {error.strerror}."})
        except asyncio.CancelledError:  # By Ctrl-C. tornado would print it as a fault.
            self.set_status(503)

    async def _answer(self, request: str, given: dict[str, Any]) -> dict[str, Any]:
        session, folder = self.session, self.session.folder
        if request == "versions":
            return {"result": folder.versions()}
        if request == "read":
            found = ((path, folder.read(path)) for path in given["paths"])
            return {"result": {path: [b64encode(one[0]).decode(), one[1]] for path, one in found if one}}
        if request == "write":
            return {"result": folder.write(given["path"], _bytes_in(given["content"]), given["base"])}
        source = folder.with_drafts({path: _bytes_in(draft) for path, draft in given.pop("drafts").items()})
        return await (session.checking if request == "verdict" else session.building).answer(
            request, source, given
        )


def _bytes_in(content: str | None) -> bytes | None:
    return None if content is None else b64decode(content)


def run_editor(source: Path, port: int | None, open_browser: bool) -> None:
    stories = find_stories(Location(source), Report()) if source.exists() else []
    if shelved := next((story for story in stories if story.folder), None):
        raise WrongCall(f"{source} is a shelf of stories. Name one of them, as in: ssg edit {shelved.home}")
    session = _Session(source)
    # A browser keeps drafts by port, so a story asks for the same one each time.
    own_port = _USUAL_PORTS[int(session.home, 16) % len(_USUAL_PORTS)]
    sockets = listen(_HOST, port, range(own_port, own_port + 100))
    address = f"http://{_HOST}:{sockets[0].getsockname()[1]}/{session.secret}/"
    routes: list[Any] = [(r"/([^/]*)/ask/([a-z]+)", _Requests), (r"/([^/]*)/?(.*)", _FrontEnd)]

    async def serve() -> None:
        application = web.Application(routes, session=session, log_function=lambda _handler: None)
        HTTPServer(application, max_buffer_size=2 * limits.STORY_MEDIA_BYTES).add_sockets(sockets)
        click.echo(f"Editing {source} at {address} (Ctrl-C stops it)")
        if open_browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
        await asyncio.Event().wait()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    finally:
        abandon_work()
