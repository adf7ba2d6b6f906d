import pytest
from playwright.sync_api import expect
from support.reader import STEPS, assert_chapter, labels, link, order_puzzle
from support.samples import picture

pytestmark = pytest.mark.browser_context_args(java_script_enabled=False)


def test_prose_and_links_read_one_chapter_at_a_time(read, page):
    read({"start.md": "Rain. [Shelter](barn.md#the-loft)", "barn.md": "## The loft\n\n[Leave](start.md)"})
    assert_chapter(page, "start")
    assert "Rain." in page.locator("body").inner_text()
    link(page, "Shelter").click()
    assert_chapter(page, "barn")
    link(page, "Leave").click()
    assert_chapter(page, "start")


def test_a_puzzle_spoils_nothing_and_offers_no_dead_controls(read, page):
    read(order_puzzle(extra='{hint "Beans first."}\n{success}\nIt smells good.'))
    assert labels(page) != STEPS
    text = page.locator("body").inner_text()
    assert all(shown in text for shown in [*STEPS, "Make coffee", "Turn on JavaScript"])
    assert "Beans first." not in text
    assert "It smells good." not in text
    expect(page.get_by_role("button")).to_have_count(0)


def test_pictures_show(read):
    page = read({"start.md": "![A pond](pond.svg)", "pond.svg": picture(120, 80)})
    box = page.get_by_alt_text("A pond").bounding_box()
    assert (box["width"], box["height"]) == (120, 80)


def test_a_fork_asks_for_javascript_and_spoils_nothing(read):
    start = """
        # Desk
        Here lie {reveal "a letter"}, still sealed,{endreveal} and {choice "a map" to map.md}.

        {fork}
        {option "Ring"}
        Nobody comes.
        {endfork}
        Later.
        """
    page = read({"start.md": start, "map.md": "North."})
    shown = " ".join(page.locator("main").inner_text().split())
    assert shown == "Desk Here lie a letter and a map. Turn on JavaScript to go on."
    expect(page.get_by_role("button")).to_have_count(0)
    link(page, "a map").click()
    assert_chapter(page, "map")


def test_a_first_chapter_that_is_only_a_goto_is_no_blank_page(read):
    page = read({"start.md": "{goto inn.md}", "inn.md": "Ale."})
    assert "Turn on JavaScript to go on." in page.locator("main").inner_text()
