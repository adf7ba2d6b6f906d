"""Forks, `{goto}`, `return` and values, as a reader with a pencil meets them."""

import re

import pytest
from support.paper import check_total, follow, numbers_of, passes, printed
from support.project import ROOT

SETTINGS = "variables: {coins: 3, lamp: false, code: 0}\n"
FORK = '{fork}\n{option "Wave"}\n@\n{endfork}'
LOCK = '{lock "Open" code "12"}\n{id "door"}\n{endlock}'
NOTES = 'Your notes.\n\n{choice "Look up" return}'


def book_of(project, start, settings="", **others):
    files = {f"{name}.md": body for name, body in others.items()}
    return printed(project, {"story.yaml": SETTINGS + settings, "start.md": start, **files})["book"]


def section(book, words):
    (found,) = [one for one in book.all("section") if words in one.text]
    return found


def way(place, words):
    (found,) = [one for one in place.all("[class=choice]") if words in one.text]
    return found


def take(book, place, words):
    return follow(book, way(place, words).one("a"))


def number(place):
    return place.one("[class=number]").text


def page_run(book, place):
    """Counts the forced page breaks before a section."""
    before = book.children[: book.children.index(place)]
    return sum("new-page" in one.attributes.get("class", "") for one in before if not isinstance(one, str))


def test_a_conversation_shows_nothing_before_it_is_reached(project):
    inner = '{fork}\n{option "Bow" set game:coins += 1}\nShe bows.\n{option "Run" to yard.md}\n{endfork}'
    book = book_of(project, "Dawn.\n" + FORK.replace("@", f"She waves.\n{inner}") + "\nDusk.", yard="Mud.")
    first = section(book, "Dawn.")
    assert not re.search("waves|Bow|Dusk", first.text)
    second = take(book, first, "Wave")
    assert "She waves." in second.text and not re.search("bows|Dusk", second.text)
    assert "add 1 to “coins”" in way(second, "Bow").text
    assert "Mud." in take(book, second, "Run").text
    assert "Dusk." in take(book, take(book, second, "Bow"), "Then:").text


def test_no_section_only_says_where_to_turn(project):
    topics = '{fork}\n{option "Ask" once}\nNo.\n{option "Nod"}\n{option "Go" to yard.md}\n{endfork}'
    book = book_of(project, f"Dawn.\n{topics}\n{{goto start.md}}", yard="Mud.")
    first = section(book, "Dawn.")
    assert take(book, first, "Nod") is take(book, section(book, "No."), "Then:") is first
    assert book.texts("[class=number]") == ["1", "2", "3"]


def test_once_has_a_box_also_where_the_label_is_hidden(project):
    book = book_of(
        project, FORK.replace('"Wave"', '"Wave" once if game:lamp').replace("@", "Hi.") + "\nDusk."
    )
    first = section(book, "Another choice")
    assert "Wave" not in first.text and "Box 1 is not ticked and" in way(first, "Another choice").text
    assert "tick Box 1" in way(take(book, first, "Another choice"), "Wave").text
    assert "Dusk." in take(book, first, "If none of these").text
    assert "Box 1" in book.one("[data-tracker]").text


@pytest.mark.parametrize("vault", ["@\nGold.", FORK.replace("@", "@\nGold.")])
def test_text_that_a_goto_keeps_from_the_reader_is_a_section_of_its_own(project, vault):
    vault = vault.replace("@", '{goto start.md if not SOLVED("door")}')
    book = book_of(project, f"{LOCK}\n[In](vault.md)", vault=vault)
    door = section(book, "read no further")
    assert "Gold." not in door.text
    assert "Gold." in take(book, door, "Otherwise:").text and "The End" not in door.text


def test_text_stays_below_a_goto_that_lets_a_new_reader_pass(project):
    book = book_of(project, '{goto yard.md if VISITED("yard")}\nDawn. [Out](yard.md)', yard="Mud.")
    assert "Dawn." in section(book, "read no further").text


@pytest.mark.parametrize(
    "vault",
    [
        '{goto start.md if not SOLVED("door")}\nIt was twelve.',
        FORK.replace('"Wave"', '"Wave" if SOLVED("door") else "Shut."').replace("@", "It was twelve."),
    ],
)
def test_what_lies_past_a_puzzle_shares_no_page_with_what_does_not(project, vault):
    book = book_of(project, f"{LOCK}\n[In](vault.md) [Out](yard.md)", vault=vault, yard="Mud.")
    assert page_run(book, section(book, "It was twelve.")) > page_run(book, section(book, "Mud."))


def test_a_visit_is_counted_on_each_way_out_of_a_conversation(project):
    passage = 'Hi. [Out](yard.md)\n{goto yard.md if game:lamp}\n{choice "Stay" to start.md}'
    book = book_of(project, "Dawn.\n" + FORK.replace("@", passage), yard='Mud, {show VISITS("start")} times.')
    count = "add 1 to “Visits to 1”"
    assert count not in section(book, "Dawn.").text
    assert section(book, "Hi.").text.count(count) == 2 and count in way(book, "Stay").text
    sheet = book.one("[data-tracker]").text
    assert "Visits to 1" in sheet and "Section 1" not in sheet


def test_return_leads_past_the_goto_that_sent_the_reader(project):
    book = book_of(project, FORK.replace("@", "Hi.\n{goto notes.md}\nWelcome back."), notes=NOTES)
    assert "↩" in take(book, section(book, "Hi."), "Then:").one("h2").text
    assert "Welcome" not in section(book, "Hi.").text
    assert f"write {number(section(book, 'Welcome back.'))} beside “Way back”" in section(book, "Hi.").text
    assert "Way back" in way(book, "Look up").text and "Way back" in book.one("[data-tracker]").text


def test_a_way_to_a_chapter_with_return_is_marked_before_the_page_is_turned(project):
    book = book_of(
        project, '[Notes](notes.md), {choice "notes" to notes.md}, [yard](yard.md)', notes=NOTES, yard="Mud."
    )
    assert ["↩" in turn for turn in section(book, "yard").texts("a")] == [True, True, False]


@pytest.mark.parametrize("use", ["{if @}Right.{endif}", "{set game:lamp = @}"])
def test_a_number_that_the_reader_has_to_think_of_is_not_printed(project, use):
    start = '{ask "Which year?" into game:year}\n\n' + use.replace("@", "game:year = 1789")
    settings = "variables: {lamp: false, year: {start: 1000, min: 1000, max: 2000}}"
    book = printed(project, {"story.yaml": settings, "start.md": start})["book"]
    first, total = re.search(r"start at (\d+)\) is (\d+)", book.text).groups()
    assert "1789" not in book.text and check_total(first, "1789") == total


def test_return_skips_a_chapter_that_was_only_passed_through(project):
    book = book_of(project, "[On](door.md)", door="{goto notes.md}", notes=NOTES)
    assert "the last section in which you read" in book.one("[data-goto]").text


def test_an_included_reward_is_given_once(project):
    part = '{reveal "Search" set game:coins += 1}\nA coin.\n{endreveal}'
    book = book_of(project, "{include _desk.md}\n[On](yard.md)", yard="{include _desk.md}", _desk=part)
    rules = [one.texts("[class=rule]") for one in book.all("[data-part=success]")]
    assert rules == [["If Box 1 is not ticked: add 1 to “coins”; tick Box 1."]] * 2
    assert "Box 1" in book.one("[data-tracker]").text


def test_a_yes_no_formula_says_when_to_tick(project):
    book = book_of(project, "{set game:lamp = game:coins > 2}\nDawn.")
    assert "tick “lamp” if “coins” is more than 2, otherwise untick “lamp”" in book.text


def test_an_answer_from_the_sheet_does_not_give_away_the_others(project):
    book = book_of(project, '{riddle "What?"}\n{answer "{game:code}" "heron"}\n{endriddle}')
    puzzle = book.one("[data-puzzle]")
    assert "[code], as your sheet has it" in puzzle.text and "heron" not in book.text
    assert passes(puzzle, numbers_of(book, "heron")) and not passes(puzzle, numbers_of(book, "stork"))


def test_a_code_on_the_sheet_waits_for_its_clue(project):
    lock = '{lock "Open" code "{game:code}"}\n{knowable VISITED("yard") and SOLVED("asked")}\n{endlock}'
    book = book_of(project, f'{lock}\n{{choice "Ask" to yard.md id "asked"}}', yard="Mud. [Back](start.md)")
    assert "only if section 2 is ticked and Box 1 is ticked" in book.one("[data-check]").text
    assert "tick section 2" in section(book, "Mud.").text and "tick Box 1" in way(book, "Ask").text


def test_whenever_is_a_rule_on_the_sheet(project):
    book = book_of(project, "Dawn.", 'whenever: [{if: "game:coins <= 0", to: poor.md}]', poor="Poor.")
    rule = book.one("[data-whenever]")
    assert "“coins” is at most 0" in rule.text and "Poor." in follow(book, rule.one("a")).text
    assert "rules at the foot of that sheet" in section(book, "Dawn.").text


def test_every_section_of_the_example_is_reached_and_leads_somewhere(project):
    book = printed(project, {"tale.md": (ROOT / "content/loss-by-hero.md").read_bytes()})["book"]
    numbered = [one for one in book.all("section") if one.all("[class=number]")]
    reached = {turn["href"] for turn in book.all("a")}
    assert reached | {"#section-1"} == {f"#{one['id']}" for one in numbered}
    assert all(one.all("[class=turn]") or "The End" in one.text for one in numbered)
    assert not [one.text for one in numbered if re.fullmatch(r"\d+ Then: turn to \d+", one.text)]
