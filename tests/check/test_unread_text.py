"""Text that nobody sees is named, with the tag that keeps it from them."""

import pytest

STORY = {
    "story.yaml": "id: x\nautostart: true\nvariables: {cup: true, oil: 1}",
    "start.md": "[On](hall.md)",
    "out.md": "---\nending: win\n---\nOutside.",
}
LEAVE = '{choice "Leave" to out.md}'


def fork(*passages):
    return (
        "{fork}\n" + "".join(f'{{option "{at}"}}\n{one}\n' for at, one in enumerate(passages)) + "{endfork}\n"
    )


@pytest.mark.parametrize(
    ("hall", "line"),
    [
        ("You cross the hall.\n\n{goto out.md}", 3),
        ("{goto out.md}\n\nYou cross the hall.", 1),
        ("{if game:cup}You drink.{endif}\n\n{goto out.md}\n" + fork("Hm."), 3),
        (fork("Seen.\n{goto out.md}\nUnseen."), 4),
        (fork("Seen.") + "{goto out.md}\n\nUnseen.", 5),
    ],
)
def test_the_build_warns_of_text_that_a_goto_always_skips(project, hall, line):
    expected = ("unread-text", "hall.md", line, 1)
    assert project.problems({**STORY, "hall.md": hall}) == [expected]
    assert [one for one in project.problems(command="check") if one[0] == "unread-text"] == [expected]


@pytest.mark.parametrize(
    "gotos", ["{goto out.md if game:cup}", "{goto out.md if game:oil = 1}\n{goto start.md if game:oil != 1}"]
)
def test_check_finds_conditions_that_always_hold(project, gotos):
    assert project.problems({**STORY, "hall.md": f"You cross the hall.\n\n{gotos}"}) == []
    assert project.problems(command="check") == [("unread-text", "hall.md", 3, 1)]


@pytest.mark.parametrize(
    "hall",
    [
        "# Hall\n\n<!-- Only a junction. -->\n{set game:oil = 2}\n{goto out.md}",
        f"{{set game:oil = DICE(1; 2)}}\nSeen by some.\n\n{{goto out.md if game:oil = 1}}\n{LEAVE}",
        "Seen.\n" + fork("Carried.\n{goto out.md}", "Stays.") + "Carried too.\n{goto out.md}",
    ],
)
def test_text_that_someone_sees_gets_no_warning(project, hall):
    assert project.problems({**STORY, "hall.md": hall}, "check") == []


def test_text_below_a_goto_is_read_after_a_return(project):
    files = {"hall.md": fork("{goto notes.md}\nBack again.") + LEAVE, "notes.md": '{choice "Close" return}'}
    assert project.problems({**STORY, **files}, "check") == []


@pytest.mark.parametrize(
    ("hall", "line"),
    [
        ("{if game:cup}Full.{endif}\n\n{set game:cup = false}\n", 3),
        ("{if not game:cup}Empty.{else}Full.{endif}\n\n{set game:cup = false}\n", 3),
        (fork("{if game:cup}Full.{endif}\n{set game:cup = false}"), 4),
        (fork("{if game:cup}Full.{endif}", "Hm.") + "{set game:cup = false}\n", 7),
    ],
)
def test_a_set_below_the_if_that_reads_it_is_named(project, hall, line):
    [found] = project.diagnostics({**STORY, "hall.md": hall + LEAVE}, "check")
    assert found["code"] == "dead-branch"
    assert f"{{set}} below it (hall.md, line {line})" in found["message"]


def test_a_set_that_runs_later_or_in_another_option_is_not_blamed(project):
    dead = "{if not game:cup}Empty.{endif}\n"
    for hall in (dead + fork("{set game:cup = false}"), fork(dead, "{set game:cup = false}")):
        [found] = project.diagnostics({**STORY, "hall.md": hall + LEAVE}, "check")
        assert "{set}" not in found["message"]


def test_a_set_that_an_include_puts_in_a_reveal_names_all_three(project):
    files = {
        "hall.md": 'Hi.\n\n{reveal "Look"}\n{include _a.md}\n{endreveal}\n' + LEAVE,
        "_a.md": "{set game:cup = false}",
    }
    [found] = project.diagnostics({**STORY, **files})
    assert (found["code"], found["file"]) == ("misplaced-tag", "_a.md")
    assert "line 4 puts this one inside the {reveal} at hall.md, line 3" in found["message"]
    assert "{include} at hall.md" in found["message"]
