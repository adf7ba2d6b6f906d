import codecs

import pytest
from support.paper import follow, located, printed, run_print
from support.samples import picture, silence

from ssg.render.theme import Theme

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
    assert book.one("[data-hints]").texts("h3") == ["Puzzle 1", f"Puzzle {inner}"]
    assert pages["answers"].texts("h3") == ["Puzzle 1 · Outer", f"Puzzle {inner} · Inner"]


def test_latin_hints_are_in_rot13(project):
    hints = printed(project, NESTED)["book"].texts("[data-part=hint]")
    assert [codecs.decode(hint, "rot13") for hint in hints] == ["It wades, & it's grey.", "Four digits."]


@pytest.mark.parametrize(
    ("language", "hint"),
    [("ru", "Ёж ищет яркий маяк, 2 раза."), ("en", "The code is 4071."), ("en", "Press ★, ② and ۴۵.")],
)
def test_all_of_a_hint_turns_by_the_printed_key(project, language, hint):
    story = f'{{lock "Код" code "1"}}\n{{hint "{hint}"}}\n{{endlock}}'
    book = printed(project, {"story.yaml": f"language: {language}", "start.md": story})["book"]
    back = book.one("[data-hints]")
    above, below = (
        "".join(cell for row in back.all("tr")[at::2] for cell in row.texts("td")) for at in (0, 1)
    )
    turned = back.one("[data-part=hint]").text
    assert turned.translate(str.maketrans(above + above.lower(), below + below.lower())) == hint
    assert {plain for plain, shown in zip(hint, turned, strict=True) if plain == shown} <= set(" ,.")


def test_every_kind_and_element_prints_and_only_the_key_has_answers(project):
    files = {"story.yaml": "variables: {who: Bo}", "map.svg": picture(), "bell.wav": silence()}
    pages = printed(project, {**files, "start.md": EVERYTHING + NESTED})
    book = pages["book"]
    kinds = [puzzle["data-puzzle"] for puzzle in book.all("[data-puzzle]")]
    assert kinds == ["order", "pick", "cryptogram", "grid", "crossing", "overlay", "riddle", "lock"]
    assert book.all("button") + book.all("input") + book.all("audio") == []
    assert book.one("img")["src"].startswith("data:image/svg")
    for words in (
        "[Sound: Bell] Hello, [who]. [If the check number of “who”",
        "Your name? Write your answer on your sheet, beside “who”.",
        "Ines: Look up.",
        "The first time only: change “who” to “Al”. A stamp.",
        "Ines has the tabby.",
    ):
        assert words in book.text
    items = book.texts("[data-part=label]")
    assert sorted(items) == ["dawn", "dusk", "noon"] and items != ["dawn", "noon", "dusk"]
    assert book.texts("[data-part=option]") == ["Poppy", "Daisy"]
    assert book.texts("[data-part=cipher]") == list("IJEF")
    assert book.one("[class=cipher-line]").texts("b") == ["", "", "", "E"]
    assert book.texts("[class=square]") + book.texts("[class=square edge]") == [""] * 4
    assert [secret for secret in ("heron", "0451", "Nearly", "Too red", "Hide") if secret in book.text] == []
    answers = [" ".join(answer.texts("li")) for answer in pages["answers"].all("[data-answer]")]
    expected = ["dawn noon dusk", "Daisy", "Hide", "Joost, ginger", "208", "H → A → T → H", "heron", "0451"]
    for answer, words in zip(answers, expected, strict=True):
        assert words in answer
    assert [answer.tag for answer in pages["answers"].all("[data-answer]")] == ["ol"] + ["ul"] * 7
    kept = book.all("[translate=no]")
    for letters in ("[data-part=cipher]", "[data-page]", "[data-part=hint]"):
        assert [found for part in kept for found in part.all(letters)] == book.all(letters) != []


def test_a_kind_without_a_form_for_paper_is_an_error(project, monkeypatch):
    find = Theme.find
    monkeypatch.setattr(
        Theme, "find", lambda theme, name: name != "paper/kinds/lock.html" and find(theme, name)
    )
    run = run_print(project, NESTED)
    assert (run.status, located(run)) == (1, [("error[theme]", "content/start.md", 7)])
    assert "paper/kinds/lock.html" in run.stderr


def test_a_reworded_label_answers_to_its_earlier_name(project):
    files = {
        "story.yaml": 'language: de\nlabels: {"Roll a {sides}-sided die.": "Nimm einen W{sides}."}',
        "start.md": "{draw}\n{option}\nRegen.\n{enddraw}",
    }
    assert "Nimm einen W6." in printed(project, files)["book"].text


def test_a_themes_book_that_counts_the_chapters_itself_still_leads_to_them(project):
    book = """<main>{% for chapter in book.sections %}<section id="section-{{ loop.index }}">
    <b class="number">{{ loop.index }}</b>{{ chapter.html | safe }}</section>{% endfor %}
    {{ label("Roll a {sides}-sided die.", sides=6) }}</main>"""
    files = {"story.yaml": "theme: own\nlanguage: de", "../themes/own/paper/book.html": book}
    files["start.md"] = " ".join(f"[Go]({name}.md)" for name in "abcdef")
    book = printed(project, files | {f"{name}.md": name for name in "abcdef"})["book"]
    targets = (book.one(f"[id={turn['href'][1:]}]") for turn in book.all("[class=turn]"))
    assert [section.one("p").text for section in targets] == list("abcdef")
    assert "Wirf einen Würfel" in book.text


def test_a_themes_book_that_lists_the_contents_gets_the_page_breaks_and_the_rolled_code(project):
    book = """<main>{% for number, printed, aside in book.contents %}
    {% if number in book.page_starts %}<hr>{% endif %}<section id="section-{{ number }}">
    {% for node in (printed.chapter.nodes if printed else []) if node.type == "set" %}
    <b>{{ words.on_arrival(node) }}</b>{% endfor %}
    {{ (printed or aside).html }}</section>{% endfor %}</main>"""
    files = {"story.yaml": "theme: own\nvariables: {pin: 0}", "../themes/own/paper/book.html": book}
    files["start.md"] = '{set game:pin = RANDOM(1; 9)}\n{lock "Safe" code "{game:pin}"}\nGold.\n{endlock}'
    book = printed(project, files)["book"]
    assert [one.tag for one in book.children if not isinstance(one, str)] == ["section", "hr", "section"]
    assert "To check it, start at" in book.text and "random" not in book.text
