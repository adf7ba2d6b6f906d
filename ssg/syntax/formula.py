"""Conditions and formulas: text in, a type-checked tree out. Only the runtime evaluates them.

A tree is a number, text, true or false, or a list of an operation's name and its operands.
"""

import re
from collections.abc import Callable
from typing import Protocol

from ssg import limits
from ssg.content import operations, results
from ssg.diagnostics import Place, Problem, nearest, suggest
from ssg.model import NUMERIC_TYPES, Json, ReferenceKind, Settings, Variable, before_fact, visits_to
from ssg.source.discovery import chapter_id
from ssg.source.yaml_values import YES_NO
from ssg.syntax import list_formulas
from ssg.syntax.formula_types import Typed, call, compare, mismatch, require, type_problem
from ssg.syntax.functions import FUNCTIONS, FunctionEntry
from ssg.syntax.options import WORD, TagCursor

_ARITHMETIC = ("+", "-", "*", "/")
_SAME_AS = {"==": "=", "≠": "!=", "≤": "<=", "≥": ">="}
_COMPARISONS = (*_SAME_AS, *_SAME_AS.values(), "<", ">")
_OTHER_SPELLINGS = {
    "&": "and",
    "|": "or",
    "!": "not",
    "xor": "!=",
    "is": "=",
    "%": "MOD(a; b)",
    "×": "*",
    "−": "-",
    "÷": "/",
}
_JOINING_CURES = {
    False: 'Write out each comparison: game:mood = "calm" or game:mood = "wary".',
    True: 'To change several variables, write "set" before each.',
}


class Scope(Protocol):
    """The chapter that a formula stands in."""

    @property
    def settings(self) -> Settings: ...

    @property
    def chapter(self) -> str | None:
        """None for a formula in the settings."""

    @property
    def parts(self) -> set[str]: ...

    def refer(self, kind: ReferenceKind, target: str, place: Place) -> None: ...


def read_condition(scope: Scope, cursor: TagCursor) -> Json:
    condition = _Parser(scope, cursor, chance=False).formula()
    cure = "Compare it with something, as in game:gold > 0, or start the variable as true or false."
    return require(condition, "yesno", "A condition", cure)


def read_value(scope: Scope, cursor: TagCursor) -> Json:
    """A formula of any type that never rolls, and is only shown."""
    value = read_result(scope, cursor)
    return ["standard", value.tree[1]] if is_wide(value.tree) else value.tree


def read_result(scope: Scope, cursor: TagCursor) -> Typed:
    """One that no variable has to hold. With standard form in it, it may be of any size."""
    parser = _Parser(scope, cursor, chance=False, takes_any_size=True)
    value = parser.formula()
    if not parser.has_standard_form:
        return value
    for name, *operands in operations(value.tree):
        if name not in _ARITHMETIC and any(map(_is_out_of_range, _numbers_in(operands))):
            raise _out_of_range(value.place)
    if value.type != "number":
        return value
    scope.parts.add("engine/standard-form")
    return Typed(["wide", value.tree], "number", value.place)


def is_wide(tree: Json) -> bool:
    return isinstance(tree, list) and tree[0] == "wide"


def _numbers_in(trees: list[Json]) -> list[float]:
    inner = (operand for tree in trees for step in operations(tree) for operand in step[1:])
    return [one for one in (*trees, *inner) if isinstance(one, int | float)]


def _is_out_of_range(number: float) -> bool:
    return bool(number) and not limits.SMALLEST_NUMBER <= abs(number) <= limits.LARGEST_NUMBER


def _out_of_range(place: Place) -> Problem:
    message = "In variables, conditions and functions, numbers go up to 10^15 and have at most 9 decimals."
    cure = "Keep the power of ten for the answer or the {show}, as in game:moles * 6.02e23."
    return Problem("limit", place, message, cure)


def read_assignment(scope: Scope, cursor: TagCursor, only_numbers_vary: bool = False) -> Json:
    variable = read_variable(scope, cursor, takes_a_list=True)
    place = cursor.place
    operator = cursor.accept("=", "+=", "-=")
    if not operator:
        raise cursor.expected("=, += or -=", f"Write game:{variable.name} = and then the new value.")
    if cursor.tag.text.startswith(("- ", "+"), cursor.position) and operator == "=":
        sign = cursor.next.text
        raise Problem(
            "formula-syntax", place, f'"={sign}" is the wrong way round.', f"Write {sign}= instead."
        )
    value = _Parser(scope, cursor, chance=True, target=variable).formula()
    if variable.type == "list":
        if operator == "=":
            cure = f'Add or remove one thing at a time: game:{variable.name} += "{variable.options[0]}"'
            raise Problem("formula-type", place, f"{variable.fact} is a list, so it cannot take =.", cure)
        return {"fact": list_formulas.member_named(variable, value), "value": operator == "+="}
    target = _typed_variable(variable, place)
    if variable.type in NUMERIC_TYPES:
        tree = require(value, "number", f"game:{variable.name}")
        return {"fact": variable.fact, "value": tree if operator == "=" else [operator[0], target.tree, tree]}
    example = "true" if variable.type == "yesno" else f'"{(*variable.options, "some text")[0]}"'
    cure = f"Give it a fixed value: game:{variable.name} = {example}"
    if operator != "=" or (only_numbers_vary and isinstance(value.tree, list)):
        refused = f"take a formula in {cursor.tag}" if operator == "=" else f"take {operator}"
        message = f"game:{variable.name} is a {variable.type} variable, so it cannot {refused}."
        raise type_problem(place if operator != "=" else value.place, message, cure, variable, value.type)
    if value.type != target.type and not value.variable:
        raise type_problem(
            value.place, mismatch(value, target.type, variable.fact), cure, variable, value.type
        )
    require(value, target.type, f"game:{variable.name}", cure)
    compare("=", target, value)
    _check_options(scope, variable, value)
    return {"fact": variable.fact, "value": value.tree}


def _check_options(scope: Scope, target: Variable, value: Typed) -> None:
    """A dropdown holds only its options, so it can take no variable that might hold anything else."""
    for result in results(value.tree) if target.options else ():
        if isinstance(result, list):
            source = scope.settings.variables[result[1].rpartition(":")[2]]
            if not source.options or not set(source.options) <= set(target.options):
                message = f"{source.fact} can hold text that is not an option of {target.fact}."
                cure = f"Give them the same options, or make {target.fact} a text variable."
                raise Problem("formula-type", value.place, message, cure)


def read_variable(scope: Scope, cursor: TagCursor, takes_a_list: bool = False) -> Variable:
    place, word = cursor.place, cursor.next.text
    if not cursor.match(r"(?i:game)\s*:"):
        meant = nearest(word, scope.settings.variables)
        raise cursor.expected(
            "a variable", f"Write game:{meant}." if meant else "Write game: and then its name."
        )
    variable = read_variable_name(scope, cursor, place)
    if variable.type == "list" and not takes_a_list:
        cure = f'Ask about it with HAS({variable.fact}; "{variable.options[0]}") or COUNT({variable.fact}).'
        raise Problem("formula-type", place, f"{variable.fact} is a list, which cannot stand here.", cure)
    return variable


def read_variable_name(scope: Scope, cursor: TagCursor, place: Place) -> Variable:
    variables = scope.settings.variables
    name = cursor.match(WORD)
    if name is None:
        raise cursor.expected("a variable's name")
    if name not in variables:
        cure = suggest(name, variables, f"Add it to story.yaml under variables:, as in {name}: 0.")
        raise Problem("unknown-variable", place, f'There is no variable "{name}".', cure)
    if fault := variables[name].fault:
        raise Problem.repeating(fault)
    return variables[name]


def _typed_variable(variable: Variable, place: Place) -> Typed:
    kind = "number" if variable.type in NUMERIC_TYPES else "yesno" if variable.type == "yesno" else "text"
    return Typed(
        ["get", variable.fact],
        kind,
        place,
        dropdown=variable if variable.options else None,
        variable=variable,
    )


class _Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(
        self,
        scope: Scope,
        cursor: TagCursor,
        chance: bool,
        target: Variable | None = None,
        takes_any_size: bool = False,
    ) -> None:
        self.has_standard_form = False
        self._takes_any_size = takes_any_size
        self._scope = scope
        self._cursor = cursor
        self._chance = chance
        self._target = target
        self._separator = ""
        self._operations = 0
        self._depth = 0
        scope.parts.add("engine/formula")

    def formula(self) -> Typed:
        self._depth += 1
        if self._depth > limits.NESTING:
            message = f"This formula is nested past the limit of {limits.NESTING} levels."
            raise Problem(
                "limit", self._cursor.place, message, "Work it out in steps, with another variable."
            )
        result = self._chain(("or",), "yesno", self._conjunction)
        if self._cursor.word in _OTHER_SPELLINGS:
            raise self._unreadable()
        self._depth -= 1
        return result

    def _conjunction(self) -> Typed:
        return self._chain(("and",), "yesno", self._negation)

    def _negation(self) -> Typed:
        if self._cursor.word != "not":
            return self._comparison()
        place = self._cursor.place
        self._operation()
        return Typed(["not", require(self._negation(), "yesno", '"not"')], "yesno", place)

    def _comparison(self) -> Typed:
        left = self._sum()
        if self._cursor.word not in _COMPARISONS:
            return left
        operator = self._operation()
        compared = compare(_SAME_AS.get(operator, operator), left, self._sum())
        if self._cursor.next.text in _COMPARISONS:
            cure = 'Join two comparisons with "and": 1 < game:x and game:x < 5.'
            raise Problem("formula-syntax", self._cursor.place, "Comparisons cannot be chained.", cure)
        return compared

    def _sum(self) -> Typed:
        return self._chain(("+", "-"), "number", self._product)

    def _product(self) -> Typed:
        return self._chain(("*", "/"), "number", self._signed)

    def _signed(self) -> Typed:
        if self._cursor.word != "-":
            return self._operand()
        place = self._cursor.place
        self._operation()
        tree = require(self._signed(), "number", '"-"')
        return Typed(["-", 0, tree] if isinstance(tree, list) else -tree, "number", place)

    def _operand(self) -> Typed:
        cursor = self._cursor
        place, piece, word = cursor.place, cursor.next, cursor.word
        if cursor.is_at_standard_form:
            self.has_standard_form = True
            if _is_out_of_range(number := cursor.number()) and not self._takes_any_size:
                raise _out_of_range(place)
            return Typed(number, "number", place)
        if piece.kind == "number":
            if abs(number := cursor.number()) > limits.LARGEST_NUMBER:
                raise Problem("limit", place, "Numbers go up to 10^15.", "Use a smaller one.")
            return Typed(number, "number", place)
        if piece.kind == "quoted":
            text = cursor.quoted().text
            return Typed(text, "text", place, texts=((text, place),))
        if cursor.accept("("):
            inner = self.formula()
            self._close()
            return inner
        if word == "game":
            return _typed_variable(read_variable(self._scope, cursor), place)
        if cursor.accept(*YES_NO):
            return Typed(YES_NO[word], "yesno", place)
        if function := FUNCTIONS.get(word.upper()):
            self._operation()
            self._scope.parts.add(function.part)
            if function.name == "BEFORE":
                return self._earlier_value(place)
            if function.arguments[0].type == "list":
                return Typed(self._about_a_list(function), function.gives, place)
            if function.asks_about:
                return Typed(self._question(function), function.gives, place)
            return call(function, self._arguments(), place, self._chance)
        raise self._unreadable()

    def _chain(self, operators: tuple[str, ...], kind: str, operand: Callable[[], Typed]) -> Typed:
        left = operand()
        while self._cursor.word in operators:
            operator = self._operation()
            cure = _JOINING_CURES[self._chance] if kind == "yesno" else ""
            sides = [require(side, kind, f'"{operator}"', cure) for side in (left, operand())]
            left = Typed([operator, *sides], kind, left.place)
        return left

    def _operation(self) -> str:
        """Takes an operator or a function's name, and counts it."""
        operator = self._cursor.advance().text.lower()
        self._operations += 1
        if self._operations > limits.FORMULA_OPERATIONS:
            message = f"This formula is over the limit of {limits.FORMULA_OPERATIONS} operations."
            raise Problem(
                "limit", self._cursor.place, message, "Work it out in steps, with another variable."
            )
        return operator

    def _question(self, function: FunctionEntry) -> Json:
        """The functions that take a name instead of a value."""
        cursor, scope = self._cursor, self._scope
        cursor.expect("(")
        place = cursor.place
        if function.asks_about == "variable":
            subject = read_variable(scope, cursor).fact
        elif function.asks_about == "chapter":
            subject = chapter_id(cursor.quoted("a chapter's id").literal)
            scope.refer("visit", subject, place)
        else:
            subject = cursor.quoted("a puzzle's id").literal.strip()
            scope.refer("puzzle", subject, place)
        self._close()
        if function.name == "VISITS":
            scope.refer("count", subject, place)
            return ["get", visits_to(subject)]
        return [function.name, subject]

    def _earlier_value(self, place: Place) -> Typed:
        self._cursor.expect("(")
        variable = read_variable(self._scope, self._cursor)
        self._close()
        if self._scope.chapter is None:
            message = "BEFORE goes by the reader's arrival, so it stands only in a chapter."
            raise Problem(
                "formula-syntax", place, message, "Keep the earlier value in a variable of its own."
            )
        fact = before_fact(self._scope.chapter, variable.name)
        return _typed_variable(variable, place)._replace(tree=["get", fact])

    def _about_a_list(self, function: FunctionEntry) -> Json:
        cursor = self._cursor
        cursor.expect("(")
        place, variable = cursor.place, read_variable(self._scope, cursor, takes_a_list=True)
        if variable.type != "list":
            message = f"{function.name} needs a list, and {variable.fact} is none."
            raise Problem("formula-type", place, message, "Declare it with type: list and its options.")
        if function.name == "COUNT":
            tree = list_formulas.count(variable)
        elif cursor.accept(";", ","):
            tree = list_formulas.has(variable, self.formula())
        else:
            raise cursor.expected(";", f"Write {function.usage}.")
        self._close()
        self._scope.parts.update(["engine/lists"] * (tree[0] != "get"))
        return tree

    def _arguments(self) -> list[Typed]:
        cursor = self._cursor
        cursor.expect("(")
        arguments = [self.formula()]
        while cursor.next.text in (";", ","):
            if self._separator not in ("", cursor.next.text):
                cure = "Separate arguments with ; alone, and write decimals with a point: 2.5."
                raise Problem(
                    "formula-syntax", cursor.place, "This formula mixes ; and , as separators.", cure
                )
            self._separator = cursor.advance().text
            arguments.append(self.formula())
        self._close()
        return arguments

    def _close(self) -> None:
        if not self._cursor.accept(")"):
            cure = "Close every bracket, and write decimals with a point: 2.5."
            raise Problem("formula-syntax", self._cursor.place, 'A ")" is missing here.', cure)

    def _unreadable(self) -> Problem:
        piece, variables = self._cursor.next, self._scope.settings.variables
        options = [option for variable in variables.values() for option in variable.options]
        cure = "Write a number, text in quotes, true, false, game:name or a function."
        if piece.text.lower() in _OTHER_SPELLINGS:
            cure = f"Write {_OTHER_SPELLINGS[piece.text.lower()]} instead."
        elif piece.text in options or (piece.kind == "word" and self._target and self._target.type == "text"):
            cure = f'Put text in double quotes: "{piece.text}".'
        elif piece.text in ("<", ">"):
            cure = f"Write {piece.text}= with the {piece.text} first."
        elif dice := re.fullmatch(r"([0-9]*)[dD]([0-9]+)", piece.text):
            cure = f"Write DICE({dice[1] or 1}; {dice[2]})."
        elif piece.text == "'":
            cure = "Put text in double quotes."
        elif meant := nearest(piece.text, [*variables, *FUNCTIONS, "game", *YES_NO]):
            cure = f'Did you mean "{"game:" * (meant in variables)}{meant}"?'
        message = f'"{piece.text}" has no meaning here.' if piece.text else "A value is missing here."
        return Problem("formula-syntax", self._cursor.place, message, cure)
