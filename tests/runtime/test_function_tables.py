"""The scripts have code for just the functions in the table."""

import json

from py_mini_racer import MiniRacer

from ssg.render.linker import link
from ssg.syntax.functions import FUNCTIONS

CALCULATED = {
    name: one for name, one in FUNCTIONS.items() if not one.asks_about and one.arguments[0].type != "list"
}


def test_the_engine_and_the_ranges_have_just_the_functions_that_the_build_takes():
    names = "JSON.stringify([{ ...EAGER, ...LAZY }, RANGE_OF].map(Object.keys))"
    with MiniRacer() as v8:
        tables = json.loads(v8.eval(link(("../explorer/ranges",), names)))
    evaluated, ranged = ({name for name in table if name.isupper()} for table in tables)
    assert evaluated == set(FUNCTIONS) - {"VISITS", "BEFORE", "HAS"}  # The build turns those into facts.
    assert ranged == {*CALCULATED, "COUNT"}


def test_every_function_is_played_and_put_into_words(project):
    calls = [f"{name}({'; '.join(['2'] * one.fewest)})" for name, one in CALCULATED.items() if name != "IF"]
    sets = "".join(f"{{set game:x = {call}}}\n" for call in [*calls, "IF(game:x > 1; 2; 3)"])
    project.write({"story.yaml": "variables: {x: 0}", "start.md": f"{sets}\n{{if game:x > 2}}Big.{{endif}}"})
    assert project.ssg("check", "--format", "json").json["verdict"] == "proved"
    assert project.ssg("print").status == 0
    printed = "".join(page.read_text("utf-8") for page in (project.folder / "build").glob("*.html"))
    assert "the remainder of" in printed
    assert [name for name in FUNCTIONS if f"{name}(" in printed] == []
