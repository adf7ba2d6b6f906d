from playwright.sync_api import expect
from support.game import back, follow, game, stage, value
from support.reader import button

CARDS = "{draw}\n" + "".join(f"{{option}}\nCard {number}.\n" for number in range(6)) + "{enddraw}\n"


def test_a_draw_is_made_on_arrival_and_never_by_reload_or_back(read):
    page = read(game(CARDS * 15 + '{choice "Deal again" to start.md}'))
    cards = stage(page).get_by_text("Card").filter(visible=True)
    expect(cards).to_have_count(15)
    first = cards.all_inner_texts()
    page.reload()
    expect(cards).to_have_text(first)
    follow(page, "Deal again")
    expect(cards).to_have_count(15)
    assert cards.all_inner_texts() != first
    back(page)
    expect(cards).to_have_text(first)


def test_a_roll_is_not_repeated_by_reload_or_forward(read):
    start = '{choice "Roll" to end.md set game:coins = RANDOM(100; 1000000000)}'
    page = read(
        game({"start.md": start, "end.md": "{set game:coins += DICE(3; 100)}\nYou have {game:coins}."})
    )
    follow(page, "Roll")
    rolled = value(page, "coins")
    assert rolled > 100
    page.reload()
    expect(stage(page)).to_contain_text(f"You have {rolled}.")
    page.go_back()
    expect(stage(page)).to_contain_text("Roll")
    page.go_forward()
    expect(stage(page)).to_contain_text(f"You have {rolled}.")


def test_chat_puts_me_on_the_other_side_and_follows_the_state(read):
    source = """
        {chat me "Kit"}
        Baker: Noon: not later.
        Kit: I have {game:coins}.
        {if game:coins > 10}
        Baker: Plenty.
        {endif}
        {endchat}
        {reveal "Sing" set game:coins += 5}
        Applause.
        {endreveal}
        """
    page = read(game(source))
    theirs, mine = page.get_by_text("Noon: not later."), page.get_by_text("I have 10.")
    left, right = theirs.bounding_box(), mine.bounding_box()
    assert left["x"] + left["width"] < right["x"]
    expect(page.get_by_text("Plenty.")).to_be_hidden()
    button(page, "Sing").click()
    expect(page.get_by_text("I have 15.")).to_be_visible()
    expect(page.get_by_text("Plenty.")).to_be_visible()
