"""A mistake in a formula is an error at its place, with a cure."""

import pytest
from unit.marked import GAME, assert_error


@pytest.mark.parametrize(
    ("assignment", "code", "cure"),
    [
        ("‸game:cions = 1", "unknown-variable", '"coins"'),
        ("game:coins = 1 + ‸game:Coins", "unknown-variable", '"coins"'),
        ("game:coins = ‸coins + 1", "formula-syntax", '"game:coins"'),
        ("game:lamp ‸+= 1", "formula-type", "game:lamp = true"),
        ("game:lamp = ‸1", "formula-type", "game:lamp = true"),
        ("game:name = ‸Robin", "formula-syntax", '"Robin"'),
        ('game:wind = ‸"suoth"', "unknown-option", '"south"'),
        ('game:coins = ‸"3"', "formula-type", "a number"),
        ("game:coins = 1 + ‸game:lamp", "formula-type", "a number"),
        ("game:coins = MAX(1; 2‸,5)", "formula-syntax", "2.5"),
        ("game:coins = MAX(1, MIN(2‸; 3))", "formula-syntax", "2.5"),
        ("game:coins = ‸RUOND(1)", "formula-syntax", '"ROUND"'),
        ("game:coins = ‸MOD(1)", "formula-syntax", "MOD(x; divisor)"),
        ("game:coins = 7 ‸% 2", "formula-syntax", "MOD"),
        ("game:coins = (1 + 2‸", "formula-syntax", "bracket"),
        ("game:coins = ‸RANDOM(6; 1)", "formula-type", "RANDOM(1; 6)"),
        ("game:coins = 1 if ‸RANDOM(0; 1) = 1", "chance-in-condition", "{set"),
        ("game:coins = DICE(‸1001; 6)", "limit", "number"),
        ("game:coins = DICE(1; ‸0)", "limit", "number"),
        ("game:coins = ‸1000000000000001", "limit", "smaller"),
        pytest.param(f"game:coins = {'(' * 40}‸{'(' * 900}1{')' * 940}", "limit", "steps", id="deep"),
        pytest.param(f"game:coins = {'1 + ' * 201}‸{'1 + ' * 900}1", "limit", "steps", id="long"),
    ],
)
def test_assignment(project, assignment, code, cure):
    assert_error(project, f"Dawn.\n\n{{set {assignment}}}\n", code, cure)


@pytest.mark.parametrize(
    "tag",
    [
        "Dawn {if @}breaks{endif}.",
        "{if game:lamp}\nLit.\n{elseif @}\nDim.\n{endif}",
        '{choice "Go" to end.md if @}',
        '{lock "Open" code "1"}\n{assumes @}\n{endlock}',
    ],
)
@pytest.mark.parametrize(
    ("condition", "code", "cure"),
    [
        ("EXISTS(‸game:lmap)", "unknown-variable", '"lamp"'),
        ('game:wind != ‸"nroth"', "unknown-option", '"north"'),
        ("‸DICE(1; 6) > 3", "chance-in-condition", "{set"),
        ("0 < game:coins ‸< 9", "formula-syntax", '"and"'),
        ("‸game:coins", "formula-type", "Compare"),
        ('‸game:name < "M"', "formula-type", "!="),
        ("game:lamp ‸xor true", "formula-syntax", "!="),
        ('VISITED(‸"ennd")', "unknown-name", '"end"'),
        ('SOLVED(‸"gate")', "unknown-name", '{id "gate"}'),
    ],
)
def test_condition(project, tag, condition, code, cure):
    assert_error(project, tag.replace("@", condition), code, cure)


@pytest.mark.parametrize("formula", ["(" * 39 + "1" + ")" * 39, "1 + " * 200 + "1", "DICE(1000; 1000000)"])
def test_a_formula_at_a_limit_builds(project, formula):
    assert project.problems({"story.yaml": GAME, "start.md": f"{{set game:coins = {formula}}}\nDawn."}) == []
