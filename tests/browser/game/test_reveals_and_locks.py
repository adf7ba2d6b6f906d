from playwright.sync_api import expect
from support.game import assert_at, assert_value, back, follow, game, game_button, stage, unlock
from support.reader import assert_state, button, link, order_puzzle, part, solve


def test_a_plain_reveal_needs_no_game_and_survives_a_reload(read):
    page = read(game('{reveal "Lift the lid"}\nTurnips.\n{endreveal}', autostart=False))
    assert "Turnips" not in stage(page).aria_snapshot()
    button(page, "Lift the lid").click()
    expect(page.get_by_text("Turnips.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Turnips.")).to_be_visible()
    expect(game_button(page, "Start game")).to_be_visible()


def test_a_games_reveal_applies_once_until_it_is_undone(read):
    source = '{reveal "Sing" set game:coins += 5}\nApplause.\n{endreveal}\n{choice "Stay" to start.md}'
    page = read(game(source))
    button(page, "Sing").dblclick()
    follow(page, "Stay")
    expect(page.get_by_text("Applause.")).to_be_visible()
    expect(button(page, "Sing")).to_be_disabled()
    assert_value(page, "coins", 15)
    back(page)
    back(page)
    expect(page.get_by_text("Applause.")).to_be_hidden()
    assert_value(page, "coins", 10)


def test_a_code_of_digits_is_text_and_asks_for_the_number_pad(read):
    page = read('{lock "The till" code "0072" once}\nCoppers.\n{endlock}')
    expect(page.get_by_label("The till").and_(page.locator("input"))).to_have_attribute(
        "inputmode", "numeric"
    )
    unlock(page, "72")
    expect(part(page, "feedback")).to_have_text("Finish your answer first.")
    assert "Coppers" not in stage(page).aria_snapshot()
    page.get_by_role("textbox").fill("۰۰-۷۲")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.get_by_text("Coppers.")).to_be_visible()


def test_a_lock_shows_its_clue_ignores_an_empty_try_and_forgives_a_phones_typing(read):
    lock = """{lock "The word" code "Århus's" once}\nWhose harbour?\n{success}\nEnter.\n{endlock}"""
    page = read({"story.yaml": "language: da", "start.md": lock})
    expect(page.get_by_text("Whose harbour?")).to_be_visible()
    unlock(page, " ")
    assert_state(page, "open")
    unlock(page, "AARHUS’S ")
    assert_state(page, "solved")


def test_each_check_of_a_games_lock_is_a_step(read):
    page = read(
        game('{lock "The till" code "72" set game:coins += 5 fail set game:coins -= 1}\nOpen.\n{endlock}')
    )
    for code, coins in [("11", 9), ("7", 9), ("27", 8), ("72", 13)]:
        unlock(page, code)
        assert_value(page, "coins", coins)
    for coins in (8, 9, 10):
        back(page)
        assert_value(page, "coins", coins)
        assert_state(page, "open")


def test_a_lock_around_a_puzzle_and_a_choice_belongs_to_the_game(read):
    inside = order_puzzle(options="set game:coins += 5") + '{choice "Leave" to end.md}\n'
    page = read(game({"start.md": f'{{lock "The door" code "72"}}\n{inside}{{endlock}}', "end.md": "Out."}))
    puzzle = page.locator('[data-puzzle="order"]')
    expect(puzzle).to_be_hidden()
    unlock(page, "72")
    solve(puzzle)
    follow(page, "Leave")
    assert_at(page, "end", coins=15)
    for _ in range(3):
        back(page)
    expect(puzzle).to_be_hidden()
    expect(link(page, "Leave")).to_have_count(0)
