"""A pupil's record, their result, and what their teacher reads of it."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from support.game import assert_fits, back, follow, game, game_button, load, reset, save_as
from support.kinds import DIETS, puzzle_named
from support.pupils import (
    QUIZ,
    answer,
    assert_result,
    hand_in,
    marked_with,
    next_pupil,
    read_results,
    result,
    turn_page,
)
from support.reader import assert_accessible, assert_chapter, assert_state, button


def test_a_class_on_one_computer_gets_the_marks_that_were_worked_out_by_hand(project, read):
    page, codes = read(QUIZ), []

    # Everything right, with a hint and a reload.
    button(puzzle_named(page, "Young frog"), "Hint").click()
    answer(page, "Young frog", "Tadpole")
    answer(page, "Legs", "4", "6")
    page.reload()
    turn_page(page)
    answer(page, "Diets", DIETS)
    answer(page, "Fliers", "Gnat", "Mayfly")
    turn_page(page)
    assert_result(page, 8, 8)
    expect(page.get_by_text("You won")).to_have_count(0)
    codes.append(hand_in(page, "Pupil A"))
    next_pupil(page)

    # Slips that are put right too late, and Back after a question that has one try.
    assert_chapter(page, "1")
    assert_state(puzzle_named(page, "Young frog"), "open")
    answer(page, "Young frog", "newt")
    page.reload()
    assert_state(answer(page, "Young frog", "tadpole"), "solved")
    answer(page, "Legs", "4", "8")
    turn_page(page)
    answer(page, "Diets", DIETS | {"Owl": "gravel"})
    assert_state(answer(page, "Fliers", "Gnat", "Mayfly", "Snail"), "failed")
    back(page)
    assert_state(answer(page, "Fliers", "Gnat", "Mayfly"), "solved")
    turn_page(page)
    page.reload()
    assert_result(page, 4, 8)
    expect(result(page)).to_contain_text("You have not passed.")
    expect(page.get_by_label("Your name", exact=True)).to_have_value("")
    codes.append(hand_in(page, "Pupil B"))
    next_pupil(page)

    # An incomplete answer is no check, a save undoes nothing, and a reset is attempt 2.
    answer(page, "Legs", "4")
    answer(page, "Legs", "4", "6")
    button(save_as(page, "Before"), "Close").click()
    answer(page, "Young frog", "newt")
    load(page, "Before")
    answer(page, "Young frog", "tadpole")
    turn_page(page, 2)
    assert_result(page, 2, 8)
    codes.append(hand_in(page, "=Pupil C"))
    reset(page)
    answer(page, "Young frog", "tadpole")
    turn_page(page)
    answer(page, "Fliers", "Gnat", "Snail", "Leech")
    turn_page(page)
    expect(result(page)).to_contain_text("This is attempt 2.")
    codes.append(hand_in(page, "=Pupil C"))
    next_pupil(page)
    assert "Pupil" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "Before" not in page.evaluate("JSON.stringify(localStorage)")

    run, rows = read_results(project, "\n".join([*codes, codes[0]]))
    assert run.json == {"diagnostics": [], "results": 4}
    assert rows == [
        ["name", "attempt", "marks", "of", "percent", "1. Young frog", "2. Legs", "3. Diets", "4. Fliers"],
        ["'=Pupil C", "1", "2", "8", "25", "0", "2", "0", "0"],
        ["'=Pupil C", "2", "1", "8", "12.5", "1", "0", "0", "0"],
        ["Pupil A", "1", "8", "8", "100", "1", "2", "3", "2"],
        ["Pupil B", "1", "4", "8", "50", "0", "1", "2", "1"],
    ]
    page.goto((project.folder / "class.html").as_uri())
    for words in ("newt (2)", "Gap 2: 8 (1)", "Owl: gravel (1)", "Gnat, Mayfly, Snail (1)"):
        expect(page.get_by_text(words)).to_be_visible()


def test_a_record_survives_an_edit_and_so_do_codes_from_before_it(project, read):
    page = read(QUIZ)
    answer(page, "Young frog", "newt")
    answer(page, "Legs", "4", "6")
    turn_page(page, 2)
    before = hand_in(page, "Pupil A")

    reworded = QUIZ["1.md"].replace("Young frog", "A frog's young").replace('"tadpole"', '"polliwog"')
    added = '{riddle "New"}\n{answer "yes"}\n{endriddle}'
    project.build({"1.md": reworded.replace("{marks 2}", "{marks 4}"), "2.md": added})
    page.reload()
    assert_result(page, 4, 6)
    follow(page, "Previous", "Previous")
    assert_state(answer(page, "A frog's young", "polliwog"), "solved")
    turn_page(page, 2)
    assert_result(page, 4, 6)

    run, rows = read_results(project, before)
    assert [one["code"] for one in run.json["diagnostics"]] == ["changed-question"]
    assert rows[1] == ["Pupil A", "1", "4", "5", "80", "0", "4", ""]


@pytest.mark.sweep
def test_the_best_answer_counts_until_the_right_ones_are_shown(read):
    page = read(marked_with("{counts: best, answers: true}"))
    answer(page, "Legs", "4", "8")
    answer(page, "Legs", "3", "8")
    answer(page, "Young frog", "newt")
    answer(page, "Young frog", "tadpole")
    turn_page(page, 2)
    assert_result(page, 2, 8)
    expect(result(page).locator("li b")).to_have_text(["tadpole", "", "", ""])
    hand_in(page, "Pupil A")
    expect(result(page).locator("li b").nth(1)).to_have_text("4; 6")
    follow(page, "Previous", "Previous")
    answer(page, "Legs", "4", "6")
    turn_page(page, 2)
    assert_result(page, 2, 8)


@pytest.mark.sweep
def test_a_story_that_branches_counts_the_questions_that_were_met(read):
    def question(name):
        return f'{{riddle "{name}"}}\n{{answer "yes"}}\n{{endriddle}}\n\n[On](end.md)'

    chapters = {"left.md": question("Left"), "right.md": question("Right"), "end.md": "Over."}
    page = read({"story.yaml": QUIZ["story.yaml"], "start.md": "[L](left.md) [R](right.md)", **chapters})
    follow(page, "L")
    back(page)
    follow(page, "R")
    answer(page, "Right", "yes")
    follow(page, "On")
    assert_result(page, 1, 2)
    next_pupil(page)
    follow(page, "R", "On")
    assert_result(page, 0, 1)


@pytest.mark.sweep
def test_a_question_that_a_condition_hid_does_not_count_when_that_holds_later(read):
    bonus = '{if game:coins > 10}\n{riddle "Bonus"}\n{answer "a"}\n{endriddle}\n{endif}'
    later = '{set game:coins = 11}\n{riddle "Sure"}\n{answer "a"}\n{endriddle}'
    page = read(game({"1.md": bonus, "2.md": later, "3.md": "Done."}, extra="marking: true"))
    turn_page(page)
    answer(page, "Sure", "a")
    turn_page(page)
    assert_result(page, 1, 1)


@pytest.mark.sweep
def test_a_second_tab_shares_the_record_and_is_cleared_with_the_first(read, site):
    page = read(QUIZ)
    other = page.context.new_page()
    other.goto(site)
    answer(other, "Young frog", "newt")
    answer(page, "Young frog", "tadpole")
    turn_page(page, 2)
    assert_result(page, 0, 8)
    next_pupil(page)
    expect(puzzle_named(other, "Young frog")).to_contain_text("Marks: 1.")
    expect(puzzle_named(other, "Young frog").get_by_role("textbox")).to_have_value("")


@pytest.mark.sweep
def test_the_result_is_handed_in_on_a_phone_by_download_and_by_form(project, read):
    page = read(marked_with('{answers: true, form: "mailto:t@example.org?body={result}"}'))
    page.set_viewport_size({"width": 320, "height": 640})
    game_button(page, "Menu").click()
    expect(game_button(page, "Next pupil")).to_be_visible()
    page.keyboard.press("Escape")
    turn_page(page, 2)
    assert hand_in(page, "  ") == ""
    code = hand_in(page, "Zoë <b>")
    assert unquote(page.get_by_role("link", name="Send to your teacher").get_attribute("href")).endswith(code)
    with page.expect_download() as download:
        button(page, "Download").click()
    assert_fits(page)
    assert_accessible(page)

    assert read_results(project, {"a.txt": download.value.path().read_bytes()})[1][1][0] == "Zoë <b>"
    page.goto((project.folder / "class.html").as_uri())
    expect(page.get_by_text("Zoë <b>")).to_be_visible()
    assert_fits(page)
    assert_accessible(page)


@pytest.mark.sweep
def test_thirty_long_wrong_answers_fit_in_a_thousand_characters(project, read):
    riddles = "".join(f'{{riddle "Q{n}"}}\n{{answer "a"}}\n{{endriddle}}\n' for n in range(30))
    page = read({"story.yaml": QUIZ["story.yaml"], "1.md": riddles, "2.md": "Done."})
    for field in page.get_by_role("textbox").all():
        field.fill("間違い😀" * 40)
        field.press("Enter")
    turn_page(page)
    code = hand_in(page, "名" * 60)
    assert len(code) < 1000
    assert read_results(project, code)[1][1][:4] == ["名" * 60, "1", "0", "30"]
