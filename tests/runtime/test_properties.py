"""What holds at every step of random walks through generated stories."""

import json
import random
from collections import Counter
from typing import NamedTuple

import pytest
from support.engine import Engine
from support.generated import generate_conversation, generate_room, generate_story
from support.generated_additions import generate_with_additions
from support.generated_pools import generate_pooled_story
from support.naive import story_in
from support.project import Project
from support.sweep import IS_SWEEP

KINDS_OF_FACT = {
    *("game", "result", "visited", "draw", "picked", "reached", "read", "carried", "landmark", "true", "due"),
    *("looking", "late", "decided", "before", "pool", "dealt"),
}


class Step(NamedTuple):
    seed: int
    engine: Engine
    before: dict
    move: dict
    game: dict
    rolls: list
    failure: str | None


def walk(folder, seed, generate=None):
    usual = generate_story if seed < 50 else generate_room if seed % 5 == 0 else generate_conversation
    files = (generate or usual)(seed)
    project = Project(folder).write(files)
    if IS_SWEEP:
        project.build()
    engine, chooser = Engine(story_in(project.content), seed), random.Random(seed)
    if not (game := engine.try_to_begin()):
        return
    for _ in range(25):
        if not (moves := engine.moves(game)):
            game = engine.back(game)
            continue
        move = chooser.choice(moves)
        move = {
            "value": chooser.choice((0, 1, 2) if engine.asks_number(game, move) else ("tern", "", "“é”")),
            **move,
        }
        step = Step(seed, engine, game, move, **engine.step(game, move))
        yield step
        game = step.game


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    counts = {
        None: 400 if IS_SWEEP else 110,
        generate_with_additions: 60 if IS_SWEEP else 20,
        generate_pooled_story: 12,
    }
    return [
        step
        for generate, count in counts.items()
        for seed in range(count)
        for step in walk(tmp_path_factory.mktemp("story"), seed, generate)
    ]


def changes(step):
    """Each change as the sort of fact and what became of it."""
    old, new = step.before["state"]["facts"], step.game["state"]["facts"]
    return {
        (fact.split(":")[0], "gained" if fact not in old else "changed" if fact in new else "lost")
        for fact in old | new
        if old.get(fact) != new.get(fact)
    }


def test_back_restores_the_earlier_game(steps):
    undone = set()
    for step in (step for step in steps if not step.failure):
        assert step.engine.back(step.game) == step.before, step.seed
        undone |= changes(step)
    assert undone >= {(sort, "gained") for sort in KINDS_OF_FACT - {"landmark", "true"}}
    assert undone >= {("landmark", "changed"), ("true", "changed")}
    assert undone >= {
        ("game", "changed"),
        ("draw", "changed"),
        ("draw", "lost"),
        ("visits", "changed"),
        ("due", "lost"),
        ("read", "lost"),
    }


def test_saving_and_loading_changes_nothing(steps):
    for step in steps:
        save = step.engine.save(step.game)
        assert step.engine.fault(save) is None, step.seed
        assert step.engine.load(save) == step.game, step.seed
    sorts = {fact.split(":")[0] for step in steps for fact in step.game["state"]["facts"]}
    assert sorts == {*KINDS_OF_FACT, "visits"}
    assert max(len(step.game["past"]) for step in steps) >= 20


def test_an_action_that_cannot_be_calculated_changes_nothing(steps):
    failed = [step for step in steps if step.failure]
    for step in failed:
        assert step.game == step.before, step.seed
    assert {"it divides by zero", "game:spare has no value yet"} <= {step.failure for step in failed}
    assert any(step.rolls for step in failed)
    assert any("correct" in step.move for step in failed)


def test_the_listed_outcomes_are_those_that_chance_produces(steps):
    rolled = Counter()
    for step in (step for step in steps if step.rolls):
        listed = step.engine.outcomes(step.before, step.move)
        sampled = step.engine.samples(step.before, step.move, 100)
        assert all(outcome in listed for outcome in sampled), step.seed
        assert len({str(outcome["rolls"]) for outcome in listed}) == len(listed), step.seed
        if len(listed) <= 3:
            assert all(outcome in sampled for outcome in listed), step.seed
        rolled.update([*(roll["name"] for roll in step.rolls), "several" if step.rolls[1:] else "one"])
    assert all(rolled[name] >= 10 for name in ("DICE", "RANDOM", "draw", "one", "several")), rolled


@pytest.mark.parametrize(
    ("before", "value", "after", "start"),
    [
        ("0", "7", "{type: percent, start: 50}", 50),
        ("{type: age, start: 0}", "7", "1", 1),
        ("{options: [calm, wary], start: calm}", '"wary"', "glad", "glad"),
        ("false", "true", "3", 3),
    ],
)
def test_a_variable_of_another_type_starts_afresh_even_if_its_value_would_fit(before, value, after, start):
    def engine(declared, text):
        return Engine({"story.yaml": f"id: a\nvariables:\n  x: {declared}", "start.md": text})

    earlier = engine(before, f"{{set game:x = {value}}}")
    save = earlier.save(earlier.begin())
    assert engine(before, "Hay.").load(save)["state"]["facts"] == {"game:x": json.loads(value)}
    assert engine(after, "Hay.").load(save)["state"]["facts"] == {"game:x": start}
