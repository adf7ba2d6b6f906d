import re

import pytest
from support import shapes

WIN = "---\nending: win\n---\nHome."
SOUND = {"story.yaml": "id: sound", "start.md": '{choice "Go *home*" to home.md}', "home.md": WIN}
STUCK = SOUND | {"story.yaml": "id: stuck", "start.md": "[Home](home.md) or [fall](pit.md)."}
STUCK["pit.md"] = '{choice "Climb" to pit.md}'
GO_HOME = {"chapter": "start", "action": "choose", "label": "Go home"}
PROVED = {
    "verdict": "proved",
    "winnable": True,
    "endings": [{"chapter": "home", "reachable": True, "route": [GO_HOME]}],
}


def check(project, files, *options):
    return project.write(files).ssg("check", "--format", "json", *options)


def test_json_for_a_story(project):
    assert check(project, SOUND).json == {"diagnostics": [], **PROVED}


def test_json_for_a_finding(project):
    result = check(project, STUCK).json
    [found] = result["diagnostics"]
    expected = {"severity": "error", "code": "stuck", "file": "pit.md", "line": 1, "column": 1}
    assert found.items() >= expected.items()
    assert found["route"] == [{"chapter": "start", "action": "choose", "label": "fall"}]
    assert result["verdict"] == "failed"


@pytest.mark.parametrize("text", [" O’Brien ", "ａnything"])
def test_an_ask_is_tried_with_a_text_that_equals_and_one_that_differs(project, text):
    start = f"""
        {{ask "Who?" into game:name}}
        {{if game:name = "{text}"}}You.{{elseif game:name != "{text}"}}Not you.{{endif}}

        [Home](home.md)
        """
    files = SOUND | {"story.yaml": "id: ask\nvariables: {name: {type: text}}", "start.md": start}
    assert check(project, files).json["diagnostics"] == []


def test_a_route_gives_every_action_with_its_value_and_rolls(project):
    start = """
        {ask "Who goes there?" into game:name}
        {if game:name = "Ada"}
        {lock "Bell" code "1" fail set game:noise = 1}
        Quiet.
        {endlock}
        {endif}
        {if game:noise > 0}
        {reveal "Knock" set game:noise = DICE(1; 6)}
        {lock "Door" code "2"}
        {choice "Go home" to home.md if game:noise = 5}
        {endlock}
        {endreveal}
        {endif}
        """
    files = SOUND | {"story.yaml": "variables: {name: Bo, noise: 0}", "start.md": start}
    [ending] = check(project, files).json["endings"]
    assert ending["route"] == [
        {"chapter": "start", "action": "ask", "label": "Who goes there?", "value": "Ada"},
        {"chapter": "start", "action": "fail", "label": "Bell"},
        {"chapter": "start", "action": "reveal", "label": "Knock", "rolls": [5]},
        {"chapter": "start", "action": "solve", "label": "Door"},
        GO_HOME,
    ]


def test_json_for_a_shelf_with_a_story_that_does_not_build(project):
    stories = {"a": SOUND, "b": STUCK, "c": {"story.yaml": "id: broken", "start.md": "[On](gone.md)"}}
    files = {f"{folder}/{name}": text for folder, story in stories.items() for name, text in story.items()}
    run = check(project, files)
    assert run.status == 1
    assert set(run.json) == {"diagnostics", "stories"}
    assert sorted(found["file"] for found in run.json["diagnostics"]) == ["b/pit.md", "c/start.md"]
    assert run.json["stories"]["a"] == PROVED
    assert run.json["stories"]["b"]["verdict"] == "failed"
    assert run.json["stories"]["c"] == {"verdict": "failed", "winnable": None, "endings": []}


def test_a_new_process_proves_long_stories_after_another(project):
    """The crash named beside mini-racer in pyproject.toml needs a new process and long later proofs."""
    for name, files in {"a": SOUND, "b": shapes.adventure(2), "c": shapes.adventure(2)}.items():
        files = files | {"story.yaml": re.sub(r"(?m)^id: .*", f"id: {name}", files["story.yaml"])}
        project.write({f"{name}/{file}": text for file, text in files.items()})
    run = project.spawn("check", "--format", "json")
    assert run.status == 0
    assert [story["verdict"] for story in run.json["stories"].values()] == ["proved"] * 3


def test_a_story_that_does_not_build_is_not_played(project):
    run = check(project, STUCK | {"home.md": "{endlock}"})
    assert (run.status, run.json["verdict"], run.json["endings"]) == (1, "failed", [])
    assert [found["file"] for found in run.json["diagnostics"]] == ["home.md"]


@pytest.mark.parametrize(
    ("files", "severities", "statuses"),
    [
        (SOUND, [], [0, 0]),
        (SOUND | {"story.yaml": "title: No id"}, ["note"], [0, 0]),
        (SOUND | {"home.md": "Home."}, ["warning"], [0, 1]),
        (STUCK, ["error"], [1, 1]),
    ],
)
def test_exit_status_without_and_with_strict(project, files, severities, statuses):
    runs = [check(project, files), check(project, files, "--strict")]
    assert [found["severity"] for found in runs[0].json["diagnostics"]] == severities
    assert [run.status for run in runs] == statuses


@pytest.mark.parametrize("limit", ["-1", "soon"])
def test_a_bad_time_limit_is_a_wrong_call(project, limit):
    assert check(project, SOUND, "--time-limit", limit).status == 2


def test_text_gives_the_route_and_the_verdict(project):
    run = project.write(STUCK).ssg("check")
    assert "pit.md:1:1: error[stuck]" in run.stderr
    assert "1. in start, choose “fall”" in run.stderr
    assert "failed. Reached 1 of 1 endings and 3 of 3 chapters" in run.stdout
