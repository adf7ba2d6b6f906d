"""What an author may and may not write in an ordering puzzle."""

import re

import pytest
from unit.pages import ITEMS, order, parts, puzzle_keys


def steps(count):
    return [f"Step {number}" for number in range(count)]


@pytest.mark.parametrize(
    ("item", "code", "column"),
    [
        *((f"{marker} Weed", "order-item", 1) for marker in ("-", "*", "+", "1.", "12)", "#", "###", ">")),
        ("    - Weed", "order-item", 5),
        ("---", "order-item", 1),
        ("```", "order-item", 1),
        ("Weed ![a hoe](hoe.png)", "order-item", 1),
        ("[![a hoe](hoe.png)](https://example.org)", "order-item", 1),
        ("Weed <b>well</b>", "order-item", 1),
        ("<div>", "order-item", 1),
        ("&nbsp;", "order-item", 1),
        ("\u200b", "order-item", 1),
        ("[](https://example.org)", "order-item", 1),
        *((twin, "order-duplicate", 1) for twin in ("Sow", "**Sow**", "`Sow`", "S&#111;w", "So\u200bw")),
        ("[Sow](https://example.org)", "order-duplicate", 1),
        ("  ~~Sow~~", "order-duplicate", 3),
        ('Weed {hint "Hoe"}', "misplaced-tag", 6),
        ("Weed [here](shed.md)", "broken-link", 13),
    ],
)
def test_faulty_item(project, item, code, column):
    assert project.problems(order(*ITEMS, item)) == [(code, "start.md", 5, column)]


@pytest.mark.parametrize(
    ("source", "code", "line", "column"),
    [
        ('{order "Farm"}\n{endorder}', "order-count", 1, 1),
        (order(*steps(2)), "order-count", 1, 1),
        (order(*steps(21)), "order-count", 1, 1),
        (order(tag="{order}"), "bad-tag", 1, 1),
        (order(tag="{order Farm}"), "bad-tag", 1, 8),
        (order(tag='{order "Farm}'), "bad-tag", 1, 1),
        (order(tag='{order "Farm"'), "bad-tag", 1, 1),
        (order(tag='{order " "}'), "empty-text", 1, 9),
        (order(tag='{order "Farm" onec}'), "bad-tag", 1, 15),
        (order(tag='{order "Farm" once once}'), "bad-tag", 1, 20),
        (order(tag='{order once "Farm"}'), "option-order", 1, 8),
        ('{order "Farm"}\nSow\nWater\nReap', "unclosed-tag", 1, 1),
        ("Dusk.\n\n{endorder}", "unopened-tag", 3, 1),
        (order().replace("endorder", "endorder now"), "bad-tag", 5, 1),
        (order(*ITEMS, order(tag='{order "Inner"}')), "misplaced-tag", 5, 1),
        (order(*ITEMS, "{success}"), "empty-success", 5, 1),
        (order(*ITEMS, "{success}", "<!-- later -->"), "empty-success", 5, 1),
        (order(*ITEMS, "{success}", "Bread.", "{success}", "Ale."), "duplicate-success", 7, 1),
        (order(*ITEMS, "{success}", "Bread.", order(tag='{order "Inner"}')), "misplaced-tag", 7, 1),
        (order(*ITEMS, '{success "Bread"}', "Ale."), "bad-tag", 5, 10),
        (order(*ITEMS, "{hint}"), "bad-tag", 5, 6),
        (order(*ITEMS, '{hint ""}'), "empty-text", 5, 8),
        (order(*ITEMS, '{id "a"}', '{id "b"}'), "bad-tag", 6, 1),
        (order(*ITEMS, '{id "a"}') * 2, "duplicate-id", 11, 1),
        (order(*ITEMS, '{note colour "red"}'), "bad-tag", 5, 7),
        (order(*ITEMS, '{note load "6"}'), "bad-tag", 5, 12),
        (order() + "{success}", "misplaced-tag", 6, 1),
        (order() + '{hint "Late"}', "misplaced-tag", 6, 1),
    ],
)
def test_faulty_puzzle(project, source, code, line, column):
    assert project.problems(source) == [(code, "start.md", line, column)]


@pytest.mark.parametrize(
    ("item", "shown"),
    [
        ("*Weed* `twice`", "Weed twice"),
        ("[Weed](https://example.org)", "Weed"),
        ("1848\\. Famine", "1848. Famine"),
        ("-4 degrees", "-4 degrees"),
        ("2.5 acres", "2.5 acres"),
        ("#1 field", "#1 field"),
        ("`{endorder}`", "{endorder}"),
        ("rye < oats & barley", "rye < oats & barley"),
        ("Weed <!-- too easy? -->", "Weed"),
    ],
)
def test_allowed_item(project, item, shown):
    assert sorted(parts(project.build(order(*ITEMS, item)), "label")) == sorted([*ITEMS, shown])


@pytest.mark.parametrize("count", range(3, 21))
def test_page_never_lists_the_answer(project, count):
    listed = parts(project.build(order(*steps(count))), "label")
    assert sorted(listed) == sorted(steps(count))
    assert listed != steps(count)


def test_hints_and_success_are_hidden_and_notes_are_not_shipped(project):
    extras = ('{hint "Seeds."}', '{hint "Rain."}', '{note theme "Drudgery"}', "{success}", "**Bread.**")
    page = project.build(order(*ITEMS, *extras))
    assert parts(page, "hint") == ["Seeds.", "Rain."]
    assert parts(page, "success") == ["Bread."]
    assert len(re.findall(r'data-part="(?:hint|success)"[^<>]* hidden>', page)) == 3
    assert "Drudgery" not in page


def test_identity_follows_the_puzzle_not_its_line(project):
    [key] = puzzle_keys(project.build(order()))
    assert puzzle_keys(project.build("Dawn.\n\n" + order(tag='{order "Other"}') + order()))[1] == key
    assert puzzle_keys(project.build(order(*reversed(ITEMS)))) != [key]
    assert len(set(puzzle_keys(project.build(order() * 2)))) == 2


def test_an_id_survives_a_new_prompt(project):
    keys = puzzle_keys(project.build(order(*ITEMS, '{id "farm"}')))
    assert puzzle_keys(project.build(order(*ITEMS, '{id "farm"}', tag='{order "Reworded"}'))) == keys
