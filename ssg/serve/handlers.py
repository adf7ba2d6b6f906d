"""What the preview answers: the built pages, livereload's script and its socket. Never a file on disk."""

import asyncio
import ipaddress
import json
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from livereload.handlers import LiveReloadHandler, LiveReloadJSHandler
from tornado import web

from ssg.serve.preview import Preview


def application(current: Callable[[], Preview], host: str) -> web.Application:
    routes: list[Any] = [(r"/livereload", _Socket), (r"/livereload\.js", _Script), (r"/(.*)", _Page)]
    return web.Application(routes, current=current, host=host, log_function=lambda _handler: None)


def reload_browsers(earlier: Preview) -> None:
    for waiter in list(LiveReloadHandler.waiters):
        waiter.reload_if_behind(earlier)


class _Guarded(web.RequestHandler):
    """Keeps other web sites out, whether they call directly or point a name of theirs at this machine."""

    def prepare(self) -> Awaitable[None] | None:
        origin = self.request.headers.get("Origin")
        if not self._is_own_name(self.request.host_name) or origin not in (
            None,
            f"http://{self.request.host}",
        ):
            self.set_status(403)
            self.finish("The preview answers only at the address that ssg serve printed.")
        return None

    def _is_own_name(self, name: str) -> bool:
        host = self.settings["host"].lower()
        serves_network = host != "localhost" and not _is_address(host, loopback=True)
        machine = socket.gethostname().lower()
        names = ("localhost", host, *((machine, f"{machine}.local") if serves_network else ()))
        return name in names or _is_address(name.strip("[]"), loopback=not serves_network)


def _is_address(name: str, loopback: bool) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback or not loopback
    except ValueError:
        return False


class _Page(_Guarded):
    async def get(self, path: str) -> None:
        preview: Preview = self.settings["current"]()
        if path and preview.is_folder(path):
            self.redirect(f"/{quote(path.lstrip('/'))}/")
            return
        try:
            answer = await asyncio.to_thread(preview.answer, path)
        except asyncio.CancelledError:  # By Ctrl-C. tornado would print it as a fault.
            self.set_status(503)
            return
        self.set_status(answer.status)
        self.set_header("Content-Type", f"{answer.type}; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        self.write(answer.body)

    head = get

    def compute_etag(self) -> None:
        return None


class _Script(_Guarded, LiveReloadJSHandler):  # type: ignore[misc]
    pass


class _Socket(_Guarded, LiveReloadHandler):  # type: ignore[misc]
    _build = _path = ""

    def on_message(self, message: str) -> None:
        """Answers the handshake. A page names its build there, so a save made while it loaded is not lost."""
        with suppress(ValueError, KeyError, TypeError):
            info = json.loads(message)
            self._build = info["plugins"]["ssg"]["build"]
            self._path = unquote(urlsplit(info["url"]).path).removeprefix("/")
        super().on_message(message)
        if self in LiveReloadHandler.waiters:
            self.reload_if_behind()

    def reload_if_behind(self, earlier: Preview | None = None) -> None:
        current: Preview = self.settings["current"]()
        if self._build == current.id:
            return
        chapters = (
            current.changed_since(earlier, self._path) if earlier and earlier.id == self._build else None
        )
        if chapters is None:
            self.send_message({"command": "reload", "path": "*"})
            return
        # The path is all of a message that livereload hands to a plugin.
        self.send_message(
            {"command": "reload", "path": json.dumps({"build": current.id, "chapters": chapters})}
        )
        self._build = current.id
