from playwright.sync_api import expect
from support.game import MARKET, assert_at, back, follow, game, notices, open_saves, row
from support.reader import assert_state, button, order_puzzle, solve


def edit(page, project, files):
    project.build(files)
    page.reload()


def test_variables_may_be_added_removed_and_retyped(read, project):
    start = '{choice "On" to end.md set game:coins = 3 set game:pie = 4 set game:mule = 5}'
    page = read(game({"start.md": start, "end.md": "Done."}, "coins: 10", "pie: 0", "mule: 0"))
    follow(page, "On")
    edit(page, project, game("[On](end.md)", "coins: 20", "pie: leek", "eggs: 6"))
    assert_at(page, "end", coins=3, pie="leek", eggs=6)
    expect(row(page, "mule")).to_have_count(0)
    expect(notices(page)).to_contain_text(["no longer counts. Changed: “pie”."])
    back(page)
    assert_at(page, "start", coins=10, pie="leek", eggs=6)


def test_results_stay_with_their_puzzles_and_a_changed_one_starts_afresh(read, project):
    def puzzle(prompt, items=("One", "Two", "Three")):
        return order_puzzle(items, "set game:coins += 1", prompt=prompt)

    page = read(game(puzzle("Kept") + puzzle("Changed")))
    for prompt in ("Kept", "Changed"):
        solve(page.get_by_role("group", name=prompt), ["One", "Two", "Three"])
    edit(page, project, game(puzzle("New") + puzzle("Kept") + puzzle("Changed", ["One", "Two", "Four"])))
    for prompt, state in {"New": "open", "Kept": "solved", "Changed": "open"}.items():
        assert_state(page.get_by_role("group", name=prompt), state)
    expect(notices(page)).to_contain_text(["Changed: “Changed”. A copy is kept"])
    page.reload()
    assert_state(page.get_by_role("group", name="Kept"), "solved")
    expect(notices(page)).to_have_count(0)


def test_half_done_work_that_an_edit_undoes_is_told_of_and_kept(read, project):
    lock = '{{lock "Safe" code "{}" set game:coins += 1}}\nOpen.\n{{endlock}}'.format
    page = read(game(lock("1234")))
    page.get_by_role("textbox").fill("12")
    edit(page, project, game(lock("4321")))
    expect(notices(page)).to_contain_text(["Changed: “Safe”. A copy is kept"])
    page.reload()
    expect(page.get_by_role("textbox")).to_be_empty()
    expect(notices(page)).to_have_count(0)


def test_a_vanished_chapter_falls_back_to_the_last_step_that_remains(read, project):
    page = read(game())
    follow(page, "Pay the toll")
    button(page, "Sing").click()
    follow(page, "Buy a pie")
    (project.content / "bakery.md").rename(project.content / "stall.md")
    edit(page, project, {"square.md": MARKET["square.md"].replace("bakery", "stall")})
    assert_at(page, "square", coins=14)
    expect(notices(page)).to_contain_text(["chapter is gone"])
    expect(button(open_saves(page), "Load Earlier game")).to_be_visible()


def test_the_preview_offers_a_restart_when_a_starting_value_changes(serve, page, project):
    page.goto(serve(game()))
    follow(page, "Pay the toll")
    project.write({"square.md": MARKET["square.md"].replace("The square", "The green")})
    expect(page.get_by_role("heading", name="The green")).to_be_visible()
    expect(notices(page)).to_have_count(0)
    project.write(game(MARKET, "coins: 50"))
    expect(notices(page)).to_contain_text(["starting value"])
    expect(notices(page)).to_contain_text(["coins"])
    assert_at(page, "square", coins=9)
    button(page, "Restart").click()
    assert_at(page, "start", coins=50)
    expect(notices(page)).to_have_count(0)
