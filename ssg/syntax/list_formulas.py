"""What formulas make of a list, which is one yes/no variable for each of its options."""

from ssg.diagnostics import Problem, suggest
from ssg.model import Json, Variable
from ssg.syntax.formula_types import Typed, require


def member_named(variable: Variable, option: Typed) -> str:
    """Its fact."""
    if not isinstance(require(option, "text", variable.fact), str):
        cure = f'Write one such as "{variable.options[0]}".'
        raise Problem("formula-type", option.place, f"{variable.fact} takes one of its options here.", cure)
    if option.tree not in variable.options:
        message = f'"{option.tree}" is not an option of {variable.fact}.'
        raise Problem("unknown-option", option.place, message, suggest(option.tree, variable.options))
    return variable.member(option.tree)


def has(variable: Variable, option: Typed) -> Json:
    if not isinstance(require(option, "text", "HAS"), list):
        return ["get", member_named(variable, option)]
    return [
        ">",
        ["COUNT", *(["and", held, ["=", option.tree, name]] for name, held in _members(variable))],
        0,
    ]


def count(variable: Variable) -> Json:
    return ["COUNT", *(held for _, held in _members(variable))]


def with_commas(variable: Variable) -> Json:
    return ["listed", *(["IF", held, name, ""] for name, held in _members(variable))]


def _members(variable: Variable) -> list[tuple[str, Json]]:
    return [(name, ["get", variable.member(name)]) for name in variable.options]
