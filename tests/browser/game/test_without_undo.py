from playwright.sync_api import expect
from support.game import assert_at, export_save, follow, game, import_save, open_saves, reset
from support.reader import button, link

CHAPTERS = {"1.md": "One.", "2.md": "{set game:coins -= 1}\nTwo.", "3.md": "{set game:coins -= 1}\nThree."}
STORY = game(CHAPTERS, extra="undo: false")


def test_nothing_on_the_page_goes_back(read):
    page = read(STORY)
    follow(page, "Next")
    assert_at(page, "2", coins=9)
    for name in ("Back", "Previous", "Contents"):
        expect(button(page, name).or_(link(page, name))).to_have_count(0)
    dialog = open_saves(page)
    expect(button(dialog, "Export save")).to_be_visible()
    expect(dialog.get_by_label("Name this save")).to_be_hidden()
    expect(button(dialog, "Save")).to_have_count(0)


def test_the_browsers_back_undoes_nothing(read):
    page = read(STORY)
    follow(page, "Next", "Next")
    entry = page.evaluate("history.state.entry")
    page.go_back()
    page.wait_for_function("entry => history.state.entry < entry && location.hash === '#3'", arg=entry)
    assert_at(page, "3", coins=8)
    page.reload()
    assert_at(page, "3", coins=8)


def test_export_import_and_reset_remain(read):
    page = read(STORY)
    follow(page, "Next")
    saved = export_save(page)
    reset(page)
    assert_at(page, "1", coins=10)
    import_save(page, saved)
    assert_at(page, "2", coins=9)
