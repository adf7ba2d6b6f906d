"""Ctrl-C stops long work: a grid's solve, and the preview's route explorer."""

import contextlib
import os
import random
import signal
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from support.project import ENVIRONMENT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends a signal")

# With the limits lifted, nothing but Ctrl-C ends this work.
SSG_WITHOUT_LIMITS = """
import signal
from ssg.check import findings
from ssg.cli import main
from ssg.kinds.grid import solver
from ssg.kinds.grid.sat import Sat
from ssg.native.host import NATIVE

def announced(work, *instead):
    def call(first, *others, **options):
        print("Working", flush=True)
        return work(first, *(instead or others), **options)
    return call

signal.signal(signal.SIGINT, signal.default_int_handler)
solver._MOST_CONFLICTS = 10**9
Sat.solve = announced(Sat.solve)
findings.explore = announced(findings.explore, 10**6, NATIVE)
main()
"""
ENDLESS = {
    "story.yaml": "variables: {laps: 0}",
    "start.md": '{choice "Run" to start.md set game:laps += 1}\n'
    '{choice "Stop" to home.md if game:laps > 1000000000}',
    "home.md": "Home.",
}


def hard_grid():
    """Random parity clues, which are about the worst that a solver can be given."""
    chance = random.Random(1)
    terms = [[f"{letter}{number}" for number in range(8)] for letter in "abcdefgh"]
    lines = [
        f'{{category "{row[0]}s" {"ordered" * (row is terms[0])} ' + " ".join(f'"{t}"' for t in row) + "}"
        for row in terms
    ]
    for _ in range(110):
        pairs = ([chance.choice(row) for row in chance.sample(terms, 2)] for _ in range(4))
        lines.append("{clue " + " xor ".join(f"{a} < {b}" for a, b in pairs) + ' "So."}')
    return "\n".join(['{grid "Which?"}', *lines, "{endgrid}"])


@contextlib.contextmanager
def running(project, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command = [sys.executable, "-c", SSG_WITHOUT_LIMITS, *arguments]
    with subprocess.Popen(command, cwd=project.folder, env=ENVIRONMENT, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def line_with(process, word):
    return next(line for line in process.stdout if word in line)


def ctrl_c_at_work(process):
    line_with(process, "Working")
    time.sleep(0.2)  # Well into the work.
    process.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=60)[1]
    return process.returncode, errors.strip()


@pytest.mark.parametrize("command", ["build", "check", "print", "serve --port 0"])
@pytest.mark.sweep
def test_during_a_solve(project, command):
    with running(project.write(hard_grid()), *command.split()) as process:
        assert ctrl_c_at_work(process) == ((0, "") if "serve" in command else (1, "Aborted!"))
    assert not project.page.parent.exists()


def test_during_a_solve_for_a_rebuild(project):
    with running(project.write("Rain."), "serve", "--port", "0") as process:
        line_with(process, "Previewing")
        project.write(hard_grid())
        assert ctrl_c_at_work(process) == (0, "")


def test_while_check_plays_routes(project):
    with running(project.write(ENDLESS), "check") as process:
        assert ctrl_c_at_work(process) == (1, "Aborted!")


def test_while_the_preview_plays_routes(project):
    with running(project.write(ENDLESS), "serve", "--port", "0") as process:
        address = urlsplit(line_with(process, "Previewing").split()[3])
        with socket.create_connection((address.hostname, address.port)) as browser:
            browser.sendall(f"GET /_author/ HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
            assert ctrl_c_at_work(process) == (0, "")
