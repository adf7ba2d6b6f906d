"""The preview swaps changed chapters in place, and reloads for anything more."""

from playwright.sync_api import expect
from support.game import assert_at, assert_reads, game, pick
from support.reader import labels, link, order_puzzle, rearrange


def kitchen(text):
    return f"# Kitchen\n\n{text}\n\n{order_puzzle()}\n[Leave](yard.md)"


def connected(page, address):
    page.goto(address)
    page.wait_for_function("window.LiveReload?.connector.protocol")
    page.evaluate("window.isSamePage = true")


def test_prose_is_swapped_in_place_here_and_in_other_chapters(serve, project, page):
    connected(page, serve({"start.md": kitchen("It is cold."), "yard.md": "Wet."}))
    order = rearrange(page)
    project.write({"yard.md": "Dry."})
    project.write({"start.md": kitchen("It is warm.")})
    expect(page.get_by_text("It is warm.")).to_be_visible()
    assert labels(page) == order
    link(page, "Leave").click()
    expect(page.get_by_text("Dry.")).to_be_visible()
    assert page.evaluate("window.isSamePage")


def test_an_edit_to_tags_is_swapped_in_and_takes_effect(serve, project, page):
    chapter = '{choice "Buy" to yard.md if game:coins > PRICE}\n\n{draw}\n{option}\nRain.\n{enddraw}\n'
    connected(page, serve(game({"start.md": chapter.replace("PRICE", "50"), "yard.md": "Wet."})))
    second_draw = "{draw}\n{option weight 0.000001}\nHail.\n{option weight 1000}\nSnow.\n{enddraw}"
    project.write(
        {"start.md": "[Look](yard.md)\n\n" + chapter.replace("PRICE", "5 set game:coins = 1") + second_draw}
    )
    expect(page.get_by_text("Snow.")).to_be_visible()
    link(page, "Buy").click()
    assert_at(page, "yard", coins=1)
    assert page.evaluate("window.isSamePage")


def test_a_changed_solution_reloads(serve, project, page):
    connected(page, serve({"start.md": kitchen("It is cold."), "yard.md": "Wet."}))
    project.write({"start.md": kitchen("It is cold.").replace("Pour a cup", "Drink")})
    expect(page.get_by_text("Drink.")).to_be_visible()
    assert not page.evaluate("window.isSamePage")


def test_an_edit_to_an_included_file_shows_wherever_it_is_included(serve, project, page):
    files = {"start.md": "{include _sky.md}\n\n[Leave](yard.md)", "yard.md": "# Yard\n\n{include _sky.md}"}
    connected(page, serve({**files, "_sky.md": "Rain."}))
    project.write({"_sky.md": "Snow."})
    expect(page.get_by_text("Snow.")).to_be_visible()
    link(page, "Leave").click()
    assert_reads(page, "Yard Snow. The End Reset game")
    assert page.evaluate("window.isSamePage")


def test_an_edit_to_one_chapter_of_a_shared_file_keeps_the_conversation(serve, project, page):
    story = """
        {chapter "start"}
        # Lodge
        {fork}
        {option "Knock"}
        Nobody.
        {fork}
        {option "Go"}
        You go.
        {goto yard.md}
        {endfork}
        {endfork}

        {chapter "yard"}
        # Yard
        Wet.
        """
    connected(page, serve(game({"all.md": story})))
    pick(page, "Knock")
    story = story.replace("Nobody.", "A cough.")
    project.write({"all.md": story})
    assert_reads(page, "Lodge Knock A cough. Go")
    pick(page, "Go")
    story = story.replace("Wet.", "Dry.")
    project.write({"all.md": story})
    assert_reads(page, "Go You go. Yard Dry. The End Reset game")
    project.write({"all.md": story.replace("You go.", "You run.")})
    assert_reads(page, "Go You run. Yard Dry. The End Reset game")
    assert page.evaluate("window.isSamePage")
