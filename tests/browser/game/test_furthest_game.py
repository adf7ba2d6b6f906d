"""However a reader leaves a game, the furthest that they got stays within reach."""

import pytest
from playwright.sync_api import expect
from support.game import (
    assert_at,
    back,
    follow,
    game,
    load,
    notices,
    open_saves,
    press_back,
    reset,
    save_as,
    unlock,
)
from support.reader import assert_chapter, button, link, paragraphs

ROAD = {
    **{
        f"{name}.md": f'# Mile {mile}\n\n{{choice "On" to {following}.md set game:coins += 1}}\n'
        f'{{choice "Rest" to {name}.md set game:coins -= 1}}'
        for mile, (name, following) in enumerate([("start", "one"), ("one", "two"), ("two", "home")])
    },
    "home.md": "---\nending: win\n---\n# Home at last",
}


def win(page):
    follow(page, "On", "On", "On")
    assert_at(page, "home", coins=13)


@pytest.fixture
def from_the_shelf(read):
    page = read({f"road/{name}": text for name, text in game(ROAD).items()})
    follow(page, "Market day")
    return page


def assert_on_the_shelf(page):
    expect(page.get_by_role("heading", name="Stories")).to_be_visible()


def test_the_bar_and_an_ending_lead_to_the_shelf(from_the_shelf):
    page = from_the_shelf
    win(page)
    for name in ("More stories", "Stories"):
        follow(page, name)
        assert_on_the_shelf(page)
        follow(page, "Market day")
        assert_at(page, "home", coins=13)


def test_a_story_by_itself_has_no_link_to_a_shelf(read):
    page = read(game(ROAD))
    win(page)
    expect(page.get_by_role("link")).to_have_count(0)


def test_leaving_by_the_browsers_back_costs_nothing(from_the_shelf):
    page = from_the_shelf
    win(page)
    for chapter in ("two", "one", "start"):
        page.go_back()
        assert_chapter(page, chapter)
        expect(button(page, "Return to “Home at last”")).to_be_visible()
    page.reload()
    assert_chapter(page, "start")
    page.go_back()
    follow(page, "Market day")
    assert_at(page, "home", coins=13)


def test_a_further_game_is_offered_on_the_next_visit(from_the_shelf):
    page = from_the_shelf
    win(page)
    for _ in range(3):
        back(page)
    follow(page, "Rest", "Stories", "Market day")
    assert_at(page, "start", coins=9)
    button(page, "Return to “Home at last”").click()
    assert_at(page, "home", coins=13)
    expect(notices(page)).to_have_count(0)


@pytest.mark.sweep
def test_no_number_of_small_detours_pushes_the_furthest_game_out(read):
    page = read(game(ROAD))
    win(page)
    for _ in range(6):
        reset(page)
        follow(page, "On")
        back(page)
        follow(page, "Rest")
    rows = open_saves(page).locator("[data-slots] > *")
    expect(rows).to_have_count(4)
    furthest = rows.filter(has_text="Your furthest game")
    expect(furthest).to_contain_text("Home at last")
    furthest.get_by_role("button", name="Load").click()
    assert_at(page, "home", coins=13)


@pytest.mark.sweep
def test_loading_two_saves_in_a_row_keeps_the_game_from_before_both(read):
    page = read(game(ROAD))
    for name in ("First", "Second"):
        follow(page, "Rest")
        button(save_as(page, name), "Close").click()
    reset(page)
    win(page)
    load(page, "First")
    load(page, "Second")
    assert_at(page, "start", coins=8)
    expect(open_saves(page).locator("[data-slots] > *").first).to_contain_text("Mile 0")
    load(page, "Before the last load")
    assert_at(page, "home", coins=13)


@pytest.mark.parametrize("undo", [reset, lambda page: [back(page) for _ in range(3)]], ids=["reset", "back"])
@pytest.mark.sweep
def test_with_nothing_left_to_undo_one_press_of_the_browsers_back_leaves(from_the_shelf, undo):
    page = from_the_shelf
    win(page)
    undo(page)
    assert_chapter(page, "start")
    press_back(page)
    assert_on_the_shelf(page)


def test_the_browsers_back_closes_a_dialog_and_undoes_nothing(read):
    page = read(game(ROAD))
    follow(page, "On", "On")
    dialog = open_saves(page)
    press_back(page)
    expect(dialog).to_be_hidden()
    page.wait_for_url("**/#two")
    assert_at(page, "two", coins=12)
    page.go_back()
    assert_at(page, "one", coins=11)


@pytest.mark.parametrize("variables", [True, False])
def test_an_address_earns_no_ending(read, variables):
    files = {"start.md": "[Row](home.md)", "home.md": ROAD["home.md"]}
    page = read(game(files, autostart=False) if variables else files, "#home")
    assert_chapter(page, "home")
    page.reload()
    expect(page.get_by_text("The End")).to_be_visible()
    expect(page.get_by_text("You won.")).to_be_hidden()
    button(page, "Start game" if variables else "Back").click()
    link(page, "Row").click()
    expect(page.get_by_text("You won.")).to_be_visible()


@pytest.mark.sweep
def test_a_win_outranks_wandering_and_wrong_guesses_take_one_place(read):
    lock = '\n{lock "Gate" code "77" fail set game:coins -= 1}\n{endlock}'
    page = read(game({**ROAD, "start.md": ROAD["start.md"] + lock}))
    win(page)
    reset(page)
    follow(page, *["Rest"] * 4)
    for guess in ("11", "22", "33", "44"):
        unlock(page, guess)
        back(page)
    rows = open_saves(page).locator("[data-slots] > *")
    expect(rows).to_contain_text(["Mile 0", "Your furthest game · Home at last"])
    expect(rows).to_have_count(2)


def test_the_browsers_back_offers_what_it_undid_and_not_a_game_that_was_given_up(from_the_shelf):
    page = from_the_shelf
    win(page)
    for _ in range(3):
        back(page)
    follow(page, "Rest", "On")
    page.go_back()
    expect(button(page, "Return to “Mile 1”")).to_be_visible()
    page.go_back()
    assert_at(page, "start", coins=10)
    press_back(page)
    follow(page, "Market day")
    assert_at(page, "one", coins=10)


@pytest.fixture
def by_a_cliff(read):
    cliff = {
        "two.md": '# Mile 2\n\n{choice "Jump" to fall.md}',
        "fall.md": "---\nending: lose\n---\n# A fall",
    }
    files = game({name: text for name, text in ROAD.items() if name != "home.md"} | cliff)
    page = read({f"road/{name}": text for name, text in files.items()})
    follow(page, "Market day", "On")
    button(save_as(page, "Early"), "Close").click()
    follow(page, "On", "Jump")
    return page


def leave_and_return(page):
    while page.locator("[data-stage]").count():
        steps = page.evaluate("JSON.stringify({ ...localStorage })")
        press_back(page)
        moved = "steps => document.querySelector('.shelf') || JSON.stringify({ ...localStorage }) !== steps"
        page.wait_for_function(moved, arg=steps)
    follow(page, "Market day")


def dismiss_after_going_back(page):
    page.go_back()
    button(page, "Dismiss").click()


@pytest.mark.parametrize(
    ("undo", "chapter"),
    [
        (lambda page: None, "two"),
        (dismiss_after_going_back, "two"),
        (back, "two"),
        (lambda page: load(page, "Early"), "one"),
    ],
    ids=["nothing", "dismiss", "back", "load"],
)
@pytest.mark.sweep
def test_a_lost_game_never_comes_back_unasked(by_a_cliff, undo, chapter):
    page = by_a_cliff
    undo(page)
    leave_and_return(page)
    assert_chapter(page, chapter)
    expect(notices(page)).to_have_count(0)
    load(page, "Before going back" if chapter == "two" else "Before the last load")
    assert_chapter(page, "fall")


def test_even_dismiss_chooses_the_place_that_going_back_led_to(from_the_shelf):
    page = from_the_shelf
    follow(page, "On")
    dismiss_after_going_back(page)
    leave_and_return(page)
    assert_at(page, "start", coins=10)
    expect(button(page, "Return to “Mile 1”")).to_be_visible()


def test_a_book_that_is_left_by_the_browsers_back_reopens_where_it_was_read(read):
    page = read({"book/story.yaml": "title: Market day", **{f"book/{name}.md": "Text." for name in "012"}})
    follow(page, "Market day", "Next", "Next")
    leave_and_return(page)
    assert_chapter(page, "2")


def test_a_reader_who_goes_back_and_reads_on_has_chosen_that_chapter(read, page, context, site):
    page.clock.install()
    follow(read({f"{name}.md": paragraphs() for name in "012"}), "Next", "Next")
    for chapter in "10":
        page.go_back()
        assert_chapter(page, chapter)
    page.clock.fast_forward(5000)
    page.evaluate("new Promise(done => { addEventListener('scroll', done); scrollBy(0, -300) })")
    page.close()
    later = context.new_page()
    later.goto(site)
    assert_chapter(later, "0")
