"""What every dialog, menu and side page has in common."""

import pytest
from playwright.sync_api import expect
from support.game import (
    assert_at,
    follow,
    game,
    game_button,
    load,
    open_saves,
    pick,
    press_back,
    save_as,
    stage,
)
from support.reader import assert_chapter, button, centre, link, paragraphs, scroll_position
from support.rooms import room
from support.samples import silence

PHONE, MONITOR = {"width": 390, "height": 844}, {"width": 1600, "height": 900}
# How to open each, and something that shows only while it is open.
LAYERS = {
    "Notebook": lambda page: page.get_by_role("dialog", name="Notebook"),
    "Pause": lambda page: button(page, "Resume"),
    "Saves": lambda page: button(page, "Export save"),
    "Menu": lambda page: game_button(page, "Reset game"),
    "Game state": lambda page: page.locator("[data-panel-body]"),
}


def open_layer(page, name):
    page.get_by_role("navigation", name="Game").locator("button, summary").filter(has_text=name).first.click()
    expect(LAYERS[name](page)).to_be_visible()
    return LAYERS[name](page)


@pytest.fixture
def from_the_shelf(read, page):
    def enter(window):
        page.set_viewport_size(window)
        follow(read({f"room/{name}": text for name, text in room(minutes=45).items()}), "Market day")
        return page

    return enter


def assert_has_left(page):
    expect(page.get_by_role("heading", name="Stories")).to_be_visible()


@pytest.mark.parametrize("window", [PHONE, MONITOR], ids=["phone", "monitor"])
@pytest.mark.sweep
def test_the_browsers_back_closes_each_in_any_chapter_and_then_goes_back(from_the_shelf, window):
    page = from_the_shelf(window)
    for chapter in ("start", "desk"):
        for name in (name for name in LAYERS if window is PHONE or name != "Game state"):
            layer = open_layer(page, name)
            page.wait_for_function("history.state.isLayer")
            press_back(page)
            expect(layer).to_be_hidden()
            assert_chapter(page, chapter)
        if chapter == "start":
            follow(page, "The desk")
    press_back(page)
    assert_chapter(page, "start")
    press_back(page)
    assert_has_left(page)


def test_one_that_was_closed_costs_no_press(from_the_shelf):
    page = from_the_shelf(PHONE)
    for way in ("The desk", "Step back"):
        button(open_saves(page), "Close").click()
        follow(page, way)
    open_layer(page, "Menu")
    page.keyboard.press("Escape")
    for chapter in ("desk", "start"):
        press_back(page)
        assert_chapter(page, chapter)
    button(open_saves(page), "Close").click()
    page.reload()
    press_back(page)
    assert_has_left(page)


def test_one_press_closes_layers_that_lie_on_each_other(from_the_shelf):
    page = from_the_shelf(PHONE)
    pick(page, "The curtain")
    button(save_as(page, "Noon"), "Delete Noon").click()
    press_back(page)
    expect(page.locator("dialog[open]")).to_have_count(0)
    button(open_layer(page, "Game state"), "brass key").click()
    press_back(page)
    expect(page.locator("dialog[open], [data-panel][open]")).to_have_count(0)
    expect(button(open_saves(page), "Load Noon")).to_be_visible()
    assert_at(page, "start", key=True)


def test_after_a_load_back_retraces_the_loaded_game(read):
    names = ("start", "b", "c", "d")
    page = read({f"{name}.md": " ".join(f"[To {to}]({to}.md)" for to in names) for name in names})
    follow(page, "To b")
    button(save_as(page, "Noon"), "Close").click()
    follow(page, "To c")
    load(page, "Noon")
    follow(page, "To d")
    press_back(page)
    assert_chapter(page, "b")
    page.wait_for_url("**/#b")


def test_after_a_dialog_back_from_a_footnote_returns_to_its_mark(read):
    page = read(game(f"{paragraphs()}The mark.[^1]\n{paragraphs()}\n[^1]: The note."))
    link(page, "Footnote 1").scroll_into_view_if_needed()
    button(open_saves(page), "Close").click()
    link(page, "Footnote 1").click()
    expect(page.get_by_text("The note.")).to_be_in_viewport()
    press_back(page)
    expect(link(page, "Footnote 1")).to_be_in_viewport()


@pytest.mark.browser_context_args(has_touch=True, viewport=PHONE)
@pytest.mark.parametrize("name", ["Delete Noon", "Save", "Reset game"])
@pytest.mark.sweep
def test_a_second_tap_waits_wherever_the_question_opens(read, name):
    page = read(game())
    follow(page, "Pay the toll")
    saves = save_as(page, "Noon")
    if name == "Reset game":
        button(saves, "Close").click()
        game_button(page, "Menu").click()
    button(page, name).click(trial=True)
    x, y = centre(button(page, name))
    # Whatever the theme and the language, its button may be just there.
    place = f"position: fixed; left: {x - 40}px; top: {y - 22}px"
    page.locator("[data-proceed]").evaluate("(button, place) => button.style.cssText = place", place)
    for _ in range(2):
        page.touchscreen.tap(x, y)
    expect(page.get_by_role("alertdialog")).to_be_visible()
    assert_at(page, "square", coins=9)
    page.locator("[data-proceed]").tap()
    expect(page.get_by_role("alertdialog")).to_be_hidden()


def test_a_double_click_on_close_presses_nothing_under_it(read):
    page = read(game())
    x, y = centre(button(open_saves(page), "Close"))
    place = f"position: fixed; left: {x - 40}px; top: {y - 22}px"
    link(page, "Pay the toll").evaluate("(link, place) => link.style.cssText = place", place)
    for _ in range(2):
        page.mouse.click(x, y)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert_at(page, "start")


@pytest.mark.parametrize(
    ("where", "hide"),
    [
        ("spot", lambda page: pick(page, "The curtain")),
        ("spot", lambda page: game_button(page, "Pause").click()),
        ("spot", lambda page: game_button(page, "Back").click()),
        ("notebook", lambda page: button(page, "Close").click()),
        ("notebook", lambda page: page.keyboard.press("Escape")),
        ("notebook", lambda page: game_button(page, "Pause").click()),
        ("notebook", lambda page: follow(page, "The desk")),
    ],
)
@pytest.mark.sweep
def test_a_recording_pauses_when_it_is_hidden(read, page, where, hide):
    page.set_viewport_size(MONITOR)
    files = room({"_notes.md": "![A voice](voice.wav)", "voice.wav": silence(30)}, minutes=45)
    files["start.md"] = files["start.md"].replace("Only a pin.", "![A tune](voice.wav)")
    read(files)
    button(page, "A pin" if where == "spot" else "Notebook").click()
    player = page.locator("audio:visible").element_handle()
    player.evaluate("player => player.play()")
    pick(page, "Show places")
    assert not player.evaluate("player => player.paused")
    page.locator("[autofocus]").first.focus()
    hide(page)
    page.wait_for_function("player => player.paused", arg=player)


@pytest.mark.sweep
def test_in_a_tall_frame_dialogs_titles_and_notices_come_into_the_window(project, site, page):
    start = f'# The gate\n{paragraphs(45)}{{choice "On" to end.md}}'
    project.build(game({"start.md": start, "end.md": f"---\nending: win\n---\n# Home\n{paragraphs(45)}"}))
    frame = '<div style="height:300px"></div><iframe src="index.html" width="800" height="3400"></iframe>'
    (project.page.parent / "course.html").write_text(frame)
    page.goto(site + "course.html")
    story = page.frames[1]

    def assert_in_the_window(locator):
        box = locator.bounding_box()
        assert 0 <= box["y"] <= page.viewport_size["height"] - box["height"] + 1

    game_button(story, "Saves").click()
    assert_in_the_window(story.get_by_role("dialog"))
    button(story, "Close").click()
    follow(story, "On")
    assert_in_the_window(story.get_by_role("heading", name="Home"))
    button(stage(story), "Reset game").scroll_into_view_if_needed()
    scrolled = scroll_position(page)
    button(stage(story), "Reset game").click()
    assert_in_the_window(story.get_by_role("alertdialog"))
    assert scroll_position(page) == scrolled > 1000
    button(story, "Cancel").click()
    story.evaluate("history.back()")
    assert_chapter(story, "start")
    assert_in_the_window(button(story, "Dismiss"))
