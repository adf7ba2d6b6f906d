"""A plain puzzle with one try is a plain gate, whether or not a `{knowable}` has to do with it."""

import pytest

CLUE = '{reveal "Clue" set game:clue = true}\nA note.\n{endreveal}\n\n'
ON = "{success}\n[On](home.md)\n"


def order(*lines, once="once"):
    return f'{{order "Sort" {once}}}\n{{id "sort"}}\nOne\nTwo\nThree\n{"".join(lines)}{{endorder}}\n\n'


def safe(condition):
    return f'{{lock "Safe" code "1"}}\n{{knowable {condition}}}\n[In](home.md)\n{{endlock}}\n\n'


@pytest.mark.parametrize(
    ("start", "codes"),
    [
        (CLUE + order("{knowable game:clue}\n", ON), ["plain-gate"]),
        (CLUE + order("{knowable game:clue}\n", ON, once=""), []),
        (CLUE + order("{knowable game:clue}\n", ON) + "[Round the back](home.md)", []),
        (order() + safe('SOLVED("sort")'), ["plain-gate"]),
        (order(ON) + safe('SOLVED("sort")'), ["plain-gate"]),
        (order() + safe('SOLVED("sort") or game:clue') + CLUE, []),
        (order(ON) + safe('FAILED("sort")'), []),
    ],
    ids=[
        "its own",
        "many tries",
        "another way",
        "only a clue",
        "clue and way",
        "another clue",
        "failing helps",
    ],
)
def test_a_plain_puzzle_with_one_try(project, start, codes):
    files = {"story.yaml": "id: x\nvariables: {clue: false}", "home.md": "---\nending: win\n---\nHome."}
    result = project.write(files | {"start.md": start}).ssg("check", "--format", "json").json
    assert ([found["code"] for found in result["diagnostics"]], result["verdict"]) == (codes, "proved")
