"""The page takes every answer that `ssg check` counts on, and offers no way that it does not."""

import pytest
from playwright.sync_api import expect
from support.game import assert_value, game, stage
from support.reader import assert_chapter, assert_state, button, link

LONG = "word " * 120 + "end"


@pytest.mark.parametrize(
    "puzzle",
    [
        f'{{riddle "Recite"}}\n{{answer "{LONG}"}}\n{{endriddle}}',
        '{riddle "Recite"}\n{answer "{game:verse}"}\n{endriddle}',
        f'{{gaps "Recite"}}\nIt goes [[{LONG}]].\n{{endgaps}}',
    ],
    ids=["riddle", "riddle with a value", "gaps"],
)
@pytest.mark.sweep
def test_a_box_has_room_for_a_long_answer(read, puzzle):
    page = read(game(puzzle, f"verse: {LONG}"))
    stage(page).get_by_role("textbox").click()
    page.keyboard.insert_text(LONG)
    page.keyboard.press("Enter")
    assert_state(page, "solved")


def test_a_keypad_takes_as_many_presses_as_its_values_need(read):
    lock = (
        '{lock "Pad" code "{game:pin} {game:pin} {game:pin}" keypad "1 2 3 4 5 6 7 8 9 0"}\nOpen.\n{endlock}'
    )
    page = read(game(lock, "pin: 123456789012345"))
    button(page, "1").focus()
    page.keyboard.type("123456789012345" * 3 + "\n")
    assert_state(page, "solved")


def test_a_phone_gets_its_whole_keyboard_for_a_code_with_a_sign(read):
    start = '{lock "Dial" code "{game:pin}"}\nOpen.\n{endlock}\n\n'
    start += '{reveal "Turn" set game:pin -= 5}\nOn.\n{endreveal}'
    page = read(game(start, "pin: 3"))
    field = stage(page).get_by_role("textbox")
    expect(field).to_have_attribute("inputmode", "numeric")
    button(page, "Turn").click()
    expect(field).to_have_attribute("inputmode", "text")


def test_a_question_takes_the_decimals_that_its_bounds_are_written_with(read):
    page = read(game('{ask "Price?" into game:price}', "price: {start: 0, min: 0.00, max: 10.00}"))
    expect(page.locator("[data-range]")).to_have_text("A number from 0 to 10, in steps of 0.01.")
    page.get_by_label("Price?").fill("2.75")
    button(page, "Confirm").click()
    assert_value(page, "price", 2.75)


def test_the_keyboard_finds_a_link_only_once_it_has_words(read):
    start = 'Go [{game:door}](hall.md).\n\n{reveal "Look" set game:door = "north"}\nA door.\n{endreveal}'
    page = read(game({"start.md": start, "hall.md": "A hall."}, 'door: ""'))
    way = stage(page).locator("a")
    way.focus()
    expect(way).not_to_be_focused()
    button(page, "Look").click()
    link(page, "north").press("Enter")
    assert_chapter(page, "hall")


def test_a_return_after_the_contents_finds_the_conversation_as_it_was(read):
    pages = {"1.md": '{fork}\n{option "Hello"}\nShe waves.\n{endfork}', "2.md": "Read.", "4.md": "Done."}
    page = read(pages | {"3.md": '# Words\n\n{choice "Go back" return}', "story.yaml": "linear: true"})
    button(page, "Hello").click()
    button(page, "Contents").click()
    link(page, "Words").click()
    link(page, "Go back").click()
    expect(page.get_by_text("She waves.")).to_be_visible()
