"""The formulas of Moodle's calculated questions, in our language. They are only parsed, and never run."""

import ast
import re
from collections.abc import Mapping
from decimal import Decimal

from ssg.importing.banks.questions import number_in, written_number
from ssg.importing.rich_text import Unfit

_OPERATORS = {ast.Add: ("+", 1), ast.Sub: ("-", 1), ast.Mult: ("*", 2), ast.Div: ("/", 2)}
_FUNCTIONS = {
    "abs": "ABS",
    "ceil": "CEIL",
    "floor": "FLOOR",
    "fmod": "MOD",
    "max": "MAX",
    "min": "MIN",
    "round": "ROUND",
}
_TIGHTEST, _HIGHEST_POWER, _LONGEST = 3, 4, 500
_CURE = "Write it anew, with numbers for which +, -, * and / are enough."


def our_formula(written: str, variables: Mapping[str, str]) -> str:
    """`variables` has ours by Moodle's names."""
    names = list(variables)
    source = re.sub(
        r"\{([^{}]*)\}", lambda one: f" v{names.index(one[1])} " if one[1] in names else "?", written
    )
    try:
        if len(source) > _LONGEST:
            raise SyntaxError
        tree = ast.parse(" ".join(source.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unfit(f"Its formula {written[:80]} cannot be read.", _CURE) from None
    return _written(tree, {f"v{at}": f"game:{variables[name]}" for at, name in enumerate(names)}, 0)


def _written(tree: ast.expr, names: Mapping[str, str], binding: int) -> str:
    """In brackets if it is looser than `binding`."""
    match tree:
        case ast.Constant(int() | float() as number):
            return written_number(number_in(repr(number)))
        case ast.Name(name) if name in names:
            return names[name]
        case ast.UnaryOp(ast.USub(), operand):
            return f"(-{_written(operand, names, _TIGHTEST)})"
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            sign, own = _OPERATORS[type(operator)]
            text = f"{_written(left, names, own)} {sign} {_written(right, names, own + 1)}"
            return f"({text})" if own < binding else text
        case ast.BinOp(ast.Constant(10), ast.Pow(), exponent) | ast.Call(
            ast.Name("pow"), [ast.Constant(10), exponent]
        ) if re.fullmatch("-?[0-9]{1,2}", ast.unparse(exponent)):
            return f"1e{ast.unparse(exponent)}"
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))) | ast.Call(
            ast.Name("pow"), [base, ast.Constant(int(power))]
        ) if 1 <= power <= _HIGHEST_POWER and len(ast.unparse(base)) < _LONGEST // 10:
            text = " * ".join([_written(base, names, _TIGHTEST)] * power)
            return f"({text})" if binding == _TIGHTEST else text
        case ast.Call(ast.Name("pi"), []):
            return "3.141592654"
        case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
            return f"{_FUNCTIONS[name]}({'; '.join(_written(one, names, 0) for one in arguments)})"
    used = (
        f"a function, {tree.func.id}(),"
        if isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name)
        else "a power or a sign"
    )
    raise Unfit(f"Its formula has {used} that ssg cannot work out.", _CURE)


def roll_between(low: Decimal, high: Decimal, decimals: int) -> str:
    scale = 10**decimals
    roll = f"RANDOM({round(low * scale)}; {round(high * scale)})"
    return f"{roll} / {scale}" if decimals else roll
