"""Conditions and assignments in plain words, for a reader who keeps the game's state with a pencil."""

import re
from collections.abc import Callable, Iterable, Mapping

from ssg.content import Json, Node, operations
from ssg.elements.ask import Ask
from ssg.elements.commands import FirstSet
from ssg.model import DECIDED, Story
from ssg.paper.checks import Checks
from ssg.puzzles.computed import filled_in
from ssg.puzzles.puzzle import Puzzle, puzzles_in
from ssg.syntax.functions import FUNCTIONS, FunctionEntry

_ARITHMETIC = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def passwords_of(story: Story) -> set[tuple[str, str]]:
    """Each fact that the reader types, with each text or number that a formula compares it to."""
    typed = {node.fact for node in story.nodes if isinstance(node, Ask) and not node.options}
    starts = {_compared_text(["=", ["get", fact], story.variables[fact].start]) for fact in typed}
    formulas = [formula for node in story.nodes for formula in node.formulas]
    formulas += [rule.condition for rule in story.whenever]
    terms = (term for formula in formulas for term in operations(formula))
    return {
        (fact, text) for fact, text in map(_compared_text, terms) if fact in typed and text.strip()
    } - starts


def _compared_text(tree: Json) -> tuple[str, str]:
    match tree:
        case ["=" | "!=", ["get", fact], value] | ["=" | "!=", value, ["get", fact]]:
            # 0 and 1 are asked about for the sake of grammar.
            if isinstance(value, str) or (isinstance(value, int | float) and value not in (0, 1)):
                return fact, str(value).removesuffix(".0" if isinstance(value, float) else "")
    return "", ""


class Words:
    def __init__(
        self,
        story: Story,
        numbers: Mapping[str, int],
        puzzle_name: Callable[[Puzzle], str],
        box_of: Callable[[Node], str | None],
        checks: Checks,
        label: Callable[..., str],
    ) -> None:
        self._label = label
        self._numbers = numbers
        visits = FUNCTIONS["VISITS"].on_paper
        self._names = {
            fact: label(visits, number=numbers[one.name]) if one.counts_visits else one.label
            for fact, one in story.variables.items()
        }
        notes = (fact for fact, one in story.variables.items() if one.is_note)
        self._names |= {fact: label("Note {number}", number=number) for number, fact in enumerate(notes, 1)}
        self._ticks = {fact for fact, one in story.variables.items() if one.type == "yesno"}
        self._boxes = {
            node.result_name: box for node in story.nodes if node.result_name and (box := box_of(node))
        }
        self._puzzles = {puzzle.name: puzzle_name(puzzle) for puzzle in puzzles_in(story.nodes)}
        self._blanks = {
            blank: one.formula
            for puzzle in puzzles_in(story.nodes)
            for blank, one in puzzle.board.computed.items()
        }
        self._checks = checks
        self._passwords = passwords_of(story)

    def bare_name(self, fact: str) -> str:
        return self._names[fact]

    def name(self, fact: str) -> str:
        """Within a sentence, only one word with a capital reads as a name without quotation marks."""
        name = self._names[fact]
        return name if name.isalpha() and name[0].isupper() else self._label("“{name}”", name=name)

    def any_of(self, texts: list[str]) -> str:
        *others, last = texts
        return self._label("{a} or {b}", a=", ".join(others), b=last) if others else last

    def condition(self, tree: Json, holds: bool = True) -> str:
        label = self._label
        if not isinstance(tree, list):
            return label("always") if tree == holds else label("never")
        operation, *operands = tree
        if operation == "not":
            return self.condition(operands[0], not holds)
        if operation in ("and", "or"):
            a, b = (self._within(operation, operand, holds) for operand in operands)
            return (
                label("{a} and {b}", a=a, b=b)
                if (operation == "and") == holds
                else label("{a} or {b}", a=a, b=b)
            )
        if operation in ("=", "!=") and isinstance(operands[1], bool):
            return self.condition(operands[0], holds == (operands[1] == (operation == "=")))
        if operation in _OPPOSITES:
            is_secret = _compared_text(tree) in self._passwords
            sides = self._password(*_compared_text(tree)) if is_secret else map(self.value, operands)
            return self._comparison(operation if holds else _OPPOSITES[operation], *sides)
        yes, no = self._question(tree)
        return yes if holds else no

    def value(self, tree: Json) -> str:
        label = self._label
        if isinstance(tree, bool):
            return label("Yes") if tree else label("No")
        if not isinstance(tree, list):
            return label("“{name}”", name=tree) if isinstance(tree, str) else str(tree).replace("-", "−")
        operation, *operands = tree
        if operation == "get":
            return self.name(operands[0])
        if operation in ("wide", "standard"):
            return self.value(operands[0])
        if operation == "listed":
            return label(
                "whichever are ticked of {values}", values=", ".join(self.value(one[1]) for one in operands)
            )
        if operation in _ARITHMETIC:
            sides = (self._bracketed(operand) for operand in operands)
            return f" {_ARITHMETIC[operation]} ".join(sides)
        if operation == "IF":
            a, b = map(self.value, operands[1:])
            return label(FUNCTIONS["IF"].on_paper, a=a, b=b, condition=self.condition(operands[0]))
        if (function := FUNCTIONS.get(operation)) and not function.asks_about:
            return self._call(function, operands)
        return f"({self.condition(tree)})"

    def changes(self, assignments: Iterable[Json] | None) -> str:
        return "; ".join(self._change(**assignment) for assignment in assignments or ())

    def written(self, text: str) -> str:
        """A code or an answer, with the name of each value that stands in it."""
        text = filled_in(
            text, {blank: f"[{self.value(one)}]" for blank, one in self._blanks.items() if blank in text}
        )
        return re.sub(r"\{(game:[^{}]+)\}", lambda value: f"[{self._names.get(value[1], value[0])}]", text)

    def arrival_rule(self, node: Node, changes: str) -> str:
        label = self._label
        if isinstance(node, FirstSet):
            return label("The first time only: {changes}.", changes=changes)
        return label("Each time you arrive: {changes}.", changes=changes)

    def on_arrival(self, node: Node) -> str:
        changes = self.changes(node.assignments)
        if node.test is None:
            return changes
        return self._label("if {condition}, {changes}", condition=self.condition(node.test), changes=changes)

    def _password(self, fact: str, text: str) -> tuple[str, str]:
        """Both sides of a comparison that would otherwise print what the reader has to think of."""
        check = self._checks.of_texts([text], fact)
        name = self._label(
            "the check number of {name} (start at {start})", name=self.name(fact), start=check.start
        )
        return name, self.any_of(check.totals)

    def _change(self, fact: str, value: Json) -> str:
        label, name = self._label, self.name(fact)
        if isinstance(value, bool):
            return label("tick {name}", name=name) if value else label("untick {name}", name=name)
        if fact.startswith(DECIDED):
            value = _as_written(value)
        if fact in self._ticks:
            a, b = self._change(fact, True), self._change(fact, False)
            return label("{a} if {condition}, otherwise {b}", a=a, b=b, condition=self.condition(value))
        if isinstance(value, list) and value[:2] == ["+", ["get", fact]]:
            return label("add {value} to {name}", name=name, value=self.value(value[2]))
        if isinstance(value, list) and value[:2] == ["-", ["get", fact]]:
            return label("take {value} from {name}", name=name, value=self.value(value[2]))
        return label("change {name} to {value}", name=name, value=self.value(value))

    def _within(self, operation: str, tree: Json, holds: bool) -> str:
        while isinstance(tree, list) and tree[0] in ("=", "!=") and isinstance(tree[2], bool):
            tree = tree[1] if tree[2] == (tree[0] == "=") else ["not", tree[1]]
        inner = tree[0] if isinstance(tree, list) else None
        mixes = inner in ("and", "or") and inner != operation
        is_negated_group = inner == "not" and isinstance(tree[1], list) and tree[1][0] in ("and", "or", "not")
        return (
            f"({self.condition(tree, holds)})" if mixes or is_negated_group else self.condition(tree, holds)
        )

    def _bracketed(self, tree: Json) -> str:
        return f"({self.value(tree)})" if isinstance(tree, list) and tree[0] != "get" else self.value(tree)

    def _comparison(self, operation: str, a: str, b: str) -> str:
        label = self._label
        return {
            "=": label("{a} is {b}", a=a, b=b),
            "!=": label("{a} is not {b}", a=a, b=b),
            "<": label("{a} is less than {b}", a=a, b=b),
            "<=": label("{a} is at most {b}", a=a, b=b),
            ">": label("{a} is more than {b}", a=a, b=b),
            ">=": label("{a} is at least {b}", a=a, b=b),
        }[operation]

    def _question(self, tree: Json) -> tuple[str, str]:
        """The words for a yes/no value that is true, and for one that is false."""
        label, (operation, subject, *_) = self._label, tree
        if operation in ("SOLVED", "FAILED") and (box := self._boxes.get(subject)):
            if operation == "FAILED":
                return label("never"), label("always")
            return label("{name} is ticked", name=box), label("{name} is not ticked", name=box)
        if operation in ("SOLVED", "FAILED") and subject not in self._puzzles:
            return label("never"), label("always")  # A pool has left it out of this book.
        if (function := FUNCTIONS.get(operation)) and function.asks_about:
            blanks = self._subject(function, subject)
            return label(function.on_paper, **blanks), label(function.on_paper_if_false, **blanks)
        if operation == "get":
            name = self.name(subject)
            return label("{name} is ticked", name=name), label("{name} is not ticked", name=name)
        value = f"({self.value(tree)})"
        return self._comparison("=", value, label("Yes")), self._comparison("=", value, label("No"))

    def _subject(self, function: FunctionEntry, subject: str) -> dict[str, object]:
        if function.asks_about == "chapter":
            return {"number": self._numbers[subject]}
        return {"name": self.name(subject) if function.asks_about == "variable" else self._puzzles[subject]}

    def _call(self, function: FunctionEntry, operands: list[Json]) -> str:
        values = [self._bracketed(operand) for operand in operands]
        blanks = {"a": values[0], "b": values[1] if values[1:] else "0", "values": ", ".join(values)}
        counted, singular = function.on_paper_if_one
        return self._label(singular if blanks.get(counted) == "1" else function.on_paper, **blanks)


def _as_written(note: Json) -> Json:
    """A decision's condition, without what makes it false when it has no value."""
    if isinstance(note, list) and note[0] == "or":
        return ["or", note[1], _as_written(note[2])]
    return note[1] if isinstance(note, list) and note[0] == "IFERROR" and note[2] is False else note
