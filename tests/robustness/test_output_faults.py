"""A command that fails or is stopped leaves the last output whole, and nothing beside it."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.project import ENVIRONMENT
from unit.pages import snapshot

from ssg.native import output

SHELF = {f"{name}/{file}": f"title: {name}" for name in "ab" for file in ("story.yaml", "start.md")}
CHANGES = {"a/start.md": "Oats.", "b/start.md": "Rye.", "aa/story.yaml": "", "aa/start.md": "New."}
posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs signals and resource limits")


def fail_writing(monkeypatch, code, calls):
    """These writes of a file fail, counted from 1."""
    real, count = output._write_pieces, []

    def failing(path, pieces):
        count.append(path)
        if len(count) not in calls:
            return real(path, pieces)
        if code == errno.ENOSPC:
            real(path, [b"".join(pieces)[:100]])
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(output, "_write_pieces", failing)


def edited_shelf(project, command="build"):
    assert project.write(SHELF).ssg(command).status == 0
    return snapshot(project.write(CHANGES).folder)


@pytest.mark.parametrize("command", ["build", "print"])
@pytest.mark.parametrize(("code", "call"), [(errno.ENOSPC, 1), (errno.ENOSPC, 3), (errno.EROFS, 1)])
def test_full_or_read_only_disk(project, monkeypatch, command, code, call):
    before = edited_shelf(project, command)
    fail_writing(monkeypatch, code, [call])
    run = project.ssg(command)
    assert run.status == 1 and "error[output]" in run.stderr and os.strerror(code) in run.stderr
    assert snapshot(project.folder) == before


def test_full_disk_under_a_report(project, monkeypatch):
    assert project.write("Hay.").ssg("check", "--report", "report.html").status == 0
    before = snapshot(project.write("# Oats").folder)
    fail_writing(monkeypatch, errno.ENOSPC, [1])
    assert project.ssg("check", "--report", "report.html").status == 1
    assert snapshot(project.folder) == before


@pytest.mark.parametrize("locked", ["a/index.html", "b/index.html", "index.html"])
def test_page_that_another_program_holds_open(project, monkeypatch, locked):
    """Windows then refuses to move or replace it."""
    before, real = edited_shelf(project), Path.replace

    def replace(path, target):
        if Path("build", locked) in (path, target):
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    assert f"build/{locked}:1:1: error[output]" in project.ssg("build").stderr
    assert snapshot(project.folder) == before


def test_page_that_a_virus_scanner_holds_for_a_moment(project, monkeypatch):
    project.build("Hay.")
    real, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * 2

    def replace(path, target):
        if refusals:
            raise refusals.pop()
        return real(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    assert "<p>Oats.</p>" in project.build("Oats.")


@pytest.mark.parametrize("out", ["CONTENT", "CONTENT/site"])
def test_overlap_on_a_disk_that_ignores_letter_case(project, monkeypatch, out):
    project.write("Hay.")
    if not (project.folder / "CONTENT").exists():
        (project.folder / "CONTENT").symlink_to("content")
    monkeypatch.setattr(os.path, "realpath", lambda path, **_: os.path.abspath(path))  # noqa: PTH100
    assert "overlaps" in project.ssg("build", "-o", out).stderr


def build_after(project, setup):
    """In a process group of its own, which is what a terminal sends Ctrl-C to."""
    script = f"import os, signal\nfrom ssg.cli import main\n{setup}\nmain(['build'])"
    done = subprocess.run(
        [sys.executable, "-B", "-c", script],
        cwd=project.folder,
        env=ENVIRONMENT,
        capture_output=True,
        encoding="utf-8",
        start_new_session=True,
        timeout=120,
    )
    assert "Traceback" not in done.stderr and "Warning" not in done.stderr, done.stderr
    return done


def ctrl_c_after(owner, method, call):
    return f"""
real, calls = {owner}.{method}, []
def interrupted(*arguments):
    result = real(*arguments)
    calls.append(1)
    if len(calls) == {call}:
        os.killpg(os.getpid(), signal.SIGINT)
    return result
{owner}.{method} = interrupted
"""


SETUP = """
signal.signal(signal.SIGINT, signal.default_int_handler)
from pathlib import Path
from ssg import cli
from ssg.native import output, workers
# Whether progress is shown depends on how busy the machine is.
cli.Status.show = lambda *_: None
"""
WORKERS = (
    "os.sched_getaffinity = lambda _: {0, 1}\nworkers.FEWEST_FOR_PROCESSES = workers._TASKS_PER_BATCH = 1\n"
)
SOON_AFTER_START = """
import concurrent.futures, time
result = concurrent.futures.Future.result
def interrupted(*arguments):
    time.sleep(0.1)
    os.killpg(os.getpid(), signal.SIGINT)
    return result(*arguments)
concurrent.futures.Future.result = interrupted
"""


@posix_only
def test_real_limit_on_file_size(project):
    before = edited_shelf(project)
    done = build_after(project, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))")
    assert done.returncode == 1 and "error[output]" in done.stderr
    assert snapshot(project.folder) == before


@posix_only
@pytest.mark.parametrize(
    "moment",
    [
        ctrl_c_after("cli.Status", "show", 2),
        WORKERS + ctrl_c_after("cli.Status", "show", 1),
        WORKERS + SOON_AFTER_START,
        ctrl_c_after("output", "_write_pieces", 2),
    ],
    ids=["reading", "reading in workers", "starting workers", "writing"],
)
def test_ctrl_c(project, moment):
    before = edited_shelf(project.write({f"a/{number}.md": "Hay." for number in range(6)}))
    done = build_after(project, SETUP + moment)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")
    assert snapshot(project.folder) == before


@posix_only
def test_ctrl_c_while_pages_are_swapped_comes_too_late(project):
    edited_shelf(project)
    assert build_after(project, SETUP + ctrl_c_after("Path", "replace", 1)).returncode == 0
    project.ssg("build", "-o", "whole")
    assert snapshot(project.folder / "build") == snapshot(project.folder / "whole")
