"""The games that are one file, in the manual and among the examples, are proved with no warning."""

import pytest
from support.manual import blocks_of
from support.project import ROOT

# Fenced as `md`, since the stub chapters that other examples are given would clash with its own.
[IN_THE_MANUAL] = [
    block.text for block in blocks_of("docs/guide/files.md") if block.heading == "A whole story in one file"
]
EXAMPLE = (ROOT / "content/loss-by-hero.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "endings"),
    [(IN_THE_MANUAL, {"cellar"}), (EXAMPLE, {"arrears", "allowed", "ash"})],
    ids=["manual", "example"],
)
@pytest.mark.sweep
def test_the_game_is_proved(project, text, endings):
    run = project.write({"game.md": text}).ssg("check", "content/game.md", "--strict", "--format", "json")
    assert (run.status, run.json["verdict"]) == (0, "proved"), run.json["diagnostics"]
    assert {ending["chapter"] for ending in run.json["endings"] if ending["reachable"]} == endings
