"""Random valid stories that vary their settings and declarations as well as their tags."""

import json
import re

from support.generated import _ENDINGS, _Author, _TalkingAuthor
from support.samples import picture

_ORDERS = ("links", "links", "links", "linear", "gated")
# A least value, a greatest, and a step that leaves few values between them.
_RANGES = (
    (0, 3, 1),
    (2, 5, 1),
    (-2, 1, 1),
    (-6, -3, 1),
    (0, 1.5, 0.5),
    (-0.2, 0.1, 0.1),
    (0, 20, 5),
    (5, 35, 15),
)


def generate_varied_story(seed):
    return _VaryingAuthor(seed).files()


class _VaryingAuthor(_TalkingAuthor):
    def __init__(self, seed):
        _Author.__init__(self, seed)
        self.order_is = self.pick(_ORDERS)
        self.is_linear = self.order_is != "links"
        self.rooms = self.rooms[:3]
        if self.is_linear:
            self.rooms = [f"page{number}" for number in range(len(self.rooms) + 1)]
        self.talks, self.has_menu = self.odds(0.4), self.odds(0.2)
        self.scenes = int(self.odds(0.3))
        self.variables, self.assignments, self.conditions, self.asked = {}, [], [], []
        if self.odds(0.8):
            self.declare_all()
        self.conditions += [f'VISITED("{self.pick(self.rooms)}")'] * (not self.conditions)
        if self.odds(0.15):
            self.conditions.append(f'VISITS("{self.pick(self.rooms)}") {self.pick((">", "=", "<"))} 1')
        self.shared = self.maybe("{include _shared.md}", 0.35)

    def odds(self, odds):
        return self.random.random() < odds

    def declare_all(self):
        self.declare_number("coins")
        if self.odds(0.3):
            self.declare_number("spare")
            self.conditions.append(f"game:coins {self.pick(('>=', '<', '='))} game:spare")
            self.assignments += ["spare = game:coins"] * self.odds(0.5)
        if self.odds(0.7):
            self.variables["lamp"] = {"type": "yesno", "inventory": True}
            self.variables["lamp"] |= self.pick(({}, {"start": False}, {"start": False}, {"start": True}))
            self.assignments += self.random.sample(("lamp = true", "lamp = false"), self.pick((1, 2)))
            self.conditions += ["game:lamp"] * 2
        if self.odds(0.25):
            self.variables["word"] = {"type": "text"} | self.pick(({}, {"start": "gull"}))
            self.assignments.append(f'word = "{self.pick(("tern", "skua"))}"')
            self.conditions.append('game:word = "tern"')
            self.asked += ["word"] * self.odds(0.5)

    def declare_number(self, name):
        low, high, step = self.pick(_RANGES)

        def value(beyond=0):
            return round(low + step * self.random.randint(-beyond, round((high - low) / step) + beyond), 2)

        bounds = self.pick((("min", "max"), ("min", "max"), ("min",), ("max",), ()))
        declared = {"type": "number", "min": low, "max": high}
        self.variables[name] = {key: declared[key] for key in ("type", *bounds)}
        self.variables[name] |= {"start": value()} if self.odds(0.75) else {}
        # It moves only towards a bound, or its values would have no end.
        changes = [f"{sign}= {step}" for sign, bound in (("+", "max"), ("-", "min")) if bound in bounds]
        changes = self.random.sample(changes, min(len(changes), self.pick((1, 1, 2))))
        self.assignments += [f"{name} {change}" for change in (*changes, f"= {value(1)}")]
        self.assignments += [f"{name} = MOD(game:{name} + 1; 3)"] * self.odds(0.1)
        self.assignments += [f"{name} = {low} + {step} * RANDOM(0; 2)"] * self.odds(0.2)
        for _ in range(2):
            comparison = self.pick((">", ">=", ">=", "<", "<=", "=", "!="))
            self.conditions.append(
                self.pick(
                    (
                        *[f"game:{name} {comparison} {value(2)}"] * 4,
                        f"{value(2)} {comparison} game:{name}",
                        f"MOD(game:{name}; {self.pick((2, 3))}) = {self.pick((0, 1))}",
                        f"game:{name} - {step} {comparison} {value(1)}",
                    )
                )
            )
        self.asked += [name] * (len(bounds) == 2 and step <= 1 and self.odds(0.3))

    def files(self):
        shared = self.maybe(self.fork(0), 0.3 * self.talks) or self.block(1)
        files = {"_shared.md": f"{shared}\n\n{self.maybe(self.command(None), 0.3)}\n"}
        ahead = [*self.rooms[1:], None if self.is_linear else self.endings[0]]
        for room, following in zip(self.rooms, ahead, strict=True):
            files[f"{room}.md"] = self.room(room, following)
        if not self.is_linear:
            files |= {f"{name}.md": f"{_ENDINGS[name]}It is over.\n" for name in self.endings}
        if self.has_menu:
            files[f"{self.menu}.md"] = f'A menu.\n\n{{choice "Back" return{self.maybe(" once", 0.2)}}}\n'
        if not any("{include" in text for text in files.values()):
            del files["_shared.md"]
        settings = self.settings(files)
        if any("{scene" in text for text in files.values()):
            files["room.svg"] = picture().decode()
        files["story.yaml"] = "".join(f"{key}: {json.dumps(value)}\n" for key, value in settings.items())
        # Some text was thrown away after its id had been asked about.
        ids = "|".join(re.findall(r'id "([np]\d+)"', "".join(files.values())))
        lost = re.compile(rf'(SOLVED|FAILED)\((\\?")(?!(?:{ids})\\?")[np]\d+\\?"\)')
        return {name: lost.sub(rf"VISITED(\2{self.rooms[0]}\2)", text) for name, text in files.items()}

    @property
    def menu(self):
        return "page9" if self.is_linear else "menu"

    @property
    def places(self):
        return self.rooms + ([] if self.is_linear else self.endings)

    def settings(self, files):
        """`files` gains those that only a setting names."""
        settings = {"id": f"varied-{self.seed}", "linear": self.is_linear, "gated": self.order_is == "gated"}
        settings |= {"undo": False} if self.odds(0.15) else {}
        if self.odds(0.25):
            rules = [
                {"if": self.condition(), "to": f"{self.pick(self.places)}.md"}
                for _ in range(self.pick((1, 2)))
            ]
            settings["whenever"] = rules
        if self.odds(0.2):
            settings["timer"] = {"minutes": 5, "to": "too-late.md"}
            files["too-late.md"] = f"{_ENDINGS['lose']}Too late.\n"
        if self.odds(0.25):
            settings["notebook"] = "_notebook.md"
            files["_notebook.md"] = self.branches(lambda: self.maybe(self.prose()) or "A note.") + "\n"
        if "lamp" in self.variables and self.odds(0.2):
            self.variables["lamp"]["examine"] = "_lamp.md"
            files["_lamp.md"] = f"{self.prose()}\n"
        return settings | ({"variables": self.variables} if self.variables else {})

    def room(self, name, following):
        # A story whose first step cannot be calculated has nothing else to find.
        may_act = name != self.rooms[0]
        blocks = [f"You are in {name}.", self.maybe(self.command(following), 0.35 * may_act)]
        blocks += [self.maybe(self.shared, 0.7 * may_act), self.maybe(self.shared, 0.1 * may_act)]
        blocks += [self.block(self.pick((1, 1, 2))) for _ in range(self.random.randint(1, 2))]
        blocks += [self.maybe(self.forking(1, following), 0.7 * self.talks)]
        if self.is_linear:
            blocks += [self.maybe(self.way(), 0.2)]
        else:
            blocks += [self.way(following), self.maybe(self.way(), 0.7)]
        return "\n\n".join(filter(None, [*blocks, self.way(self.menu) * self.has_menu])) + "\n"

    def assignment(self):
        return super().assignment() if self.assignments else ""

    def command(self, target):
        commands = [*filter(None, [self.assignment(), target and f"goto {target}.md"])]
        return f"{{{self.pick(commands)}{self.maybe(f' if {self.condition()}', 0.7)}}}" if commands else ""

    def fork(self, depth, leaves=True):
        lines = ["{fork}"]
        for _ in range(self.random.randint(1, 2)):
            to = self.maybe(f" to {self.pick(self.places)}.md", 0.15)
            lines.append(f'{{option "{self.label("Say")}"{to}{self.offer()}}}')
            inner = [self.prose(), self.forking(0, None) if self.odds(0.2 * depth) else ""]
            inner += [self.maybe(self.command(self.pick(self.places)), 0.4), self.maybe(self.way(), 0.15)]
            lines += [] if to else ["\n\n".join(filter(None, inner))]
        return "\n".join([*lines, "{endfork}"])

    def block(self, depth, puzzles=True):
        if not (depth and puzzles and self.scenes):
            return super().block(depth, puzzles)
        self.scenes -= 1
        lines = ['{scene "room.svg" "A room"}']
        # Each of these overlaps the others, and the last two together hide the first.
        for position, area in enumerate(("10 10 40 40", "0 0 30 60", "30 0 30 60")[: self.pick((2, 3, 3))]):
            to = self.maybe(f" to {self.pick(self.places)}.md", 0.4)
            condition = self.maybe(f" if {self.condition()}", (0, 0.4, 1)[position])
            lines.append(
                f'{{spot "{self.label("Spot")}" at {area}{to}{condition} {self.maybe(self.assignment())}}}'
            )
            lines += [] if to else [f"{self.prose()}\n"]
        return "\n".join([*lines, "{endscene}"])

    def way(self, target=None):
        target = target or self.pick(self.places)
        return self.maybe(f"[{self.label('Way')}]({target}.md)", 0.2) or super().way(target)

    def prose(self):
        return f"You look{{if {self.condition()}}} and smile{self.maybe('{else} and frown', 0.3)}{{endif}}."

    def ask(self):
        return super().ask() if self.asked else self.prose()

    def lock(self, inner):
        knowable = self.maybe(f"{{knowable {self.condition()}}}\n", 0.4)
        if "lamp" in self.variables and self.odds(0.3):
            return self.puzzle("use", " item game:lamp", f"{{success}}\n{inner()}")
        opening, rest = self.puzzle("lock", ' code "27"', knowable + inner()).split("\n", 1)
        # The naive search does not know what it means to fail a plain puzzle that waits for a clue.
        is_plain = knowable and "set" not in opening
        return f"{opening.replace(' once', '') if is_plain else opening}\n{rest}"

    def order(self):
        return self.pick((_Author.order, _TalkingAuthor.order))(self)

    def puzzle(self, kind, options, body):
        return re.sub(r" fail *}", "}", super().puzzle(kind, options, body))
