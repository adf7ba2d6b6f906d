"""The variables of story.yaml."""

import json
import re

import pytest
from unit.marked import assert_error


@pytest.mark.parametrize(
    ("written", "rules"),
    [
        ("12", {"type": "number", "start": 12}),
        ("-2.5", {"type": "number", "start": -2.5}),
        ("No", {"type": "yesno", "start": False}),
        ("true", {"type": "yesno", "start": True}),
        *((text, {"type": "text", "start": text}) for text in ("007", "1e3", "12:30", "off", "2001-02-03")),
        ('"12"', {"type": "text", "start": "12"}),
        ("{type: text, start: yes}", {"type": "text", "start": "yes"}),
        ("{type: number, min: 0}", {"type": "number", "min": 0}),
        ("{type: Percent, start: 5}", {"type": "percent", "start": 5, "min": 0, "max": 100}),
        ("{type: age, start: 0}", {"type": "age", "start": 0, "min": 0}),
        ("{options: [no, 01], start: no}", {"type": "dropdown", "start": "no", "options": ["no", "01"]}),
    ],
)
def test_declaration(project, written, rules):
    page = project.build({"story.yaml": f"variables:\n  ключ_1: {written}", "start.md": "{game:ключ_1}"})
    shipped = json.loads(re.search(r"<script[^>]* data-story[^>]*>(.*?)</script>", page, re.S)[1])
    assert shipped["variables"] == {"game:ключ_1": {**rules, "label": "ключ 1"}}


@pytest.mark.parametrize(
    ("written", "code", "cure"),
    [
        ("‸old map: true", "bad-variable", "old_map"),
        ("‸x:", "bad-variable", "x: 0"),
        ("x: 1\n  ‸x: 2", "duplicate-key", "Remove"),
        ("x: {type: ‸precent}", "bad-setting", '"percent"'),
        ("x: {type: number, ‸strat: 1}", "unknown-key", '"start"'),
        ("x: {type: number, start: ‸many}", "bad-setting", "digits"),
        ("x: {type: number, min: 5, max: ‸1}", "bad-setting", "Swap"),
        ("x: {type: number, min: 5, start: ‸1}", "bad-setting", "Raise"),
        ("x: {type: percent, start: ‸101}", "bad-setting", "Lower"),
        ("x: {type: age, start: ‸9.5}", "bad-setting", "Write 9"),
        ("x: ‸1000000000000001", "bad-setting", "smaller"),
        ("x: {type: text, ‸max: 3}", "bad-variable", "number"),
        ("x: {type: text, ‸inventory: true}", "bad-variable", "yesno"),
        ("‸x: {type: dropdown}", "bad-variable", "options:"),
        ("x: {‸options: [red, red]}", "bad-variable", "options:"),
        ("x: {options: [red, green], start: ‸gren}", "bad-setting", '"green"'),
    ],
)
def test_mistake(project, written, code, cure):
    assert_error(project, f"variables:\n  {written}\n", code, cure, file="story.yaml")


def test_using_a_faulty_variable_adds_no_errors(project):
    files = {"story.yaml": "variables:\n  x: {type: numbr}", "start.md": "{set game:x += 1}\n{game:x}"}
    assert project.problems(files) == [("bad-setting", "story.yaml", 2, 13)]
