import math
import random
from itertools import combinations

import pytest
from support.paper import cipher_lines, printed, rule_lines, ruled_number, traced_key


@pytest.mark.parametrize("length", range(1, 9))
def test_each_line_meets_its_digit_and_clears_the_others(project, length):
    chance = random.Random(length)
    numbers = ["0" * length, *("".join(chance.choices("0123456789", k=length)) for _ in range(7))]
    story = "".join(f'{{crossing "Which?" number "{number}"}}\n{{endcrossing}}\n' for number in numbers)
    puzzles = printed(project, story)["book"].all("[data-puzzle]")
    assert [ruled_number(puzzle) for puzzle in puzzles] == numbers
    for puzzle in puzzles:
        for own, other, *_ in rule_lines(puzzle):
            assert own[0] <= 1 and other[0] >= 24
        digits = [digit.numbers("x", "y") for digit in puzzle.all("[data-digit]")]
        assert len(digits) >= length + 8
        assert min(math.dist(*two) for two in combinations(digits, 2)) >= 30


def chained(project, chain, page, language="en"):
    story = f'{{overlay "Lay it" chain "{chain}"}}\n{page}\n{{endoverlay}}\n'
    story += f'{{cryptogram "Read it" chain "{chain}"}}\n{chain}\n{{endcryptogram}}\n'
    return printed(project, {"story.yaml": f"language: {language}", "start.md": story})["book"]


@pytest.mark.parametrize(
    ("language", "chain", "text"),
    [
        ("en", "HEART", "The harbour master keeps the tide tables in a drawer."),
        ("en", "NO", "No."),
        ("en", "FOXQUIZ", "The quick brown fox jumps over the lazy dog. " * 20),
        ("fr", "ETA", "Été éclaté, à la mer."),
        ("ru", "МАЯК", "Старый маяк молчит, а море шумит у скал."),
        ("el", "ΦΑΡΟ", "Ο ΦΑΡΟΣ ΤΟΥ ΝΗΣΙΟΥ ΑΝΑΒΕΙ ΚΑΘΕ ΒΡΑΔΥ"),
        ("he", "ספר", "הספר הישן מונח על המדף בחדר"),
        ("ar", "بحر", "البحر هادئ والقارب في الميناء"),
        ("ja", "さくら", "はるになると さくらのはなが さく"),
    ],
)
def test_boxes_and_arrows_give_the_key_in_any_script(project, language, chain, text):
    book = chained(project, chain, text, language)
    key = traced_key(book)
    assert key == dict(zip(chain, chain[1:] + chain[0], strict=True))
    assert cipher_lines(book)[0].translate(str.maketrans(key)) == chain


def left_to_right(book):
    return [g.text for g in sorted(book.one("[data-page]").all("text"), key=lambda g: g.numbers("x"))]


def test_numbers_and_latin_words_keep_their_direction_on_a_hebrew_page(project):
    book = chained(project, "ספר", "ספר 19.42 של Old Tom", "he")
    assert "".join(left_to_right(book)) == "OldTom" + "של"[::-1] + "19.42" + "ספר"[::-1]


def test_a_vowel_point_stays_with_its_letter(project):
    letters = ["ס\u05b5", "פ\u05b6", "ר"]
    assert left_to_right(chained(project, "ספר", "".join(letters), "he")) == letters[::-1]
