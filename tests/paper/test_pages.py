"""No page shows what its reader has not earned. What each section needs is found by playing the story."""

import re

import pytest
from support.generated_books import generate_book
from support.needs import EXAMPLES, answers_in_sight, needs_of_example, needs_of_sections, unearned_sights
from support.paper import forced_pages, printed, read_page
from support.project import ROOT, Project

LOCK = '{lock "Safe" code "1"@}\n{id "safe"}\nIt opens.\n{endlock}\n'


def example(project, name):
    assert project.ssg("print", ROOT / "content" / name).status == 0
    return read_page(project.folder / "build" / "book.html")


def page_with(book, words):
    """Its place among the pages, and its text."""
    pages = (
        " ".join(book.one(f"[id=section-{number}]").text for number in page) for page in forced_pages(book)
    )
    [found] = [(at, text) for at, text in enumerate(pages) if words in text]
    return found


# Its many conversations take the search half a minute.
@pytest.mark.parametrize(
    "name", [pytest.param(one, marks=[pytest.mark.sweep] * (one == "loss-by-hero.md")) for one in EXAMPLES]
)
def test_every_example(project, name):
    book, needs = example(project, name), needs_of_example(name)
    pages = forced_pages(book)
    assert sorted(needs) == [number for page in pages for number in page], "the search missed a section"
    assert unearned_sights(pages, needs) == []
    assert answers_in_sight(book, pages, needs, sides=(-1, 1)) == []


@pytest.mark.parametrize("first", range(0, 600, 20))
@pytest.mark.sweep
def test_generated_stories(tmp_path, first):
    tried = shared = 0
    for seed in range(first, first + 20):
        story = Project(tmp_path / str(seed))
        book = printed(story, generate_book(seed))["book"]
        if needs := needs_of_sections(story.content, most_states=1500):
            pages = forced_pages(book)
            assert unearned_sights(pages, needs) == [], f"seed {seed}"
            assert answers_in_sight(book, pages, needs) == [], f"seed {seed}"
            tried += 1
            shared += sum(len(needs.keys() & page) > 1 for page in pages)
    assert tried >= 5 and shared >= 5


def test_the_search_tells_a_page_that_gives_something_away(project):
    files = {"start.md": LOCK.replace("@", "") + '{reveal "Look"}\nDust.\n{endreveal}'}
    printed(project, files)
    needs = needs_of_sections(project.content, 100)
    assert sorted(map(sorted, needs.values())) == [[], [], ["puzzle: Safe"]]
    assert unearned_sights([[1, 2, 3]], needs) == [([1, 2, 3], ["puzzle: Safe"])]


def test_what_comes_with_a_prize_shares_its_page(project):
    item = "key: {start: false, inventory: true, examine: _key.md}"
    files = {
        "story.yaml": f"notebook: _notes.md\nvariables: {{{item}}}",
        "start.md": LOCK.replace("@", " set game:key = true") + '{if SOLVED("safe")}\nIt is empty.\n{endif}',
        "_notes.md": "Notes.\n\n{if game:key}\nI have a key.\n{endif}",
        "_key.md": "It is brass.",
    }
    _, page = page_with(printed(project, files)["book"], "It opens.")
    assert "Notes." not in page
    assert [words for words in ("It is empty.", "I have a key.", "It is brass.") if words not in page] == []


def test_a_puzzle_behind_a_number_is_not_overlooked(project):
    files = {
        "story.yaml": "variables: {coins: 0}",
        "start.md": LOCK.replace("@", " set game:coins += 5")
        + '{choice "Buy" to shop.md if game:coins > 3 else "No."}\n{choice "Out" to yard.md}',
        "shop.md": "The code was one. [Out](yard.md)",
        "yard.md": "Mud.",
    }
    assert "The code" not in page_with(printed(project, files)["book"], "Mud.")[1]


def test_a_story_with_nothing_to_earn_wastes_no_paper(project):
    files = {f"{name}.md": '{reveal "Look"}\nDust.\n{endreveal}\n[Back](start.md)' for name in "abcdef"}
    files["start.md"] = "\n".join(
        f'{{choice "Go {name}" to {name} if not VISITED("{name[0]}")}}' for name in files
    )
    assert list(map(len, forced_pages(printed(project, files)["book"]))) == [1, 12]


def test_the_brass_wren_keeps_its_thief_off_the_pages_around_the_accusation(project):
    book = example(project, "brass-wren")
    pages = forced_pages(book)
    at, _ = page_with(book, "A name is a hard thing to put back")
    assert pages[at + 1] == []
    for telling in ("cracks toffee", "Wilf is sitting", "a stranger brings it", "Neither of us was ever"):
        assert page_with(book, telling)[0] > at + 1
    assert "cracks toffee" not in page_with(book, "Neither of us was ever")[1]


def test_the_one_option_that_wins_is_an_answer_too(project):
    book = example(project, "loss-by-hero.md")
    pages = forced_pages(book)
    at, _ = page_with(book, "rob a cave without coming into it")
    assert pages[at + 1] == []
    earlier = [book.one(f"[id=section-{number}]").text for page in pages[: at + 1] for number in page]
    assert [text for text in earlier if "Gerald" in text] == []
    assert "Gerald" not in page_with(book, "There has been no pole")[1]


def test_the_right_choice_cannot_be_told_by_its_number(project):
    names, places = "abcd", set()
    files = {f"{name}.md": "No. [Again](start.md)" for name in names[1:]} | {
        "a.md": "---\nending: win\n---\nYes."
    }
    files["start.md"] = " ".join(f"[Accuse {name}]({name}.md)" for name in names)
    for story in range(12):
        book = printed(project, {**files, "story.yaml": f"id: story-{story}"})["book"]
        places.add(book.one("[data-chapter=a]")["id"])
    assert len(places) > 2


def test_in_a_gated_lesson_a_passage_faces_the_next_question_and_not_its_answer(project):
    book = example(project, "water-cycle")
    at, _ = page_with(book, "the puddle has not stopped existing")
    assert page_with(book, "What am I?")[0] == at + 1
    assert page_with(book, "a very small cloud")[0] == at + 3


def test_the_readers_sheet_does_not_face_the_ending(project):
    assert forced_pages(example(project, "lost-property"))[-2:] == [[72], []]
    assert not printed(project, {"story.yaml": "variables: {coins: 1}", "start.md": "Dawn."})["book"].all(
        "[data-spare]"
    )


def test_the_first_page_says_what_a_number_to_turn_to_is(project):
    assert "not a page number" in example(project, "water-cycle").one("[id=section-1]").text
    assert "not a page number" not in printed(project, "One section.")["book"].text


def test_the_escape_room_speaks_of_no_buttons(project):
    first = example(project, "lost-property").one("[id=section-1]").text
    assert not re.search("Press|Show places|Game state|at the top", first)
