"""The page's clock is the test's own, so that no test waits for real time."""

import pytest
from playwright.sync_api import expect
from support.game import (
    announcement,
    assert_accessible_now,
    assert_at,
    back,
    follow,
    game_button,
    load,
    open_saves,
    pick,
    reset,
    save_as,
    stage,
)
from support.reader import button
from support.rooms import room


@pytest.fixture
def begin(read, page):
    def begin(files=None, minutes=2, **options):
        page.clock.install(time=0)
        page.clock.pause_at(3600)  # It runs until now, and cannot be put back.
        return read(room(files, minutes, **options))

    return begin


def wait(page, seconds):
    page.clock.run_for(seconds * 1000)


def assert_left(page, time):
    expect(page.locator("[data-timer]")).to_have_text(time)


def test_it_waits_for_the_game_to_start(begin):
    page = begin(minutes=61.5, autostart=False)
    wait(page, 10)
    assert_left(page, "1:01:30")
    game_button(page, "Start game").click()
    wait(page, 10)
    assert_left(page, "1:01:20")


@pytest.mark.sweep
def test_neither_a_reload_nor_back_gives_time_back(begin):
    page = begin()
    follow(page, "The desk")
    wait(page, 20)
    page.reload()
    assert_left(page, "1:40")
    back(page)
    wait(page, 5)
    follow(page, "The desk")
    wait(page, 5)
    page.go_back()
    assert_at(page, "start")
    page.reload()
    assert_left(page, "1:30")
    reset(page)
    assert_left(page, "2:00")


def test_at_zero_the_reader_moves_once(begin):
    page = begin()
    wait(page, 60)
    expect(announcement(page)).to_have_text("Time left: 1:00")
    open_saves(page)
    wait(page, 61)
    assert_at(page, "late")
    expect(page.get_by_text("Time taken: 2:00")).to_be_visible()
    back(page)
    page.reload()
    wait(page, 5)
    assert_at(page, "start")
    assert_left(page, "0:00")


def test_it_stops_at_an_ending(begin):
    page = begin()
    pick(page, "The curtain")
    wait(page, 65)
    follow(page, "The door")
    wait(page, 100)
    page.reload()
    assert_at(page, "out")
    expect(page.get_by_text("Time taken: 1:05")).to_be_visible()


def test_the_time_taken_and_the_time_left_add_up(begin):
    page = begin(minutes=45)
    pick(page, "The curtain")
    page.clock.fast_forward(205_700)
    follow(page, "The door")
    assert_left(page, "41:35")
    expect(page.get_by_text("Time taken: 3:25")).to_be_visible()


def test_an_ending_that_waits_for_a_fork_is_not_reached_yet(begin):
    page = begin({"desk.md": '---\nending: win\n---\n{fork}\n{option "Rest"}\nYou rest.\n{endfork}'})
    follow(page, "The desk")
    wait(page, 10)
    pick(page, "Rest")
    wait(page, 10)
    expect(stage(page).get_by_text("Time taken: 0:10")).to_be_visible()


def test_pause_stops_it_and_hides_the_story_even_after_a_reload(begin):
    page = begin()
    wait(page, 10)
    game_button(page, "Pause").click()
    for _ in range(2):
        expect(stage(page)).to_be_hidden()
        wait(page, 200)
        page.reload()
    # A dialog says that it has closed a frame later, and the test's clock would run ahead of that.
    page.evaluate("addEventListener('close', () => document.body.dataset.resumed = '', true)")
    button(page, "Resume").click()
    expect(page.locator("[data-resumed]")).to_have_count(1)
    expect(stage(page)).to_be_visible()
    wait(page, 10)
    assert_left(page, "1:40")


def test_it_stops_while_the_page_is_hidden(begin):
    page = begin()
    for is_hidden in (True, False):
        page.evaluate(
            """value => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )
        wait(page, 30)
    assert_left(page, "1:30")


def test_a_named_save_keeps_its_time(begin):
    page = begin()
    wait(page, 15)
    save_as(page, "Early")
    wait(page, 30)
    load(page, "Early")
    page.reload()
    assert_left(page, "1:45")


def test_a_reload_before_the_first_step_gives_no_time_back(begin, project):
    page = begin()
    files = {
        "story.yaml": "id: bare\ntimer: {minutes: 2, to: late.md}",
        "start.md": "[Out](out.md)",
        "desk.md": "Desk.",
    }
    project.build(files)
    page.reload()
    wait(page, 20)
    page.reload()
    assert_left(page, "1:40")


def test_the_game_that_a_load_replaces_keeps_its_own_time(begin):
    page = begin()
    save_as(page, "Early")
    page.keyboard.press("Escape")
    follow(page, "The desk")
    wait(page, 30)
    load(page, "Early")
    load(page, "Before the last load")
    assert_left(page, "1:30")


def test_a_theme_whose_own_controls_lack_them_still_has_the_timer_and_the_notebook(begin):
    controls = '{% include "parts/saves.html" %}{% include "parts/panel.html" %}'
    page = begin(
        {"../themes/mine/parts/game.html": controls},
        extra="theme: mine",
    )
    wait(page, 10)
    assert_left(page, "1:50")
    button(page, "Notebook").click()
    expect(page.get_by_role("dialog", name="Notebook")).to_be_visible()


def test_axe_finds_nothing(read):
    page = read(room(minutes=45))
    assert_accessible_now(page)
    game_button(page, "Pause").click()
    assert_accessible_now(page)
