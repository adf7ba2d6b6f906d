"""The preview swaps changed prose in place, and reloads for anything more."""

from playwright.sync_api import expect
from support.reader import labels, link, order_puzzle, rearrange


def kitchen(text):
    return f"# Kitchen\n\n{text}\n\n{order_puzzle()}\n[Leave](yard.md)"


def connected(page, address):
    page.goto(address)
    page.wait_for_function("window.LiveReload?.connector.protocol")
    page.evaluate("window.isSamePage = true")


def test_prose_is_swapped_in_place_here_and_in_other_chapters(serve, project, page):
    connected(page, serve({"start.md": kitchen("It is cold."), "yard.md": "Wet."}))
    order = rearrange(page)
    project.write({"yard.md": "Dry."})
    project.write({"start.md": kitchen("It is warm.")})
    expect(page.get_by_text("It is warm.")).to_be_visible()
    assert labels(page) == order
    link(page, "Leave").click()
    expect(page.get_by_text("Dry.")).to_be_visible()
    assert page.evaluate("window.isSamePage")


def test_a_change_to_the_rules_reloads(serve, project, page):
    connected(page, serve({"start.md": kitchen("It is cold."), "yard.md": "Wet."}))
    project.write({"start.md": kitchen("[Look out](yard.md)")})
    link(page, "Look out").click()
    expect(page.get_by_text("Wet.")).to_be_visible()
    assert not page.evaluate("window.isSamePage")
