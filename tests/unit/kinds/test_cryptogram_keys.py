"""Each key, undone from the page's markup as a reader would undo it."""

import json
import re
from string import ascii_uppercase

import pytest
from unit.pages import parts, text

# The language, a message, its letters as the cells hold them, and their alphabet.
MESSAGES = [
    ("en", "Zoë’s *lazy* ox, 2 œufs!", "ZOESLAZYOXOEUFS", ascii_uppercase),
    ("es", "Mañana zarpó", "MAÑANAZARPO", "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"),
    ("sv", "Två öar", "TVÅÖAR", ascii_uppercase + "ÅÄÖ"),
    ("tr", "İki ılık yüz", "İKİILIKYÜZ", "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ"),
    ("ru", "Твоя ёлка", "ТВОЯЁЛКА", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
    ("uk", "Пʼять їжаків", "ПЯТЬЇЖАКІВ", "АБВГҐДЕЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЬЮЯ"),
    ("el", "Φως ψυχής", "ΦΩΣΨΥΧΗΣ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
    ("he", "שָׁלוֹם לך", "שלומלכ", "אבגדהוזחטיכלמנסעפצקרשת"),
    ("ka", "მზე და ცა", "მზედაცა", "".join(map(chr, range(0x10D0, 0x10F1)))),
    ("ja", "ねこといぬ", "ねこといぬ", "いことぬね"),
]
in_every_alphabet = pytest.mark.parametrize(("language", "message", "plain", "alphabet"), MESSAGES)


def story(key, message, language="en", book=""):
    source = f'{{cryptogram "Read" {key}}}\n{message}\n{{endcryptogram}}'
    return {"start.md": source, "story.yaml": f"language: {language}", "_book.txt": book}


def symbols(page):
    return parts(page, "cipher")


@in_every_alphabet
def test_random(project, language, message, plain, alphabet):
    page = project.build(story("", message, language))
    pairs = set(zip(plain, symbols(page), strict=True))
    assert len(pairs) == len(set(plain)) == len(set(symbols(page)))
    assert all(symbol != letter and symbol in alphabet for letter, symbol in pairs)
    answer = json.loads(re.search(r'"answer":(\[.*?\])', page)[1])
    assert "".join(answer[int(index)] for index in re.findall(r'data-symbol="(\d+)"', page)) == plain


@in_every_alphabet
@pytest.mark.parametrize("shift", [3, -2])
def test_shift(project, shift, language, message, plain, alphabet):
    page = project.build(story(f"shift {shift}", message, language))
    assert "".join(alphabet[(alphabet.index(s) - shift) % len(alphabet)] for s in symbols(page)) == plain


@in_every_alphabet
def test_chain(project, language, message, plain, alphabet):
    chain = "".join(dict.fromkeys(plain))[:3]
    written = "".join(symbols(project.build(story(f'chain "{chain}"', message, language))))
    assert written.translate(str.maketrans(chain, chain[1:] + chain[0])) == plain


@in_every_alphabet
def test_symbols(project, language, message, plain, alphabet):
    letters = {f"<{index}": letter for index, letter in enumerate(alphabet)}
    key = " ".join(f"{letter}={symbol}" for symbol, letter in letters.items())
    page = project.build(story(f'symbols "{key}"', message, language))
    assert "".join(letters[symbol] for symbol in symbols(page)) == plain


@in_every_alphabet
def test_book(project, language, message, plain, alphabet):
    lines = [[alphabet[:2], alphabet[2:4]], [alphabet[4:]]]
    book = "\n\n".join(" — ".join(f"({word})" for word in words) for words in lines)
    page = project.build(story('book "_book.txt"', message, language, book))
    places = ([int(number) - 1 for number in symbol.split("-")] for symbol in symbols(page))
    assert "".join(lines[line][word][letter] for line, word, letter in places) == plain
    assert f"({alphabet[4:]})" in text(page)


@pytest.mark.parametrize(("book", "message"), [("e\u0301te\u0301s", "s"), ("שָׁלוֹם", "ם")])
def test_a_book_does_not_count_accents_as_letters(project, book, message):
    assert symbols(project.build(story('book "_book.txt"', message, book=book))) == ["1-1-4"]


def test_html_is_dropped_like_other_formatting(project):
    assert symbols(project.build(story("shift 1", "A <em>b</em> <!-- c -->"))) == ["B", "C"]


def test_given_letters_are_filled_in(project):
    page = project.build(story('shift 1 given "o"', "Moon"))
    assert re.findall(r'data-symbol="\d+" data-control(?: value="(.)")?', page) == ["", "O", "O", ""]


@pytest.mark.parametrize("key", ["showkey", 'book "_book.txt" showkey'])
def test_chance_is_the_same_on_every_build(project, key):
    project.write(story(key, "Stone ключ", book="notes onset tones\nключ ключ"))
    pages = set()
    for seed in "12":
        assert project.spawn("build", PYTHONHASHSEED=seed).status == 0
        pages.add(project.page.read_bytes())
    assert len(pages) == 1
