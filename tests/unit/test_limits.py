"""Outlandish input ends in a diagnostic or a page, never a traceback."""

import os

import pytest

TOO_MUCH = {
    "large file": ("start.md", "hay\n" * 1_250_001, 1),
    "long line": ("start.md", "Hay.\n" + "y" * 100_001, 2),
    "run of blanks": ("start.md", "Hay.\n# a" + " " * 32_000 + "b", 2),
    "lists and quotations by turns": ("start.md", "- hay\n> oats\n" * 400, 1),
    "nested tags": ("start.md", '{order "Farm"}\n{success}\n' * 41, 81),
    "nested settings": ("story.yaml", "title: " + "[" * 41, 1),
    "nested front matter": ("start.md", "---\ntitle: " + "[" * 41 + "\n---\n", 2),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_over_a_limit(project, case):
    name, body, line = TOO_MUCH[case]
    assert [found[:3] for found in project.problems({"start.md": "", name: body})] == [("limit", name, line)]


def test_at_the_limits_of_a_line(project):
    assert project.problems("y" * 100_000 + "\n\na" + " " * 1_000 + "b") == []


def test_large_picture(project):
    project.write({"start.md": "![Owl](owl.png)", "owl.png": b""})
    os.truncate(project.content / "owl.png", 50_000_001)
    assert project.problems() == [("limit", "start.md", 1, 8)]


@pytest.mark.parametrize("unit", ["{", "> ", "- ", "[", "*a ", "\ufdd0", "{\ufdd00}", "\ufdd10\ufdd1"])
def test_repeated_punctuation_is_prose(project, unit):
    assert "Hay" in project.build(unit * 500 + "Hay")


def test_folder_that_links_to_itself(project):
    expected = project.build("Hay.")
    (project.content / "again").symlink_to(project.content)
    assert project.build() == expected


def test_chapter_that_links_to_nothing(project):
    (project.write("Hay.").content / "gone.md").symlink_to("nowhere.md")
    assert project.problems() == [("unreadable-file", "gone.md", 1, 1)]


def test_settings_deep_enough_to_overflow_a_stack(project):
    run = project.write({"start.md": "", "story.yaml": "title: " + "[" * 90_000}).spawn("build")
    assert run.status == 1
    assert run.stderr.startswith("content/story.yaml:1:")
