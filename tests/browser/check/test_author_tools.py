"""The panel and the report that only `ssg serve` has."""

import textwrap

import pytest
from playwright.sync_api import expect
from support.game import assert_accessible_now, assert_at, back, game, reset, settings, stage, unlock
from support.kinds import SAMPLES, chosen_item, puzzle_named
from support.reader import assert_chapter, assert_state, button, link, order_puzzle, paragraphs
from support.rooms import FILES, room

CHAPTERS = {
    "start.md": """
        # The gate

        {lock "The padlock" code "4711" set game:coins += 5}
        {choice "Go down" to cellar.md set game:coins += DICE(1; 6)}
        {endlock}
        """,
    "cellar.md": '# The cellar\n\n{choice "Pay" to home.md if game:coins < 11}',
    "home.md": "---\nending: win\n---\n# Home",
}
VARIABLES = ("coins: 0", "lamp: false", "name: nobody", "oil: {type: percent, start: 5}")
STORY = game(CHAPTERS, *VARIABLES, autostart=False)


@pytest.fixture
def tools(serve, page):
    """Previews a story, and opens its panel."""

    def tools(files=STORY, path=""):
        page.goto(serve(files).rstrip("/") + "/" + path)
        panel = page.get_by_role("complementary", name="Author tools")
        panel.get_by_text("Author tools").click()
        expect(panel).not_to_contain_text("Playing every route")
        return panel

    return tools


def press(panel, row, name):
    button(panel.locator("p", has_text=row), name).click()


def jump(panel, chapter):
    panel.get_by_label("Jump to").select_option(chapter)
    button(panel, "Go").click()


@pytest.mark.sweep
def test_jump_and_edit_variables(tools, page):
    panel = tools()
    panel.get_by_label("Jump to").press("ArrowDown")
    expect(panel.get_by_label("Jump to")).not_to_have_value("start")
    assert_chapter(page, "start")
    jump(panel, "cellar")
    assert_at(page, "cellar", coins=0)
    expect(link(page, "Pay")).to_be_visible()
    panel.get_by_label("game:lamp").select_option("true")
    for name, text in {"name": "Ada", "oil": "250", "coins": "11"}.items():
        panel.get_by_label(f"game:{name}").fill(text)
        page.keyboard.press("Enter")
    assert_at(page, "cellar", coins=11, lamp=True, name="Ada", oil=100)
    expect(link(page, "Pay")).to_be_hidden()
    back(page)
    expect(panel.get_by_label("game:coins")).to_have_value("0")
    assert_accessible_now(page)


def test_solve_and_reset_a_game_puzzle(tools, page):
    panel = tools()
    press(panel, "The padlock", "Solve")
    assert_at(page, "start", coins=5)
    expect(link(page, "Go down")).to_be_visible()
    press(panel, "The padlock", "Reset")
    assert_state(page, "open")
    expect(link(page, "Go down")).to_be_hidden()
    unlock(puzzle_named(page, "The padlock"), "4711")
    assert_state(page, "solved")
    assert_at(page, "start", coins=5)


@pytest.mark.sweep
def test_reset_undoes_what_the_puzzle_set_and_nothing_else(tools, page):
    source = """
        {lock "The chest" code "1" set game:coins += DICE(1; 6)}
        {endlock}

        {lock "The shed" code "3" set game:lamp = true}
        {endlock}

        {lock "The safe" code "2" once set game:coins += 100 fail set game:oil -= 1}
        {endlock}
        """
    panel = tools(game(source, *VARIABLES))
    press(panel, "The shed", "Solve")
    press(panel, "The chest", "Solve")
    unlock(puzzle_named(page, "The safe"), "9")
    assert_at(page, "start", lamp=True, oil=4)
    for _ in range(2):
        press(panel, "The safe", "Solve")
    page.reload()
    for puzzle in ("The chest", "The shed", "The chest"):
        press(panel, puzzle, "Reset")
    assert_at(page, "start", coins=100, lamp=False, oil=5)


@pytest.mark.sweep
def test_solve_and_reset_a_plain_puzzle_of_every_kind(tools, page):
    plain = {kind: sample for kind, sample in SAMPLES.items() if not sample.variables}
    panel = tools("\n".join(sample.source(prompt=kind) for kind, sample in plain.items()))
    for kind in plain:
        for name, state in (("Solve", "solved"), ("Reset", "open")):
            press(panel, kind, name)
            assert_state(puzzle_named(page, kind), state)


def test_solve_and_reset_a_use(tools, page):
    panel = tools(SAMPLES["use"].game(SAMPLES["use"].source()))
    for name, state, chosen in (("Solve", "solved", ["crowbar"]), ("Reset", "open", [])):
        press(panel, "The trial", name)
        assert_state(page, state)
        assert chosen_item(puzzle_named(page)) == chosen


def test_jump_in_a_book(tools, page):
    panel = tools({"1.md": "One.", "2.md": "Two.", "3.md": "Three."})
    jump(panel, "3")
    assert_chapter(page, "3")


def test_replay_from_the_panel(tools, page):
    panel = tools()
    press(panel, "the ending home", "Replay")
    assert_chapter(page, "home")
    press(panel, "stuck in", "Replay")
    assert_at(page, "cellar", coins=11)
    back(page)
    assert_at(page, "start", coins=5)


@pytest.mark.parametrize("has_begun", [True, False], ids=["in a game", "before one"])
@pytest.mark.sweep
def test_the_author_can_return_from_replays(tools, page, has_begun):
    start = textwrap.dedent(CHAPTERS["start.md"]) + order_puzzle(prompt="Sizes")
    panel = tools({**STORY, "start.md": start})
    expect(button(panel, "Return to my game")).to_be_hidden()
    press(panel, "Sizes", "Solve")
    if has_begun:
        press(panel, "The padlock", "Solve")
    press(panel, "the ending home", "Replay")
    press(panel, "stuck in", "Replay")
    page.reload()
    assert_at(page, "cellar", coins=11)
    button(panel, "Return to my game").click()
    for _ in range(2):
        assert_at(page, "start", coins=5 * has_begun)
        assert_state(puzzle_named(page, "Sizes"), "solved")
        expect(panel.get_by_label("Jump to")).to_be_visible()
        expect(button(panel, "Return to my game")).to_be_hidden()
        page.reload()


def test_a_replay_forgets_plain_puzzles_that_its_route_does_not_solve(tools, page):
    chapters = {
        "start.md": '{order "Sizes" once}\nDinghy\nTrawler\nLiner\n{success}\n[Board](deck.md)\n{endorder}',
        "deck.md": "---\nending: win\n---\nAboard.",
    }
    panel = tools(game(chapters))
    press(panel, "the ending deck", "Replay")
    assert_chapter(page, "deck")
    press(panel, "plain-gate in", "Replay")
    assert_chapter(page, "start")
    expect(link(page, "Board")).to_be_hidden()


@pytest.mark.parametrize("folder", ["", "old mill/"], ids=["story", "shelf"])
@pytest.mark.sweep
def test_replay_from_the_report(tools, page, folder):
    files = {folder + name: text for name, text in STORY.items()}
    if folder:
        files |= {
            "a/start.md": "Another.",
            "a/story.yaml": settings(id="22222222-2222-4222-8222-222222222222"),
        }
    panel = tools(files, folder)
    press(panel, "the ending home", "Replay")
    assert_chapter(page, "home")
    link(panel, "Story map and report").click()
    link(page.locator(".finding", has_text="[stuck]"), "Replay").click()
    assert_at(page, "cellar", coins=11)
    assert "route=" not in page.url
    page.reload()
    assert_at(page, "cellar", coins=11)


def test_a_shelf_lists_its_reports(serve, page):
    page.goto(serve({f"mill/{name}": text for name, text in STORY.items()}).rstrip("/") + "/_author/")
    link(page, "Market day").click()
    expect(page.locator("[data-verdict]")).to_have_text("failed")


def test_a_build_has_none_of_it(project):
    html = project.build(STORY)
    assert [word for word in ("Author tools", "data-tools", "_author", "replayRoute") if word in html] == []
    assert not (project.page.parent / "_author").exists()


@pytest.mark.sweep
def test_the_authors_game_outlasts_a_reset_between_two_replays(tools, page):
    panel = tools()
    jump(panel, "cellar")
    panel.get_by_label("game:coins").fill("7")
    page.keyboard.press("Enter")
    button(panel, "Replay").first.click()
    reset(page)
    button(panel, "Replay").first.click()
    button(panel, "Return to my game").click()
    assert_at(page, "cellar", coins=7)


@pytest.mark.sweep
def test_solve_opens_the_spot_that_a_puzzle_is_in_or_says_that_it_is_hidden(tools, page):
    locks = [f'{{lock "{name}" code "1"}}\n{name} opens.\n{{endlock}}' for name in ("The box", "The safe")]
    start = FILES["start.md"].replace("Only a pin.", f"{locks[0]}\n{{if game:key}}\n{locks[1]}\n{{endif}}")
    panel = tools(room({"start.md": start}))
    press(panel, "The box", "Solve")
    expect(page.get_by_text("The box opens.")).to_be_in_viewport()
    press(panel, "The safe", "Solve")
    expect(page.get_by_text("That puzzle is hidden at present")).to_be_visible()


@pytest.mark.parametrize("window", [(390, 700), (1280, 720)])
@pytest.mark.sweep
def test_the_panel_leaves_the_story_and_the_notebook_clear(tools, page, window):
    page.set_viewport_size(dict(zip(("width", "height"), window, strict=True)))
    panel = tools(room({"_notes.md": paragraphs(), "start.md": f"{FILES['start.md']}\n{paragraphs()}"}))
    page.evaluate("scrollTo(0, 1e6)")
    covered = [stage(page)]
    if window[0] > 1000:
        button(page, "Notebook").click()
        covered.append(page.get_by_role("dialog"))
    for box in (one.bounding_box() for one in covered):
        assert box["y"] + box["height"] <= panel.bounding_box()["y"]
