"""Where a game's values may be shown, assigned, asked for and typed."""

import pytest
from unit.marked import GAME, assert_error
from unit.pages import chapters, order, puzzle_keys, text

SETTINGS = GAME + "  guess: {type: number, start: 1, min: 1, max: 9}\n"
LOCK = '{lock "Open" code "1"}\n@\n{endlock}'


@pytest.mark.parametrize(
    "source",
    [
        'Twice: {show game:coins * 2}, {show IF(game:lamp; "lit"; "dark")}, {show VISITS("start")}.',
        '# Day {show 1 + game:coins}\n\n{choice "Pay {show -game: coins}" to start.md}',
        "{set game:lamp = not game:lamp}\n{set game:name = game:wind}",
        '{set game:wind = IF(game:lamp; "north"; "south")}',
        '{lock "Open" code "1" set game:lamp = game:coins > 1 set game:coins = 0 '
        "fail set game:coins -= 1 fail set game:name = game:wind}\n{endlock}",
        '{ask "How many?" into game:guess}',
        '{lock "Open" code "A{game:coins}"}\n{wrong "A" 12 "Nearly."}\n{endlock}',
        '{riddle "Who?"}\n{answer "me" "Sir {game:name}"}\n{endriddle}',
        order("Sow", "Water", "Reap", '{knowable VISITED("start")}'),
    ],
)
def test_allowed(project, source):
    assert project.problems({"story.yaml": SETTINGS, "start.md": source}) == []
    assert "{" not in text(chapters(project.page.read_text("utf-8"))["start"])


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        ("{show game:coins +‸}", "formula-syntax", "number"),
        ("{show ‸DICE(1; 6)}", "chance-in-condition", "{set"),
        ('{show VISITS(‸"ennd")}', "unknown-name", '"end"'),
        ("‸{show {game:coins} * 2}", "bad-tag", "{show game:gold * 2}"),
        ("{set game:lamp = ‸game:coins}", "formula-type", "true"),
        ("{set game:wind = ‸game:name}", "formula-type", "options"),
        ('{set game:wind = IF(game:lamp; "north"; ‸"west")}', "unknown-option", "south"),
        (order(tag='{order "Farm" set game:lamp = ‸not game:lamp}'), "formula-type", "fixed value"),
        ('{ask "How many?" into ‸game:coins}', "formula-type", "Declare both"),
        ('{ask "Lit?" into ‸game:lamp}', "formula-type", "choices"),
        (order("Sow", "Water", "Reap ‸{show game:coins}"), "misplaced-tag", "{endorder}"),
        ("![‸{show game:coins}](https://example.org/a.png)", "misplaced-tag", "text"),
        (LOCK.replace("@", '‸{wrong "1" "No."}'), "riddle-conflict", "code"),
        (LOCK.replace("@", "{knowable ‸game:coins}"), "formula-type", "Compare"),
        ("‸{knowable game:lamp}", "misplaced-tag", "Move"),
    ],
)
def test_mistakes(project, source, code, cure):
    assert_error(project, source, code, cure)


def test_a_code_with_a_value_is_keyed_as_written(project):
    def key(start, code):
        source = f'{{lock "Open" code "{code}"}}\n{{endlock}}'
        return puzzle_keys(project.build({"story.yaml": f"variables: {{n: {start}}}", "start.md": source}))

    assert key(1, "{game:n}") == key(2, "{game:n}") != key(2, "0{game:n}")


def test_knowable_changes_nothing_on_screen(project):
    plain = project.build({"story.yaml": GAME, "start.md": LOCK.replace("@", "Open.")})
    assert project.build(LOCK.replace("@", "{knowable game:lamp}\nOpen.")) == plain
