"""Mistakes in forks, `{goto}`, ids and `whenever`."""

import pytest
from unit.marked import GAME, assert_error
from unit.pages import chapters, puzzle_keys

FORK = '{fork}\n{option "Wave"}\nHi.\n{endfork}'
GOTO = "{goto end.md}"
IF = "{if game:lamp}\n@\n{endif}"
REVEAL = '{reveal "Look"}\n@\n{endreveal}'
LOCK = '{lock "Open" code "1"}\n@\n{endlock}'
DRAW = "{draw}\n{option}\n@\n{enddraw}"
PASSAGE = FORK.replace("Hi.", "@")


@pytest.mark.parametrize(
    "source",
    [
        *(outer.replace("@", FORK) for outer in (IF, PASSAGE, IF.replace("@", IF))),
        *(outer.replace("@", GOTO) for outer in ("@", PASSAGE, f"{FORK}\n@", IF.replace("@", f"{FORK}\n@"))),
        PASSAGE.replace("@", "{set game:coins += 1}"),
        FORK + "\n{goto start.md}",
        "{goto start.md if game:lamp}\n" + GOTO,
    ],
)
def test_allowed(project, source):
    files = {"story.yaml": GAME + "linear: false", "start.md": source, "end.md": "Dusk."}
    assert project.problems(files) == []


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        *((outer.replace("@", f"‸{FORK}"), "misplaced-tag", "SOLVED") for outer in (REVEAL, LOCK, DRAW)),
        ("> ‸" + FORK.replace("\n", "\n> "), "misplaced-tag", "Move it out"),
        *(
            (outer.replace("@", f"‸{GOTO}"), "misplaced-tag", "if CONDITION")
            for outer in (REVEAL, LOCK, DRAW, "- @", REVEAL.replace("@", IF), IF.replace("@", f"@\n{FORK}"))
        ),
        ('‸{fork}\nWell?\n{option "Wave"}\n{endfork}', "fork-options", "{option"),
        ('{fork}\n‸{option "Run" to end.md}\nYou run.\n{endfork}', "fork-options", "{goto"),
        ('{fork}\n{if game:lamp}\n‸{option "Wave"}\n{endif}\n{endfork}', "fork-options", "if CONDITION"),
        (PASSAGE.replace("@", IF.replace("@", '‸{option "Bow"}')), "fork-options", "if CONDITION"),
        ('{fork}\n‸{option "Wave"} Hi.\n{endfork}', "misplaced-tag", "own line"),
        ("{fork}\n‸{option}\nHi.\n{endfork}", "bad-tag", '"Ask for water"'),
        ('{fork}\n{option "Wave" else "‸No."}\n{endfork}', "bad-tag", '"if"'),
        ('‸{fork}\n{option "Wave"}', "unclosed-tag", "{endfork}"),
        ("‸{goto start.md}", "goto-loop", "condition"),
        ('{goto a.md}\n{chapter "a"}\n{goto b.md}\n{chapter "b"}\n‸{goto a.md}', "goto-loop", "fork"),
        ("{goto ‸to end.md}", "bad-tag", "Write {goto end.md}"),
        ("{goto ‸the end.md}", "bad-tag", 'Write {goto "the end.md"}'),
        ("{goto ‸ennd.md}", "broken-link", "end.md"),
        ("{goto ‸end.md#top}", "bad-tag", "#"),
        ("‸{goto {game:name}.md}", "bad-tag", "{goto vault.md}"),
        ('‸{choice "Go" to end.md return}', "bad-tag", " to "),
        ('{choice "Go" to end.md id "‸ "}', "empty-text", "name"),
        (
            '{choice "Go" to end.md id "a"}\n{reveal "Look" id "‸a"}\nDust.\n{endreveal}',
            "duplicate-id",
            "own",
        ),
        (LOCK.replace("@", '{id "a"}') + '\n{fork}\n{option "Go" id "‸a"}\n{endfork}', "duplicate-id", "own"),
        ('{choice "Go" to end.md id "door"}\n\n{if SOLVED(‸"dor")}Yes.{endif}', "unknown-name", '"door"'),
        ('# Dawn ‸{choice "Go" to end.md}', "misplaced-tag", "text"),
    ],
)
def test_mistakes(project, source, code, cure):
    assert_error(project, source, code, cure)


def test_an_indented_fork_is_pointed_at(project):
    inner = "    " + FORK.replace("\n", "\n    ")
    assert project.problems(PASSAGE.replace("@", inner)) == [("indented-tag", "start.md", 3, 5)]


@pytest.mark.parametrize(
    "tag",
    [
        '{choice "Go" to start.md once@}',
        REVEAL.replace("@", "Dust.").replace('"}', '"@}'),
        FORK.replace('"}', '" once@}'),
    ],
)
def test_only_an_id_keeps_a_result_through_rewording(project, tag):
    def key(wording, name):
        return puzzle_keys(project.build(tag.replace(' "', f' "{wording}').replace("@", name)))

    assert key("", ' id "a"') == key("Now ", ' id "a"')
    assert key("", "") != key("Now ", "")


@pytest.mark.parametrize(
    ("setting", "code", "cure"),
    [
        ('whenever: ‸{if: "game:lamp", to: end.md}', "bad-setting", "- {if:"),
        ("whenever: ‸game:lamp", "bad-setting", "- {if:"),
        ('whenever:\n- ‸{if: "game:lamp"}', "bad-setting", "to: dead.md"),
        ('whenever:\n- {if: "game:lamp", to: ‸ennd.md}', "broken-link", "end.md"),
        ('whenever:\n- {if: "1 < ‸game:cions", to: end.md}', "unknown-variable", "coins"),
        ("whenever:\n- if: ‸game:coins\n  to: end.md", "formula-type", "Compare"),
        ('whenever:\n- {if: "‸DICE(1; 6) > 3", to: end.md}', "chance-in-condition", "{set"),
        ("undo: ‸never", "bad-setting", "undo: false"),
    ],
)
def test_mistakes_in_settings(project, setting, code, cure):
    assert_error(project, GAME + setting, code, cure, file="story.yaml")


def test_whenever_leaves_a_story_linear_and_its_target_outside_the_order(project):
    rule = 'whenever:\n- {if: "game:lamp", to: b.md}'
    found = chapters(project.build({"story.yaml": GAME + rule, "a.md": "A.", "b.md": "B.", "c.md": "C."}))
    assert 'rel="next" href="#c"' in found["a"] and "rel=" not in found["b"]


def test_goto_counts_as_a_link(project):
    page = project.build({"story.yaml": GAME, "start.md": "{goto end.md if game:lamp}", "end.md": "Dusk."})
    assert 'rel="next"' not in chapters(page)["start"]


@pytest.mark.parametrize("undo", [True, False])
def test_undo_false_takes_away_the_ways_back(project, undo):
    page = project.build({"story.yaml": f"{GAME}undo: {undo}", "a.md": "A.", "b.md": "B."})
    signs = ['rel="prev"', ">Back<", ">Contents<"]
    assert [sign in page for sign in signs] == [undo] * 3
    assert ">Reset game<" in page
