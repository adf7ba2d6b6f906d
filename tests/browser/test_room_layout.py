"""The largest scene, the side pages and the timer, on the screens of the layout suite."""

import pytest
from support.game import game
from support.largest import LONG
from support.layout import SCREENS, THEMES, action, drawn, faults_in, is_in_view, press_at_the_bottom
from support.samples import picture, silence

TEXT = f"The Honourable Mrs {LONG} was here.\n\n![A card](hall.svg)\n\n" * 6
SPOTS = "".join(
    f'{{spot "The cabinet of Mrs {LONG} {n}" at {n % 10 * 10} {n // 10 * 10} 10 10 '
    "set game:card = true}\nDust.\n"
    for n in range(100)
)


def largest_room(theme):
    files = {
        "start.md": f'---\nsound: hum.wav\n---\n{{scene "hall.svg" "A hall"}}\n'
        f"{SPOTS}{{endscene}}\n\n[Leave](late.md)",
        "late.md": "Late.",
        "_text.md": f"# Notes on Mrs {LONG}\n\n{TEXT}",
        "hum.wav": silence(),
        "hall.svg": picture(800, 800),
    }
    settings = (
        f"theme: {theme}\nlanguage: {THEMES[theme]}\nnotebook: _text.md\ntimer: {{minutes: 100, to: late.md}}"
    )
    card = f"card: {{start: false, inventory: true, label: The card of Mrs {LONG}, examine: _text.md}}"
    story = game(files, card, autostart=False, extra=settings)
    return {f"room/{name}": text for name, text in story.items()} | {"other/start.md": "Another story."}


@pytest.mark.parametrize(
    ("window", "size", "theme"), SCREENS, ids=[f"{w}x{h}-{size}-{theme}" for (w, h), size, theme in SCREENS]
)
@pytest.mark.sweep
def test_a_room_holds(project, site, new_context, window, size, theme):
    project.build(largest_room(theme))
    page = new_context(viewport={"width": window[0], "height": window[1]}, reduced_motion="reduce").new_page()
    page.add_init_script(f"""localStorage.setItem("ssg:appearance", '{{"size": {size}}}')""")
    page.goto(site + "room/index.html")
    bar, faults = page.locator("[data-bar]"), []

    def look(name, locator):
        drawn(page)
        faults.extend(f"{name}: {fault}" for fault in faults_in(locator))

    def look_at_the_bar(name):
        page.locator("[data-panel]").evaluate("panel => { panel.open = false }")
        look(name, bar)
        faults.extend([f"{name}: it is not compact"] * (bar.bounding_box()["height"] > window[1] / 7))

    look_at_the_bar("the bar before a game")
    action(page, "show-places").click()
    unnamed = page.locator("[data-scene]").bounding_box()["height"]
    page.locator("[data-spot]").first.focus()
    named = page.locator("[data-scene]").bounding_box()["height"]
    faults.extend(["naming a spot moves the page"] * (named != unnamed))
    press_at_the_bottom(page, page.locator("[data-spot]").nth(55))
    look_at_the_bar("the bar")
    passage = page.locator("[data-revealed]:visible")
    faults.extend(["the passage is out of view"] * (not is_in_view(passage)))
    look("the scene", page.locator("main"))
    bar.locator("summary").first.click()
    look("the panel", page.locator("[data-panel-body]"))
    for name, opener in (("examining", bar.locator("dt button")), ("the notebook", action(bar, "notebook"))):
        opener.click()
        dialog = page.locator("dialog[open]")
        look(name, dialog)
        own, text = dialog.bounding_box(), page.locator("main").bounding_box()
        is_beside = dialog.evaluate("dialog => !dialog.matches(':modal')")
        faults.extend([f"{name}: it covers the story"] * (is_beside and own["x"] + own["width"] > text["x"]))
        faults.extend([f"{name}: Close is out of view"] * (not is_in_view(action(dialog, "close"))))
        action(dialog, "close").click()
    bar.locator("[popovertarget]").click()
    look("the menu", page.locator("[popover]"))
    page.locator("[data-action=sound]:visible").click()
    page.keyboard.press("Escape")
    action(bar, "pause").click()
    look("the pause", page.locator("dialog[open]"))
    assert not faults, "\n".join(faults)
