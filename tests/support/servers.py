"""Servers on the loopback interface that a test starts and stops."""

import contextlib
import functools
import http.client
import re
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from support.project import ENVIRONMENT, SSG


class _QuietHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        # Times of change count in seconds, so a page rebuilt within one would seem unchanged.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self):
        with contextlib.suppress(ConnectionError):  # A page may be closed while it loads.
            super().handle()

    def log_message(self, *_):
        pass


def static_host(folder):
    """Serves a folder as any web host would, and gives its address."""
    return _hosting(functools.partial(_QuietHandler, directory=folder))


@contextlib.contextmanager
def _hosting(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def trickling_host(pieces):
    """Serves one page. Gives its address, and a function that lets each piece after the first go out."""
    leave = threading.Semaphore(1)

    class Handler(_QuietHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            for piece in pieces:
                leave.acquire()
                self.wfile.write(piece)

    with _hosting(Handler) as address:
        try:
            yield address, leave.release
        finally:
            leave.release(len(pieces))


@contextlib.contextmanager
def preview(project, *arguments):
    """Runs `ssg serve`, and gives the address that it prints."""
    with serving(project, "serve", *arguments) as (address, _):
        yield address


@contextlib.contextmanager
def serving(project, *arguments, ssg=SSG):
    """Runs a command that listens, and gives its address and its process. A traceback fails the test."""
    command = [*ssg, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=project.folder, env=ENVIRONMENT, **pipes) as process:
        give_up = threading.Timer(60, process.kill)
        give_up.start()
        output = ""
        try:
            while not (address := re.search(r"(?:Previewing|Editing) .* at (http://\S+)", output)):
                line = process.stdout.readline()
                assert line, f"It printed no address:\n{output}"
                output += line
            give_up.cancel()
            yield address[1], process
        finally:
            give_up.cancel()
            process.terminate()
        output += process.stdout.read()
        assert "Traceback" not in output, output


def fetch(address, path="/", headers=None, body=None):
    """The status and text of a GET, or with a body of a POST. The path is sent exactly as written."""
    with contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
        connection.request("POST" if body else "GET", path, body, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()
