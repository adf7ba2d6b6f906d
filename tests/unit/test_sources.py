"""Chapters need not be files on disk, are read once, and are not changed by being rendered."""

import pickle
from pathlib import Path

import pytest
from support import stages
from support.project import ROOT

from ssg.diagnostics import Place, Problem, Report
from ssg.host import Host
from ssg.native import output
from ssg.paper.book import Book
from ssg.render.embedding import StoryMedia
from ssg.render.page import Publishing, story_files
from ssg.runner import Runner
from ssg.stamps import self_named
from ssg.syntax.parser import Parser

EVERY_TAG = ROOT / "tests/fixtures/release-1/content/every-tag"


def every_tag():
    files = {file.relative_to(EVERY_TAG).as_posix(): file.read_bytes() for file in EVERY_TAG.rglob("*.*")}
    return files | {"story.yaml": files["story.yaml"].replace(b"theme: copied", b"")}


def load(files):
    report = Report()
    return stages.load(files, report), report


def test_a_chapter_records_every_file_that_it_read():
    (story, *_), report = load(every_tag())
    assert list(report) == []
    assert [path for path, _ in story.chapters["rooms/hut"].inputs] == ["rooms/hut.md", "_page.txt"]


def test_a_fault_in_memory_has_a_place_in_its_chapter():
    (story, *_), report = load({"start.md": "[On](hall.md)", "hall.md": "Dark.\n\n  {endif}"})
    [fault] = report
    assert fault.place == Place(str(Path("content/hall.md")), 3, 3, end=(3, 10))
    assert story.chapter_at(fault.place).id == "hall"


def test_each_chapter_is_parsed_once_for_both_media_and_neither_changes_it(monkeypatch):
    parsed, blocks = [], Parser.blocks
    monkeypatch.setattr(
        Parser, "blocks", lambda self, *given: parsed.append(given[1]) or blocks(self, *given)
    )
    (story, templates, cache), report = load(every_tag())
    before = pickle.loads(pickle.dumps([chapter.document for chapter in story.chapters.values()]))
    story_files(story, templates, Runner(Host()), cache, report, Publishing(), False)
    media = StoryMedia(story, templates.library, report)
    assert (
        Book(story, templates, media, None, Host()).asides
        == Book(story, templates, media, None, Host()).asides
        != []
    )
    assert len(parsed) == len(story.chapters) == 6
    assert [chapter.document for chapter in story.chapters.values()] == before


def test_the_output_owns_a_file_that_is_named_by_its_contents(tmp_path):
    def publish(*contents):
        names = [f"media/{self_named(content, '.png', 'build')}" for content in contents]
        output.publish(tmp_path, {name: [one] for name, one in zip(names, contents, strict=True)}, "build")
        return [tmp_path / name for name in names]

    kept, stale, edited = publish(b"kept\r\n", b"stale", b"edited")
    edited.write_bytes(b"retouched")
    publish(b"kept\r\n")
    assert (kept.read_bytes(), stale.exists(), edited.read_bytes()) == (b"kept\r\n", False, b"retouched")


def test_a_way_on_that_readers_cannot_see_or_follow_is_reported(project):
    start = (
        '[](win.md) [![](dot.svg)](win.md)\n\n<a href="win.md">Go</a> <a href="https://a.org/b.md">Web</a>'
    )
    files = {"story.yaml": "html: true", "start.md": start, "win.md": "Won.", "dot.svg": "<svg/>"}
    assert project.problems(files) == [("empty-text", "start.md", 1, 4), ("broken-link", "start.md", 3, 1)]


def test_the_output_owns_any_other_file_by_a_receipt(tmp_path):
    archive, content = tmp_path / "pack.zip", b"PK\r\n\0\xff"
    for version in (b"PK old\r\n", content):
        output.publish(tmp_path, {"pack.zip": [version], "marks.csv": [b"a\r\n"]}, "build")
    assert archive.read_bytes() == content
    (tmp_path / "marks.csv").write_bytes(b"edited")
    with pytest.raises(Problem, match="changed since"):
        output.publish(tmp_path, {"marks.csv": [b"b\r\n"]}, "build")
    output.publish(tmp_path, {"index.html": [b"Hay."]}, "print")
    assert archive.exists()
    output.publish(tmp_path, {"other.html": [b"Hay."]}, "build")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["index.html", "marks.csv", "other.html"]
