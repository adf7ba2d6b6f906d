"""Rolls the numbers that a puzzle's answer is made of, since a reader who rolled them would know it."""

import operator
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse

from ssg import limits
from ssg.content import Formula, Json, Node, facts_read, operations
from ssg.elements.choice import Choice
from ssg.elements.commands import Set
from ssg.elements.passage import Opener
from ssg.elements.values import Show, Value
from ssg.fingerprint import fingerprint
from ssg.model import NUMERIC_TYPES, Chapter, PackedDocument, Player, Story
from ssg.paper.calculator import Calculator
from ssg.puzzles.computed import filled_in
from ssg.puzzles.contract import Board, InParts, Written
from ssg.puzzles.puzzle import Puzzle, puzzles_in

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_FIGURES_TO_CHECK = 3
_LONGEST_CHAIN = 20
_Values = Mapping[str, int]


@dataclass(frozen=True)
class Rolled(Node):
    """Stands where a rolled number was set or shown."""

    type = "rolled"

    text: str

    def _rules(self) -> dict[str, Json]:
        return {}


def with_secrets_rolled(story: Story, player: Player | None, calculator: Calculator) -> Story:
    """The story as if its author had written those numbers in. The same book always has the same ones."""
    values = _Roller(story, player).values()
    answers = _worked_out(story, values, calculator)
    if not values and not answers:
        return story
    # One that the screen shows in its panel stays on the sheet.
    variables = {
        name: replace(variable, start=values.get(variable.fact, variable.start))
        for name, variable in story.settings.variables.items()
        if not (variable.hidden and variable.fact in values)
    }
    chapters = {name: _chapter_with(chapter, values, answers) for name, chapter in story.chapters.items()}
    return replace(story, settings=replace(story.settings, variables=variables), chapters=chapters)


class _Roller:
    def __init__(self, story: Story, player: Player | None) -> None:
        self._story = story
        self._seed = story.id, player and player.name
        self._sources: dict[str, list[Formula]] = defaultdict(list)
        """For each variable, every formula that gives it a value. None stands for one that is not known."""
        self._tested = {fact for rule in story.whenever for fact in facts_read(rule.condition)}
        for node in {(node.place, node.type): node for node in story.nodes}.values():
            made = node.changes if isinstance(node, Opener) else node.assignments
            for change in made:
                self._sources[change["fact"]].append(change["value"])
            for fact in node.changed[len(made) :]:
                self._sources[fact].append(None)
            # A {set} may ask whether it has rolled already.
            own = node.changed if isinstance(node, Set) else []
            self._tested.update(fact for fact in facts_read(node.test) if fact not in own)

    def values(self) -> dict[str, int]:
        blanks = (one for puzzle in puzzles_in(self._story.nodes) for one in puzzle.board.blanks.values())
        secrets = {fact for formula in blanks for fact in facts_read(formula)}
        # For each number that can be settled, its value and those that it is made from.
        parts: dict[str, dict[str, int]] = {}
        for fact in self._sources if secrets else ():
            own: dict[str, int] = {}
            if self._settle(fact, own, ()) is not None and any(map(self._is_chance, own)):
                parts[fact] = own
        # The clues that are worked out from a secret are settled with it.
        wanted = {fact for secret in secrets for fact in parts.get(secret, ())}
        values = {fact: value for own in parts.values() if wanted & own.keys() for fact, value in own.items()}
        # Any other sum has to find its numbers on the reader's sheet.
        while used := set(self._used_by_others(values)):
            values = {
                fact: value for fact, value in values.items() if used.isdisjoint(parts.get(fact, [fact]))
            }
        return values

    def _used_by_others(self, values: _Values) -> Iterator[str]:
        formulas = (one for fact, own in self._sources.items() if fact not in values for one in own)
        return (fact for formula in formulas for fact in facts_read(formula) if fact in values)

    def _is_chance(self, fact: str) -> bool:
        return any(step[0] in ("RANDOM", "DICE") for step in operations(self._sources[fact][0]))

    def _settle(self, fact: str, values: dict[str, int], waiting: tuple[str, ...]) -> int | None:
        """None unless it gets its value in one place, and no condition asks about it."""
        variable, sources = self._story.variables[fact], self._sources.get(fact, [])
        is_a_number = variable.type in NUMERIC_TYPES and not variable.inventory
        if not is_a_number or len(sources) != 1 or fact in self._tested or fact in waiting:
            return None
        if fact not in values:
            if len(waiting) > _LONGEST_CHAIN:
                return None
            value = self._work_out(sources[0], values, (*waiting, fact), fact)
            if value is None:
                return None
            low = -limits.LARGEST_NUMBER if variable.min is None else variable.min
            kept = min(max(value, low), limits.LARGEST_NUMBER if variable.max is None else variable.max)
            if kept % 1:
                return None
            values[fact] = int(kept)
        return values[fact]

    def _work_out(
        self, tree: Formula, values: dict[str, int], waiting: tuple[str, ...], at: str
    ) -> int | None:
        """Whole numbers only. `at` names this part of the formula, so that each roll falls on its own."""
        match tree:
            case int() | float() if tree % 1 == 0:
                return int(tree)
            case ["get", fact]:
                return self._settle(fact, values, waiting)
            case [name, left, right] if name in (*_ARITHMETIC, "RANDOM", "DICE"):
                a = self._work_out(left, values, waiting, f"{at}<")
                b = self._work_out(right, values, waiting, f"{at}>")
                if a is None or b is None:
                    return None
                if name == "RANDOM":
                    return a + self._below(b - a + 1, at) if a <= b else None
                if name == "DICE":
                    is_fair = 0 <= a <= limits.DICE and b > 0
                    return sum(1 + self._below(b, at, die) for die in range(a)) if is_fair else None
                return int(_ARITHMETIC[name](a, b))
        return None

    def _below(self, limit: int, *roll: object) -> int:
        return int(fingerprint(*self._seed, *roll), 16) % limit


def _worked_out(story: Story, values: _Values, calculator: Calculator) -> dict[str, str]:
    """By blank, the computed answers that need nothing from the reader's sheet."""
    computed = (pair for puzzle in puzzles_in(story.nodes) for pair in puzzle.board.computed.items())
    formulas = {blank: _formula_with(one.shown(_FIGURES_TO_CHECK), values) for blank, one in computed}
    settled = {blank: formula for blank, formula in formulas.items() if not facts_read(formula)}
    texts = calculator.work_out(story, list(settled.values()))
    return {blank: text for blank, text in zip(settled, texts, strict=True) if text is not None}


def _chapter_with(chapter: Chapter, values: _Values, answers: Mapping[str, str]) -> Chapter:
    """Only its list of nodes changes. `PaperMedium` and the templates look each node up there."""
    nodes = tuple(_node_with(node, values, answers) for node in chapter.document.nodes)
    return chapter._replace(packed=PackedDocument(chapter.document._replace(nodes=nodes)))


def _node_with(node: Node, values: _Values, answers: Mapping[str, str]) -> Node:
    match node:
        case Set() if node.change["fact"] in values:
            return Rolled(node.index, node.inside, node.place, "", "")
        case Value() if node.fact in values:
            return Rolled(node.index, node.inside, node.place, "", str(values[node.fact]))
        case Show():
            return replace(node, formula=_formula_with(node.formula, values))
        case Puzzle():
            known = [one._replace(condition=_formula_with(one.condition, values)) for one in node.knowable]
            board = _board_with(node.board, values, answers) if node.board.blanks else node.board
            node = replace(node, board=board, knowable=known)
    if isinstance(node, Choice | Opener):
        return replace(node, changes=tuple(one for one in node.changes if one["fact"] not in values))
    return node


def _formula_with(tree: Formula, values: _Values) -> Formula:
    match tree:
        case ["get", fact] if fact in values:
            return values[fact]
        case ["EXISTS", fact] if fact in values:
            return True
        case [name, *operands]:
            return [name, *(_formula_with(operand, values) for operand in operands)]
    return tree


def _board_with(board: Board, values: _Values, answers: Mapping[str, str]) -> Board:
    known = {f"{{{fact}}}": str(values[fact]) for fact in board.values if fact in values}
    known |= {blank: answers[blank] for blank in board.computed if blank in answers}
    unknown = board.blanks.keys() - known.keys()

    def filled(texts: Sequence[str]) -> list[str]:
        return [filled_in(text, known) for text in texts]

    def is_open(text: str) -> bool:
        return any(blank in text for blank in unknown)

    check = board.on_paper
    if isinstance(check, InParts):
        check = InParts(list(map(filled, check.accepted)), check.bank)
        if any(is_open(text) for part in check.accepted for text in part):
            check = Written([], ["; ".join(filled(board.answer))])
    elif isinstance(check, Written):
        texts = filled(check.from_values)
        is_rounded = any(one.has_margin for blank, one in board.computed.items() if blank in known)
        check = Written(
            [*check.accepted, *filterfalse(is_open, texts)], list(filter(is_open, texts)), is_rounded
        )
    return replace(
        board,
        answer=filled(board.answer),
        check=check,
        solvable=_formula_with(board.solvable, values),
        values=[fact for fact in board.values if fact not in values],
        computed={
            blank: one._replace(formula=_formula_with(one.formula, values))
            for blank, one in board.computed.items()
            if blank in unknown
        },
        doubts=(),
    )
