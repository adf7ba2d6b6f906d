"""A story with every kind of puzzle and every element, and a reader who leaves it in every state."""

from playwright.sync_api import expect

from support.game import settings
from support.kinds import ITEMS, SAMPLES, mark_no, mark_yes, pick, puzzle_named, symbol
from support.reader import button
from support.samples import picture, silence

PROSE = """\
# The vanished lighthouse keeper

The lamp was *cold* when we landed, and the **log** lay open at `page 12`. [Skip ahead](end.md), or read on.
You have {game:coins} coins{if game:lamp} and a lamp{endif}.

## What we found

> Do not wait up. The tide knows the way.

- A blanket
- A cup, still warm

| Night | Weather |
|---|---|
| Monday | Clear |
| Tuesday | Fog |

```
LIT 18:40  OUT 06:10
```

---

![The pond](pond.svg) ![Frogs](frogs.wav)

{chat me "You"}
Pedlar: Lamps! Lamps for sale!
You: I have one, thank you.
{endchat}

{ask "What do they call you?" into game:name}

{reveal "Lift the mat"}
A great deal of dust.
{endreveal}

{reveal "Open the drawer"}
String.
{endreveal}

{draw}
{option}
The road is empty.
{option}
The road is quiet.
{enddraw}

"""
CHOICES = """
{choice "Walk on" to end.md}
{choice "Buy the boat" to end.md if game:coins > 50 else "It costs fifty coins."}
"""
VARIABLES = (
    "coins: 10",
    "name: stranger",
    "oil: {type: percent, start: 40, label: Lamp oil}",
    "lamp: {type: yesno, start: true, inventory: true}",
    *ITEMS,
)
DESCRIPTION = "A lamp, a log and a missing man."
LOCK, PICK = SAMPLES["lock"], SAMPLES["pick"]


def everything(theme="base", language="en"):
    """Each kind's prompt is "The KIND". There are also "The won" and "The lost"."""
    puzzles = [
        sample.source(extra='{hint "Look again."}', prompt=f"The {kind}") for kind, sample in SAMPLES.items()
    ]
    puzzles += [
        LOCK.source(extra="{success}\nThe door swings open.", prompt="The won"),
        PICK.source("once", prompt="The lost"),
    ]
    extra = f"theme: {theme}\nlanguage: {language}\ndescription: {DESCRIPTION}\n"
    extra += "author: A. Keeper\ncover: pond.svg"
    return {
        "story.yaml": settings(*VARIABLES, extra=extra),
        "start.md": PROSE + "\n".join(puzzles) + CHOICES,
        "end.md": "---\nending: win\n---\n# Landfall\n\nHe was home all along.",
        "pond.svg": picture(240, 120),
        "frogs.wav": silence(),
    }


def play(page):
    """Solves one puzzle, fails one, and leaves work and a wrong check in the open ones."""
    button(page, "Lift the mat").click()
    for prompt, sample, answer, state in (
        ("The won", LOCK, LOCK.by_pointer, "solved"),
        ("The lost", PICK, PICK.wrongly, "failed"),
        ("The lock", LOCK, LOCK.wrongly, "open"),
    ):
        puzzle = puzzle_named(page, prompt)
        answer(puzzle)
        sample.check(puzzle)
        expect(puzzle).to_have_attribute("data-state", state)
    button(puzzle, "Hint").click()
    pick(puzzle_named(page, "The pick"), "Kiwi")
    mark_yes(puzzle_named(page, "The grid"), "2 Olga")
    mark_no(puzzle_named(page, "The grid"), "1 oat")
    symbol(puzzle_named(page, "The crossing"), "Top", "heart").click()
    SAMPLES["cryptogram"].incompletely(puzzle_named(page, "The cryptogram"))
    page.locator("[data-panel]").evaluate("panel => { panel.open = true }")
