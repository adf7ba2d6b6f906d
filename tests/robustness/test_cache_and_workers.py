"""However its chapters are made, a story gives the bytes and diagnostics of a cold, serial build."""

import concurrent.futures
import errno
import itertools
import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.kinds import GRID
from support.samples import picture

from ssg.cli import terminal
from ssg.fingerprint import digest
from ssg.native import disk_store, workers

STORY = {
    "story.yaml": "theme: own\nvariables:\n  lamp: 1\n",
    "start.md": "{if game:lamp > 0}Lit.{endif} [Down](cellar.md#vat) [Out](market.md) [Up](desk.md) <b>",
    "cellar.md": "# Cellar\n\n## Vat\n\n![Owl](owl.svg) Damp.",
    "market.md": f'{{grid "Stalls"}}\n{GRID}\n{{endgrid}}\n',
    "desk.md": '{cryptogram "Note" book "_page.txt"}\nBad cab.\n{endcryptogram}\n',
    "rooms.md": '{chapter "hall"}\n{include parts/_door.md}\n'
    '{chapter "attic"}\n{include _rug.md}\n\n<i>Dust.\n{chapter "_rug"}\nA red rug.',
    "parts/_door.md": "An oak door.\n\n{include _key.md}",
    "parts/_key.md": "A brass key.",
    "_page.txt": "a bad cab\nbid a dace\n",
    "owl.svg": picture().decode(),
    "../themes/own/theme.css": "p { color: teal }",
    "../themes/own/prose/link.html": '<a class="one" href="{{ href }}">{{ text }}</a>',
}
EDITS = {
    "variable's type": ("story.yaml", "lamp: 1", "lamp: no"),
    "linked heading": ("cellar.md", "Vat", "Tun"),
    "linked title": ("cellar.md", "Cellar", "Crypts"),
    "prose": ("cellar.md", "Damp", "Dark"),
    "included file": ("parts/_door.md", "oak", "elm"),
    "file that an included file includes": ("parts/_key.md", "brass", "steel"),
    "included part of a shared file": ("rooms.md", "red", "tan"),
    "chapter of a shared file": ("rooms.md", "Dust", "Rust"),
    "line of a later chapter's warning": ("rooms.md", '"hall"}', '"hall"}\n'),
    "chapter's name": ("rooms.md", '"attic"', '"tower"'),
    "picture": ("owl.svg", "teal", "plum"),
    "book key": ("_page.txt", "a bad cab", "cab a bad"),
    "clue": ("market.md", "Olga = 2", "Olga = 3"),
    "stylesheet": ("../themes/own/theme.css", "teal", "plum"),
    "template": ("../themes/own/prose/link.html", "one", "two"),
}


def built(project, *options):
    shutil.rmtree(project.page.parent, ignore_errors=True)
    run = project.ssg("build", *options)
    run.stderr = re.sub(r"(?m)^\w+ chapter \d+ of \d+\n", "", run.stderr)  # A busy machine shows progress.
    return run, project.page.exists() and project.page.read_bytes()


@pytest.fixture
def pools(monkeypatch, two_cores):
    started, real = [], concurrent.futures.ProcessPoolExecutor
    monkeypatch.setattr(
        concurrent.futures, "ProcessPoolExecutor", lambda *a, **k: started.append(a) or real(*a, **k)
    )
    monkeypatch.setattr(workers, "_TASKS_PER_BATCH", 1)
    return started


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_shows_even_with_the_files_time_kept(project, as_if_large, edit):
    before = built(project.write(STORY))
    as_if_large.clear()
    assert built(project) == before
    assert before[1] and "raw-html" in before[0].stderr and "start" not in as_if_large
    name, old, new = EDITS[edit]
    status = (project.content / name).stat()
    project.write({name: STORY[name].replace(old, new)})
    os.utime(project.content / name, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert built(project) == built(project, "--no-cache") != before


@pytest.mark.parametrize("name", ["cellar.md", "owl.svg", "_page.txt", "parts/_key.md"])
def test_a_removed_file_is_missed(project, as_if_large, name):
    before = built(project.write(STORY))
    (project.content / name).unlink()
    assert built(project) == built(project, "--no-cache") != before


def test_an_edit_to_one_chapter_of_a_shared_file_reads_no_other(project, as_if_large):
    built(project.write(STORY))
    as_if_large.clear()
    built(project.write({"rooms.md": STORY["rooms.md"].replace("Dust", "Rust")}))
    assert as_if_large == ["attic"]


def test_a_missing_included_file_is_found_once_it_is_there(project, as_if_large):
    assert not built(project.write({name: STORY[name] for name in STORY if name != "parts/_key.md"}))[1]
    assert b"brass" in built(project.write(STORY))[1]


def test_another_version_of_the_program_reuses_nothing(project, as_if_large, monkeypatch):
    before = built(project.write(STORY))
    as_if_large.clear()
    assert repr(digest(Path(terminal.__file__).read_bytes())) in disk_store._program()
    monkeypatch.setattr(disk_store, "_program", lambda: "another")
    assert built(project) == before
    assert set(as_if_large) == {"start", "cellar", "market", "desk", "hall", "attic"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[:20],
        lambda data: data[:-9],
        lambda data: data.replace(b"Damp", b"Dump"),
    ],
)
def test_a_damaged_cache_is_ignored(project, as_if_large, cache_folder, damage):
    before = built(project.write(STORY))
    [file] = cache_folder.iterdir()
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert built(project) == before
    assert file.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(project, as_if_large, cache_folder):
    cache_folder.write_bytes(b"not a folder")
    assert built(project.write(STORY)) == built(project, "--no-cache")


def test_a_small_story_starts_no_workers_and_leaves_no_cache(project, pools, cache_folder):
    project.build(STORY)
    assert not pools and not cache_folder.exists()


@pytest.mark.parametrize("fault", ["", "{endorder} {game:lmap}"])
@pytest.mark.sweep
def test_workers_change_nothing(project, pools, as_if_large, monkeypatch, fault):
    serial = built(project.write({**STORY, "cellar.md": STORY["cellar.md"] + fault}), "--no-cache")
    monkeypatch.setattr(workers, "FEWEST_FOR_PROCESSES", 2)
    as_if_large.clear()
    assert built(project) == serial
    assert len(pools) == 2 and "start" not in as_if_large
    assert built(project) == serial


def test_a_system_without_workers_builds_alone(project, two_cores, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSYS, "No semaphores")

    serial = built(project.write(STORY))
    monkeypatch.setattr(workers, "FEWEST_FOR_PROCESSES", 2)
    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", refuse)
    assert built(project) == serial


@pytest.mark.parametrize("seconds_a_step", [0, 10])
def test_only_a_long_build_shows_progress(project, monkeypatch, seconds_a_step):
    clock = SimpleNamespace(monotonic=itertools.count(0, seconds_a_step).__next__)
    monkeypatch.setattr(terminal, "time", clock)
    run = project.write(STORY).ssg("build", "--format", "json")
    assert ("Reading chapter 2 of 6" in run.stderr) == bool(seconds_a_step)
    assert run.json["diagnostics"]
