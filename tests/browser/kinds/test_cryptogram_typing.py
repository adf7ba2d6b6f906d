import pytest
from playwright.sync_api import expect
from support.game import assert_fits
from support.kinds import fields, press, typed
from support.reader import assert_state, button, centre


@pytest.fixture
def cipher(read):
    """Opens a cryptogram, with the cursor in its first open cell."""

    def cipher(message="Feed the hens.", options="", files=None):
        page = read(
            {"start.md": f'{{cryptogram "Decode" {options}}}\n{message}\n{{endcryptogram}}', **(files or {})}
        )
        page.locator("[data-symbol]:not([readonly])").first.click()
        return page

    return cipher


def guesses(page):
    return "".join(guess or "_" for guess in typed(page))


def assert_cursor(page, index):
    expect(fields(page).nth(index)).to_be_focused()


def test_a_letter_fills_every_cell_of_its_symbol_and_the_highlight_moves_on_by_one(cipher):
    page = cipher()
    page.keyboard.type("fe")
    assert guesses(page) == "FEE___E_E__"
    assert_cursor(page, 2)
    page.keyboard.type("7 .")
    assert guesses(page) == "FEE___E_E__"
    assert_cursor(page, 2)
    page.keyboard.type("o")
    assert guesses(page) == "FOO___O_O__"
    assert_cursor(page, 3)
    press(page, "End")
    assert_cursor(page, 10)
    press(page, "Home")
    assert_cursor(page, 0)


def test_the_manuals_message_is_typed_as_it_reads_and_a_key_too_many_changes_nothing(cipher):
    page = cipher("Meet me under the clock.", 'shift 3 showkey given "E"')
    page.keyboard.type("meet me under")
    assert guesses(page) == "MEETMEUNDERT_E_____"
    page.keyboard.type(" the clock. x")
    assert guesses(page) == "MEETMEUNDERTHECLOCK"
    assert_cursor(page, 18)
    press(page, "ArrowLeft", "x")
    assert guesses(page) == "MEETMEUNDERTHECLOCX"
    assert_state(page, "open")
    press(page, "Backspace")
    assert guesses(page) == "MEETMEUNDERTHECLOC_"
    press(page, "k", "Enter")
    assert_state(page, "solved")


def test_a_space_changes_nothing(cipher):
    page = cipher("The treasure", 'given "ET"')
    page.keyboard.type("he ")
    assert guesses(page) == "THET_E____E"
    assert_cursor(page, 3)


def test_tab_jumps_to_the_next_empty_cell_and_leaves_after_the_last(cipher):
    page = cipher("Meet me")
    press(page, "m", "e", "Tab")
    assert_cursor(page, 3)
    press(page, "t", "Tab")
    expect(button(page, "Check answer")).to_be_focused()


@pytest.mark.parametrize("by", ["keys", "button", "button after a reload"])
@pytest.mark.sweep
def test_undo_puts_the_highlight_back(cipher, by):
    page = cipher("Meet me under")
    page.keyboard.type("meet me ux")
    if "reload" in by:
        page.reload()
    if by == "keys":
        press(page, "Control+z")
    else:
        button(page, "Undo").click()
    assert_cursor(page, 7)
    page.keyboard.type("nder")
    assert guesses(page) == "MEETMEUNDER"


def test_backspace_empties_the_cell_just_typed_or_the_one_that_was_chosen(cipher):
    page = cipher("Meet me")
    for key, shown in zip("meex", ("M___M_", "MEE_ME", "MEE_ME", "MEEXME"), strict=True):
        press(page, key)
        assert guesses(page) == shown
    press(page, "Backspace")
    assert guesses(page) == "MEE_ME"
    assert_cursor(page, 3)
    fields(page).nth(4).click()
    press(page, "Backspace")
    assert guesses(page) == "_EE__E"
    assert_cursor(page, 4)


def test_the_arrows_move_by_row(cipher):
    page = cipher("Old owls\nfly low")
    for key, index in [("ArrowRight", 1), ("ArrowDown", 8), ("ArrowDown", 8), ("ArrowUp", 1)]:
        press(page, key)
        assert_cursor(page, index)


def test_a_letter_used_for_two_symbols_is_flagged_until_mended(cipher):
    page = cipher()
    flagged = page.locator('[aria-invalid="true"]')
    warning = page.get_by_text("Used more than once")
    page.keyboard.type("ff")
    expect(flagged).to_have_count(5)
    expect(warning).to_have_text("Used more than once: F")
    press(page, "ArrowLeft", "e")
    expect(flagged).to_have_count(0)
    expect(warning).to_be_hidden()


def test_given_letters_are_filled_in_and_stay(cipher):
    page = cipher(options='given "EH"')
    assert guesses(page) == "_EE__HEHE__"
    fields(page).nth(1).click()
    press(page, "x")
    assert_cursor(page, 2)
    press(page, "Backspace", "Delete", "ArrowLeft")
    assert guesses(page) == "_EE__HEHE__"
    assert_cursor(page, 0)
    press(page, *"feedthehens", "Enter")
    assert_state(page, "solved")


def test_on_a_phone_a_word_breaks_only_where_its_cells_would_be_too_narrow_to_press(cipher, page):
    message = "Seven uncharacteristically courageous foxes sat by the well"
    page.set_viewport_size({"width": 320, "height": 640})
    cipher(message)
    boxes = fields(page).evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().toJSON())")
    assert all(0 <= box["left"] <= box["right"] - 24 <= 296 for box in boxes)
    cells = iter(boxes)
    assert [len({next(cells)["top"] for _ in word}) for word in message.split()] == [1, 2, 1, 1, 1, 1, 1, 1]
    assert_fits(page)


def compose(session, text):
    session.send(
        "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
    )


def test_a_phone_keyboard_that_sends_no_keys(cipher):
    page = cipher()
    session = page.context.new_cdp_session(page)
    for letter in "feed":
        session.send("Input.insertText", {"text": letter})
    assert guesses(page) == "FEED__E_E__"
    for letter in "thehens":
        compose(session, letter)
    assert guesses(page) == "FEEDTHEHENS"
    press(page, "Enter")
    assert_state(page, "solved")


def test_an_accent_composed_before_its_letter(cipher):
    page = cipher("Élan")
    session = page.context.new_cdp_session(page)
    compose(session, "^")
    assert_cursor(page, 0)
    session.send("Input.insertText", {"text": "ê"})
    assert guesses(page) == "E___"
    assert_cursor(page, 1)


def test_cyrillic(cipher):
    page = cipher("Кот спит", files={"story.yaml": "language: ru"})
    page.keyboard.type("qкот")
    assert guesses(page) == "КОТ___Т"
    page.keyboard.type("спит\n")
    assert_state(page, "solved")


@pytest.mark.parametrize("language", ["he", "en"])
def test_hebrew_runs_right_to_left_and_takes_final_forms(cipher, language):
    page = cipher("שלום מלך", files={"story.yaml": f"language: {language}"})
    across = [centre(field)[0] for field in fields(page).all()]
    assert across == sorted(across, reverse=True)
    press(page, "ArrowLeft")
    assert_cursor(page, 1)
    press(page, "ArrowRight")
    page.keyboard.type("שלום מלך\n")
    assert_state(page, "solved")


def test_a_latin_message_runs_left_to_right_in_a_hebrew_story(cipher):
    page = cipher(files={"story.yaml": "language: he"})
    across = [centre(field)[0] for field in fields(page).all()]
    assert across == sorted(across)
