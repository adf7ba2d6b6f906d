"""What was written for the first release, or stored by it, works today. Never edit its fixtures to pass."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from support.answers import ENTRIES
from support.game import assert_at, back, follow, import_save, load, notices, reset
from support.kinds import marks, puzzle_named, typed
from support.project import ROOT
from support.reader import assert_chapter, assert_state, button, labels, link
from support.released import choose_theme, fill_storage, hosted_shelf, story_that_replaces, within

FROZEN = ROOT / "tests/fixtures/release-1"
THEMES = ("base", "copied", "copied-with-paper")
VALUES = {"coins": 2, "steam": 45, "years": 31, "name": "Zoë", "shift": "late", "flag": True}
ANSWERS = {
    "Game order": ("order", ["Ring the bell.", "Pull the lever.", "Wave the train on."]),
    "Game lock": ("lock", ["crewe 7"]),
    "Game riddle": ("riddle", ["The Track"]),
    "Game number": ("riddle", ["3,14"]),
    "Game pick": ("pick", ["Red"]),
    "Game cryptogram": ("cryptogram", ["The crate leaves at three", ""]),
    "Game grid": ("grid", ["1, Runa, coal", "2, Olga, lamp oil", "3, Piet, milk"]),
    "Game crossing": ("crossing", ["208"]),
    "Game overlay": ("overlay", []),
}
SOLVED_IN_THE_HUT = (
    "order",
    "lock",
    "riddle",
    "pick",
    "cryptogram",
    "symbols",
    "book",
    "crossing",
    "overlay",
)


def frozen(name):
    return (FROZEN / name).read_text("utf-8")


@pytest.fixture
def release(project):
    shutil.copytree(FROZEN, project.folder, dirs_exist_ok=True)
    return project


@pytest.fixture
def shelf(release, page):
    with hosted_shelf(release, page) as build:
        yield build


def assert_all_is_solved(page):
    assert_at(page, "rooms/box", **VALUES)
    for prompt in ANSWERS:
        assert_state(puzzle_named(page, prompt), "solved")
    assert_state(puzzle_named(page, "Game gamble"), "failed")
    assert labels(puzzle_named(page, "Game order")) == ANSWERS["Game order"][1]
    assert typed(puzzle_named(page, "Game riddle")) == ["The Track"]
    assert marks(puzzle_named(page, "Game grid"))["2 Olga"] == "Yes"
    for text in ("The platform is behind you.", "The coin rolls away."):
        expect(page.get_by_text(text)).to_be_visible()
    expect(link(page, "Clear the line")).to_be_visible()
    expect(notices(page).filter(has_text="changed")).to_have_count(0)


@pytest.mark.parametrize("theme", ["base", "copied"])
def test_the_browsers_storage_opens_whole(shelf, page, theme):
    address = shelf(theme)
    fill_storage(page, address, frozen("storage.json"))
    page.goto(address + "every-tag/index.html")
    assert_all_is_solved(page)
    expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
    expect(page.get_by_text("Noise comes first.")).to_be_visible()

    follow(page, "Rest in the hut")
    for name in SOLVED_IN_THE_HUT:
        assert_state(puzzle_named(page, f"Plain {name}"), "solved")
    assert typed(puzzle_named(page, "Plain shift"))[:4] == ["F", "E", "E", ""]
    assert marks(puzzle_named(page, "Plain grid")) == {"cocoa tall": "No"}

    load(page, "On the platform")
    assert_at(page, "start", coins=3, flag=True)
    for text in ("A flag lies under it.", "It is for a circus.", "I always do."):
        expect(page.get_by_text(text)).to_be_visible()
    load(page, "Before going back")
    assert_chapter(page, "away")

    page.goto(address + "pamphlet/index.html")
    assert_chapter(page, "2")
    follow(page, "Previous")
    assert_state(page, "solved")


def test_the_exported_save_opens_whole_and_unwinds_to_its_start(shelf, page):
    page.goto(shelf("base") + "every-tag/index.html")
    import_save(page, frozen("exported.save.json"))
    assert_all_is_solved(page)
    for _ in json.loads(frozen("exported.save.json"))["past"]:
        back(page)
    assert_at(page, "start", coins=3, steam=40, name="stranger", flag=False)
    expect(button(page, "Back")).to_be_disabled()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.sweep
def test_the_story_is_played_from_its_shelf_to_the_end(shelf, page, theme):
    page.goto(shelf(theme))
    follow(page, "The Signal Box")
    button(page, "Start game").first.click()
    button(page, "Dark mode").click()
    expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
    expect(page.get_by_role("img", name="A lamp")).to_have_js_property("naturalWidth", 120)
    button(page, "Lift the timetable").click()
    follow(page, "Climb to the box")
    button(page, "A nudge").click()
    expect(page.get_by_text("Noise comes first.")).to_be_visible()
    for prompt, (kind, lines) in ANSWERS.items():
        puzzle = puzzle_named(page, prompt)
        ENTRIES[kind].rightly(puzzle.locator("[data-board]"), lines)
        button(puzzle, {"order": "Check order", "lock": "Unlock"}.get(kind, "Check answer")).click()
        assert_state(puzzle, "solved")
    follow(page, "Clear the line")
    expect(page.get_by_text("You won.")).to_be_visible()
    back(page)
    assert_at(page, "rooms/box", steam=50)
    reset(page)
    assert_at(page, "start", steam=40)


def test_a_copied_header_still_opens_the_contents(shelf, page):
    page.goto(shelf("copied") + "pamphlet/index.html")
    button(page, "Contents").click()
    expect(link(page.get_by_role("dialog"), "Two")).to_be_disabled()


def test_check_prints_all_that_it_did(release):
    earlier = json.loads(frozen("check.json"))
    assert within(earlier, release.ssg("check", "--format", "json").json) == earlier


def test_every_label_can_still_be_replaced(project):
    assert project.diagnostics(story_that_replaces(frozen("labels.txt"))) == []


@pytest.mark.parametrize("theme", ["copied", "copied-with-paper"])
@pytest.mark.parametrize("players", [(), ("--players", "list.csv")])
def test_it_still_prints(release, theme, players):
    choose_theme(release, theme)
    (release.folder / "list.csv").write_text("name,locker\nHeron,417\nOtter,285\n")
    run = release.ssg("print", *players)
    assert run.status == 0, run.stderr
    assert "Crewe 7" in (release.folder / "build/every-tag/answers.html").read_text("utf-8")
