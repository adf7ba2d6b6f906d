"""An author acts on every word that `ssg check` says of a cause."""

import pytest
from support.naive import NaiveSearch, story_in
from support.project import ROOT

from ssg.check import explorer, findings

ENDINGS = {"home.md": "---\nending: win\n---\nHome.", "sea.md": "---\nending: lose\n---\nLost."}
GIVE_UP = '\n\n{choice "Give up" to sea.md}'


def check(project, variables, files, settings=""):
    project.write({"story.yaml": f"id: x\nvariables: {{{variables}}}\n{settings}", **ENDINGS, **files})
    return project.ssg("check", "--format", "json").json["diagnostics"]


def cause_of(diagnostics, code="unwinnable"):
    [cause] = [found["cause"] for found in diagnostics if found["code"] == code]
    return cause["file"], cause["line"], cause["message"]


def door(condition):
    return f'{{choice "Enter" to home.md if {condition}}}{GIVE_UP}'


@pytest.mark.parametrize(
    ("variables", "before", "condition", "reason"),
    [
        ("n: 20", "{set game:n -= 15}", "game:n >= 12", "game:n is always 5 here"),
        ("n: 20", "{set game:n -= DICE(1; 3) + 14}", "game:n >= 12", "game:n can be at most 5 here"),
        ("n: 0", "{set game:n += 50 + DICE(1; 2)}", "not game:n > 3", "game:n is always at least 51 here"),
        ("n: 0", "{set game:n += 10}", "MOD(game:n; 2) = 1", "game:n is always 10 here"),
        (
            "n: 0, p: 9",
            "{set game:n += 2}",
            "game:n >= game:p",
            "game:n is always 2 here, and game:p is always 9 here",
        ),
        (
            "n: 0, k: false",
            "{set game:n = 2}",
            "game:k or game:n < 1",
            "nothing sets game:k, and game:n is always 2 here",
        ),
        (
            "n: {type: number}",
            '{reveal "A" set game:n = 2}\nA.\n{endreveal}',
            "game:n > 2",
            "game:n is always 2 here, if it has a value",
        ),
        (
            "w: gull",
            '{ask "Who?" into game:w}',
            'game:w = "a" and game:w = "b"',
            "game:w never has such a value here",
        ),
        ("n: 0", "", 'VISITED("sea")', 'VISITED("sea") is always false here'),
    ],
)
def test_a_value_is_one_that_readers_have(project, variables, before, condition, reason):
    found = check(project, variables, {"start.md": f"{before}\n\n[On](hall.md)", "hall.md": door(condition)})
    assert cause_of(found) == ("hall.md", 1, f"This choice never opens, because {reason}.")


def test_no_number_is_given_where_the_real_ones_have_no_end(project):
    start = '{choice "Work" to start.md set game:n += 2}\n' + door("MOD(game:n; 2) = 1")
    assert cause_of(check(project, "n: 0", {"start.md": start}))[2].endswith("never has such a value here.")


def test_the_part_of_an_or_that_cannot_be_calculated_is_the_reason(project):
    start = (
        door("game:n > 1 or game:lamp") + '\n{choice "Wait" to sea.md set game:lamp = false set game:n = 2}'
    )
    message = cause_of(check(project, "n: {type: number}, lamp: true", {"start.md": start}))[2]
    assert message == "This choice never opens, because game:n never has a value here."


def test_the_escape_room_without_its_key(project):
    files = {path.name: path.read_text("utf-8") for path in (ROOT / "ssg/starters/escape-room").iterdir()}
    files["story.yaml"] = files["story.yaml"].replace("{title}", "Room").replace("{id}", "room")
    files["study.md"] = files["study.md"].replace(" set game:key = true", "")
    headline = project.write(files).ssg("check").stderr.splitlines()[0]
    assert headline.endswith("Nobody can solve this puzzle, because nothing sets game:key to true.")


def test_a_stray_chapter_is_not_blamed_for_a_set_that_could_not_help(project):
    files = {
        "_tick.md": "{set game:air -= 1 if game:air > 0}",
        "start.md": '{choice "Breathe" to deep.md set game:air = 1}',
        "deep.md": "{include _tick.md}\n" + door("game:air > 0"),
        "draft.md": "{include _tick.md}\n[Back](start.md)",
    }
    assert cause_of(check(project, "air: 0", files))[:2] == ("deep.md", 2)


def test_a_stray_chapter_is_blamed_for_the_only_set_that_could(project):
    files = {"start.md": door("game:key"), "shed.md": "{set game:key = true}\n[Back](start.md)"}
    assert cause_of(check(project, "key: false", files)) == ("shed.md", 1, "No route reaches this chapter.")


def test_of_strays_in_a_ring_the_one_that_leads_back_is_blamed(project):
    files = {
        "start.md": GIVE_UP,
        "attic.md": "[Down](yard.md) [Home](home.md)",
        "yard.md": "[Up](attic.md) [Back](start.md)",
    }
    assert cause_of(check(project, "", files))[0] == "yard.md"


def test_an_option_that_shows_where_it_is_first_included_is_not_called_dead(project):
    files = {
        "_news.md": '{fork}\n{option "Listen" set game:heard = true}\nNews.\n{endfork}',
        "start.md": "{if not game:heard}\n{include _news.md}\n{goto lane.md}\n{endif}\n{include _news.md}",
        "lane.md": "{if not game:heard}Deaf.{endif}\n\n[On](home.md)" + GIVE_UP,
    }
    message = "This branch never shows, because game:heard is always true here."
    assert cause_of(check(project, "heard: false", files), "dead-branch") == ("lane.md", 1, message)


def test_a_fault_of_one_copy_of_an_included_tag_names_its_chapter(project):
    files = {
        "_gate.md": '{fork}\n{option "Leave" to sea.md if not game:day}\n{endfork}',
        "start.md": '{include _gate.md}\n\n{choice "Wait" to dusk.md set game:day = false}',
        "dusk.md": "{include _gate.md}\n\n[Home](home.md)",
    }
    message = "Where “dusk” includes it, no route gets past this fork."
    assert cause_of(check(project, "day: true", files)) == ("_gate.md", 1, message)


def test_an_else_is_traced_to_the_condition_above_it(project):
    start = "{if not game:key}\nLocked.\n{else}\n[In](home.md)\n{endif}" + GIVE_UP
    message = "This branch never shows, because nothing sets game:key."
    assert cause_of(check(project, "key: false", {"start.md": start})) == ("start.md", 3, message)


def test_a_shut_gate_is_traced_to_its_puzzle(project):
    files = {"1.md": '{lock "Safe" code "1"}\n{knowable game:clue}\nOpen.\n{endlock}', "2.md": "The end."}
    found = project.diagnostics(
        {"story.yaml": "id: x\ngated: true\nvariables: {clue: false}", **files}, "check"
    )
    assert cause_of(found, "unreachable-chapter")[2].endswith("because nothing sets game:clue.")


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ('VISITS("start") > 0', 'VISITS("start") is always 0'),
        ('VISITED("start")', 'VISITED("start") is always false'),
    ],
)
def test_a_chapter_that_asks_about_itself_is_told_when_a_visit_counts(project, condition, words):
    found = check(project, "", {"start.md": "[Again](start.md)\n\n" + door(condition)})
    assert cause_of(found)[2].endswith(
        f"{words} here. A visit counts only once the reader has left the chapter."
    )
    assert "visits:" not in str(found)


def test_the_values_of_a_failed_step_are_said_to_be_those_before_it(project):
    start = '{choice "Share" to home.md set game:crew = 0 set game:share = 8 / game:crew}' + GIVE_UP
    [found] = (one for one in check(project, "crew: 2, share: 0", {"start.md": start}) if one["route"])
    assert found["message"].endswith("Before that step game:crew = 2.")


def test_entries_of_side_pages_that_never_show(project):
    files = {
        "start.md": '{include _both.md}\n\n{choice "Take" to home.md set game:map = true}' + GIVE_UP,
        "_notebook.md": "{if game:map}\nMap.\n{endif}\n\n{if game:n > 1}\n{if game:map}B.{endif}\n{endif}",
        "_map.md": "{if not game:map}Lost.{endif}\n\n{include _both.md}" + "\n\n{include _none.md}" * 2,
        "_both.md": "{if not game:map}No map.{endif}",
        "_none.md": "{if game:n = 5}Five.{endif}",
        "_coin.md": "{if game:n = 7}Never held, so never looked at.{endif}",
    }
    variables = "map: {start: false, inventory: true, examine: _map.md}, n: 0"
    variables += ", coin: {start: 0, inventory: true, examine: _coin.md}"
    found = check(project, variables, files, "notebook: _notebook.md")
    places = [("_map.md", 1), ("_none.md", 1), ("_notebook.md", 5)]
    assert [(one["code"], one["file"], one["line"]) for one in found] == [
        ("dead-branch", *at) for at in places
    ]


@pytest.mark.parametrize(("autostart", "codes"), [("false", []), ("true", ["dead-branch"])])
def test_the_notebook_can_be_read_before_the_game_begins(project, autostart, codes):
    files = {
        "start.md": "{set game:met = true}\n[On](home.md)" + GIVE_UP,
        "_notebook.md": "{if game:met}Ines.{else}Nobody yet.{endif}",
    }
    found = check(project, "met: false", files, f"notebook: _notebook.md\nautostart: {autostart}")
    assert [one["code"] for one in found] == codes
    with NaiveSearch() as naive:
        assert naive.compare(story_in(project.content), 100)


def test_a_puzzle_that_nothing_waits_for_can_be_unsolvable(project):
    start = '{use "Prise it open" item game:bar}\n{enduse}\n\n[On](home.md)' + GIVE_UP
    [found] = check(project, "bar: {start: false, inventory: true}", {"start.md": start})
    assert found["message"] == "Nobody can solve this puzzle, because nothing sets game:bar."


def test_a_fault_of_the_explorer_is_not_laid_on_the_story(project, monkeypatch):
    def explore(*arguments):
        return explorer.explore(*arguments) | {"limit": "fault", "fault": "a state was missed"}

    monkeypatch.setattr(findings, "explore", explore)
    [found] = check(project, "", {"start.md": "[On](home.md)" + GIVE_UP})
    assert (found["code"], found["severity"]) == ("not-proved", "warning")
    assert "The fault is ssg's and not the story's" in found["message"]
    assert found["cure"].endswith("a state was missed")


@pytest.mark.parametrize(
    ("options", "clue", "settings"),
    [
        ("once fail set game:clue = true", "", ""),
        (
            "fail set game:n = 1",
            '{reveal "Read" set game:clue = true}\nSeven.\n{endreveal}',
            "whenever: [{if: game:clue, to: sea.md}]",
        ),
    ],
)
def test_a_clue_that_comes_too_late_is_not_taken_for_a_hidden_passage(project, options, clue, settings):
    lock = f'{{lock "Safe" code "7" {options}}}\n{{knowable game:clue}}\n[On](home.md)\n{{endlock}}'
    found = check(project, "clue: false, n: 0", {"start.md": f"{lock}\n\n{clue}{GIVE_UP}"}, settings)
    assert cause_of(found)[2].startswith("Nobody can know the answer to this puzzle")
    assert "unread-passage" not in [one["code"] for one in found]
