import pytest
from playwright.sync_api import expect
from support.game import assert_accessible_now, assert_at, assert_reads, back, follow, game, stage
from support.reader import button

DESK = {
    "start.md": '# Desk\n\nHere lie {reveal "a letter" set game:coins += 1}, still sealed,{endreveal} and '
    'the key to {choice "the cellar" to cellar.md if game:coins > 10}.',
    "cellar.md": "Damp.",
}


@pytest.mark.parametrize(("key", "autostart"), [("Enter", True), ("Space", False)])
@pytest.mark.sweep
def test_a_reveal_adds_its_words_and_a_choice_is_text_until_on_offer(read, key, autostart):
    page = read(game(DESK, autostart=autostart))
    assert_reads(page, "Desk Here lie a letter and the key to the cellar.")
    expect(stage(page).get_by_role("link")).to_have_count(0)
    assert_accessible_now(page)
    button(page, "a letter").press(key)
    assert_reads(page, "Desk Here lie a letter, still sealed, and the key to the cellar.")
    expect(page.locator(":focus")).to_have_text(", still sealed,")
    expect(stage(page).get_by_role("button")).to_have_count(0)
    page.get_by_text("a letter").click()
    follow(page, "the cellar")
    assert_at(page, "cellar", coins=11)
    back(page)
    back(page)
    expect(button(page, "a letter")).to_be_visible()


@pytest.mark.browser_context_args(viewport={"width": 360, "height": 640})
def test_a_long_label_breaks_across_lines_like_the_words_around_it(read):
    label = "a letter from the harbour master to his aunt in Wexley"
    page = read(f'Here lies {{reveal "{label}"}}, unread{{endreveal}}.')
    assert button(page, label).evaluate("words => words.getClientRects().length") > 1
    button(page, label).click(position={"x": 150, "y": 10})
    expect(page.get_by_text(", unread")).to_be_visible()
