"""The expressions of Harlowe and of SugarCube. They are only parsed, and never run."""

import re
from collections.abc import Callable
from typing import ClassVar

from ssg import limits
from ssg.importing.rich_text import Unfit
from ssg.importing.twine.tree import Expression, Op, op

STRING = r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'"""
HOOK_AS_A_VALUE = r"\[[^\[\]]*+\]"
REWRITE = "Write it anew with ssg's tags."
_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=", "contains", "lacks", "in", "not in", "like", "unlike")
_BINDING = {
    **dict.fromkeys(("to", "into", "+=", "-=", "*=", "/=", "%="), 1),
    "?": 2,
    "or": 3,
    "and": 4,
    **dict.fromkeys(_COMPARISONS, 5),
    **dict.fromkeys("+-", 6),
    **dict.fromkeys("*/%", 7),
    "of": 9,
}
_TIGHT = 8


def unquoted(string: str) -> str:
    return re.sub(r"(?s)\\(.)", lambda sign: "\n" if sign[1] == "n" else sign[1], string[1:-1])


def member_of(owner: Expression, key: Expression) -> Expression:
    """A property of a variable is a variable of its own."""
    if key == "length" and owner == op("history"):
        return op("-", op("turns"), 1.0)
    if key == "turns" and owner == op("word", "State"):
        return op("turns")
    if key == "length":
        return op("length", owner)
    if isinstance(owner, Op) and owner.name == "get" and isinstance(key, str):
        return op("get", f"{owner.of[0]}.{key}")
    if owner == op("(passage:)") and key in ("name", "tags"):
        return op("passage" if key == "name" else "tags")
    if owner == op("each") and key == "name":
        return op("each name")
    if owner == op("history") and key == "last":
        return op("previous")
    return op("a property or a position in a list", owner, key)


class Expressions:
    """Reads one text by precedence. A format gives its tokens, its operators and its own operands."""

    tokens: ClassVar[re.Pattern[str]]
    operators: ClassVar[dict[str, str]]
    binding: ClassVar = _BINDING

    def __init__(self, text: str) -> None:
        self._rest = [found[0] for found in self.tokens.finditer(text)][::-1]
        self._depth = 0
        if len(self._rest) > 10 * limits.FORMULA_OPERATIONS:
            raise Unfit("It is too long.", REWRITE)

    @property
    def next(self) -> str:
        return self._rest[-1] if self._rest else ""

    def take(self, *wanted: str) -> str:
        return self._rest.pop() if self._rest and (not wanted or self.next in wanted) else ""

    def series(self, closer: str = "", item: Callable[[], Expression] | None = None) -> list[Expression]:
        values = []
        while self.next != closer:
            values.append((item or self.expression)())
            if not self.take(",", ";") and self.next != closer:
                raise self.unreadable()
        self.take()
        return values

    def expression(self, binding: int = 0) -> Expression:
        self._depth += 1
        left = self._signed()
        depth = self._depth
        while (name := self.operators.get(" ".join(self.next.lower().split()))) and self.binding[
            name
        ] > binding:
            self.take()
            self._depth += 1
            left = self.joined(name, left)
        self._depth = depth - 1
        return left

    def joined(self, name: str, left: Expression) -> Expression:
        right = self.expression(self.binding[name] - (name in ("to", "of", "?")))
        match name:
            case "?" if self.take(":"):
                return op("if", left, right, self.expression(1))
            case "of":
                return member_of(right, left)
            case "into":
                return op("to", right, left)
            case "+=" | "-=" | "*=" | "/=" | "%=":
                return op("to", left, op(name[0], left, right))
            case "in":
                return op("contains", right, left)
            case "not in":
                return op("not", op("contains", right, left))
            case "lacks":
                return op("not", op("contains", left, right))
        return op(name, left, right)

    def _signed(self) -> Expression:
        if self._depth > 2 * limits.NESTING:
            raise Unfit("It is too long.", REWRITE)
        if self.take("not", "!"):
            return op("not", self.expression(_TIGHT))
        if sign := self.take("-", "+"):
            value = self.expression(_TIGHT)
            return value if sign == "+" else -value if isinstance(value, float) else op("-", 0.0, value)
        return self.followed(self._operand())

    def _operand(self) -> Expression:
        token = self.take()
        if re.fullmatch(STRING, token, re.S):
            return unquoted(token)
        if number := re.fullmatch(r"([0-9]*\.?[0-9]+)(ms|s)?", token):
            return float(number[1]) * (1000 if number[2] == "s" else 1)
        if token.lower() in ("true", "false"):
            return token.lower() == "true"
        if re.fullmatch(r"[$_]\w+", token):
            return op("get", token)
        if token == "(":
            inner = self.expression()
            if not self.take(")"):
                raise self.unreadable()
            return inner
        return self.operand(token)

    def operand(self, token: str) -> Expression:
        raise NotImplementedError

    def followed(self, value: Expression) -> Expression:
        """By any properties."""
        raise NotImplementedError

    def unreadable(self) -> Unfit:
        return Unfit("It is written in a way that ssg cannot read.", REWRITE)


def _same(*names: str) -> dict[str, str]:
    return {name: name for name in names}


class HarloweExpressions(Expressions):
    tokens = re.compile(
        rf"(?<=[\w)\"'])'s(?=\s)|{STRING}|{HOOK_AS_A_VALUE}|\([\w-]+:"
        r"|\bis\s+(?:not\s+in|not|in)\b|\bdoes\s+not\s+contain\b"
        r"|[0-9]*\.[0-9]+(?:m?s\b)?|[$?#]?\w+|[<>+*/-]=|\.\.\.|\S",
        re.S,
    )
    operators: ClassVar = _same(
        "to", "into", "or", "and", "contains", "of", "<", "<=", ">", ">=", "+=", "-=", *"+-*/%"
    ) | {
        "=": "to",
        "is": "=",
        "is not": "!=",
        "is in": "in",
        "is not in": "not in",
        "does not contain": "lacks",
    }
    binding: ClassVar = {**_BINDING, "and": _BINDING["or"]}
    _it: Expression = None

    def joined(self, name: str, left: Expression) -> Expression:
        if name == "to" or name in _COMPARISONS:
            self._it = left
        if name in ("=", "!=") and self.next in ("<", "<=", ">", ">="):
            compared = super().joined(self.take(), left)
            return compared if name == "=" else op("not", compared)
        joined = super().joined(name, left)
        if name in ("and", "or") and isinstance(joined, Op) and isinstance(joined.of[1], str | float):
            # As in: $mood is "calm" or "wary"
            while isinstance(left, Op) and left.name in ("and", "or"):
                left = left.of[1]
            if isinstance(left, Op) and left.name in _COMPARISONS:
                return op(name, joined.of[0], op(left.name, left.of[0], joined.of[1]))
        return joined

    def operand(self, token: str) -> Expression:
        word = token.lower()
        if word.startswith("(") and word.endswith(":"):
            it, arguments = self._it, self.series(")")
            self._it = it
            return harlowe_call(re.sub("[-_]", "", word[1:-1]), arguments)
        if word in ("it", "its") and self._it is not None:
            return member_of(self._it, self.take()) if word == "its" else self._it
        if self.operators.get(word) in _COMPARISONS and self._it is not None:
            return self.joined(self.operators[word], self._it)
        if word == "where":
            self._it = op("each")
            return op("where", self.expression())
        if word in ("bind", "2bind"):
            return op("bind", self.expression(_TIGHT))
        if word in ("visits", "visit"):
            return op("visits")
        if word in ("turns", "turn"):
            return op("turns")
        if word.startswith("[") and word.endswith("]"):
            return token[1:-1]
        if word.startswith("?"):
            return op("hook", word[1:])
        if self.next == "of":
            return token
        if re.fullmatch(r"#?\w+", word):
            return op("word", word)
        raise self.unreadable()

    def followed(self, value: Expression) -> Expression:
        while self.take("'s"):
            value = member_of(
                value, self.expression(_TIGHT + 1) if self.next.startswith("(") else self.take()
            )
        return value


def harlowe_call(name: str, arguments: list[Expression]) -> Expression:
    match name, arguments:
        case "a" | "array" | "ds" | "dataset", _:
            return op("list", *arguments)
        case "dm" | "datamap", _:
            return op("map", *arguments)
        case "random", [high]:
            return op("random", 0.0, high)
        case "visited", [passage]:
            return op(">", op("visits", passage), 0.0)
        case "count", [Op("history"), passage]:
            return op("left", passage)
        case "cond", [condition, value, *rest] if rest:
            return op("if", condition, value, harlowe_call("cond", rest) if rest[1:] else rest[0])
        case "nth", [number, *values] if values:
            place = op("%", op("-", number, 1.0), float(len(values)))
            tests = (
                one for at, value in enumerate(values[:-1]) for one in (op("=", place, float(at)), value)
            )
            return harlowe_call("cond", [*tests, values[-1]]) if values[1:] else values[0]
        case "str" | "string" | "text", _:
            return op("joined", *arguments)
        case "lowercase" | "uppercase" | "upperfirst" | "lowerfirst", [text]:
            return op("recased", text)
        case "trimmed", [text]:
            return text
        case "prompt", [str(question), *start]:
            return op("prompt", question, [*start, ""][0])
        case "history" | "either" | "random" | "min" | "max" | "abs" | "floor" | "ceil" | "round", _:
            return op(name, *arguments)
    return op(f"({name}:)", *arguments)


class SugarCubeExpressions(Expressions):
    tokens = re.compile(rf"{STRING}|[0-9]*\.[0-9]+|\$?\w+|[=!]==?|[<>+*/%-]=|&&|\|\||\+\+|--|\S", re.S)
    operators: ClassVar = _same(
        "to", "or", "and", "<", "<=", ">", ">=", "+=", "-=", "*=", "/=", "%=", *"+-*/%?"
    ) | {
        **{"is": "=", "===": "=", "isnot": "!=", "!==": "!="},
        **{"eq": "like", "==": "like", "neq": "unlike", "!=": "unlike"},
        **{"=": "to", "&&": "and", "||": "or", "lt": "<", "lte": "<=", "gt": ">", "gte": ">="},
    }

    def joined(self, name: str, left: Expression) -> Expression:
        # SugarCube reads "is not" as "isnot".
        joined = super().joined("!=" if name == "=" and self.take("not") else name, left)
        match joined:
            case Op("like" | "unlike" as sign, (first, second)):
                return _loosely(first, "=" if sign == "like" else "!=", second)
            case Op("or", (Op("get") as given, str() | float() as otherwise)):
                return op("if", given, given, otherwise)
        return joined

    def operand(self, token: str) -> Expression:
        if token in ("def", "ndef"):
            defined = op("defined", self.expression(_TIGHT))
            return defined if token == "def" else op("not", defined)
        if token == "[":
            return op("list", *self.series("]"))
        if token == "{":
            return op(
                "map",
                *(part for pair in self.series("}", self._pair) if isinstance(pair, Op) for part in pair.of),
            )
        if token in ("++", "--"):
            value = self.expression(_TIGHT)
            return op("to", value, op(token[0], value, 1.0))
        if not token.isidentifier():
            raise self.unreadable()
        if token == "Math" and self.take("."):
            token = self.take()
        return _sugarcube_call(token, self.series(")")) if self.take("(") else op("word", token)

    def _pair(self) -> Expression:
        key = self.take()
        if not self.take(":"):
            raise self.unreadable()
        return op("pair", unquoted(key) if key[0] in "\"'" else key, self.expression())

    def followed(self, value: Expression) -> Expression:
        while sign := self.take(".", "[", "++", "--"):
            if sign == "[":
                value = member_of(value, (self.series("]") or [None])[0])
            elif sign != ".":
                value = op("to", value, op(sign[0], value, 1.0))
            else:
                name = self.take()
                value = _method(value, name, self.series(")")) if self.take("(") else member_of(value, name)
        return value


def _loosely(left: Expression, sign: str, right: Expression) -> Op:
    """JavaScript's == takes the text "7" for 7, and 1 for true."""
    if isinstance(right, Op) and not isinstance(left, Op):
        left, right = right, left
    if isinstance(left, Op) and left.name == "visits" and isinstance(right, bool):
        return op(">" if right == (sign == "=") else "=", left, 0.0)
    others: list[Expression] = []
    if isinstance(left, Op) and left.name == "get":
        if isinstance(right, float):
            others = [f"{right:.15g}", *[bool(right)] * (right in (0, 1)), *[""] * (right == 0)]
        elif isinstance(right, bool) or (isinstance(right, str) and re.fullmatch(r"-?[0-9]+", right)):
            others = [float(right)]
    comparison = op(sign, left, right)
    for other in others:
        comparison = op("or" if sign == "=" else "and", op(sign, left, other), comparison)
    return comparison


def _sugarcube_call(name: str, arguments: list[Expression]) -> Expression:
    match name, arguments:
        case "visited", [] | [_]:
            return op("visits", *arguments)
        case "hasVisited", [passage, *rest]:
            seen = op(">", op("visits", passage), 0.0)
            return op("and", seen, _sugarcube_call(name, rest)) if rest else seen
        case "random", [high]:
            return op("random", 0.0, high)
        case "floor" | "ceil", [Op("*", (Op("Math.random()"), float(count)))]:
            return op("random", float(name == "ceil"), count - (name == "floor"))
        case "tags" | "turns", []:
            return op(name)
        case "prompt", [str(question), *start]:
            return op("prompt", question, [*start, ""][0])
        case "random", []:
            return op("Math.random()")
        case "either", [Op("list", items)]:
            return op("either", *items)
        case "clamp", [value, low, high]:
            return op("min", op("max", value, low), high)
        case (
            "either" | "random" | "min" | "max" | "abs" | "floor" | "ceil" | "round" | "previous" | "passage",
            _,
        ):
            return op(name, *arguments)
    return op(f"{name}()", *arguments)


def _method(owner: Expression, name: str, arguments: list[Expression]) -> Expression:
    match name, arguments, owner:
        case "includes" | "contains", [item], _:
            return op("contains", owner, item)
        case "includesAll" | "includesAny", [Op("list", items)], _:
            return _method(owner, name, list(items))
        case "includesAll" | "includesAny", [item, *rest], _:
            has = op("contains", owner, item)
            return op("and" if "All" in name else "or", has, _method(owner, name, rest)) if rest else has
        case "toLowerCase" | "toUpperCase" | "toLocaleLowerCase" | "toUpperFirst", [], _:
            return op("recased", owner)
        case "trim", [], _:
            return owner
        case "push" | "pushUnique" | "delete" | "deleteAll", _, _:
            return op("to", owner, op("+" if "push" in name else "-", owner, op("list", *arguments)))
        case "join", [", "], _:
            return owner
        case "random", [], Op("list", items):
            return op("either", *items)
        case "clamp", _, _:
            return _sugarcube_call(name, [owner, *arguments])
    return op(f".{name}()", owner, *arguments)
