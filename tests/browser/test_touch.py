import pytest
from playwright.sync_api import expect
from support.pointers import Finger, carry
from support.reader import button, centre, labels, order_puzzle, part, scroll_position, settle

pytestmark = pytest.mark.browser_context_args(
    has_touch=True, is_mobile=True, viewport={"width": 320, "height": 640}
)

LONG = order_puzzle([f"Carry crate {number} up from the quay to the loft." for number in range(20)])


def test_a_finger_drags_by_the_grip_without_scrolling(read, page):
    a, b, *rest = labels(read(LONG))
    finger = Finger(page)
    carry(page, finger, 0, 1)
    finger.up()
    expect(part(page, "label")).to_have_text([b, a, *rest])
    assert scroll_position(page) == 0


@pytest.mark.parametrize(("start", "end", "edge"), [(0, 19, 638), (19, 0, 2)], ids=["down", "up"])
def test_holding_an_item_at_the_edge_scrolls_to_the_far_end(read, page, start, end, edge):
    order = labels(read(LONG))
    grip, far = part(page, "grip").nth(start), part(page, "item").nth(end)
    grip.evaluate("grip => grip.scrollIntoView({block: 'center'})")
    expect(far).not_to_be_in_viewport()
    x, y = centre(grip)
    finger = Finger(page)
    finger.move(x, y)
    finger.down()
    finger.move(x, edge, steps=5)
    expect(far).to_be_in_viewport(ratio=0.99)
    finger.up()
    order.insert(end, order.pop(start))
    expect(part(page, "label")).to_have_text(order)


def test_swiping_the_text_scrolls_the_page(read, page):
    order = labels(read(LONG))
    finger = Finger(page)
    carry(page, finger, 2, 0, by="label")
    finger.up()
    page.wait_for_function("scrollY > 50")
    assert labels(page) == order


def test_a_cancelled_touch_changes_nothing(read, page):
    order = labels(read(LONG))
    first = part(page, "item").first
    before = centre(first)
    finger = Finger(page)
    carry(page, finger, 0, 1)
    settle(page)
    assert centre(first) != before
    finger.cancel()
    settle(page)
    assert (labels(page), centre(first)) == (order, before)


def test_the_move_buttons_can_be_tapped(read, page):
    a, b, *rest = labels(read(LONG))
    button(page, f"Move down {a}").tap()
    expect(part(page, "label")).to_have_text([b, a, *rest])
