"""Maths, footnotes and text maps in a browser."""

from playwright.sync_api import expect
from support.reader import assert_accessible, assert_chapter, button, link, paragraphs

LONG_SUM = " + ".join(f"x_{{{number}}}^2" for number in range(16))
MATHS = rf"""
Inline ${LONG_SUM}$ wraps.

$${LONG_SUM}$$

$$\begin{{align}} a &= b \end{{align}}$$

{{order "Sort $\frac{{a}}{{b}}$"}}
$\frac{{1}}{{2}}$
$12$
$1^2$
{{hint "Think of $\sqrt{{2}}$."}}
{{endorder}}

{{match "Pair"}}
$\frac{{1}}{{4}}$ -> $$0.25$$
$a \to b$ -> $|b|$
{{endmatch}}

{{pick "Which?"}}
{{option correct}}
$\pi$
{{option}}
$e$
{{endpick}}

{{gaps "Fill"}}
$2^3 =$ [[8]]
{{endgaps}}

{{reveal "$y^2$"}}
Yes.
{{endreveal}}
"""
NOTES = f"""
First.[^a]

{{reveal "Look" set game:coins = 7}}
Found.[^b]
{{endreveal}}

{paragraphs()}

[^a]: An open note.
[^b]: A secret of {{game:coins}} coins, and [a way on](end.md).
"""
GAME = "autostart: true\nvariables:\n  coins: {start: 0, hidden: true}\n"
STORY = {"story.yaml": GAME, "start.md": "[In](hall.md)", "hall.md": NOTES, "end.md": "Dusk."}


def overflow_of(locator):
    return locator.evaluate("element => element.scrollWidth - element.clientWidth")


def assert_scrolls_by_keyboard(page, box):
    assert overflow_of(page.locator("html")) == 0
    box.focus()
    page.keyboard.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 0", arg=box.element_handle())


def test_maths_fits_a_phone_and_is_named_in_every_puzzle(read, page):
    page.set_viewport_size({"width": 320, "height": 600})
    read({"story.yaml": "maths: true", "start.md": f"# On $\\frac{{1}}{{3}}$\n{MATHS}"})
    assert page.title().startswith("On 1/3")
    wide, numbered = page.locator(".maths").all()
    assert wide.locator("mi").first.bounding_box()["x"] > 0
    assert overflow_of(numbered) == 0
    assert_scrolls_by_keyboard(page, wide)
    assert_accessible(page)
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    names = [one["name"]["value"] for one in tree if one.get("role", {}).get("value") in ("button", "radio")]
    assert all(map(str.strip, names)), names
    assert {"Move up 1/2", "Move up 12", "Move up 1²"} <= set(names)


def test_a_text_map_keeps_its_shape(read, page):
    page.set_viewport_size({"width": 360, "height": 600})
    read("".join(f"```\n{'# ' * (columns // 2 - 1)}##\n{'#' * columns}\n```\n\n" for columns in (34, 90)))
    narrow, wide = page.locator("pre").all()
    for box in (narrow, wide):
        tops = "code => new Set([...code.getClientRects()].map(row => row.top)).size"
        assert box.locator("code").evaluate(tops) == 2
    assert overflow_of(narrow) == 0
    assert_scrolls_by_keyboard(page, wide)
    assert_accessible(page)


def test_a_footnote_takes_no_step_and_spoils_nothing(read):
    page = read(STORY)
    link(page, "In").click()
    first, secret = page.locator(".footnotes li").all()
    expect(secret).to_be_hidden()
    button(page, "Look").click()
    expect(secret).to_contain_text("7 coins")
    assert_accessible(page)
    mark = page.get_by_label("Footnote 1")
    mark.click()
    expect(first).to_be_focused()
    expect(first).to_be_in_viewport()
    page.go_back()
    expect(mark).to_be_in_viewport()
    expect(secret).to_be_visible()
    mark.click()
    first.get_by_label("Back to the text").click()
    expect(mark).to_be_focused()
    link(page, "a way on").click()
    assert_chapter(page, "end")
    for _ in range(2):
        button(page, "Back").click()
    assert_chapter(page, "hall")
    expect(secret).to_be_hidden()


def test_footnotes_work_without_javascript(project, site, new_context):
    project.build(STORY)
    page = new_context(java_script_enabled=False).new_page()
    page.goto(f"{site}#hall")
    first, secret = page.locator(".footnotes li").all()
    page.get_by_label("Footnote 1").click()
    expect(first).to_be_in_viewport()
    expect(secret).to_be_hidden()
    first.get_by_label("Back to the text").click()
    expect(page.get_by_label("Footnote 1")).to_be_in_viewport()


def test_the_notebook_and_text_carried_by_a_goto_keep_their_notes(read):
    talk = (
        '{fork}\n{option "Ask"}\nShe nods.[^1]\n\n{goto end.md}\n{endfork}\n\n[^1]: For {game:coins} coins.'
    )
    files = {"start.md": talk, "end.md": "Dusk.", "_notes.md": "Clue.[^1]\n\n[^1]: Noted."}
    page = read({**files, "story.yaml": f"{GAME}notebook: _notes.md"})
    page.get_by_text("Ask").first.click()
    assert_chapter(page, "end")
    expect(page.locator(".carried .footnotes")).to_have_text("For 0 coins.")
    expect(page.locator(".carried a[href]")).to_have_count(0)
    address = page.url
    button(page, "Notebook").click()
    page.get_by_label("Footnote 1").click()
    expect(page.locator("[data-side-page] li")).to_be_focused()
    assert page.url == address
