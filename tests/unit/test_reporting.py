"""How problems reach the author, and the exit statuses."""

import pytest
from unit.pages import ITEMS, order

FAULTY = {
    "story.yaml": "auhtor: Me",
    "start.md": "---\ntitle: Yard\n---\nSee [it](lfot.md).\n\n" + order(*ITEMS, "- Weed", "Sow"),
    "loft.md": '{order "Hay"}\nCut\nDry\nStack\n\n![Owl](owl.png)',
}


def test_one_run_reports_everything(project):
    assert project.problems(FAULTY) == [
        ("unclosed-tag", "loft.md", 1, 1),
        ("missing-file", "loft.md", 6, 8),
        ("broken-link", "start.md", 4, 10),
        ("order-item", "start.md", 10, 1),
        ("order-duplicate", "start.md", 11, 1),
        ("unknown-key", "story.yaml", 1, 1),
    ]


def test_text_shows_place_source_line_and_cure(project):
    run = project.write(FAULTY).ssg("build")
    assert (run.status, run.stdout, run.stderr.count("error[")) == (1, "", 6)
    heading, source, caret, cure = run.stderr.split("\n\n")[2].splitlines()
    assert heading.startswith("content/start.md:4:10: error[broken-link]: ")
    assert source.endswith("See [it](lfot.md).")
    assert caret.index("^") == source.index("lfot")
    assert "loft.md" in cure


def test_a_long_line_is_cut_around_the_fault(project):
    run = project.write("hay " * 500 + "[it](gone.md)" + " hay" * 500).ssg("build")
    _, source, caret, *_ = run.stderr.splitlines()
    assert len(source) < 120
    assert caret.index("^") == source.index("gone")


def test_json_is_one_object_with_fixed_fields(project):
    run = project.write({"barn/loft.md": "[it](gone.md)"}).ssg("build", "--format", "json")
    [found] = run.json["diagnostics"]
    assert "gone.md" in found.pop("message")
    assert found.pop("cure")
    place = {"file": "barn/loft.md", "line": 1, "column": 6, "end_line": 1, "end_column": 13}
    assert found == {"severity": "error", "code": "broken-link", **place, "route": []}


@pytest.mark.parametrize("style", ["text", "json"])
@pytest.mark.parametrize(
    ("source", "flags", "status"),
    [
        ("Fine.", [], 0),
        ("Fine.", ["--strict", "--no-cache"], 0),
        ("A <b>warning</b>.", [], 0),
        ("A <b>warning</b>.", ["--strict"], 1),
        ("{endorder}", [], 1),
    ],
)
def test_exit_status(project, source, flags, status, style):
    assert project.write(source).ssg("build", "--format", style, *flags).status == status
    assert project.page.exists() == (status == 0)


@pytest.mark.parametrize(
    "call",
    ["build nowhere", "build content/notes.txt", "build --fast", "build --format xml", "new", "biuld"],
)
def test_wrong_call(project, call):
    run = project.write({"start.md": "Fine.", "notes.txt": ""}).ssg(*call.split())
    assert (run.status, run.stdout) == (2, "")
    assert "Error" in run.stderr
