"""Stories with more states than any search can list."""

import pytest
from support import shapes

from ssg.check import explorer

WIN = "---\nending: win\n---\nHome."


def check(project, variables, files, seconds=1):
    project.write({"story.yaml": f"id: x\nvariables: {{{variables}}}", "home.md": WIN, **files})
    result = project.ssg("check", "--format", "json", "--time-limit", seconds).json
    return result["verdict"], {found["code"]: found for found in result["diagnostics"]}


def test_an_unbounded_counter_is_named_and_nothing_is_called_unreachable(project):
    start = """
        {choice "Lap" to start.md set game:laps += 1}
        {choice "Stop" to home.md if game:laps > 1000000000}
        {if game:laps < 0}Backwards.{endif}
        """
    verdict, found = check(project, "lit: true, laps: 0", {"start.md": start, "attic.md": WIN})
    assert (verdict, list(found)) == ("not-proved", ["not-proved"])
    assert (found["not-proved"]["severity"], found["not-proved"]["file"]) == ("warning", "story.yaml")
    assert "game:laps" in found["not-proved"]["message"]


@pytest.mark.sweep
def test_random_play_finds_an_error_deeper_than_the_search_gets(project):
    names = ["start", *(f"room{number}" for number in range(40))]
    files = {
        f"{name}.md": f'{{choice "On" to {following}.md set game:miles += RANDOM(1; 1000000)}}'
        for name, following in zip(names, [*names[1:], "last"], strict=True)
    }
    files["last.md"] = '{choice "Share" to home.md if game:miles > 5 set game:miles = 1 / game:crew}'
    verdict, found = check(project, "miles: 0, crew: 0", files, seconds=2)
    assert verdict == "failed"
    assert found.keys() >= {"formula-error", "not-proved"}
    assert not found.keys() & {"unwinnable", "unreachable-chapter"}
    assert len(found["formula-error"]["route"]) == 42


def test_a_huge_roll_that_matters_is_cut_short(project):
    start = """
        {set game:luck = RANDOM(1; 100000000000000)}
        {choice "Home" to home.md if game:luck > 0}
        """
    verdict, found = check(project, "luck: 0", {"start.md": start})
    assert (verdict, list(found)) == ("not-proved", ["not-proved"])
    assert "game:luck" in found["not-proved"]["message"]


def test_a_route_can_need_a_late_outcome_of_a_large_roll(project):
    files = {
        "start.md": '{choice "Spin" to wheel.md set game:luck = RANDOM(1; 2000)}',
        "wheel.md": '{choice "Home" to home.md if game:luck != 1999}',
    }
    verdict, found = check(project, "luck: 0", files, seconds=60)
    assert verdict == "failed"
    assert [step["rolls"] for step in found["stuck"]["route"]] == [[1999]]


def score_story(assignment):
    return {"start.md": f'{{game:score}} [Home](home.md)\n{{choice "Play" to start.md set {assignment}}}'}


def test_an_unbounded_score_that_is_only_shown_is_proved(project):
    files = score_story("game:score += RANDOM(1; 1000000)")
    assert check(project, "score: 1", files, seconds=60) == ("proved", {})


def test_a_doubling_score_overflows_though_it_is_only_shown(project):
    verdict, found = check(project, "score: 1", score_story("game:score = game:score * 2"), seconds=60)
    assert (verdict, list(found)) == ("failed", ["formula-error"])
    assert len(found["formula-error"]["route"]) == 50


@pytest.mark.sweep
def test_at_the_limit_of_memory_it_stops_cleanly_and_still_finds_a_win(project, monkeypatch):
    script = explorer.explorer_script().replace("MOST_CELLS=36e6", "MOST_CELLS=2e5")
    monkeypatch.setattr(explorer, "explorer_script", lambda: script)
    result = project.write(shapes.stats()).ssg("check", "--format", "json", "--time-limit", 3).json
    [found] = [one for one in result["diagnostics"] if one["code"] == "not-proved"]
    assert (result["verdict"], result["winnable"]) == ("not-proved", True)
    assert "limit of memory" in found["message"]
    assert "--time-limit" not in found["cure"] and "game:" in found["cure"]


@pytest.mark.sweep
def test_a_text_with_many_values_is_not_told_to_have_bounds(project, monkeypatch):
    script = explorer.explorer_script().replace("MOST_CELLS=36e6", "MOST_CELLS=2e5")
    monkeypatch.setattr(explorer, "explorer_script", lambda: script)
    files = shapes.stats()
    files["story.yaml"] += '  name: ""\n'
    files["start.md"] += "".join(
        shapes.choice(f"Be {n}", "scene1", sets=[f'name = "{n}"']) for n in range(120)
    )
    files["scene40.md"] += shapes.choice("Boast", "win", ['game:name = "7"'])
    result = project.write(files).ssg("check", "--format", "json", "--time-limit", 3).json
    [found] = [one for one in result["diagnostics"] if one["code"] == "not-proved"]
    assert found["cure"].startswith("Let fewer values matter at once, such as game:name")


def test_a_number_without_a_bound_in_only_one_chapter_of_a_ring_is_no_proof(project):
    files = {
        "story.yaml": "variables: {gold: 0}",
        "start.md": '{choice "Dig" to start.md set game:gold += 1}\n'
        '{choice "Spend" to start.md if game:gold > 0 set game:gold -= 1}\n'
        '{choice "Leave" to town.md if game:gold = 0}',
        "town.md": '[Back](start.md)\n{choice "Home" to home.md if game:gold = 0}',
        "home.md": "---\nending: win\n---\nHome.",
    }
    run = project.write(files).ssg("check")
    assert "not-proved." in run.stdout
    assert "game:gold can" in run.stderr
