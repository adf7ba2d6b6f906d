"""A save with any part altered is refused, or loads as a game that can be played and saved again."""

import copy
import json

from robustness.mutation import choosers
from support.engine import Engine
from support.project import ROOT

FROZEN = ROOT / "tests/fixtures/saves/format-1"
SAVE = json.loads((FROZEN / "save.json").read_text("utf-8"))
VALUES = [
    None,
    True,
    0,
    -1,
    1.5,
    1e308,
    "",
    "mill",
    "constructor",
    "__proto__",
    [],
    [None],
    {},
    {"facts": {}},
]


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def test_damaged_save():
    engine, faults = Engine(FROZEN / "story"), set()
    for chooser in choosers(250):
        save = copy.deepcopy(SAVE)
        for holder, key in chooser.sample(list(slots(save)), chooser.choice((1, 1, 3))):
            holder[key] = chooser.choice(VALUES)
        faults.add(fault := engine.fault(save))
        game = None if fault else engine.load(save)
        while game:
            assert engine.fault(engine.save(game)) is None, save
            for move in engine.moves(game):
                engine.step(game, {"value": "", **move})
            game = engine.back(game) if game["past"] and chooser.random() < 0.5 else None
    assert faults >= {None, "damaged", "foreign"}
