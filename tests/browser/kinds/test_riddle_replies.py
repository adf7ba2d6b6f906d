from playwright.sync_api import expect
from support.reader import assert_state, part

RIDDLE = """
    {{riddle "What am I?" {options}}}
    I shrink while I give light.
    {{answer "candle"}}
    {{wrong "moon" "crescent" "The moon grows *back*."}}
    {{wrong "match" "Too brief."}}
    {{endriddle}}
    """


def answer(page, text):
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")


def test_each_near_miss_gets_its_own_reply_every_time(read):
    page = read(RIDDLE.format(options=""))
    feedback = part(page, "feedback")
    expect(page.get_by_text("Too brief.")).to_be_hidden()
    for text, reply in [
        ("The Moon!", "The moon grows back."),
        ("match", "Too brief."),
        ("torch", ""),
        ("crescent", "The moon grows back."),
    ]:
        answer(page, text)
        expect(feedback).to_have_text(f"Try again {reply}")
    expect(feedback.locator("em")).to_have_text("back")

    page.keyboard.type("s")
    expect(feedback).to_be_empty()
    answer(page, " a CÁNDLE. ")
    assert_state(page, "solved")


def test_a_near_miss_comes_before_another_spelling_or_notation_of_the_answer(read):
    riddle = """
        {riddle "Was?"}
        {answer "Schlüssel" "Goethe" 0.5}
        {wrong "1/2" "Göthe" "Fast."}
        {endriddle}
        """
    page = read({"story.yaml": "language: de", "start.md": riddle})
    for text in ("½", "Göthe"):
        answer(page, text)
        expect(part(page, "feedback")).to_contain_text("Fast.")
    answer(page, "Schluessel")
    assert_state(page, "solved")


def test_a_final_near_miss_still_gets_its_reply(read):
    page = read(RIDDLE.format(options="once"))
    answer(page, "match")
    assert_state(page, "failed")
    expect(part(page, "feedback")).to_have_text("That is not right. Too brief.")
