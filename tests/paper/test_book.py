import codecs

from support.paper import printed
from support.samples import picture, silence

NESTED = """
{riddle "Outer"}
{answer "heron"}
{wrong "stork" "Nearly."}
{hint "It wades, & it's *grey*."}
{success}
The gate swings.
{lock "Inner" code "0451"}
{hint "Four digits."}
Treasure.
{endlock}
{endriddle}
"""
EVERYTHING = """
![Map](map.svg) ![Bell](bell.wav) Hello, {game:who}. {if game:who = "Al"}Again!{endif}

{ask "Your name?" into game:who}
{chat}
Ines: Look up.
{endchat}
{reveal "Search the desk" set game:who = "Al"}
A stamp.
{endreveal}
{order "Sort"}
dawn
noon
dusk
{endorder}
{pick "Choose"}
{option because "Too red."}
Poppy
{option correct}
Daisy
{endpick}
{cryptogram "Read" shift 1 given "E"}
Hide
{endcryptogram}
{grid "Whose?"}
{category "Owner" "Ines" "Joost"}
{category "Cat" "tabby" "ginger"}
{clue Ines = tabby "Ines has the tabby."}
{endgrid}
{crossing "Which?" number "208"}
{endcrossing}
{overlay "Lay it" chain "HAT"}
That hat.
{endoverlay}
"""


def follow(book, turn):
    number = turn.text.strip("()").removeprefix("turn to ")
    (section,) = [s for s in book.all("section") if s.texts("[class=number]") == [number]]
    assert turn["href"] == f"#{section['id']}"
    return section


def test_turning_to_a_number_finds_its_section(project):
    files = {
        "start.md": '[Climb](b.md) or\n\n{choice "Dig" to cellar/a.md}',
        "b.md": "---\nending: win\n---\nSky.",
        "cellar/a.md": "[Up](../start.md)",
    }
    book = printed(project, files)["book"]
    ways = {
        section["data-chapter"]: [follow(book, turn)["data-chapter"] for turn in section.all("[class=turn]")]
        for section in book.all("[data-chapter]")
    }
    assert ways == {"start": ["b", "cellar/a"], "b": [], "cellar/a": ["start"]}
    assert "You won." in book.one("[data-chapter=b]").text


def test_success_passages_stand_apart_and_lead_back(project):
    book = printed(project, NESTED)["book"]
    start = book.one("[data-chapter]")
    gate = follow(book, start.one("[class=turn]"))
    onward, back = gate.all("[class=turn]")
    treasure = follow(book, onward)
    assert "The gate" in gate.text and "The gate" not in start.text
    assert "Treasure" in treasure.text and "Treasure" not in gate.text + start.text
    assert follow(book, back) is start
    assert follow(book, treasure.one("[class=turn]")) is gate


def test_hints_and_answers_name_the_section_that_shows_the_puzzle(project):
    pages = printed(project, NESTED)
    book = pages["book"]
    inner = follow(book, book.one("[data-chapter]").one("[class=turn]")).one("[class=number]").text
    headings = ["1 · Outer", f"{inner} · Inner"]
    assert book.one("[data-hints]").texts("h3") == pages["answers"].texts("h3") == headings


def test_latin_hints_are_in_rot13(project):
    hints = printed(project, NESTED)["book"].texts("[data-part=hint]")
    assert [codecs.decode(hint, "rot13") for hint in hints] == ["It wades, & it's grey.", "Four digits."]


def test_cyrillic_hints_turn_by_the_printed_key(project):
    hint = "Ёж ищет яркий маяк, 2 раза."
    story = f'{{lock "Код" code "1"}}\n{{hint "{hint}"}}\n{{endlock}}'
    back = printed(project, {"story.yaml": "language: ru", "start.md": story})["book"].one("[data-hints]")
    above, below = ("".join(row.texts("td")) for row in back.all("tr"))
    assert above == below[16:] + below[:16] and len(below) == 33
    key = str.maketrans(above + above.lower(), below + below.lower())
    assert back.one("[data-part=hint]").text.translate(key) == hint


def test_every_kind_and_element_prints_and_only_the_key_has_answers(project):
    files = {"story.yaml": "variables: {who: Bo}", "map.svg": picture(), "bell.wav": silence()}
    pages = printed(project, {**files, "start.md": EVERYTHING + NESTED})
    book = pages["book"]
    kinds = [puzzle["data-puzzle"] for puzzle in book.all("[data-puzzle]")]
    assert kinds == ["order", "pick", "cryptogram", "grid", "crossing", "overlay", "riddle", "lock"]
    assert book.all("button") + book.all("input") + book.all("audio") == []
    assert book.one("img")["src"].startswith("data:image/svg")
    for words in (
        "[Sound: Bell] Hello, [who]. [If who is “Al”: Again!]",
        "Your name? Write your answer on your sheet, beside who.",
        "Ines: Look up.",
        "The first time only: change who to “Al”. A stamp.",
        "Ines has the tabby.",
    ):
        assert words in book.text
    items = book.texts("[data-part=item]")
    assert sorted(items) == ["dawn", "dusk", "noon"] and items != ["dawn", "noon", "dusk"]
    assert book.texts("[data-part=option]") == ["Poppy", "Daisy"]
    assert book.texts("[data-part=cipher]") == list("IJEF")
    assert book.one("[data-puzzle=cryptogram]").texts("b") == ["", "", "", "E"]
    assert book.texts("[class=square]") + book.texts("[class=square edge]") == [""] * 4
    assert [secret for secret in ("heron", "0451", "Nearly", "Too red", "Hide") if secret in book.text] == []
    answers = [" ".join(answer.texts("li")) for answer in pages["answers"].all("[data-answer]")]
    expected = ["dawn noon dusk", "Daisy", "Hide", "Joost, ginger", "208", "H → A → T → H", "heron", "0451"]
    for answer, words in zip(answers, expected, strict=True):
        assert words in answer
