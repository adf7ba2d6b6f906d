import pytest
from playwright.sync_api import expect
from support.reader import assert_chapter, button, centre, link, paragraphs, scroll_position

LINKED = {
    "start.md": f"# Gate\n\n[Climb](tower/top.md)\n{paragraphs()}[See the bell](tower/top.md#the-bell)",
    "tower/top.md": f"# Top\n\n[Cross](../roof.md)\n{paragraphs()}## The bell\n{paragraphs()}",
    "roof.md": "# Roof\n\nSlates.",
}
LINEAR = {"1.md": "# Spring\n\nBuds.", "2.md": "# Summer\n\nHay.", "10.md": "# Autumn\n\nApples."}


def test_a_link_shows_its_chapter_alone(read, page):
    link(read(LINKED), "Climb").click()
    assert_chapter(page, "tower/top")
    expect(page.get_by_role("heading", level=1)).to_have_text("Top")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    assert page.url.endswith("#tower/top")
    assert "Top" in page.title()


def test_a_link_to_a_heading_scrolls_there_and_back_returns_to_the_same_place(read, page):
    link(read(LINKED), "See the bell").scroll_into_view_if_needed()
    left_at = scroll_position(page)
    assert left_at > 0
    link(page, "See the bell").click()
    expect(page.get_by_role("heading", name="The bell")).to_be_in_viewport()
    page.go_back()
    assert_chapter(page, "start")
    assert scroll_position(page) == left_at


@pytest.mark.parametrize("reload", [False, True])
def test_the_browsers_back_and_forward_retrace_the_route(read, page, reload):
    link(read(LINKED), "Climb").click()
    link(page, "Cross").click()
    if reload:
        page.reload()
    assert_chapter(page, "roof")
    for chapter in ("tower/top", "start"):
        page.go_back()
        assert_chapter(page, chapter)
    for chapter in ("tower/top", "roof"):
        page.go_forward()
        assert_chapter(page, chapter)


@pytest.mark.parametrize(
    ("hash", "chapter"), [("#roof", "roof"), ("#nowhere", "start"), ("#%E0%A4", "start")]
)
def test_an_address_opens_its_chapter_or_else_the_first(read, hash, chapter):
    assert_chapter(read(LINKED, hash), chapter)


def test_an_address_can_name_a_heading(read):
    expect(read(LINKED, "#tower/top:the-bell").get_by_role("heading", name="The bell")).to_be_in_viewport()


def test_an_address_typed_while_reading_is_followed(read, page, site):
    read(LINKED).goto(site + "#roof")
    assert_chapter(page, "roof")
    page.go_back()
    assert_chapter(page, "start")


def test_a_double_click_moves_one_chapter(read, page):
    read({"start.md": "[Onward](b.md)", "b.md": "[Onward](c.md)", "c.md": "The sea."})
    spot = centre(link(page, "Onward"))
    page.mouse.dblclick(*spot)
    assert_chapter(page, "b")
    # The second click did land on a link.
    page.mouse.click(*spot)
    assert_chapter(page, "c")


def test_a_linear_story_turns_pages_in_natural_order(read, page):
    expect(link(read(LINEAR), "Previous")).to_have_count(0)
    for chapter in ("2", "10"):
        link(page, "Next").click()
        assert_chapter(page, chapter)
    expect(link(page, "Next")).to_have_count(0)
    link(page, "Previous").click()
    assert_chapter(page, "2")


def test_the_contents_mark_this_chapter_and_lead_to_any_other(read, page):
    button(read(LINEAR, "#2"), "Contents").click()
    contents = page.get_by_role("dialog", name="Contents")
    expect(contents.get_by_role("link")).to_have_text(["Spring", "Summer", "Autumn"])
    expect(link(contents, "Summer")).to_have_attribute("aria-current", "page")
    link(contents, "Autumn").click()
    assert_chapter(page, "10")
    expect(contents).to_be_hidden()
