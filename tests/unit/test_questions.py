"""What the build and the check say of marks, pools and computed answers."""

import pytest
from unit.marked import GAME, assert_error

ROLLED = "variables: {a: 0, b: 0}"


def riddle(answer):
    return f'{{riddle "Q"}}\n{{answer {answer}}}\n{{endriddle}}\n'


def pool(count, *options):
    return f"{{pool {count}}}\n" + "".join(f"{{option}}\n{one}\n" for one in options) + "{endpool}\n"


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        ("‸" + pool(3, "A", "B"), "pool-options", "from 1 to 2"),
        ("‸{pool 1}\nLoose\n{option}\nA\n{endpool}", "pool-options", "{option}"),
        ("{pool 1}\n‸{option}\n{endpool}", "empty-text", "lines below"),
        (riddle("‸game:name"), "formula-type", '{answer "{game:name}"}'),
        (riddle('3 unit "m" ‸within 1'), "option-order", "Swap"),
        ("{set game:coins = ‸6.02e23}", "limit", "{show}"),
        ('{crossword "Q"}\ncat -> A\ntan -> B\n‸owl -> C\n{endcrossword}', "crossword-layout", "cross"),
        ('{crossword "Q"}\ncat -> A\n‸tan\n{endcrossword}', "word-item", "arrow"),
        ('‸{wordsearch "Q"}\ncat\n{endwordsearch}', "word-count", "each line"),
        ('{wordsearch "Q"}\ncat\n‸CAT\n{endwordsearch}', "word-duplicate", "Remove"),
    ],
)
def test_a_mistake_is_located(project, source, code, cure):
    assert_error(project, source, code, cure)


@pytest.mark.parametrize("marking", ["{pass: ‸120}", "{counts: ‸last}", '{form: ‸"javascript:x"}', "‸often"])
def test_a_wrong_marking_is_located(project, marking):
    assert_error(project, f"{GAME}marking: {marking}", "bad-setting", "", file="story.yaml")


ROLLING = "{set game:a = RANDOM(1; 3)}\nIt is {game:a}."


@pytest.mark.parametrize(
    ("source", "count"),
    [
        (pool(2, ROLLING, f"{ROLLING} Again."), 1),
        (pool(1, ROLLING, f"{ROLLING} Again."), 0),
        (pool(1, pool(1, ROLLING), pool(1, f"{ROLLING} Again.")), 0),
        (f"{{if game:b = 1}}\n{pool(1, ROLLING)}{{else}}\n{pool(1, ROLLING)}{{endif}}", 1),
    ],
)
def test_options_that_are_dealt_together_may_not_share_their_numbers(project, source, count):
    found = project.diagnostics({"story.yaml": ROLLED, "start.md": source})
    assert [one["code"] for one in found] == ["pool-shared-variable"] * count


def checked(project, lowest, body):
    rolls = f"{{set game:a = RANDOM({lowest}; 9)}}\n{{set game:b = RANDOM({lowest}; 9)}}\n"
    files = {"story.yaml": f"id: q\n{ROLLED}", "1.md": pool(1, rolls + body), "2.md": "Done."}
    return [(one["code"], one["message"]) for one in project.diagnostics(files, "check")]


def test_the_check_finds_two_options_that_can_come_out_alike(project):
    options = "{option correct}\n{show game:a * game:b} m\n{option}\n{show game:a + game:b} m"
    pick = f'{{pick "Q"}}\n{options}\n{{endpick}}'
    [(code, message)] = checked(project, 2, pick)
    assert code == "pick-alike" and "game:a = 2" in message
    assert checked(project, 3, pick) == []


def test_the_check_finds_an_answer_that_can_divide_by_zero(project):
    assert [code for code, _ in checked(project, 0, riddle("game:a / game:b within 1%"))] == ["formula-error"]
    assert checked(project, 1, riddle("game:a / game:b within 1%")) == []
