"""Nothing overlaps, is clipped or misaligned, or scrolls the page sideways, and a reply comes into view."""

import pytest
from playwright.sync_api import expect
from support.largest import LONG, PUZZLES, conversation, largest
from support.layout import SCREENS, THEMES, action, drawn, faults_in, is_in_view, press_at_the_bottom
from support.project import Project
from support.servers import static_host
from support.sweep import IS_SWEEP

from ssg.kinds import KINDS

# Each takes ten seconds, so a plain run has only the smallest.
TRIED = SCREENS if IS_SWEEP else SCREENS[:1]


@pytest.fixture(scope="module")
def shelves(tmp_path_factory):
    """Gives the address of the shelf in a theme, building it when it is first asked for."""
    home = tmp_path_factory.mktemp("layout")
    with static_host(home) as address:

        def shelf(theme):
            if not (home / theme / "build").exists():
                Project(home / theme).build(
                    largest(theme, THEMES[theme]) | conversation(theme, THEMES[theme])
                )
            return f"{address}{theme}/build/"

        yield shelf


def test_every_kind_has_a_largest_form():
    assert set(PUZZLES) == {kind.name for kind in KINDS}


@pytest.mark.parametrize(
    ("window", "size", "theme"), TRIED, ids=[f"{w}x{h}-{size}-{theme}" for (w, h), size, theme in TRIED]
)
def test_everything_holds(shelves, new_context, window, size, theme):
    page = new_context(viewport={"width": window[0], "height": window[1]}, reduced_motion="reduce").new_page()
    page.add_init_script(f"""localStorage.setItem("ssg:appearance", '{{"size": {size}}}')""")
    faults = {}

    def look(name, locator):
        drawn(page)
        faults[name] = faults_in(locator)

    def look_for(name, locator):
        faults[name] = [] if is_in_view(locator) else ["it is out of view"]

    page.goto(shelves(theme))
    look("the shelf", page.locator("body"))
    page.goto(shelves(theme) + "story/index.html")
    bar, panel = page.locator("[data-bar]"), page.locator("[data-panel-body]")

    def look_at_the_bar(name):
        drawn(page)
        was_open = page.locator("[data-panel]").evaluate(
            "p => { const was = p.open; p.open = false; return was }"
        )
        look(name, bar)
        if bar.bounding_box()["height"] > window[1] / 7:
            faults[name].append("it is not compact")
        page.locator("[data-panel]").evaluate("(panel, open) => { panel.open = open }", was_open)

    look_at_the_bar("the bar before a game")
    look("the elements", page.locator("main"))

    def look_at_the_puzzles(kind):
        expect(page.locator("[data-chapter]")).to_have_attribute("data-chapter", kind)
        drawn(page)
        for puzzle in page.locator("[data-puzzle]").all():
            name = f"{kind}, {puzzle.locator('[data-part=prompt]').inner_text()}"
            for control, reply in (("check", "feedback"), ("hint", "hint")):
                press_at_the_bottom(page, action(puzzle, control))
                # A scroll in the same frame as the press would be taken for the page's own.
                drawn(page)
                look_for(f"{name}: the reply to {control}", puzzle.locator(f"[data-part={reply}]"))
            look(name, puzzle)
            if panel.is_visible():
                own, beside = puzzle.bounding_box(), panel.bounding_box()
                faults[f"{name}: the panel"] = ["it covers it"] * (own["x"] + own["width"] > beside["x"])
            look_for(f"{name}: the bar", bar)
            if kind == "pick" and action(puzzle, "enlarge").count():
                action(puzzle, "enlarge").click()
                look("Enlarge", page.locator("dialog[open]"))
                page.keyboard.press("Escape")

    for kind in [*(kind for kind in PUZZLES if kind != "use"), "zenith"]:
        page.evaluate("chapter => { location.hash = chapter }", kind)
        look_at_the_puzzles(kind)
    look("the ending", page.locator("main"))

    action(bar, "start").click()
    look_at_the_bar("the bar")
    if panel.is_visible():
        text, beside = page.locator("main").bounding_box(), panel.bounding_box()
        faults["the panel beside the text"] = ["it covers it"] * (text["x"] + text["width"] > beside["x"])
    else:
        bar.locator("summary").first.click()
    look("the panel", panel)
    last_item = panel.locator("[data-variable]").last
    last_item.scroll_into_view_if_needed()
    look_for("the panel's last row", last_item)

    action(bar, "contents").click()
    look("Contents", page.locator("dialog[open]"))
    page.keyboard.press("Escape")

    action(bar, "saves").click()
    saves = page.locator("dialog[open]")
    for number in range(5):
        saves.locator("[data-slot-name]").fill(f"Before I accused the Honourable Mrs {LONG} {number}")
        page.keyboard.press("Enter")
    look_for("the result of saving", saves.locator("[data-status]"))
    saves.locator("summary").click()
    look("Saves", saves)
    for row in saves.locator("[data-slots] > *").all():
        tops = {action(row, name).bounding_box()["y"] for name in ("load", "delete")}
        faults["a save's buttons"] = ["they are on two lines"] * (len(tops) > 1 and size == 100)
    saves.locator("[data-save-text]").fill("nonsense")
    action(saves, "load-text").click()
    look_for("the result of loading", saves.locator("[data-status]"))
    page.keyboard.press("Escape")

    page.locator("[rel=next]").click()
    page.go_back()
    look("a notice", page.locator("[data-notices] > *"))
    bar.locator("[popovertarget]").click()
    look("the menu", page.locator("[popover]"))
    action(bar, "reset").click()
    look("the question", page.locator("dialog[open]"))
    page.keyboard.press("Escape")

    # A `use` can be played only in a game, where the way to it is by Next.
    action(page.locator("[data-notices]"), "dismiss").click()
    while page.locator("[data-chapter]").get_attribute("data-chapter") != "use":
        page.locator("[rel=next]").press("Enter")
    look_at_the_puzzles("use")

    page.goto(shelves(theme) + "talk/index.html")
    look("a fork", page.locator("main"))
    for name in ("a passage", "carried text"):
        press_at_the_bottom(page, page.locator(".fork button:visible").first)
        look(name, page.locator("main"))
        look_for(f"{name}: the pick", page.locator("[data-said]:visible").last)
    onward = page.locator("[data-continue] button")
    onward.scroll_into_view_if_needed()
    look_for("Continue", onward)
    found = [f"{name}: {fault}" for name in faults for fault in faults[name]]
    assert not found, "\n".join(found)
