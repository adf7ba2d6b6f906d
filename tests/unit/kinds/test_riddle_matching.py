"""What counts as a riddle's answer, in the build and in the page alike."""

import random

import pytest

from ssg.kinds.riddle.matching import Expected, articles_of, matches
from ssg.puzzles.letters import respellings_of


def number(value, within=0):
    return Expected(str(value), value, within)


# The language, the answer, what it accepts and what it refuses.
TABLE = [
    ("en", Expected("comb"), ["COMB", " a  Comb! ", "the comb", "c-o-m-b", "ｃｏｍｂ"], ["", "the", "acomb"]),
    ("en-GB", Expected("the North Star"), ["northstar", "a north star"], ["north", "north star the"]),
    ("en", Expected("the"), ["The."], ["a", "", "?"]),
    ("en", Expected("?"), [" ? ", "？"], ["!", ""]),
    ("en", Expected("C++"), ["c ++"], ["c"]),
    ("en", Expected("❤️"), ["❤"], ["💙"]),
    ("en", Expected("It's Zoë", exact=True), [" It’s Zoe\u0308 "], ["it's Zoë", "It's Zoe", "Its Zoë"]),
    ("fr", Expected("l’œuf"), ["oeuf", "un Œuf", "L'oeuf"], ["the oeuf", "neuf"]),
    ("de", Expected("Straße"), ["die STRASSE", "STRAẞE"], ["strase"]),
    ("es", Expected("el árbol"), ["¡Arbol!", "un árbol"], ["árboles"]),
    ("pl", Expected("Łódź"), ["lodz"], ["the lodz"]),
    ("tr", Expected("ışık"), ["IŞIK", "İşik", "isik"], ["aşık"]),
    ("vi", Expected("đường"), ["Duong"], ["dong"]),
    ("el", Expected("ο ήλιος"), ["ΗΛΙΟΣ", "ένας ήλιος"], ["ήλιο"]),
    ("ru", Expected("ёлка"), ["ЕЛКА"], ["белка"]),
    ("he", Expected("שָׁלוֹם"), ["שלום", "שלומ"], ["שלם"]),
    ("ar", Expected("قَمَر"), ["قمر", "قـمر"], ["تمر"]),
    ("hi", Expected("किताब"), ["किताब।"], ["कताब"]),
    ("th", Expected("ข้าว"), [" ข้าว"], ["ขาว"]),
    ("ja", Expected("かぎ"), ["カギ", "ｶｷﾞ", "かぎ。"], ["かき"]),
    ("ko", Expected("달"), ["\u1103\u1161\u11af"], ["다"]),
    ("zh", Expected("月亮"), ["「月 亮」"], ["月"]),
    ("en", Expected('"x²" - 45...', exact=True), ["“ｘ²”  – ۴\u200b۵…"], ['"x2" - 45...', '"x²" 45...']),
    ("fa", Expected("کلید", exact=True), ["\u200fكليد"], ["کلد"]),
    ("ro", Expected("ș", exact=True), ["ş"], ["s"]),
    ("en", Expected("room 456"), ["Room #۴۵۶", "room#456"], ["room 45.6", "room -456"]),
    ("en", Expected("-5"), ["−5", "- 5", "(-5)", "ー５"], ["5", "5-"]),
    ("en", Expected("5"), ["5.", "#5"], ["-5"]),
    ("en", Expected("-$5"), ["$-5"], ["$5"]),
    ("en", Expected("(3, -4)"), ["3,-4", "3 -4"], ["3, 4", "3,4", "-3, 4"]),
    ("en", Expected("C#"), ["c♯", "C #", "the c#!"], ["C"]),
    ("en", Expected("F minor"), ["f-minor"], ["F# minor", "F#minor"]),
    ("en", Expected("3.5"), ["3,5", "٣٫٥", "3.5!"], ["35", "3/5", "3 5", "3-5"]),
    ("en", Expected("35"), ["3 5"], ["3.5", "3,5", "3/5"]),
    ("en", Expected("1,234.5"), ["1234.5", "1.234,5", "1 234,5"], ["12345", "123.45"]),
    ("en", Expected("0.125"), ["0,125"], ["0125"]),
    ("en", Expected("1 1/2"), ["1½", "1-1/2", "1 1 / 2"], ["11/2", "112", "1 1.2"]),
    ("en", Expected("17,000"), ["17000", "17.000", "17 000"], ["170.00"]),
    ("en", Expected("10:30"), ["10.30", "1030", "10 30"], ["1.030,0", "103.0"]),
    ("en", Expected("3, 4"), ["3,4", "3 4"], ["3, -4"]),
    ("en", Expected("24.12.1990"), ["24/12/1990", "24-12-1990", "24. 12. 1990", "24121990"], ["24.12"]),
    ("en", Expected("24-12"), ["24.12.", "24/12", "2412"], ["2.4.1.3"]),
    ("en", Expected("R&D"), ["r & d", "RD"], ["R"]),
    ("en", Expected("well-known"), ["well known", "well—known"], ["well"]),
    ("en", Expected("catch-22"), ["Catch 22", "catch22", "catch - 22", "catch -22"], ["catch 2.2"]),
    ("en", Expected("*3"), ["* 3", "×3"], ["/3", "3"]),
    ("en", Expected("/3"), ["÷ 3"], ["*3", "3"]),
    ("en", Expected("-x"), ["−X", "- x"], ["x", "x-"]),
    ("en", Expected("x"), ["X.", "(x)"], ["-x", "/x"]),
    ("en", Expected("2(x+3)"), ["2 (X + 3)", "２（ｘ＋３）."], ["2x+3", "(2x)+3", "2(x+3"]),
    ("en", Expected("x-1"), ["x − 1", "X -1"], ["x/1", "x1", "x*1"]),
    ("en", Expected("a/b"), ["A ÷ B"], ["ab", "a-b", "b"]),
    ("en", Expected("a+b"), ["A + B"], ["+b", "ab"]),
    ("en", Expected("2ab - 1"), ["2ab-1"], ["2ab/1", "2ab1"]),
    ("en", Expected("7 - 3"), ["7-3"], ["7/3", "73"]),
    ("en", Expected("3/4-1/2"), ["3/4 - 1/2"], ["3/4/1/2", "3-4-1-2"]),
    ("en", Expected("x^2+0.5"), ["x² + 0,5"], ["x2+0.5", "x^2+05"]),
    ("en", Expected("x²+1"), ["x^2+1", "x2+1"], ["x²-1"]),
    ("en", Expected("sqrt(2)/2"), ["SQRT(2) / 2"], ["sqrt(2/2)", "sqrt2/2"]),
    ("en", Expected("x²-y²"), ["x^2 - y^2", "x2-y2"], ["x²/y²", "x²y²"]),
    ("en", Expected("3x²"), ["3x^2", "3x2"], ["3x", "3/x²"]),
    ("en", Expected("E=mc2"), ["e = mc²"], ["E=mc"]),
    ("en", Expected("Ca2+"), ["Ca²⁺"], ["Ca2-"]),
    ("en", Expected("π/2"), ["π ÷ 2"], ["π-2"]),
    ("en", Expected("n!+1"), ["n! + 1"], ["n+1"]),
    ("en", Expected("f'(x)"), ["f’(x)"], ["f(x)"]),
    ("en", Expected("b12"), ["B-12", "b-12"], ["b21"]),
    ("en", Expected("3d"), ["3-D"], ["3/d"]),
    ("en", Expected("1914 - 1918"), ["1914 1918"], ["1914"]),
    ("zh", Expected("马克·吐温"), ["马克吐温"], ["马克"]),
    ("en", Expected("yo-yo"), ["yoyo", "a yo yo"], ["yo"]),
    ("en", Expected("x-ray"), ["xray", "an X ray"], ["ray"]),
    ("en", Expected("B-52"), ["b52", "B 52"], ["b25"]),
    ("en", Expected("top-10"), ["top 10"], ["top"]),
    ("en", Expected("*big*"), ["big"], ["bog"]),
    ("en", number(102), ["１０２。"], ["10²"]),
    ("en", number(2500), ["2,500", "2.500", "2\u202f500", "2’500", "+2500.", "2,500.0"], ["25,00", "2500x"]),
    ("en", number(2500), ["٢٬٥٠٠", "۲۵۰۰", "२५००", "２５００", "𝟚𝟝𝟘𝟘"], ["-2500", "٢٥٠"]),
    ("en", number(1234567.5), ["12,34,567.5", "1.234.567,5"], ["1,234,567,5"]),
    ("en", number(0.5), [".5", "0,50", "٠٫٥"], ["5", "0.51"]),
    ("en", number(-4), ["−4", "- 4", "–4,0"], ["4", "--4"]),
    ("en", number(0), ["0", "-0"], ["", ".", "-", "zero"]),
    ("en", number(2.7, 0.1), ["2.6", "2,8"], ["2.59", "2.81"]),
]


@pytest.fixture
def in_the_page(javascript):
    def judge(cases):
        calls = [[typed, expected.as_json(), articles] for typed, expected, articles in cases]
        return javascript("kinds/riddle-matching", "matchesAnswer", calls)

    return judge


@pytest.mark.parametrize(("language", "answer", "accepted", "refused"), TABLE)
def test_matches(in_the_page, language, answer, accepted, refused):
    cases = [(typed, answer, articles_of(language)) for typed in accepted + refused]
    verdicts = [True] * len(accepted) + [False] * len(refused)
    assert [matches(*case) for case in cases] == verdicts
    assert in_the_page(cases) == verdicts


# What only the page reads: the language, the answer, what it accepts and what it refuses.
NOTATIONS = [
    ("de-AT", Expected("Schlüssel"), ["der Schluessel", "Schlussel"], ["Schlossel"]),
    ("de", Expected("Schluessel"), ["SCHLÜSSEL"], ["Schlussel"]),
    ("de", Expected("Tür", exact=True), ["Tür"], ["Tuer"]),
    ("en", Expected("Schlüssel"), ["Schlussel"], ["Schluessel"]),
    ("nb", Expected("blåbærsnø"), ["blaabaersnoe", "blabaersno"], ["blabarsno"]),
    ("en", number(1.5), ["3/2", "1 1/2", "1½", "1-1/2", "۳ / ۲", "150%"], ["11/2", "2/3", "-3/2", "0/0"]),
    ("en", number(-1.5), ["-1½", "-$1.50", "$-1.50", "−1,5 °C", "-1.5℃"], ["$1.50", "-1/0"]),
    ("en", number(25), ["25%", "25 ％", "%25", "٢٥٪", "25°", "25º"], ["2$5", "25%%", "%", "25 cats"]),
    ("en", number(0.25), ["25%", "¼"], ["25", "$25"]),
    ("en", number(17000), ["$17,000", "17.000 €.", "R$ 17.000", "17000円"], ["$1,700"]),
]


def test_other_notations_and_spellings(javascript):
    calls, expected = [], []
    for language, answer, accepted, refused in NOTATIONS:
        riddle = {"answers": [answer.as_json()], "misses": [], "articles": articles_of(language)}
        for typed in accepted + refused:
            calls.append([typed, riddle | {"respellings": respellings_of(language)}])
            expected.append((typed, {"correct": typed in accepted}))
    verdicts = javascript("kinds/riddle-matching", "judgeRiddle", calls)
    assert [(typed, verdict) for (typed, _), verdict in zip(calls, verdicts, strict=True)] == expected


def test_the_twins_agree_on_garbled_answers(in_the_page):
    chance = random.Random(1)
    noise = [*" \t\u00a0\u200b\u0301\u3099.,'’´-−+!?0５٣²½ßİıςﬁǅÆ😀", "the ", "l'", "ο ", "000"]
    noise += "#/:$€(—ー“…\u0640\u0326\u0307\ufeff\x85یﻛ"
    cases = []
    for _ in range(6000):
        language, answer, accepted, refused = chance.choice(TABLE)
        typed = list(chance.choice([answer.text, *accepted, *refused]))
        for _ in range(chance.randrange(3)):
            typed.insert(chance.randint(0, len(typed)), chance.choice(noise))
        text = chance.choice([str, str.upper, str.title])("".join(typed))
        cases.append((text, answer, articles_of(language)))
    verdicts = in_the_page(cases)
    assert [case for case, verdict in zip(cases, verdicts, strict=True) if matches(*case) != verdict] == []
    assert 1000 < sum(verdicts) < 5000
