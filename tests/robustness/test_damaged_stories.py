"""Whatever is typed, each command gives a result or a diagnostic with a place, and no traceback."""

import os
import re

import pytest
from robustness.mutation import choosers, damaged_story
from support.project import Project

PARSERS = {
    "tags": (r"\.md$", r"^\{"),
    "formulas": (r"\.md$", r"\{.*game:"),
    "clues": (r"\.md$", r"\{(clue|category) "),
    "prose": (r"\.md$", r"^[^{]"),
    "settings": (r"\.yaml$", r"."),
    "players": (r"\.csv$", r"."),
}


def outcome(project, files):
    """Whether the story could be printed."""
    project.write({name: text.encode() for name, text in files.items()})
    players = [part for name in files if name.endswith(".csv") for part in ("--players", f"content/{name}")]
    built = project.ssg("build", "--format", "json")
    checked = project.ssg("check", "--format", "json", "--time-limit", "0.1")
    for run in (built, checked):
        diagnostics = run.json["diagnostics"]
        assert run.status == any(found["severity"] == "error" for found in diagnostics)
        for found in diagnostics:
            file = project.content / found["file"]
            lines = file.read_bytes().splitlines() if file.is_file() else []
            assert file.exists() and found["cure"], found
            assert 1 <= found["line"] <= len(lines) + 1 and found["column"] >= 1, found
    assert project.page.exists() == (built.status == 0)
    printed = project.ssg("print", *players[:2])
    assert printed.status == bool(re.search(r":\d+:\d+: error\[", printed.stderr)), printed.stderr
    return printed.status == 0


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.sweep
def test_damaged_story(tmp_path, parser):
    outcomes = set()
    fewest = 5 if parser == "players" else 15
    for index, chooser in enumerate(choosers(30)):
        if index >= fewest and True in outcomes and "SSG_FUZZ" not in os.environ:
            break
        # A failure's story stays in the folder that pytest names.
        outcomes.add(outcome(Project(tmp_path / str(index)), damaged_story(chooser, *PARSERS[parser])))
    assert True in outcomes, "None got as far as the last stage."
