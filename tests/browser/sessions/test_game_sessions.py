"""Whatever a reader does in a whole game, they resume where they stopped."""

import shutil

import pytest
from playwright.sync_api import expect
from support.game import back, game, game_button, load, notices, open_saves, press_back, save_as, stage
from support.project import ROOT
from support.reader import button
from support.sessions import Session, seeds

MARSH = game(
    {
        "start.md": """
            # The bank

            {reveal "Dig" set game:coins += DICE(1; 6)}
            Coins.
            {endreveal}

            {choice "Wade" to drowned.md}
            {choice "Hail the ferry" to ferry.md set game:coins -= 1}
            """,
        "ferry.md": """
            # The ferry

            {fork}
            {option "Ask about the tide" once}
            “Rising.”
            {option "Tip her" set game:coins -= 1}
            She nods.
            {option "Rock the boat" to drowned.md}
            {option "Land" to inn.md}
            {endfork}

            {goto ferry.md}
            """,
        "inn.md": '# The inn\n\n{choice "Swim" to drowned.md}\n{choice "Sleep" to home.md}',
        "drowned.md": "---\nending: lose\n---\n# Drowned",
        "home.md": "---\nending: win\n---\n# Home",
    }
)
ACTIONS = {
    "play": 8,
    "undo_a_step": 2,
    "go_back_and_stay": 2,
    "close_a_layer_by_going_back": 1,
    "leave_by_going_back_and_return": 3,
    "reload": 1,
    "save": 1,
    "load": 1,
    "close_and_return": 2,
}
WAYS = ":is(a[data-node][href], .fork button, .reveal > button, [data-spot]):not(:disabled):visible"
STEPS = """Math.max(0, ...Object.keys(localStorage).filter(key => key.endsWith(":auto"))
    .map(key => JSON.parse(localStorage[key]).past.length))"""


class GameSession(Session):
    def __init__(self, page, address, seed):
        super().__init__(page, address, seed)
        self.slot = None
        self.enter()
        if (start := game_button(page, "Start game")).is_visible():
            start.click()
        # The model: all that the reader should see of their place.
        self.place = self.seen()

    def seen(self):
        values = self.page.locator("[data-variable]").evaluate_all("all => all.map(row => row.dataset.value)")
        return stage(self.page).get_attribute("data-chapter"), self.page.evaluate(STEPS), values

    def assert_as_modelled(self):
        assert self.seen() == self.place

    finish = assert_as_modelled

    def enter(self):
        self.page.get_by_role("link").first.click()
        stage(self.page).wait_for()

    def press_the_browsers_back(self):
        """Whether the reader is still in the story."""
        steps = self.page.evaluate(STEPS)
        press_back(self.page)
        self.page.wait_for_function(f"document.querySelector('.shelf') || {STEPS} < {steps}")
        return self.page.locator(".shelf").count() == 0

    def play(self):
        ways = stage(self.page).locator(WAYS)
        if not ways.count():
            return self.undo_a_step()
        ways.nth(self.chance.randrange(ways.count())).press("Enter")
        self.place = self.seen()
        return True

    def undo_a_step(self):
        if not game_button(self.page, "Back").is_enabled():
            return False
        back(self.page)
        assert self.seen()[1] == self.place[1] - 1
        self.place = self.seen()
        return True

    def go_back_and_stay(self):
        if not self.press_the_browsers_back():
            return self.enter()
        dismiss = button(self.page, "Dismiss")
        (dismiss.first if notices(self.page).count() else stage(self.page).locator("p:visible").first).click()
        self.place = self.seen()
        return True

    def close_a_layer_by_going_back(self):
        if self.chance.random() < 0.5:
            layer = open_saves(self.page)
        else:
            game_button(self.page, "Menu").click()
            layer = game_button(self.page, "Reset game")
        expect(layer).to_be_visible()
        self.page.go_back()
        expect(layer).to_be_hidden()

    def leave_by_going_back_and_return(self):
        is_lost = stage(self.page).locator(".ending.lose").count()
        while self.press_the_browsers_back():
            if is_lost:
                self.place, is_lost = self.seen(), False
        self.enter()

    def reload(self):
        self.page.reload()

    def save(self):
        self.slot = f"Save {len(self.done)}", self.place
        button(save_as(self.page, self.slot[0]), "Close").click()

    def load(self):
        if not self.slot:
            return False
        name, self.place = self.slot
        load(self.page, name)
        return True

    def close_and_return(self):
        self.open_a_new_tab()
        self.enter()


@pytest.mark.parametrize("seed", seeds(plain=1, sweep=10))
@pytest.mark.sweep
def test_a_random_session_in_a_game_that_is_easily_lost(read, site, seed):
    page = read({f"marsh/{name}": text for name, text in MARSH.items()})
    GameSession(page, site, seed).play_through(ACTIONS, 25)


@pytest.mark.sweep
@pytest.mark.parametrize("example", ["brass-wren", "lost-property", "night-ferry"])
def test_a_random_session_in_an_example(project, read, site, example):
    shutil.copytree(ROOT / "content" / example, project.content / example)
    GameSession(read({}), site, example).play_through(ACTIONS, 40)
