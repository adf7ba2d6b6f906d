"""An author's folder, and the `ssg` command run in it."""

import contextlib
import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from ssg.cli import main

ROOT = Path(__file__).resolve().parents[2]
SSG = [sys.executable, "-m", "ssg"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


class Project:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.content = self.folder / "content"
        self.page = self.folder / "build" / "index.html"

    def write(self, files):
        """Files by their path below content/. One string is start.md. Text is dedented; bytes are not."""
        for name, body in ({"start.md": files} if isinstance(files, str) else files).items():
            path = Path(os.path.normpath(self.content / name))
            path.parent.mkdir(parents=True, exist_ok=True)
            data = body if isinstance(body, bytes) else textwrap.dedent(body).removeprefix("\n").encode()
            path.write_bytes(data)
        return self

    def ssg(self, *arguments):
        """Runs the command line in this process, which is quicker. A traceback fails the test."""
        with contextlib.chdir(self.folder):
            result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        return Run(result.exit_code, result.stdout, result.stderr)

    def spawn(self, *arguments, **variables):
        """Runs it as a process of its own, with these environment variables."""
        done = subprocess.run(
            [*SSG, *map(str, arguments)],
            cwd=self.folder,
            env={**ENVIRONMENT, **variables},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert "The fault is ssg's" not in done.stdout + done.stderr, done.stdout + done.stderr
        return Run(done.returncode, done.stdout, done.stderr)

    def build(self, files=None):
        """Builds a story that must have no errors, and returns its page's HTML."""
        run = self.write(files or {}).ssg("build")
        assert run.status == 0, run.stderr
        return self.page.read_text("utf-8")

    def diagnostics(self, files=None, command="build"):
        return self.write(files or {}).ssg(command, "--format", "json").json["diagnostics"]

    def problems(self, files=None, command="build"):
        """Each diagnostic as (code, file, line, column)."""
        return [(d["code"], d["file"], d["line"], d["column"]) for d in self.diagnostics(files, command)]
