"""Random stories about what the page allows: what can be pressed or typed, and where the Contents lead."""

import json
import random
from itertools import pairwise

from support.samples import picture

_WIN = "---\nending: win\n---\nIt is over.\n"
_VARIABLES = """\
variables:
  a: true
  b: true
  c: false
  n: {start: 1, min: 0, max: 2}
  pin: 3
  price: {start: 1, min: 0.0, max: 3.0}
  spare: {type: number}
  word: ""
  tune: {options: [do, do re mi, LONG_TUNE], start: do}
""".replace("LONG_TUNE", " ".join(["re"] * 41))
_ASSIGNMENTS = (
    *("a = not game:a", "b = not game:b", "c = not game:c", "n = MOD(game:n + 1; 3)", "spare = 1"),
    *("pin = -2", "pin = 2.5", "pin = game:price", "pin = 12", "price = 0.5", 'word = ""', 'word = "tern"'),
    'tune = "do re mi"',
    f'tune = "{" ".join(["re"] * 41)}"',
)
_CONDITIONS = ("game:a", "game:b", "game:c", "not game:c", "game:n > 0", "2 / game:n > 1", "game:spare = 1")
_LABELS = (
    "{game:word}",
    "*{game:word}* {game:spare}",
    "{show 2 / game:n}",
    "{game:n}",
    "{if game:c}Go{endif}",
    "{if game:spare = 1}{game:word}{elseif game:a}Go{endif}",
    "{if game:b}Go{else}Run{endif}",
)
_DIGITS = "1 2 3 4 5 6 7 8 9 0"


def generate_crowded_story(seed):
    """With spots that overlap, keypads for values, labels that are values, and questions."""
    return _CrowdedAuthor(seed).files()


def generate_book(seed):
    """Linear and without variables, with forks, returns, jumps, gates and sometimes a rule or a timer."""
    return _BookAuthor(seed).files()


class _Author:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.count = 0

    def maybe(self, text, odds=0.5):
        return text if self.random.random() < odds else ""

    def label(self, word):
        self.count += 1
        return f"{word} {self.count}"


class _CrowdedAuthor(_Author):
    def files(self):
        rooms = {"start.md": self.room("hall.md"), "hall.md": self.room("start.md")}
        rooms["hall.md"] += '\n{choice "Leave" to win.md if game:pin > 12}\n'
        return rooms | {"win.md": _WIN, "room.svg": picture(), "story.yaml": f"id: crowded\n{_VARIABLES}"}

    def room(self, other):
        blocks = [self.scene(other), self.keypad(), self.ask(), self.worded(other), self.worded(other)]
        blocks += [f'{{choice "{self.label("Way")}" to {other} {self.assignment()}}}' for _ in range(4)]
        options = "".join(f'{{option "{self.pick(_LABELS)}" {self.assignment()}}}\nSaid.\n' for _ in range(2))
        return "\n\n".join([*blocks, self.maybe(f"{{fork}}\n{options}{{endfork}}", 0.3)]) + "\n"

    def assignment(self):
        return f"set game:{self.pick(_ASSIGNMENTS)}"

    def scene(self, other):
        """A door, two or three spots that share it between them, and some anywhere."""
        cuts = [20, *sorted(self.random.sample((40, 50, 60), self.pick((1, 2)))), 70]
        boxes = [f"{left} 20 {right - left} 60" for left, right in pairwise(cuts)]
        for _ in range(self.random.randint(1, 3)):
            left, top = self.pick((20, 30, 40, 50)), self.pick((20, 40, 60))
            boxes.append(f"{left} {top} {self.pick((10, 20, 50))} {self.pick((20, 40))}")
        self.random.shuffle(boxes)
        lines = ['{scene "room.svg" "A room"}', f'{{spot "Door" at 30 30 40 40 to {other}}}']
        for number, box in enumerate(boxes):
            # No two have the same condition, or the build would refuse one that the other covers.
            condition = f"({self.pick(_CONDITIONS[:2] * 2 + _CONDITIONS)}) and game:n != {number + 3}"
            lines += [f'{{spot "{self.label("Spot")}" at {box} if {condition} {self.assignment()}}}', "Dust."]
        return "\n".join([*lines, "{endscene}"])

    def keypad(self):
        code, keys = self.pick(
            (
                ("{game:pin}", _DIGITS + self.maybe(" -", 0.3) + self.maybe(" .", 0.3)),
                ("{game:pin} {game:spare}", f"{_DIGITS} -2"),
                ("{game:price}", "0 1 2 3" + self.maybe(" .")),
                ("{game:tune}", "do re mi"),
            )
        )
        options = self.maybe(" once", 0.3) + self.maybe(f" fail {self.assignment()}", 0.3)
        return f'{{lock "{self.label("Pad")}" code "{code}" keypad "{keys}"{options}}}\nOpen.\n{{endlock}}'

    def ask(self):
        name = self.pick(("word", "word", "price", "tune"))
        answer = self.pick(("a" * 200, "a" * 201, "🔑" * 101))
        wanted = f'{{if game:word = "{answer}" or game:price = 2.5}}Quite.{{endif}}'
        return f'{{ask "{self.label("Question")}" into game:{name}}}\n\n{wanted}'

    def worded(self, other):
        label = self.pick(_LABELS)
        choice = f'{{choice "{label}" to {other} {self.assignment()}}}'
        reveal = f'{{reveal "{label}" {self.assignment()}}}'
        in_sentence = (f"[{label}]({other})", choice, f"{reveal}, and more{{endreveal}}")
        blocks = (choice, f"{reveal}\nMore.\n{{endreveal}}")
        return self.pick([*(f"You see {one} here." for one in in_sentence), self.pick(blocks)])


class _BookAuthor(_Author):
    def files(self):
        self.pages = [f"page{number}" for number in range(self.random.randint(3, 7))]
        self.names = []
        blocks = {page: self.block(page) if self.random.random() < 0.6 else "" for page in self.pages}
        files = {f"{page}.md": f"Read on.\n\n{block}\n" for page, block in blocks.items()}
        asking = self.pick(self.pages)
        files[f"{asking}.md"] += self.maybe(f"\n{{if {self.condition()}}}\nYou smile.\n{{endif}}\n", 0.8)
        sudden = self.pick(
            (
                *[""] * 4,
                "timer: {minutes: 5, to: late.md}\n",
                f"whenever: {json.dumps([{'if': self.condition(), 'to': 'late.md'}])}\n",
            )
        )
        if sudden:
            files["late.md"] = self.pick(
                ("---\nending: lose\n---\nLate.\n", 'Late.\n\n{choice "Back" return}\n')
            )
        return files | {
            "story.yaml": f"id: book\nstart: page0.md\nlinear: true\n{self.maybe('gated: true')}\n{sudden}"
        }

    def condition(self):
        def term():
            terms = [f'VISITED("{self.pick(self.pages)}")', *(f'SOLVED("{name}")' for name in self.names)]
            return self.maybe("not ", 0.3) + self.pick(terms)

        return term() + self.maybe(f" and {term()}")

    def name(self):
        self.names.append(self.label("n").replace(" ", ""))
        return self.names[-1]

    def block(self, page):
        later = self.pages[self.pages.index(page) + 1 :]
        return self.pick(
            (
                lambda: '{choice "Back" return}',
                lambda: '{choice "Back" return}',
                self.fork,
                lambda: f"{self.lock()}\n\n{self.fork()}",
                lambda: f"{self.fork()}\n\n{self.lock()}",
                self.lock,
                lambda: "{draw}\n{option}\nRain.\n{option}\nSun.\n{enddraw}",
                lambda: f'{{choice "Turn" to {self.pick(self.pages)}.md id "{self.name()}"}}',
                lambda: f"{{goto {later[0]}.md if {self.condition()}}}" if later else "",
            )
        )()

    def lock(self):
        return f'{{lock "{self.label("Lock")}" code "27"}}\n{{id "{self.name()}"}}\nOpen.\n{{endlock}}'

    def fork(self):
        named = self.maybe("id") and f' id "{self.name()}"'
        first = f'{{option "{self.label("Say")}"{named}}}\nSaid.'
        return f'{{fork}}\n{first}\n{{option "Nod"}}\nYou nod.\n{{endfork}}'
