"""Whatever a reader does, their work stays, input lands in its place, and the puzzle can be solved."""

import pytest
from playwright.sync_api import expect
from support.game import back, follow, load, save_as
from support.kinds import SAMPLES, fields, press, puzzle_named, typed
from support.reader import assert_chapter, assert_state, button, part
from support.samples import picture
from support.sessions import Session, seeds
from support.sweep import IS_SWEEP

ACTIONS = {
    "slip": 5,
    "solve_and_take_it_back": 2,
    "begin_an_answer": 1,
    "type_where_the_highlight_is": 3,
    "undo_and_redo": 1,
    "undo": 1,
    "ask_for_a_hint": 1,
    "look_elsewhere": 2,
    "leave_and_go_back": 1,
    "reload": 2,
    "save": 2,
    "load": 2,
    "close_and_return": 1,
}
# In these, a reader enters an answer over whatever is there.
WRITTEN_OVER = {"order", "pick", "on", "use", "gaps", "bank", "cryptogram", "crossword", "overlay"}


def room_with(sample):
    puzzle = sample.source("set game:coins += 1", '{hint "Warm."}\n{hint "Warmer."}')
    spots = f'{{spot "The door" at 5 5 40 80}}\n{puzzle}{{spot "The rug" at 55 5 40 80}}\nDust.\n'
    start = f'{{scene "room.svg" "A room"}}\n{spots}{{endscene}}\n\n[Step out](yard.md)'
    return sample.game({"start.md": start, "yard.md": "Rain.", "room.svg": picture(400, 100)})


class PuzzleSession(Session):
    def __init__(self, page, address, seed, name):
        super().__init__(page, address, f"{name} {seed}")
        self.name, self.sample = name, SAMPLES[name]
        self.slot = None
        self.open_the_door()
        self.untouched = self.sample.work(self.puzzle)
        # The model. `work` is None while it is as the tab's shuffle has it.
        self.work, self.hints, self.was_refused = None, 0, False

    @property
    def puzzle(self):
        return puzzle_named(self.page)

    def open_the_door(self):
        button(self.page, "The door").click()

    def note_the_work(self, was_refused=False):
        work = self.sample.work(self.puzzle)
        self.work, self.was_refused = None if work == self.untouched else work, was_refused

    def assert_as_modelled(self):
        assert_state(self.puzzle, "open")
        assert self.sample.work(self.puzzle) == (self.untouched if self.work is None else self.work)
        expect(part(self.puzzle, "hint").filter(visible=True)).to_have_count(self.hints)

    def make_room_for_an_answer(self):
        if self.name not in WRITTEN_OVER and not (self.name == "keypad" and self.was_refused):
            button(self.puzzle, "Start over").click()

    def slip(self):
        self.make_room_for_an_answer()
        self.sample.not_rightly(self.puzzle)
        self.sample.check(self.puzzle)
        expect(part(self.puzzle, "feedback")).to_have_text(self.sample.refusal)
        self.note_the_work(was_refused=True)

    def begin_an_answer(self):
        button(self.puzzle, "Start over").click()
        assert self.sample.work(self.puzzle) == self.untouched
        (self.sample.incompletely or self.sample.wrongly)(self.puzzle)
        self.note_the_work()

    def type_where_the_highlight_is(self):
        cells = fields(self.puzzle)
        if not cells.count():
            return False
        cells.nth(self.chance.randrange(cells.count())).click()
        # The cells of a cryptogram that share a symbol change together.
        groups = cells.evaluate_all("all => all.map((one, index) => one.dataset.symbol ?? index)")
        for _ in range(4):
            at = cells.evaluate_all("all => all.findIndex(one => one.matches(':focus:not([data-passed])'))")
            key, before = self.chance.choice(["q", "z", "Space", "Control+z"]), typed(self.puzzle)
            press(self.page, key)
            after = typed(self.puzzle)
            changed = {groups[index] for index, text in enumerate(after) if text != before[index]}
            if key != "Control+z":
                assert changed <= ({groups[at]} if at >= 0 else set()), (key, at, before, after)
            if len(key) == 1 and at >= 0:
                assert key in after[at].lower(), (key, at, before, after)
        self.note_the_work()
        return True

    def undo(self):
        if not button(self.puzzle, "Undo").is_enabled():
            return False
        button(self.puzzle, "Undo").click()
        self.note_the_work()
        return True

    def undo_and_redo(self):
        if not button(self.puzzle, "Undo").is_enabled():
            return False
        button(self.puzzle, "Undo").click()
        button(self.puzzle, "Redo").click()
        return True

    def ask_for_a_hint(self):
        if self.hints == 2:
            return False
        button(self.puzzle, "Hint").click()
        self.hints += 1
        return True

    def look_elsewhere(self):
        button(self.page, "The rug").click()
        expect(self.puzzle).to_be_hidden()
        self.chance.choice([self.open_the_door, lambda: back(self.page)])()

    def leave_and_go_back(self):
        follow(self.page, "Step out")
        self.chance.choice([self.page.go_back, lambda: back(self.page)])()
        assert_chapter(self.page, "start")

    def reload(self):
        self.page.reload()

    def save(self):
        self.slot = f"Save {len(self.done)}", self.work, self.hints, self.was_refused
        button(save_as(self.page, self.slot[0]), "Close").click()

    def load(self):
        if not self.slot:
            return False
        name, self.work, self.hints, self.was_refused = self.slot
        load(self.page, name)
        return True

    def close_and_return(self):
        self.open_a_new_tab()
        if self.work is not None:
            assert self.sample.work(self.puzzle) == self.work
            button(self.puzzle, "Start over").click()
        self.untouched = self.sample.work(self.puzzle)
        if button(self.puzzle, "Undo").is_enabled():
            button(self.puzzle, "Undo").click()
        self.note_the_work(self.was_refused)

    def solve(self):
        self.make_room_for_an_answer()
        self.sample.by_pointer(self.puzzle)
        self.sample.check(self.puzzle)
        assert_state(self.puzzle, "solved")

    def solve_and_take_it_back(self):
        self.solve()
        back(self.page)
        self.work, self.was_refused = None, False

    def finish(self):
        """However the rest has gone, every session has a slip and an interruption just before the answer."""
        self.run({"slip": 1}, 1)
        self.run(dict.fromkeys(("look_elsewhere", "leave_and_go_back", "reload", "close_and_return"), 1), 1)
        self.solve()


@pytest.mark.parametrize("seed", seeds(plain=1, sweep=3))
@pytest.mark.parametrize("name", SAMPLES if IS_SWEEP else ["keypad", "cryptogram"])
def test_a_random_session_with_one_puzzle(read, site, name, seed):
    PuzzleSession(read(room_with(SAMPLES[name])), site, seed, name).play_through(ACTIONS, 8 + 8 * seed)
