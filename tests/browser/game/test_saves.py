import json

import pytest
from playwright.sync_api import expect
from support.game import (
    assert_at,
    back,
    confirm,
    export_save,
    follow,
    game,
    import_save,
    load,
    open_saves,
    reset,
    save_as,
)
from support.reader import button


def test_the_autosave_resumes_in_a_later_visit(read, context, site):
    page = read(game(autostart=False))
    follow(page, "Pay the toll")
    button(page, "Sing").click()
    page.close()
    later = context.new_page()
    later.goto(site)
    assert_at(later, "square", coins=14)
    expect(later.get_by_text("A hat goes round.")).to_be_visible()


def test_a_slot_outlives_a_reset_and_keeps_its_history(read):
    page = read(game())
    follow(page, "Pay the toll")
    button(save_as(page, "<b>Noon</b>"), "Close").click()
    reset(page)
    page.reload()
    load(page, "<b>Noon</b>")
    assert_at(page, "square", coins=9)
    back(page)
    assert_at(page, "start", coins=10)


def test_replacing_or_deleting_a_slot_asks_first(read):
    page = read(game())
    button(save_as(page, "Noon"), "Close").click()
    follow(page, "Pay the toll")
    save_as(page, "Noon")
    confirm(page, "Cancel")
    load(page, "Noon")
    assert_at(page, "start")
    button(open_saves(page), "Delete Noon").click()
    confirm(page, "Delete")
    expect(button(page, "Load Noon")).to_have_count(0)
    load(page, "Before the last load")
    assert_at(page, "square", coins=9)


def test_an_exported_save_opens_in_another_browser(read, new_context, site):
    page = read(game(autostart=False))
    follow(page, "Pay the toll", "Buy a pie")
    text = export_save(page)
    assert json.loads(text)["format"] == 1
    elsewhere = new_context().new_page()
    elsewhere.goto(site)
    assert_at(elsewhere, "start")
    import_save(elsewhere, text)
    assert_at(elsewhere, "bakery", coins=7)
    back(elsewhere)
    assert_at(elsewhere, "square", coins=9)


def test_an_unusable_file_is_explained_and_changes_nothing(read):
    page = read(game())
    text = export_save(page)
    save = json.loads(text)
    follow(page, "Pay the toll")
    for file, reason in [
        (text[:-20], "damaged"),
        (json.dumps({**save, "story": "another"}), "another story"),
        ("[]", "not a save"),
        (json.dumps({**save, "format": 2}), "newer"),
        (json.dumps({**save, "past": [None]}), "damaged"),
    ]:
        expect(import_save(page, file).get_by_role("status")).to_contain_text(reason)
    page.reload()
    assert_at(page, "square", coins=9)


@pytest.mark.sweep
def test_a_slot_from_before_a_puzzle_was_touched_has_none_of_the_later_work(read):
    page = read(game('{lock "Gate" code "77" set game:coins += 1}\n{hint "Lucky."}\n{endlock}'))
    button(save_as(page, "Noon"), "Close").click()
    page.get_by_role("textbox").fill("12")
    button(page, "Hint").click()
    load(page, "Noon")
    for _ in range(2):
        expect(page.get_by_role("textbox")).to_have_value("")
        expect(page.get_by_text("Lucky.")).to_be_hidden()
        expect(button(page, "Undo")).to_be_disabled()
        page.reload()
    load(page, "Before the last load")
    expect(page.get_by_role("textbox")).to_have_value("12")
