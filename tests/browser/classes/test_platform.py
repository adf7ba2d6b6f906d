"""A SCORM package, on a platform that is strict about the limits of 1.2."""

import random
import zipfile

import pytest
from playwright.sync_api import expect
from support.game import back, follow, stage
from support.kinds import DIETS, puzzle_named
from support.platform import launch_strictly, stored_on_leaving, unpack_package
from support.project import ROOT
from support.pupils import QUIZ, answer, assert_result, hand_in, result, turn_page
from support.reader import assert_chapter, assert_state, button

STATUS, SCORE = "core.lesson_status", "core.score.raw"


def newcomer(name):
    return {"core.student_name": name, STATUS: "not attempted", "core.lesson_mode": "normal"}


def test_pupils_resume_anywhere_never_mix_and_change_nothing_in_a_review(project, site, page, new_context):
    unpack_package(project.write(QUIZ))
    frame = launch_strictly(project, page, site, newcomer("Pupil, A"))
    assert page.evaluate("platform.stored").items() >= {STATUS: "incomplete", "core.exit": "suspend"}.items()
    entries = page.evaluate("history.length")
    answer(frame, "Young frog", "newt")
    page.wait_for_function("platform.stored['interactions.0.result'] === 'wrong'")
    answer(frame, "Legs", "4", "6")
    turn_page(frame)
    assert_chapter(frame, "2")
    assert page.evaluate("[history.length, localStorage.length, sessionStorage.length]") == [entries, 0, 0]
    first = stored_on_leaving(page)

    frame = launch_strictly(project, page, site, newcomer("Pupil, B"))
    assert_chapter(frame, "1")
    assert_state(puzzle_named(frame, "Legs"), "open")
    expect(puzzle_named(frame, "Young frog")).to_contain_text("Marks: 1.")

    elsewhere = new_context().new_page()
    frame = launch_strictly(project, elsewhere, site, first)
    assert_chapter(frame, "2")
    back(frame)
    answer(frame, "Young frog", "tadpole")
    turn_page(frame)
    answer(frame, "Diets", DIETS)
    answer(frame, "Fliers", "Gnat")
    turn_page(frame)
    assert_result(frame, 6, 8)
    expect(result(frame)).to_contain_text("Pupil, A")
    expect(frame.get_by_label("Your name")).to_be_hidden()
    button(frame, "Finish").click()
    elsewhere.wait_for_function("platform.phase === 'finished'")
    writes = elsewhere.evaluate("platform.writes")[::-1]
    assert writes.index(SCORE) > writes.index(STATUS)
    finished = stored_on_leaving(elsewhere)
    assert [finished[name] for name in (STATUS, SCORE, "core.exit")] == ["passed", "75", ""]
    told = [[finished[f"interactions.{n}.{what}"] for what in ("id", "result")] for n in range(4)]
    assert told == [
        ["Q1-frog", "wrong"],
        ["Q2-legs", "correct"],
        ["Q3-diets", "correct"],
        ["Q4-fliers", "wrong"],
    ]
    assert finished["interactions.0.student_response"] == "newt"

    frame = launch_strictly(project, page, site, finished | {"core.lesson_mode": "review"})
    assert_result(frame, 6, 8)
    follow(frame, "Previous")
    assert stored_on_leaving(page) == finished | {"core.lesson_mode": "review"}
    assert page.evaluate("platform.writes") == []


@pytest.mark.sweep
def test_a_look_at_the_last_page_fails_nobody(project, site, page):
    unpack_package(project.write(QUIZ))
    frame = launch_strictly(project, page, site, newcomer("Pupil, A"))
    turn_page(frame, 2)
    stored = stored_on_leaving(page)
    assert stored[STATUS] == "incomplete"
    button(launch_strictly(project, page, site, stored), "Finish").click()
    assert stored_on_leaving(page)[STATUS] == "failed"


@pytest.mark.sweep
def test_without_a_platform_the_package_is_an_ordinary_page(project, site, page):
    unpack_package(project.write(QUIZ))
    page.goto(f"{site}package/index.html")
    answer(page, "Legs", "4", "6")
    turn_page(page, 2)
    page.reload()
    assert_result(page, 2, 8)
    assert hand_in(page, "Pupil A").startswith("ssg1.")


@pytest.mark.sweep
def test_a_story_without_marks_is_completed_only_at_an_ending_that_is_no_loss(project, site, page):
    endings = {f"{name}.md": f"---\nending: {name}\n---\nOver." for name in ("win", "lose")}
    unpack_package(project.write({"start.md": "[Lose](lose.md) [Win](win.md)", **endings}))
    frame = launch_strictly(project, page, site, newcomer("Pupil, A"))
    follow(frame, "Lose")
    stored = stored_on_leaving(page)
    assert stored[STATUS] == "incomplete"
    frame = launch_strictly(project, page, site, stored)
    back(frame)
    follow(frame, "Win")
    stored = stored_on_leaving(page)
    assert stored[STATUS] == "completed" and SCORE not in stored


@pytest.mark.sweep
def test_a_long_game_of_the_escape_room_fits(project, site, page, new_context):
    unpack_package(project, ROOT / "content/lost-property")
    frame, chance = launch_strictly(project, page, site, newcomer("Pupil, A")), random.Random(1)
    button(frame, "Start game").first.click()
    press = """share => {
      const all = document.querySelectorAll("[data-chapter] :is([data-spot], a, [data-action=hint])");
      const shown = [...all].filter((one) => one.checkVisibility() && !one.disabled);
      shown[Math.floor(share * shown.length)].click();
    }"""
    for _ in range(400):
        frame.evaluate(press, chance.random())
    chapter, steps = stage(frame).get_attribute("data-chapter"), "JSON.parse(localStorage[%s]).past.length"
    steps %= "Object.keys(localStorage).find((key) => key.endsWith(':auto'))"
    assert frame.evaluate(steps) == 200
    stored = stored_on_leaving(page)
    frame = launch_strictly(project, new_context().new_page(), site, stored)
    assert_chapter(frame, chapter)
    assert frame.evaluate(steps) >= 100


@pytest.mark.sweep
def test_when_room_runs_out_the_marks_and_the_place_are_kept(project, site, page):
    riddles = "".join(f'{{riddle "Q{n}"}}\n{{answer "a"}}\n{{endriddle}}\n' for n in range(200))
    files = {"story.yaml": QUIZ["story.yaml"], "1.md": riddles, "2.md": "Nearly.", "3.md": "Done."}
    unpack_package(project.write(files))
    frame, chance = launch_strictly(project, page, site, newcomer("Pupil, A")), random.Random(1)
    frame.evaluate(
        """texts => document.querySelectorAll("[data-puzzle]").forEach((puzzle, at) => {
          Object.assign(puzzle.querySelector("input"), { value: texts[at] })
            .dispatchEvent(new Event("input", { bubbles: true }));
          puzzle.querySelector("[data-action=check]").click();
        })""",
        ["a" if number % 2 else chance.randbytes(20).hex() for number in range(200)],
    )
    turn_page(frame)
    frame = launch_strictly(project, page, site, stored_on_leaving(page))
    assert_chapter(frame, "2")
    turn_page(frame)
    assert_result(frame, 100, 200)


def test_a_package_is_the_same_each_time_and_leaves_the_page_alone(project):
    plain = project.build(QUIZ)
    assert "LMSInitialize" not in plain
    packages = set()
    for _ in range(2):
        assert project.ssg("build", "--scorm").status == 0
        packages.add(project.page.with_name("scorm.zip").read_bytes())
    assert len(packages) == 1
    assert project.page.read_text("utf-8") == plain
    assert zipfile.ZipFile(project.page.with_name("scorm.zip")).namelist() == [
        "imsmanifest.xml",
        "index.html",
    ]
