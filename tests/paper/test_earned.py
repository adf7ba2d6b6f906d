"""Nothing can be read before it is earned."""

import re

import pytest
from support.paper import follow, printed, read_page
from support.project import ROOT

SETTINGS = """
variables:
  coins: {type: number, start: 1}
  key: {type: yesno, start: false, inventory: true}
  caught: {type: yesno, start: false}
  door: {type: yesno, start: false}
  word: {type: text, start: none}
"""
START = """
{lock "Safe" code "1" once set game:word = "SECRET"}
{id "safe"}
{endlock}
{choice "On" to hall.md set game:key = true set game:caught = true set game:coins += 1}
"""


def hall_of(project, text):
    book = printed(project, {"story.yaml": SETTINGS, "start.md": START, "hall.md": text})["book"]
    return book, book.one("[data-chapter=hall]")


def read_on(book, section):
    """The texts of the asides that a section sends its reader to, and those that they do."""
    asides = (
        follow(book, turn)
        for turn in section.all("[class=turn]")[: -1 if "data-part" in section.attributes else None]
    )
    return [
        text for one in asides if "data-part" in one.attributes for text in [one.text, *read_on(book, one)]
    ]


@pytest.mark.parametrize(
    "text",
    [
        '{if SOLVED("safe")}\nSECRET\n{endif}',
        'It is {if VISITED("hall")}SECRET{endif}.',
        '{if not SOLVED("safe")}Shut{else}SECRET{endif}.',
        '{if not FAILED("safe")}SECRET{endif}',
        "{if not game:caught}SECRET{endif}",
        "{game:coins} {if game:coins > 1}SECRET and more{endif}",
        "- A\n{if game:key}\n- SECRET\n{if game:caught}\n- SECRET\n{endif}\n- SECRET\n{endif}\n- B",
        "{chat}\n{if game:key}\nSECRET: SECRET\n{endif}\nSECRET: {if game:key}SECRET{endif}\n{endchat}",
        "| A |\n|---|\n| {if game:key}SECRET{endif} |",
        "# A {if game:key}SECRET{endif}",
        '{choice "SECRET" to start.md if game:key}',
        '{set game:word = "SECRET" if game:key}',
    ],
)
def test_earned_text_is_a_section_to_turn_to(project, text):
    book, hall = hall_of(project, text)
    assert "SECRET" not in hall.text + book.one("[data-chapter=start]").text
    assert " ".join(read_on(book, hall)).count("SECRET") == text.count("SECRET")


def test_what_needs_no_earning_stays_in_its_place(project):
    book, hall = hall_of(
        project,
        """
        {if not VISITED("hall") and not game:key}First.{endif} {if game:door = false}Shut.{endif}
        {game:coins} coin{if game:coins != 1}s{endif}.
        {choice "Unlock" to start.md if game:key else "No key." set game:door = true}
        """,
    )
    assert read_on(book, hall) == []
    assert [
        words for words in ("First.", "Shut.", ": s]", "Unlock", "No key.") if words not in hall.text
    ] == []


def sent_to(book, first, barred):
    """Every section for a reader who takes all other ways, heeding only which sections are ticked."""
    needs = {
        turn: {f"section-{number}" for number in re.findall(r"section (\d+) is ticked", choice.text)}
        for choice in book.all("[class=choice]")
        for turn in choice.all("[class=turn]")
    }
    sections = {section["id"]: section for section in book.all("[id]")}
    sent = {first["id"]}
    while True:
        turns = (turn for name in sent for turn in sections[name].all("[class=turn]") if turn not in barred)
        found = {turn["href"][1:] for turn in turns if needs.get(turn, set()) <= sent}
        if found <= sent:
            return [sections[name] for name in sent]
        sent |= found


def test_the_brass_wren_tells_no_answer_before_it_is_found(project):
    assert project.ssg("print", ROOT / "content" / "brass-wren").status == 0
    book = read_page(project.folder / "build" / "book.html")
    answers = {
        "The lock has four wheels": ["3142", "Three, one, four, two", "three, one, four, two"],
        "Lay the tracing paper on the rules": ["N, O, T, E, S", "For O, read T"],
        "What did the thief write?": ["bring the thing back"],
        "Who passed when, and with what?": ["Wilf passed at ten", "Wilf at ten"],
        "At what hour did the clock really stop?": ["stopped at ten", "Ten o’clock"],
        "Which arch was Hallam’s workshop?": ["step of 168"],
    }
    sections = [section for section in book.all("section") if "id" in section.attributes]
    back = book.one("[data-tracker]").text + book.one("[data-hints]").text
    for puzzle in (one for one in book.all("[data-puzzle]") if one.texts("p")[0] in answers):
        prompt, name = puzzle.texts("p")[0], puzzle.one("[data-check]").one("b").text.rstrip(".")
        earned = puzzle.all("[class=turn]") + [
            turn
            for way in book.all("[class=phrase]") + book.all("[data-earned]")
            if f"you have solved “{name}”" in way.text
            for turn in way.all("[class=turn]")
        ]
        sent = sent_to(book, sections[0], earned)
        page, pages = [], []
        for child in book.children:
            if getattr(child, "attributes", {}).get("class") == "rule new-page":
                page = []
            elif child in sections:
                page.append(child)
                pages += [page] * (child in sent)
        in_sight = " ".join(section.text for page in pages for section in page) + back
        told = answers.pop(prompt)
        assert any(answer in book.text for answer in told)
        assert [answer for answer in told if answer in in_sight] == []
        assert book.text.count(prompt) == 1
    assert not answers
    assert "The wrong name" not in book.text


def test_numbers_are_shuffled_repeatably_with_the_asides_among_them(project):
    files = {f"{name}.md": '{reveal "Look"}\nDust.\n{endreveal}' for name in "abcdefgh"}
    files["start.md"] = " ".join(f"[Go]({name})" for name in files)
    book = printed(project, files)["book"]
    assert book.texts("[class=number]") == [str(number) for number in range(1, 18)]
    names = [section.attributes.get("data-chapter", "") for section in book.all("section")]
    chapters = [name for name in names[1:] if name]
    assert names[0] == "start" and chapters != sorted(chapters) and names[1:9] != chapters
    assert printed(project, files)["book"].text == book.text


def test_a_chapter_behind_a_puzzles_prize_shares_no_page_with_an_open_one(project):
    start = """
    {lock "Safe" code "1" set game:key = true}
    {endlock}
    {choice "Vault" to vault.md if game:key else "Shut."}
    {choice "Yard" to yard.md}
    """
    files = {"story.yaml": SETTINGS, "start.md": start, "vault.md": "Gold.", "yard.md": "Mud."}
    parts = [child for child in printed(project, files)["book"].children if not isinstance(child, str)]
    layout = [part.attributes.get("data-chapter") or part.attributes.get("class") for part in parts]
    assert layout[1:6] == ["start", "rule new-page", "yard", "rule new-page", "vault"]
