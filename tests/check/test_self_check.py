"""A short cut that is broken on purpose gives a false proof, unless the proof is held against real play."""

import json
from pathlib import Path

import pytest
from support.altered import NO_SELF_CHECK, alter_explorer
from support.naive import story_in
from support.stages import play

WIN = "---\nending: win\n---\nHome."
# A reader who is caught here still has a move, so plain play alone cannot tell that they are stuck.
PACE = '{choice "Pace" to hall.md}\n'
NO_PLAY_FIRST = ("most:2000", "most:0")


def hall(variables, start, hall, extra=""):
    return {
        "story.yaml": f"id: hall\nautostart: true\nvariables: {{{variables}}}\n{extra}",
        "start.md": start,
        "hall.md": PACE + hall,
        "home.md": WIN,
    }


LEAP_YEAR = hall(
    "year: {type: number, min: 1900}",
    "{set game:year = 1900}\n[In](hall.md)",
    '{choice "Sleep" to hall.md once set game:year += 1}\n'
    '{choice "Leave" to home.md if MOD(game:year; 4) = 0}',
)
DROPPED_KEY = hall(
    "key: true",
    '[In](hall.md)\n{choice "Run in" to hall.md set game:key = false}',
    '{choice "Leave" to home.md if game:key}',
)
SLIPS = {
    "a counter's stand-in is below its least value": (
        LEAP_YEAR,
        ("Math.max(min??-LARGEST,Math.min(max??LARGEST,0))", "0"),
    ),
    "a counter is folded too soon": (
        hall(
            "knocks: 0",
            "[In](hall.md)",
            '{choice "Knock" to hall.md set game:knocks += 1}\n'
            '{choice "Leave" to home.md if game:knocks < 3}',
        ),
        ("sign*start))+2", "sign*start))-2"),
    ),
    "an assignment is taken not to matter": (DROPPED_KEY, ("kept.add(assignment);", "")),
    "a way back ignores its condition": (
        DROPPED_KEY,
        ("search.engine.backward(edge,target,ALL))", "ALL)"),
    ),
    "a condition is taken to be always open": (
        DROPPED_KEY,
        ("!factsLookedAt(story,vertex.footprints[index].look??{}).length", "true"),
    ),
    "the step into trouble is lost": (DROPPED_KEY, ("bad[number]!==NONE", "false")),
    "a rule is not looked at after a step": (
        hall(
            "alarm: false",
            '[Home](home.md)\n{choice "Touch" to start.md set game:alarm = true}',
            "",
            "whenever: [{if: game:alarm, to: hall.md}]",
        ),
        ("stirred|=ruleGroups.stirredBy(this.useAt(at,stage));", ""),
    ),
    "the bounds of a difference are wrong": (
        hall(
            "guess: {start: 0, min: 0, max: 54}, mark: 53, share: 0",
            "{set game:guess += RANDOM(0; 9)}\n" * 6 + "[In](hall.md)",
            '{choice "Leave" to home.md set game:share = 1 / (game:guess - game:mark)}',
        ),
        ("[a[0]-b[1],a[1]-b[0]]", "[a[1]-b[1],a[1]-b[0]]"),
    ),
}


def checked(project, files):
    return play(story_in(project.write(files).content), 60)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_broken_short_cut_gives_no_proof(project, monkeypatch, slip):
    files, change = SLIPS[slip]
    assert checked(project, files).verdict == "failed"
    alter_explorer(monkeypatch, change, NO_SELF_CHECK)
    assert checked(project, files).verdict == "proved"
    alter_explorer(monkeypatch, change)
    found = checked(project, files)
    assert found.verdict == "not-proved"
    [warning] = (one.diagnostic for one in found.findings)
    assert "The fault is ssg's" in warning.message
    assert "real play shows that the search is wrong" in warning.cure


def test_a_search_that_misses_a_branch_does_not_call_it_dead(project, monkeypatch):
    files = DROPPED_KEY | {"hall.md": "{if not game:key}Lost.{endif}\n\n[Leave](home.md)"}
    alter_explorer(monkeypatch, NO_PLAY_FIRST, ("if(shown!==NONE)seen[node]=true;", ""))
    assert [one.diagnostic.code for one in checked(project, files).findings] == ["not-proved"]


@pytest.mark.parametrize(
    "crash",
    [
        ("addContents(story);", "null.story;"),
        ("*exhaust(component){", "*exhaust(component){null.story;"),
        ("results(){", "results(){null.story;"),
        ("*exhaust(component){", "*exhaust(component){const deep=()=>deep();deep();"),
    ],
    ids=["at once", "in the search", "at the end", "out of stack"],
)
def test_a_crash_in_the_explorer_is_a_sentence(project, monkeypatch, crash):
    project.write(DROPPED_KEY | {"hall.md": '{choice "Leave" to home.md if game:key or not game:key}'})
    alter_explorer(monkeypatch, crash)
    run = project.ssg("check", "--format", "json", "--report", "report.html", "--walkthrough", "route.md")
    said = json.loads(run.stdout)
    assert (run.status, said["verdict"]) == (0, "not-proved")
    assert [one["code"] for one in said["diagnostics"]] == ["not-proved"]
    assert "The fault is ssg" in Path(project.folder, "report.html").read_text("utf-8")
    assert project.ssg("check", "--strict").status == 1


def test_an_exception_in_python_is_the_same_sentence(project, monkeypatch, loud_faults):
    project.write(DROPPED_KEY | {"hall.md": '{choice "Leave" to home.md if VISITED("home")}'})
    monkeypatch.setattr("ssg.check.explanations.Explanations.of", lambda *_: {}["lost"])
    with pytest.raises(KeyError):
        project.ssg("check")
    loud_faults.undo()
    run = project.ssg("check", "--format", "json", "--report", "report.html", "--walkthrough", "route.md")
    assert (run.status, run.json["verdict"], run.json["winnable"]) == (0, "not-proved", None)
    [warning] = run.json["diagnostics"]
    assert "The fault is ssg's" in warning["message"]
    assert "these words: KeyError: 'lost' (test_self_check.py, line " in warning["cure"]


def test_after_a_crash_what_plain_play_runs_into_is_still_told(project, monkeypatch):
    alter_explorer(monkeypatch, ("*exhaust(component){", "*exhaust(component){null.story;"))
    found = checked(project, DROPPED_KEY | {"hall.md": '{choice "Leave" to home.md if game:key}'})
    assert {one.diagnostic.code for one in found.findings} == {"stuck", "not-proved"}
    assert found.winnable


@pytest.mark.parametrize(
    ("bounds", "first", "step"), [("min: 1900", 1900, "+="), ("max: -1900", -1900, "-=")], ids=["min", "max"]
)
@pytest.mark.parametrize(("moves", "verdict"), [("once", "failed"), ("", "proved")])
def test_remainders_of_a_number_that_cannot_be_zero(project, bounds, first, step, moves, verdict):
    files = hall(
        f"year: {{type: number, {bounds}}}",
        f"{{set game:year = {first}}}\n[In](hall.md)",
        f'{{choice "Sleep" to hall.md {moves} set game:year {step} 1}}\n'
        '{choice "Leave" to home.md if MOD(game:year; 4) = 0}',
    )
    assert checked(project, files).verdict == verdict
