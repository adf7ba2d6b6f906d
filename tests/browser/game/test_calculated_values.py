import re

from playwright.sync_api import expect
from support.game import assert_at, assert_reads, back, follow, game, pick, stage, unlock, value
from support.reader import assert_state, button, part


def test_show_follows_the_values(read):
    start = (
        '# Till\n\nHalf is {show game:coins / 2}.\n\n{reveal "Sing" set game:coins += 5}\nLa.\n{endreveal}'
    )
    page = read(game(start))
    assert_reads(page, "Till Half is 5. Sing")
    pick(page, "Sing")
    assert_reads(page, "Till Half is 7.5. Sing La.")


def test_visits_are_counted_and_those_of_an_older_save_count_as_one(read, project):
    def story(line):
        return game({"start.md": f"# Gate\n\n{line}\n\n[In](inn.md)", "inn.md": "[Out](start.md)"})

    page = read(story("Rain."))
    follow(page, "In", "Out", "In", "Out")
    project.build(story('Been {show VISITS("inn")}.'))
    page.reload()
    assert_reads(page, "Gate Been 1. In")
    follow(page, "In", "Out")
    page.reload()
    assert_reads(page, "Gate Been 2. In")
    back(page)
    back(page)
    assert_reads(page, "Gate Been 1. In")


def test_a_number_is_asked_for_within_its_range(read):
    page = read(game('{ask "Which room?" into game:room}', "room: {type: number, start: 1, min: 1, max: 40}"))
    field = page.get_by_label("Which room?")
    expect(field).to_have_accessible_description("A whole number from 1 to 40.")
    for refused in ("41", "2.5", "many"):
        field.fill(refused)
        field.press("Enter")
        expect(field).to_have_attribute("aria-invalid", "true")
        assert_at(page, "start", room=1)
    field.fill("12")
    field.press("Enter")
    assert_at(page, "start", room=12)
    expect(field).not_to_have_attribute("aria-invalid", "true")
    field.fill("99")
    field.press("Enter")
    back(page)
    expect(field).to_have_value("1")
    expect(field).not_to_have_attribute("aria-invalid", "true")


def test_a_lock_takes_a_rolled_code_and_replies_to_a_wrong_one(read):
    start = """
        {set game:pin = RANDOM(1000; 9999)}
        {lock "The safe" code "{game:pin}"}
        {wrong "0000" "Too easy."}
        {success}
        It swings open.
        {endlock}
        """
    page = read(game(start, "pin: 0"))
    unlock(page, "0000")
    expect(part(page, "feedback")).to_have_text(re.compile("Try again.*Too easy."))
    unlock(page, str(value(page, "pin")))
    assert_state(page, "solved")
    page.reload()
    assert_state(page, "solved")


def test_a_riddle_takes_its_answer_from_a_value(read):
    start = '{ask "Name?" into game:name}\n\n{riddle "Who goes there?"}\n{answer "{game:name}"}\n{endriddle}'
    page = read(game(start, "name: Kit"))
    page.get_by_label("Name?").fill("Zoë")
    riddle = stage(page).get_by_role("group", name="Who goes there?")
    for answer, state in [("Kit", "open"), ("zoë", "solved")]:
        riddle.get_by_role("textbox").fill(answer)
        button(riddle, "Check answer").click()
        assert_state(riddle, state)
