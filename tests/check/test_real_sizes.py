"""Stories with far more states than could be listed are proved, and faults in them are found."""

import pytest
from support import shapes


def check(project, files):
    result = project.write(files).ssg("check", "--format", "json", "--time-limit", 300).json
    return result, {found["code"]: found for found in result["diagnostics"]}


@pytest.mark.parametrize("shape", ["hub", "quiz", "gated", "wages", "calendar", "interview"])
def test_it_is_proved(project, shape):
    result, _ = check(project, getattr(shapes, shape)())
    assert (result["verdict"], result["winnable"]) == ("proved", True)


def test_a_trap_in_an_adventure_is_found_beside_a_long_win(project):
    result, found = check(project, shapes.with_trap(shapes.adventure(2)))
    assert (list(found), found["stuck"]["route"][-1]["label"]) == (["stuck"], "Touch it")
    [win] = result["endings"]
    assert (len(win["route"]) > 80, win["shortest"]) == (True, False)


def test_gold_without_a_max_is_proved_where_a_way_out_is_always_open(project):
    result, found = check(project, shapes.open_shop())
    assert (result["verdict"], result["winnable"], list(found)) == ("proved", True, ["doomed"])


def test_gold_without_a_max_is_named_where_it_could_strand_a_reader(project):
    files = shapes.open_shop()
    result, found = check(
        project, files | {"start.md": files["start.md"].replace("cave.md", "cave.md if game:gold > 9")}
    )
    assert (result["verdict"], result["winnable"]) == ("not-proved", True)
    assert found["not-proved"]["cure"].startswith("Give game:gold a max")


def test_gold_that_something_else_bounds_needs_no_max(project):
    start = shapes.choice("Work", "start", ["game:days < 90"], ["gold += 7", "days += 1"])
    start += shapes.choice("Eat", "start", ["game:gold > 0"], ["gold -= 1"])
    start += shapes.choice("Go", "win", ["game:gold < 3"])
    result, _ = check(project, shapes.settings({"gold": 0, "days": 0}) | shapes.WIN | {"start.md": start})
    assert result["verdict"] == "proved"


@pytest.mark.parametrize(("step", "test"), [("+= 2", "MOD(game:n; 4) = 1"), ("-= 3", "game:n = -10")])
def test_a_counter_that_goes_one_way_can_miss_its_mark(project, step, test):
    start = shapes.choice("Count", "start", sets=[f"n {step}"]) + shapes.choice("Go", "win", [test])
    result, found = check(project, shapes.settings({"n": 0}) | shapes.WIN | {"start.md": start})
    assert (result["winnable"], "unwinnable" in found) == (False, True)
