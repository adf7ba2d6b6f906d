"""A build touches only its own pages, and `ssg new` nothing that exists."""

import gzip
import re
import shutil

import pytest
from unit.pages import order, snapshot

SHELF = {f"{name}/{file}": f"title: {name}" for name in "abc" for file in ("story.yaml", "start.md")}


@pytest.mark.parametrize(
    "out", [".", "..", "content", "content/site", "build/../content", "shortcut", "shortcut/site"]
)
def test_overlap_is_refused(project, out):
    project.write("Hay.")
    (project.folder / "shortcut").symlink_to(project.content)
    before = snapshot(project.folder.parent)
    run = project.ssg("build", "-o", out)
    assert run.status == 2
    assert "overlaps" in run.stderr
    assert snapshot(project.folder.parent) == before


def test_other_files_survive(project):
    theirs = dict.fromkeys([".git/HEAD", "CNAME", "about.html", "blog/index.html"], b"mine")
    project.write({f"../build/{name}": body for name, body in theirs.items()}).build("Hay.")
    shutil.copy(project.page, project.page.with_name("backup.html"))
    before = snapshot(project.page.parent)
    assert "<p>Straw.</p>" in project.build("Straw.")
    assert snapshot(project.page.parent) == {**before, "index.html": project.page.read_bytes()}
    assert theirs.items() <= before.items()


@pytest.mark.parametrize("change", [lambda page: "mine", lambda page: page.replace("Hay.", "Oats.")])
def test_foreign_or_edited_page_is_not_replaced(project, change):
    theirs = change(project.build("Hay."))
    project.page.write_text(theirs, "utf-8")
    assert [code for code, *_ in project.problems("Straw.")] == ["output"]
    assert project.page.read_text("utf-8") == theirs


def test_page_whose_newlines_git_converted_is_still_replaced(project):
    project.page.write_bytes(project.build("Hay.").replace("\n", "\r\n").encode())
    assert "<p>Straw.</p>" in project.build("Straw.")


def test_stale_shelf_pages_go_but_their_neighbours_stay(project):
    project.build({**SHELF, "../build/c/notes.txt": "mine"})
    for name in "bc":
        shutil.rmtree(project.content / name)
    project.build()
    assert set(snapshot(project.page.parent)) == {"index.html", "a", "a/index.html", "c", "c/notes.txt"}


@pytest.mark.parametrize(
    "fault",
    [
        {"c/start.md": "{endorder}"},
        {"d/story.yaml": "", "d/start.md": "New.", "../build/d/index.html": "mine"},
        {"d/story.yaml": "", "d/start.md": "New.", "../build/d": "a file where a folder must go"},
    ],
)
def test_failed_build_changes_nothing(project, fault):
    project.build(SHELF)
    shutil.rmtree(project.content / "b")
    project.write({"a/start.md": "Changed.", **fault})
    before = snapshot(project.folder)
    assert project.ssg("build").status == 1
    assert snapshot(project.folder) == before


def test_page_with_one_puzzle_is_light_and_requests_nothing(project):
    page = project.build(order("Sow", "Water", "Reap", '{hint "Seeds."}', "{success}", "Bread."))
    assert len(gzip.compress(page.encode(), compresslevel=6)) <= 15_000
    assert re.findall(r"""(?:\b(?:src|href)=|url\()(?!["']?(?:data:|#))["'][^>]*""", page) == []


@pytest.mark.parametrize("name", ["demo", ".", "deep/my story", "Été #2 {x}", "1999"])
def test_new_story_builds_without_warnings(project, name):
    assert project.ssg("new", name).status == 0
    assert project.ssg("build", f"{name}/content", "--strict").status == 0
    assert 'data-puzzle="order"' in project.page.read_text("utf-8")


def test_new_stories_have_their_own_ids(project):
    ids = set()
    for folder in ("a/demo", "b/demo"):
        project.ssg("new", folder)
        ids.update(
            re.findall("^id: (.{36})$", (project.folder / folder / "content/story.yaml").read_text(), re.M)
        )
    assert len(ids) == 2


@pytest.mark.parametrize(
    "existing", ["demo/content/start.md", "demo/content/other.md", "demo/content", "demo"]
)
def test_new_never_overwrites(project, existing):
    before = snapshot(project.write({f"../{existing}": "mine"}).folder)
    assert project.ssg("new", "demo").status != 0
    assert snapshot(project.folder) == before
