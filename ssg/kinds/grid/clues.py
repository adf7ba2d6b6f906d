"""A grid's `{clue}` tags: logic for the solver, and wording for the reader."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from ssg import limits
from ssg.chapter.reader import ChapterReader
from ssg.content import Content
from ssg.diagnostics import Place, Problem, suggest
from ssg.elements.tag_options import read_options
from ssg.kinds.grid.categories import EXAMPLE, Category, folded
from ssg.kinds.grid.solver import Compound, Logic, Relation, TermId
from ssg.model import Wording
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.options import Quoted, TagCursor
from ssg.syntax.tags import Tag, Token, own_tags, tag_name, walk

CLUE = TagEntry(
    "clue",
    "Gives one clue, first as logic for the build to prove, and then in words for the reader.",
    EXAMPLE,
    leading=(
        Option(
            "logic",
            "logic",
            "This compares terms with `=`, `!=`, `<`, `>` or `beside`. A term with spaces goes in `[ ]`.",
            bare=True,
        ),
        Option("wording", "wording", "This is what the reader sees.", bare=True, called="its wording"),
    ),
    inside=("grid",),
)
_ALLOWS: dict[str, Callable[[int], bool]] = {
    "=": lambda gap: gap == 0,
    "==": lambda gap: gap == 0,
    "!=": lambda gap: gap != 0,
    "<": lambda gap: gap < 0,
    "<=": lambda gap: gap <= 0,
    ">": lambda gap: gap > 0,
    ">=": lambda gap: gap >= 0,
    "beside": lambda gap: abs(gap) == 1,
}


class Clue(NamedTuple):
    place: Place
    logic: Logic
    html: Content
    text: str


def read_clue(reader: ChapterReader, tag: Tag, categories: list[Category]) -> Clue:
    given = read_options(reader, tag, CLUE, logic=lambda cursor, _: _Parser(cursor, categories).either())
    return Clue(tag.place, given["logic"], *reader.wording(given["wording"], "A clue", links="outside"))


def wordings_by_grid(tokens: list[Token]) -> dict[str, list[Wording]]:
    """The clues of each named grid, for `{clues}`. A grid reports its own faults when it is read."""
    found = {}
    for grid in (token for token in walk(tokens) if tag_name(token) == "grid"):
        names, clues = (
            [text for tag in own_tags(grid["children"], name) for text in _quoted_in(tag)[-1:]]
            for name in ("id", "clue")
        )
        if names and clues:
            found[names[0].literal.strip()] = [Wording(clue.source, clue.place) for clue in clues]
    return found


def _quoted_in(tag: Tag) -> list[Quoted]:
    if tag.fault:
        return []
    cursor, quoted = TagCursor(tag, CLUE), []
    while cursor.next.kind != "end":
        if cursor.next.kind == "quoted":
            quoted.append(cursor.quoted())
        else:
            cursor.advance()
    return quoted


class _Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(self, cursor: TagCursor, categories: list[Category]) -> None:
        self._cursor = cursor
        self._categories = categories
        self._operations = 0
        self._depth = 0

    def either(self) -> Logic:
        return self._chain("or", lambda: self._chain("xor", lambda: self._chain("and", self._negation)))

    def _chain(self, operator: str, operand: Callable[[], Logic]) -> Logic:
        parts = [operand()]
        while self._cursor.accept(operator):
            parts.append(operand())
        return Compound(operator, tuple(parts)) if parts[1:] else parts[0]

    def _negation(self) -> Logic:
        cursor = self._cursor
        self._depth += 1
        self._operations += 1
        if self._depth > limits.NESTING or self._operations > limits.FORMULA_OPERATIONS:
            message = f"A clue has a limit of {limits.FORMULA_OPERATIONS} parts and {limits.NESTING} levels."
            raise Problem("limit", cursor.place, message, "Split it into several clues.")
        if cursor.accept("not"):
            logic: Logic = Compound("not", (self._negation(),))
        elif cursor.accept("("):
            logic = self.either()
            cursor.expect(")")
        elif cursor.match(r"(?i:distinct)\s*\("):
            logic = self._distinct()
        else:
            logic = self._relation()
        self._depth -= 1
        return logic

    def _distinct(self) -> Logic:
        place = self._cursor.place
        terms = [self._term()]
        while self._cursor.accept(";", ",") and len(terms) <= len(self._categories[0].terms):
            terms.append(self._term())
        if not 2 <= len(terms) <= len(self._categories[0].terms):
            message = f"distinct takes from 2 to {len(self._categories[0].terms)} terms in this grid."
            raise Problem("grid-clue", place, message, "Write distinct(a; b; c).")
        self._cursor.expect(")")
        return Compound("and", tuple(Relation(a, b, self._gaps("!=")) for a, b in combinations(terms, 2)))

    def _relation(self) -> Logic:
        cursor = self._cursor
        left = self._term()
        place = cursor.place
        operator = cursor.accept(*_ALLOWS)
        if not operator:
            raise cursor.expected(
                "=, !=, <, <=, >, >= or beside", "A term of several words goes in [brackets]."
            )
        right = self._term()
        offset = 0
        if sign := cursor.accept("+", "-"):
            positions = cursor.number("a number of positions")
            if not isinstance(positions, int):
                raise Problem(
                    "grid-clue", place, "Positions are counted in whole numbers.", "Write a = b + 1."
                )
            offset = positions if sign == "+" else -positions
        if (sign or operator not in ("=", "==", "!=")) and not any(one.ordered for one in self._categories):
            cure = 'Add "ordered" after the name of the category that it means.'
            raise Problem("grid-clue", place, "This compares positions, but no category is ordered.", cure)
        return Relation(left, right, self._gaps(operator, offset))

    def _gaps(self, operator: str, offset: int = 0) -> frozenset[int]:
        size = len(self._categories[0].terms)
        return frozenset(gap for gap in range(1 - size, size) if _ALLOWS[operator](gap - offset))

    def _term(self) -> TermId:
        cursor = self._cursor
        place = cursor.place
        bracketed = cursor.match(r"\[[^\]]*\]")
        if not bracketed and cursor.next.kind not in ("word", "number"):
            raise cursor.expected("a term")
        written = bracketed[1:-1] if bracketed else cursor.advance().text
        terms = [
            ((across, down), category.name.text, term.text)
            for across, category in enumerate(self._categories)
            for down, term in enumerate(category.terms)
        ]
        found = [one for one in terms if folded(one[2]) == folded(written)] or [
            one for one in terms if _spaceless(f"{one[1]}:{one[2]}") == _spaceless(written)
        ]
        if not found:
            cure = suggest(
                written, dict.fromkeys(text if text.isalnum() else f"[{text}]" for _, _, text in terms)
            )
            raise Problem("grid-clue", place, f'No category has the term "{written}".', cure)
        if found[1:]:
            choices = " or ".join(f"[{name}: {text}]" for _, name, text in found)
            raise Problem(
                "grid-clue", place, f'"{written}" is in more than one category.', f"Write {choices}."
            )
        return found[0][0]


def _spaceless(text: str) -> str:
    return folded(text).replace(" ", "")
