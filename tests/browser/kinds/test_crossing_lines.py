import pytest
from playwright.sync_api import expect
from support.kinds import fields, join, listed_pairs, press, puzzle_named, symbol
from support.pointers import Finger
from support.reader import assert_state, button, centre

NUMBER = "07741952"

# In the screen's pixels, as the eye has them: each line's ends, and the digits that its ink touches.
LINES = """ink => ink.getAttribute("d").split("M").slice(1).map(line => {
  const [from, to] = line.split("L").map(end =>
    new DOMPoint(...end.split(" ").map(Number)).matrixTransform(ink.getScreenCTM()));
  const digits = [...ink.parentNode.querySelectorAll("text")].filter(digit => {
    const box = digit.getBoundingClientRect();
    const x = from.x + (to.x - from.x) * (box.y + box.height / 2 - from.y) / (to.y - from.y);
    return box.left < x && x < box.right;
  });
  return {ends: [from.x, from.y, to.x, to.y], digits: digits.map(digit => digit.textContent).join("")};
})"""


@pytest.fixture
def puzzle(read):
    page = read(f'{{crossing "The trial" number "{NUMBER}"}}\n{{endcrossing}}\n')
    assert_state(page, "open")
    return puzzle_named(page)


def lines(puzzle):
    return puzzle.locator("[data-lines]").evaluate(LINES)


def digits_met(puzzle):
    return [line["digits"] for line in lines(puzzle)]


def assert_heard(puzzle, text):
    expect(puzzle.page.locator("[data-announcer]")).to_have_text(text)


@pytest.mark.parametrize("width", [320, 1280])
@pytest.mark.sweep
def test_each_line_joins_its_symbols_and_meets_the_digit_that_is_heard(puzzle, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    for (top, bottom), digit in zip(listed_pairs(puzzle), NUMBER, strict=True):
        join(puzzle, top, bottom)
        assert_heard(puzzle, f"The line meets {digit}.")
        ends = [*centre(symbol(puzzle, "Top", top)), *centre(symbol(puzzle, "Bottom", bottom))]
        assert lines(puzzle)[-1]["ends"] == pytest.approx(ends, abs=1.5)
    assert digits_met(puzzle) == list(NUMBER)


def test_choosing_both_ends_again_in_either_order_rubs_out_that_line_alone(puzzle):
    first, second, third, *_ = listed_pairs(puzzle)
    for pair in (first, second, third):
        join(puzzle, *pair)
    join(puzzle, *first)
    assert_heard(puzzle, "The line is rubbed out.")
    assert digits_met(puzzle) == ["7", "7"]
    join(puzzle, *first)
    assert_heard(puzzle, "The line meets 0.")
    symbol(puzzle, "Bottom", second[1]).click()
    symbol(puzzle, "Top", second[0]).click()
    assert_heard(puzzle, "The line is rubbed out.")
    assert digits_met(puzzle) == ["7", "0"]


def test_one_end_can_be_changed_or_let_go_without_drawing(puzzle):
    pressed = puzzle.get_by_role("button", pressed=True)
    for name in ("star", "moon"):
        symbol(puzzle, "Top", name).click()
        expect(pressed).to_have_accessible_name(name)
    symbol(puzzle, "Top", "moon").click()
    expect(pressed).to_have_count(0)
    symbol(puzzle, "Bottom", "heart").click()
    assert lines(puzzle) == []
    symbol(puzzle, "Top", "star").click()
    assert len(lines(puzzle)) == 1
    expect(pressed).to_have_count(0)


def test_the_leading_zero_is_needed_and_spaces_and_wide_digits_are_forgiven(puzzle):
    fields(puzzle).fill(NUMBER[1:])
    button(puzzle, "Check answer").click()
    expect(puzzle.get_by_text("Finish your answer first.")).to_be_visible()
    fields(puzzle).fill("０７74 1952")
    fields(puzzle).press("Enter")
    assert_state(puzzle, "solved")


@pytest.mark.browser_context_args(has_touch=True, viewport={"width": 390, "height": 844})
@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_dragging_between_symbols_draws_their_line(puzzle, by):
    pointer = puzzle.page.mouse if by == "mouse" else Finger(puzzle.page)
    for (top, bottom), way in zip(listed_pairs(puzzle), (1, -1), strict=False):
        start, end = [centre(symbol(puzzle, "Top", top)), centre(symbol(puzzle, "Bottom", bottom))][::way]
        pointer.move(*start)
        pointer.down()
        pointer.move(*end, steps=4)
        pointer.up()
    assert [line["digits"] for line in lines(puzzle)] == list(NUMBER[:2])
    expect(puzzle.get_by_role("button", pressed=True)).to_have_count(0)


def test_each_row_is_one_stop_for_tab_and_separators_do_not_count(puzzle):
    puzzle.get_by_role("group", name="Top row").get_by_role("button").first.focus()
    press(puzzle.page, "ArrowRight", "Enter", "ArrowDown", "ArrowRight", "Enter", "Tab")
    expect(puzzle.locator("[data-lines]")).to_have_attribute("d", "M90 0L150 400")
    expect(puzzle.get_by_label("The digits, in the order of the pairs")).to_be_focused()
    puzzle.page.keyboard.type(",".join(NUMBER) + "\n")
    assert_state(puzzle, "solved")
