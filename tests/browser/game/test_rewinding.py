"""Going back never replays a step, and never costs a reader their furthest progress."""

from playwright.sync_api import expect
from support.reader import assert_chapter, button, link

STORY = {
    "story.yaml": "html: true\nautostart: true\nvariables: {coins: 9, name: stranger}",
    "start.md": '{choice "Pay" to inn.md set game:coins -= 2}',
    "inn.md": """
        {ask "Name?" into game:name}
        {reveal "Dig" set game:coins += 5}
        Five coins.
        {endreveal}

        <a href="#note">Footnote</a> <span id="note">It rained.</span>

        {choice "Sleep" to start.md}
        """,
}


def assert_coins(page, coins):
    expect(page.locator('[data-variable="coins"]')).to_have_attribute("data-value", str(coins))


def test_leaving_a_half_typed_answer_plays_nothing(read):
    page = read(STORY)
    link(page, "Pay").click()
    page.get_by_label("Name?").press_sequentially("Ada")
    page.go_back()
    assert_chapter(page, "start")
    assert_coins(page, 9)


def test_the_steps_that_the_browsers_back_undoes_can_be_loaded_again(read):
    page = read(STORY)
    link(page, "Pay").click()
    button(page, "Dig").click()
    page.go_back()
    expect(page.get_by_text("Your later steps are kept")).to_be_visible()
    page.reload()
    button(page, "Saves").click()
    button(page, "Load Before going back").click()
    assert_chapter(page, "inn")
    assert_coins(page, 12)


def test_going_back_from_an_authors_own_anchor_undoes_nothing(read):
    page = read(STORY)
    link(page, "Pay").click()
    button(page, "Dig").click()
    link(page, "Footnote").click()
    page.go_back()
    page.wait_for_url("**/#inn")
    assert_chapter(page, "inn")
    assert_coins(page, 12)
