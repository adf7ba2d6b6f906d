"""The search groups the rules of `whenever` and skips those that a step cannot have changed."""

import random

import pytest
from support.naive import NaiveSearch, story_in
from support.project import Project
from support.sessions import seeds
from support.shapes import rules
from support.stages import play

ROOMS = ("start", "yard", "well")
CONDITIONS = (
    *(f"game:tide {sign} {mark}" for sign in ("=", ">=", "<") for mark in (1, 2, 3)),
    *("game:lamp", "not game:lamp", "game:lamp and game:tide > 1", "game:lamp or game:tide = 0"),
    *('VISITED("yard")', 'VISITS("well") = 1', 'SOLVED("box")', "game:late > 0", "6 / game:tide = 3"),
)
CHANGES = ("game:tide += 1", "game:tide -= 1", "game:tide = 3", "game:lamp = not game:lamp", "game:late = 1")


def with_rules(seed):
    chance = random.Random(seed)

    def change():
        return chance.choice(CHANGES)

    def room(name):
        parts = [f"{{set {change()}}}"] * (chance.random() < 0.3)
        parts += [f'{{reveal "Open" set {change()}}}\nIt opens.\n{{endreveal}}'] * (chance.random() < 0.3)
        parts += ['{lock "Box" code "1"}\n{id "box"}\nOpen.\n{endlock}'] * (name == "well")
        parts += [f'{{choice "Go" to {to}.md set {change()}}}' for to in chance.sample(ROOMS, 2)]
        return "\n\n".join([*parts, f'{{choice "Leave" to home.md if {chance.choice(CONDITIONS)}}}'])

    listed = "".join(
        f"  - {{if: '{condition}', to: {chance.choice((*ROOMS, *ROOMS, 'home', 'lost'))}.md}}\n"
        for condition in chance.sample(CONDITIONS, chance.randint(3, 7))
    )
    return {
        "story.yaml": "variables: {tide: {start: 0, min: 0, max: 3}, lamp: false, late: {type: number}}\n"
        f"whenever:\n{listed}",
        **{f"{name}.md": room(name) for name in ROOMS},
        "home.md": "---\nending: win\n---\nHome.",
        "lost.md": "---\nending: lose\n---\nLost.",
    }


@pytest.mark.sweep
def test_stories_with_several_rules(tmp_path):
    with NaiveSearch() as naive:
        compared = [
            naive.compare(story_in(Project(tmp_path / str(seed)).write(with_rules(seed)).content), 1000)
            for seed in seeds(plain=16, sweep=120)
        ]
    assert sum(map(bool, compared)) > len(compared) / 2


def test_fifty_rules_on_one_clock_are_proved(project):
    checked = play(story_in(project.write(rules(50)).content), 60)
    assert (checked.verdict, checked.is_exhaustive) == ("proved", True)
