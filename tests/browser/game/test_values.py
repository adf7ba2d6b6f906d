import pytest
from playwright.sync_api import expect
from support.game import assert_at, assert_value, back, follow, game, game_button, stage
from support.reader import button

NAME = '{ask "Who are you?" into game:name}\n\nHello, {game:name}!\n\n[On](end.md)'
NAMING = game({"start.md": NAME, "end.md": "Bye, {game:name}!"}, "name: Kit")


def test_values_show_tidily_and_a_missing_one_shows_nothing(read):
    source = "{set game:sum = 1.1 + 2.2}\nSum {game:sum}, pin {game:pin}, tip ({game:tip})."
    page = read(game(source, "sum: 0", "pin: 007", "tip: {type: number}"))
    expect(stage(page).locator("p")).to_have_text("Sum 3.3, pin 007, tip ().")


def test_set_applies_in_order_and_only_on_arrival(read):
    hall = """
        {set game:coins += 1}
        {set game:coins = game:coins * 2 if game:coins = 11}
        [Down](#the-stairs) or [out](start.md).

        ## The stairs
        """
    page = read(game({"start.md": "[In](hall.md)", "hall.md": hall}))
    follow(page, "In")
    assert_at(page, "hall", coins=22)
    page.reload()
    follow(page, "Down", "out")
    assert_at(page, "start", coins=22)
    back(page)
    assert_at(page, "hall", coins=22)
    follow(page, "out", "In")
    assert_at(page, "hall", coins=23)


def test_a_typed_name_is_always_text(read):
    page = read(NAMING)
    name = "</script></noscript><!-- <b>*x*</b> {game:name}"
    page.get_by_label("Who are you?").fill(name)
    button(page, "Confirm").click()
    page.reload()
    expect(stage(page)).to_contain_text(f"Hello, {name}!")
    assert_value(page, "name", name)
    expect(page.locator("b")).to_have_count(0)


def test_each_answer_is_one_step_and_an_empty_one_is_none(read):
    page = read(NAMING)
    field = page.get_by_label("Who are you?")
    for name in ("Ines", "Omar", " "):
        field.fill(name)
        field.press("Enter")
    assert_value(page, "name", "Omar")
    for name in ("Ines", "Kit"):
        back(page)
        assert_value(page, "name", name)
        expect(field).to_have_value(name)
    expect(game_button(page, "Back")).to_be_disabled()


def test_typing_and_going_straight_on_keeps_the_answer(read):
    page = read(NAMING)
    page.get_by_label("Who are you?").fill("Ines")
    follow(page, "On")
    expect(stage(page)).to_contain_text("Bye, Ines!")


def test_a_click_on_a_choice_lands_though_the_typed_answer_adds_text_above_it(read):
    start = """
        {ask "Who are you?" into game:name}
        {if game:name != "Kit"}
        A stranger, then.

        The porter looks you up and down.
        {endif}
        {choice "On" to end.md}
        """
    page = read({**NAMING, "start.md": start})
    page.get_by_label("Who are you?").fill("Ines")
    follow(page, "On")
    assert_at(page, "end", name="Ines")


def test_a_dropdown_is_asked_with_its_options(read):
    source = '{ask "Which pie?" into game:pie}\n\n{if game:pie = "plum"}Sweet.{endif}'
    page = read(game(source, "pie: {type: dropdown, options: [leek, plum], start: leek}"))
    expect(page.get_by_role("option")).to_have_text(["leek", "plum"])
    page.get_by_label("Which pie?").select_option("plum")
    expect(page.get_by_text("Sweet.")).to_be_visible()
    back(page)
    expect(page.get_by_label("Which pie?")).to_have_value("leek")


@pytest.mark.browser_context_args(has_touch=True)
@pytest.mark.parametrize("press", ["tap", "click"])
def test_typing_replaces_a_prefilled_answer(read, press):
    page = read(game('{ask "Name?" into game:name}', "name: Sprocket"))
    getattr(page.get_by_label("Name?"), press)()
    page.keyboard.type("Ann\n")
    assert_value(page, "name", "Ann")
