from itertools import permutations

from playwright.sync_api import expect
from support.reader import (
    STEPS,
    arrange,
    assert_chapter,
    assert_state,
    button,
    labels,
    link,
    order_puzzle,
    part,
    rearrange,
    solve,
)


def assert_frozen(page):
    expect(page.locator("[data-puzzle] button:enabled")).to_have_count(0)


def test_a_wrong_order_gives_no_position_away_and_can_be_retried(read, page):
    arrange(read(order_puzzle()), [*STEPS[:2], STEPS[3], STEPS[2]])
    markup = page.locator("[data-board]").inner_html()
    button(page, "Check order").click()
    expect(part(page, "feedback")).to_have_text("Try again")
    assert page.locator("[data-board]").inner_html() == markup
    assert_state(page, "open")
    arrange(page, STEPS)
    expect(part(page, "feedback")).to_be_empty()
    solve(page)
    expect(button(page, "Solved")).to_be_visible()
    assert labels(page) == STEPS
    assert_frozen(page)


def test_start_over_restores_the_first_shuffle(read, page):
    first = labels(read(order_puzzle()))
    rearrange(page)
    page.reload()
    button(page, "Start over").click()
    assert labels(page) == first


def test_once_fails_for_good_without_showing_the_answer(read, page):
    wrong = rearrange(read(order_puzzle(options="once", extra="{success}\nIt smells good.")))
    button(page, "Check order").click()
    for _ in ("at once", "after a reload"):
        assert_state(page, "failed")
        expect(button(page, "Failed")).to_be_visible()
        expect(page.get_by_text("It smells good.")).to_be_hidden()
        assert labels(page) == wrong
        assert_frozen(page)
        page.reload()


def test_start_over_and_hints_do_not_use_the_one_attempt(read, page):
    rearrange(read(order_puzzle(options="once", extra='{hint "Beans first."}')))
    button(page, "Start over").click()
    button(page, "Hint").click()
    solve(page)


def test_hints_come_one_at_a_time_and_survive_a_reload(read, page):
    read(order_puzzle(extra='{hint "Beans first."}\n{hint "Drink last."}'))
    shown = part(page, "hint").filter(visible=True)
    expect(shown).to_have_count(0)
    button(page, "Hint").click()
    expect(shown).to_have_text(["Beans first."])
    page.reload()
    expect(shown).to_have_text(["Beans first."])
    button(page, "Hint").click()
    expect(shown).to_have_text(["Beans first.", "Drink last."])
    expect(button(page, "Hint")).to_be_disabled()


def test_the_success_passage_is_earned_and_its_link_leads_on(read, page):
    read({"start.md": order_puzzle(extra="{success}\nIt smells *good*. [Sit](porch.md)"), "porch.md": "Sun."})
    button(page, "Check order").click()
    expect(part(page, "success")).to_be_hidden()
    assert "smells" not in page.locator("body").aria_snapshot()
    solve(page)
    expect(part(page, "success").locator("em")).to_be_visible()
    link(page, "Sit").click()
    assert_chapter(page, "porch")


def test_two_identical_puzzles_keep_their_own_results(read, page):
    first, second = read(order_puzzle() * 2).locator("[data-puzzle]").all()
    solve(first)
    page.reload()
    assert_state(first, "solved")
    assert_state(second, "open")


def test_a_thousand_shuffles_give_every_order_but_the_answer(read):
    # With its storage emptied, a puzzle has no first shuffle to return to and deals a new one.
    starts = button(read(order_puzzle(["A", "B", "C"])), "Start over").evaluate("""startOver =>
        Array.from({length: 1000}, () => {
            sessionStorage.clear();
            startOver.click();
            return [...document.querySelectorAll('[data-part="label"]')].map(e => e.textContent).join("");
        })""")
    assert set(starts) == {"".join(order) for order in permutations("ABC")} - {"ABC"}
