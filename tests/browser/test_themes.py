"""The built-in themes, each on a story that has everything."""

import gzip
import re
from pathlib import Path

import playwright
import pytest
from playwright.sync_api import expect
from support.everything import DESCRIPTION, everything, play
from support.game import assert_fits, follow, open_saves
from support.kinds import cell, fields, puzzle_named
from support.project import ROOT
from support.reader import button, centre, link, order_puzzle, part, violations
from support.samples import picture
from support.sweep import IS_SWEEP

from ssg.render.css_minifier import minify_css

STYLED = ["paper", "terminal", "noir"]
each_theme = pytest.mark.parametrize("theme", ["base", *STYLED])
PHONE = {"width": 320, "height": 640}
INKS = ["text", "muted", "accent", "right", "wrong"]
GROUNDS = ["background", "surface"]


def style(locator, name, pseudo=None):
    return locator.evaluate("(e, [name, pseudo]) => getComputedStyle(e, pseudo)[name]", [name, pseudo])


def luminance(page, variable):
    colour = page.evaluate(
        """name => {
            const probe = document.body.appendChild(document.createElement("i"));
            probe.style.color = `var(--${name})`;
            return getComputedStyle(probe).color;
        }""",
        variable,
    )
    return luminance_of(colour)


def luminance_of(colour):
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def assert_palette_contrasts(page):
    """Axe passes over text that lies on a gradient or near an ornament."""
    light = {name: luminance(page, name) + 0.05 for name in INKS + GROUNDS}
    for ink in INKS:
        for ground in GROUNDS:
            assert max(light[ink] / light[ground], light[ground] / light[ink]) >= 4.5, (ink, ground)


def violations_now(page, selector="html"):
    page.evaluate("document.getAnimations().forEach(animation => animation.cancel())")
    return violations(page, selector)


def assert_suits_a_phone(page):
    """A row of a crossing's symbols, or of a word search's letters, shares the width that there is."""
    assert_fits(page)
    for grid in page.locator(".letter-grid").filter(visible=True).all():
        letter, room = grid.locator("button").first.bounding_box(), grid.locator("..").bounding_box()
        assert letter["width"] >= 44 or grid.bounding_box()["width"] >= room["width"] - 1
    buttons = "button:not([data-x], .letter-grid > *)"
    targets = page.locator(f"{buttons}, select, summary, .field input, .choice a, [data-part=grip]")
    sizes = targets.filter(visible=True).evaluate_all(
        "all => all.map(e => [Math.min(e.offsetWidth, e.offsetHeight), e.outerHTML])"
    )
    assert min(sizes)[0] >= 44, min(sizes)


def assert_states_differ_in_forced_colours(page):
    page.emulate_media(forced_colors="active")

    def assert_distinct(locators, name, pseudo=None):
        assert len({style(one, name, pseudo) for one in locators}) == len(locators), name

    # The second and third letters share a symbol.
    letters = fields(puzzle_named(page, "The cryptogram"))
    letters.nth(1).focus()
    assert_distinct([letters.nth(n) for n in range(3)], "outlineStyle")

    assert_distinct([puzzle_named(page, f"The {name}") for name in ("lock", "won", "lost")], "borderTop")
    assert_distinct(part(puzzle_named(page, "The pick"), "option").all()[:2], "outlineStyle")
    assert_distinct(puzzle_named(page, "The crossing").locator("[data-x]").all()[:2], "backgroundColor")
    grid = puzzle_named(page, "The grid")
    assert_distinct([cell(grid, terms) for terms in ("2 Olga", "1 oat", "3 rye")], "content", "::before")

    check = button(grid, "Check answer")
    assert style(check, "color") != style(page.locator("dialog").first, "backgroundColor")
    check.focus()
    page.keyboard.press("Tab")
    assert_distinct([check, button(grid, "Start over")], "outlineStyle")
    page.emulate_media(forced_colors="none")


@pytest.mark.parametrize("theme", ["base", *(STYLED if IS_SWEEP else ())])
def test_every_state_is_accessible_in_light_dark_and_forced_colours(read, page, theme):
    play(read(everything(theme)))
    assert_states_differ_in_forced_colours(page)
    for scheme, size in (("light", {"width": 1280, "height": 720}), ("dark", PHONE)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        assert (luminance(page, "background") > 0.5) == (scheme == "light")
        assert_palette_contrasts(page)
        assert violations_now(page) == []
        open_saves(page)
        assert violations_now(page, "dialog[open]") == []
        assert_fits(page)
        page.keyboard.press("Escape")
    assert_suits_a_phone(page)
    follow(page, "Walk on")
    expect(page.get_by_text("You won.")).to_be_visible()
    assert violations_now(page) == []
    assert_suits_a_phone(page)


@each_theme
@pytest.mark.sweep
def test_right_to_left_mirrors(read, page, theme):
    def across(locator):
        return centre(locator.first)[0]

    read(everything(theme, "he"))
    middle = page.viewport_size["width"] / 2
    assert across(part(page, "grip")) > middle > across(page.locator("[data-move]"))
    assert across(page.get_by_text("Lamps for sale")) > middle > across(page.get_by_text("I have one"))
    assert across(page.locator("[data-panel-body]")) < middle / 2

    choice = link(page, "Walk on")
    sides = ["paddingLeft", "paddingRight", "borderLeft", "borderRight"]
    mirrored = [style(choice, side) for side in sides]
    page.evaluate("document.dir = 'ltr'")
    assert [style(choice, side) for side in sides] == [mirrored[n] for n in (1, 0, 3, 2)]


def test_right_to_left_turns_pages_leftwards(read, page):
    chapters = {f"{number}.md": "שלום" for number in (1, 2, 3)}
    follow(read({"story.yaml": "language: he", **chapters}), "Next")
    assert centre(link(page, "Next"))[0] < page.viewport_size["width"] / 2 < centre(link(page, "Previous"))[0]


@pytest.mark.parametrize("theme", STYLED)
@pytest.mark.sweep
def test_variables_alone_change_every_colour_and_font(read, page, theme):
    colours = {name: f"rgb(1, 2, {number})" for number, name in enumerate([*INKS, *GROUNDS, "line"])}
    fonts = {f"{name}-font": "Ledger" for name in ("text", "heading", "interface", "code")}
    variables = "".join(f"--{name}: {value};" for name, value in (colours | fonts).items())
    mine = {"theme.yaml": f"extends: {theme}", "theme.css": f":root {{ {variables} }}"}
    read(everything("mine") | {f"../themes/mine/{name}": text for name, text in mine.items()})
    used = page.locator("body, body :not(input, option, audio, meter, svg *)").evaluate_all(
        """all => all.filter(e => e.checkVisibility())
            .flatMap(e => [null, "::before", "::after"].map(pseudo => getComputedStyle(e, pseudo)))
            .map(s => [s.fontFamily, s.color + s.background + s.borderColor])
            .flatMap(([font, paint]) => [font, ...paint.match(/rgb\\(.*?\\)/g)])"""
    )
    assert {"Ledger", colours["accent"]} <= set(used) <= {"Ledger", *colours.values()}


def test_a_local_font_loads_from_the_page_itself(read, page, site):
    font = next(Path(playwright.__file__).parent.rglob("*.ttf")).read_bytes()
    css = "@font-face { font-family: Ledger; src: url(ledger.ttf) } :root { --heading-font: Ledger }"
    mine = {"theme.yaml": "extends: noir", "theme.css": css, "ledger.ttf": font}
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    files = {"story.yaml": "theme: mine", "start.md": "# Dawn\n\n" + order_puzzle()}
    read(files | {f"../themes/mine/{name}": body for name, body in mine.items()})
    assert style(page.get_by_role("heading"), "fontFamily") == "Ledger"
    assert page.evaluate("Promise.all([...document.fonts].map(async f => (await f.load()).status))") == [
        "loaded"
    ]
    assert [url for url in requests if not url.startswith("data:")] == [site]


@each_theme
def test_shelf_shows_covers_and_descriptions(read, page, theme):
    page.set_viewport_size(PHONE)
    files = {
        "a/story.yaml": f"title: Keeper\ntheme: {theme}\ncover: pond.svg\ndescription: {DESCRIPTION}",
        "a/pond.svg": picture(width=2000),
        "b/story.yaml": "title: Plain",
    }
    keeper, plain = read({"a/start.md": "Fog.", "b/start.md": "Rain.", **files}).get_by_role("listitem").all()
    expect(keeper.get_by_text(DESCRIPTION)).to_be_visible()
    expect(keeper.locator("img")).to_be_visible()
    expect(keeper.locator("img")).to_have_js_property("naturalWidth", 2000)
    expect(plain.locator("img")).to_have_count(0)
    assert_fits(page)
    page.mouse.click(*centre(keeper.locator("img")))
    expect(page.get_by_text("Fog.")).to_be_visible()


@pytest.mark.parametrize("theme", STYLED)
def test_stylesheet_is_small_and_its_ornaments_are_silent(theme):
    css = (ROOT / "themes" / theme / "theme.css").read_text("utf-8")
    assert len(gzip.compress(minify_css(css).encode())) < 2000
    assert "url(" not in css
    for content in re.findall(r"\scontent: (.*);", css):
        assert content in ('""', "none") or content.endswith('/ ""')


@each_theme
@pytest.mark.parametrize("ending", ["win", "lose"])
def test_the_end_stands_out_from_its_card(read, page, theme, ending):
    files = {"start.md": "[On](end.md)", "end.md": f"---\nending: {ending}\n---\nOver."}
    follow(read(files | {"story.yaml": f"theme: {theme}"}), "On")
    end = page.get_by_text("The End")
    ground = """end => {
        while (getComputedStyle(end).backgroundColor === "rgba(0, 0, 0, 0)") end = end.parentElement;
        return getComputedStyle(end).backgroundColor;
    }"""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        dark, light = sorted(
            luminance_of(colour) + 0.05 for colour in (style(end, "color"), end.evaluate(ground))
        )
        assert light / dark >= 4.5


@each_theme
@pytest.mark.sweep
def test_dialogs_fit_the_narrowest_phone_with_the_largest_text(read, page, theme):
    page.set_viewport_size(PHONE)
    page.add_init_script("localStorage['ssg:appearance'] = JSON.stringify({ size: 175 })")
    read({"1.md": "One.", "2.md": "Two.", "story.yaml": f"theme: {theme}\nvariables: {{coins: 1}}"})
    for name in ("Saves", "Contents"):
        button(page, name).click()
        assert_fits(page)
        page.keyboard.press("Escape")
