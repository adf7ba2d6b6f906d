"""Random stories with an `{if}` that is decided once, BEFORE, lists, kept text, headers and the rest."""

import re

from support.generated import _TalkingAuthor, _TrickyAuthor

_ASSIGNMENTS = (
    'bag += "rope"',
    'bag -= "rope"',
    'bag += "key"',
    "coins = COUNT(game:bag)",
    "coins = BEFORE(game:coins)",
)
_CONDITIONS = (
    *('HAS(game:bag; "rope")', "COUNT(game:bag) = 1", "HAS(game:bag; game:wind)"),
    *("BEFORE(game:lamp)", "BEFORE(game:coins) < game:coins", "BEFORE(game:spare) = 1"),
)


def generate_with_additions(seed):
    return (_Talking if seed % 2 else _Tricky)(seed).files()


class _Additions:
    def __init__(self, seed):
        super().__init__(seed)
        self.assignments = [*self.assignments[:3], *self.random.sample(_ASSIGNMENTS, 2)]
        self.conditions = [*self.conditions[:3], *self.random.sample(_CONDITIONS, 2)]

    def files(self):
        files = super().files()
        bag = "variables:\n  bag: {type: list, options: [rope, key, north], start: [north]}\n"
        settings = files["story.yaml"].replace("variables:\n", bag) + self.maybe(
            "titles: false\npanel: false\n"
        )
        # A rule has no arrival to go by.
        settings = settings.replace("BEFORE(", "(")
        if role := self.pick(("", "", "header", "footer")):
            files["_frame.md"], settings = (
                f"You count {{game:coins}}{{if {self.pick(_CONDITIONS)}}} again{{endif}}.\n",
                f"{settings}{role}: _frame.md\n",
            )
        return files | {"story.yaml": settings}

    def room(self, name, following):
        kept = self.maybe(f"Before you go.\n\n{{goto {following}.md keep if {self.condition()}}}\n\n", 0.2)
        return f"{self.decided(name, following)}\n\n{kept}{super().room(name, following)}"

    def decided(self, name, following, depth=1):
        def inner():
            # The game has to be able to begin.
            change = "set game:lamp = not game:lamp" if name == "start" else self.assignment()
            goto = f"goto {following}.md{self.maybe(' keep')}"
            deeper = self.decided(name, following, 0) if depth and self.random.random() < 0.3 else ""
            return f"{self.label('Text')}. {deeper}{{{self.pick((change, change, change, goto))}}}"

        other = self.maybe(f"{{elseif {self.condition()}}}{inner()}", 0.3) + self.maybe(f"{{else}}{inner()}")
        return f"{{if {self.condition()}}}{inner()}{other}{{endif}}"

    def prose(self):
        return f'{{style "quiet"}}{super().prose()}{{endstyle}} {{after 0}}You have {{game:bag}}.{{endafter}}'

    def reveal(self, inner):
        flags = self.maybe(" replace") + self.maybe(" afresh")
        return super().reveal(inner).replace('"', f'"{flags}', 2).replace(f'"{flags}', '"', 1)


class _Tricky(_Additions, _TrickyAuthor):
    pass


class _Talking(_Additions, _TalkingAuthor):
    def command(self, target):
        return self.pick((super().command(target), self.decided("", target)))

    def fork(self, *given, **named):
        return re.sub(
            r'(\{option "[^"]*")(?! to| silent)', r"\1 silent", super().fork(*given, **named), count=1
        )
