"""Small stories that each depend on one fine point of the explorer, which generated stories seldom touch."""

import pytest
from support.altered import NO_SELF_CHECK, alter_explorer

WIN = "---\nending: win\n---\nHome."
HOME = "\n\n[Home](home.md)"
NO_PLAY_FIRST = ("most:2000", "most:0")


def check(project, variables, files, settings="", seconds=30):
    project.write({"story.yaml": f"id: x\nvariables: {{{variables}}}\n{settings}", "home.md": WIN, **files})
    return project.ssg("check", "--format", "json", "--time-limit", seconds).json


def codes(result):
    return [found["code"] for found in result["diagnostics"]]


def only(result, code):
    assert codes(result) == [code]
    return result["diagnostics"][0]


def labels(found):
    return [step["label"] for step in found["route"]]


@pytest.mark.parametrize(
    "condition",
    [
        "not (not (game:n > 1 or game:lamp))",
        "not (game:n <= 1 and not game:lamp)",
        "(game:n > 1 or game:lamp) and game:lamp",
    ],
)
def test_only_the_part_that_cannot_be_calculated_is_blamed(project, condition):
    start = f'{{if {condition}}}Lit.{{endif}}\n\n{{choice "Go" to home.md set game:n = 2}}'
    found = only(check(project, "n: {type: number}, lamp: true", {"start.md": start}), "dead-branch")
    assert found["cause"]["message"] == "This branch never shows, because game:n never has a value here."


def test_both_halves_of_a_negated_and_are_blamed(project):
    start = "{if not (game:key and game:lamp)}Stuck.{endif}" + HOME
    found = only(check(project, "key: true, lamp: true", {"start.md": start}), "dead-branch")
    assert found["cause"]["message"].endswith("nothing sets game:key, and nothing sets game:lamp.")


def test_a_later_branch_whose_own_condition_holds_is_traced_to_the_one_above(project):
    start = "{if not game:key}\nLocked.\n{elseif game:lamp}\nLit.\n{endif}" + HOME
    found = only(check(project, "key: false, lamp: true", {"start.md": start}), "dead-branch")
    assert found["cause"]["message"] == "This branch never shows, because nothing sets game:key."


@pytest.mark.parametrize(("near", "far"), [("attic", "yard"), ("yard", "attic")])
def test_a_trap_with_two_ways_in_is_entered_by_the_nearer(project, near, far):
    files = {
        "start.md": f"[On]({near}.md)",
        f"{near}.md": f"[Further]({far}.md) [Slip](pit.md)",
        f"{far}.md": "[Jump](pit.md)" + HOME,
        "pit.md": '{choice "Shout" to pit.md}',
    }
    assert labels(only(check(project, "", files), "stuck")) == ["On", "Slip"]


def test_text_that_a_goto_always_skips_is_unread_and_no_other(project):
    files = {
        "start.md": 'Begin.\n\n{goto home.md if game:late}\n\n{choice "On" to hall.md set game:late = true}',
        "hall.md": "A long hall.\n\n{goto home.md if game:late}",
    }
    result = check(project, "late: false", files)
    assert [(one["code"], one["file"]) for one in result["diagnostics"]] == [("unread-text", "hall.md")]


def test_states_are_counted_by_the_facts_that_still_matter(project):
    start = "".join(f'{{choice "Flip" to start.md set game:{one} = not game:{one}}}\n' for one in "ab")
    start += '{choice "Roll" to start.md set game:n = RANDOM(1; 2)}\n'
    start += '{choice "Go" to home.md if game:a and game:b and game:n = 2}'
    project.write({"story.yaml": "id: x\nvariables: {a: false, b: false, n: 0}", "start.md": start})
    assert " 13 states" in project.write({"home.md": WIN}).ssg("check").stdout


def test_a_branch_that_play_has_seen_needs_no_search_of_its_endless_number(project):
    start = '{choice "Dig" to start.md set game:gold += 1}\n{choice "Eat" to start.md set game:gold -= 1}\n'
    start += "{if game:gold > 1}Rich.{endif}"
    files = {"start.md": start + '\n\n{choice "Go" to home.md if game:key}'}
    result = check(project, "gold: 0, key: true", files)
    assert (result["verdict"], codes(result)) == ("proved", [])


def test_a_way_that_stops_short_of_an_ending_gives_no_proof(project, monkeypatch):
    files = {
        "start.md": '{choice "Run in" to hall.md set game:key = false}' + HOME,
        "hall.md": '{choice "Pace" to hall.md}\n{choice "Leave" to hall.md if not game:key}',
    }
    all_are_endings = (
        "isGoal(vertex)?search.engine.ended(vertex,reached[vertex.number]):NONE",
        "reached[vertex.number]",
    )
    alter_explorer(monkeypatch, all_are_endings, NO_SELF_CHECK)
    assert check(project, "key: true", files)["verdict"] == "proved"
    alter_explorer(monkeypatch, all_are_endings)
    assert "the way to an ending" in only(check(project, "key: true", files), "not-proved")["cure"]


def test_readers_whom_a_goto_sends_straight_on_do_not_count_for_a_branch_above_it(project):
    files = {
        "start.md": '[Walk](hall.md)\n{choice "Dawdle" to hall.md set game:late = true}',
        "hall.md": "{if game:late}Dark.{endif}\n\n{goto home.md if game:late}" + HOME,
    }
    found = only(check(project, "late: false", files), "dead-branch")
    assert found["cause"]["message"] == "This branch never shows, because game:late is always false here."


def test_a_goto_whose_condition_comes_true_later_is_taken_on_the_next_visit(project):
    start = '{goto home.md if game:late}\n\n{reveal "Wait" set game:late = true}\nDusk.\n{endreveal}\n\n'
    result = check(
        project, "late: false", {"start.md": start + "[Out](yard.md)", "yard.md": "[In](start.md)"}
    )
    assert (result["verdict"], labels(result["endings"][0])) == ("proved", ["Wait", "Out", "In"])


def test_a_reader_can_be_doomed_though_nobody_stays_in_the_first_chapter(project):
    files = {
        "start.md": "{goto hall.md}",
        "hall.md": "[Climb](ledge.md)" + HOME,
        "ledge.md": "[Fall](sea.md)",
        "sea.md": "---\nending: lose\n---\nLost.",
    }
    assert labels(only(check(project, "", files), "doomed")) == ["Climb"]


def test_nobody_is_stuck_at_the_fork_of_an_ending_that_leads_back_to_itself(project):
    home = f'{WIN}\n\n{{fork}}\n{{option "Sleep"}}\nYou sleep.\n{{endfork}}\n\n{{choice "Again" to home.md}}'
    result = check(project, "", {"start.md": HOME, "home.md": home})
    assert (result["verdict"], codes(result)) == ("proved", [])


ENDLESS = '{choice "Dig" to start.md set game:n += 1}\n{choice "Fill" to start.md set game:n -= 1}\n'


def test_a_search_that_left_states_out_vouches_only_for_the_shortest_win(project):
    start = ENDLESS + '{choice "Go" to home.md if game:n = 1}\n[Slip](pit.md)'
    result = check(project, "n: 0", {"start.md": start, "pit.md": '{choice "Shout" to pit.md}'})
    [win], [stuck] = result["endings"], [one for one in result["diagnostics"] if one["code"] == "stuck"]
    assert (win.get("shortest", True), stuck.get("shortest", True)) == (True, False)


def test_play_goes_on_looking_for_faults_after_a_search_that_found_a_win_and_ran_out(project, monkeypatch):
    stop = ("*exhaust(component){", '*exhaust(component){if(this.clock>2)throw new CutShort("memory");')
    alter_explorer(monkeypatch, NO_PLAY_FIRST, stop)
    files = {
        "start.md": "[Down](hall.md)" + HOME,
        "hall.md": '{choice "Share" to home.md set game:n = 1 / game:n}',
    }
    assert sorted(codes(check(project, "n: 0", files, seconds=1))) == ["formula-error", "not-proved"]


def test_a_stuck_reader_is_shown_with_the_values_that_matter_further_on(project):
    files = {
        "start.md": "{set game:key = true}\n[Walk](hall.md)\n"
        '{choice "Run in" to hall.md set game:key = false}',
        "hall.md": "[On](gate.md)",
        "gate.md": '{choice "Unlock" to home.md if game:key}',
    }
    found = only(check(project, "key: false", files), "stuck")
    assert (found["file"], found["message"].partition(". ")[2]) == (
        "hall.md",
        "At that point game:key = false.",
    )


def test_a_remainder_by_zero_does_not_hide_the_other_remainders(project):
    start = '{choice "Count" to start.md set game:n += 1}\n'
    start += (
        '{choice "Go" to home.md if MOD(game:n; 7) = 6}\n{choice "Guess" to home.md if MOD(game:n; 0) = 1}'
    )
    assert codes(check(project, "n: {start: 0, max: 13}", {"start.md": start})) == ["dead-choice"]


def test_a_number_without_a_bound_is_named_though_it_is_compared_with_another(project):
    start = ENDLESS + '{choice "Haggle" to start.md once set game:price += 1}\n'
    start += '{choice "Buy" to home.md if game:n > game:price}'
    found = only(check(project, "n: 0, price: 1", {"start.md": start}, seconds=3), "not-proved")
    assert "game:n can" in found["message"] and "without limit" in found["message"]


def test_a_number_that_something_else_bounds_is_followed_past_a_room_that_it_never_grows_in(project):
    files = {
        "start.md": '{choice "Work" to start.md if game:days < 110 set game:gold += 1 set game:days += 1}\n'
        '{choice "Spend" to start.md if game:gold > 0 set game:gold -= 1}\n'
        '{choice "Beg" to porch.md if game:gold = 0}',
        "porch.md": "[Back](start.md)" + HOME,
    }
    assert check(project, "gold: 0, days: 0", files)["verdict"] == "proved"


@pytest.mark.parametrize("formula", ["MIN(game:a; game:b)", "MAX(game:a; game:b; 1)"])
def test_the_least_or_most_of_several_variables(project, formula):
    start = "{set game:a = DICE(1; 2)}\n{set game:b = DICE(1; 2)}\n"
    start += f'{{choice "Go" to home.md if {formula} = 2}}'
    assert codes(check(project, "a: 0, b: 0", {"start.md": start})) == ["stuck"]


def test_a_number_that_is_raised_to_its_min_counts_on_from_there(project):
    start = "{set game:year = 0}\n{set game:year += 1}\n{set game:age = game:year - 100000000}" + HOME
    result = check(project, "year: {type: number, min: 100000000}, age: 0", {"start.md": start})
    assert (result["verdict"], codes(result)) == ("proved", [])


def test_a_route_from_the_history_is_called_shortest_if_no_links_make_a_shorter(project, monkeypatch):
    alter_explorer(monkeypatch, ("if(wanted.length)", "if(false)"))
    [win] = check(project, "", {"start.md": "[On](hall.md)", "hall.md": HOME})["endings"]
    assert (labels(win), win.get("shortest", True)) == (["On", "Home"], True)


def check_book(project, *pages):
    files = {f"{at}.md": page for at, page in enumerate(pages, 1)}
    return project.write({"story.yaml": "id: x\nlinear: true", **files}).ssg("check", "--format", "json").json


def test_a_reader_can_turn_back_to_a_puzzle_with_a_clue_from_further_on(project):
    lock = '{lock "Safe" code "1"}\n{knowable VISITED("2")}\nOpen.\n{endlock}'
    assert codes(check_book(project, lock, "It is 1.", WIN)) == []


def test_a_choice_that_only_the_contents_lead_to_is_remembered(project):
    choice = '{choice "Turn" to 3.md id "t"} [Or not](3.md)'
    ending = f"{WIN} [Again](1.md)"
    result = check_book(project, '{if SOLVED("t")}Turned.{endif}', "A.", ending, choice)
    assert only(result, "unreachable-chapter")["file"] == "4.md"
