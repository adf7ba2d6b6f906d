"""Random valid stories with much to earn, and with a notebook and items to examine."""

import random
import re

from support.generated import (
    generate_conversation,
    generate_open_story,
    generate_room,
    generate_story,
    generate_tricky_story,
)

_AUTHORS = (generate_story, generate_conversation, generate_room, generate_tricky_story, generate_open_story)
# A book has no way to refuse a step, so the formulas that can fail give way to ones about the items.
_FRAGILE_CHANGE = re.compile(
    r"set game:(?:\w+ \+?= [^\n}]*?game:(?:spare|bonus|hoard|coins)|spare = DICE)"
    r".*?(?= set | fail | if | id |\})"
)
_FRAGILE_TEST = re.compile(r"2 / game:coins >= 1|game:spare [=>] (?:\d|game:coins)")
_ITEMS = """\
  map: {start: false, inventory: true, examine: _map.md}
  coat: {start: false, inventory: true, examine: _coat.md}
"""


def generate_book(seed):
    """Files for `Project.write`: branching, linear and gated stories, conversations and rooms in turn."""
    pick = random.Random(seed).choice
    files = _AUTHORS[seed % len(_AUTHORS)](seed // len(_AUTHORS))
    text = "".join(files.values())
    terms = [f'SOLVED("{name}")' for name in re.findall(r'\bid "(\w+)"', text)]
    has_items = "variables:\n" in files["story.yaml"]
    terms += ["game:lamp", "game:map", "game:coat", "game:coins > 1"] * has_items

    def condition():
        one, other = (pick(("", "", "", "not ")) + pick(terms) for _ in range(2))
        return pick((one, one, f"{one} and {other}", f"{one} or {other}"))

    def entries(count):
        return "".join(f"{{if {condition()}}}\nA clue.\n{{endif}}\n\n" for _ in range(count if terms else 0))

    def change(found):
        is_kept = found.re is not _FRAGILE_CHANGE and pick((True, False))
        item, value = pick(("map", "coat", "lamp")), pick(("true", "true", "true", "false"))
        return found[0] if is_kept else f"set game:{item} = {value}"

    for name, body in files.items():
        body = re.sub(r"set game:(?:age|charge) [-+]= \d+", change, _FRAGILE_CHANGE.sub(change, body))
        files[name] = _FRAGILE_TEST.sub(lambda _: pick(("game:map", "game:coat")), body)
    if has_items:
        files["story.yaml"] = files["story.yaml"].replace("variables:\n", f"variables:\n{_ITEMS}")
        files |= {f"_{item}.md": f"It is torn.\n\n{entries(1)}" for item in ("map", "coat")}
    files["story.yaml"] += "notebook: _notebook.md\n"
    return files | {"_notebook.md": f"Notes.\n\n{entries(4)}"}
