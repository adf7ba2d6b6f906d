"""Each mistake in a riddle, pick, cryptogram or grid gets one error, on its own line."""

import pytest

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="{}"/></svg>'
FILES = {"a.svg": SVG.format(1), "copy.svg": SVG.format(1), "b.svg": SVG.format(2), "_book.txt": "A cab."}
DAYS, COOKS = '{category "Day" ordered "1" "2"}', '{category "Cook" "Uma" "Vik"}'
UNORDERED = DAYS.replace(" ordered", "")


def puzzle(kind, *lines, options=""):
    """The body begins on line 2."""
    return "\n".join([f'{{{kind} "Well?" {options}}}', *lines, f"{{end{kind}}}"])


def found(project, source):
    return project.diagnostics({**FILES, "start.md": source})


def assert_only(project, source, code, line, words, severity="error"):
    diagnostics = found(project, source)
    assert [(d["severity"], d["code"], d["line"]) for d in diagnostics] == [(severity, code, line)]
    assert words in f"{diagnostics[0]['message']} {diagnostics[0]['cure']}"
    assert project.page.exists() == (severity != "error")


@pytest.mark.parametrize(
    ("lines", "code", "line", "words"),
    [
        (["A verse."], "riddle-answer", 1, "no answer"),
        (["A verse.", "{answer comb}"], "bad-tag", 3, "double quotes"),
        (['{answer " "}'], "empty-text", 2, "empty"),
        (["{answer 7 exact}"], "bad-tag", 2, "Only text"),
        (["{answer 2,500}"], "bad-tag", 2, "without separators"),
        (["{answer 12 144}"], "bad-tag", 2, "a tag of its own"),
        (["{answer 2 within}"], "bad-tag", 2, "a number"),
        (['{answer "comb"}', '{wrong "No."}'], "bad-tag", 3, "a reply"),
        (['{answer "comb"}', '{wrong "saw" ""}'], "empty-text", 3, "reply"),
        (['{answer "comb"}', '{wrong "saw" "The Comb!" "No."}'], "riddle-conflict", 3, "The Comb!"),
        (['{wrong 10.4 "No."}', "{answer 10 within 0.5}"], "riddle-conflict", 2, "10.4"),
    ],
)
def test_riddle(project, lines, code, line, words):
    assert_only(project, puzzle("riddle", *lines), code, line, words)


RIGHT = ["{option correct}", "Oak"]


@pytest.mark.parametrize(
    ("lines", "code", "line", "words"),
    [
        (RIGHT, "pick-count", 1, "has 1"),
        (RIGHT + [f"{{option}}\nTree {n}" for n in range(12)], "pick-count", 1, "has 13"),
        (["{option}", "Oak", "{option}", "Elm"], "pick-correct", 1, "No option"),
        ([*RIGHT, "{option correct}", "Elm"], "pick-correct", 4, "2 and 4"),
        (["{option}", "Oak", "{option corect}", "Elm"], "bad-tag", 4, '"correct"'),
        (['{option correct because "So."}', "Oak", "{option}", "Elm"], "bad-tag", 2, "{success}"),
        ([*RIGHT, '{option because ""}', "Elm"], "empty-text", 4, "reason"),
        ([*RIGHT, "{option}"], "empty-text", 4, "empty"),
        ([*RIGHT, "{option}", "**Oak**"], "pick-duplicate", 4, "text as the one on line 2"),
        (["{option correct}", "![A](a.svg)", "{option}", "![B](copy.svg)"], "pick-duplicate", 4, "picture"),
        ([*RIGHT, "{option}", "![Elm](gone.svg)"], "missing-file", 5, "gone.svg"),
    ],
)
def test_pick(project, lines, code, line, words):
    assert_only(project, puzzle("pick", *lines), code, line, words)


def test_an_undescribed_picture_is_only_a_warning(project):
    source = puzzle("pick", "{option correct}", "![A](a.svg)", "{option}", "![](b.svg)")
    assert_only(project, source, "missing-alt", 4, "description", "warning")


@pytest.mark.parametrize(
    ("options", "message", "code", "line", "words"),
    [
        ("", "12 + 3", "cryptogram-message", 1, "no letters"),
        ("shift 26", "Cab", "cryptogram-readable", 1, "readable"),
        ('chain "XY"', "Cab", "cryptogram-readable", 1, "readable"),
        ('given "abc"', "Cab", "cryptogram-readable", 1, "given letters"),
        ('given "Z"', "Cab", "cryptogram-key", 1, "plain message"),
        ('given "A=B"', "Cab", "cryptogram-key", 1, "without their symbols"),
        ('shift 1 chain "AB"', "Cab", "cryptogram-key", 1, "shift and chain"),
        ("shift 1.5", "Cab", "cryptogram-key", 1, "whole number"),
        *((f'chain "{bad}"', "Cab", "cryptogram-key", 1, "all different") for bad in ("A", "ABa", "A1")),
        *(
            (f'symbols "{bad}"', "A", "cryptogram-key", 1, "not a letter and its symbol")
            for bad in ("A = 1", "AB=1", "1=A", "A=1, B=2", "A=1,B=2")
        ),
        ('symbols "A=1 B=1"', "Ab", "cryptogram-key", 1, "1 is used twice"),
        ('symbols "A=1 a=2"', "A", "cryptogram-key", 1, "A is used twice"),
        ('symbols "A=1"', "Cab", "cryptogram-key", 1, "no symbol for B, C"),
        ('book "_book.txt"', "Crab", "cryptogram-key", 1, "does not contain R"),
        ('book "_gone.txt"', "Cab", "missing-file", 1, "_gone.txt"),
        ("showkey shift 1", "Cab", "option-order", 1, "shift 1 showkey"),
        ("", 'Cab\n{choice "Go" to start.md}', "misplaced-tag", 3, "cannot hold"),
        ("", "Cab\n![A dot](a.svg)", "misplaced-tag", 3, "picture"),
    ],
)
def test_cryptogram(project, options, message, code, line, words):
    assert_only(project, puzzle("cryptogram", message, options=options), code, line, words)


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ([DAYS], 1, "has 1"),
        ([f'{{category "C{n}" "a" "b"}}' for n in range(9)], 1, "has 9"),
        ([DAYS, '{category "Cook" "Uma"}'], 3, "2 to 8 terms"),
        (['{category "N" ' + " ".join(f'"{n}"' for n in range(9)) + "}", COOKS], 2, "has 9"),
        ([DAYS, '{category "Cook" "Uma" "Vik" "Wes"}'], 3, '"Day" has 2'),
        ([DAYS, '{category "Cook" "Uma" "UMA"}'], 3, "twice"),
        ([DAYS, '{category "day" "Uma" "Vik"}'], 3, "already"),
        ([DAYS, '{category "Cook" ordered "Uma" "Vik"}'], 3, "Only one"),
    ],
)
def test_grid_categories(project, lines, line, words):
    assert_only(project, puzzle("grid", *lines), "grid-category", line, words)


@pytest.mark.parametrize(
    ("days", "clue", "code", "words"),
    [
        (DAYS, 'Umma = 1 "So."', "grid-clue", '"Uma"'),
        (DAYS.replace('"2"', '"Vik"'), 'Vik = 1 "So."', "grid-clue", "[Day: Vik] or [Cook: Vik]"),
        (DAYS, 'distinct(Uma) "So."', "grid-clue", "from 2 to 2"),
        (DAYS, 'distinct(Uma; Vik; 1) "So."', "grid-clue", "from 2 to 2"),
        (DAYS, 'Uma = Vik + 0.5 "So."', "grid-clue", "whole numbers"),
        *(
            (UNORDERED, f'Uma {rest} "So."', "grid-clue", "no category is ordered")
            for rest in ("< Vik", "beside Vik", "= Vik + 1")
        ),
        (DAYS, 'Uma is 1 "So."', "bad-tag", "beside"),
        (DAYS, '(Uma = 1 "So."', "bad-tag", '")"'),
        (DAYS, '"So."', "bad-tag", "a term"),
        (DAYS, "Uma = 1", "bad-tag", "its wording"),
        (DAYS, 'Uma = 1 ""', "empty-text", "clue"),
        (DAYS, "not " * 200 + 'Uma = 1 "So."', "limit", "Split it"),
        (DAYS, 'Uma = Vik "So."', "grid-contradictory", "This clue cannot be true"),
    ],
)
def test_grid_clues(project, days, clue, code, words):
    assert_only(project, puzzle("grid", days, COOKS, f"{{clue {clue}}}"), code, 4, words)


def test_an_open_grid_shows_two_solutions(project):
    assert_only(project, puzzle("grid", DAYS, COOKS), "grid-ambiguous", 1, "1, Uma; 2, Vik")
    assert_only(project, puzzle("grid", DAYS, COOKS), "grid-ambiguous", 1, "1, Vik; 2, Uma")


def test_a_clash_names_only_its_own_clues(project):
    clues = ['{clue Uma != Vik "A"}', '{clue Uma = 1 "B"}', '{clue Vik < Uma "C"}']
    source = puzzle("grid", DAYS, COOKS, *clues)
    assert_only(project, source, "grid-contradictory", 5, 'true: line 5, "B"; line 6, "C"')


def test_a_spare_clue_is_only_a_note(project):
    source = puzzle("grid", DAYS, COOKS, '{clue Uma = 1 "A"}', '{clue Uma != Vik "B"}')
    assert_only(project, source, "grid-redundant-clue", 5, "without this clue", "note")


def test_a_proof_that_runs_out_of_steps_is_an_error(project, monkeypatch):
    monkeypatch.setattr("ssg.kinds.grid.sat.Sat.solve", lambda *_, **__: None)
    assert_only(project, puzzle("grid", DAYS, COOKS, '{clue Uma = 1 "So."}'), "limit", 1, "dead ends")


@pytest.mark.parametrize(
    "source",
    [
        puzzle("riddle", '{answer "Polish" exact}', '{wrong "polish" "Mind the capital."}'),
        puzzle("pick", *RIGHT, *(f"{{option}}\nTree {n}" for n in range(11))),
        puzzle("cryptogram", "Cab", options='symbols "A=, B=-. C=;" given "AEIOU"'),
        puzzle("grid", DAYS, COOKS.replace("Uma", "O'Dea"), '{clue [o’dea] = [Day: 1] "So."}'),
    ],
)
def test_what_only_resembles_a_mistake_passes(project, source):
    assert found(project, source) == []
