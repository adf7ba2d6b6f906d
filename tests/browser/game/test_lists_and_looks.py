"""Lists, styles, delays, sounds, reveals that replace, and the settings for plainer pages."""

import pytest
from playwright.sync_api import expect
from support.game import (
    assert_accessible_now,
    assert_reads,
    assert_value,
    back,
    follow,
    game,
    pick,
    row,
    stage,
)
from support.reader import assert_accessible, button, centre, link
from support.samples import silence

pytestmark = pytest.mark.sweep

STYLES = "quiet loud centre hand mono fade typed red orange yellow green blue purple grey"
OPACITY = "held => getComputedStyle(held).opacity"
COUNT_PLAYS = "window.plays = 0; HTMLMediaElement.prototype.play = async () => void plays++"


def test_a_list_is_changed_asked_about_shown_and_saved(read):
    text = (
        '{game:bag} ({show COUNT(game:bag)}){if HAS(game:bag; "key")}, unlocked{endif}.\n\n'
        '{reveal "Swap" replace set game:bag += "key" set game:bag += "key" '
        'set game:kit -= "saw"}\nDone.\n{endreveal}'
    )
    lists = (
        "bag: {type: list, options: [key, rope, chalk], start: [rope], hidden: false}",
        "kit: {type: list, options: [saw, axe], start: [saw, axe], inventory: true}",
    )
    page = read(game(text, *lists, "secret: 1", extra="titles: false\npanel: false"))
    assert_reads(page, "rope (1). Swap")
    expect(page.locator("[data-inventory-list] dt")).to_have_text(["saw", "axe"])
    expect(row(page, "secret")).to_have_count(0)
    pick(page, "Swap")
    page.reload()
    assert_reads(page, "key, rope (2), unlocked. Done.")
    expect(row(page, "bag")).to_have_attribute("data-value", '["key","rope"]')
    expect(page.locator("[data-inventory-list] dt")).to_have_text(["axe"])
    back(page)
    assert_reads(page, "rope (1). Swap")
    assert_accessible_now(page)


def test_a_header_and_a_footer_frame_every_chapter_and_afresh_shuts_a_reveal_again(read):
    files = {
        "_top.md": "Coins: {game:coins}.",
        "_foot.md": '{choice "Home" to start.md}',
        "start.md": 'A {reveal "box" replace afresh set game:coins += 1}coin{endreveal}. '
        "[Down](below/cellar.md)",
        "below/cellar.md": "# Cellar\n\nDark.",
    }
    page = read(game(files, extra="titles: false\nheader: _top.md\nfooter: _foot.md"))
    pick(page, "box")
    assert_reads(page, "Coins: 11. A coin. Down Home")
    follow(page, "Down")
    assert_reads(page, "Cellar Coins: 11. Dark. Home")
    follow(page, "Home")
    pick(page, "box")
    assert_value(page, "coins", 12)


def test_held_text_is_there_for_screen_readers_and_a_press_only_shows_it(read):
    page = read(
        {"start.md": "Wait. {after 500}[Go](end.md){endafter}", "end.md": "{after 0.1}Soon.{endafter}"}
    )
    held = stage(page).locator("[data-after]")
    assert held.evaluate(OPACITY) == "0"
    page.mouse.click(*centre(link(page, "Go")))
    expect(held).to_have_css("opacity", "1")
    page.reload()
    assert held.evaluate(OPACITY) == "0"
    page.keyboard.press("Shift")
    follow(page, "Go")
    expect(page.get_by_text("Soon.")).to_have_css("opacity", "1")


def test_a_sound_plays_once_when_it_appears_unless_sound_is_off(read, page):
    page.add_init_script(COUNT_PLAYS)
    reveals = "".join(f'{{reveal "{name}"}}\n{{sound "a.wav"}}\nCreak.\n{{endreveal}}\n' for name in "AB")
    read({"start.md": f'{reveals}{{reveal "C"}}\nQuiet.\n{{endreveal}}', "a.wav": silence()})
    pick(page, "A")
    page.wait_for_function("plays === 1")
    pick(page, "C")
    button(page, "Sound").click()
    pick(page, "B")
    button(page, "Sound").click()
    assert page.evaluate("plays") == 1


@pytest.mark.parametrize("theme", ["base", "paper", "terminal", "noir"])
def test_every_style_is_legible_and_is_still_for_those_who_ask(read, page, theme):
    text = " ".join(f'{{style "{name}"}}{name}{{endstyle}}' for name in STYLES.split())
    page.emulate_media(reduced_motion="reduce")
    read({"story.yaml": f"theme: {theme}", "start.md": text})
    assert page.evaluate("document.querySelector('main').getAnimations({subtree: true}).length") == 0
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        # Axe passes over text on a gradient, so the themes' plain ground is put behind it.
        page.add_style_tag(content="[data-style] { background: var(--background) }")
        assert_accessible(page)
