from playwright.sync_api import expect
from support.game import announcement, assert_at, assert_reads, back, follow, game, pick, reset, stage
from support.reader import button, link, paragraphs, scroll_position

NOTES = {
    "notes.md": '[Map](map.md)\n\n{choice "Close" return}',
    "map.md": '{choice "Fold" return set game:coins += 100}',
}


def test_a_once_choice_is_gone_until_back_or_reset(read):
    page = read({"start.md": '{choice "Search" to desk.md once}', "desk.md": "[Stand up](start.md)"})
    follow(page, "Search", "Stand up")
    page.reload()
    assert_at(page, "start")
    expect(page.get_by_text("Search")).to_be_hidden()
    back(page)
    back(page)
    follow(page, "Search")
    reset(page)
    expect(link(page, "Search")).to_be_visible()


def test_an_id_is_known_to_solved_and_outlasts_rewording(read, project):
    def story(ask, lift):
        start = f"""
            # Lodge
            {{if SOLVED("dog")}}Asked.{{endif}} {{if SOLVED("mat")}}Lifted.{{endif}}

            {{reveal "{lift}" id "mat"}}
            Dust.
            {{endreveal}}
            {{fork}}
            {{option "{ask}" once id "dog"}}
            {{option "Wait"}}
            {{endfork}}
            {{choice "Again" to start.md}}
            """
        return game(start)

    page = read(story("The dog", "Lift"))
    assert_reads(page, "Lodge Lift The dog Wait")
    pick(page, "Lift", "The dog")
    follow(page, "Again")
    project.build(story("The hound", "Raise"))
    page.reload()
    assert_reads(page, "Lodge Asked. Lifted. Raise Dust. Wait")


def test_return_finds_draws_and_forks_as_they_were_left(read):
    options = "".join(f"{{option}}\nCard {number}.\n" for number in range(50))
    start = f"""{{set game:coins += 1}}
{{draw}}
{options}{{enddraw}}
{{fork}}
{{option "Sit"}}
You sit.
{{endfork}}
{{fork}}
{{option "Read" to notes.md}}
{{option "Doze"}}
{{endfork}}"""
    page = read(game({"start.md": start, **NOTES}))
    pick(page, "Sit")
    as_left = stage(page).inner_text()
    follow(page, "Read", "Map", "Fold")
    assert_at(page, "start", coins=111)
    assert_reads(page, as_left)
    expect(button(page, "Doze")).to_be_enabled()
    back(page)
    assert_at(page, "map", coins=11)


def test_return_keeps_the_last_reply_and_the_place_on_the_page(read):
    start = f"""{paragraphs()}
{{fork}}
{{option "Ask" once}}
“No.”
{{option "Read" to notes.md}}
{{endfork}}
{{goto start.md}}"""
    page = read(game({"start.md": start, **NOTES}))
    pick(page, "Ask")
    link(page, "Read").scroll_into_view_if_needed()
    as_left, position = stage(page).inner_text(), scroll_position(page)
    assert "“No.”" in as_left
    assert position > 500
    follow(page, "Read", "Close")
    assert_reads(page, as_left)
    assert scroll_position(page) == position
    expect(announcement(page)).to_be_empty()
    page.reload()
    assert_reads(page, as_left)


def test_return_is_hidden_with_nowhere_to_go(read):
    page = read(game({"start.md": '# Menu\n\n{choice "Close" return}\n[On](inn.md)', "inn.md": "Ale."}))
    assert_reads(page, "Menu On")
