"""Hosts that frame a story, or forbid what it needs."""

import html

from playwright.sync_api import expect
from support.game import assert_at, follow, game, open_saves, reset
from support.reader import button, link, paragraphs

BLOCKED = "This site does not let the story run"


def test_a_host_that_blocks_scripts_gets_a_message_that_says_so(read, site):
    page = read(game())
    expect(page.get_by_text(BLOCKED)).to_have_count(0)
    for policy in ("script-src 'self'", "default-src 'self'"):
        headers = {"Content-Security-Policy": policy, "Content-Type": "text/html"}
        page.route(site, lambda route, _, sent=headers: route.fulfill(response=route.fetch(), headers=sent))
        page.goto(site)
        expect(page.get_by_text(BLOCKED)).to_be_visible()


def test_with_scripts_turned_off_there_is_no_such_message(project, site, new_context):
    project.build(game())
    page = new_context(java_script_enabled=False).new_page()
    page.goto(site)
    assert "The gate" in page.inner_text("body")
    assert BLOCKED not in page.inner_text("body")


def framed(project, site, page, attributes):
    project.page.with_name("host.html").write_text(
        f'<iframe width="800" height="600" {attributes}></iframe>', "utf-8"
    )
    page.goto(site + "host.html")
    return page.frame_locator("iframe")


def test_where_downloads_are_blocked_a_save_is_copied_as_text(project, site, page):
    project.build(game())
    frame = framed(project, site, page, 'src="index.html" sandbox="allow-scripts"')
    follow(frame, "Pay the toll")
    dialog = open_saves(frame)
    button(dialog, "Export save").click()
    button(dialog, "Copy").click()
    expect(dialog.get_by_role("status")).to_have_text("Copied.")
    button(dialog, "Close").click()
    reset(frame)
    open_saves(frame).locator("textarea").click()
    page.keyboard.press("ControlOrMeta+v")
    button(dialog, "Load this text").click()
    assert_at(frame, "square", coins=9)


def test_a_heading_link_works_in_a_srcdoc_frame(project, site, page):
    story = project.build(f"[Skip](#far-below)\n{paragraphs()}## Far below\n")
    frame = framed(project, site, page, f'srcdoc="{html.escape(story)}"')
    link(frame, "Skip").click()
    expect(frame.get_by_role("heading", name="Far below")).to_be_in_viewport()
