import pytest
from support.pointers import Pen, carry
from support.reader import button, centre, labels, order_puzzle, part, settle, solve


def heights(page):
    settle(page)
    return [centre(item)[1] for item in part(page, "item").all()]


@pytest.mark.parametrize(("start", "end"), [(0, 2), (3, 0)])
def test_a_dropped_item_takes_its_new_place(read, page, start, end):
    order = labels(read(order_puzzle()))
    carry(page, page.mouse, start, end)
    page.mouse.up()
    order.insert(end, order.pop(start))
    assert labels(page) == order


def test_the_item_follows_the_pointer_and_the_others_move_aside(read, page):
    before = heights(read(order_puzzle()))
    carry(page, page.mouse, 0, 2)
    page.mouse.move(centre(part(page, "grip").first)[0], before[2] + 9)
    assert heights(page) == pytest.approx([before[2] + 9, before[0], before[1], before[3]], abs=1.5)


def test_escape_cancels_a_drag(read, page):
    order, before = labels(read(order_puzzle())), heights(page)
    carry(page, page.mouse, 0, 2)
    assert heights(page) != before
    page.keyboard.press("Escape")
    page.mouse.up()
    assert (labels(page), heights(page)) == (order, before)


def test_an_items_text_does_not_drag_it(read, page):
    order, before = labels(read(order_puzzle())), heights(page)
    carry(page, page.mouse, 0, 2, by="label")
    assert heights(page) == before
    page.mouse.up()
    assert labels(page) == order


@pytest.mark.parametrize("outcome", ["solved", "failed"])
@pytest.mark.sweep
def test_a_finished_puzzle_cannot_be_dragged(read, page, outcome):
    read(order_puzzle(options="once"))
    if outcome == "solved":
        solve(page)
    else:
        button(page, "Check order").click()
    before, order = heights(page), labels(page)
    carry(page, page.mouse, 0, 2)
    assert heights(page) == before
    page.mouse.up()
    assert labels(page) == order


def test_a_pen_drags(read, page):
    a, b, c, d = labels(read(order_puzzle()))
    page.evaluate("addEventListener('pointerdown', event => window.pressedWith = event.pointerType)")
    pen = Pen(page)
    carry(page, pen, 0, 2)
    pen.up()
    assert page.evaluate("pressedWith") == "pen"
    assert labels(page) == [b, c, a, d]
