"""A story's variables, declared from their use."""

import json
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ssg import limits
from ssg.content import COMPARISONS
from ssg.importing.rich_text import Unfit
from ssg.importing.twine.tree import (
    Ask,
    Expression,
    Node,
    Op,
    Print,
    Set,
    expression_of,
    op,
    operations_in,
    variables_in,
    walk,
)

Constant = str | float | bool
_ARITHMETIC = ("+", "-", "*", "/", "%", "<", "<=", ">", ">=", "min", "max", "abs", "floor", "ceil", "round")
_NEUTRAL: dict[str, Constant] = {"number": 0.0, "yesno": False, "text": ""}


@dataclass
class Declared:
    name: str
    type: str = "number"
    """Or `yesno`, `text` or `list`."""
    start: Constant | tuple[str, ...] | None = None
    values: dict[str, None] = field(default_factory=dict)
    """The texts that it is given, or for a list asked about."""
    options: tuple[str, ...] = ()
    """What the reader chooses it from."""
    is_mixed: bool = False
    """Whether the original holds values of several types."""
    is_ever_unset: bool = False
    may_repeat: bool = False
    """Whether the original of a list could hold one thing twice."""
    is_optional: bool = False
    """Whether the story tells having no value from having a blank one."""

    @property
    def is_too_long(self) -> bool:
        return self.type == "list" and len(self.values) > limits.LIST_OPTIONS

    @property
    def blank(self) -> Constant:
        return _NEUTRAL.get(self.type, "")

    def holding(self, value: Constant) -> Constant | None:
        """None if it never could."""
        if type_of_constant(value) == self.type:
            return value
        if self.type == "text" and self.is_mixed:
            return literal(value)
        if (
            self.type == "number"
            and self.is_mixed
            and re.fullmatch(r"-?\d{1,15}(\.\d+)?|True|False", str(value))
        ):
            return float(value)
        return None

    @property
    def in_yaml(self) -> str:
        if self.type == "list" or self.options:
            kind, options = ("list", self.values) if self.type == "list" else ("dropdown", self.options)
            given = list(self.start) if isinstance(self.start, tuple) else self.start
            start = (
                f", start: {_in_yaml(given)}" if given and (self.type == "list" or given in options) else ""
            )
            return f"{{type: {kind}, options: {_in_yaml(list(options) or ['nothing'])}{start}}}"
        if isinstance(self.start, str):
            return _in_yaml(self.start)
        return (
            f"{{type: {self.type}}}"
            if self.start is None or isinstance(self.start, tuple)
            else literal(self.start)
        )


def _in_yaml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def literal(value: Constant) -> str:
    if isinstance(value, bool | str):
        return str(value).lower() if isinstance(value, bool) else value
    return f"{value:.9f}".rstrip("0").rstrip(".")


def type_of_constant(value: Constant) -> str:
    return "yesno" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"


def compared(one: Op) -> tuple[str, str, Constant] | None:
    """The variable, the sign and the constant, if that is what it compares."""
    match one:
        case Op(sign, (Op("get", (name,)), str() | float() | bool() as value)) if sign in COMPARISONS:
            return name, sign, value
        case Op("=" | "!=" as sign, (str() | float() | bool() as value, Op("get", (name,)))):
            return name, sign, value
    return None


def holds_for(held: Constant | None, sign: str, value: Constant) -> bool:
    if held is None or type_of_constant(held) != type_of_constant(value):
        return sign == "!="
    return bool(COMPARISONS[sign](held, value))


class Variables:
    def __init__(self, nodes: Iterable[Node], unset: float | None) -> None:
        """`unset` is what the format takes a variable to be before it is set."""
        self.unset = unset
        self.declared: dict[str, Declared] = {}
        self._spares: dict[tuple[str, str, Hashable], Declared] = {}
        self._names: set[str] = set()
        self._last_numbers: dict[str, int] = {}
        self._given: dict[str, list[Expression]] = defaultdict(list)
        every = list(nodes)
        self._operations = [one for node in every for one in operations_in(expression_of(node))]
        for node in every:
            if isinstance(node, Set | Ask):
                self._given[node.name].append(node.value if isinstance(node, Set) else "")
        for name in (*self._given, *(one.of[0] for one in self._operations if one.name == "get")):
            self.declared[name] = self.declared.get(name) or Declared(self._free_name(name))
        self._owners = {name.rpartition(".")[0] for name in self._given}
        self._find_types()
        self._find_values([node for node in every if isinstance(node, Ask) and node.options])

    def check_lists_in(self, value: Expression) -> None:
        if any(self.declared[name].is_too_long for name in variables_in(value)):
            raise Unfit(f"Its list is over the limit of {limits.LIST_OPTIONS} things.", "Split the list.")

    def is_ever_set(self, name: str) -> bool:
        return name in self._given

    def has_properties(self, name: str) -> bool:
        return name in self._owners

    def spare(self, stem: str, kind: str, place: Hashable) -> Declared:
        """One that the original does without. Asking again with the same `place` gives the same."""
        if (stem, kind, place) not in self._spares:
            name = self._free_name(stem)
            self.declared[name] = self._spares[stem, kind, place] = Declared(name, kind, _NEUTRAL[kind])
        return self._spares[stem, kind, place]

    def _free_name(self, written: str) -> str:
        stem = re.sub(r"\W+", "_", written.lstrip("$_")) or "value"
        name, number = stem, self._last_numbers.get(stem, 1)
        while name in self._names:
            name = f"{stem}_{(number := number + 1)}"
        self._names.add(name)
        self._last_numbers[stem] = number
        return name

    def type_of(self, value: Expression) -> str | None:
        if not isinstance(value, Op):
            return None if value is None else type_of_constant(value)
        match value:
            case Op("get", (name,)):
                return self.declared[name].type
            case Op("+" | "-" | "either" | "if", parts):
                kinds = set(map(self.type_of, parts[1:] if value.name == "if" else parts))
                return next((kind for kind in ("list", "text", "number", "yesno") if kind in kinds), None)
            case Op(name) if name in (*COMPARISONS, "and", "or", "not", "contains", "defined", "pressed"):
                return "yesno"
            case Op(name) if name in (*_ARITHMETIC, "random", "visits", "left", "length"):
                return "number"
        return {"list": "list", "joined": "text", "passage": "text", "recased": "text"}.get(value.name)

    def _find_types(self) -> None:
        hints = {found[0]: type_of_constant(found[2]) for found in map(compared, self._operations) if found}
        for one in self._operations:
            match one:
                case Op("if", (_, Op("get", (name,)), str() | float() as otherwise)):
                    hints.setdefault(name, type_of_constant(otherwise))
        counted = {
            part.of[0]
            for one in self._operations
            if one.name in _ARITHMETIC and not any(isinstance(part, str) for part in one.of)
            for part in one.of
            if isinstance(part, Op) and part.name == "get"
        }
        # One variable may be given another, so a few rounds are needed.
        for _ in range(3):
            for name, variable in self.declared.items():
                given = (one for value in self._given.get(name, ()) for one in _results_of(value))
                kinds = {self.type_of(one) for one in given if not _is_just(one, name)} - {None}
                variable.is_mixed = len(kinds) > 1
                if "list" in kinds or (variable.is_mixed and name not in counted):
                    variable.type = "list" if "list" in kinds else "text"
                elif kinds:
                    variable.type = "number" if variable.is_mixed else str(kinds.pop())
                else:
                    variable.type = hints.get(
                        name, "number" if name in counted or self.unset == 0 else "yesno"
                    )

    def _find_values(self, asks: list[Ask]) -> None:
        for name, given in self._given.items():
            variable = self.declared[name]
            variable.is_ever_unset = any(one == Op("nothing", ()) for one in given)
            lists = [one.of for value in given for one in operations_in(value) if one.name == "list"]
            additions = (one for value in given for one in operations_in(value) if one.name == "+")
            variable.may_repeat = any(additions) or any(len(set(items)) < len(items) for items in lists)
            texts = (
                [item for items in lists for item in items]
                if variable.type == "list"
                else [one for value in given for one in _results_of(value)]
            )
            variable.values = {
                literal(one): None
                for one in texts
                if isinstance(one, str | float | bool) and (one != "" or variable.type != "list")
            }
        for ask in asks:
            variable = self.declared[ask.name]
            offered = dict.fromkeys((*variable.options, *ask.options, *variable.values))
            variable.options = tuple(text for text in offered if text and variable.type == "text")

    def find_starts(self, first: Mapping[str, Expression], maybe_unset: Iterable[Op]) -> None:
        """`first` is what the story sets before it begins. `maybe_unset` are uses that may precede any."""
        for name, variable in self.declared.items():
            is_zero = self.unset == 0 and variable.type == "text" and not variable.options
            variable.start = (
                () if variable.type == "list" else "0" if is_zero and variable.is_mixed else variable.blank
            )
            value = first.get(name)
            if isinstance(value, Op):
                variable.start = tuple(literal(one) for one in value.of if one != "")
            elif value is not None:
                variable.start = variable.holding(value)
        for use in maybe_unset:
            name, sign, value = compared(use) or (variables_in(use)[0], "", "")
            variable = self.declared[name]
            if variable.is_ever_unset or isinstance(variable.start, tuple) or variable.start is None:
                continue
            if use.name == "printed":
                variable.start = (
                    "0"
                    if self.unset == 0 and variable.start == "" and not variable.options
                    else variable.start
                )
                continue
            own = variable.holding(value)
            if not sign or holds_for(self.unset, sign, value) != holds_for(
                variable.start, sign, value if own is None else own
            ):
                variable.start, variable.is_optional = None, True


def _results_of(value: Expression) -> Iterator[Expression]:
    if isinstance(value, Op) and value.name in ("either", "if"):
        yield from (one for part in value.of[value.name == "if" :] for one in _results_of(part))
    else:
        yield value


def _is_just(value: Expression, name: str) -> bool:
    return value == Op("get", (name,))


def uses_before_setting(nodes: list[Node], sure: set[str]) -> Iterator[Op]:
    """Those that could tell. `sure` gains what these nodes always set."""
    for top in nodes:
        for one in (one for node in walk([top]) for one in operations_in(expression_of(node))):
            if (compared(one) or one.name == "defined") and not sure.issuperset(variables_in(one)):
                yield one
        printed = (node.value for node in walk([top]) if isinstance(node, Print))
        yield from (
            op("printed", one)
            for one in printed
            if isinstance(one, Op) and one.name == "get" and one.of[0] not in sure
        )
        sure.update([top.name] if isinstance(top, Set) else [])
