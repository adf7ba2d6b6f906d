"""What a reader does and sees. `within` is a page, a frame or one puzzle's locator."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

STEPS = ["Grind the beans.", "Boil the water.", "Fill the pot.", "Pour a cup."]


def order_puzzle(items=STEPS, options="", extra="", prompt="Make coffee"):
    """The source of an ordering puzzle. `extra` follows the items."""
    lines = [f'{{order "{prompt}" {options}'.rstrip() + "}", *items, extra, "{endorder}"]
    return "\n".join(filter(None, lines)) + "\n"


def paragraphs(count=40):
    """Enough prose to scroll through."""
    return "".join(f"\nThe road went on past milestone {number}.\n\n" for number in range(count))


def part(within, name):
    return within.locator(f'[data-part="{name}"]')


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def labels(within):
    """The items' texts, in the order shown."""
    part(within, "label").first.wait_for()
    return part(within, "label").all_text_contents()


def arrange(within, order):
    """Puts the items in this order, by keyboard."""
    for position, text in enumerate(order):
        for _ in range(labels(within).index(text) - position):
            button(within, f"Move up {text}").press("Enter")
    assert labels(within) == list(order)


def rearrange(within, answer=STEPS):
    """Moves to an order that is neither the present one nor the answer, and returns it."""
    shown = labels(within)
    swaps = ([shown[1], shown[0], *shown[2:]], [*shown[:-2], shown[-1], shown[-2]])
    order = next(swap for swap in swaps if swap != answer)
    arrange(within, order)
    return order


def solve(within, answer=STEPS):
    arrange(within, answer)
    button(within, "Check order").click()
    assert_state(within, "solved")


def assert_state(within, state):
    """For a page with one puzzle, or for one puzzle's locator."""
    root = within.locator("xpath=descendant-or-self::*[@data-puzzle]")
    expect(root).to_have_attribute("data-state", state)


def assert_chapter(within, chapter):
    expect(within.locator("[data-chapter]:visible")).to_have_attribute("data-chapter", chapter)


def violations(page, selector="html"):
    """What axe finds. Loading it is slow, and so is fetching the list of what passed."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(
        """async selector => {
            const { violations } = await axe.run(selector, { resultTypes: ["violations"] });
            return violations.flatMap(rule => rule.nodes.map(node => [node.html, node.failureSummary]));
        }""",
        selector,
    )


def assert_accessible(page):
    settle(page)
    found = violations(page)
    assert not found, found


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def scroll_position(page):
    return page.evaluate("scrollY")


def settle(page):
    """Waits until pending input has been drawn and nothing is animating."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_function("document.getAnimations().length === 0")
