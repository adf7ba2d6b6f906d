"""What the shared layer does with work and replies, in the cases that one kind shows best."""

import pytest
from playwright.sync_api import expect
from support.game import assert_value, back, export_save, game, import_save, reset
from support.kinds import SAMPLES, cell, fields, mark_no, marks, pick, puzzle_named, typed
from support.reader import assert_state, button, part

LOCK, GRID = SAMPLES["lock"], SAMPLES["grid"]
PAYS = "set game:coins += 1"


def compose(page, *stages):
    """Types through an input method, stopping short of committing the text."""
    session = page.context.new_cdp_session(page)
    for text in stages:
        session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
    return session


def test_a_repeated_check_looks_new_and_a_double_click_gives_one_hint(read):
    page = read(game(LOCK.source("fail set game:coins -= 1", '{hint "One."}\n{hint "Two."}')))
    feedback = part(page, "feedback")
    LOCK.wrongly(puzzle_named(page))
    pictures = []
    for _ in range(3):
        LOCK.check(page)
        pictures.append(feedback.screenshot())
    assert len(set(pictures)) == 3
    assert_value(page, "coins", 7)
    button(page, "Hint").dblclick()
    expect(part(page, "hint").filter(visible=True)).to_have_text(["One."])


@pytest.mark.parametrize("options", ["once", f"once {PAYS}"])
def test_the_reason_for_a_failed_pick_outlives_a_reload(read, options):
    body = '{option because "Too red."}\nRuby\n{option correct}\nJade'
    page = read(game(f'{{pick "Which?" {options}}}\n{body}\n{{endpick}}'))
    pick(page, "Ruby")
    button(page, "Check answer").click()
    for _ in range(2):
        expect(part(page, "feedback")).to_have_text("That is not right. Too red.")
        page.reload()


def test_the_enter_that_confirms_composed_text_checks_nothing(read):
    page = read('{riddle "Which?" once}\n{answer "はな"}\n{endriddle}')
    fields(page).click()
    session = compose(page, "は")
    session.send("Input.insertText", {"text": "は"})
    # Safari ends the composition first, and then sends the key with this code.
    session.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    assert_state(page, "open")
    session.send("Input.insertText", {"text": "な"})
    page.keyboard.press("Enter")
    assert_state(page, "solved")


def test_a_cell_takes_a_syllable_only_once_it_is_committed(read):
    page = read('{cryptogram "Read"}\n한 하나\n{endcryptogram}')
    fields(page).first.click()
    session = compose(page, "ㅎ", "하", "한")
    expect(fields(page).first).to_be_focused()
    session.send("Input.insertText", {"text": "한"})
    compose(page, "ㅎ", "하").send("Input.insertText", {"text": "하"})
    assert typed(page) == ["한", "하", ""]


def test_a_keyboard_that_composes_every_word_still_fills_cells(read):
    page = read('{cryptogram "Read"}\nFog\n{endcryptogram}')
    fields(page).first.click()
    for letter in "fog":
        compose(page, letter)
    assert typed(page) == ["F", "O", "G"]


def test_half_done_work_travels_in_a_save_and_goes_with_a_reset(read):
    page = read(game(GRID.source(PAYS)))
    mark_no(page, "1 Olga")
    save = export_save(page)
    reset(page)
    assert marks(page) == {}
    import_save(page, save)
    expect(cell(page, "1 Olga")).to_have_accessible_name("1, Olga: No")


def test_back_past_a_result_finds_the_puzzle_fresh_and_undo_brings_the_work_back(read):
    page = read(game(LOCK.source(f"once {PAYS}")))
    LOCK.wrongly(puzzle_named(page))
    LOCK.check(page)
    back(page)
    assert typed(page) == [""]
    fields(page).press("ControlOrMeta+z")
    assert typed(page) == ["2959"]
    fields(page).press("ControlOrMeta+Shift+z")
    assert typed(page) == [""]


def test_on_a_phone_the_pair_is_remembered_and_undo_shows_what_it_undid(read, page):
    page.set_viewport_size({"width": 320, "height": 568})
    read(GRID.source())
    chooser = page.get_by_label("Categories")
    chooser.select_option(index=2)
    mark_no(page, "rye Piet")
    chooser.select_option(index=1)
    page.reload()
    expect(cell(page, "1 rye")).to_be_visible()
    for way, mark in (("Undo", "Not marked"), ("Redo", "No")):
        chooser.select_option(index=0)
        button(page, way).click()
        expect(cell(page, "rye Piet")).to_have_accessible_name(f"rye, Piet: {mark}")


def test_letters_that_are_the_puzzle_are_not_translated(read):
    page = read(
        SAMPLES["overlay"].source() + '{cryptogram "Read" chain "HEART" showkey}\nThe rat\n{endcryptogram}'
    )
    letters = page.locator("[data-part=cipher], [data-board] :is(dt, dd, text)")
    assert letters.count() > 60
    assert not letters.evaluate_all("all => all.filter(one => !one.closest('[translate=no]')).length")
    assert part(page, "prompt").first.evaluate("prompt => prompt.translate")


def test_a_new_move_leaves_nothing_to_redo(read, page):
    read(GRID.source())
    mark_no(page, "rye Piet")
    button(page, "Undo").click()
    expect(button(page, "Redo")).to_be_enabled()
    mark_no(page, "1 rye")
    expect(button(page, "Redo")).to_be_disabled()
    page.reload()
    expect(button(page, "Undo")).to_be_enabled()
    expect(button(page, "Redo")).to_be_disabled()
