"""`ssg check` answers a `use` only with what the reader holds."""

import pytest
from support.game import game

BAR = "bar: {start: false, inventory: true}"
TAKE = '{reveal "Search" set game:bar = true}\nA bar.\n{endreveal}\n'
WON = "---\nending: win\n---\nOut."


def grate(options="", passage=""):
    opening = f'{{use "Grate" item game:bar {options}}}\n{{id "grate"}}\n'
    return f"{opening}{{success}}\n[Out](won.md)\n{passage}{{enduse}}\n"


def checked(project, chapters, *variables):
    return (
        project.write(game({"won.md": WON, **chapters}, BAR, *variables))
        .ssg("check", "--format", "json")
        .json
    )


def test_the_route_fetches_the_item_first(project):
    found = checked(project, {"start.md": grate() + TAKE})
    assert [step["label"] for step in found["endings"][0]["route"]] == ["Search", "Grate", "Out"]
    assert found["diagnostics"] == []


def test_an_item_behind_its_own_puzzle_is_found(project):
    found = checked(project, {"start.md": grate(passage=TAKE)})
    assert found["winnable"] is False
    [unsolvable] = [one for one in found["diagnostics"] if one["code"] == "unsolvable-puzzle"]
    assert "game:bar lies behind it" in unsolvable["message"]


@pytest.mark.parametrize("options", ["once", "fail set game:hurt = true"])
@pytest.mark.parametrize(
    ("others", "can_fail"),
    [
        ([], False),
        (["key: {start: false, inventory: true}", "nails: {start: 0, inventory: true}"], False),
        (["key: {type: yesno, inventory: true}", "nails: {start: 2, inventory: true}"], True),
    ],
)
def test_a_wrong_check_needs_a_wrong_item(project, options, others, can_fail):
    way = '{choice "Give up" to lost.md if FAILED("grate") or game:hurt}'
    chapters = {"start.md": grate(options) + TAKE + way, "lost.md": "---\nending: lose\n---\nIn."}
    endings = checked(project, chapters, "hurt: false", *others)["endings"]
    assert {one["chapter"]: one["reachable"] for one in endings} == {"won": True, "lost": can_fail}
