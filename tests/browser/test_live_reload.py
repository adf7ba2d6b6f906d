import os
import re
import shutil
import time

import pytest
from playwright.sync_api import expect
from support.reader import assert_accessible, assert_chapter, link, order_puzzle, paragraphs
from support.samples import picture
from support.servers import fetch


@pytest.fixture
def watch(serve, page):
    """Opens a story's preview in `page`."""
    return lambda files: page.goto(serve(files))


def assert_shows(page, text):
    expect(page.locator("body")).to_contain_text(text, use_inner_text=True)


def test_an_edit_or_a_mended_mistake_keeps_the_chapter_and_scroll_position(watch, page, project):
    road = paragraphs() + order_puzzle()
    watch({"start.md": "[Walk](road.md)", "road.md": road})
    link(page, "Walk").click()
    page.evaluate("scrollTo(0, 700)")

    project.write({"road.md": road + "\nAn inn."})
    assert_shows(page, "An inn.")
    assert_chapter(page, "road")
    page.wait_for_function("scrollY === 700")

    project.write({"road.md": road.replace("{endorder}", "")})
    line = paragraphs().count("\n")
    assert_shows(page, f"road.md:{line}:1: error")
    assert_accessible(page)

    project.write({"road.md": road})
    assert_chapter(page, "road")
    expect(page.locator("[data-problems]")).to_have_count(0)
    page.wait_for_function("scrollY === 700")


def test_a_story_that_starts_broken_appears_once_mended(watch, page, project):
    watch("[Walk](road.md)")
    assert_shows(page, "start.md:1:")
    project.write({"road.md": "Dust."})
    assert_chapter(page, "start")


def test_a_save_by_rename_shows(watch, page, project):
    watch("Draft one.")
    for text in ("Draft two.", "Draft three."):
        project.write({".start.md.tmp": text})
        (project.content / ".start.md.tmp").replace(project.content / "start.md")
        assert_shows(page, text)


def test_the_last_of_two_quick_saves_shows(watch, page, project):
    watch("Draft one.")
    for gap in (0, 0.025, 0.05):
        project.write("A slip.")
        time.sleep(gap)
        project.write(f"Kept after {gap} seconds.")
        assert_shows(page, f"Kept after {gap} seconds.")


def test_theme_and_media_edits_show(watch, page, project):
    theme = "../themes/ink/theme.css"
    story = {"story.yaml": "theme: ink", "start.md": "![A pond](pond.svg)", "pond.svg": picture(width=120)}
    watch({**story, theme: "h1 { color: red }"})
    expect(page.locator("h1")).to_have_css("color", "rgb(255, 0, 0)")
    project.write({theme: "h1 { color: blue }"})
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 255)")
    project.write({"pond.svg": picture(width=200)})
    expect(page.get_by_alt_text("A pond")).to_have_js_property("naturalWidth", 200)


@pytest.mark.parametrize("noticed", [False, True], ids=["at-once", "after-the-error"])
def test_a_recreated_content_folder_is_still_watched(watch, page, project, noticed):
    watch("Draft one.")
    shutil.rmtree(project.content)
    if noticed:
        assert_shows(page, "no-chapters")
    for text in ("Draft two.", "Draft three."):
        project.write(text)
        assert_shows(page, text)


def test_edits_that_the_system_does_not_report_show(watch, page, project):
    project.write({"../drafts/one.md": "One.", "../drafts/part/two.md": "Two.", "../new/three.md": "Three."})
    project.write({"../drafts/four.md": "Four.", "story.yaml": "title: Drafts"})
    drafts = project.folder / "drafts"
    (project.content / "1.md").symlink_to(drafts / "one.md")
    (project.content / "2").symlink_to(drafts / "part")
    (drafts / "part/loop").symlink_to(project.content)
    # No event ever comes for this one, just as when events are lost or the drive is on a network.
    os.link(drafts / "four.md", project.content / "4.md")
    watch({})
    (project.folder / "new").rename(project.content / "3")
    expect(page.locator("noscript[data-rules]")).to_have_count(4)
    edited = ["../drafts/one.md", "../drafts/part/two.md", "3/three.md", "../drafts/four.md"]
    for position, file in enumerate(edited):
        project.write({file: f"Edit {position}."})
        page.wait_for_function("text => document.body?.textContent.includes(text)", arg=f"Edit {position}.")


def test_a_mistake_on_a_shelf_shows_in_its_own_story_alone(serve, page, project):
    shelf = {f"{name}/story.yaml": f"title: {name}" for name in ("mill", "pond", "twins", "void")}
    shelf |= {"mill/start.md": "[Walk](road.md)", "pond/start.md": "Reeds."}
    address = serve({**shelf, "twins/start.md": "One.", "twins/start.markdown": "Two."})
    faults = {"mill": "broken-link", "twins": "duplicate-chapter", "void": "no-chapters"}
    for folder in ("", "pond/", "mill/", "twins/", "void/"):
        for path in (f"/{folder}", f"/_author/{folder}"):
            status, text = fetch(address, path)
            own = [code for name, code in faults.items() if name in folder]
            assert (status, re.findall(r"error\[([\w-]+)\]", text)) == (200, own), path

    page.goto(address + "pond/")
    page.wait_for_function("window.LiveReload?.connector.protocol")
    page.evaluate("window.isSamePage = true")
    project.write({"pond/start.md": "Rushes."})
    assert_shows(page, "Rushes.")
    assert page.evaluate("window.isSamePage")
