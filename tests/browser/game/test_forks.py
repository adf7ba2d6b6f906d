import pytest
from playwright.sync_api import expect
from support.game import (
    announcement,
    assert_accessible_now,
    assert_at,
    assert_reads,
    back,
    export_save,
    follow,
    game,
    game_button,
    import_save,
    pick,
    reset,
    stage,
)
from support.reader import assert_state, button, link, paragraphs, scroll_position
from support.samples import picture

YARD = {"yard.md": "# Yard\n\nRain."}
INTERVIEW = game(
    {
        "start.md": """
            # Interview

            You have {game:coins}{if game:coins > 9}, plenty{endif}.

            {fork}
            {option "Bribe" set game:coins -= 3}
            That leaves {game:coins}.
            {fork}
            {option "Add more" set game:coins -= 5}
            Down to {game:coins}.
            {option "Stop"}
            {endfork}
            {option "Buy her off" if game:coins > 50 else "Too dear"}
            {option "Boast" if game:coins > 50}
            {option "Run" to yard.md}
            {endfork}

            She counts {game:coins}.
            """,
        **YARD,
    }
)
AT_FIRST = "Interview You have 10, plenty. Bribe Buy her off Too dear Run"
BRIBED = "Interview You have 10, plenty. Bribe That leaves 7. Add more Stop"
BRIBED_TWICE = "Interview You have 10, plenty. Bribe That leaves 7. Add more Down to 2. She counts 2."
PORTER = game(
    {
        "start.md": """
            # Porter

            He waits.

            {fork}
            {option "The key" once set game:coins -= 1}
            “Gone.” You have {game:coins}.
            {option "The dog" once}
            “Quiet.”
            {option "Go"}
            He nods at your {game:coins} coins.
            {goto yard.md}
            {endfork}

            {goto start.md}
            """,
        "yard.md": '# Yard\n\n{set game:coins = 0}\nRain.\n\n{choice "Back in" to start.md}',
    }
)


def said(page, label):
    return stage(page).get_by_text(label, exact=True).locator("visible=true")


def test_a_pick_stays_as_text_and_what_is_above_it_stays_as_it_read(read):
    page = read(INTERVIEW)
    assert_reads(page, AT_FIRST)
    expect(button(page, "Buy her off")).to_be_disabled()
    pick(page, "Bribe")
    assert_reads(page, BRIBED)
    expect(stage(page).get_by_role("button")).to_have_text(["Add more", "Stop"])
    pick(page, "Add more")
    assert_reads(page, BRIBED_TWICE)
    expect(stage(page).get_by_role("button")).to_have_count(0)


def test_a_conversation_survives_reloading_and_exporting_and_back_undoes_each_pick(read):
    page = read(INTERVIEW)
    pick(page, "Bribe", "Add more")
    page.reload()
    assert_reads(page, BRIBED_TWICE)
    saved = export_save(page)
    reset(page)
    assert_reads(page, AT_FIRST)
    import_save(page, saved)
    assert_reads(page, BRIBED_TWICE)
    back(page)
    assert_reads(page, BRIBED)
    back(page)
    assert_reads(page, AT_FIRST)
    expect(announcement(page)).to_be_empty()
    follow(page, "Run")
    assert_at(page, "yard", coins=10)


def test_nothing_above_a_pick_offers_a_move(read):
    start = """
        [Slip out](yard.md), {choice "stroll" to yard.md} or {reveal "peek"}at it{endreveal}.

        {choice "Walk out" to yard.md}
        {reveal "Search" set game:coins += 1}
        A coin.
        {endreveal}
        {ask "Name?" into game:name}
        {lock "Safe" code "12"}
        Open.
        {endlock}

        {fork}
        {option "Sit"}
        {endfork}
        """
    page = read(game({"start.md": start, **YARD}, "coins: 10", "name: Kit"))
    usable = stage(page).locator("[href], :enabled, [role=button]").locator("visible=true")
    assert usable.count() > 7
    pick(page, "Sit")
    expect(usable).to_have_count(0)
    expect(button(page, "Unlock")).not_to_have_css("opacity", "1")
    assert_accessible_now(page)
    back(page)
    assert_state(page, "open")


def test_an_empty_fork_is_passed_over_and_a_closing_choice_ends_the_page(read):
    start = """
        # Gate
        {fork}
        {option "Fly" if game:coins > 50}
        {endfork}
        No wings.
        {fork}
        {option "Pay"}
        Paid.
        {choice "Go through" to yard.md}
        {option "Beg"}
        No.
        {choice "Ride through" to yard.md if game:coins > 50}
        {endfork}
        You stay.
        """
    page = read(game({"start.md": start, **YARD}))
    assert_reads(page, "Gate No wings. Pay Beg")
    pick(page, "Pay")
    assert_reads(page, "Gate No wings. Pay Paid. Go through")
    back(page)
    pick(page, "Beg")
    assert_reads(page, "Gate No wings. Beg No. You stay.")


def test_next_and_the_end_wait_for_forks_in_a_story_without_variables(read):
    fork = '{fork}\n{option "Nod"}\nSo be it.\n{endfork}'
    page = read({"1.md": fork, "2.md": fork})
    expect(button(page, "Nod")).to_be_visible()
    expect(link(page, "Next")).to_be_hidden()
    pick(page, "Nod")
    follow(page, "Next")
    assert_at(page, "2")
    expect(stage(page).get_by_text("The End")).to_be_hidden()
    pick(page, "Nod")
    expect(stage(page).get_by_text("The End")).to_be_visible()
    expect(announcement(page)).to_contain_text("So be it. The End")


def test_a_pick_starts_a_game_that_has_not_begun(read):
    page = read(game({name: INTERVIEW[name] for name in ("start.md", "yard.md")}, autostart=False))
    pick(page, "Bribe")
    assert_reads(page, BRIBED)
    expect(said(page, "Bribe")).to_be_focused()


def test_a_double_click_picks_once(read):
    page = read(PORTER)
    button(page, "The key").dblclick()
    back(page)
    assert_reads(page, "Porter He waits. The key The dog Go")


def test_a_loop_of_topics_and_the_text_that_a_goto_carries(read):
    page = read(PORTER)
    pick(page, "The key")
    after_the_key = "He waits. The key “Gone.” You have 9. Porter He waits. The dog Go"
    assert_reads(page, after_the_key)
    assert page.get_by_role("heading", name="Porter").bounding_box()["height"] == 1
    expect(said(page, "The key")).to_be_focused()
    expect(announcement(page)).to_have_text("“Gone.” You have 9. He waits.")
    pick(page, "The dog")
    assert_reads(page, "He waits. The key “Gone.” You have 9. He waits. The dog “Quiet.” Porter He waits. Go")
    expect(said(page, "The dog")).to_be_focused()
    expect(announcement(page)).to_have_text("“Quiet.” He waits.")
    page.go_back()
    assert_reads(page, after_the_key)
    assert page.evaluate("document.activeElement !== document.body")
    pick(page, "Go")
    expect(announcement(page)).to_have_text("He nods at your 9 coins. Yard Rain.")
    page.reload()
    assert_reads(page, "Go He nods at your 9 coins. Yard Rain. Back in")
    assert_at(page, "yard", coins=0)


def test_a_screen_reader_hears_the_prose_and_not_the_controls(read):
    start = """
        {fork}
        {option "Look"}
        ![A pond](pond.svg)

        - Reeds
        - Mud
        {lock "A box" code "12"}
        Worms.
        {endlock}
        {endfork}
        What now?
        {fork}
        {option "Wade"}
        {endfork}
        """
    page = read(game({"start.md": start, "pond.svg": picture(120, 80)}))
    button(page, "Look").press("Enter")
    expect(said(page, "Look")).to_be_focused()
    expect(announcement(page)).to_have_text("A pond Reeds Mud A box What now?")
    page.keyboard.press("Tab")
    expect(page.get_by_role("textbox")).to_be_focused()


@pytest.mark.browser_context_args(viewport={"width": 360, "height": 640})
def test_each_passage_comes_into_view_on_a_phone(read):
    start = f"""{paragraphs(20)}
{{fork}}
{{option "Listen"}}
She begins.
{paragraphs(20)}
{{fork}}
{{option "Tip her" set game:coins -= 1}}
She bows.
{{endfork}}
{{option "Go" to yard.md}}
{{endfork}}
{{goto start.md}}"""
    page = read(game({"start.md": start, **YARD}))
    pick(page, "Listen")
    expect(said(page, "She begins.")).to_be_in_viewport(ratio=1)
    pick(page, "Tip her")
    expect(said(page, "She bows.")).to_be_in_viewport(ratio=1)
    expect(said(page, "Tip her")).to_be_in_viewport(ratio=1)
    page.evaluate("document.getAnimations().forEach(animation => animation.cancel())")
    change = page.locator("[data-changes] > *").bounding_box()
    assert change["y"] + change["height"] <= said(page, "Tip her").bounding_box()["y"]
    back(page)
    expect(button(page, "Tip her")).to_be_in_viewport()


def test_earlier_topics_stay_as_they_read_through_a_reload_and_a_look_at_another_page(read):
    start = """
        You have {game:coins}.
        {fork}
        {option "Haggle"}
        How much?
        {fork}
        {option "One" set game:coins -= 1}
        Done.
        {endfork}
        {option "Read the map" to map.md}
        {option "Leave" to start.md}
        {endfork}
        {goto start.md}
        """
    page = read(game({"start.md": start, "map.md": '{choice "Fold it" return}'}))
    pick(page, "Haggle", "One")
    follow(page, "Read the map", "Fold it")
    pick(page, "Haggle", "One")
    rounds = "".join(f"You have {coins}. Haggle How much? One Done. " for coins in (10, 9))
    for _ in range(2):
        assert_reads(page, f"{rounds}start You have 8. Haggle Read the map Leave")
        page.reload()
    follow(page, "Leave")
    assert_reads(page, "start You have 8. Haggle Read the map Leave")


@pytest.mark.browser_context_args(viewport={"width": 360, "height": 640})
def test_the_bars_back_is_reached_without_scrolling_and_shows_the_options_that_it_reopens(read):
    page = read(game(f'{paragraphs()}{{fork}}\n{{option "Listen"}}\n{paragraphs()}{{endfork}}'))
    pick(page, "Listen")
    page.emulate_media(reduced_motion="reduce")
    page.get_by_text("milestone 39").last.scroll_into_view_if_needed()
    page.wait_for_function(
        "new Promise(done => { const y = scrollY; setTimeout(() => done(y === scrollY), 100) })"
    )
    scrolled = scroll_position(page)
    while not game_button(page, "Back").evaluate("back => back === document.activeElement"):
        page.keyboard.press("Shift+Tab")
    assert scroll_position(page) == scrolled
    page.keyboard.press("Enter")
    expect(button(page, "Listen")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("theme", ["base", "paper", "noir", "terminal"])
@pytest.mark.sweep
def test_options_look_like_choices_and_axe_finds_nothing(read, page, theme):
    chapters = {name: INTERVIEW[name] for name in ("start.md", "yard.md")}
    chapters["start.md"] += "{goto yard.md}\n"
    read(game(chapters, extra=f"theme: {theme}"))
    look = "one => ['color', 'font', 'border', 'padding'].map(name => getComputedStyle(one)[name])"
    assert button(page, "Bribe").evaluate(look) == link(page, "Run").evaluate(look)
    assert_accessible_now(page)
    page.emulate_media(color_scheme="dark")
    pick(page, "Bribe", "Stop")
    assert_at(page, "yard")
    assert_accessible_now(page)
