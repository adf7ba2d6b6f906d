from playwright.sync_api import expect
from support.game import (
    announcement,
    assert_accessible_now,
    assert_at,
    assert_reads,
    back,
    follow,
    game,
    game_button,
    notices,
    pick,
    stage,
    unlock,
)
from support.reader import button, link, paragraphs

RULE = 'whenever:\n  - {if: "game:coins <= 0", to: ditch.md}'
PLACES = {"ditch.md": "# Ditch\n\n[Climb out](inn.md)", "inn.md": "# Inn\n\n[Leave](start.md)"}


def ruled(start, **more):
    return game({"start.md": start, **PLACES, **more}, extra=RULE)


def test_a_goto_passes_through_a_chapter_in_one_step(read):
    chapters = {
        "start.md": "[Pay](gate.md)",
        "gate.md": "{set game:coins -= 4}\n{goto ditch.md if game:coins < 0}\n{goto inn.md}\n"
        "{set game:coins = 99}\nUnseen.",
        "ditch.md": "Wet.",
        "inn.md": '# Inn\n\n{if VISITED("gate")}Through the gate.{endif}',
    }
    page = read(game(chapters))
    follow(page, "Pay")
    assert_at(page, "inn", coins=6)
    expect(page.get_by_text("Through the gate.")).to_be_visible()
    expect(page.get_by_role("heading", name="Inn")).to_be_focused()
    assert page.url.endswith("#inn")
    back(page)
    assert_at(page, "start", coins=10)


def test_a_goto_in_the_first_chapter_starts_the_game_elsewhere(read):
    page = read(game({"start.md": "{set game:coins += 1}\n{goto inn.md}", "inn.md": "Ale."}, autostart=False))
    assert_at(page, "inn", coins=11)
    page.reload()
    assert_at(page, "inn", coins=11)
    expect(game_button(page, "Back")).to_be_disabled()


def test_a_loop_of_gotos_cannot_be_calculated(read):
    chapters = {
        "start.md": '{choice "Spin" to wheel.md set game:coins = 1}',
        "wheel.md": "{goto wheel.md if game:coins = 1}\nStill.",
    }
    page = read(game(chapters))
    follow(page, "Spin")
    expect(notices(page)).to_contain_text(["could not calculate"])
    assert_at(page, "start", coins=10)


def test_a_rule_moves_the_reader_at_once_and_only_as_it_turns_true(read):
    page = read(ruled('{choice "Drink" to inn.md set game:coins = 0}'))
    follow(page, "Drink")
    assert_at(page, "ditch", coins=0)
    follow(page, "Climb out")
    assert_at(page, "inn", coins=0)
    page.reload()
    assert_at(page, "inn")
    back(page)
    back(page)
    assert_at(page, "start", coins=10)


def test_a_rule_fires_neither_at_an_ending_nor_on_loading(read, project):
    start = '{choice "Retire" to home.md set game:coins = 0}\n{choice "Drink" to inn.md set game:coins = 2}'
    page = read(ruled(start, **{"home.md": "---\nending: win\n---\nHome."}))
    follow(page, "Retire")
    assert_at(page, "home", coins=0)
    back(page)
    follow(page, "Drink")
    project.build({"story.yaml": game(extra=RULE.replace("<= 0", "<= 5"))["story.yaml"]})
    page.reload()
    assert_at(page, "inn", coins=2)
    expect(button(page, "Continue")).to_have_count(0)


def test_after_an_opened_passage_continue_is_the_only_way_on(read):
    start = """
        [Leave](inn.md)

        {reveal "Gamble" set game:coins = 0}
        All gone.
        {endreveal}
        {lock "The till" code "12" set game:coins = 0}
        Empty.
        {endlock}
        {choice "Walk" to inn.md}
        """
    page = read(ruled(start))
    usable = stage(page).locator("[href], :enabled").locator("visible=true")
    for open_it, text in [
        (lambda: pick(page, "Gamble"), "All gone."),
        (lambda: unlock(page, "12"), "Empty."),
    ]:
        open_it()
        expect(page.locator(":focus")).to_have_text(text)
        expect(usable).to_have_text(["Continue"])
        page.reload()
        expect(usable).to_have_text(["Continue"])
        button(page, "Continue").press("Enter")
        expect(page.get_by_role("heading", name="Ditch")).to_be_focused()
        back(page)
        back(page)
        expect(button(page, "Continue")).to_have_count(0)
        expect(link(page, "Leave")).to_be_enabled()


def test_continue_takes_the_place_of_the_next_fork(read):
    start = '# Table\n{fork}\n{option "Bet" set game:coins = 0}\nLost.\n{endfork}\n{goto start.md}'
    page = read(ruled(start))
    pick(page, "Bet")
    assert_reads(page, "Bet Lost. Table Continue")
    expect(announcement(page)).to_have_text("Lost. Continue")
    assert_accessible_now(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert_reads(page, "Ditch Climb out")


def test_continue_is_in_view_below_a_reveal_in_a_long_chapter(read):
    page = read(
        ruled(f'{{reveal "Gamble" set game:coins = 0}}\nGone.\n{{endreveal}}\n{paragraphs()}[Go](inn.md)')
    )
    pick(page, "Gamble")
    expect(page.get_by_text("Gone.")).to_be_in_viewport(ratio=1)
    expect(button(page, "Continue")).to_be_in_viewport(ratio=1)
