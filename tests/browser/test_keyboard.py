import pytest
from playwright.sync_api import expect
from support.reader import STEPS, arrange, button, labels, order_puzzle, part


@pytest.mark.parametrize(
    ("name", "key", "start", "positions"),
    [("Move down", "Enter", 0, [2, 3, 4, 4]), ("Move up", "Space", 3, [3, 2, 1, 1])],
)
def test_focus_stays_with_an_item_to_the_end_and_each_move_is_announced(
    read, page, name, key, start, positions
):
    text = labels(read(order_puzzle()))[start]
    control = button(page, f"{name} {text}")
    control.focus()
    for position in positions:
        page.keyboard.press(key)
        assert labels(page)[position - 1] == text
        expect(control).to_be_focused()
        expect(page.get_by_role("status").filter(has_text=text)).to_contain_text(f"position {position} of 4")
    expect(control).to_be_disabled()


def test_tab_follows_the_order_shown(read, page):
    a, b, c, _ = labels(read(order_puzzle()))
    button(page, f"Move down {a}").press("Enter")
    page.keyboard.press("Tab")
    expect(button(page, f"Move up {c}")).to_be_focused()
    for _ in range(3):
        page.keyboard.press("Shift+Tab")
    expect(button(page, f"Move down {b}")).to_be_focused()


@pytest.mark.parametrize(("extra", "target"), [("", "feedback"), ("{success}\nIt smells good.", "success")])
def test_solving_moves_focus_to_the_outcome(read, page, extra, target):
    arrange(read(order_puzzle(extra=extra)), STEPS)
    button(page, "Check order").press("Enter")
    expect(part(page, target)).to_be_focused()
