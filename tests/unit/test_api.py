"""`ssg.api` gives what the commands do, from a path or from memory, and leaves no trace."""

import json
from pathlib import Path

import pytest
from support.photos import saved, scenery
from support.project import ROOT
from support.samples import picture
from unit.pages import snapshot

from ssg.api import build, check, paper
from ssg.host import Host
from ssg.runner import Runner

RELEASED = ROOT / "tests/fixtures/release-2"
FAULTY = {
    "story.yaml": "variables: {coins: 0}\ntheme: mine",
    "start.md": 'Hello.\n\n{choice "Pay" to hall.md if game:cions > 1} {endif}\n\n![Owl](art/owl.svg)\n',
    "hall.md": '{lock "Safe" code ""}\n{endlock}\n\n[Out](yard.md)',
    "themes/mine/theme.css": "p { color: teal }\n@import 'more.css';",
}
STUCK = {
    "story.yaml": "id: well\nvariables: {rope: true}",
    "start.md": '{choice "Drop it" to start.md set game:rope = false}\n'
    '{choice "Climb" to top.md if game:rope}',
    "top.md": "---\nending: win\n---\nDaylight.",
}


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*.*")}


def as_json(result):
    """Without the fields that the JSON leaves out where they have their usual values."""
    usual = {"start_rolls": (), "shortest": True, "cause": None}
    return [
        {name: value for name, value in found._asdict().items() if (name, value) not in usual.items()}
        for found in result.diagnostics
    ]


@pytest.mark.parametrize(("make", "command"), [(build, "build"), (paper, "print")])
def test_a_shelf_with_themes_gives_the_commands_very_files(project, make, command):
    files = files_in(RELEASED / "content") | {
        f"themes/{name}": content for name, content in files_in(RELEASED / "themes").items()
    }
    assert project.write(files).ssg(command).status == 0
    written = files_in(project.folder / "build")
    assert len(written) > 2
    assert make(files).files == written == make(project.content).files


def test_diagnostics_have_the_fields_of_the_json(project):
    result = build(FAULTY)
    assert (result.ok, result.files) == (False, {})
    printed = sorted(project.diagnostics(FAULTY), key=lambda found: found["file"])
    assert as_json(result) == printed


def test_each_diagnostic_spans_what_is_wrong():
    spans = [
        FAULTY[found.file].split("\n")[found.line - 1][found.column - 1 : found.end_column - 1]
        for found in build(FAULTY).diagnostics
        if found.end_line == found.line
    ]
    assert spans == ['{lock "Safe" code ""}', "yard.md", "game:cions", "{endif}", "art/owl.svg", "@import"]


def test_check_gives_the_verdict_and_the_routes(project):
    result, printed = check(STUCK), project.write(STUCK).ssg("check", "--format", "json").json
    assert (result.ok, result.verdict, result.files) == (False, "failed", {})
    assert as_json(result) == printed["diagnostics"]
    assert [step["label"] for step in result.diagnostics[0].route] == ["Drop it"]
    json.dumps(as_json(result))


def test_a_shelf_has_the_worst_of_its_verdicts():
    sound = {"a/story.yaml": "id: a", "a/start.md": "Hay."}
    assert check(sound).verdict == "proved"
    assert check(sound | {f"b/{name}": text for name, text in STUCK.items()}).verdict == "failed"


@pytest.mark.parametrize("make", [build, check, paper])
@pytest.mark.parametrize(
    ("source", "code"),
    [
        ({}, "no-chapters"),
        ("nowhere", "no-chapters"),
        (Path(__file__), "no-chapters"),
        ({"start.md": "Hay \ud800 and \0."}, "encoding"),
        ({"start.md": b"a" * 5_000_001}, "limit"),
        ({"start.md": "![A](../../owl.svg)", "../../owl.svg": picture()}, "outside-story"),
        ({"start.md": "{include _a.md}", "_a.md/b.md": ""}, "unreadable-file"),
        ({"start.md": "Hay.", "story.yaml": "theme: none"}, "theme"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_raises_nothing(make, source, code):
    result = make(source)
    assert (result.ok, result.files) == (False, {})
    assert code in [found.code for found in result.diagnostics]


def test_paths_may_be_spelt_as_any_system_does():
    start = "[In](rooms/hall.md)"
    plain = build({"start.md": start, "rooms/hall.md": "Dark."})
    assert build({"./start.md": start.encode(), "rooms\\hall.md": "Dark."}).files == plain.files != {}


def test_a_story_in_memory_sees_nothing_on_disk(project, monkeypatch):
    project.write({"_rug.md": "A rug.", "../themes/mine/theme.css": ""})
    monkeypatch.chdir(project.folder)
    result = build({"start.md": "{include _rug.md}", "story.yaml": "theme: mine"})
    assert [found.code for found in result.diagnostics] == ["missing-file", "theme"]


def test_nothing_is_written_or_printed(project, tmp_path, monkeypatch, capfd):
    chapters = {f"{number}.md": "Hay." for number in range(210)}
    project.write({**chapters, "0.md": "![A](a.jpg) <b>", "a.jpg": saved(scenery((64, 48)))})
    monkeypatch.chdir(project.folder)
    before = snapshot(tmp_path)
    assert all(make("content").ok for make in (build, check, paper))
    assert (snapshot(tmp_path), (tmp_path / "cache").exists(), capfd.readouterr()) == (
        before,
        False,
        ("", ""),
    )


def test_a_service_that_the_host_lacks_is_a_located_diagnostic():
    bare = Runner(Host())
    files = {"story.yaml": "maths: true", "start.md": "So $x^2$.\n\n![A](a.png) ![B](b.svg)"}
    result = build({**files, "a.png": b"", "b.svg": picture()}, runner=bare)
    assert [found[1:5] for found in result.diagnostics] == [
        ("unsupported", "start.md", 1, 4),
        ("unsupported", "start.md", 3, 6),
    ]
    result = check(STUCK, runner=bare)
    assert (result.verdict, [found[1:4] for found in result.diagnostics]) == (
        "not-proved",
        [("not-proved", "start.md", 1)],
    )
