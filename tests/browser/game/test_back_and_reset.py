import pytest
from playwright.sync_api import expect
from support.game import MARKET, assert_at, back, confirm, follow, game, game_button, open_reset, reset
from support.reader import assert_state, button, labels, link, order_puzzle, rearrange, solve


def play_through(page):
    follow(page, "Pay the toll")
    button(page, "Sing").click()
    follow(page, "Buy a pie")
    assert_at(page, "bakery", coins=12)
    return page


def test_back_undoes_one_step_at_a_time_even_after_a_reload(read):
    page = play_through(read(game()))
    page.reload()
    for chapter, coins in [("square", 14), ("square", 9), ("start", 10)]:
        back(page)
        assert_at(page, chapter, coins=coins)
    expect(game_button(page, "Back")).to_be_disabled()


def test_the_browser_goes_back_by_chapters_and_forward_applies_nothing_twice(read):
    page = play_through(read(game()))
    for move, chapter, coins in [
        (page.go_back, "square", 14),
        (page.go_back, "start", 10),
        (page.go_forward, "square", 14),
        (page.go_forward, "bakery", 12),
    ]:
        move()
        assert_at(page, chapter, coins=coins)


def test_the_browsers_back_still_works_after_the_games_back(read):
    page = play_through(read(game()))
    back(page)
    page.go_back()
    assert_at(page, "start", coins=10)


def test_a_double_click_is_one_step(read):
    page = read(game('{choice "Work" to start.md set game:coins += 1}'))
    link(page, "Work").dblclick()
    assert_at(page, "start", coins=11)
    back(page)
    expect(game_button(page, "Back")).to_be_disabled()


def test_a_double_click_is_one_wrong_check(read):
    page = read(game(order_puzzle(options="fail set game:coins -= 1")))
    button(page, "Check order").dblclick()
    assert_at(page, "start", coins=9)


def test_reset_asks_first_and_then_begins_afresh(read):
    page = play_through(read(game()))
    open_reset(page)
    confirm(page, "Cancel")
    expect(game_button(page, "Menu")).to_be_focused()
    assert_at(page, "bakery", coins=12)
    reset(page)
    page.reload()
    assert_at(page, "start", coins=10)
    expect(game_button(page, "Back")).to_be_disabled()
    play_through(page)


@pytest.mark.sweep
def test_back_and_reset_leave_plain_puzzles_alone(read):
    square = order_puzzle() + order_puzzle(prompt="Again") + '{choice "Leave" to bakery.md}'
    page = read(game({**MARKET, "square.md": square}))
    follow(page, "Pay the toll")
    solved, begun = page.locator("[data-puzzle]").all()
    solve(solved)
    order = rearrange(begun)
    for undo in (back, reset):
        undo(page)
        assert_at(page, "start", coins=10)
        follow(page, "Pay the toll")
        assert_state(solved, "solved")
        assert labels(begun) == order
