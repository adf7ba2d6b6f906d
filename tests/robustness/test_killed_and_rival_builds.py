"""A build that is killed, or that meets another in its folder, leaves every page with its pictures."""

import contextlib
import errno
import itertools
import os
import re
import shutil
import subprocess
import sys
import types

import pytest
from support.project import ENVIRONMENT
from support.samples import picture
from unit.pages import snapshot

from ssg.native import folder_lock

BUILD = ("build", "--media-folder")
# Every rename and removal in the output is a step. Before the one named, it says so and waits for a line.
PAUSING_SSG = """
import itertools, os, sys
from ssg.cli import main

steps, wanted = itertools.count(1), int(sys.argv.pop(1))

def pause(event, arguments):
    if event in ("os.rename", "os.remove") and str(arguments[0]).startswith("build"):
        if os.path.exists(arguments[0]) and next(steps) == wanted:
            print("Paused", file=sys.stderr, flush=True)
            input()

sys.addaudithook(pause)
main()
"""


def story(folder, *widths):
    files = {f"{folder}{width}.svg": picture(width) for width in widths}
    text = " ".join(f"![A]({width}.svg)" for width in widths)
    return {**files, f"{folder}start.md": text, f"{folder}story.yaml": f"title: Tale {folder}"}


@contextlib.contextmanager
def building(project, pause_at=0, source="content"):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", PAUSING_SSG, str(pause_at), *BUILD, source]
    with subprocess.Popen(command, cwd=project.folder, env=ENVIRONMENT, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def built_alone(project, source="content"):
    shutil.rmtree(project.folder / "alone", ignore_errors=True)
    assert project.ssg(*BUILD, source, "-o", "alone").status == 0
    return snapshot(project.folder / "alone")


def assert_whole(site, old, new):
    assert "index.html" in site
    for name in (name for name in site if name.endswith(".html")):
        assert site[name] in (old.get(name), new.get(name))
        needed = re.findall(r'"(media/\w+\.svg|\w+/index\.html)"', site[name].decode())
        assert needed
        for path in (name.removesuffix("index.html") + one for one in needed):
            assert site.get(path) and site[path] in (old.get(path), new.get(path)), f"{name} lacks {path}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (story("", 1, 2), story("", 2, 3, 4)),
        (story("a/", 1) | story("b/", 2), story("a/", 3) | story("c/", 4)),
    ],
    ids=["story", "shelf"],
)
@pytest.mark.sweep
def test_a_kill_at_any_step_leaves_whole_pages_and_the_next_build_clears_up(project, before, after):
    out, kept = project.page.parent, project.folder / "kept"
    assert project.write(before).ssg(*BUILD, "-o", kept).status == 0
    shutil.rmtree(project.content)
    old, new = snapshot(kept), built_alone(project.write(after))
    seen = set()
    for step in itertools.count(1):
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(kept, out)
        with building(project, step) as process:
            if process.stderr.readline() != "Paused\n":
                assert process.wait() == 0
                break
        assert_whole(snapshot(out), old, new)
        seen.add(project.page.read_bytes())
        assert project.ssg(*BUILD).status == 0
        assert snapshot(out) == new
    assert seen == {old["index.html"], new["index.html"]}


def test_only_drafts_count_as_leftovers(project):
    drafts = (".ssg-7-0.old", "media/.ssg-7-1.tmp", "gone/media/.ssg-7-2.tmp")
    project.build({"start.md": "Hay.", **{f"../build/{name}": "x" for name in (*drafts, ".ssg-notes.tmp")}})
    assert set(snapshot(project.page.parent)) == {"index.html", ".ssg-notes.tmp"}


@pytest.mark.parametrize("first_ends", ["well", "killed"])
@pytest.mark.sweep
def test_a_second_build_waits_for_the_first(project, first_ends):
    project.write(story("", 1, 2) | story("../other/", 3, 4))
    with building(project, pause_at=2) as first:
        assert first.stderr.readline() == "Paused\n"
        midway = snapshot(project.page.parent)
        with building(project, source="other") as second:
            assert second.stderr.readline().startswith("Waiting for another ssg")
            assert snapshot(project.page.parent) == midway
            if first_ends == "killed":
                first.kill()
            else:
                first.communicate("\n", timeout=60)
                assert first.returncode == 0
            assert second.wait(60) == 0
    assert snapshot(project.page.parent) == built_alone(project, "other")


def test_a_build_into_a_folder_below_keeps_its_pictures(project):
    assert project.write(story("", 1)).ssg(*BUILD, "-o", "build/sequel").status == 0
    sequel = snapshot(project.page.parent / "sequel")
    assert project.write(story("", 2)).ssg(*BUILD).status == 0
    assert snapshot(project.page.parent / "sequel") == sequel


def test_a_disk_without_locks(project, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    assert "<p>Hay.</p>" in project.build("Hay.")


def test_the_lock_for_windows_waits_and_leaves_no_file(project, monkeypatch):
    """Against a stand-in for msvcrt, in which the lock is another's for the first two tries."""
    calls = []

    def locking(descriptor, mode, _size):
        os.fstat(descriptor)
        calls.append((mode, project.page.exists()))
        if len(calls) <= 2:
            raise PermissionError(errno.EACCES, "Permission denied")

    stand_in = types.SimpleNamespace(locking=locking, LK_NBLCK="take", LK_UNLCK="give")
    project.build("Warming up.")  # So that no import takes the stand-in for a sign of Windows.
    shutil.rmtree(project.page.parent)
    monkeypatch.setitem(sys.modules, "msvcrt", stand_in)
    monkeypatch.setattr(folder_lock, "sys", types.SimpleNamespace(platform="win32"))
    assert project.write("Hay.").ssg("build").stderr.count("Waiting") == 1
    assert calls == [("take", False)] * 3 + [("give", True)]
    assert set(snapshot(project.page.parent)) == {"index.html"}
