import pytest
from support.paper import located, run_print

SETTINGS = {"story.yaml": "player: {name: Friend, locker: 208}"}
OVERLAY = '{overlay "Lay it" chain "HEART"}\nThe harbour at dawn.\n{endoverlay}\n'
GRID = """{grid "Whose?"}
{id "cats"}
{category "Owner" "Ines" "Joost"}
{category "Cat" "tabby" "ginger"}
{clue Ines = tabby "Ines has the tabby."}
{clue Joost = ginger "Joost has the ginger."}
{endgrid}

{clues "cats"}
"""


def crossing(options):
    return f'{{crossing "Which?" {options}}}\n{{endcrossing}}'


@pytest.mark.parametrize(
    ("story", "code", "words"),
    [
        (crossing(""), "error[bad-tag]", "needs a number"),
        *(
            (crossing(f'number "{number}"'), "error[crossing-number]", "1 to 8 digits")
            for number in ("", "12a", "-1", "123456789", "١٢")
        ),
        (crossing('number "{player:loker}"'), "error[unknown-field]", 'Did you mean "locker"?'),
        ("Dear {player:nam},", "error[unknown-field]", 'Did you mean "name"?'),
        ('{clues "dogs"}', "error[unknown-name]", 'No grid has the id "dogs"'),
        (OVERLAY.replace(' chain "HEART"', ""), "error[bad-tag]", "needs a chain"),
        (OVERLAY.replace("HEART", "HAZY"), "error[overlay-page]", "no Y, Z"),
        *(
            (OVERLAY.replace("HEART", c), "error[cryptogram-key]", "all different")
            for c in ("H", "HAH", "H2")
        ),
        (OVERLAY.replace("dawn.", "dawn " * 400), "error[limit]", "26 lines"),
        (OVERLAY, "warning[unused-chain]", "key to nothing"),
    ],
)
def test_a_mistake_in_the_story_is_located(project, story, code, words):
    run = run_print(project, {**SETTINGS, "start.md": f"Hello.\n\n{story}"})
    assert located(run) == [(code, "content/start.md", 3)]
    assert words in run.stderr
    assert run.status == code.startswith("error")


def test_a_chain_may_begin_at_another_letter(project):
    run = run_print(project, OVERLAY + '{cryptogram "Read" chain "ARTHE"}\nThe rat.\n{endcryptogram}')
    assert (run.status, run.stderr) == (0, "")


@pytest.mark.parametrize(
    ("story", "players", "code", "words"),
    [
        (GRID, "name,locker\nAnn,1\nBob,2\nCy,3", "too-few-clues", "2 for 3 players"),
        (GRID, "name,locker\nAnn,1\nBob,2", "too-few-clues", "could solve it alone"),
        (
            crossing('number "{player:locker}"'),
            "name,locker\nAnn,4B",
            "crossing-number",
            "Ann (list.csv, line 2)",
        ),
        (
            '{cryptogram "Read" chain "HEART" shuffled}\nThe rat.\n{endcryptogram}\n' + OVERLAY,
            "name,locker\nAnn,1",
            "packet-mismatch",
            "on both or neither",
        ),
    ],
)
def test_packets_that_would_not_work_are_refused(project, story, players, code, words):
    run = run_print(project, {**SETTINGS, "start.md": f"Hello.\n\n{story}"}, players)
    assert [found for found in located(run) if "note" not in found[0]] == [
        (f"error[{code}]", "content/start.md", 3)
    ]
    assert words in run.stderr
    assert run.status == 1
    assert not (project.folder / "build").exists()
