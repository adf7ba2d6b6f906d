"""What is particular to `use`, keypads, gaps, picks on a picture and `showwrong`."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support.game import assert_accessible_now, assert_value, back, follow, game
from support.kinds import (
    SAMPLES,
    chosen_item,
    fill_gaps,
    gap_texts,
    gaps,
    press,
    pressed_keys,
    puzzle_named,
)
from support.reader import assert_accessible, assert_state, button, paragraphs, part
from support.samples import picture


def check(puzzle, reply):
    puzzle.locator("[data-action=check]").click()
    expect(part(puzzle, "feedback")).to_have_text(reply)


@pytest.mark.sweep
def test_use_follows_the_inventory_and_remembers_what_was_used_up(read):
    source = """
        {use "Grate" item game:bar set game:bar = false fail set game:nails -= 1}
        {wrong game:nails "It bends."}
        {enduse}
        {reveal "Search" set game:bar = true set game:nails = 1}
        Tools.
        {endreveal}
        """
    items = "bar: {start: false, inventory: true, label: <b>Bar}", "nails: {type: number, inventory: true}"
    page = read(game(source, *items))
    puzzle = puzzle_named(page, "Grate")
    offered = part(puzzle, "option").filter(visible=True)
    expect(puzzle.get_by_text("You have nothing to use.")).to_be_visible()
    check(puzzle, "Finish your answer first.")
    assert_accessible_now(page)

    button(page, "Search").click()
    expect(offered).to_have_text(["<b>Bar", "nails"])
    offered.first.click()
    back(page)
    expect(offered).to_have_count(0)
    check(puzzle, "Finish your answer first.")

    button(page, "Search").click()
    offered.last.click()
    check(puzzle, "Try again It bends.")
    expect(offered).to_have_text(["<b>Bar"])
    check(puzzle, "Finish your answer first.")
    assert_value(page, "nails", 0)

    offered.click()
    check(puzzle, "That is right.")
    page.reload()
    assert_value(page, "bar", False)
    expect(offered).to_have_text(["<b>Bar"])
    assert chosen_item(puzzle) == ["<b>Bar"]


def test_a_use_that_sets_nothing_still_belongs_to_the_game(read):
    page = read(SAMPLES["use"].game(SAMPLES["use"].source()))
    SAMPLES["use"].by_pointer(page)
    check(page, "That is right.")
    back(page)
    assert_state(page, "open")


def test_a_keypad_takes_typing_replies_to_a_near_miss_and_spells_values(read):
    source = """
        {lock "Safe" code "{game:wind}↑{game:pin}" keypad "north Enter ↑ 1 2 3"}
        {wrong "↑" "Not yet."}
        {endlock}
        """
    page = read(game(source, "pin: {start: 13, min: 11, max: 13}", "wind: {options: [north], start: north}"))
    button(page, "↑").press("Enter")
    check(page, "Try again Not yet.")
    button(page, "Delete the last key").click()
    button(page, "north").click()
    press(page, "ArrowUp", "x", "1", "2", "Backspace")
    assert pressed_keys(page) == "north ↑ 1"
    check(page, "Finish your answer first.")
    button(page, "3").click()
    check(page, "That is right.")


def test_gaps_are_matched_as_riddles_are_and_give_nothing_away(read):
    page = read("""
        {gaps "Log" showwrong}
        ## At [[dawn|the sunrise]]

        | Crew | Code | Sign |
        |---|---|---|
        | **[[1200]]** | [[007|bond]] | [[a\\|b]] |
        {endgaps}
        """)
    assert "dawn" not in page.locator("[data-board]").inner_html()
    expect(page.get_by_role("cell")).to_have_count(3)
    expect(gaps(page).first).to_have_accessible_description("At …")
    assert len({round(gap.bounding_box()["width"]) for gap in gaps(page).all()}) == 1
    gaps(page).first.click()
    page.keyboard.type("Sunrise!\n1,200\n7\na|b\n")
    assert gap_texts(page) == ["Sunrise!", "1,200", "7", "a|b"]
    expect(part(page, "feedback")).to_have_text("Try again Wrong: Gap 3.")
    gaps(page).nth(2).fill("007")
    check(page, "That is right.")


def test_a_bank_lists_each_word_once_and_tells_spellings_apart(read):
    page = read(
        '{gaps "Log" bank}\n[[Its]] [[salt|oil]], [[its]] [[oil|salt|fat]].\n{decoy "it\'s"}\n{endgaps}'
    )
    words = page.get_by_role("list", name="Word bank").get_by_role("listitem")
    assert sorted(words.all_text_contents()) == ["it's", "its", "oil", "salt"]
    fill_gaps(page, "its", "oil", "it's", "salt")
    check(page, "Try again")
    fill_gaps(page, "its", "oil", "its", "salt")
    check(page, "That is right.")


@pytest.mark.parametrize(("name", "wrong"), [("match", "Owl"), ("bank", "Gap 1")])
@pytest.mark.sweep
def test_showwrong_marks_until_the_work_changes_and_for_good_after_the_only_check(read, name, wrong):
    sample = replace(SAMPLES[name], own_options=f"{SAMPLES[name].own_options} showwrong")
    page = read(sample.source() + sample.source("once", prompt="The last"))
    puzzle, last = puzzle_named(page), puzzle_named(page, "The last")
    sample.wrongly(last)
    check(last, f"That is not right. Wrong: {wrong}.")
    page.reload()
    sample.wrongly(puzzle)
    check(puzzle, f"Try again Wrong: {wrong}.")
    expect(page.locator("[data-wrong]:has([aria-invalid=true])")).to_have_count(2)
    assert_accessible(page)
    button(puzzle, "Undo").click()
    expect(puzzle.locator("[data-wrong], [aria-invalid]")).to_have_count(0)
    expect(last.locator("[data-wrong]")).to_have_attribute("data-name", wrong)


def test_several_places_on_a_picture_by_touch(project, site, new_context):
    source = """
        {pick "Where?" several showwrong on "map.svg" "A chart"}
        {option correct at 10 10 60 60}
        The bay
        {option at 40 40 20 20 because "Rocks."}
        The reef
        {option at 90 80 1 1 correct}
        The buoy
        {endpick}
        """
    project.build({"start.md": source, "map.svg": picture(600, 400)})
    page = new_context(has_touch=True, viewport={"width": 360, "height": 740}).new_page()
    page.goto(site)

    def tap(across, down):
        box = page.get_by_role("img", name="A chart").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] * across / 100, box["y"] + box["height"] * down / 100)

    tap(20, 20)
    tap(50, 50)
    check(page, "Try again Rocks. Wrong: The reef. Something is still missing.")
    expect(page.locator("[data-wrong]")).to_have_attribute("data-name", "The reef")
    tap(50, 50)
    expect(page.locator("[data-wrong]")).to_have_count(0)
    check(page, "Try again Something is still missing.")
    tap(93, 84)
    check(page, "That is right.")


def test_items_keys_and_gaps_by_touch(project, site, new_context):
    project.build(SAMPLES["use"].game("".join(SAMPLES[name].source() for name in ("use", "keypad", "gaps"))))
    page = new_context(has_touch=True, viewport={"width": 360, "height": 740}).new_page()
    page.goto(site)
    use, lock, log = page.locator("[data-puzzle]").all()

    def assert_solves(puzzle):
        puzzle.locator("[data-action=check]").tap()
        assert_state(puzzle, "solved")

    use.get_by_text("crowbar").tap()
    assert_solves(use)
    for key in "↑↑→":
        button(lock, key).tap()
    assert_solves(lock)
    for gap, text in zip(gaps(log).all(), ("dawn", "12"), strict=True):
        gap.tap()
        page.keyboard.insert_text(text)
    assert_solves(log)


def test_enter_checks_a_code_that_was_typed_on_a_keypad(read):
    page = read('{lock "A" code "41" keypad "1 2 3 4"}\n{endlock}')
    button(page, "2").press("Enter")
    page.keyboard.press("Backspace")
    page.keyboard.type("41\n")
    expect(page.locator("[data-puzzle]")).to_have_attribute("data-state", "solved")


def test_pressing_a_word_of_the_bank_fills_the_next_gap(read):
    page = read('{gaps "A" bank}\n[[Their]] dog is over [[there]], in [[their]] house.\n{endgaps}')
    for word in ("their", "there", "their"):
        page.locator("[data-word]").get_by_text(word, exact=True).click()
    button(page, "Check answer").click()
    expect(page.locator("[data-puzzle]")).to_have_attribute("data-state", "solved")


@pytest.mark.parametrize("away", [lambda page: page.reload(), lambda page: follow(page, "Away", "Return")])
def test_after_a_wrong_code_a_keypad_begins_afresh_however_long_ago_that_was(read, away):
    page = read(
        {
            "start.md": '{lock "A" code "41" keypad "1 2 3 4"}\n{endlock}\n\n[Away](b.md)',
            "b.md": "[Return](start.md)",
        }
    )
    button(page, "1").focus()
    page.keyboard.type("23\n\n")
    assert pressed_keys(page) == "2 3"
    expect(part(page, "feedback")).not_to_have_attribute("data-repeat", "2")
    away(page)
    for key in "41":
        button(page, key).click()
    check(page, "That is right.")


def test_a_full_bank_says_how_to_change_a_word(read):
    page = read('{gaps "A" bank}\nA [[red]] hen.\n{decoy "blue"}\n{endgaps}')
    advice = page.get_by_text("Every gap is full. Press a gap to change its word.")
    for word in ("blue", "red"):
        page.locator("[data-word]").get_by_text(word).click()
    expect(advice).to_be_visible()
    fill_gaps(page, "red")
    expect(advice).to_be_hidden()
    check(page, "That is right.")


def test_a_bank_shows_its_words_formatted_and_whole(read, page):
    page.set_viewport_size({"width": 320, "height": 640})
    long = "the amount of water that the air can hold when it is"
    text = f'[[$x^2$]], [[**large**]], [[{long} warm]].\n{{decoy "{long} cold"}}\n'
    text += '{decoy "<b>" "[a](b.md)" "{x}" "2*3*4" "__init__" "*a*" "a"}'
    read({"start.md": f'{{gaps "A" bank}}\n{text}\n{{endgaps}}', "story.yaml": "maths: true"})
    bank = page.get_by_role("list", name="Word bank")
    for word in (bank.locator("math"), bank.locator("strong"), bank.get_by_text("warm")):
        word.click()
    for literal in ("<b>", "[a](b.md)", "{x}"):
        expect(bank.get_by_text(literal)).to_be_visible()
    assert {"x²", "large", "2*3*4", "__init__", "*a*", "a"} <= {
        *gaps(page).first.locator("option").all_text_contents()
    }
    chosen = page.locator("[data-chosen]")
    expect(chosen.locator("math, strong")).to_have_count(2)
    expect(chosen.last).to_have_text(f"{long} warm")
    assert chosen.last.evaluate("word => word.scrollWidth <= word.clientWidth && word.offsetWidth < 320")
    check(page, "That is right.")


@pytest.mark.parametrize(("first", "mark"), [("dusk", "data-wrong"), ("", "data-lacking")])
def test_a_wrong_or_empty_gap_comes_into_view(read, first, mark):
    page = read(f'{{gaps "A" showwrong}}\nAt [[dawn]].\n{paragraphs()}By [[boat]].\n{{endgaps}}')
    fill_gaps(page, first, "boat")
    button(page, "Check answer").click()
    expect(page.locator(f"[{mark}]").get_by_label("Gap 1")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("answer", "refused", "accepted"),
    [("*3", "/3", "× 3"), ("-x", "x", "−x"), ("2(x+3)", "2x+3", "2 (x + 3)"), ("x-1", "x/1", "x - 1")],
)
def test_operators_and_brackets_count_in_a_gap(read, answer, refused, accepted):
    page = read(f'{{gaps "A"}}\nIt is [[{answer}]].\n{{endgaps}}')
    for text, reply in ((refused, "Try again"), (accepted, "That is right.")):
        fill_gaps(page, text)
        check(page, reply)


@pytest.mark.parametrize("typed", ["2.50", "5/2", "2,5"])
def test_a_value_that_is_a_number_is_matched_as_one(read, typed):
    page = read(
        game(
            '{riddle "A"}\n{answer "{game:v}" "{game:unset}"}\n{endriddle}', "v: 2.5", "unset: {type: number}"
        )
    )
    for text, reply in (("25", "Try again"), (typed, "That is right.")):
        page.get_by_role("textbox").fill(text)
        check(page, reply)
