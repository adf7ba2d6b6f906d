import base64
import io
import json
import re
import unicodedata

import pytest
from pdfminer.high_level import extract_text
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from support.game import game
from support.kinds import BAKERS, BIRDS, DIETS, ITEMS, LOAVES, SAMPLES, WEATHER
from support.largest import GEOMETRY, PUZZLES, largest
from support.photos import saved, scenery
from support.project import ROOT
from support.reader import STEPS, order_puzzle
from support.rooms import room
from support.samples import picture
from support.webdriver import Tab

from ssg.kinds import KINDS

pytestmark = pytest.mark.engines

# Two pixels by one.
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAAAAADRSSBWAAAAC0lEQVR4nGNgaAAAAIMAgYfP7KQAAAAASUVORK5CYII="
)


def labels(tab):
    return tab.texts("[data-part=label]")


def drag_item(tab, start, end):
    expected = labels(tab)
    expected.insert(end, expected.pop(start))
    items = tab.all("[data-part=item]")
    tab.drag(tab.all("[data-part=grip]")[start], 0, items[end].rect["y"] - items[start].rect["y"])
    tab.expect(lambda: labels(tab), expected)
    tab.expect(lambda: tab.driver.execute_script("return document.getAnimations().length"), 0)


def arrange(tab, order):
    for position, text in enumerate(order):
        if (start := labels(tab).index(text)) != position:
            drag_item(tab, start, position)


def assert_at(tab, chapter, coins):
    tab.expect(lambda: tab.one("[data-chapter]").get_dom_attribute("data-chapter"), chapter)
    tab.expect(lambda: tab.attribute("[data-variable=coins]", "data-value"), str(coins))


def play_to_the_bakery(tab):
    tab.press("Pay the toll")
    tab.press("Sing")
    tab.press("Buy a pie")
    assert_at(tab, "bakery", 12)


def test_the_grip_drags_an_item_down_and_up_and_a_reload_keeps_the_order(read):
    tab = read(game(order_puzzle()))
    drag_item(tab, 0, 3)
    drag_item(tab, 2, 1)
    order = labels(tab)
    tab.driver.refresh()
    tab.expect(lambda: labels(tab), order)


def test_a_wrong_order_is_refused_and_the_right_one_stays_solved(read):
    tab = read(game(order_puzzle()))
    tab.press("Check order")
    tab.one("[data-part=feedback]", "Try again")
    arrange(tab, STEPS)
    tab.press("Check order")
    tab.one("[data-action=check]", "Solved")
    tab.driver.refresh()
    tab.one("[data-puzzle][data-state=solved]")
    assert labels(tab) == STEPS


def test_the_pages_back_undoes_one_step(read):
    tab = read(game())
    play_to_the_bakery(tab)
    for chapter, coins in [("square", 14), ("square", 9), ("start", 10)]:
        tab.press("Back", "nav")
        assert_at(tab, chapter, coins)


def test_the_browsers_back_and_forward_move_by_chapters(read):
    tab = read(game())
    play_to_the_bakery(tab)
    back, forward = tab.driver.back, tab.driver.forward
    for move, chapter, coins in [(back, "square", 14), (back, "start", 10), (forward, "square", 14)]:
        move()
        assert_at(tab, chapter, coins)


def test_the_autosave_outlives_a_reload_and_resumes_in_a_later_visit(read):
    tab = read(game())
    play_to_the_bakery(tab)
    tab.driver.refresh()
    assert_at(tab, "bakery", 12)
    address = tab.driver.current_url.partition("#")[0]
    tab.driver.get("about:blank")
    tab.driver.get(address)
    assert_at(tab, "bakery", 12)


def test_a_named_save_loads_after_a_reload(read):
    tab = read(game())
    tab.press("Pay the toll")
    tab.press("Saves")
    tab.type("Noon", "dialog")
    tab.press("Save")
    tab.press("Close")
    tab.press("Buy a pie")
    tab.driver.refresh()
    assert_at(tab, "bakery", 7)
    tab.press("Saves")
    tab.press("Load Noon")
    assert_at(tab, "square", 9)


def test_an_exported_save_is_imported_after_a_reset(read, tmp_path, downloads):
    tab = read(game())
    play_to_the_bakery(tab)
    tab.press("Saves")
    if tab.driver.name == "firefox":
        tab.press("Export save")
        file = downloads / "Market day.save.json"
        save = tab.wait.until(lambda _: file.exists() and file.read_text("utf-8"))
    else:  # WebKit's test browser would ask where to put a file.
        tab.one("summary", "Your game as text").click()
        save = tab.one("textarea").get_property("value")
    tab.press("Close")
    assert json.loads(save)["chapter"] == "bakery"
    (tmp_path / "save.json").write_text(save, "utf-8")
    tab.press("Menu")
    tab.press("Reset game", "[popover]")
    tab.press("Reset game", "dialog")
    assert_at(tab, "start", 10)
    tab.press("Saves")
    tab.give_file(tmp_path / "save.json")
    assert_at(tab, "bakery", 12)


def mark_grid(tab, within):
    for terms in (*BAKERS, *LOAVES):
        one, other = terms.split()
        cell = tab.reach(f'{within} :is([aria-label^="{one}, {other}:"], [aria-label^="{other}, {one}:"])')
        cell.click()
        cell.click()


def rule_a_line_and_type(tab, within):
    for row in ("Top row", "Bottom row"):
        tab.reach(f'{within} [aria-label="{row}"] button').click()
    tab.expect(lambda: bool(tab.attribute("[data-lines]", "d")), True)
    tab.type("208", within)


def lay_the_sheet(tab, within):
    sheet = tab.reach(f"{within} [data-sheet]")
    scale = tab.driver.execute_script("return arguments[0].closest('svg').getScreenCTM().a", sheet)
    right, down = map(int, re.findall(r"-?\d+", sheet.get_dom_attribute("transform")))
    # WebKit's driver cannot aim at an SVG group. The sheet covers the middle of the desk.
    tab.drag(tab.one(f"{within} .desk"), -right * scale, -down * scale)


def click_each(selector, *names):
    def answer(tab, within):
        for name in names:
            tab.reach(f"{within} {selector}", name).click()

    return answer


def carry_partners(tab, within):
    for pair in DIETS.items():
        tab.reach(f"{within} [data-board]")
        thing, partner = (tab.one(f'{within} [data-name="{name}"] [data-part=grip]') for name in pair)
        tab.drag(partner, *(thing.rect[axis] - partner.rect[axis] for axis in "xy"))


def type_into_gaps(tab, within):
    for number, text in enumerate(("dawn", "12"), 1):
        tab.type(text, f'{within} span:has(> [aria-label="Gap {number}"])')
    tab.expect(lambda: [gap.get_property("value") for gap in tab.all(f"{within} input")], ["dawn", "12"])


def choose_from_the_bank(tab, within):
    for gap, word in zip(tab.all(f"{within} select"), ("dawn", "12"), strict=True):
        Select(gap).select_by_visible_text(word)


def write_in_words(tab, within):
    for word, text in WEATHER.items():
        next(one for one in tab.all(f"{within} [data-entry]") if text in one.text).click()
        ActionChains(tab.driver).send_keys(Keys.HOME, word).perform()


def drag_along_words(tab, within):
    tab.reach(f"{within} .letter-grid")
    letters = tab.all(f"{within} [data-letter]")
    text = "".join(letter.text for letter in letters)
    for word in (bird.upper() for bird in BIRDS):
        lines = (slice(at, at + step * len(word), step) for at in range(36) for step in (1, 6))
        first, *_, last = letters[next(line for line in lines if text[line] == word)]
        tab.drag(first, *(last.rect[axis] - first.rect[axis] for axis in "xy"))


ANSWERS = {
    "lock": lambda tab, within: tab.type("2958", within),
    "riddle": lambda tab, within: tab.type("candle", within),
    "pick": lambda tab, within: tab.reach(f"{within} [data-part=option] > div", "Kiwi").click(),
    "cryptogram": lambda tab, within: tab.type("feed the hens", within),
    "grid": mark_grid,
    "crossing": rule_a_line_and_type,
    "overlay": lay_the_sheet,
    "use": click_each("label", "crowbar"),
    "keypad": click_each("button", *"↑↑→"),
    "match": carry_partners,
    "gaps": type_into_gaps,
    "bank": choose_from_the_bank,
    "several": click_each("[data-part=option] > div", "Heron", "Swift"),
    "on": click_each("input", "The cove"),
    "crossword": write_in_words,
    "wordsearch": drag_along_words,
}
EVERY_KIND = "\n".join(
    [
        "# Every kind\n\n![A teal card](card.svg) ![Two dots](dots.png)\n",
        *(SAMPLES[kind].source(prompt=kind) for kind in ("lock", "riddle", "pick", "cryptogram", "grid")),
        '{crossing "crossing" number "208"}\nA bookplate.\n{endcrossing}\n',
        '{overlay "overlay" chain "HEART"}\nThe harbour master keeps the tide tables.\n{endoverlay}\n',
        *(
            SAMPLES[kind].source(prompt=kind)
            for kind in ("use", "keypad", "match", "gaps", "bank", "several", "on", "crossword", "wordsearch")
        ),
    ]
)


def test_pictures_show_and_every_other_kind_can_be_solved(read):
    assert {"order", *ANSWERS} == set(SAMPLES) >= {kind.name for kind in KINDS}
    tab = read(game({"start.md": EVERY_KIND, "card.svg": picture(120, 80), "dots.png": PNG}, *ITEMS))
    tab.expect(lambda: [image.get_property("naturalWidth") for image in tab.all("img")[:2]], [120, 2])
    assert all(image.rect["width"] and image.rect["height"] for image in tab.all("img"))
    for (kind, answer), root in zip(ANSWERS.items(), tab.all("[data-puzzle]"), strict=True):
        within = f'[data-puzzle={SAMPLES[kind].kind}][data-node="{root.get_dom_attribute("data-node")}"]'
        answer(tab, within)
        tab.reach(f"{within} [data-action=check]").click()
        tab.one(f"{within}[data-state=solved]")


def test_a_room_is_played(read):
    tab = read(room({"desk.md": "![A photograph](a.jpg)", "a.jpg": saved(scenery((900, 600)))}, minutes=45))
    tab.press("The curtain")
    tab.one("[data-revealed]:not([hidden])")
    picture, desk = tab.one("[data-scene] > img").rect, tab.one("a[data-spot]").rect
    assert (desk["y"] - picture["y"]) / picture["height"] == pytest.approx(0.58, abs=0.01)
    assert desk["height"] / picture["height"] == pytest.approx(0.33, abs=0.01)
    tab.reach("a[data-spot]").click()
    tab.expect(lambda: tab.one("[data-chapter=desk] img").get_property("naturalWidth"), 900)
    tab.one("[data-action=notebook]").click()
    assert "in the curtain" in tab.one("dialog[open]").text


# WebDriver cannot work an input method, so this sends the events of one, in each engine's order.
COMPOSE = """
const [stages, isWebKit] = arguments;
const field = document.activeElement;
const data = stages.at(-1);
const input = (inputType, data, isComposing) => {
  field.value = data ?? "";
  field.dispatchEvent(new InputEvent("input", { inputType, data, isComposing, bubbles: true }));
};
const key = { key: "Enter", keyCode: 229, bubbles: true };
const enter = (isComposing) => field.dispatchEvent(new KeyboardEvent("keydown", { ...key, isComposing }));
field.dispatchEvent(new CompositionEvent("compositionstart"));
for (const stage of stages) input("insertCompositionText", stage, true);
if (isWebKit) {
  input("deleteCompositionText", null, true);
  input("insertFromComposition", data, true);
} else enter(true);
field.dispatchEvent(new CompositionEvent("compositionend", { data }));
if (isWebKit) enter(false);
else field.dispatchEvent(new InputEvent("input", { inputType: "insertCompositionText", data }));
"""


def test_only_committed_text_counts(read):
    tab = read('{cryptogram "A"}\n한 하나\n{endcryptogram}\n{riddle "B" once}\n{answer "하나"}\n{endriddle}')
    for kind in ("cryptogram", "riddle"):
        tab.reach(f"[data-puzzle={kind}] input").click()
        tab.driver.execute_script(COMPOSE, ["ㅎ", "하", "한"], tab.driver.name != "firefox")
    assert [field.get_property("value") for field in tab.all("input")] == ["한", "", "", "한"]
    assert len(tab.all("[data-state=open]")) == 2


@pytest.mark.parametrize("width", [500, 1270])
def test_the_largest_form_of_every_kind_is_laid_out_rightly(read, width):
    tab = read(largest())
    tab.driver.set_window_size(width, 800)
    try:
        tab.reach("main a").click()
        faults = {}
        for kind in PUZZLES:
            tab.one("[data-chapter]")
            tab.driver.execute_script("location.hash = arguments[0]", kind)
            tab.one(f"[data-chapter={kind}]")
            tab.driver.execute_async_script(
                "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
            )
            judge = f"return ({GEOMETRY})(arguments[0])"
            faults[kind] = [
                one for root in tab.all("[data-puzzle]") for one in tab.driver.execute_script(judge, root)
            ]
        assert faults == {kind: [] for kind in PUZZLES}
    finally:
        tab.driver.set_window_size(900, 800)


@pytest.mark.parametrize("driver", ["firefox"], indirect=True)
def test_a_book_prints_with_every_section(project, driver):
    assert project.ssg("print", ROOT / "content/brass-wren").status == 0
    driver.get((project.page.parent / "book.html").as_uri())
    printed = "".join(extract_text(io.BytesIO(base64.b64decode(driver.print_page()))).split())
    prompts = ["".join(prompt.split()) for prompt in Tab(driver).texts("[data-part=prompt]")]
    assert len(prompts) > 7
    assert [prompt for prompt in prompts if prompt not in unicodedata.normalize("NFKC", printed)] == []
