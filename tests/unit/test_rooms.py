"""Scenes, side pages and the timer: what the build refuses, what `ssg check` finds, and how they print."""

import pytest
from support.paper import follow, printed
from support.rooms import FILES, room

OPENING = '{scene "study.svg" "A study"}\n'


def scene(*lines):
    return OPENING + "\n".join(lines) + "\n{endscene}\n\n[On](desk.md) [Out](out.md)"


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        (scene('{spot "A" at 90 0 11 10}', "a"), "bad-area", 2),
        (scene('{spot "A" at -1 0 11 10}', "a"), "bad-area", 2),
        (scene('{spot "A" at 0 0 0 10}', "a"), "bad-area", 2),
        (scene('{spot "A" at 0 0 10}', "a"), "bad-tag", 2),
        (scene('{spot "A" to out.md}'), "bad-tag", 2),
        (scene('{spot "A" at 1 1 9 9}', "a", '{spot "B" at 0 0 10 10}', "b"), "bad-area", 2),
        (
            scene(
                '{spot "A" at 0.1 0 0.4 9}',
                "a",
                '{spot "B" at 0.1 0 0.2 9}',
                "b",
                '{spot "C" at 0.3 0 5 9}',
                "c",
            ),
            "bad-area",
            2,
        ),
        (
            scene('{spot "A" at 0 0 9 9 if game:key}', "a", '{spot "B" at 0 0 9 9 if game:key}', "b"),
            "bad-area",
            2,
        ),
        (scene('{spot "A" at 0 0 9 9 to out.md}', "Never read."), "scene-spots", 2),
        (scene('{spot "A" at 0 0 9 9 to nowhere.md}'), "broken-link", 2),
        (scene('{spot "A" at 0 0 9 9}'), "empty-text", 2),
        (scene('{spot "A" at 0 0 9 9}', "a", "{endspot}"), "unknown-tag", 4),
        (scene("No spots."), "scene-spots", 1),
        (scene(*(f'{{spot "{n}" at {n / 2} 0 0.5 9}}\nx' for n in range(101))), "limit", 1),
        (scene('{spot "A" at 0 0 9 9}', "a").replace("study.svg", "gone.svg"), "missing-file", 1),
        (scene('{spot "A" at 0 0 9 9}', "a").replace("study.svg", "out.md"), "media-type", 1),
        (scene('{spot "A" at 0 0 9 9}', "a").replace(' "A study"', ""), "bad-tag", 1),
        (scene('{spot "A" at 0 0 9 9}', "{set game:coins = 1}", "a"), "misplaced-tag", 3),
        ('{spot "A" at 0 0 9 9}\n\n[On](desk.md) [Out](out.md)', "misplaced-tag", 1),
    ],
)
def test_a_faulty_scene(project, source, code, line):
    assert [found[:3] for found in project.problems(room({"start.md": source}))] == [(code, "start.md", line)]


@pytest.mark.parametrize(
    "source",
    [
        scene('{spot "A" at 0 0 9 9}', "a", '{spot "B" at 0 0 9 9 if game:key}', "b"),
        scene('{spot "A" at 0 0 100 100}', "a", '{spot "B" at 66.7% 0% 33.3% 9%}', "b"),
        "{scene} and {spot} and {scene 3} are prose, as is\n\n{endscene}\n\n[On](desk.md) [Out](out.md)",
    ],
)
def test_what_is_no_fault(project, source):
    assert project.problems(room({"start.md": source})) == []


@pytest.mark.parametrize(
    "text",
    [
        "[Out](out.md)",
        '{choice "Out" to out.md}',
        "{set game:coins = 1}",
        '{lock "A" code "1"}\n{endlock}',
        '{reveal "A"}\na\n{endreveal}',
        "{goto out.md}",
    ],
)
@pytest.mark.parametrize("file", ["_notes.md", "_key.md"])
def test_a_side_page_takes_no_step(project, file, text):
    assert [found[:3] for found in project.problems(room({file: f"Fine.\n\n{text}"}))] == [
        ("misplaced-tag", file, 3)
    ]


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("notebook: _gone.md", "missing-file"),
        ("notebook: notes", "bad-setting"),
        ("timer: 45", "bad-setting"),
        ("timer: {minutes: 45}", "bad-setting"),
        ("timer: {minutes: 0, to: start.md}", "bad-setting"),
        ("timer: {minutes: soon, to: start.md}", "bad-setting"),
        ("timer: {minutes: 1, to: gone.md}", "broken-link"),
        ("variables: {key: {start: false, examine: start.md}}", "bad-variable"),
    ],
)
def test_a_faulty_setting(project, setting, code):
    found = project.problems({"start.md": "Here.", "story.yaml": f"title: A\n{setting}"})
    assert [one[:3] for one in found] == [(code, "story.yaml", 2)]


def test_a_label_with_a_comma_needs_quotes(project):
    settings = "variables:\n  apple: {start: false, label: A red, shiny apple}"
    [found] = project.diagnostics({"start.md": "Here.", "story.yaml": settings})
    assert "quotes" in found["cure"]


def test_a_whole_room_can_be_one_file(project):
    source = '---\nstory: {notebook: _notes.md}\n---\nHere.\n\n{chapter "_notes"}\nRemember the milk.'
    assert "Remember the milk." in project.build({"room.md": source})


def test_an_edit_to_the_notebook_is_built(project):
    project.build(room())
    assert "Second thoughts" in project.build({"_notes.md": "Second thoughts"})


def check(project, files):
    return project.write(files).ssg("check", "--format", "json").json


def test_a_room_is_proved_and_time_can_run_out(project):
    result = check(project, room(minutes=5))
    assert (result["diagnostics"], result["verdict"]) == ([], "proved")
    routes = {end["chapter"]: [(s["action"], s["label"]) for s in end["route"]] for end in result["endings"]}
    assert routes == {
        "out": [("reveal", "The curtain"), ("choose", "The door")],
        "late": [("wait", "The time runs out")],
    }
    assert project.ssg("check", "--report", "report.html").status == 0
    assert "_notes.md:6" in (project.folder / "report.html").read_text("utf-8")


def test_waiting_is_no_way_out(project):
    result = check(project, room({"desk.md": '{choice "Back" to start.md if game:key}'}, minutes=5))
    assert [found["code"] for found in result["diagnostics"]] == ["stuck"]


def test_a_way_in_a_passage_that_cannot_be_opened_again_can_be_lost(project):
    source = (
        OPENING + '{spot "A" at 0 0 9 9 if not game:key set game:key = true}\n[Out](out.md)\n'
        '{spot "B" at 20 0 9 9}\nDust.\n{endscene}'
    )
    files = {name: text for name, text in room({"start.md": source}).items() if name != "desk.md"}
    no_coins, found = check(project, files)["diagnostics"]
    assert (no_coins["code"], no_coins["file"].endswith("_notes.md")) == ("dead-branch", True)
    assert (found["code"], [step["label"] for step in found["route"]]) == ("stuck", ["A", "B"])


def test_a_spot_that_never_shows_says_why(project):
    source = FILES["start.md"].replace("at 99 99 1 1", "at 99 99 1 1 if game:coins > 3")
    [found] = check(project, room({"start.md": source}))["diagnostics"]
    assert found["code"] == "dead-choice"
    assert "at most 3" in found["message"]


def test_the_timer_leaves_a_story_linear(project):
    files = {
        "1.md": "One.",
        "2-late.md": "Late.",
        "3.md": "Three.",
        "story.yaml": "timer: {minutes: 1, to: 2-late.md}",
    }
    endings = check(project, files)["endings"]
    assert {end["chapter"]: [step["label"] for step in end["route"]] for end in endings} == {
        "3": ["Next"],
        "2-late": ["The time runs out"],
    }


def test_on_paper(project):
    book = printed(project, room(minutes=7.5))["book"]
    first, sheet = book.one("[data-chapter=start]"), book.one("[data-tracker]")
    assert "Set a timer for 7.5 minutes now." in first.text
    assert first.one("[class=marked]").texts("span") == ["1", "2", "3", "4"]
    assert not any(secret in first.text for secret in ("The door", "hem", "417"))
    assert "A key drops" in follow(book, first.all("li")[1].one("a")).text
    assert "417" in follow(book, sheet.one("[data-variable=key]").one("a")).text
    assert "Too late" in follow(book, sheet.one("[data-timer]").one("a")).text
    notebook = follow(book, sheet.one("[data-notebook]").one("a"))
    assert "curtain" not in notebook.text
    assert "The End" not in notebook.text
    assert "curtain" in follow(book, notebook.all("a")[0]).text


@pytest.mark.parametrize("template", ["story", "escape-room", "lesson"])
def test_each_template_is_proved_prints_and_explains_itself(project, template):
    assert project.ssg("new", ".", "--template", template).status == 0
    result = check(project, {})
    assert (result["diagnostics"], result["verdict"]) == ([], "proved")
    assert project.ssg("print").status == 0
    assert any("never see a comment" in file.read_text("utf-8") for file in project.content.glob("*.md"))
    assert "never see a comment" not in project.build()


def test_a_spot_that_a_conditional_one_covers_is_out_of_reach(project):
    source = (
        OPENING + '{spot "Door" at 40 40 10 10 to out.md}\n'
        '{spot "Dark" at 0 0 99 99 if not game:key}\nDark.\n{endscene}'
    )
    files = room({"start.md": source + "\n\n[Desk](desk.md)"})
    assert check(project, files)["winnable"] is False
    assert check(project, {"desk.md": "{set game:key = true}\n[Back](start.md)"})["verdict"] == "proved"


def test_on_a_phone_a_small_spot_covers_one_around_it_but_not_its_neighbours(project):
    spots = (f'{{spot "{x}" at {x} 10 3 3}}\nDust.' for x in (13, 10, 16))
    assert project.diagnostics(room({"start.md": scene(*spots)})) == []
    spots = ('{spot "Box" at 10 10 5 5}\nDust.', '{spot "Pin" at 12 12 1 1}\nRust.')
    [found] = project.diagnostics(room({"start.md": scene(*spots)}))
    assert (found["severity"], found["code"], found["line"]) == ("warning", "bad-area", 2)


def test_a_puzzle_in_the_last_chapter_is_not_timed(project):
    files = {"1.md": '{lock "A" code "1"}\n{endlock}', "late.md": "Late."}
    found = project.problems({**files, "story.yaml": "timer: {minutes: 1, to: late.md}"})
    assert found == [("timer-stops", "1.md", 1, 1)]
