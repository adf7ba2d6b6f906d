"""The example room and the example lesson, played from what their pages say, by one means alone."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from support.game import assert_accessible_now, assert_fits, game_button, stage
from support.project import ROOT
from support.reader import assert_chapter, button, labels, link

# Tab comes to a group of radio buttons only once.
IS_REACHED = (
    "to => to === document.activeElement || to.type === 'radio' && to.name === document.activeElement.name"
)


class Finger:
    width, height, has_touch = 360, 640, True

    def __init__(self, page):
        self.page = page

    def press(self, control, key="Enter"):
        control.tap()

    def choose(self, option):
        option.tap()

    def type(self, field, text):
        self.press(field)
        self.page.keyboard.insert_text(text)

    def select(self, field, text):
        field.select_option(label=text)


class Keyboard(Finger):
    width, height, has_touch = 1920, 950, False

    def reach(self, control):
        is_ahead = control.evaluate("to => to.compareDocumentPosition(document.activeElement) & 2")
        handle = control.element_handle()
        for _ in range(60):
            if handle.evaluate(IS_REACHED):
                return
            self.page.keyboard.press("Tab" if is_ahead else "Shift+Tab")
        raise AssertionError(f"The keyboard does not reach {control}")

    def press(self, control, key="Enter"):
        self.reach(control)
        self.page.keyboard.press(key)

    def choose(self, option):
        self.press(option, "Space")
        for _ in range(15):
            if not option.is_checked():
                self.page.keyboard.press("ArrowDown")

    def type(self, field, text):
        self.reach(field)
        self.page.keyboard.type(text)

    select = type


class Player:
    def __init__(self, means):
        self.means, self.page = means, means.page

    def press(self, *names):
        for name in names:
            self.means.press(button(stage(self.page), name).or_(link(stage(self.page), name)).first)

    def use(self, spot, item):
        self.press(spot)
        self.means.choose(self.page.get_by_role("radio", name=item))
        self.press("Check answer")

    def match(self, pairs):
        for pair in pairs.items():
            for side, name in zip(self.page.locator("[data-side]:visible").all(), pair, strict=True):
                self.means.press(side.locator(f'[data-name="{name}"] button'))

    def arrange(self, order):
        puzzle = self.page.locator("[data-puzzle=order]")
        for position, item in enumerate(order):
            for _ in range(labels(puzzle).index(item) - position):
                self.press(f"Move up {item}")
        self.press("Check order")

    def look(self):
        assert_fits(self.page)
        assert_accessible_now(self.page)


@pytest.fixture(params=[Finger, pytest.param(Keyboard, marks=pytest.mark.sweep)])
def play(request, project, site, new_context):
    def play(story):
        shutil.copytree(ROOT / "content" / story, project.content)
        project.build()
        means = request.param
        viewport = {"width": means.width, "height": means.height}
        page = new_context(viewport=viewport, has_touch=means.has_touch, reduced_motion="reduce").new_page()
        page.goto(site)
        return Player(means(page))

    return play


@pytest.mark.sweep
def test_the_room(play):
    player = play("lost-property")
    page = player.page
    player.press("Get up and look around", "The notice", "The letters on the spike", "The big book")
    player.press("Through the arch to the shelves", "The umbrellas")
    player.use("The hatbox on the top shelf", "An umbrella")
    player.use("The grating in the floor", "A toy fishing rod")
    player.press("The pigeonholes")
    player.match({"Captain Brill": "a compass", "Madame Oro": "a baton", "Farmer Tuck": "spectacles"})
    player.look()
    player.match({"Doctor Finch": "a stethoscope", "Young Wilf": "a roller skate"})
    player.press("Check answer")
    player.use("The green door", "A green key")
    player.press("Go in", "The tin", "The postcards", "The model railway")
    player.arrange(["Long Sands", "Otter Halt", "Nod", "Pepper Bridge", "Crumb Hill"])
    player.use("The winch", "An iron handle")
    player.press("Back to the shelves", "The tuba", "Back to the front office")
    player.use("The parrot", "A ginger biscuit")
    digits = re.findall(r"\d", stage(page).get_by_text("You thank!").inner_text())
    player.press("Through the arch to the shelves", "The trunk")
    player.means.type(stage(page).get_by_role("textbox"), "".join(reversed(digits)))
    player.press("Unlock", "Into Mrs Pell's room")
    player.use("The trapdoor", "A torch")
    player.press("Climb in", "The telescope", "The tall clock", *"↑↑→↓→↑", "Unlock")
    player.press(
        "Down through the trapdoor",
        "Back to the shelves",
        "The tuba",
        "Back to the front office",
        "The street door",
    )
    player.means.press(game_button(page, "Notebook"))
    notebook = page.get_by_role("dialog", name="Notebook")
    expect(notebook.get_by_role("listitem")).to_have_count(4)
    player.look()
    player.means.press(button(notebook, "Close"))
    player.press("Bell", "Fish", "Moon", "Boat", "Unlock")
    expect(stage(page).get_by_text("Try again")).to_be_visible()
    player.press("Fish", "Bell", "Moon", "Boat", "Unlock", "Run for it")
    assert_chapter(page, "platform")
    expect(stage(page)).to_contain_text("Time taken")


@pytest.mark.sweep
def test_the_lesson(play):
    player = play("water-cycle")
    page, means = player.page, player.means

    def check(puzzle):
        means.press(puzzle.locator("[data-action=check]"))
        expect(puzzle).to_have_attribute("data-state", "solved")

    single, several = page.locator("[data-puzzle]").all()
    means.choose(single.get_by_role("radio", name="A wide, shallow puddle in the sun"))
    check(single)
    for name in ("Washing dries", "Your hair dries"):
        box = several.get_by_role("checkbox", name=name)
        means.press(box, "Space")
    check(several)
    player.press("Next")
    means.type(stage(page).get_by_role("textbox"), "cloud")
    check(page.locator("[data-puzzle]"))
    player.press("Next")
    stages = ["The sun", "The drop", "It cools", "It falls", "A river"]
    player.arrange([next(item for item in labels(page) if item.startswith(start)) for start in stages])
    player.press("Next")
    player.match(
        {
            "Evaporation": "It turns to vapour.",
            "Condensation": "It turns back into drops.",
            "Precipitation": "It falls.",
        }
    )
    check(page.locator("[data-puzzle=match]"))
    for gap, word in zip(page.locator("[data-gap]").all(), ("sun", "vapour", "cloud", "rain"), strict=True):
        means.select(gap, word)
    player.look()
    check(page.locator("[data-puzzle=gaps]"))
