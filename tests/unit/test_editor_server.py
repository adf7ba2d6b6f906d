"""`ssg edit` answers only its own page, and reads and writes only the story's own files."""

import base64
import json
from urllib.parse import urlsplit

import pytest
from support.project import Project
from support.servers import fetch, serving

from ssg.editor import front_end
from ssg.editor.workbench import Workbench
from ssg.native.host import NATIVE
from ssg.source.volumes import Location


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("editor"))
    project.write({"start.md": "Hay.", ".env": "Private.", "run.py": "Private.", "../diary.md": "Private."})
    (project.content / "link.md").symlink_to("../diary.md")
    with serving(project, "edit", "--port", 0, "--no-open") as (address, _):
        yield project, address


def ask(address, request, headers=None, **given):
    status, text = fetch(address, f"{urlsplit(address).path}ask/{request}", headers, json.dumps(given))
    return json.loads(text) if status == 200 else status


def test_it_answers_only_its_own_page(editor):
    _, address = editor
    assert urlsplit(address).hostname == "127.0.0.1"
    assert list(ask(address, "versions")["result"]) == ["start.md"]
    assert [fetch(address, path)[0] for path in ("/", "/main.js", "/guess/", "/guess/main.js")] == [403] * 4
    assert ask(address[:-2] + "/", "versions") == 403
    for header in ({"Origin": "http://example.org"}, {"Origin": "null"}, {"Host": "example.org"}):
        assert ask(address, "versions", header) == 403
    assert fetch(address, f"{urlsplit(address).path}../server.py")[0] == 404


@pytest.mark.parametrize(
    "path", ["../diary.md", "link.md", ".env", "run.py", "a/../../diary.md", "..\\diary.md", ""]
)
def test_it_keeps_to_the_storys_own_files(editor, path):
    project, address = editor
    assert "refusal" in ask(address, "read", paths=[path])
    assert "refusal" in ask(address, "write", path=path, content=None, base=None)
    assert (project.folder / "diary.md").read_text() == "Private."


def test_a_write_to_another_version_is_refused(editor):
    project, address = editor
    content = base64.b64encode(b"Oats.").decode()
    assert [ask(address, "write", path="start.md", content=content, base=base) for base in (None, "1")] == [
        {"conflict": True}
    ] * 2
    assert (project.content / "start.md").read_text() == "Hay."


@pytest.mark.parametrize(
    "template",
    [
        "{{ label.__func__.__globals__ }}",
        "{{ story.variables[0].__class__.__mro__ }}",
        '{% include "../../../diary.md" %}',
        "{{ embed('../../diary.md') }}",
    ],
)
def test_a_themes_template_runs_no_code_and_reads_no_other_file(project, template):
    files = {"story.yaml": "theme: mine\nvariables: {a: 1}", "start.md": "Hay.", "../diary.md": "Private."}
    project.write({**files, "themes/mine/header.html": template})
    answer = Workbench(NATIVE).answer("preview", Location(project.content), {})["result"]
    assert "page" not in answer and answer["problems"][0]["severity"] == "error"


def test_a_template_for_paper_cannot_reach_the_disk(project):
    template = "{{ book.story.files.location.volume.entries(book.story.files.root) }}"
    project.write({"story.yaml": "theme: mine", "start.md": "Hay.", "themes/mine/paper/book.html": template})
    assert (
        "unsafe"
        in Workbench(NATIVE).answer("publish", Location(project.content), {"form": "paper"})["refusal"]
    )


def test_without_its_libraries_it_says_what_is_missing(project, monkeypatch, tmp_path):
    monkeypatch.setattr(front_end, "LIBRARIES", tmp_path)
    for arguments in (["--no-open"], ["--export", "site"]):
        run = project.write("Hay.").ssg("edit", *arguments)
        assert run.status == 2 and "could not be fetched from npm" in run.stderr
    assert project.ssg("build").status == 0


def test_a_shelf_is_refused_with_the_name_of_a_story(project):
    run = project.write({"a/story.yaml": "", "a/start.md": "Hay."}).ssg("edit", "--no-open")
    assert run.status == 2 and "ssg edit content/a" in run.stderr


def test_a_themes_link_to_another_file_is_not_followed(project):
    project.write(
        {
            "story.yaml": "theme: mine",
            "start.md": "Hay.",
            "themes/mine/theme.yaml": "",
            "../a.css": "a{b:private}",
        }
    )
    bench, source = Workbench(NATIVE), Location(project.content)
    assert "page" in bench.answer("preview", source, {})["result"]
    (project.content / "themes/mine/theme.css").symlink_to(project.folder / "a.css")
    assert "theme.css is a link" in bench.answer("preview", source, {})["refusal"]
    packed = base64.b64decode(bench.answer("pack", source, {"paths": ["start.md"]})["result"])
    assert b"theme.yaml" in packed and b"theme.css" not in packed


def test_a_story_gets_the_same_port_each_time_and_another_story_does_not_take_it(project):
    def port_of(name):
        with serving(project, "edit", name, "--no-open") as (address, _):
            return urlsplit(address).port

    alone = port_of("one")
    with serving(project, "edit", "two", "--no-open") as (other, _):
        assert alone in (port_of("one"), urlsplit(other).port)
