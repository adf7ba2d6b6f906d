"""A lone reader checks an answer by the book's own rule."""

import re
from itertools import combinations, permutations, product

import pytest
from support.game import game
from support.kinds import ITEMS, SAMPLES
from support.paper import check_total, numbers_of, passes, printed, ruled_number, traced_key
from support.reader import order_puzzle

from ssg.kinds import KINDS

GRID = """{grid "Whose?"}
{category "Owner" "Ines" "Joost" "Kemi"}
{category "Floor" ordered "1" "2" "3"}
{category "Cat" "tabby" "ginger" "black"}
{clue Ines = 3 and Ines = ginger and Joost = 1 and Joost = black "See the bells."}
{endgrid}
"""


def numbered(puzzle, part):
    return dict(zip(puzzle.texts(part), puzzle.texts("[data-number]"), strict=True))


def test_every_kind_has_a_check(project):
    puzzles = "\n".join(sample.source(prompt=kind) for kind, sample in SAMPLES.items())
    book = printed(project, game(puzzles, *ITEMS))["book"]
    # A word that is found in a word search's grid needs no check.
    assert len(book.all("[data-check]")) == len(SAMPLES) - 1
    checked = {puzzle["data-puzzle"] for puzzle in book.all("[data-puzzle]") if puzzle.all("[data-check]")}
    assert checked == {kind.name for kind in KINDS} - {"wordsearch"}
    assert check_total("50", [4, 7]) == "07" and "You end on 07." in book.text


@pytest.mark.parametrize(
    ("language", "answers", "right", "wrong"),
    [
        ("en", '"0451"', ["0451"], ["451", "0415", "0452"]),
        ("en", '"the Café" "bar"', ["cafe", "The cafe!", "bar"], ["cafes", "face", "pub"]),
        ("en", '10 "ten" "10 pm" "22:00"', ["10", "ten", "10pm", "22.00"], ["2", "two", "11", "9"]),
        ("en", "-5", ["−5"], ["5"]),
        ("en", '"★☆★"', ["★☆★"], ["☆★★"]),
        ("ru", '"маяк"', ["Маяк"], ["море"]),
        ("ja", '"灯台"', ["灯台"], ["台灯", "海"]),
    ],
)
def test_a_written_answer(project, language, answers, right, wrong):
    story = f'{{riddle "海?"}}\n{{answer {answers}}}\n{{endriddle}}'
    book = printed(project, {"story.yaml": f"language: {language}", "start.md": story})["book"]
    assert [answer for answer in right + wrong if passes(book, numbers_of(book, answer))] == right
    listed = {cell for row in book.one("[data-checking]").all("tr")[::2] for cell in row.texts("td")}
    assert not listed or len(listed - set(answers.upper())) > 6, "the table spells the answer"


def test_only_the_right_order_option_and_grid_pass(project):
    few, many = ([f"Step {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"[:count]] for count in (5, 20))
    pick = '{pick "Which?"}\n{option}\nPoppy\n{option correct}\nDaisy\n{option}\nRose\n{endpick}\n'
    book = printed(project, order_puzzle(few) + order_puzzle(many) + pick + GRID)["book"]
    short, long, pick, grid = book.all("[data-puzzle]")

    numbers = numbered(short, "[data-part=label]")
    assert [list(one) for one in permutations(few) if passes(short, map(numbers.get, one))] == [few]
    right = list(map(numbered(long, "[data-part=label]").get, many))
    assert passes(long, right)
    for one, other in combinations(right, 2):
        assert not passes(long, [{one: other, other: one}.get(number, number) for number in right])

    numbers = numbered(pick, "[data-part=option]")
    assert [option for option, number in numbers.items() if passes(pick, [number])] == ["Daisy"]
    assert not {*numbers.values()} & {*re.findall(r"\d\d", pick.one("[data-check]").text)}

    numbers = dict(term.split() for term in grid.texts("[data-term]"))
    assert passes(grid, map(numbers.get, ["3", "1", "2", "ginger", "black", "tabby"]))
    assert not passes(grid, map(numbers.get, ["3", "1", "2", "ginger", "tabby", "black"]))


def test_only_the_right_item_keys_partners_and_ticks_pass(project):
    sorting = '{match "Where?"}\nPike -> wet\nEel -> wet\nVole -> dry\n-> hot\n{endmatch}\n'
    story = "".join(SAMPLES[name].source() for name in ("use", "keypad", "several", "on")) + sorting
    pages = printed(project, game(story, *ITEMS))
    use, keypad, several, on, match = pages["book"].all("[data-puzzle]")

    assert [item for item, n in numbered(use, "[data-part=option]").items() if passes(use, [n])] == [
        "crowbar"
    ]
    places = on.all("[data-part=option]")
    assert [place["aria-label"] for place in places if passes(on, [place.text])] == ["The cove"]

    keys = numbered(keypad, "[data-key]")
    near = {"↑↑→", "↑→↑", "→↑↑", *(f"↑↑{key}" for key in keys), *(f"{key}↑→" for key in keys)}
    assert [code for code in near if passes(keypad, map(keys.get, code))] == ["↑↑→"]

    birds = numbered(several, "[data-part=option]")
    pairs = [pair for pair in combinations(birds, 2) if passes(several, sorted(map(birds.get, pair)))]
    assert pairs == [("Heron", "Swift")]

    partners, things = numbered(match, "[data-partner]"), match.texts("[data-thing]")
    right = tuple("dry" if thing == "Vole" else "wet" for thing in things)
    assert {one for one in permutations(right) if passes(match, map(partners.get, one))} == {right}
    key = pages["answers"].all("[data-answer]")[-1].texts("li")
    assert key == [f"{thing} → {partner}" for thing, partner in zip(things, right, strict=True)]


def test_each_gap_has_a_check_of_its_own(project):
    book = printed(project, SAMPLES["gaps"].source() + SAMPLES["bank"].source())["book"]
    typed, bank = book.all("[data-puzzle]")
    assert "dawn" not in typed.text

    def accepted(puzzle, words):
        start = re.search(r"start at (\d+)", puzzle.text)[1]
        totals = enumerate(puzzle.texts("[data-total]"), 1)
        return {
            (gap, word)
            for (gap, ends), word in product(totals, words)
            if check_total(start, words[word]) in ends.split()
        }

    spelled = {word: numbers_of(book, word) for word in ("dawn", "sunrise", "dusk", "12", "21")}
    assert accepted(typed, spelled) == {(1, "dawn"), (1, "sunrise"), (2, "12")}
    chosen = {word: [number] for word, number in numbered(bank, "[data-word]").items()}
    assert accepted(bank, chosen) == {(1, "dawn"), (2, "12")}


def test_what_is_ruled_traced_and_decoded_passes(project):
    story = """
    {crossing "Which?" number "208"}
    {endcrossing}
    {overlay "Lay it" chain "HEART"}
    The harbour at dawn.
    {endoverlay}
    {cryptogram "Read" chain "HEART" given "T"}
    The rat is here.
    {endcryptogram}
    """
    book = printed(project, story)["book"]
    crossing, overlay, cryptogram = book.all("[data-puzzle]")
    assert passes(crossing, ruled_number(crossing)) and not passes(crossing, "280")
    key, loop = traced_key(book), re.search(r"arrows from (\w)", overlay.text)[1]
    while len(loop) < len(key):
        loop += key[loop[-1]]
    assert passes(overlay, numbers_of(book, loop)) and not passes(overlay, numbers_of(book, loop[::-1]))
    boxed = "".join(cell.text for cell in cryptogram.all("[class=cell]") if cell.all("[data-checked]"))
    assert passes(cryptogram, numbers_of(book, boxed.translate(str.maketrans(key))))
    assert not passes(cryptogram, numbers_of(book, boxed))


def test_a_condition_does_not_print_the_password(project):
    story = '{ask "Password?" into game:word}\n\n{if game:word = "swordfish"}\nCome in.\n{endif}'
    book = printed(project, {"story.yaml": "variables: {word: none}", "start.md": story})["book"]
    start, total = re.search(r"start at (\d+)\) is (\d+)", book.text).groups()
    assert "swordfish" not in book.text
    assert check_total(start, numbers_of(book, "swordfish")) == total
