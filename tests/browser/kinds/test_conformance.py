"""What every kind of puzzle must do. A new kind needs only a row in support/kinds.py."""

import re

import pytest
from playwright.sync_api import expect
from support.game import assert_fits, assert_value, back
from support.kinds import SAMPLES, puzzle_named, tab_to
from support.reader import assert_accessible, button, part
from support.sweep import IS_SWEEP

from ssg.kinds import KINDS

HINTS = '{hint "Look closer."}\n{hint "Closer still."}'
SUCCESS = "{success}\nThe judges applaud."
VERDICTS = '\n{if SOLVED("trial")}You passed.{elseif FAILED("trial")}You lost.{else}They wait.{endif}\n'


# Only a sweep takes every variant through every test. The themes' suite runs axe on them all.
with_every_variant = pytest.mark.parametrize("sample", SAMPLES, indirect=True)


@pytest.fixture(params=[name for name, sample in SAMPLES.items() if IS_SWEEP or not sample.variant])
def sample(request):
    return SAMPLES[request.param]


def assert_is(puzzle, state):
    expect(puzzle).to_have_attribute("data-state", state)


def test_every_kind_has_a_sample():
    assert {sample.kind for sample in SAMPLES.values()} == {kind.name for kind in KINDS}


@with_every_variant
def test_retrying_starting_over_and_solving_by_pointer_across_reloads(read, sample):
    page = read(sample.story(sample.source(extra=SUCCESS)))
    puzzle = puzzle_named(page)
    assert_is(puzzle, "open")
    start = sample.work(puzzle)

    sample.not_rightly(puzzle)
    wrong = sample.work(puzzle)
    assert wrong != start
    sample.check(puzzle)
    expect(part(puzzle, "feedback")).to_have_text(sample.refusal)
    expect(page.get_by_text("The judges applaud.")).to_be_hidden()
    page.reload()
    assert_is(puzzle, "open")
    assert sample.work(puzzle) == wrong

    button(puzzle, "Start over").click()
    assert sample.work(puzzle) == start

    sample.by_pointer(puzzle)
    right = sample.work(puzzle)
    sample.check(puzzle)
    assert_is(puzzle, "solved")
    page.reload()
    assert_is(puzzle, "solved")
    assert sample.work(puzzle) == right
    expect(page.get_by_text("The judges applaud.")).to_be_visible()
    expect(button(puzzle, "Solved")).to_be_disabled()
    expect(button(puzzle, "Start over")).to_be_disabled()


@with_every_variant
def test_hints_and_solving_by_keyboard_alone_unlock_what_follows(read, sample):
    inner = SAMPLES["riddle"].source(prompt="The encore") if sample.unlocks_puzzles else ""
    page = read(sample.story(sample.source("once", f"{HINTS}\n{SUCCESS}\n{inner}")))
    puzzle, encore = puzzle_named(page), puzzle_named(page, "The encore")
    shown = part(puzzle, "hint").filter(visible=True)
    assert_is(puzzle, "open")
    expect(shown).to_have_count(0)
    expect(encore).to_be_hidden()

    sample.by_keyboard(puzzle)
    tab_to(button(puzzle, "Hint"))
    page.keyboard.press("Enter")
    expect(shown).to_have_text(["Look closer."])
    page.keyboard.press("Enter")
    expect(shown).to_have_text(["Look closer.", "Closer still."])
    expect(button(puzzle, "Hint")).to_be_disabled()

    tab_to(button(puzzle, sample.check_label))
    page.keyboard.press("Enter")
    assert_is(puzzle, "solved")
    expect(part(puzzle, "success")).to_be_focused()
    if inner:
        assert_is(encore, "open")
        SAMPLES["riddle"].by_keyboard(encore)
        page.keyboard.press("Enter")
        assert_is(encore, "solved")


def test_once_assignments_conditions_and_back(read, sample):
    options = "once set game:coins += 5 fail set game:coins -= 1"
    page = read(sample.game(sample.source(options, '{id "trial"}') + VERDICTS))
    puzzle = puzzle_named(page)

    def assert_outcome(state, coins, verdict):
        assert_is(puzzle, state)
        assert_value(page, "coins", coins)
        expect(page.get_by_text(verdict)).to_be_visible()

    assert_outcome("open", 10, "They wait.")
    start = sample.work(puzzle)
    if sample.incompletely:
        sample.incompletely(puzzle)
        sample.check(puzzle)
        expect(part(puzzle, "feedback")).to_have_text(re.compile(r"^Finish your answer first\."))
        assert_outcome("open", 10, "They wait.")
        button(puzzle, "Start over").click()

    if sample.wrongly:
        sample.wrongly(puzzle)
        wrong = sample.work(puzzle)
        sample.check(puzzle)
        assert_outcome("failed", 9, "You lost.")
        page.reload()
        assert_outcome("failed", 9, "You lost.")
        assert sample.work(puzzle) == wrong
        expect(button(puzzle, "Failed")).to_be_disabled()
        expect(puzzle.locator("[data-control]:enabled")).to_have_count(0)
        back(page)

    assert_outcome("open", 10, "They wait.")
    assert sample.work(puzzle) == start
    sample.by_pointer(puzzle)
    sample.check(puzzle)
    assert_outcome("solved", 15, "You passed.")
    back(page)
    assert_outcome("open", 10, "They wait.")


@pytest.mark.sweep
def test_fits_a_phone_and_passes_axe_in_light_and_dark(read, sample):
    page = read(sample.story(sample.source(extra=HINTS) + sample.source(extra=SUCCESS, prompt="The encore")))
    puzzle, encore = puzzle_named(page), puzzle_named(page, "The encore")
    sample.by_pointer(encore)
    sample.check(encore)
    assert_is(encore, "solved")
    sample.not_rightly(puzzle)
    button(puzzle, "Hint").click()
    sample.check(puzzle)
    expect(part(puzzle, "feedback")).to_have_text(sample.refusal)

    page.emulate_media(color_scheme="light")
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 320, "height": 640})
    assert_accessible(page)
    assert_fits(page)


@pytest.mark.sweep
def test_undo_and_redo_reach_every_move_and_start_over_and_a_game_keeps_the_work(read, sample, site):
    page = read(sample.game(sample.source("set game:coins += 1")))
    puzzle = puzzle_named(page)
    start = sample.work(puzzle)
    sample.not_rightly(puzzle)
    half_done = sample.work(puzzle)

    later = page.context.new_page()
    later.goto(site)
    assert sample.work(puzzle_named(later)) == half_done
    later.close()

    button(puzzle, "Start over").click()
    page.reload()
    button(puzzle, "Undo").click()
    assert sample.work(puzzle) == half_done
    while button(puzzle, "Undo").is_enabled():
        button(puzzle, "Undo").press("Enter")
    assert sample.work(puzzle) == start
    while sample.work(puzzle) != half_done:
        button(puzzle, "Redo").click()
