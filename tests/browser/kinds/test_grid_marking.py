import pytest
from playwright.sync_api import expect
from support.game import assert_fits
from support.kinds import BAKERS, LOAVES, SAMPLES, cell, mark_no, mark_yes, marks, press
from support.reader import assert_state, button, part

HELPED_NO, HELPED_YES = "No, by inference", "Yes, by inference"


@pytest.fixture
def grid(read):
    return read(SAMPLES["grid"].source("once"))


def choose(grid, name, option):
    grid.get_by_role("combobox", name=name).select_option(label=option)


def assert_check_gives(grid, state):
    button(grid, "Check answer").click()
    if state == "open":
        expect(part(grid, "feedback")).to_have_text("Finish your answer first.")
    assert_state(grid, state)


def test_the_three_levels_of_help(grid):
    mark_yes(grid, "2 Olga", "2 spelt")
    own = {"2 Olga": "Yes", "2 spelt": "Yes"}
    rest = ("1 Olga", "3 Olga", "2 Piet", "2 Runa", "1 spelt", "3 spelt", "2 rye", "2 oat")
    crossed = own | dict.fromkeys(rest, HELPED_NO)
    assert marks(grid) == crossed

    choose(grid, "Help", "Every inference")
    further = dict.fromkeys(("Olga rye", "Olga oat", "Piet spelt", "Runa spelt"), HELPED_NO)
    assert marks(grid) == crossed | further | {"Olga spelt": HELPED_YES}

    choose(grid, "Help", "None")
    assert marks(grid) == own
    grid.reload()
    assert_state(grid, "open")
    assert marks(grid) == own


def test_inference_points_out_marks_that_contradict(grid):
    choose(grid, "Help", "Every inference")
    mark_no(grid, "1 Olga", "1 Piet", "1 Runa")
    clash = grid.get_by_text("Your marks contradict each other.")
    expect(clash).to_be_visible()
    button(grid, "Undo").click()
    expect(clash).to_be_hidden()
    assert marks(grid)["1 Runa"] == HELPED_YES


def test_undo_takes_back_each_press_even_after_a_reload(grid):
    history = []
    for terms in ("1 oat", "2 Olga", "2 Olga", "2 Olga"):
        history.append(marks(grid))
        cell(grid, terms).click()
    assert marks(grid) == {"1 oat": "No"}
    grid.reload()
    for earlier in reversed(history):
        button(grid, "Undo").click()
        assert marks(grid) == earlier
    expect(button(grid, "Undo")).to_be_disabled()


def test_a_clue_is_struck_out_and_restored(grid):
    clue = grid.get_by_text("Runa bakes the rye.")
    clue.click()
    grid.reload()
    expect(clue).to_have_css("text-decoration-line", "line-through")
    expect(grid.get_by_role("checkbox", checked=True)).to_have_accessible_name("Runa bakes the rye.")
    clue.click()
    expect(clue).to_have_css("text-decoration-line", "none")


def test_arrow_keys_stop_at_the_top_and_bottom_of_a_block(grid):
    cell(grid, "1 Piet").focus()
    press(grid, "ArrowUp")
    expect(cell(grid, "1 Piet")).to_be_focused()
    press(grid, *["ArrowDown"] * 3)
    expect(cell(grid, "3 Piet")).to_be_focused()


def test_a_phone_shows_one_pair_at_a_time(grid):
    tables = grid.get_by_role("table")
    expect(tables).to_have_count(3)
    expect(grid.get_by_role("combobox", name="Categories")).to_be_hidden()
    grid.set_viewport_size({"width": 320, "height": 640})
    for pair, yeses in [("Stall × Baker", BAKERS), ("Stall × Loaf", LOAVES)]:
        choose(grid, "Categories", pair)
        expect(tables).to_have_accessible_name(pair)
        expect(tables.get_by_role("rowheader", name="2")).to_be_visible()
        assert cell(grid, yeses[0]).bounding_box()["width"] >= 44
        assert_fits(grid)
        mark_yes(grid, *yeses)
    assert_check_gives(grid, "solved")
    choose(grid, "Categories", "Loaf × Baker")
    expect(tables).to_have_accessible_name("Loaf × Baker")


def test_the_fewest_yeses_that_decide_everything_are_an_answer(grid):
    choose(grid, "Help", "None")
    mark_yes(grid, "2 Olga", "3 Piet", "Runa rye")
    assert_check_gives(grid, "open")
    mark_yes(grid, "Piet oat")
    assert_check_gives(grid, "solved")


def test_noes_alone_are_an_answer_once_they_decide_everything(grid):
    mark_no(grid, "1 Olga", "1 Piet", "2 Piet", "1 spelt", "1 oat")
    assert_check_gives(grid, "open")
    mark_no(grid, "2 oat")
    assert_check_gives(grid, "solved")


def test_a_full_set_of_yeses_that_clash_is_wrong(grid):
    mark_yes(grid, *BAKERS, *LOAVES, "Olga rye")
    assert_check_gives(grid, "failed")


@pytest.mark.parametrize("rows", [2, 3])
@pytest.mark.sweep
def test_a_stray_cross_among_right_yeses_is_named_and_costs_no_attempt(grid, rows):
    mark_no(grid, "Olga spelt")
    mark_yes(grid, *BAKERS[:rows], *LOAVES[:rows])
    button(grid, "Check answer").click()
    clash = "Your marks contradict each other. 2, Olga: Yes; 2, spelt: Yes; spelt, Olga: No"
    expect(part(grid, "feedback")).to_have_text(clash)
    cell(grid, "Olga spelt").click()
    assert_check_gives(grid, "solved")


def test_a_phone_held_sideways_shows_one_pair_with_its_headings(read, page):
    page.set_viewport_size({"width": 844, "height": 390})
    terms = [" ".join(f'"{letter}{number}"' for number in range(5)) for letter in "abcd"]
    categories = "".join(f'{{category "C{index}" {listed}}}\n' for index, listed in enumerate(terms))
    clues = "".join(f'{{clue a{row} = {letter}{row} "So."}}\n' for row in range(4) for letter in "bcd")
    read(f'{{grid "Who?"}}\n{categories}{clues}{{endgrid}}')
    expect(page.get_by_role("table")).to_have_count(1)
    assert page.get_by_role("table").bounding_box()["height"] <= 390 - 48
    assert cell(page, "a0 b0").bounding_box()["width"] >= 36
