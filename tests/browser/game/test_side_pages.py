"""The notebook, and items to examine."""

import pytest
from playwright.sync_api import expect
from support.game import (
    announcement,
    assert_accessible_now,
    assert_at,
    back,
    follow,
    game_button,
    pick,
    stage,
)
from support.reader import button
from support.rooms import room

PHONE, MONITOR = {"width": 360, "height": 640}, {"width": 1280, "height": 720}


def notebook(page):
    return page.get_by_role("dialog", name="Notebook")


def test_on_a_wide_screen_the_notebook_stays_open_beside_a_puzzle_and_follows_the_game(read, page):
    page.set_viewport_size(MONITOR)
    game_button(read(room()), "Notebook").click()
    expect(notebook(page)).to_contain_text("Nothing yet", use_inner_text=True)
    pick(page, "The curtain")
    follow(page, "The desk")
    stage(page).get_by_role("textbox").fill("417")
    pick(page, "Unlock")
    page.reload()
    expect(notebook(page).get_by_role("group")).to_have_text(
        "The key was in the curtain. Coins: 2", use_inner_text=True
    )
    beside = notebook(page).bounding_box()
    assert beside["x"] + beside["width"] <= stage(page).bounding_box()["x"]
    assert_accessible_now(page)
    back(page)
    expect(notebook(page).get_by_text("Coins")).to_be_hidden()
    page.go_back()
    assert_at(page, "start")
    page.set_viewport_size(PHONE)
    expect(notebook(page)).to_be_hidden()


def test_the_notebook_says_when_it_has_something_new(read):
    page = read(room())
    pick(page, "The curtain")
    expect(announcement(page)).to_have_text("The notebook has something new.")
    for _ in range(2):
        expect(game_button(page, "Notebook")).to_have_attribute("data-new", "")
        page.reload()
    game_button(page, "Notebook").click()
    for _ in range(2):
        expect(page.locator("[data-action=notebook]")).not_to_have_attribute("data-new", "")
        page.reload()


@pytest.mark.parametrize("window", [PHONE, MONITOR], ids=["phone", "monitor"])
@pytest.mark.sweep
def test_opening_them_loses_no_work_and_gives_the_focus_back(read, page, window):
    page.set_viewport_size(window)
    read(room())
    expect(page.locator("[data-panel] button")).to_have_count(0)
    pick(page, "The curtain")
    follow(page, "The desk")
    stage(page).get_by_role("textbox").fill("41")
    if window is PHONE:
        page.locator("[data-panel] summary").click()
    for opener, name in (
        (button(page, "brass key"), "brass key"),
        (game_button(page, "Notebook"), "Notebook"),
    ):
        opener.press("Enter")
        dialog = page.get_by_role("dialog", name=name)
        expect(dialog).to_contain_text("key")
        assert all(
            picture.evaluate("img => img.decode().then(() => true)")
            for picture in dialog.locator("img").all()
        )
        assert_accessible_now(page)
        page.keyboard.press("Escape")
        expect(dialog).to_be_hidden()
        expect(opener).to_be_focused()
    expect(stage(page).get_by_role("textbox")).to_have_value("41")


def test_an_item_that_is_lost_cannot_be_examined(read, page):
    page.set_viewport_size(MONITOR)
    pick(read(room()), "The curtain")
    button(page, "brass key").click()
    expect(page.get_by_text("Its tag says")).to_be_visible()
    back(page)
    expect(page.get_by_text("Its tag says")).to_be_hidden()
    expect(button(page, "brass key")).to_have_count(0)


def test_a_puzzle_that_only_the_notebook_asks_about_belongs_to_the_game(read):
    files = {
        "start.md": '{lock "A" code "1"}\n{id "a"}\n{endlock}',
        "_notes.md": '{if SOLVED("a")}\nIt was 1.\n{endif}',
        "story.yaml": "notebook: _notes.md",
    }
    page = read(files)
    stage(page).get_by_role("textbox").fill("1")
    pick(page, "Unlock")
    game_button(page, "Notebook").click()
    expect(page.get_by_text("It was 1.")).to_be_visible()
