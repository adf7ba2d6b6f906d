"""A small room with every part of one: a scene, something to examine, a notebook and a timer."""

from support.game import game
from support.samples import picture

SCENE = """{scene "study.svg" "A study with a desk"}
{spot "The desk" at 5 58 31 33 to desk.md}
{spot "The curtain" at 70 5 22 80 if not game:key set game:key = true}
A key drops from its hem.
{spot "The jar" at 40 10 10 20 set game:coins += 1}
You count {game:coins} coins.
{spot "A pin" at 99 99 1 1}
Only a pin.
{spot "The door" at 40 40 20 50 to out.md if game:key}
{endscene}"""
FILES = {
    "start.md": f"# The study\n\n{SCENE}",
    "desk.md": '# The desk\n\n{lock "The drawer" code "417" set game:coins += 2}\n{endlock}\n\n'
    "[Step back](start.md)",
    "out.md": "---\nending: win\n---\nFree.",
    "late.md": "---\nending: lose\n---\nToo late.",
    "_key.md": "Its tag says 417.\n\n![A brass key](key.svg)",
    "_notes.md": "{if game:key}\nThe key was in the curtain.\n{endif}\n\n"
    "{if game:coins > 0}\nCoins: {game:coins}\n{endif}",
    "study.svg": picture(400, 300),
    "key.svg": picture(),
}
VARIABLES = ("coins: 0", "key: {start: false, inventory: true, label: brass key, examine: _key.md}")


def room(files=None, minutes=None, extra="", **options):
    timer = f"timer: {{minutes: {minutes}, to: late.md}}\n" if minutes else ""
    chapters = {name: text for name, text in FILES.items() if minutes or name != "late.md"}
    return game(chapters | (files or {}), *VARIABLES, extra=f"notebook: _notes.md\n{timer}{extra}", **options)
