"""What `ssg check` says of forks, jumps, includes and clues."""

import pytest
from support.project import ROOT

WIN = {"home.md": "---\nending: win\n---\nHome."}


def check(project, files, variables="clue: false"):
    project.write({"story.yaml": f"id: x\nvariables: {{{variables}}}\n", **WIN, **files})
    return project.ssg("check", "--format", "json").json


def found_in(result):
    return [(found["code"], found["file"], found["line"]) for found in result["diagnostics"]]


def safe(inside=""):
    return f'{{lock "Safe" code "7"}}\n{{knowable game:clue}}\n{inside}[On](home.md)\n{{endlock}}\n'


DIARY = '{reveal "Diary" set game:clue = true}\nSeven.\n{endreveal}\n\n'


def test_a_route_passes_the_clue_before_its_puzzle(project):
    [win] = check(project, {"start.md": safe() + "\n" + DIARY})["endings"]
    assert [step["label"] for step in win["route"]] == ["Diary", "Safe", "On"]


def test_a_clue_behind_its_own_puzzle_is_the_one_cause(project):
    result = check(project, {"start.md": safe(DIARY)})
    assert ("unsolvable-puzzle", "start.md", 1) in found_in(result)
    assert {found["cause"]["message"] for found in result["diagnostics"]} == {
        "Nobody can know the answer to this puzzle, because what sets game:clue lies behind it."
    }


def test_what_is_included_is_dead_only_if_dead_everywhere(project):
    doors = '{choice "Out" to home.md if game:clue}\n{choice "Fly" to home.md if game:clue and not game:clue}'
    files = {
        "_doors.md": doors,
        "start.md": '{include _doors.md}\n\n{choice "Hall" to hall.md set game:clue = true}',
        "hall.md": "{include _doors.md}",
    }
    assert found_in(check(project, files)) == [("dead-choice", "_doors.md", 2)]


def test_a_loop_of_topics_that_runs_out_cannot_be_calculated(project):
    start = '[Leave](home.md)\n\n{fork}\n{option "Ask" once}\nNo.\n{endfork}\n\n{goto start.md}'
    [found] = check(project, {"start.md": start})["diagnostics"]
    assert (found["code"], found["line"], found["route"][-1]["label"]) == ("formula-error", 8, "Ask")


def test_all_that_a_fork_cuts_off_follows_from_it(project):
    start = (
        '{fork}\n{option "Go" to home.md}\n{endfork}\n\n{if game:clue}A{else}B{endif}\n\n[Attic](attic.md)'
    )
    result = check(project, {"start.md": start, "attic.md": "[Down](home.md)"})
    causes = [(found["cause"]["line"], found["cause"]["message"]) for found in result["diagnostics"]]
    assert causes == [(1, "No route gets past this fork.")] * 3


@pytest.mark.sweep
def test_the_example_interrogation_is_proved(project):
    run = project.ssg("check", ROOT / "content/loss-by-hero.md", "--strict", "--format", "json")
    assert (run.status, run.json["verdict"]) == (0, "proved")
    assert [ending["reachable"] for ending in run.json["endings"]] == [True] * 3
