import shutil
import time

import pytest
from playwright.sync_api import expect
from support.reader import assert_accessible, assert_chapter, link, order_puzzle, paragraphs
from support.samples import picture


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
