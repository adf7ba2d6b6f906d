from playwright.sync_api import expect
from support.game import assert_at, back, follow, game, game_button, notices
from support.reader import button, link

END = {"end.md": "Done."}


def test_a_false_condition_hides_a_choice_or_disables_it_with_the_reason(read):
    start = """
        {choice "Buy a goat" to end.md if game:coins > 12}
        {choice "Buy a cart" to end.md if game:coins > 12 else "Too dear"}
        {reveal "Sing" set game:coins += 5}
        A hat goes round.
        {endreveal}
        """
    page = read(game({"start.md": start, **END}))
    expect(page.get_by_text("Buy a goat")).to_be_hidden()
    expect(page.get_by_text("Too dear")).to_be_visible()
    expect(link(page, "Buy a cart")).to_be_disabled()
    link(page, "Buy a cart").click(force=True)
    assert_at(page, "start")
    button(page, "Sing").click()
    expect(link(page, "Buy a goat")).to_be_visible()
    expect(page.get_by_text("Too dear")).to_be_hidden()
    link(page, "Buy a cart").press("Enter")
    assert_at(page, "end")


def test_assignments_apply_left_to_right_as_one_step(read):
    start = '{choice "Bet" to end.md set game:coins += 1 set game:coins = game:coins * 2}'
    page = read(game({"start.md": start, **END}))
    follow(page, "Bet")
    assert_at(page, "end", coins=22)
    back(page)
    assert_at(page, "start", coins=10)


def test_an_arrival_that_cannot_be_calculated_undoes_the_whole_choice(read):
    start = '{choice "Spend it all" to end.md set game:coins = 0}'
    page = read(game({"start.md": start, "end.md": "{set game:coins = 1 / game:coins}\nDone."}))
    follow(page, "Spend it all")
    expect(notices(page)).to_contain_text(["could not calculate"])
    assert_at(page, "start", coins=10)
    expect(game_button(page, "Back")).to_be_disabled()


def test_visited_turns_true_on_leaving_a_chapter(read):
    start = '{choice "Look" to end.md}\n{choice "Nod" to end.md if VISITED("start")}'
    page = read(game({"start.md": start, "end.md": "[Return](start.md)"}))
    expect(page.get_by_text("Nod")).to_be_hidden()
    follow(page, "Look", "Return")
    expect(link(page, "Nod")).to_be_visible()
