"""Pools, and answers that are computed."""

import re

import pytest
from playwright.sync_api import expect
from support.game import back, follow, game, reset
from support.kinds import puzzle_named
from support.pupils import answer, assert_result, hand_in, read_results, turn_page
from support.reader import assert_state, part

NAMES = "abcdef"
POOL = "".join(
    f"{{option}}\n{{set game:{name} = RANDOM(100; 999)}}\n"
    f'{{riddle "Double {{game:{name}}} ({name})"}}\n{{answer game:{name} * 2}}\n{{endriddle}}\n'
    for name in NAMES
)
POOLED = game(
    {"1.md": "Ready?", "2.md": f"{{pool 3}}\n{POOL}{{endpool}}", "3.md": "Done."},
    *(f"{name}: {{start: 0, hidden: true}}" for name in NAMES),
    extra="marking: true",
)


def dealt(page):
    prompts = part(page, "prompt").filter(visible=True)
    expect(prompts).to_have_count(3)
    return prompts.all_text_contents()


def test_a_pool_is_dealt_once_for_a_game_and_only_its_questions_count(project, read):
    page = read(POOLED)
    turn_page(page)
    hand = dealt(page)
    back(page)
    turn_page(page)
    page.reload()
    follow(page, "Previous")
    turn_page(page)
    assert dealt(page) == hand
    assert_state(answer(page, hand[0], str(int(hand[0].split()[1]) * 2)), "solved")
    turn_page(page)
    assert_result(page, 1, 3)
    header, row = read_results(project, hand_in(page, "Pupil A"))[1]
    marks = {title[-2]: cell for title, cell in zip(header[5:], row[5:], strict=True) if cell}
    assert marks == {hand[0][-2]: "1", hand[1][-2]: "0", hand[2][-2]: "0"}


@pytest.mark.sweep
def test_games_differ_in_their_questions_their_order_and_their_numbers(read):
    page, hands = read(POOLED), []
    for _ in range(20):
        turn_page(page)
        hands.append(dealt(page))
        reset(page)
    orders = [[prompt[-2] for prompt in hand] for hand in hands]
    assert {name for order in orders for name in order} == set(NAMES)
    assert any(order != sorted(order) for order in orders)
    assert len({prompt for hand in hands for prompt in hand}) > 40


@pytest.mark.sweep
def test_a_pool_that_is_added_or_moved_leaves_a_pupil_one_hand(project, read):
    pool = POOLED["2.md"].replace("{answer", '{id "@"}\n{answer')
    for name in NAMES:
        pool = pool.replace("@", name, 1)
    page = read(POOLED | {"1.md": '{riddle "First"}\n{answer "a"}\n{endriddle}', "2.md": "Soon."})
    answer(page, "First", "a")
    project.build({"2.md": pool})
    page.reload()
    turn_page(page)
    hand = dealt(page)
    for prompt in hand:
        answer(page, prompt, str(int(prompt.split()[1]) * 2))
    turn_page(page)
    for edit in ({}, {}, {"2.md": "Moved.", "2b.md": pool}):
        project.build(edit)
        page.reload()
        assert_result(page, 4, 4)
    back(page)
    turn_page(page)
    assert dealt(page) == hand


UNIT = "That is not the right unit."
# Each answer, what it takes, what it refuses, and what it refuses for its unit.
ANSWERS = [
    ('game:t * 12.5 within 1% unit "m"', ["50", "50.5 m", "49,5m"], ["50.6", "5 m"], ["50 km", "50 M"]),
    ('9.8 within 0.05 unit "m/s²"', ["9.85 m/s^2", "9.8m/s2"], ["9.9"], ["9.8 m/s"]),
    ("game:t * 6.02e23 within 1%", ["2.41e24", "2.4×10^24", "2.41 × 10²⁴", "2.4 x 10^24"], ["2.4e23"], []),
    ("1.6e-19", ["1.6e-19", "1.6 × 10⁻¹⁹"], ["0", "1.7e-19"], []),
    ("game:t / 3 within 0.01", ["4/3", "1.33"], ["1.3"], []),
]


@pytest.mark.sweep
def test_margins_units_and_standard_form(read):
    riddles = (
        f'{{riddle "Q{number}" set game:t = 4}}\n{{answer {one[0]}}}\n{{endriddle}}\n'
        for number, one in enumerate(ANSWERS)
    )
    page = read(game("".join(riddles), "t: 4"))
    for number, (_, right, wrong, in_other_units) in enumerate(ANSWERS):
        for text in (*wrong, *in_other_units, *right):
            puzzle = answer(page, f"Q{number}", text)
            if text in right:
                assert_state(puzzle, "solved")
                back(page)
            else:
                expect(part(puzzle, "feedback")).to_contain_text("Try again")
                assert (UNIT in puzzle.inner_text()) == (text in in_other_units), text


def test_gaps_may_be_exact_or_computed(read):
    gaps = '{gaps "Gas" exact}\nIt is [[CO]], of mass [[{show game:c + 16}]].\n{endgaps}'
    page = read(game(gaps, "c: 12"))
    for slip in (("Co", "28"), ("CO", "27")):
        assert_state(answer(page, "Gas", *slip), "open")
    assert_state(answer(page, "Gas", "CO", "28.0"), "solved")
    assert not re.search(r"\b28\b", puzzle_named(page, "Gas").inner_text())
