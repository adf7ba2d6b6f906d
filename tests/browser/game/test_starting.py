import pytest
from playwright.sync_api import expect
from support.game import MARKET, assert_at, back, follow, game, game_button, stage
from support.reader import assert_chapter, assert_state, button, link, order_puzzle

CONTROLS = order_puzzle(options="set game:coins += 1", extra='{hint "Beans first."}') + (
    '{lock "The till" code "12" set game:coins += 1}\nOpen.\n{endlock}\n'
    '{reveal "Sing" set game:coins += 5}\nA hat goes round.\n{endreveal}\n'
    '{ask "Who are you?" into game:name}\n'
)


def test_before_a_game_only_start_game_is_enabled(read):
    page = read(game(CONTROLS, "coins: 10", "name: Kit", autostart=False))
    expect(stage(page).locator("button:enabled, input:enabled")).to_have_text(["Start game"] * 4)
    game_button(page, "Menu").click()
    for name in ("Back", "Reset game"):
        expect(game_button(page, name)).to_be_disabled()
    game_button(page, "Start game").click()
    expect(button(page, "Start game")).to_have_count(0)
    expect(stage(page).locator("button:disabled, input:disabled")).to_have_count(0)


@pytest.mark.parametrize("position", range(4), ids=["order", "lock", "reveal", "ask"])
def test_an_elements_start_game_begins_at_the_first_chapter(read, position):
    files = {"start.md": "{set game:coins += 2}\n[On](shop.md)", "shop.md": CONTROLS}
    page = read(game(files, "coins: 10", "name: Kit", autostart=False), "#shop")
    assert_at(page, "shop", coins=10)
    button(stage(page), "Start game").nth(position).click()
    assert_at(page, "start", coins=12)
    expect(game_button(page, "Back")).to_be_disabled()


@pytest.mark.parametrize(("way", "coins"), [("Pay the toll", 19), ("Slip past", 20)])
def test_the_first_chapters_ways_begin_the_game_and_then_act(read, way, coins):
    start = "{set game:coins = 20}\n" + MARKET["start.md"] + "\n\n[Slip past](square.md)"
    page = read(game({**MARKET, "start.md": start}, autostart=False))
    follow(page, way)
    assert_at(page, "square", coins=coins)
    back(page)
    assert_at(page, "start", coins=20)


def test_autostart_begins_one_game(read):
    page = read(game("{set game:coins += 1}\nMorning."))
    assert_at(page, "start", coins=11)
    expect(button(page, "Start game")).to_have_count(0)
    page.reload()
    assert_at(page, "start", coins=11)


def test_before_a_game_an_address_opens_a_chapter_whose_choices_wait(read):
    page = read(game(autostart=False), "#square")
    assert_at(page, "square", coins=10)
    expect(link(page, "Buy a pie")).to_be_disabled()


def test_during_a_game_the_address_cannot_skip_ahead(read, site):
    page = read(game())
    follow(page, "Pay the toll")
    page.goto(site + "#bakery")
    expect(page).to_have_url(site + "#square")
    page.goto("about:blank")
    page.goto(site + "#bakery")
    expect(page).to_have_url(site + "#square")
    assert_at(page, "square", coins=9)


def test_a_story_without_variables_is_simply_under_way(read):
    start = order_puzzle(extra='{id "pot"}') + '{choice "Drink" to end.md if SOLVED("pot")}'
    page = read({"start.md": start, "end.md": "Ah."})
    assert_chapter(page, "start")
    assert_state(page, "open")
    expect(button(page, "Start game")).to_have_count(0)
