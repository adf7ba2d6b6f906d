"""Where each story element may stand, and what it may hold."""

import pytest
from unit.marked import GAME, assert_error

SET = "{set game:coins += 1}"
CHOICE = '{choice "Go" to end.md}'
ASK = '{ask "Who?" into game:name}'
IF = "{if game:lamp}\n@\n{endif}"
REVEAL = '{reveal "Look"}\n@\n{endreveal}'
DRAW = "{draw}\n{option}\n@\n{enddraw}"
CHAT = "{chat}\nWren: Hello.\n@\n{endchat}"
LOCK = '{lock "Open" code "1"}\n@\n{endlock}'
ORDER = '{order "Sort"}\nSow\nWater\nReap\n{success}\n@\n{endorder}'
PUZZLES = [block.replace("@", "Done.") for block in (LOCK, ORDER)]
ELEMENTS = [CHOICE, ASK, *(block.replace("@", "Wren: Hi.") for block in (REVEAL, DRAW, CHAT))]
IN_SENTENCE = ["Wren: {game:coins}", "Wren: Hi{if game:lamp} there{endif}."]


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        *((outer, inner) for outer in (IF, REVEAL, LOCK) for inner in ELEMENTS + PUZZLES + IN_SENTENCE),
        (IF, SET),
        *((DRAW, inner) for inner in ELEMENTS + IN_SENTENCE),
        *((CHAT, inner) for inner in [*IN_SENTENCE, IF.replace("@", "Jay: Hi.")]),
    ],
)
def test_allowed(project, outer, inner):
    source = f"{outer.replace('@', inner)}\n\n[On](end.md)"
    assert project.problems({"story.yaml": GAME, "start.md": source, "end.md": "Dusk."}) == []


@pytest.mark.parametrize(
    ("outer", "inner", "cure"),
    [
        *(
            (outer, SET, "if CONDITION")
            for outer in (REVEAL.replace("@", IF), REVEAL, DRAW, LOCK, "> @", "- @")
        ),
        *(("Dawn @ breaks.", inner, "own line") for inner in (SET, ASK)),
        *((CHAT, inner, "{endchat}") for inner in [SET, *ELEMENTS, *PUZZLES]),
        *((ORDER, inner, "{endorder}") for inner in [CHOICE, ASK, "{game:coins}", IF.replace("@", "Lit.")]),
        *((DRAW, inner, "{enddraw}") for inner in PUZZLES),
        (DRAW.replace("@", REVEAL), PUZZLES[0], "{enddraw}"),
        (LOCK.replace("@", "@\n{success}\nOpen."), PUZZLES[1], "{success}"),
        *(("Dawn.\n@", inner, "Move") for inner in ("{else}", "{elseif game:lamp}", "{option}")),
        (IF.replace("@", "Lit.\n{else}\nDim.\n@"), "{elseif true}", "last branch"),
    ],
)
def test_misplaced(project, outer, inner, cure):
    assert_error(project, outer.replace("@", f"‸{inner}"), "misplaced-tag", cure)


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        ("Dawn ‸{if game:lamp}breaks.", "unclosed-tag", "same paragraph"),
        ('‸{reveal "Look"}\nDust.', "unclosed-tag", "{endreveal}"),
        ("Dawn.\n‸{enddraw}", "unopened-tag", "{draw}"),
        ("You have ‸{game:cions}.", "unknown-variable", '"coins"'),
        ('‸{choice "Go"}', "bad-tag", " to "),
        ('{choice "Go" to ‸ennd.md}', "broken-link", '"end.md"'),
        ('{choice "Go" to ‸the end.md}', "bad-tag", '"the end.md"'),
        ('{ask "How many?" into ‸game:coins}', "formula-type", "type"),
        ("‸{draw}\nRain.\n{option}\nSun.\n{enddraw}", "draw-options", "{option}"),
        ("{draw}\n‸{option weight 0}\nSun.\n{enddraw}", "bad-tag", "Raise"),
        ("{chat}\n‸Nobody speaks.\n{endchat}", "chat-line", ":"),
        (ORDER.replace('"}', '" set game:coins = 1 ‸set game:lamp = true}'), "bad-tag", "Keep one"),
    ],
)
def test_malformed(project, source, code, cure):
    assert_error(project, source, code, cure)
