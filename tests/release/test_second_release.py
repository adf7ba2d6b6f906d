"""What was written for the second release, or stored by it, works today. Never edit its fixtures to pass."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from support.answers import ENTRIES
from support.game import assert_at, back, follow, import_save, load, notices, pick, reset, stage
from support.kinds import chosen_item, gap_texts, partners_given, pressed_keys, puzzle_named
from support.project import ROOT
from support.reader import assert_chapter, assert_state, button, link
from support.released import choose_theme, fill_storage, hosted_shelf, story_that_replaces, within

FROZEN = ROOT / "tests/fixtures/release-2"
THEMES = ("base", "copied-whole")
MILL = "every-addition/index.html"
ANSWERS = {
    "Game match": ("match", ["Wheat → bread", "Barley → ale", "Oats → porridge"]),
    "Game gaps": ("gaps", ["sea", "2"]),
    "Game bank": ("gaps", ["turns", "rests"]),
    "Game use": ("use", ["An oak peg"]),
    "Game keypad": ("lock", ["↑ ↑ →"]),
    "Game value": ("lock", ["417"]),
    "Game answer": ("riddle", ["417"]),
    "Game several": ("pick", ["Rye", "Spelt"]),
    "Game picture": ("pick", ["The ladder"]),
}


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


def assert_the_game_is_whole(page):
    """From the half-answered fork, back to the loft."""
    assert_at(page, "miller", water=3, marks=9, guess=7, pin=417, peg=True)
    for text in ("“It turns at six.”", "You have asked 1 times before.", "“Which sort?”"):
        expect(stage(page)).to_contain_text(text, use_inner_text=True)
    expect(button(page, "Brown")).to_be_enabled()
    expect(page.locator("[data-timer]")).to_have_text(re.compile(r"^41:[0-3]\d$"))
    expect(notices(page).filter(has_text="changed")).to_have_count(0)
    back(page)
    expect(button(page, "Ask about the flour")).to_be_visible()
    expect(button(page, "Ask about the tide")).to_have_count(0)
    back(page)
    back(page)
    assert_chapter(page, "loft")
    for prompt in ANSWERS:
        assert_state(puzzle_named(page, prompt), "solved")
    assert partners_given(puzzle_named(page, "Game match"))["Oats"] == "porridge"
    assert gap_texts(puzzle_named(page, "Game gaps")) == ["sea", "2"]
    assert gap_texts(puzzle_named(page, "Game bank")) == ["turns", "rests"]
    assert chosen_item(puzzle_named(page, "Game use"))[0].strip() == "An oak peg"
    assert pressed_keys(puzzle_named(page, "Game keypad")) == "↑ ↑ →"
    unfinished = puzzle_named(page, "Unfinished keypad")
    assert pressed_keys(unfinished) == "low high"
    expect(page.get_by_text("Begin low.")).to_be_visible()
    button(unfinished, "low").click()
    button(unfinished, "Unlock").click()
    assert_state(unfinished, "solved")


@pytest.mark.parametrize("theme", THEMES)
def test_the_browsers_storage_opens_whole(shelf, page, theme):
    address = shelf(theme)
    fill_storage(page, address, frozen("storage.json"))
    page.goto(address + MILL)
    assert_the_game_is_whole(page)
    assert_state(puzzle_named(page, "Plain match"), "solved")
    expect(page.locator('[data-action="sound"]').first).to_have_attribute("aria-pressed", "false")

    load(page, "On the floor")
    assert_at(page, "start", water=3, marks=0, guess=7, peg=True)
    expect(page.get_by_text("still fresh")).to_be_visible()
    expect(link(page, "The ladder")).to_be_visible()
    expect(link(page, "Raise the sluice")).to_have_count(0)
    load(page, "Before going back")
    assert_chapter(page, "home")

    page.goto(address + "one-file/index.html")
    assert_at(page, "yard", lamp=True)


def test_the_exported_save_opens_whole_and_unwinds_to_its_start(shelf, page):
    page.goto(shelf("base") + MILL)
    import_save(page, frozen("exported.save.json"))
    assert_the_game_is_whole(page)
    import_save(page, frozen("exported.save.json"))
    assert_chapter(page, "miller")
    for _ in json.loads(frozen("exported.save.json"))["past"]:
        back(page)
    assert_at(page, "start", water=0, marks=0, guess=1, peg=False)
    expect(button(page, "Back")).to_be_disabled()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.sweep
def test_the_story_is_played_from_its_shelf_to_the_end(shelf, page, theme):
    page.goto(shelf(theme))
    follow(page, "The Tide Mill", "Raise the sluice")
    assert_chapter(page, "warning")
    follow(page, "Wade back", "plan of the mill", "Fold it up")
    expect(page.get_by_text("Twice the water is 6.")).to_be_visible()
    button(page, "The hopper").click()
    button(page, "Notebook").click()
    expect(page.get_by_text("The hopper held a peg.")).to_be_visible()
    button(page, "Close").click()
    button(page, "Pause").click()
    button(page, "Resume").click()
    follow(page, "The ladder")
    for prompt, (kind, lines) in ANSWERS.items():
        puzzle = puzzle_named(page, prompt)
        ENTRIES[kind].rightly(puzzle.locator("[data-board]"), lines)
        button(puzzle, "Unlock" if kind == "lock" else "Check answer").click()
        assert_state(puzzle, "solved")
    follow(page, "Go to the miller")
    pick(page, "Ask about the tide", "Ask about the flour", "White")
    assert_at(page, "home", marks=10)
    expect(stage(page).get_by_text("You won.")).to_be_visible()
    reset(page)
    assert_at(page, "start", marks=0)


def test_check_prints_all_that_it_did(release):
    earlier = json.loads(frozen("check.json"))
    assert within(earlier, release.ssg("check", "--format", "json").json) == earlier


def test_every_label_can_still_be_replaced(project):
    assert project.diagnostics(story_that_replaces(frozen("labels.txt"))) == []


@pytest.mark.parametrize("theme", THEMES)
def test_it_still_prints(release, theme):
    choose_theme(release, theme)
    run = release.ssg("print")
    assert run.status == 0, run.stderr
    assert "porridge" in (release.folder / "build/every-addition/answers.html").read_text("utf-8")
