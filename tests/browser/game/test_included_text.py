import pytest
from playwright.sync_api import expect
from support.game import follow, game, pick, unlock
from support.reader import assert_state, link

HALLS = {
    "start.md": "{include _lift.md}\n\n[Upstairs](landing.md)",
    "landing.md": "# Landing\n\n{include _lift.md}",
    "_lift.md": """
        {lock "The lift" code "12"}
        It hums.
        {endlock}
        {reveal "Read the notice"}
        Four persons.
        {endreveal}
        """,
}


@pytest.mark.parametrize("story", [HALLS, game(HALLS)], ids=["book", "game"])
def test_a_puzzle_and_a_reveal_have_one_result_wherever_they_show(read, story):
    page = read(story)
    unlock(page, "12")
    pick(page, "Read the notice")
    follow(page, "Upstairs")
    expect(page.get_by_role("heading", name="Landing")).to_be_visible()
    assert_state(page, "solved")
    expect(page.get_by_text("Four persons.")).to_be_visible()


def test_a_once_choice_is_gone_everywhere(read):
    page = read({**HALLS, "_lift.md": '{choice "Ride" to landing.md once}'})
    follow(page, "Ride")
    expect(page.get_by_role("heading", name="Landing")).to_be_visible()
    expect(link(page, "Ride")).to_have_count(0)
