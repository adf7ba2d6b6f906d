"""Twine's expressions as our formulas."""

import operator
from collections.abc import Collection, Mapping
from typing import NamedTuple

from ssg import limits
from ssg.content import COMPARISONS
from ssg.importing.escaping import quoted_text
from ssg.importing.rich_text import Unfit
from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.tree import Expression, Op, op
from ssg.importing.twine.variables import (
    Constant,
    Declared,
    Variables,
    compared,
    holds_for,
    literal,
    type_of_constant,
)

_BINDING = {"or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6}
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_TIGHTEST = 7
_TRUTHS = ("true", "false")
_AGAINST_NONE = (("=", 0.0), ("!=", 0.0), (">", 0.0), ("<=", 0.0), (">=", 1.0), ("<", 1.0))
_IS_FOUND: dict[tuple[str, Expression], bool] = {
    **dict.fromkeys(((">", -1.0), ("!=", -1.0), (">=", 0.0)), True),
    **dict.fromkeys((("=", -1.0), ("<", 0.0)), False),
}
_IN_WORDS = {
    "joined": "texts that are joined",
    "to": "an assignment within a formula",
    "length": "a length",
    "contains": "a search",
    "recased": "a change of capitals",
    "tags": "a passage's tags",
}
_FUNCTIONS = {name: name.upper() for name in ("min", "max", "abs", "floor", "ceil", "round", "random")} | {
    "%": "MOD"
}


class Written(NamedTuple):
    text: str
    type: str
    binding: int = _TIGHTEST

    def within(self, binding: int) -> str:
        return f"({self.text})" if self.binding < binding else self.text


class Formulas:
    """Those of one chapter."""

    def __init__(
        self,
        variables: Variables,
        passage: str | None,
        chapters: Mapping[str, str],
        tags: Collection[str],
        has_left: bool,
    ) -> None:
        """`passage` is None for text that shows in many. `has_left` is for a later chapter of the same."""
        self._variables, self._passage, self._chapters = variables, passage, chapters
        self._tags, self._has_left = tags, has_left
        self._earlier: Collection[str] = ()
        self.changes: dict[str, str] = {}
        """How formulas differ from their originals, with what to do about it."""

    def value(self, value: Expression, earlier: Collection[str] = ()) -> Written:
        """`earlier` names the variables to take as they were on arrival."""
        self._earlier = earlier
        self._variables.check_lists_in(value)
        return self._value(value)

    def condition(self, value: Expression, earlier: Collection[str] = ()) -> Written:
        self._earlier = earlier
        self._variables.check_lists_in(value)
        return self._truth(value)

    def assignments(self, name: str, value: Expression, guard: str = "") -> list[str]:
        """`guard` is a condition for a place where a set can have none of its own."""
        variable, own, self._earlier = self._variables.declared[name], op("get", name), ()
        subject = f"game:{variable.name}"
        self._variables.check_lists_in(op("to", own, value))
        if variable.type == "list":
            if guard:
                raise Unfit("It changes a list only sometimes, within a link.", REWRITE)
            return [
                f"{subject} {sign}= {quoted_text(item)}" for sign, item in _list_changes(variable, own, value)
            ]
        if (
            isinstance(value, Op)
            and value.name in ("+", "-")
            and value.of[0] == own
            and variable.type == "number"
            and not variable.is_optional
        ):
            step = self._as(variable, value.of[1])
            return [f"{subject} {value.name}= {f'IF({guard}; {step}; 0)' if guard else step}"]
        written = self._as(variable, variable.blank if value == op("nothing") else value)
        return [f"{subject} = {f'IF({guard}; {written}; {self._write(own).text})' if guard else written}"]

    def _as(self, variable: Declared, value: Expression) -> str:
        match value:
            case str() | float() | bool() if (held := variable.holding(value)) is not None:
                return _constant(held).text
            case Op("either", (first, *rest)):
                chosen = self._as(variable, first)
                return (
                    f"IF(RANDOM(1; {len(rest) + 1}) = 1; {chosen}; {self._as(variable, op('either', *rest))})"
                    if rest
                    else chosen
                )
        if (written := self._value(value)).type != variable.type:
            raise Unfit(
                "It gives a variable a value of another type than it has elsewhere.", "Use two variables."
            )
        return written.text

    def _value(self, value: Expression) -> Written:
        """In JavaScript, `and` and `or` give one of their sides."""
        sides = value.of if isinstance(value, Op) and value.name in ("and", "or") else ()
        if any(self._variables.type_of(one) in ("text", "number") for one in sides):
            raise Unfit("It takes a text or a number for a yes or a no.", "Write it with IF.")
        return self._write(value)

    def _write(self, value: Expression) -> Written:
        if not isinstance(value, Op):
            return _constant(False if value is None else value)
        match value:
            case Op("get", (name,)):
                variable = self._variables.declared[name]
                if variable.type == "list":
                    raise Unfit("It uses a list as a whole.", "Ask about it with HAS or COUNT.")
                if self._variables.has_properties(name):
                    raise Unfit(
                        "It uses a variable with properties as a whole.", "Use its properties one by one."
                    )
                text = self._name(name)
                return Written(
                    f"IFERROR({text}; {_constant(variable.blank).text})" if variable.is_optional else text,
                    variable.type,
                )
            case Op("and" | "or" as sign, (left, right)):
                neutral = literal(sign == "and")
                sides = [one for one in dict.fromkeys(map(self._truth, (left, right))) if one.text != neutral]
                if not sides[1:] or any(one.text in _TRUTHS for one in sides):
                    return min(
                        sides, key=lambda one: one.text not in _TRUTHS, default=_constant(sign == "and")
                    )
                return Written(
                    f" {sign} ".join(one.within(_BINDING[sign]) for one in sides), "yesno", _BINDING[sign]
                )
            case Op("not", (inner,)):
                if (truth := self._truth(inner)).text in _TRUTHS:
                    return _constant(truth.text == "false")
                return Written(f"not {truth.within(_TIGHTEST)}", "yesno", _BINDING["not"])
            case Op("+" | "-" | "*" | "/") if (number := _worked_out(value)) is not None:
                return _constant(number)
            case Op(sign, (left, right)) if sign in COMPARISONS:
                return self._comparison(value, left, right)
            case Op("+" | "-" | "*" | "/" as sign, (left, right)):
                first, second = (
                    self._number(left).within(_BINDING[sign]),
                    self._number(right).within(_BINDING[sign] + 1),
                )
                return Written(f"{first} {sign} {second}", "number", _BINDING[sign])
            case Op("random", (float(low), float(high))) if low > high:
                return self._write(op("random", high, low))
            case Op(name, (_, *_) as parts) if name in _FUNCTIONS:
                return Written(
                    f"{_FUNCTIONS[name]}({'; '.join(self._number(one).text for one in parts)})", "number"
                )
            case Op("if", (condition, first, second)) if (
                kind := self._variables.type_of(value)
            ) and kind != "list":
                like = Declared("", kind)
                return Written(
                    f"IF({self._truth(condition).text}; {self._as(like, first)}; {self._as(like, second)})",
                    kind,
                )
            case Op("either", (_, *_)) if (kind := self._variables.type_of(value)) and kind != "list":
                return Written(self._as(Declared("", kind, is_mixed=True), value), kind)
        return self._question(value)

    def _question(self, value: Op, is_against_none: bool = False) -> Written:
        """What asks about the game, or about a list."""
        match value:
            case Op("contains", (Op("history", ()), str(passage))):
                return self._about(passage, "VISITED", "yesno")
            case Op(
                "length",
                (
                    Op(
                        "history",
                        (Op("where", (Op("=" | "contains" as sign, (Op("each name"), str(name))),)),),
                    ),
                ),
            ):
                named = (one for one in self._chapters if one == name or (sign == "contains" and name in one))
                counts = [self._about(one, "VISITS", "number").text for one in named]
                return Written(" + ".join(counts) or "0", "number", _BINDING["+"])
            case Op("length", (Op("history", (Op("where", (Op("=", (Op("each"), str())),)),)),)):
                raise Unfit("It compares passages with a name, which Harlowe finds unequal.", "Use VISITS.")
            case Op("left", (str(passage),)):
                return self._about(passage, "VISITS", "number")
            case Op("visits", (() | (str(),)) as named) if passage := str([*named, self._passage or ""][0]):
                left = self._about(passage, "VISITS", "number")
                return (
                    Written(f"{left.text} + 1", "number", _BINDING["+"]) if passage == self._passage else left
                )
            case Op("passage") if self._passage:
                return _constant(self._passage)
            case Op("contains", (Op("tags"), str(tag))) if self._passage:
                return _constant(tag in self._tags)
            case Op("pressed", (sign,)):
                return self._write(sign) if isinstance(sign, Op) else Written(f'SOLVED("{sign}")', "yesno")
            case Op("contains", (Op("list", (first, *rest)), item)):
                among = op("=", item, first)
                return self._write(
                    op("or", among, op("contains", op("list", *rest), item)) if rest else among
                )
            case Op("contains", (Op("get", (name,)), item)) if (
                variable := self._variables.declared[name]
            ).type == "list":
                if isinstance(item, str | float | bool):
                    if literal(item) not in variable.values:
                        return _constant(False)
                    item = literal(item)
                return Written(f"HAS(game:{variable.name}; {self._as(Declared('', 'text'), item)})", "yesno")
            case Op("length", (Op("get", (name,)),)) if self._variables.declared[name].type == "list":
                if self._variables.declared[name].may_repeat and not is_against_none:
                    self.changes["It now counts each thing only once."] = (
                        "Count in a variable, if that matters."
                    )
                return Written(f"COUNT(game:{self._variables.declared[name].name})", "number")
            case Op("defined", (Op("get", (name,)),)):
                return self._defined(name)
        what = str(value.of[0]) if value.name == "word" else _IN_WORDS.get(value.name, value.name)
        message = (
            "It is written in a way that ssg cannot read."
            if what == "unreadable"
            else f"It uses {what}, in a way that ssg's formulas cannot."
        )
        raise Unfit(message, REWRITE)

    def _name(self, name: str) -> str:
        written = f"game:{self._variables.declared[name].name}"
        return f"BEFORE({written})" if name in self._earlier else written

    def _about(self, passage: str, function: str, kind: str) -> Written:
        chapter = self._chapters.get(passage)
        if chapter and self._has_left and passage == self._passage:
            sign = ">" if kind == "yesno" else "-"
            return Written(f'VISITS("{chapter}") {sign} 1', kind, _BINDING[sign])
        return (
            Written(f'{function}("{chapter}")', kind)
            if chapter
            else _constant(False if kind == "yesno" else 0.0)
        )

    def _defined(self, name: str) -> Written:
        variable = self._variables.declared[name]
        if variable.is_optional:
            return Written(
                f"IFERROR({self._name(name)} = {self._name(name)}; false)"
                if name in self._earlier
                else f"EXISTS({self._name(name)})",
                "yesno",
            )
        if not variable.is_ever_unset or variable.type == "list":
            return _constant(True)
        if literal(variable.blank) in variable.values:
            raise Unfit("It asks whether a variable is unset, and ssg can only make one blank.", REWRITE)
        return self._write(op("!=", op("get", name), variable.blank))

    def _number(self, value: Expression) -> Written:
        if (written := self._write(value)).type != "number":
            raise Unfit(
                "It joins texts, or calculates with what is no number.", "Show the texts side by side."
            )
        return written

    def _truth(self, value: Expression) -> Written:
        if (written := self._write(value)).type == "yesno":
            return written
        falsy = ["0"] if written.type == "number" else ['""']
        if (
            isinstance(value, Op)
            and value.name == "get"
            and written.type == "text"
            and self._variables.declared[value.of[0]].is_mixed
        ):
            falsy += ['"false"', '"0"']
        tests = [f"{written.within(_BINDING['+'])} != {one}" for one in falsy]
        return Written(" and ".join(tests), "yesno", _BINDING["and" if tests[1:] else "!="])

    def _comparison(self, whole: Op, left: Expression, right: Expression) -> Written:
        sign = whole.name
        if (
            sign == ">"
            and right == 0.0
            and isinstance(left, Op)
            and left.name == "visits"
            and left.of
            and isinstance(left.of[0], str)
        ):
            return (
                _constant(True)
                if left.of[0] == self._passage
                else self._about(left.of[0], "VISITED", "yesno")
            )
        if left == op("visits") and isinstance(right, float) and self._passage:
            return self._write(op(sign, op("left", self._passage), right - 1))
        if left == op("passage") and isinstance(right, str) and self._passage and sign in ("=", "!="):
            return _constant((self._passage == right) == (sign == "="))
        if isinstance(left, Op) and left.name == "recased" and isinstance(right, str) and sign in ("=", "!="):
            what = "It now takes only the usual mixtures of capitals and small letters."
            self.changes[what] = "Use a {riddle}, which takes any."
            ways = dict.fromkeys((right.lower(), right.capitalize(), right.title(), right.upper()))
            among = op("contains", op("list", *ways), left.of[0])
            return self._write(among if sign == "=" else op("not", among))
        if sign in ("=", "!=") and right == op("list"):
            return self._write(op(sign, op("length", left), 0.0))
        if isinstance(left, Op) and left.name == ".indexOf()" and (sign, right) in _IS_FOUND:
            found_in = op("contains", *left.of)
            return self._write(found_in if _IS_FOUND[sign, right] else op("not", found_in))
        if isinstance(left, Op) and left.name == "length" and (sign, right) in _AGAINST_NONE:
            count = self._question(left, is_against_none=True).within(_BINDING["+"])
            return Written(f"{count} {sign} {self._write(right).text}", "yesno", _BINDING[sign])
        if found := compared(whole):
            return self._with_a_constant(*found)
        first, second = self._write(left), self._write(right)
        if first.type != second.type and sign in ("=", "!="):
            self.changes["It compares two types of value, which are now never equal."] = "Make them alike."
            return _constant(sign == "!=")
        if sign not in ("=", "!="):
            first, second = self._number(left), self._number(right)
        return Written(
            f"{first.within(_BINDING['+'])} {sign} {second.within(_BINDING['+'])}", "yesno", _BINDING[sign]
        )

    def _with_a_constant(self, name: str, sign: str, value: Constant) -> Written:
        variable, subject = self._variables.declared[name], self._name(name)
        held, if_unset = variable.holding(value), holds_for(self._variables.unset, sign, value)
        if variable.type == "list" or (sign not in ("=", "!=") and variable.type != "number"):
            self._number(op("get", name))
        if held is None or (variable.options and held not in variable.options):
            if variable.is_optional and if_unset != (sign == "!="):
                return (
                    self._write(op("not", op("defined", op("get", name))))
                    if if_unset
                    else self._defined(name)
                )
            return _constant(sign == "!=")
        if isinstance(held, bool):
            is_plain = held == (sign == "=")
            written = (
                Written(subject, "yesno") if is_plain else Written(f"not {subject}", "yesno", _BINDING["not"])
            )
        else:
            written = Written(f"{subject} {sign} {_constant(held).text}", "yesno", _BINDING[sign])
        return (
            Written(f"IFERROR({written.text}; {literal(if_unset)})", "yesno")
            if variable.is_optional
            else written
        )


def _constant(value: Constant) -> Written:
    if isinstance(value, float) and abs(value) > limits.LARGEST_NUMBER:
        raise Unfit("Its number is too large.", "Use one up to 10^15.")
    return Written(quoted_text(value) if isinstance(value, str) else literal(value), type_of_constant(value))


def _worked_out(value: Expression) -> float | None:
    """None unless it is a sum of nothing but numbers."""
    if not isinstance(value, Op) or value.name not in _SUMS:
        return value if isinstance(value, float) else None
    left, right = map(_worked_out, value.of)
    if left is None or right is None or (value.name == "/" and not right):
        return None
    return float(_SUMS[value.name](left, right))


def _list_changes(variable: Declared, own: Op, value: Expression) -> list[tuple[str, str]]:
    match value:
        case Op("list", items) if all(isinstance(one, str | float | bool) for one in items):
            held = list(map(literal, items))
            return [("+" if one in held else "-", one) for one in variable.values]
        case Op("nothing"):
            return [("-", one) for one in variable.values]
        case Op("+" | "-" as sign, (left, Op("list", items))) if all(
            isinstance(one, str | float | bool) for one in items
        ):
            earlier = [] if left == own else _list_changes(variable, own, left)
            return [*earlier, *((sign, literal(one)) for one in items if one != "")]
    raise Unfit("It changes a list in a way that ssg cannot.", "Add or remove one named thing at a time.")
