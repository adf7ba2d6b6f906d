"""Formulas, from the author's text to the value that is stored."""

import pytest
from support.engine import Engine

SETTINGS = """
variables:
  n: 4
  zero: 0
  unset: {type: number}
  held: {type: number, start: 0, min: -2, max: 2.5}
  share: {type: percent, start: 50}
  age: {type: age, start: 7}
  lit: true
  word: tern
  name: O'Brien-Ward 2
"""


@pytest.fixture
def choose(project):
    """Takes a choice with these options. None if it is not offered."""

    def choose(options):
        project.write({"story.yaml": SETTINGS, "start.md": f'{{choice "Go" to start.md {options}}}'})
        engine = Engine(project.content)
        game = engine.begin()
        return next((engine.step(game, move) for move in engine.moves(game)), None)

    return choose


@pytest.mark.parametrize(
    ("assignment", "value"),
    [
        ("n = 2 + 3 * 4", 14),
        ("n = (2 + 3) * 4", 20),
        ("n = 10 - 4 - 3", 3),
        ("n = 24 / 4 / 2", 3),
        ("n = -game:n + 1", -3),
        ("n = 2 - -3", 5),
        ("n -= 1 + 2", 1),
        ("n += 1 set game:n = game:n * 10", 50),
        ("n = 0.7 + 0.1", 0.8),
        ("n = 2 / 3", 0.666666667),
        ("n = 1 / 3 * 3", 1),
        ("n = ROUND(2.5)", 3),
        ("n = ROUND(-2.5)", -3),
        ("n = ROUND(1.005; 2)", 1.01),
        ("n = ROUND(1250; -2)", 1300),
        ("n = FLOOR((0.7 + 0.1) * 10)", 8),
        ("n = CEIL(1.1 * 100)", 110),
        ("n = FLOOR(-1.5)", -2),
        ("n = MOD(-7; 3)", 2),
        ("n = MOD(7; -3)", -2),
        ("n = MOD(-6; 3)", 0),
        ("n = MOD(0.3; 0.1)", 0),
        ("n = min(3, Abs(-2), MAX(1, 5))", 2),
        ("n = IF(game:lit; 1; 1 / 0)", 1),
        ("n = IF(not game:lit; game:unset; 2)", 2),
        ("n = IF(game:lit or game:unset > 0; 1; 2)", 1),
        ("n = IF(EXISTS(game:unset) and game:unset > 0; 1; 2)", 2),
        ("n = IFERROR(0; 1 / 0)", 0),
        ("n = IFERROR(game:unset; 9)", 9),
        ("n = DICE(3; 1) + DICE(0; 6) + RANDOM(5; 5)", 8),
        ("n = 1000000000000000", 10**15),
        ("unset = 0", 0),
        ("held = 9", 2.5),
        ("held -= 9", -2),
        ("share += 60", 100),
        ("share -= 60", 0),
        ("share = 12.5", 12.5),
        ("age += 1.9", 8),
        ("age -= 20", 0),
        ("age = (0.7 + 0.1) * 10", 8),
        ("lit = no", False),
        ('word = "007"', "007"),
    ],
)
def test_value(choose, assignment, value):
    step = choose(f"set game:{assignment}")
    assert step["failure"] is None
    assert step["game"]["state"]["facts"][f"game:{assignment.split()[0]}"] == value


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("1 / game:zero", "zero"),
        ("MOD(1; game:zero)", "zero"),
        ("game:unset + 1", "game:unset"),
        ("1000000000000000 + 1", "beyond"),
        ("-1000000000 * 1000000000 / 1000000000", "beyond"),
        ("IF(game:unset > 0; 1; 2)", "game:unset"),
        ("IFERROR(game:unset; 1 / game:zero)", "zero"),
        ("DICE(1; game:zero)", "DICE"),
        ("RANDOM(game:n; 1)", "RANDOM"),
    ],
)
def test_cannot_be_calculated(choose, formula, reason):
    assert reason in choose(f"set game:held = {formula}")["failure"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("true or true and false", True),
        ("(true or true) and false", False),
        ("not false and false", False),
        ("not game:n = 5", True),
        ("game:n + 1 == 5", True),
        ("0.7 + 0.1 = 0.8", True),
        ("0.7 + 0.1 < 0.8", False),
        ("game:n <= 4 and game:n >= 4 and game:n != 3", True),
        ('game:word = "Tern"', False),
        ('game:name = " O’Brien–Ward  ۲"', True),
        ('game:name != "Ｏ’Brien-Ward\u200b 2"', False),
        ('game:name = "O’Brien-Ward ²"', False),
        ('game:name = "OBrien Ward 2"', False),
        ("EXISTS(game:zero)", True),
        ("game:unset = 0", False),
        ("not game:unset = 0", False),
        ("1 / game:zero > 0 or true", False),
        ('VISITED("start")', False),
    ],
)
def test_condition(choose, condition, holds):
    assert (choose(f"if {condition}") is not None) == holds
