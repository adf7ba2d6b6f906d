from playwright.sync_api import expect
from support.reader import link
from support.samples import picture, silence


def test_a_picture_shows_in_every_chapter_that_uses_it(read, page):
    read({"1.md": "![Near](pond.svg)", "2.md": "![Far](pond.svg)", "pond.svg": picture(width=120)})
    expect(page.get_by_alt_text("Near")).to_have_js_property("naturalWidth", 120)
    link(page, "Next").click()
    expect(page.get_by_alt_text("Far")).to_have_js_property("naturalWidth", 120)


def test_audio_has_a_named_player_that_waits_for_the_reader(read):
    player = read({"start.md": "![Frogs](frogs.wav)", "frogs.wav": silence(seconds=2)}).get_by_label("Frogs")
    expect(player).to_be_visible()
    expect(player).to_have_js_property("duration", 2)
    expect(player).to_have_js_property("paused", True)
