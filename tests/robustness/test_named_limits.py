"""Past a limit, every command refuses and says which."""

import os

import pytest

from ssg import limits


def formula(text):
    return {"start.md": f"{{set game:x = {text}}}", "story.yaml": "variables:\n  x: 1"}


def clue(text):
    categories = '{category "A" "a" "b"}\n{category "C" "c" "d"}'
    return {"start.md": f'{{grid "G"}}\n{categories}\n{{clue {text} "So."}}\n{{endgrid}}'}


TOO_MUCH = {
    "file": ({"start.md": b"hay\n" * 1_250_001}, "5 MB"),
    "line": ({"start.md": "y" * 100_001}, "100,000 characters"),
    "blanks": ({"start.md": "a" + " " * 1_001 + "b"}, "1,000 blanks"),
    "tags": ({"start.md": '{order "Farm"}\n{success}\n' * 41}, "40 levels"),
    "settings": ({"start.md": "", "story.yaml": "title: " + "[" * 41}, "40 levels"),
    "brackets": (formula("(" * 41 + "1" + ")" * 41), "40 levels"),
    "operations": (formula("1" + " + 1" * 201), "200 operations"),
    "number": (formula("1" + "0" * 16), "limit"),
    "dice": (formula("DICE(1001; 6)"), "dice from 0 to the limit of 1,000"),
    "sides": (formula("DICE(1; 1000001)"), "sides from 1 to the limit of 1,000,000"),
    "clue's brackets": (clue("(" * 41 + "a = c" + ")" * 41), "40 levels"),
    "clue's parts": (clue("a = c" + " or a = c" * 201), "200 parts"),
}


def assert_refused(run, name):
    assert run.status == 1
    assert any("error[limit]" in line and name in line for line in run.stderr.split("\n")), run.stderr


@pytest.mark.parametrize("command", ["build", "check", "print"])
@pytest.mark.parametrize("case", TOO_MUCH)
def test_text(project, command, case):
    files, name = TOO_MUCH[case]
    assert_refused(project.write(files).ssg(command), name)


@pytest.mark.parametrize("command", ["build", "check", "print"])
def test_media(project, monkeypatch, command):
    project.write({"start.md": "![A](a.mp3) ![B](b.mp3)", "a.mp3": bytes(500_000), "b.mp3": bytes(500_000)})
    monkeypatch.setattr(limits, "STORY_MEDIA_BYTES", limits.MEGABYTE)
    assert_refused(project.ssg(command), "media are over the limit of 1 MB")
    os.truncate(project.content / "a.mp3", 50_000_001)
    assert_refused(project.ssg(command), "a.mp3 is over the limit of 50 MB")


def test_players(project):
    project.write({"start.md": "Hay.", "../all.csv": "name\n" + "".join(f"P{n}\n" for n in range(501))})
    assert_refused(project.ssg("print", "--players", "all.csv"), "500 players")


@pytest.mark.sweep
def test_a_heavy_page_names_its_heaviest_files(project):
    sizes = {"a.mp3": 1, "b.mp3": 4_500_000, "c.mp3": 3_000_000, "d.mp3": 750_000}
    files = {name: bytes(size) for name, size in sizes.items()}
    [found] = project.diagnostics({**files, "start.md": "\n".join(f"![Owl]({name})" for name in sizes)})
    assert (found["severity"], found["code"], found["line"]) == ("warning", "heavy-page", 2)
    assert found["message"].endswith("b.mp3 (6.00 MB), c.mp3 (4.00 MB), d.mp3 (1.00 MB).")
    assert "Netlify Drop" in found["message"]
    assert "GitHub" not in found["message"]
    [found] = project.diagnostics(dict.fromkeys(["a.mp3", "b.mp3"], bytes(38_000_000)))
    assert "GitHub" in found["message"]
