"""Under `ssg serve`, dragging on a picture measures a box."""

import pytest
from playwright.sync_api import expect
from support.game import assert_at
from support.reader import button, link
from support.rooms import room
from support.samples import picture


def drag(page, picture, start, end):
    box = picture.bounding_box()
    start, end = (
        (box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100) for x, y in (start, end)
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


@pytest.mark.sweep
def test_a_drag_gives_its_numbers_and_presses_no_spot(serve, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto(serve(room({"desk.md": "![A bare wall](study.svg)\n\n[Back](start.md)"})))
    numbers, outlines = (
        page.get_by_label("The box, to paste").filter(visible=True),
        page.locator("[data-outline]"),
    )
    page.get_by_text("Author tools").click()
    expect(outlines).to_have_count(5)
    expect(outlines.and_(page.locator("[data-absent]"))).to_have_text("The door")
    page.get_by_text("Author tools").click()
    expect(outlines).to_have_count(0)

    drag(page, page.get_by_role("img"), (30, 85), (10, 60))
    expect(numbers).to_have_value("at 10 60 20 25")
    expect(outlines).to_have_count(5)
    assert_at(page, "start")
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "at 10 60 20 25"

    link(page, "The desk").click()
    drag(page, page.get_by_role("img"), (50, 50), (120, 110))
    expect(numbers).to_have_value("at 50 50 50 50")
    button(page, "Done").click()
    expect(numbers).to_have_count(0)


def test_a_built_page_has_no_such_tool(project):
    assert "tools-sheet" not in project.build(room())


def test_the_numbers_for_a_tall_picture_are_in_view_and_the_timer_waits(serve, page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(serve(room({"start.md": "![A tower](a.svg)\n\n[On](desk.md)", "a.svg": picture(600, 2400)}, 2)))
    drag(page, page.get_by_role("img"), (10, 5), (30, 10))
    expect(page.get_by_label("The box, to paste")).to_be_in_viewport(ratio=1)
    page.clock.run_for(30_000)
    button(page, "Done").click()
    page.clock.run_for(10_000)
    expect(page.locator("[data-timer]")).to_have_text("1:50")
