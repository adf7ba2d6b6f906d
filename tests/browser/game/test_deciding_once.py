"""An `{if}` that holds a command, BEFORE, and text that a `{goto}` keeps."""

import pytest
from playwright.sync_api import expect
from support.game import assert_at, assert_reads, back, follow, game, pick, stage
from support.reader import assert_chapter

AGAIN = '\n\n{choice "Again" to start.md}'
FINDING = "{if not game:key}You find a key. {set game:key = true}{else}Nothing.{endif}"


def untitled(files, *variables, extra="", **options):
    return game(files, *variables, extra=f"titles: false\n{extra}", **options)


def test_it_is_decided_in_written_order_and_stays_so_until_the_next_arrival(read):
    text = (
        f"{{if game:key}}Live.{{endif}} {FINDING}\n{{set game:n += 1}}\n"
        "{if game:key and game:n = 1}First. {set game:n += 10}{elseif true}Later.{endif}\n"
        "{show BEFORE(game:n)} to {game:n}.\n\n"
        '{reveal "Drop it" set game:key = false}\nDropped.\n{endreveal}'
    )
    page = read(untitled(text + AGAIN, "key: false", "n: 0"))
    assert_reads(page, "Live. You find a key. First. 0 to 11. Drop it Again")
    follow(page, "Again")
    page.reload()
    assert_reads(page, "Live. Nothing. Later. 11 to 12. Drop it Again")
    pick(page, "Drop it")
    assert_reads(page, "Nothing. Later. 11 to 12. Drop it Dropped. Again")
    back(page)
    back(page)
    assert_reads(page, "Live. You find a key. First. 0 to 11. Drop it Again")


def test_only_the_first_branch_that_holds_is_taken(read):
    chain = (
        "{if game:n = 0}None. {set game:n = 1}{elseif game:n = 5}Five. {set game:n = 9}"
        "{elseif game:n < 2}One. {set game:n = 5}{elseif game:n < 6}Never. {set game:n = 0}"
        "{else}Many. {set game:n += 1}{endif} {game:n}"
    )
    page = read(untitled(chain + AGAIN, "n: 0"))
    for words in ("None. 1", "One. 5", "Five. 9", "Many. 10"):
        assert_reads(page, f"{words} Again")
        follow(page, "Again")


@pytest.mark.sweep
def test_after_a_pick_it_waits_its_turn_and_a_goto_takes_its_text_along(read):
    leaving = "{if game:n > 0}\nOff you go.\n{goto end.md if game:n < 5}\nNot read.\n{endif}"
    passage = f"{FINDING}\n\n{leaving}\nYou stay.\n{{set game:n += 1}}"
    fork = f'Top.\n\n{{fork}}\n{{option "Search" silent}}\n{passage}\n{{endfork}}'
    page = read(untitled({"start.md": fork + AGAIN, "end.md": "Out."}, "key: false", "n: 0"))
    assert_at(page, "start", key=False)
    pick(page, "Search")
    assert_reads(page, "Top. You find a key. You stay. Again")
    assert page.evaluate("document.activeElement.closest('[data-chapter]') !== null")
    follow(page, "Again")
    pick(page, "Search")
    assert_at(page, "end", n=1)
    expect(stage(page)).to_contain_text("Nothing. Off you go. Out.", use_inner_text=True)


@pytest.mark.sweep
def test_only_a_goto_with_keep_takes_text_along_on_arrival(read):
    hall = "Above.\n{goto a.md keep if game:n = 1}\nBetween.\n{set game:n += 1}\n{goto b.md}"
    files = {"start.md": "[In](hall.md)", "hall.md": hall, "a.md": "A.", "b.md": "B. [In](hall.md)"}
    page = read(untitled(files, "n: 0"))
    follow(page, "In")
    assert_reads(page, "B. In")
    follow(page, "In")
    page.reload()
    assert_at(page, "a", n=1)
    expect(stage(page)).to_contain_text("Above. A.", use_inner_text=True)
    back(page)
    assert_chapter(page, "b")


@pytest.mark.sweep
def test_with_no_decision_yet_it_goes_by_its_condition(project, read):
    live = "{if not game:key}You find a key.{else}Nothing.{endif}"
    page = read(untitled({"start.md": "[On](next.md)", "next.md": live + AGAIN}, "key: false"))
    follow(page, "On")
    project.build({"next.md": FINDING + AGAIN})
    page.reload()
    assert_reads(page, "You find a key. Again")
