import pytest
from playwright.sync_api import expect
from support.game import MARKET, assert_at, back, confirm, follow, game, stage
from support.reader import assert_chapter, button, link, order_puzzle, solve

DAYS = {f"{n}.md": f"# Day {n}\n\n{{set game:coins += 1}}\nWork." for n in (1, 2, 3)}


def test_a_gate_stays_shut_to_next_the_contents_and_the_address_until_solved(read):
    page = read({"story.yaml": "gated: true", "1.md": order_puzzle(), "2.md": "# Later\n\nAh."}, "#2")
    assert_chapter(page, "1")
    expect(link(page, "Next")).to_be_disabled()
    button(page, "Contents").click()
    expect(link(page, "Later")).to_be_disabled()
    button(page, "Close").click()
    solve(page)
    follow(page, "Next")
    assert_chapter(page, "2")
    back(page)
    back(page)
    expect(link(page, "Next")).to_be_disabled()


def test_in_a_linear_game_next_is_a_step_and_previous_undoes_it(read):
    page = read(game(DAYS, autostart=False))
    follow(page, "Next", "Next")
    assert_at(page, "3", coins=13)
    expect(stage(page)).to_contain_text("You won.")
    follow(page, "Previous")
    assert_at(page, "2", coins=12)


def test_in_a_linear_game_the_contents_only_go_back(read):
    page = read(game(DAYS))
    follow(page, "Next")
    button(page, "Contents").click()
    expect(link(page, "Day 3")).to_be_disabled()
    follow(page, "Day 1")
    assert_at(page, "1", coins=11)


@pytest.mark.parametrize(("ending", "verdict"), [("win", "You won"), ("lose", "You lost")])
def test_an_ending_gives_its_verdict_and_offers_a_new_game(read, ending, verdict):
    page = read(game({**MARKET, "bakery.md": f"---\nending: {ending}\n---\nCrumbs."}))
    follow(page, "Pay the toll")
    expect(stage(page)).not_to_contain_text("The End")
    follow(page, "Buy a pie")
    expect(page.get_by_text("The End")).to_be_visible()
    expect(page.get_by_text(verdict)).to_be_visible()
    button(stage(page), "Reset game").click()
    confirm(page, "Reset game")
    assert_at(page, "start", coins=10)
