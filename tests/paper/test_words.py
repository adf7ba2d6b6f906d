import pytest
from support.paper import follow, printed

SETTINGS = """
variables:
  n: {type: number, start: 3, label: Gold, min: 0, max: 9}
  k: {type: yesno, start: false, label: Key}
  l: {type: yesno, start: true, label: Lamp}
  m: {type: dropdown, options: [calm, wary], start: calm, label: Mood}
  p: {type: yesno, start: false, label: A sheet of paper}
"""
CONDITIONS = {
    "game:n = 1": "Gold is 1",
    "game:n != -1.5": "Gold is not −1.5",
    "game:n < 1": "Gold is less than 1",
    "game:n <= 1": "Gold is at most 1",
    "game:n > 1": "Gold is more than 1",
    "game:n >= 1": "Gold is at least 1",
    "not game:n < 1": "Gold is at least 1",
    "-game:n < 1": "0 − Gold is less than 1",
    'game:m = "wary"': "Mood is “wary”",
    "game:k": "Key is ticked",
    "game:p": "“A sheet of paper” is ticked",
    "game:k = false": "Key is not ticked",
    "game:k != false": "Key is ticked",
    "game:k and game:l and game:n = 1": "Key is ticked and Lamp is ticked and Gold is 1",
    "game:k or game:l and game:n = 1": "Key is ticked or (Lamp is ticked and Gold is 1)",
    "not (game:k and game:l)": "Key is not ticked or Lamp is not ticked",
    "game:n = 1 and (game:k or game:l) = true": "Gold is 1 and (Key is ticked or Lamp is ticked)",
    "game:n = 1 and (game:k and game:l) = false": "Gold is 1 and (Key is not ticked or Lamp is not ticked)",
    "EXISTS(game:n)": "Gold is filled in",
    "not EXISTS(game:n)": "Gold is still blank",
    'SOLVED("safe")': "you have solved “Puzzle 2”",
    'not FAILED("safe")': "you have not failed “Puzzle 2”",
    'VISITED("start")': "section 1 is ticked",
}
CHANGES = {
    "game:k = true": "tick Key",
    "game:p = true": "tick “A sheet of paper”",
    "game:k = false": "untick Key",
    "game:n += 2": "add 2 to Gold",
    "game:n -= 2": "take 2 from Gold",
    'game:m = "wary"': "change Mood to “wary”",
    **{
        f"game:n = {formula}": f"change Gold to {words}"
        for formula, words in {
            "-game:n": "0 − Gold",
            "-(game:n + 1)": "0 − (Gold + 1)",
            "(1 + game:n) * 2 / 4": "((1 + Gold) × 2) ÷ 4",
            "9 - (game:n - 1)": "9 − (Gold − 1)",
            "MIN(game:n; 2; 3)": "the lowest of Gold, 2, 3",
            "MAX(game:n; 2)": "the highest of Gold, 2",
            "ABS(game:n)": "Gold without its sign",
            "MOD(game:n; 2)": "the remainder of Gold ÷ 2",
            "ROUND(game:n)": "Gold rounded to 0 decimal places",
            "ROUND(game:n; 2)": "Gold rounded to 2 decimal places",
            "ROUND(game:n; 1)": "Gold rounded to one decimal place",
            "FLOOR(game:n / 2)": "(Gold ÷ 2) rounded down",
            "CEIL(game:n)": "Gold rounded up",
            "IF(game:k; 1; 2)": "1 if Key is ticked, otherwise 2",
            "IFERROR(1 / game:n; 0)": "(1 ÷ Gold), or 0 if that cannot be worked out",
            "DICE(1; 6)": "a roll of a die with 6 sides",
            "DICE(2; 8)": "the total of 2 dice with 8 sides",
            "RANDOM(1; 5)": "a random whole number from 1 to 5",
        }.items()
    },
}


def book_of(project, story):
    end = '{lock "The safe" code "1" once}\n{id "safe"}\n{endlock}'
    return printed(project, {"story.yaml": SETTINGS, "start.md": story, "z.md": end})["book"]


def rules_of(project, options):
    book = book_of(project, "\n".join(f'{{choice "Go" to z.md {option}}}' for option in options))
    return [choice.one("[class=rule]").text for choice in book.one("[id=section-1]").all("[class=choice]")]


def test_conditions(project):
    rules = rules_of(project, [f'if {condition} else "No."' for condition in CONDITIONS])
    assert rules == [f"If {words}:" for words in CONDITIONS.values()]


def test_assignments(project):
    rules = rules_of(project, [f"set {change}" for change in CHANGES])
    assert rules == [f"({words})" for words in CHANGES.values()]


def test_arrivals_and_branches(project):
    story = "{set game:n += 1 if game:k}\n{if game:k}\nA\n{elseif not game:l}\nB\n{else}\nC\n{endif}"
    book = book_of(project, story)
    assert "Each time you arrive: if Key is ticked, add 1 to Gold." in book.text
    assert book.one("[class=passage]").texts("p") == ["Otherwise:", "C"]
    branches = [
        [way.one("[class=rule]").text, follow(book, way.one("a")).texts("p")[0]]
        for way in book.all("[data-earned]")
    ]
    assert branches == [
        ["If Key is ticked:", "A"],
        ["Otherwise, if Lamp is not ticked:", "B"],
    ]


@pytest.mark.parametrize(
    ("weights", "die", "rolls"),
    [
        ((1, 1), "die with 6 sides", ["1–3", "4–6"]),
        ((3, 1), "die with 6 sides. Roll again above 4", ["1–3", "4"]),
        ((2, 1, 1), "die with 6 sides. Roll again above 4", ["1–2", "3", "4"]),
        ((3, 2), "die with 6 sides. Roll again above 5", ["1–3", "4–5"]),
        ((7, 1), "die with 8 sides", ["1–7", "8"]),
        ((1, 2, 4), "die with 8 sides. Roll again above 7", ["1", "2–3", "4–7"]),
    ],
)
def test_a_draw_is_a_fair_roll(project, weights, die, rolls):
    options = "".join(f"{{option weight {weight}}}\nRain.\n" for weight in weights)
    book = book_of(project, f"{{draw}}\n{options}{{enddraw}}")
    rules = [rule for passage in book.all("[class=passage]") for rule in passage.texts("[class=rule]")]
    assert " ".join(rules) == f"Roll a {die}. " + " ".join(f"On {roll}:" for roll in rolls)


def test_the_tracker_holds_all_that_conditions_ask_about(project):
    book = book_of(project, '{choice "Go" to z.md if VISITED("start") or SOLVED("safe") else "No."}')
    assert [
        " | ".join(row.texts("th") + row.texts("td")) for row in book.one("[data-tracker]").all("tr")
    ] == [
        "Gold never below 0, never above 9 | 3",
        "Mood calm / wary | calm",
        "Key | ",
        "Lamp | ✓",
        "A sheet of paper | ",
        "Puzzle 2 | Solved Failed",
        "Section 1 | ",
    ]
    assert "tick section 1" in book.one("[id=section-1]").text
    assert "Note the result" in book.one("[data-puzzle]").text
