"""Random valid stories, small enough that every state of one can be listed."""

import json
import random
import re

from support.samples import picture

_SETTINGS = """\
id: generated-{seed}
variables:
  coins: {{type: number, start: {coins}, min: 0, max: 3}}
  spare: {{type: number, min: -1, max: 2}}
  charge: {{type: percent, start: 50}}
  age: {{type: age, start: 1}}
  lamp: {{type: yesno, start: false, inventory: true}}
  word: {{type: text{word}}}
  wind: {{type: dropdown, options: [north, south, west], start: north}}
"""
_ENDINGS = {"win": "---\nending: win\n---\n", "lose": "---\nending: lose\n---\n", "fade": ""}
_ASSIGNMENTS = (
    "coins += 1",
    "coins -= 1",
    "coins = DICE(1; 3) - 1",
    "coins = FLOOR(3 / game:coins)",
    "coins += game:spare",
    "spare = RANDOM(-1; 1)",
    "spare = MOD(DICE(2; 2); game:coins)",
    "spare = DICE(RANDOM(0; 2); 2) - 2",
    "spare = IFERROR(game:spare + 1; 0)",
    "charge += 50",
    "charge -= 50",
    "charge = IF(game:lamp; 100; 50 * RANDOM(0; 1))",
    "age = MIN(game:age + 1.5; 3)",
    "age -= 1",
    "lamp = true",
    "lamp = false",
    'word = "tern"',
    'wind = "south"',
)
_CONDITIONS = (
    "game:lamp",
    "game:coins > 0",
    "game:coins < 2",
    "2 / game:coins >= 1",
    "game:spare = 1",
    "game:charge >= 50",
    "game:age != 1",
    'game:word = "tern"',
    'game:wind != "south"',
    "EXISTS(game:spare)",
)
_TRICKY_VARIABLES = """\
  echo: {type: text}
  score: {type: number, start: 0, min: 0, max: 2}
  hoard: {type: number, start: 1}
  bonus: {type: number}
"""
_TRICKY_ASSIGNMENTS = (
    "score += DICE(1; 2)",
    "score = game:coins",
    "hoard = game:hoard * 100000000",
    "hoard = 1",
    "bonus = RANDOM(0; 1)",
    "bonus = game:spare + 1",
    "score = game:bonus",
    "score = IF(game:lamp; game:bonus; 0)",
    "score = 2 / (game:bonus + 1)",
    'echo = "skua"',
)
_TRICKY_CONDITIONS = (
    "game:word = game:echo",
    "game:word != game:echo",
    "game:echo = game:wind",
    'game:echo = IF(game:lamp; "tern"; "skua")',
    "EXISTS(game:bonus)",
    "EXISTS(game:echo)",
)
_SELF_HIDING = '\n{{if not game:lamp}}\n{{reveal "Strike" set game:{}}}\nA flame.\n{{endreveal}}\n{{endif}}\n'


_TALKING_ASSIGNMENTS = (
    "lamp = not game:lamp",
    "lamp = game:coins > DICE(1; 2)",
    "word = game:wind",
    'wind = IF(game:lamp; "west"; "north")',
    "coins = game:spare",
)
_TALKING_CONDITIONS = ("game:lamp", "game:spare > 0", "game:spare = game:coins", "game:coins = 0")


def generate_story(seed):
    """Files for `Project.write`. The game can always begin; later it may stick or fail to calculate."""
    return _Author(seed).files()


def generate_tricky_story(seed):
    """Like `generate_story`, with fewer variables in play, so that they meet. Every fourth is gated."""
    return (_TrickyAuthor if seed % 4 else _GatedAuthor)(seed).files()


def generate_open_story(seed):
    """Either with ways on from its endings and puzzles that share a way, or linear with a free Contents."""
    return (_BookAuthor if seed % 3 == 0 else _ReturningAuthor)(seed).files()


def generate_conversation(seed):
    """With forks, jumps, rules, returns, an included file and the rest of what games need, in combination."""
    return _TalkingAuthor(seed).files()


def generate_room(seed):
    """With scenes and perhaps a timer, among plain chapters, conversations or the pages of a gated book."""
    return (_RoomAuthor, _TalkingRoomAuthor, _RoomAuthor, _GatedRoomAuthor)[seed % 4](seed).files()


class _Author:
    assignments, conditions, asked = _ASSIGNMENTS, _CONDITIONS, ("word", "wind")

    def __init__(self, seed):
        self.seed = seed
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.rooms = ["start", *(f"room{number}" for number in range(self.random.randint(1, 3)))]
        self.endings = self.random.sample(list(_ENDINGS), self.random.randint(1, 3))
        self.names = []
        self.count = 0

    def files(self):
        word = self.maybe(", start: gull")
        files = {"story.yaml": _SETTINGS.format(seed=self.seed, coins=self.random.randint(0, 2), word=word)}
        for room, following in zip(self.rooms, [*self.rooms[1:], self.endings[0]], strict=True):
            files[f"{room}.md"] = self.room(room, following)
        return files | {f"{name}.md": f"{_ENDINGS[name]}It is over.\n" for name in self.endings}

    def maybe(self, text, odds=0.5):
        return text if self.random.random() < odds else ""

    def label(self, word):
        self.count += 1
        return f"{word} {self.count}"

    def assignment(self):
        return f"set game:{self.pick(self.assignments)}"

    def condition(self):
        def term():
            questions = [f'{self.pick(("SOLVED", "FAILED"))}("{name}")' for name in self.names]
            questions.append(f'VISITED("{self.pick(self.rooms)}")')
            pool = self.pick((self.conditions, self.conditions, questions))
            return self.maybe("not ", 0.25) + self.pick(pool)

        return term() + self.maybe(f" {self.pick(('and', 'or'))} {term()}", 0.3)

    def room(self, name, following):
        arrival = "set game:coins += 1" if name == "start" else self.assignment()
        blocks = [self.maybe(f"{{{arrival}{self.maybe(f' if {self.condition()}')}}}", 0.4)]
        blocks += [self.block(depth=2) for _ in range(self.random.randint(1, 3))]
        blocks += [self.way(following), self.way(self.pick(self.rooms)), self.maybe(self.way())]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def block(self, depth, puzzles=True):
        makers = [self.prose, self.way, self.ask, *[self.order] * puzzles]
        nesting = [self.branches, self.reveal, self.draw, *[self.lock] * puzzles] if depth else []
        make = self.pick(makers + nesting)
        if make not in nesting:
            return make()
        return make(lambda: self.block(depth - 1, puzzles and make != self.draw))

    def prose(self):
        return f"You count {{game:coins}}{{if {self.condition()}}} and smile{{endif}}."

    def way(self, target=None):
        target, label = target or self.pick(self.rooms + self.endings), self.label("Way")
        if self.random.random() < 0.2:
            return f"[{label}]({target}.md)"
        condition = self.maybe(f" if {self.condition()}" + self.maybe(' else "Not yet."'), 0.35)
        assignments = "".join(f" {self.assignment()}" for _ in range(self.pick((0, 0, 1, 1, 2))))
        return f'{{choice "{label}" to {target}.md{condition}{assignments}}}'

    def ask(self):
        return f'{{ask "{self.label("Question")}" into game:{self.pick(self.asked)}}}'

    def branches(self, inner):
        tags = [f"{{if {self.condition()}}}", self.maybe(f"{{elseif {self.condition()}}}")]
        return "".join(f"{tag}\n{inner()}\n" for tag in (*tags, self.maybe("{else}")) if tag) + "{endif}"

    def reveal(self, inner):
        assignment = self.maybe(f" {self.assignment()}")
        return f'{{reveal "{self.label("Look")}"{assignment}}}\n{inner()}\n{{endreveal}}'

    def draw(self, inner):
        return f"{{draw}}\n{{option}}\n{inner()}\n{{option{self.maybe(' weight 2')}}}\n{inner()}\n{{enddraw}}"

    def lock(self, inner):
        return self.puzzle("lock", ' code "27"', inner())

    def order(self):
        success = self.pick(("", "\n{success}\nDone.", f"\n{{success}}\n[On]({self.pick(self.rooms)}.md)"))
        return self.puzzle("order", "", f"Wake\nWash\nDress{success}")

    def puzzle(self, kind, options, body):
        prompt = self.label("Puzzle")
        options += self.maybe(" once", 0.4)
        if self.random.random() < 0.7:
            options += self.maybe(f" {self.assignment()}", 0.7) + self.maybe(f" fail {self.assignment()}")
        lines = [f'{{{kind} "{prompt}"{options}}}', self.maybe(f"{{assumes {self.condition()}}}", 0.2)]
        if self.random.random() < 0.6:
            self.names.append(f"p{self.count}")
            lines.append(f'{{id "{self.names[-1]}"}}')
        return "\n".join(filter(None, [*lines, body, f"{{end{kind}}}"]))


class _TrickyAuthor(_Author):
    """Adds text compared with text, a score that is only shown, overflow, and more without a start."""

    def __init__(self, seed):
        super().__init__(seed)
        sample = self.random.sample
        self.assignments = sample(_ASSIGNMENTS, 3) + sample(_TRICKY_ASSIGNMENTS, 2)
        self.conditions = sample(_CONDITIONS, 3) + sample(_TRICKY_CONDITIONS, 1)
        self.asked = sample(("word", "wind", "echo"), self.pick((1, 1, 2)))

    def files(self):
        files = super().files()
        return files | {"story.yaml": files["story.yaml"] + _TRICKY_VARIABLES}

    def prose(self):
        return f"{super().prose()} You have {{game:score}} points and {{game:hoard}} pearls."

    def way(self, target=None):
        if not target or self.random.random() < 0.85:
            return super().way(target)
        body = f"Wake\nWash\nDress\n{{success}}\n[On]({target}.md)"
        return f'{{order "{self.label("Gate")}" once}}\n{body}\n{{endorder}}'


class _GatedAuthor(_TrickyAuthor):
    def __init__(self, seed):
        super().__init__(seed)
        self.rooms = [f"page{number}" for number in range(len(self.rooms))]

    def files(self):
        files = super().files()
        pages = {name: text for name, text in files.items() if name.startswith("page")}
        return pages | {"story.yaml": files["story.yaml"] + "linear: true\ngated: true\n"}

    def way(self, target=None):
        return self.prose()


class _ReturningAuthor(_TrickyAuthor):
    def __init__(self, seed):
        super().__init__(seed)
        self.endings = self.random.sample(("win", "lose"), 2)

    def files(self):
        files = super().files()
        files["start.md"] += self.maybe(_SELF_HIDING.format(self.pick(("lamp = true", "coins += 1"))), 0.3)
        for ending in self.endings:
            files[f"{ending}.md"] += self.maybe(f"\n{self.way(self.pick([*self.rooms, 'porch']))}\n", 0.7)
        files["porch.md"] = f'{{choice "Knock" to start.md if {self.condition()}}}\n'
        return files

    def way(self, target=None):
        if not target or self.random.random() < 0.8:
            return super().way(target)
        body = f"Wake\nWash\nDress\n{{success}}\n[On]({target}.md)"
        return "\n\n".join(f'{{order "{self.label("Gate")}" once}}\n{body}\n{{endorder}}' for _ in range(2))


class _BookAuthor(_Author):
    """Has no variables."""

    def __init__(self, seed):
        super().__init__(seed)
        self.rooms = [f"page{number}" for number in range(self.random.randint(3, 6))]
        self.conditions = [f'VISITED("{room}")' for room in self.random.sample(self.rooms, 2)]

    def files(self):
        depths = {room: self.pick((0, 2, 2)) for room in self.rooms}
        pages = {
            f"{room}.md": f"{self.block(depth, depth > 0)}\n\nRead on.\n" for room, depth in depths.items()
        }
        return pages | {"story.yaml": f"id: book\nlinear: true\ngated: {self.pick(('true', 'false'))}\n"}

    def prose(self):
        return self.maybe(f"You read{{if {self.condition()}}} and smile{{endif}}.") or "You read."

    def way(self, target=None):
        return self.prose()

    ask = way

    def reveal(self, inner):
        return f'{{reveal "{self.label("Look")}"}}\n{inner()}\n{{endreveal}}'

    def puzzle(self, kind, options, body):
        return re.sub(r"( fail)? set game:[^}]*", "", super().puzzle(kind, options, body))


class _TalkingAuthor(_Author):
    def __init__(self, seed):
        super().__init__(seed)
        sample = self.random.sample
        self.rooms = self.rooms[:3]
        self.assignments = sample(_ASSIGNMENTS, 2) + sample(_TALKING_ASSIGNMENTS, 2)
        self.conditions = sample(_CONDITIONS, 2) + sample(_TALKING_CONDITIONS, 2)
        self.asked = sample(("word", "spare", "coins"), 1)
        # A room that nothing leads back to, or its count would have no end.
        self.counted = self.maybe("porch", 0.4)
        self.conditions += [f'VISITS("porch") {self.pick((">", "="))} 1'] * bool(self.counted)
        self.has_menu = self.random.random() < 0.4
        self.shared = self.maybe("{include _shared.md}", 0.4)

    def files(self):
        shared = self.block(1)
        files = super().files() | {"_shared.md": f"{shared}\n\n{self.way()}\n"}
        if self.has_menu:
            extras = self.maybe(" once", 0.2) + self.maybe(f" {self.assignment()}", 0.3)
            back = f'{{choice "Back" return{extras}}}'
            files["menu.md"] = f"{self.maybe(self.fork(0), 0.3)}\n\n{back}\n"
        for ending in self.endings:
            files[f"{ending}.md"] += self.maybe(
                f"\n{self.fork(0, leaves=self.random.random() < 0.3)}\n", 0.25
            )
        targets = self.rooms + self.endings + ["menu"] * self.has_menu
        rules = [
            {"if": self.condition(), "to": f"{self.pick(targets)}.md"} for _ in range(self.pick((0, 0, 1, 2)))
        ]
        files["story.yaml"] += f"whenever: {json.dumps(rules)}\n"
        if self.counted:
            files["story.yaml"] += "start: porch.md\n"
            files["porch.md"] = (
                '{goto start.md if VISITS("porch") > 1}\n{choice "Knock" to porch.md}\n[In](start.md)\n'
            )
        # The last room shares the first one's file.
        files["start.md"] += f'\n{{chapter "{self.rooms[-1]}"}}\n{files.pop(f"{self.rooms[-1]}.md")}'
        if not any("{include" in text for text in files.values()):
            del files["_shared.md"]
        # Some text was thrown away after its id had been asked about.
        ids = "|".join(re.findall(r' id "(n\d+)"', "".join(files.values())))
        lost = re.compile(rf'(SOLVED|FAILED)\(\\?"(?!(?:{ids})\\?")n\d+\\?"\)')
        return {name: lost.sub("game:lamp", text) for name, text in files.items()}

    def room(self, name, following):
        goto = self.maybe(f"{{goto {following}.md if {self.condition()}}}", 0.25)
        blocks = [
            self.maybe(f"{{{self.assignment()}}}", 0.2 * (name != "start")),
            goto,
            self.maybe(self.shared),
        ]
        for _ in range(self.random.randint(1, 2)):
            blocks += [self.maybe(self.block(1), 0.4), self.forking(1, following)]
        blocks += [self.way(following), self.maybe(self.way()), self.way("menu") * self.has_menu]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def forking(self, depth, following):
        fork = self.fork(depth) + self.maybe(f"\n{self.command(following)}", 0.3)
        if self.random.random() < 0.7:
            return fork
        return f"{{if {self.condition()}}}\n{fork}\n" + self.maybe(f"{{else}}\n{self.fork(0)}\n") + "{endif}"

    def command(self, target):
        """A {goto} outside a passage leads onward, since a loop that rolls has too many outcomes to list."""
        command = self.pick((self.assignment(), f"goto {target}.md"))
        return f"{{{command}{self.maybe(f' if {self.condition()}')}}}"

    def fork(self, depth, leaves=True):
        lines = []
        for _ in range(self.random.randint(1, 3)):
            label, to = (
                self.label("Say"),
                self.maybe(f" to {self.pick(self.rooms + ['menu'] * self.has_menu)}.md", 0.15 * leaves),
            )
            lines.append(f'{{option "{label}"{to}{self.offer()}}}')
            inner = [self.prose(), self.maybe(self.forking(depth - 1, self.endings[0]), 0.3) if depth else ""]
            if leaves:
                inner += [self.maybe(self.command(self.pick(self.rooms)), 0.4), self.maybe(self.way(), 0.2)]
            lines += [] if to else ["\n\n".join(filter(None, inner))]
        return "\n".join(["{fork}", *lines, "{endfork}"])

    def offer(self):
        condition = self.maybe(f" if {self.condition()}" + self.maybe(' else "Not yet."', 0.2), 0.3)
        return self.maybe(" once", 0.25) + condition + self.maybe(f" {self.assignment()}", 0.3) + self.id()

    def id(self):
        if self.random.random() > 0.15:
            return ""
        self.names.append(self.label("n").replace(" ", ""))
        return f' id "{self.names[-1]}"'

    def way(self, target=None):
        target = target or self.pick(self.rooms + self.endings)
        choice = f'{{choice "{self.label("Way")}" to {target}.md{self.offer()}}}'
        return self.pick((choice, choice, f"You may {choice} now."))

    def prose(self):
        return f"{super().prose()} Twice that is {{show game:coins * 2}}."

    def lock(self, inner):
        knowable = self.maybe(f"{{knowable {self.condition()}}}\n")
        options = f'code "{self.pick(("27", "{game:spare}"))}" {self.assignment()} {self.assignment()}'
        opening = f'{{lock "{self.label("Puzzle")}" {options}}}'
        return f'{opening}\n{knowable}{{wrong "1" "No."}}\n{inner()}\n{{endlock}}'

    def order(self):
        return f'A {{reveal "{self.label("Look")}" {self.assignment()}{self.id()}}}, and more{{endreveal}}.'


class _WithScenes:
    def __init__(self, seed):
        super().__init__(seed)
        # Every spot doubles the states that there are to list.
        self.rooms, self.assignments, self.scenes = self.rooms[:2], self.assignments[:3], 2

    def ask(self):
        return self.prose()

    def files(self):
        files = super().files() | {"room.svg": picture().decode()}
        late = self.pick([name for name in files if name.endswith(".md") and not name.startswith("_")])
        files["story.yaml"] += self.maybe(f"timer: {{minutes: 5, to: {late}}}\n")
        return files

    def block(self, depth, puzzles=True):
        if not depth or not self.scenes or self.random.random() < 0.3:
            return super().block(min(depth, 1), puzzles)
        self.scenes -= 1
        lines = ['{scene "room.svg" "A room"}']
        for position in range(self.random.randint(1, 2 + self.scenes)):
            leaves = self.random.random() < 0.25 and not isinstance(self, _GatedAuthor)
            to = f" to {self.pick(self.rooms + self.endings)}.md" * leaves
            options = self.maybe(f" if {self.condition()}", 0.4) + self.maybe(f" {self.assignment()}", 0.4)
            lines.append(f'{{spot "{self.label("Spot")}" at {position * 30} 0 20 20{to}{options}}}')
            lines += [] if leaves else ["You look.\n", self.block(depth - 1, puzzles)]
        return "\n".join([*lines, "{endscene}"])


class _RoomAuthor(_WithScenes, _TrickyAuthor):
    pass


class _TalkingRoomAuthor(_WithScenes, _TalkingAuthor):
    pass


class _GatedRoomAuthor(_WithScenes, _GatedAuthor):
    pass
