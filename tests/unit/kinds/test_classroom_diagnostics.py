"""Each mistake in a use, a keypad, a match, gaps or a pick's variants gets one error, at its place."""

import pytest
from support.samples import picture, silence
from unit.marked import assert_error
from unit.pages import chapters, text

SETTINGS = """\
variables:
  bar: {start: false, inventory: true}
  key: {start: true, inventory: true}
  lamp: false
  name: Wren
  pin: 0
  low: {start: 1, min: 1, max: 3}
  wind: {options: [north, south], start: north}
"""
FILES = {"a.svg": picture(), "copy.svg": picture(), "b.svg": picture(9), "a.wav": silence()}


def assert_refused(project, kind, options, body, code, cure):
    project.write(FILES)
    source = f'{{{kind} "Well?" {options}}}\n{body}\n{{end{kind}}}'
    assert_error(project, source if "‸" in source else f"‸{source}", code, cure, settings=SETTINGS)


@pytest.mark.parametrize(
    ("options", "body", "code", "cure"),
    [
        ("", "", "bad-tag", "item game:crowbar"),
        ("item ‸bar", "", "bad-tag", "game:bar"),
        ("item ‸game:bat", "", "unknown-variable", '"bar"'),
        ("item ‸game:lamp", "", "use-item", "inventory: true"),
        ("item game:bar", '{wrong ‸game:name "No."}', "use-item", "inventory: true"),
        ("item game:bar", '{wrong game:key ‸game:bar "No."}', "use-item", "another item"),
        ("item game:bar", '{wrong game:key "No."}\n{wrong ‸game:key "No!"}', "use-item", "remove it"),
        ("item game:bar", "{wrong game:key‸}", "bad-tag", "keyhole"),
    ],
)
def test_use(project, options, body, code, cure):
    assert_refused(project, "use", options, body, code, cure)


@pytest.mark.parametrize(
    ("options", "body", "code", "cure"),
    [
        ('keypad "1 2"', "", "bad-tag", "code"),
        ('code "1" keypad "‸123"', "", "keypad-keys", "spaces"),
        (f'code "1" keypad "‸{" ".join(map(str, range(41)))}"', "", "keypad-keys", "spaces"),
        ('code "a" keypad "‸a b A"', "", "keypad-keys", "different"),
        ('code "‸13" keypad "1 2"', "", "keypad-code", "The keys are 1 2"),
        ('code "‸updown" keypad "up down"', "", "keypad-code", "spaces"),
        ('code "‸12" keypad "1 2 12"', "", "keypad-code", "every two keys"),
        ('code "‸12 21" keypad "1 2 12"', "", "keypad-code", "every two keys"),
        ('code "‸ " keypad "1 2"', "", "keypad-code", "↑"),
        (f'code "‸{"1" * 21}" keypad "1 2"', "", "keypad-code", "↑"),
        ('code "‸{game:name}" keypad "1 2"', "", "keypad-code", "dropdown"),
        ('code "‸{game:pin}" keypad "1 2 3"', "", "keypad-code", "a min and a max"),
        ('code "‸{game:low}" keypad "1 2"', "", "keypad-code", "a min and a max"),
        ('code "‸{game:wind}" keypad "north east"', "", "keypad-code", "options"),
        ('code "12" keypad "1 2"', '‸{wrong "1 2" "No."}', "riddle-conflict", "Remove"),
        ('code "12" keypad "1 2"', '‸{wrong "13" "No."}', "keypad-code", "The keys"),
    ],
)
def test_keypad(project, options, body, code, cure):
    assert_refused(project, "lock", options, body, code, cure)


@pytest.mark.parametrize(
    ("code", "keys", "answer"),
    [
        ("12 1", "1 2 12", "12 1"),
        ("go ab", "a b GO", "GO a b"),
        ("❤🇫🇷👍🏽👍", "❤️ 🇫🇷 👍 👍🏽", "❤️ 🇫🇷 👍🏽 👍"),
    ],
)
def test_a_code_is_split_into_its_keys(project, code, keys, answer):
    project.write(f'{{lock "Well?" code "{code}" keypad "{keys}"}}\n{{endlock}}')
    assert project.ssg("check", "--walkthrough", "walk.md").status == 0
    assert f"  - {answer}\n" in (project.folder / "walk.md").read_text("utf-8")


PAIRS = "Heron -> fish\nVole -> grass\n"


@pytest.mark.parametrize(
    ("body", "code", "cure"),
    [
        ("Heron -> fish\n-> grass", "match-count", "each line"),
        ("\n".join(f"T{n} -> P{n}" for n in range(21)), "match-count", "Split"),
        ("Heron -> fish\nOtter -> fish", "match-count", "decoy"),
        (PAIRS + "\n".join(f"-> D{n}" for n in range(11)), "match-count", "Remove"),
        (PAIRS + "‸Owl, mice", "match-item", "one line"),
        (PAIRS + "‸Owl -> mice → corn", "match-item", "&rarr;"),
        (PAIRS + "‸Owl ->", "match-item", "needs a partner"),
        (PAIRS + "‸- Owl -> mice", "match-item", "Remove it"),
        (PAIRS + "‸[Owl](end.md) -> mice", "match-item", "words"),
        (PAIRS + "‸![](a.svg) -> mice", "match-item", "Say what it shows"),
        (PAIRS + "‸![A hoot](a.wav) -> mice", "match-item", "recording"),
        (PAIRS + "Owl -> ‸{game:name}", "misplaced-tag", "outside"),
        (PAIRS + "‸*Heron* -> frogs", "match-duplicate", "differ"),
        (PAIRS + "![A](a.svg) -> fish\n‸![B](copy.svg) -> grass", "match-duplicate", "differ"),
        (PAIRS + "‸-> fish", "match-duplicate", "decoy"),
        ("Heron -> ![A](a.svg)\n‸Vole -> ![A](b.svg)", "match-duplicate", "category"),
    ],
)
def test_match(project, body, code, cure):
    assert_refused(project, "match", "", body, code, cure)


@pytest.mark.parametrize(
    ("options", "body", "code", "cure"),
    [
        ("", "No gap, but `[[code]]`.", "gaps-count", "[["),
        ("", "[[a]] " * 41, "gaps-count", "Split"),
        ("", "At ‸[[ ]].", "gaps-answer", "[[dawn]]"),
        ("", "| A | B |\n|---|---|\n| [[a]] | ‸[[b|]] |", "gaps-answer", "[[dawn]]"),
        ("", "At ‸[[dawn, with [[12]].", "gaps-answer", "same line"),
        ("", "{if game:lamp}At ‸[[dawn]].{endif}", "misplaced-tag", "Move it out"),
        ("", "[At ‸[[dawn]] we go](end.md)", "misplaced-tag", "Move it out"),
        ("", '[[dawn]]\n‸{decoy "dusk"}', "gaps-decoy", "bank"),
        ("bank", "[[dawn]] and [[Dawn]]", "gaps-count", "{decoy"),
        ("bank", '[[dawn|sunrise]]\n{decoy "dusk" ‸"Sunrise"}', "gaps-decoy", "Change"),
        ("bank", '[[12]]\n{decoy ‸"12.0"}', "gaps-decoy", "Change"),
        ("bank", "[[12]]\n{decoy ‸13}", "bad-tag", '{decoy "dusk"}'),
    ],
)
def test_gaps(project, options, body, code, cure):
    assert_refused(project, "gaps", options, body, code, cure)


def test_a_gap_in_an_included_file_is_not_published_as_text(project):
    project.write({"start.md": '{gaps "Well?"}\n{include _log.md}\n{endgaps}', "_log.md": "At [[dawn]]."})
    assert project.problems() == [("misplaced-tag", "_log.md", 1, 4)]


def test_double_brackets_are_gaps_only_in_the_body_of_the_puzzle(project):
    source = """
        Write `{gaps "So"}` and then [[*one*]].

        {gaps "Well?"}
        [[hidden]] `[[two]]` \\[\\[three]]
        {hint "[[four]]"}
        {success}
        [[*five*]]
        {endgaps}
        [[*six*]]
        """
    shown = text(chapters(project.build(source))["start"])
    assert "hidden" not in shown
    assert all(f"[[{word}]]" in shown for word in ("one", "two", "three", "four", "five", "six"))


ON = 'on "a.svg" "A map"'
COVE = "{option correct at 0 0 50 50}\nCove\n"


@pytest.mark.parametrize(
    ("options", "body", "code", "cure"),
    [
        ("several", "{option}\nOak\n{option}\nElm", "pick-correct", "one or more"),
        ("", "{option correct}\nOak\n‸{option correct}\nElm", "pick-correct", "several"),
        ("showwrong", "{option correct}\nOak\n{option}\nElm", "bad-tag", "several showwrong"),
        ("", "{option correct}\nOak\n‸{option at 0 0 5 5}\nElm", "bad-area", 'on "map.png"'),
        (ON, COVE + "‸{option}\nReef", "bad-area", "{option at"),
        (ON, COVE + "{option at ‸60 0 50 50}\nReef", "bad-area", "percentages"),
        (
            ON,
            f"‸{COVE}{{option at 0 0 50 25}}\nReef\n{{option at 0 25 60 25}}\nBar",
            "bad-area",
            "after them",
        ),
        (ON, COVE + "‸{option at 60 0 9 9}\n[Reef](end.md)", "misplaced-tag", "plain words"),
        (f"shuffled {ON}", COVE + "{option at 60 0 9 9}\nReef", "bad-tag", "shuffled"),
        ('on "‸a.wav" "A map"', COVE + "{option at 60 0 9 9}\nReef", "media-type", "picture"),
    ],
)
def test_pick(project, options, body, code, cure):
    assert_refused(project, "pick", options, body, code, cure)


def test_slips_of_the_pen(project):
    pairs = '{match "A"}\nBat -> mammal\nDog -> Mammal\nHen -> bird\n{endmatch}'
    assert project.problems(pairs) == [("match-capitals", "start.md", 3, 1)]
    [found] = project.diagnostics('{lock "A" code "red" keypad "red, green, blue"}\n{endlock}')
    assert "commas" in found["message"]
