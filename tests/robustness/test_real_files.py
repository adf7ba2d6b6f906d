"""Files as editors and word processors save them, under the commands other than `build`."""

import html
import re
import shutil

import pytest
from support.servers import fetch, preview
from unit.pages import order, snapshot

from ssg.source.volumes import Disk

STORY = "# Café\n\n" + order("Whisk", "Sauté", "Flambé")
SAME_STORY = {
    "CRLF": {"start.md": STORY.replace("\n", "\r\n").encode()},
    "CR": {"start.md": STORY.replace("\n", "\r").encode()},
    "marked UTF-8": {"start.md": STORY.encode("utf-8-sig")},
    "UTF-16": {"start.md": STORY.encode("utf-16")},
    "Windows-1252": {"start.md": STORY.encode("cp1252")},
    "capital suffix": {"start.MD": STORY},
    "curly quotes": {"start.md": STORY.replace('"Farm"', "“Farm”")},
    "no-break space": {"start.md": STORY.replace("order ", "order\xa0")},
    "trailing spaces": {"start.md": STORY.replace("\n", "  \n")},
    "blank lines": {"start.md": STORY.replace("\n", "\n\n")},
}
MISTAKES = {
    "cut short": ({"start.md": "Привет".encode()[:-1]}, ["start.md:1:6", "UTF-8"]),
    "colon": ({"story.yaml": "title: Act 1: Dawn"}, ["story.yaml:1:", 'title: "Act 1: Dawn"']),
    "tab": ({"story.yaml": "variables:\n\tx: 1"}, ["story.yaml:2:", "instead of tabs"]),
    "letter case": ({"start.md": "[Down](Cellar.md)", "cellar.md": ""}, ["start.md:1:8", '"cellar.md"?']),
    "three at once": (
        {
            "start.md": '[A](gone.md)\n\n{game:lmap}\n\n{order "F"}\nA\nB',
            "story.yaml": "variables:\n  lamp: 1",
        },
        ["start.md:1:5", "start.md:3:", "start.md:5:1"],
    ),
}
MARKUP = "</script></noscript><!--<i>"


def made(project, command, files):
    """The status, what the author is told, and the pages, for a story of just these files."""
    for folder in ("content", "build"):
        shutil.rmtree(project.folder / folder, ignore_errors=True)
    project.write(files)
    if command == "serve":
        with preview(project, "--port", 0) as address:
            page = re.sub(r"\b[0-9a-f]{16}\b", "BUILD", fetch(address)[1])
        return int("<title>The story has" in page), html.unescape(re.sub("<[^>]*>", "", page)), page
    run = project.ssg(command, *(["--report", "build/report.html"] if command == "check" else []))
    pages = (file.read_text("utf-8") for file in sorted(project.folder.glob("build/*.html")))
    return run.status, run.stderr, "".join(pages)


@pytest.mark.parametrize("command", ["check", "print", "serve"])
class TestEveryCommand:
    @pytest.mark.sweep
    def test_the_same_story_however_it_is_saved(self, project, command):
        status, _, expected = made(project, command, {"start.md": STORY})
        assert status == 0 and "Café" in expected
        for case, files in SAME_STORY.items():
            _, told, pages = made(project, command, files)
            # A report lists the warning.
            if (command, case) != ("check", "Windows-1252"):
                assert without_places(pages) == without_places(expected), case
            assert command == "serve" or ("warning[encoding]" in told) == (case == "Windows-1252")

    def test_mistakes_are_told_with_place_and_cure(self, project, command):
        for case, (files, expected) in MISTAKES.items():
            status, told, _ = made(project, command, {"start.md": "Hay.", **files})
            assert status == 1 and all(text in told for text in expected), (case, told)

    def test_markup_is_shown_as_text(self, project, command):
        files = {
            "story.yaml": f"title: 'A{MARKUP}'",
            "start.md": f"---\ntitle: 'B{MARKUP}'\n---\n"
            + order(f"`C{MARKUP}`", "D", "F", tag=f'{{order "E`{MARKUP}`"}}'),
        }
        status, told, pages = made(project, command, files)
        assert status == 0 and f"A{html.escape(MARKUP)}" in pages, told
        assert "<!--<i>" not in pages and "</script></noscript>" not in pages

    def test_other_scripts_and_a_number_for_a_title(self, project, command):
        files = {
            "story.yaml": "title: 1984\nlanguage: he",
            "start.md": "שלום [א](山.md) [ב](川.md)",
            "山.md": '{cryptogram "Шифр"}\nПривет, мир.\n{endcryptogram}',
            "川.md": order(),
        }
        status, _, pages = made(project, command, files)
        assert status == 0 and all(text in pages for text in ("1984", "山", "川", "Шифр"))
        assert command == "check" or re.search('lang="he"[^>]* dir="rtl"', pages)


def without_places(pages):
    """A report says in which file a puzzle stands, and on which line."""
    return re.sub(r"(?i)start\.md(:\d+)*|<!-- ssg \w+ -->", "", pages)


@pytest.mark.parametrize("command", ["check", "print"])
def test_ascii_locale(project, command):
    project.write({"start.md": "# שלום\n\n[山](山.md)", "山.md": STORY, "../all.csv": "name\nZoë\n山田\n"})
    options = ["--players", "all.csv"] if command == "print" else ["--walkthrough", "way.md"]
    assert project.spawn(command, *options, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").status == 0
    written = project.folder / ("build/山田.html" if command == "print" else "way.md")
    assert "שלום" in written.read_text("utf-8")


@pytest.mark.parametrize("out", [".", "..", "content", "shortcut"])
def test_print_refuses_to_overlap_the_source(project, out):
    (project.write("Hay.").folder / "shortcut").symlink_to(project.content)
    before = snapshot(project.folder.parent)
    assert project.ssg("print", "-o", out).status == 2
    assert snapshot(project.folder.parent) == before


def test_print_and_check_keep_what_they_did_not_write(project):
    project.build({"start.md": STORY, "../build/.git/HEAD": "mine", "../build/CNAME": "mine"})
    before = snapshot(project.folder)
    assert project.ssg("print").status == 0
    for theirs in ("build/CNAME", "build/index.html", "content/start.md"):
        assert project.ssg("check", "--report", theirs).status != 0
    assert before.items() < snapshot(project.folder).items()


def test_settings_in_capitals_on_a_disk_that_ignores_letter_case(project, monkeypatch):
    project.write({"start.md": "Hay.", "Story.yaml": "title: Farm"})
    is_file = Disk.is_file
    monkeypatch.setattr(Disk, "is_file", lambda disk, path: path.name == "story.yaml" or is_file(disk, path))
    assert project.problems() == [("settings-name", "Story.yaml", 1, 1)]
