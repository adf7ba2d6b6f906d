from playwright.sync_api import expect
from support.game import assert_value, back, game, stage
from support.reader import assert_state, button, labels, order_puzzle, paragraphs, part, rearrange, solve

RAIN = '\n{reveal "Wait" set game:wet = true}\nClouds gather.\n{endreveal}\n'


def shown(page, selector):
    return stage(page).locator(selector).filter(visible=True).all_inner_texts()


def test_spacing_is_as_typed_either_way(read):
    source = "The {if game:wet}muddy {endif}lane, un{if game:wet}even{else}bending{endif}.\n"
    page = read(game(source + RAIN, "wet: false"))
    assert shown(page, "p")[0] == "The lane, unbending."
    button(page, "Wait").click()
    assert shown(page, "p")[0] == "The muddy lane, uneven."


def test_only_the_first_true_branch_shows_and_branches_nest(read):
    source = """
        {if game:coins > 11}
        Rich.
        {elseif game:coins > 10}
        Snug{if game:coins = 11}, just{endif}.
        {else}
        Poor.
        {endif}
        {choice "Work" to start.md set game:coins += 1}
        """
    page = read(game(source))
    for text in ("Poor.", "Snug, just.", "Rich."):
        assert shown(page, "p") == [text, "Work"]
        page.get_by_text("Work").click()


def test_conditional_items_leave_one_list_and_nothing_empty(read):
    source = (
        "- Bread\n{if game:wet}\n- Boots\n{endif}\n- Cheese\n- {if game:wet}Cape{endif}\n\n"
        "{if game:wet}Drips.{endif}\n"
    )
    page = read(game(source + RAIN, "wet: false"))
    expect(stage(page).get_by_role("list")).to_have_count(1)
    expect(stage(page).get_by_role("listitem")).to_have_text(["Bread", "Cheese"])
    expect(stage(page).get_by_role("paragraph")).to_have_count(0)
    button(page, "Wait").click()
    expect(stage(page).get_by_role("list")).to_have_count(1)
    expect(stage(page).get_by_role("listitem")).to_have_text(["Bread", "Boots", "Cheese", "Cape"])
    expect(stage(page).get_by_role("paragraph")).to_have_text(["Drips.", "Clouds gather."])


def test_an_update_keeps_focus_the_place_on_screen_and_another_arrangement(read):
    source = (
        "{if game:coins < 10}\nA debt.\n\nA large one.\n{endif}\n"
        + order_puzzle(prompt="Other")
        + paragraphs()
        + order_puzzle(options="fail set game:coins -= 1")
        + paragraphs()
    )
    page = read(game(source))
    other, costly = page.locator("[data-puzzle]").all()
    order = rearrange(other)
    check = button(costly, "Check order")
    check.evaluate("check => check.scrollIntoView({block: 'center'})")
    top = check.bounding_box()["y"]
    check.press("Enter")
    expect(page.get_by_text("A debt.")).to_be_visible()
    expect(check).to_be_focused()
    assert abs(check.bounding_box()["y"] - top) <= 1
    assert labels(other) == order


def test_a_result_that_hides_its_own_puzzle_is_kept(read):
    puzzle = order_puzzle(options="set game:coins = 0")
    source = f"{{if game:coins > 0}}\n{puzzle}{{endif}}\n"
    source += '{reveal "Beg" set game:coins = 1}\nThanks.\n{endreveal}'
    page = read(game(source))
    solve(page)
    expect(part(page, "prompt")).to_be_hidden()
    expect(stage(page).locator(":focus")).to_be_visible()
    button(page, "Beg").click()
    expect(button(page, "Solved")).to_be_visible()
    back(page)
    back(page)
    assert_state(page, "open")
    assert_value(page, "coins", 10)
