"""What `ssg check` says of stories that readers cannot finish, or can read in ways that links do not show."""

import pytest

WIN = "---\nending: win\n---\nHome."
LOSE = "---\nending: lose\n---\nLost.\n\n"
ORDER = '{{order "{}" once}}\nOne\nTwo\nThree\n{{success}}\n[On](home.md)\n{{endorder}}\n\n'
RIDDLE = '{riddle "Who?"}\n{answer "me"}\n{assumes VISITED("2")}\n{endriddle}'


def check(project, files, variables=""):
    settings = f"id: x\nvariables: {{{variables}}}\n" if variables else "id: x\n"
    return project.write({"story.yaml": settings, **files}).ssg("check", "--format", "json").json


def found_in(result):
    return [(found["code"], found["file"], found["line"]) for found in result["diagnostics"]]


def labels(found):
    return [step["label"] for step in found["route"]]


def test_trying_again_without_the_coin_is_stuck_after_an_ending(project):
    files = {
        "start.md": '{choice "Pay" to ferry.md if game:coins > 0 set game:coins -= 1}',
        "ferry.md": "[Row](home.md) or [swim](sea.md).",
        "sea.md": f"{LOSE}[Try again](start.md)",
        "home.md": WIN,
    }
    result = check(project, files, "coins: 1")
    assert (found_in(result), result["verdict"]) == ([("stuck-after-ending", "start.md", 1)], "proved")
    assert labels(result["diagnostics"][0]) == ["Pay", "swim", "Try again"]


def test_what_lies_past_an_ending_is_reached(project):
    result = check(
        project, {"start.md": "[Fall](sea.md)", "sea.md": f"{LOSE}[Wake](home.md)", "home.md": WIN}
    )
    assert (found_in(result), result["winnable"]) == ([], True)


def test_a_story_that_can_only_be_lost(project):
    result = check(project, {"start.md": "[Fall](sea.md)", "sea.md": LOSE})
    assert (found_in(result), result["winnable"]) == ([("no-winning-ending", "sea.md", 1)], False)
    assert "It cannot be won." in project.ssg("check").stdout


@pytest.mark.parametrize(("prompts", "lines"), [("A", [1]), ("AB", [1, 9])])
def test_plain_puzzles_that_hide_the_win_beside_a_way_to_give_up(project, prompts, lines):
    start = "".join(map(ORDER.format, prompts)) + "[Give up](sea.md)"
    result = check(project, {"start.md": start, "sea.md": LOSE, "home.md": WIN})
    assert found_in(result) == [("plain-gate", "start.md", line) for line in lines]


def test_a_passage_that_hides_itself(project):
    start = '{if game:torch}\n{reveal "Blow" set game:torch = false}\nDark.\n{endreveal}\n{endif}\n'
    start += "\n[On](home.md)"
    result = check(project, {"start.md": start, "home.md": WIN}, "torch: true")
    assert found_in(result) == [("unread-passage", "start.md", 2)]


def test_previous_shows_a_branch(project):
    assert found_in(check(project, {"1.md": '{if VISITED("2")}Again.{endif}', "2.md": "End."})) == []


def test_the_contents_lead_past_an_assumption_unless_a_gate_is_shut(project):
    files = {"1.md": "Begin.", "2.md": "# Clue\nIt was me.", "3.md": f"# Test\n{RIDDLE}"}
    [found] = check(project, files)["diagnostics"]
    assert (found["code"], labels(found)) == ("unmet-assumption", ["Contents: Test"])
    gated = {"story.yaml": "id: x\ngated: true", "2.md": '{lock "Door" code "1"}\nIt was me.\n{endlock}'}
    assert found_in(check(project, files | gated)) == []


def test_a_report_says_failed_once_the_story_does_not_build(project):
    project.write({"start.md": "[On](home.md)", "home.md": WIN}).ssg("check", "--report", "r.html")
    assert "data-verdict>proved" in (project.folder / "r.html").read_text("utf-8")
    project.write({"start.md": "[On](gone.md)"}).ssg("check", "--report", "r.html")
    assert "data-verdict>failed" in (project.folder / "r.html").read_text("utf-8")
