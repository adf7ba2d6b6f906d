"""The `variables` of `story.yaml`."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ssg import limits
from ssg.diagnostics import Problem, Report, suggest
from ssg.model import NUMERIC_TYPES, NamedFile, Variable
from ssg.source.discovery import is_chapter_name
from ssg.source.setting_entries import VARIABLE_KEYS
from ssg.source.setting_values import MOST_DECIMALS, read_number, read_setting
from ssg.source.story_files import story_path
from ssg.source.yaml_values import YES_NO, Value

_BOUNDS = {"percent": (0, 100), "age": (0, None)}
# With a leading zero it is a code, not an amount.
_PLAIN_DECIMAL = re.compile(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?")


def read_variables(section: Value, has_panel: bool, report: Report) -> dict[str, Variable]:
    variables: dict[str, Variable] = {}
    for value in section.entries(report):
        try:
            variables |= {one.name: one for one in _variables(value, has_panel)}
        except Problem as problem:
            report.extend([problem.diagnostic])
            variables[value.name] = Variable(value.name, "text", value.key_place, fault=problem.diagnostic)
    return variables


def is_variable_name(name: str) -> bool:
    return bool(name) and all(c == "_" or unicodedata.category(c)[0] in "LMN" for c in name)


def _variables(value: Value, has_panel: bool) -> list[Variable]:
    """Just one, unless it is a list."""
    if not is_variable_name(value.name):
        mended = re.sub(r"\W+", "_", value.name)
        message = "A variable's name has only letters, digits and _."
        raise Problem("bad-variable", value.key_place, message, f"Call it {mended}, and give it a label.")
    fields = value.fields(VARIABLE_KEYS) if value.is_mapping else {"start": value}
    kind = _type_of(value, fields)
    for key, setting in VARIABLE_KEYS.items():
        if key in fields and (types := setting.only_for) and kind not in types:
            message = f'A {kind} variable cannot have "{key}".'
            raise Problem("bad-variable", fields[key].key_place, message, f"It is for: {', '.join(types)}.")
    low, high = _BOUNDS.get(kind) or (_given(fields, "min"), _given(fields, "max"))
    if low is not None and high is not None and low > high:
        raise fields["max"].problem("at least the min", "Swap the two.")
    options = _options(value, fields) if kind in ("dropdown", "list") else ()
    is_item = _given(fields, "inventory")
    if "examine" in fields and (kind == "list" or not is_item):
        message = "Only something in the inventory can be examined."
        cure = "Make it a yes/no variable of its own." if kind == "list" else "Add inventory: true."
        raise Problem("bad-variable", fields["examine"].key_place, message, cure)
    variable = Variable(
        name=value.name,
        type=kind,
        place=value.key_place,
        start=_start(fields["start"], kind, options, low, high)
        if "start" in fields and kind != "list"
        else None,
        label=_given(fields, "label") if "label" in fields else value.name.replace("_", " "),
        options=options,
        min=low,
        max=high,
        decimals=max((_decimals(fields[key]) for key in ("min", "max") if key in fields), default=0),
        hidden=_given(fields, "hidden") if "hidden" in fields else not (has_panel or is_item),
        inventory=is_item,
        examine=markdown_file(fields["examine"]) if "examine" in fields else None,
    )
    return _with_members(variable, fields) if kind == "list" else [variable]


def _with_members(variable: Variable, fields: Mapping[str, Value]) -> list[Variable]:
    if len(variable.options) > limits.LIST_OPTIONS:
        message = f"This list is over the limit of {limits.LIST_OPTIONS} options."
        raise Problem("limit", fields["options"].key_place, message, "Split it in two.")
    start = fields.get("start")
    written = [] if start is None or start.is_blank else start.items() if start.is_list else [start]
    held = [_start(one, "dropdown", variable.options, None, None) for one in written]
    members = [
        replace(
            variable,
            name=f"{variable.name}:{option}",
            type="yesno",
            start=option in held,
            label=option if variable.inventory else f"{variable.label}: {option}",
            options=(),
            hidden=True,
        )
        for option in variable.options
    ]
    return [replace(variable, hidden=variable.hidden or variable.inventory, inventory=False), *members]


def markdown_file(value: Value) -> NamedFile:
    if not is_chapter_name(path := value.text().strip()):
        raise value.problem("the whole name of a Markdown file", "Write a name such as _notes.md.")
    return NamedFile(story_path("", path), value.place)


def _given(fields: Mapping[str, Value], key: str) -> Any:
    setting = VARIABLE_KEYS[key]
    return read_setting(setting, fields[key]) if key in fields else setting.default


def _type_of(value: Value, fields: Mapping[str, Value]) -> str:
    if "type" in fields:
        return str(_given(fields, "type"))
    if "options" in fields:
        return "list" if "start" in fields and fields["start"].is_list else "dropdown"
    start = fields.get("start")
    if start is None or start.is_blank:
        cure = f"Write {value.name}: 0, or {value.name}: {{type: text}} for one that starts without a value."
        raise Problem(
            "bad-variable", value.key_place, f'"{value.name}" needs a starting value or a type.', cure
        )
    if start.is_quoted:
        return "text"
    return (
        "yesno"
        if start.text().lower() in YES_NO
        else "number"
        if _PLAIN_DECIMAL.fullmatch(start.text())
        else "text"
    )


def _options(value: Value, fields: Mapping[str, Value]) -> tuple[str, ...]:
    options = _given(fields, "options")
    if not options or not all(options) or len(set(options)) < len(options):
        message = "A dropdown or a list needs options, all different and none empty."
        raise Problem(
            "bad-variable", fields.get("options", value).key_place, message, "Write options: [calm, wary]."
        )
    return tuple(options)


def _start(
    value: Value, kind: str, options: tuple[str, ...], low: float | None, high: float | None
) -> str | float | bool:
    if kind == "yesno":
        return value.yes_no()
    if kind not in NUMERIC_TYPES:
        if options and value.text() not in options:
            raise value.problem("one of the options", suggest(value.text(), options))
        return value.text()
    number = read_number(value)
    if low is not None and number < low:
        raise value.problem(f"at least {low}", "Raise it.")
    if high is not None and number > high:
        raise value.problem(f"at most {high}", "Lower it.")
    if kind == "age" and number != int(number):
        raise value.problem("a whole number", f"Write {int(number)}.")
    return number


def _decimals(value: Value) -> int:
    return min(MOST_DECIMALS, len(value.text().partition(".")[2]))
