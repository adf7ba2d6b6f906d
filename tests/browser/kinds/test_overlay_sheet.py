import pytest
from playwright.sync_api import expect
from support.kinds import SAMPLES, nudge_to, press, puzzle_named, sheet_offset
from support.pointers import Finger
from support.reader import assert_state, button, centre, paragraphs, scroll_position, settle

OVERLAY = SAMPLES["overlay"]
IN_BOXES = "The boxes hold H → E → A → R → T → H."
on_a_phone = pytest.mark.browser_context_args(
    has_touch=True, is_mobile=True, viewport={"width": 320, "height": 640}
)

# For each arrow, what the boxes nearest its tail and its tip frame on the screen.
ARROWS = """desk => {
  const all = selector => [...desk.querySelectorAll(selector)];
  const middle = box => [box.x + box.width / 2, box.y + box.height / 2];
  const boxes = all("[data-box]").map(box => box.getBoundingClientRect());
  const framed = box => all(".page text").filter(glyph => {
    const cell = glyph.getBoundingClientRect();
    return box.left <= cell.left && cell.right <= box.right
      && Math.abs(middle(cell)[1] - middle(box)[1]) < box.height / 8;
  }).map(glyph => glyph.textContent.toUpperCase()).join("");
  return all("[data-arrow]").map(arrow => [0, arrow.getTotalLength()].map(along => {
    const {x, y} = arrow.getPointAtLength(along).matrixTransform(arrow.getScreenCTM());
    const distance = box => Math.hypot(middle(box)[0] - x, middle(box)[1] - y);
    return framed(boxes.toSorted((one, other) => distance(one) - distance(other))[0]);
  }).join(""));
}"""


@pytest.fixture
def puzzle(read):
    page = read(OVERLAY.source() + paragraphs())
    assert_state(page, "open")
    return puzzle_named(page)


def assert_heard(puzzle, text):
    expect(puzzle.page.locator("[data-announcer]")).to_have_text(text)


def assert_spells_the_chain(puzzle):
    assert sorted(puzzle.locator(".desk").evaluate(ARROWS)) == ["AR", "EA", "HE", "RT", "TH"]


def carry_ring_to_cross(puzzle, pointer):
    """Holds the sheet by its middle, and does not let go."""
    sheet = puzzle.locator("[data-sheet]")
    ring, cross = (centre(puzzle.locator(f"{on} [data-register]").first) for on in ("[data-sheet]", ".page"))
    x, y = centre(sheet)
    pointer.move(x, y)
    pointer.down()
    pointer.move(x + cross[0] - ring[0], y + cross[1] - ring[1], steps=5)
    settle(puzzle.page)


def test_the_mouse_drags_the_boxes_onto_the_chain_and_lets_go(puzzle, page):
    carry_ring_to_cross(puzzle, page.mouse)
    page.mouse.up()
    x, y = centre(puzzle.locator("[data-sheet]"))
    page.mouse.move(x + 40, y + 20, steps=3)
    assert_spells_the_chain(puzzle)
    OVERLAY.check(puzzle)
    assert_state(puzzle, "solved")
    expect(puzzle.get_by_text(IN_BOXES)).to_be_visible()


@on_a_phone
def test_a_finger_drags_the_boxes_onto_the_chain_without_scrolling(puzzle, page):
    nudge_to(puzzle, 6, 6)
    before = scroll_position(page)
    finger = Finger(page)
    carry_ring_to_cross(puzzle, finger)
    finger.up()
    assert_spells_the_chain(puzzle)
    assert scroll_position(page) == before


@on_a_phone
def test_a_cancelled_touch_puts_the_sheet_back(puzzle, page):
    nudge_to(puzzle, 6, 6)
    finger = Finger(page)
    carry_ring_to_cross(puzzle, finger)
    assert sheet_offset(puzzle) == (0, 0)
    finger.cancel()
    settle(page)
    assert sheet_offset(puzzle) == (6, 6)


@on_a_phone
def test_a_cancelled_first_touch_does_not_count_as_a_move(puzzle, page):
    finger = Finger(page)
    carry_ring_to_cross(puzzle, finger)
    finger.cancel()
    settle(page)
    OVERLAY.check(puzzle)
    expect(puzzle.get_by_text("Finish your answer first.")).to_be_visible()


def test_a_click_with_a_tremor_does_not_count_as_a_move(puzzle, page):
    x, y = centre(puzzle.locator("[data-sheet]"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 1, y)
    page.mouse.up()
    OVERLAY.check(puzzle)
    expect(puzzle.get_by_text("Finish your answer first.")).to_be_visible()


def test_arrow_keys_say_how_far_off_it_is_and_then_what_the_boxes_hold(puzzle, page):
    nudge_to(puzzle, 2, -1)
    assert_heard(puzzle, "2 too far right, 1 too high")
    before = scroll_position(page)
    press(page, *["ArrowLeft"] * 3, *["ArrowDown"] * 3)
    assert_heard(puzzle, "1 too far left, 2 too low")
    press(page, "ArrowRight")
    assert_heard(puzzle, "2 too low")
    press(page, "ArrowUp", "ArrowUp")
    assert_heard(puzzle, f"The marks line up. {IN_BOXES}")
    assert_spells_the_chain(puzzle)
    press(page, *["ArrowDown"] * 9)
    assert_heard(puzzle, "6 too low")
    settle(page)
    assert scroll_position(page) == before


def test_arrow_keys_with_a_modifier_are_left_to_the_browser(puzzle, page):
    nudge_to(puzzle, 1, 0)
    press(page, "Alt+ArrowRight", "Control+ArrowRight", "Meta+ArrowRight")
    assert sheet_offset(puzzle) == (1, 0)


def test_a_failed_sheet_stays_put_and_does_not_tell_the_chain(read, page):
    puzzle = puzzle_named(read(OVERLAY.source("once")))
    nudge_to(puzzle, 2, 1)
    button(puzzle, "Check answer").click()
    assert_state(puzzle, "failed")
    carry_ring_to_cross(puzzle, page.mouse)
    page.mouse.up()
    assert sheet_offset(puzzle) == (2, 1)
    expect(puzzle.get_by_text(IN_BOXES)).to_have_count(0)


def test_after_a_click_on_the_sheet_the_arrows_move_it(read):
    page = read(OVERLAY.source())
    x, y = sheet_offset(page)
    page.mouse.click(*centre(page.locator("[data-sheet]")))
    press(page, "ArrowRight")
    assert sheet_offset(page) == (x + 1, y)
