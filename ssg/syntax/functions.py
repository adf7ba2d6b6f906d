"""The table of the functions that formulas can call. An entry is plain data.

A new function is an entry here, its code in the script that the entry names, and a line in
`explorer/ranges.js`. Its words on paper are a label, so each file in `languages/` translates them.
"""

from typing import Literal, NamedTuple

ArgumentType = Literal[
    "number",
    "yesno",
    "result",  # Of any type, the same for each. The function gives one of these.
    "list",  # A variable of that type, which the build takes apart.
    "text",
    # A function with one of these asks about the game, and takes nothing else.
    "variable",
    "chapter",
    "puzzle",
]


class Argument(NamedTuple):
    name: str
    type: ArgumentType = "number"
    optional: bool = False


class FunctionEntry(NamedTuple):
    name: str
    arguments: tuple[Argument, ...]
    help: str
    example: str
    """Text for a chapter."""
    on_paper: str
    """A label. Its blanks are `a` and `b`, or `values` for all; for a question, `name` or `number`."""
    gives: Literal["number", "yesno", "result"] = "number"
    repeats: bool = False
    """Whether its last argument may be given many times."""
    rolls: bool = False
    may_fail: bool = True
    """Whether it can be without a value even though its arguments have one."""
    part: str = "engine/formula"
    """The script that works it out."""
    on_paper_if_false: str = ""
    on_paper_if_one: tuple[str, str] = ("", "")
    """A blank, and the label for when that is 1."""

    @property
    def fewest(self) -> int:
        return sum(not argument.optional for argument in self.arguments)

    @property
    def asks_about(self) -> ArgumentType | None:
        return kind if (kind := self.arguments[0].type) in ("variable", "chapter", "puzzle") else None

    @property
    def usage(self) -> str:
        """How it is written, for messages."""
        names = [argument.name for argument in self.arguments]
        counts = range(len(names) if self.repeats else self.fewest, len(names) + 1)
        return " or ".join(f"{self.name}({'; '.join(names[:count])})" for count in counts)


_X = Argument("x")
_SEVERAL = (Argument("a"), Argument("b", optional=True))
_PUZZLE, _CHAPTER = Argument('"id"', "puzzle"), Argument('"chapter"', "chapter")
_SAFE = '{lock "Open the safe" code "1901" once}\n{id "safe"}\n{endlock}\n\n'

_ENTRIES = (
    FunctionEntry(
        "MIN",
        _SEVERAL,
        "Gives the smallest of its numbers.",
        "You can carry {show MIN(game:gold; 20)} coins.",
        "the lowest of {values}",
        repeats=True,
        may_fail=False,
    ),
    FunctionEntry(
        "MAX",
        _SEVERAL,
        "Gives the largest of its numbers.",
        "{set game:gold = MAX(game:gold - 5; 0)}",
        "the highest of {values}",
        repeats=True,
        may_fail=False,
    ),
    FunctionEntry(
        "ABS",
        (_X,),
        "Gives a number without its minus sign.",
        "Your guess is out by {show ABS(game:gold - 12)}.",
        "{a} without its sign",
        may_fail=False,
    ),
    FunctionEntry(
        "MOD",
        (_X, Argument("divisor")),
        "Gives what is left over after dividing, with the sign of the divisor.",
        "Shared among three, {show MOD(game:gold; 3)} would be left over.",
        "the remainder of {a} ÷ {b}",
        part="engine/rounding",
    ),
    FunctionEntry(
        "ROUND",
        (_X, Argument("places", optional=True)),
        "Rounds to a whole number, or to that many decimal places, and halves go away from zero.",
        "That is {show ROUND(game:gold / 3; 1)} each.",
        "{a} rounded to {b} decimal places",
        on_paper_if_one=("b", "{a} rounded to one decimal place"),
        part="engine/rounding",
    ),
    FunctionEntry(
        "FLOOR",
        (_X,),
        "Rounds down to a whole number.",
        "You can afford {show FLOOR(game:gold / 4)} candles.",
        "{a} rounded down",
        may_fail=False,
    ),
    FunctionEntry(
        "CEIL",
        (_X,),
        "Rounds up to a whole number.",
        "You will need {show CEIL(game:gold / 4)} purses.",
        "{a} rounded up",
        may_fail=False,
    ),
    FunctionEntry(
        "IF",
        (Argument("condition", "yesno"), Argument("then", "result"), Argument("otherwise", "result")),
        "Gives its second value if the condition holds, and its third if it does not.",
        'You have {game:gold} {show IF(game:gold = 1; "coin"; "coins")}.',
        "{a} if {condition}, otherwise {b}",
        gives="result",
        may_fail=False,
    ),
    FunctionEntry(
        "IFERROR",
        (Argument("x", "result"), Argument("fallback", "result")),
        "Gives its first value, or its second if the first cannot be calculated.",
        "Each coin must last {show IFERROR(30 / game:gold; 0)} days.",
        "{a}, or {b} if that cannot be worked out",
        gives="result",
        may_fail=False,
    ),
    FunctionEntry(
        "DICE",
        (Argument("count"), Argument("sides")),
        "Rolls that many dice, and gives their total.",
        "{set game:gold += DICE(2; 6)}",
        "the total of {a} dice with {b} sides",
        on_paper_if_one=("a", "a roll of a die with {b} sides"),
        rolls=True,
        part="engine/dice",
    ),
    FunctionEntry(
        "RANDOM",
        (Argument("low"), Argument("high")),
        "Picks a whole number at random, which may be either end or any between them.",
        "{set game:gold = RANDOM(1; 10)}",
        "a random whole number from {a} to {b}",
        rolls=True,
        part="engine/dice",
    ),
    FunctionEntry(
        "EXISTS",
        (Argument("game:NAME", "variable"),),
        "Says whether a variable has a value yet.",
        "{if EXISTS(game:name)}Welcome back, {game:name}.{endif}",
        "{name} is filled in",
        on_paper_if_false="{name} is still blank",
        gives="yesno",
        may_fail=False,
    ),
    FunctionEntry(
        "BEFORE",
        (Argument("game:NAME", "variable"),),
        "Gives the value that a variable had as the reader arrived, before this chapter's `{set}` tags.",
        "{set game:gold -= 2}\nYou had {show BEFORE(game:gold)} coins, and now have {game:gold}.",
        "{name} as you arrived",
        gives="result",
    ),
    FunctionEntry(
        "HAS",
        (Argument("game:LIST", "list"), Argument('"option"', "text")),
        "Says whether a list holds one of its options.",
        '{if HAS(game:bag; "rope")}You could climb down.{endif}',
        "{name} is ticked",
        gives="yesno",
        may_fail=False,
    ),
    FunctionEntry(
        "COUNT",
        (Argument("game:LIST", "list"),),
        "Gives how many things a list holds.",
        "You carry {show COUNT(game:bag)} things.",
        "the number of ticks among {values}",
        may_fail=False,
        part="engine/lists",
    ),
    FunctionEntry(
        "SOLVED",
        (_PUZZLE,),
        "Says whether the puzzle with that id is solved, or the choice, option or reveal was ever taken.",
        _SAFE + '{if SOLVED("safe")}The door stands open.{endif}',
        "you have solved “{name}”",
        on_paper_if_false="you have not solved “{name}”",
        gives="yesno",
        may_fail=False,
    ),
    FunctionEntry(
        "FAILED",
        (_PUZZLE,),
        "Says whether the puzzle with that id has been failed for good.",
        _SAFE + '{if FAILED("safe")}The wheels have jammed.{endif}',
        "you have failed “{name}”",
        on_paper_if_false="you have not failed “{name}”",
        gives="yesno",
        may_fail=False,
    ),
    FunctionEntry(
        "VISITED",
        (_CHAPTER,),
        "Says whether the reader has been in that chapter and left it.",
        '{if VISITED("library")}You have seen this crest before.{endif}',
        "section {number} is ticked",
        on_paper_if_false="section {number} is not ticked",
        gives="yesno",
        may_fail=False,
    ),
    FunctionEntry(
        "VISITS",
        (_CHAPTER,),
        "Gives how many times the reader has left that chapter, which is 0 during their first visit.",
        '{if VISITS("library") > 2}The librarian knows you by now.{endif}',
        "Visits to {number}",
        may_fail=False,
    ),
)
FUNCTIONS = {entry.name: entry for entry in _ENTRIES}
