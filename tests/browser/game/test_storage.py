import json

import pytest
from playwright.sync_api import expect
from support.game import (
    assert_at,
    back,
    export_save,
    follow,
    game,
    notices,
    open_saves,
    save_as,
)
from support.reader import button

BLOCK = """for (const area of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, area, {get() { throw new DOMException("No", "SecurityError"); }});"""
FILL = """() => {
    for (let size = 1 << 20, count = 0; size; count++) {
        try {
            localStorage[count] = "x".repeat(size);
        } catch {
            size >>= 1;
        }
    }
}"""
AUTOSAVE = "Object.keys(localStorage).find(key => key.endsWith(':auto'))"


def test_with_storage_blocked_play_goes_on_with_one_notice_and_export(read, page):
    page.add_init_script(BLOCK)
    read(game())
    follow(page, "Pay the toll")
    expect(notices(page)).to_contain_text(["Export save"])
    button(page, "Dismiss").click()
    follow(page, "Buy a pie")
    back(page)
    assert_at(page, "square", coins=9)
    expect(notices(page)).to_have_count(0)
    assert json.loads(export_save(page))["chapter"] == "square"


@pytest.mark.sweep
def test_with_storage_full_the_reader_is_told_and_earlier_saves_stay_whole(read):
    page = read(game())
    follow(page, "Pay the toll")
    button(save_as(page, "Noon"), "Close").click()
    page.evaluate(FILL)
    button(page, "Sing").click()
    follow(page, "Buy a pie")
    expect(notices(page)).to_have_count(1)
    save_as(page, "Noon")
    button(page, "Replace").click()
    expect(open_saves(page).get_by_role("status")).to_contain_text("could not keep")
    expect(save_as(page, "Dusk")).not_to_contain_text("Dusk")
    expect(open_saves(page).locator("[data-slots]")).to_contain_text("The square")
    assert json.loads(export_save(page))["chapter"] == "bakery"
    page.reload()
    assert_at(page, "square", coins=9)
    follow(page, "Buy a pie")
    button(open_saves(page), "Load Noon").click()
    question = page.get_by_role("alertdialog", name="cannot keep the game that you are playing")
    button(question, "Load").click()
    assert_at(page, "square", coins=9)


@pytest.mark.parametrize(
    "spoil",
    ["text.slice(0, -20)", "JSON.stringify({...JSON.parse(text), format: 2})"],
    ids=["truncated", "newer"],
)
def test_an_unreadable_autosave_is_reported_and_a_copy_kept(read, spoil):
    page = read(game())
    follow(page, "Pay the toll")
    spoilt = page.evaluate(
        f"() => {{ const key = {AUTOSAVE}, text = localStorage[key]; return localStorage[key] = {spoil}; }}"
    )
    page.reload()
    expect(notices(page)).to_contain_text(["could not be read"])
    follow(page, "Pay the toll")
    assert_at(page, "square", coins=9)
    assert spoilt in page.evaluate("Object.values(localStorage)")


def test_a_second_tab_catches_up(read, context, site):
    page = read(game())
    other = context.new_page()
    other.goto(site)
    follow(page, "Pay the toll")
    assert_at(other, "square", coins=9)
    expect(notices(other)).to_contain_text(["another tab"])
    follow(other, "Buy a pie")
    assert_at(page, "bakery", coins=7)


def test_a_click_in_a_tab_that_missed_the_news_overwrites_nothing(read, context, site):
    page = read(game())
    asleep = context.new_page()
    asleep.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    asleep.goto(site)
    follow(page, "Pay the toll", "Buy a pie")
    asleep.wait_for_function(f"JSON.parse(localStorage[{AUTOSAVE}]).chapter === 'bakery'")
    follow(asleep, "Pay the toll")
    assert_at(asleep, "bakery", coins=7)
    page.reload()
    assert_at(page, "bakery", coins=7)


def test_saves_follow_the_storys_id_and_not_its_path(project, site, page):
    first = project.build(game())
    second = project.build(game(id="22222222-2222-4222-8222-222222222222"))
    for name, html in {"first": first, "second": second, "moved": first}.items():
        (project.page.parent / f"{name}.html").write_text(html, "utf-8")
    page.goto(site + "first.html")
    follow(page, "Pay the toll")
    save_as(page, "Noon")
    page.goto(site + "second.html")
    assert_at(page, "start", coins=10)
    expect(notices(page)).to_have_count(0)
    follow(page, "Pay the toll", "Buy a pie")
    expect(open_saves(page)).not_to_contain_text("Noon")
    page.goto(site + "moved.html")
    assert_at(page, "square", coins=9)
    expect(open_saves(page)).to_contain_text("Noon")
