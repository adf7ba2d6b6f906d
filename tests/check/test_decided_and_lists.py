"""What the build, the check and the book make of decisions, BEFORE and lists."""

import pytest
from support import shapes
from support.paper import printed, read_page
from unit.marked import GAME, assert_error

WITH_A_BAG = f"{GAME}  bag: {{type: list, options: [rope, key]}}\n"
WIN = "---\nending: win\n---\nHome."


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        ('{set game:bag += ‸"rop"}', "unknown-option", "rope"),
        ('{set game:bag ‸= "rope"}', "formula-type", "+="),
        ("{set game:bag += ‸game:name}", "formula-type", '"rope"'),
        ("{if ‸game:bag}Yes.{endif}", "formula-type", "HAS("),
        ("{show COUNT(‸game:coins)}", "formula-type", "type: list"),
        ('{ask "What?" into ‸game:bag}', "formula-type", "HAS("),
        ('{style ‸"a<b"}Hi{endstyle}', "bad-tag", "{style"),
        ("‸{after 601}Hi{endafter}", "limit", "timer"),
        ('{sound "‸gone.mp3"}', "missing-file", "name"),
    ],
)
def test_a_mistake_is_located(project, source, code, cure):
    assert_error(project, source, code, cure, settings=WITH_A_BAG)


def test_a_count_that_is_read_before_it_rises_needs_no_bound(project):
    start = '{if BEFORE(game:n) > 2}[Out](end.md){endif}\n{set game:n += 1}\n{choice "Wait" to start.md}'
    found = project.write({"story.yaml": "id: a\nvariables: {n: 0}", "start.md": start, "end.md": WIN})
    checked = found.ssg("check", "--format", "json").json
    assert (checked["verdict"], checked["diagnostics"]) == ("proved", [])
    assert [step["label"] for step in checked["endings"][0]["route"]] == [*["Wait"] * 3, "Out"]


def test_a_long_chain_of_decided_branches_is_proved(project):
    checked = project.write(shapes.chain(40)).ssg("check", "--format", "json").json
    assert (checked["verdict"], checked["diagnostics"]) == ("proved", [])
    assert [step["label"] for step in checked["endings"][0]["route"]] == ["Lever 39", "Look", "Back", "Out"]


def test_findings_name_what_the_author_wrote(project):
    decided, earlier = (
        "{if game:lamp}Lit. {set game:coins = 1}{endif}",
        "{if BEFORE(game:coins) > 5}Rich.{endif}",
    )
    start = "\n\n".join([decided, earlier, '{if HAS(game:bag; "key")}In.{endif}', "[On](end.md)"])
    found = project.diagnostics(
        {"story.yaml": f"id: a\n{WITH_A_BAG}", "start.md": start, "end.md": WIN}, "check"
    )
    assert [one["message"] for one in found] == [
        "No route ever shows this branch, because nothing sets game:lamp.",
        "This branch never shows, because BEFORE(game:coins) never has such a value here.",
        'This branch never shows, because nothing sets HAS(game:bag; "key").',
    ]


def test_a_book_notes_a_decision_before_it_acts_on_it(project):
    start = (
        '{if not HAS(game:bag; "key")}A key. {set game:bag += "key"}{endif}\n\n{choice "Again" to start.md}'
    )
    book = printed(project, {"story.yaml": WITH_A_BAG, "start.md": start})["book"]
    steps = (
        "tick “Note 1” if “bag: key” is not ticked",
        "if “Note 1” is ticked, tick “bag: key”",
        "If “Note 1” is ticked:",
    )
    places = [book.text.index(step) for step in steps]
    assert places == sorted(places)
    assert {"bag: rope", "bag: key", "Note 1"} <= set(book.one("[data-tracker]").texts("th"))


def test_a_book_gives_a_later_branch_the_note_before_it(project):
    start = "{if game:lamp}{set game:coins = 1}{elseif 6 / game:coins = 2}{set game:coins = 2}{endif}"
    files = {"story.yaml": GAME, "start.md": f'Here. {start}\n\n{{choice "Again" to start.md}}'}
    book = printed(project, files)["book"]
    assert "tick “Note 2” if “Note 1” is ticked or 6 ÷ " in book.text
    assert "If “Note 1” is not ticked and “Note 2” is ticked: turn to" in book.text


def test_a_worksheet_works_out_lists_and_earlier_values_in_any_script(project):
    settings = "variables: {सोना: 2, bag: {options: [rope, key], start: [rope, key]}}"
    start = "{set game:सोना += 1}\nYou had {show BEFORE(game:सोना)}, and {game:bag}."
    assert project.write({"story.yaml": settings, "start.md": start}).ssg("print", "--worksheet").status == 0
    assert "You had 2, and rope, key." in read_page(project.page.with_name("worksheet.html")).text
