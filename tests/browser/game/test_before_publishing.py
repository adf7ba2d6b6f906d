"""What an author tries by hand before publishing an ordering puzzle."""

import pytest
from playwright.sync_api import expect
from support.game import assert_accessible_now, assert_fits, assert_value, back, game, game_button, reset
from support.pointers import carry
from support.reader import (
    STEPS,
    arrange,
    assert_state,
    button,
    labels,
    link,
    order_puzzle,
    part,
    rearrange,
    settle,
    solve,
)

SCORED = "set game:coins += 5 fail set game:coins -= 3"


def test_the_written_order_is_the_answer_and_items_must_look_different(read, project):
    page = read(game(order_puzzle(options=SCORED)))
    arrange(page, STEPS[::-1])
    button(page, "Check order").click()
    assert_state(page, "open")
    solve(page, STEPS)
    twins = project.diagnostics(order_puzzle(["Stir.", "Wait.", "*Stir.*"]))
    assert [(problem["severity"], problem["line"]) for problem in twins] == [("error", 4)]


def test_the_first_view_is_never_the_answer(read):
    items = STEPS[:3]
    page = read(game("".join(order_puzzle(items, SCORED, prompt=f"Pot {n}") for n in range(60))))
    shown = labels(page)
    orders = [tuple(shown[first : first + 3]) for first in range(0, len(shown), 3)]
    assert len(orders) == 60
    assert tuple(items) not in orders
    assert len(set(orders)) > 1


@pytest.mark.sweep
def test_dragging_and_buttons_both_reach_the_answer(read, page):
    page.emulate_media(reduced_motion="reduce")
    read(game(order_puzzle(options=SCORED)))
    for position, text in enumerate(STEPS):
        if (start := labels(page).index(text)) != position:
            carry(page, page.mouse, start, position)
            page.mouse.up()
            settle(page)
    button(page, "Check order").click()
    assert_state(page, "solved")
    reset(page)
    assert_state(page, "open")
    for position, text in reversed(list(enumerate(STEPS))):
        for _ in range(position - labels(page).index(text)):
            button(page, f"Move down {text}").click()
    button(page, "Check order").click()
    assert_state(page, "solved")


def test_a_wrong_answer_can_be_retried_and_gives_nothing_away(read):
    page = read(game(order_puzzle(options=SCORED)))
    arrange(page, [STEPS[0], *STEPS[:0:-1]])
    items = part(page, "item")
    before = items.evaluate_all("all => all.map(item => item.outerHTML)")
    button(page, "Check order").click()
    expect(part(page, "feedback")).to_have_text("Try again")
    assert items.evaluate_all("all => all.map(item => item.outerHTML)") == before
    solve(page)


def test_the_first_check_decides_a_once_puzzle(read):
    page = read(game("".join(order_puzzle(options=f"once {SCORED}", prompt=name) for name in "AB")))
    right, wrong = page.locator("[data-puzzle]").all()
    solve(right)
    button(wrong, "Check order").click()
    for _ in range(2):
        assert_state(wrong, "failed")
        expect(button(right, "Solved")).to_be_disabled()
        expect(button(wrong, "Failed")).to_be_disabled()
        expect(button(page, "Check order")).to_have_count(0)
        assert_value(page, "coins", 12)
        page.reload()


def test_start_over_restores_the_first_shuffle(read):
    page = read(game(order_puzzle(options=SCORED)))
    first = labels(page)
    rearrange(page)
    button(page, "Check order").click()
    page.reload()
    assert labels(page) != first
    button(page, "Start over").click()
    assert labels(page) == first


def test_solving_freezes_the_list_and_shows_the_success_passage(read):
    page = read(game(order_puzzle(options=SCORED, extra="{success}\nIt smells good.")))
    button(page, "Check order").click()
    expect(page.get_by_text("It smells good.")).to_be_hidden()
    solve(page)
    expect(page.get_by_text("It smells good.")).to_be_visible()
    expect(button(page, "Start over")).to_be_disabled()
    expect(button(page, f"Move down {STEPS[0]}")).to_be_disabled()
    carry(page, page.mouse, 0, 2)
    page.mouse.up()
    assert labels(page) == STEPS


def test_either_assignment_needs_a_game_and_saves_its_value(read):
    source = order_puzzle(options="set game:coins += 5") + order_puzzle(
        options="fail set game:coins -= 3", prompt="Again"
    )
    page = read(game(source, autostart=False))
    rewarding, costly = page.locator("[data-puzzle]").all()
    for puzzle in (rewarding, costly):
        assert_state(puzzle, "inactive")
        expect(button(puzzle, "Start game")).to_be_enabled()
    button(costly, "Start game").click()
    assert_state(costly, "open")
    assert_value(page, "coins", 10)
    button(costly, "Check order").click()
    assert_value(page, "coins", 7)
    solve(rewarding)
    page.reload()
    assert_value(page, "coins", 12)


def test_a_missing_value_uses_no_check_and_fallbacks_work(read):
    formulas = ["game:tip", "IFERROR(game:tip; 1)", "IF(EXISTS(game:tip); game:tip; 2)"]
    source = "".join(
        order_puzzle(options=f"once fail set game:coins += {formula}", prompt=f"Pot {number}")
        for number, formula in enumerate(formulas)
    )
    source += '{reveal "Bow" set game:tip = 100}\nApplause.\n{endreveal}'
    page = read(game(source, "coins: 10", "tip: {type: number}"))
    bare, *guarded = page.locator("[data-puzzle]").all()
    button(bare, "Check order").click()
    expect(part(bare, "feedback")).to_contain_text("could not calculate")
    assert_state(bare, "open")
    expect(game_button(page, "Back")).to_be_disabled()
    for puzzle in guarded:
        button(puzzle, "Check order").click()
    assert_value(page, "coins", 13)
    button(page, "Bow").click()
    button(bare, "Check order").click()
    assert_state(bare, "failed")
    assert_value(page, "coins", 113)


def test_back_past_a_final_result_restores_the_value_and_the_puzzle(read):
    page = read(game(order_puzzle(options=f"once {SCORED}")))
    first = labels(page)
    for order, coins in [(STEPS, 15), (STEPS[::-1], 7)]:
        arrange(page, order)
        button(page, "Check order").click()
        assert_value(page, "coins", coins)
        back(page)
        assert_value(page, "coins", 10)
        assert_state(page, "open")
        assert labels(page) == first


def test_long_items_and_links_are_readable_on_a_phone_in_light_and_dark(read, page):
    page.set_viewport_size({"width": 320, "height": 640})
    name = "the notes on " + "roast" * 12
    items = ["Grind the beans, " + "and again " * 20, "Boil" * 30, f"Read [{name}](https://example.com/)"]
    read(game(order_puzzle(items, SCORED)))
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(link(page, name)).to_be_visible()
        overflows = part(page, "label").evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")
        assert overflows == [0, 0, 0]
        assert_fits(page)
        assert_accessible_now(page)
