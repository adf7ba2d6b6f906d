"""Seeded random sessions: a reader who does one thing after another, and a model of what they see."""

import random

from support.sweep import IS_SWEEP


def seeds(plain, sweep):
    return range(sweep if IS_SWEEP else plain)


class Session:
    """Its actions are a subclass's methods. One that returns False could not be done just then."""

    def __init__(self, page, address, seed):
        self.page, self.address = page, address
        self.chance = random.Random(seed)
        self.done = []

    def play_through(self, actions, count):
        try:
            self.run(actions, count)
            self.finish()
        except Exception as error:
            error.add_note(f"The session: {', '.join(self.done)}")
            raise

    def run(self, actions, count):
        """`actions` has the weight of each."""
        total = len(self.done) + count
        while len(self.done) < total:
            [action] = self.chance.choices(list(actions), list(actions.values()))
            self.done.append(action)
            if getattr(self, action)() is False:
                self.done.pop()
            else:
                self.assert_as_modelled()

    def open_a_new_tab(self):
        """As on another day: the browser's storage is there, and the tab's is gone."""
        context = self.page.context
        self.page.close()
        self.page = context.new_page()
        self.page.goto(self.address)
