"""What counts as a riddle's answer, in the build and in the page alike."""

import random

import pytest

from ssg.kinds.riddle.matching import Expected, articles_of, matches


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


def test_the_twins_agree_on_garbled_answers(in_the_page):
    chance = random.Random(1)
    noise = [*" \t\u00a0\u200b\u0301\u3099.,'’´-−+!?0５٣²½ßİıςﬁǅÆ😀", "the ", "l'", "ο ", "000"]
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
