"""What a player does and sees, beyond what `reader` offers."""

import json

from playwright.sync_api import expect

from support.reader import assert_accessible, assert_chapter, button, link

MARKET = {
    "start.md": '# The gate\n\n{choice "Pay the toll" to square.md set game:coins -= 1}',
    "square.md": """
        # The square

        {reveal "Sing" set game:coins += 5}
        A hat goes round.
        {endreveal}

        {choice "Buy a pie" to bakery.md set game:coins -= 2}
        """,
    "bakery.md": "---\nending: win\n---\n# The bakery\n\nIt is still hot.",
}


def settings(*variables, id="11111111-1111-4111-8111-111111111111", autostart=True, extra=""):
    """A story.yaml with these lines under `variables`, or else with ten coins."""
    lines = "".join(f"  {line}\n" for line in variables or ["coins: 10"])
    return f"title: Market day\nid: {id}\nautostart: {str(autostart).lower()}\n{extra}\nvariables:\n{lines}"


def game(files=MARKET, *variables, **options):
    """A Game Mode story that starts by itself. One string is start.md."""
    chapters = {"start.md": files} if isinstance(files, str) else files
    return {**chapters, "story.yaml": settings(*variables, **options)}


def row(page, name):
    return page.locator(f'[data-variable="{name}"]')


def value(page, name):
    return json.loads(row(page, name).get_attribute("data-value"))


def assert_value(page, name, expected):
    expect(row(page, name)).to_have_attribute("data-value", json.dumps(expected, ensure_ascii=False))


def assert_at(page, chapter, **values):
    assert_chapter(page, chapter)
    for name, expected in values.items():
        assert_value(page, name, expected)


def stage(page):
    return page.locator("[data-chapter]")


def game_button(page, name):
    """One of the page's own buttons, which a chapter may repeat."""
    return button(page.get_by_role("navigation", name="Game"), name)


def notices(page):
    return page.locator("[data-notices] [data-text]")


def follow(page, *names):
    for name in names:
        link(page, name).click()


def back(page):
    game_button(page, "Back").click()


def press_back(page):
    """The browser's. It waits for nothing, since the press may close a dialog, go back, or leave the page."""
    page.evaluate("void setTimeout(() => history.back())")


def confirm(page, answer):
    button(page.get_by_role("alertdialog"), answer).click()


def open_reset(page):
    if not game_button(page, "Reset game").is_visible():
        game_button(page, "Menu").click()
    game_button(page, "Reset game").click()


def reset(page):
    open_reset(page)
    confirm(page, "Reset game")


def unlock(within, code):
    within.get_by_role("textbox").first.fill(code)
    button(within, "Unlock").first.click()


def open_saves(page):
    dialog = page.get_by_role("dialog", name="Saves")
    if not dialog.is_visible():
        game_button(page, "Saves").click()
    return dialog


def save_as(page, name):
    """Leaves the dialog open."""
    dialog = open_saves(page)
    dialog.get_by_label("Name this save").fill(name)
    button(dialog, "Save").click()
    return dialog


def load(page, name):
    button(open_saves(page), f"Load {name}").click()


def export_save(page):
    """The text of the downloaded file."""
    dialog = open_saves(page)
    with page.expect_download() as download:
        button(dialog, "Export save").click()
    button(dialog, "Close").click()
    return download.value.path().read_text("utf-8")


def import_save(page, text):
    dialog = open_saves(page)
    with page.expect_file_chooser() as chooser:
        button(dialog, "Import save").click()
    chooser.value.set_files({"name": "save.json", "mimeType": "application/json", "buffer": text.encode()})
    return dialog


def assert_accessible_now(page):
    """Holds the passing message about changed values on show, so that it is checked and not waited for."""
    page.evaluate("document.getAnimations().forEach(animation => animation.cancel())")
    assert_accessible(page)


def assert_fits(page):
    """Neither the page nor an open dialog scrolls sideways."""
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for dialog in page.locator("dialog[open]").all():
        box = dialog.bounding_box()
        assert 0 <= box["x"] <= width - box["width"]
        assert dialog.evaluate("dialog => dialog.scrollWidth - dialog.clientWidth") == 0


def pick(page, *labels):
    """Presses options of forks, or reveals."""
    for label in labels:
        button(stage(page), label).click()


def assert_reads(page, text):
    """Everything that the chapter shows, with single spaces between its lines."""
    expect(stage(page)).to_have_text(text, use_inner_text=True)


def announcement(page):
    return page.locator("[data-announcer]")
