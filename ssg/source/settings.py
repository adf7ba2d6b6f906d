"""Reading `story.yaml`, or `story:` in a story that is one file."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from ssg.diagnostics import Place, Problem, Report, nearest
from ssg.model import Settings, Timer, WrittenRule
from ssg.source.decoding import as_text
from ssg.source.discovery import SETTINGS_FILE, SourceFile, StorySource, chapter_id
from ssg.source.front_matter import PICTURE_SETTINGS, SETTING_NAMES
from ssg.source.one_file import is_surely_ours, settings_in
from ssg.source.story_files import story_path
from ssg.source.variables import is_variable_name, markdown_file, read_variables
from ssg.source.yaml_values import Value, parse_yaml

_CHAPTERS_GO_BY = {"variables", "player", "maths", "html", "linear", "start", "whenever", "timer"}
_MOST_MINUTES = 6000


class ReadSettings(NamedTuple):
    settings: Settings
    """Those that could be read. Each faulty one keeps its default."""
    is_enough: bool = True
    """Whether chapters can be judged by them. If not, their errors would only follow from the slip."""
    maybe_foreign: Value | None = None
    """Their `story:` block, if it might be another tool's."""


def read_settings(source: StorySource, report: Report) -> ReadSettings:
    faults = Report()
    document, is_ours = None, True
    with faults.catching():
        document, is_ours = _document(source, faults)
    report.extend(faults)
    if not document:
        return ReadSettings(Settings(), is_enough=not (faults.fails() or source.has_misnamed_settings))
    found: dict[str, Any] = {}
    places = {} if source.has_settings else {"story": document.key_place}
    lost = _meant_by_wrong_keys(document.names)
    try:
        values = [value for value in document.entries(report, SETTING_NAMES) if not value.is_blank]
    except Problem as problem:
        report.extend([problem.diagnostic])
        return ReadSettings(Settings(), is_enough=False)
    for value in values:
        places[value.name], faults = value.place, Report()
        with faults.catching():
            found[value.name] = _read(value, places, faults)
        report.extend(faults)
        if faults.fails() and not (value.name == "variables" and _are_all_named(value)):
            lost.add(value.name)
    is_enough = lost.isdisjoint(_CHAPTERS_GO_BY)
    return ReadSettings(Settings(**found, places=places), is_enough, None if is_ours else document)


def _document(source: StorySource, report: Report) -> tuple[Value | None, bool]:
    """Also gives whether it is surely ours."""
    if source.has_settings:
        file = SourceFile(SETTINGS_FILE, str(source.root / SETTINGS_FILE))
        text = as_text(source.read(file), file.shown_as, report)
        return parse_yaml(text, SETTINGS_FILE, Place(file.shown_as), report), True
    if len(source.chapter_files) != 1:
        return None, True
    [file] = source.chapter_files
    text = as_text(source.read(file), file.shown_as, report)
    block = settings_in(text, file.shown_as, report)
    if not block:
        return None, True
    has_our_keys = any(nearest(name, SETTING_NAMES, cutoff=0.8) for name in block.names)
    return block, has_our_keys and is_surely_ours(text)


def _read(value: Value, places: dict[str, Place], report: Report) -> object:
    if value.name == "labels":
        return _labels(value, places, report)
    if value.name == "player":
        return {field.name: field.text() for field in value.entries(report)}
    if value.name == "whenever":
        return _rules(value, report)
    if value.name == "timer":
        return _timer(value)
    if value.name == "variables":
        return read_variables(value, report)
    return _SINGLE_VALUES[value.name](value)


def _meant_by_wrong_keys(names: list[str]) -> set[str]:
    """The settings that an unknown or repeated key may belong to."""
    meant = {name for name, count in Counter(names).items() if count > 1}
    for above, name in pairwise(["", *names]):
        if name not in SETTING_NAMES:
            # It may be misspelt, or have slipped out of the section above it.
            meant |= {nearest(name, SETTING_NAMES, cutoff=0.8) or "variables", above}
    return meant


def _are_all_named(variables: Value) -> bool:
    """A faulty variable that has its name causes no errors where it is used."""
    names = variables.names
    return bool(names) and all(map(is_variable_name, names)) and len(set(names)) == len(names)


def _rules(value: Value, report: Report) -> tuple[WrittenRule, ...]:
    cure = 'Write each on a line of its own, like this: - {if: "game:hp <= 0", to: dead.md}'
    if not value.is_list:
        raise value.problem("a list", cure)
    rules = []
    for item in value.items():
        with report.catching():
            given = item.fields(("if", "to"))
            if len(given) < 2:
                raise Problem("bad-setting", item.place, 'A rule needs "if" and "to".', cure)
            test, to = given["if"], given["to"]
            place = test.place.shifted(test.is_quoted)
            rules.append(WrittenRule(_filled_text(test), place, _filled_text(to), to.place))
    return tuple(rules)


def _timer(value: Value) -> Timer:
    given = value.fields(("minutes", "to"))
    if len(given) < 2:
        cure = "Write it like this: timer: {minutes: 45, to: late.md}"
        raise Problem("bad-setting", value.place, 'A timer needs "minutes" and "to".', cure)
    minutes, to = given["minutes"], given["to"]
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", minutes.text()) or not 0 < float(minutes.text()) <= _MOST_MINUTES:
        expected = f"a number above 0 and at most {_MOST_MINUTES:,}"
        raise minutes.problem(expected, "Write it in digits, with a point for decimals: 45 or 1.5.")
    return Timer(float(minutes.text()), chapter_id(story_path("", _filled_text(to))), to.place)


def _labels(value: Value, places: dict[str, Place], report: Report) -> dict[str, str]:
    labels = {}
    for label in value.entries(report):
        with report.catching():
            labels[label.name] = _filled_text(label)
            places[f"labels.{label.name}"] = label.key_place
    return labels


def _filled_text(value: Value) -> str:
    if not value.text().strip():
        raise value.problem("some text", "Fill it in, or remove the line.")
    return value.text().strip()


def _language(value: Value) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*", value.text()):
        raise value.problem("a language code", "Write a code such as en, de or pt-BR.")
    return value.text().replace("_", "-")


def _pictures(value: Value) -> str:
    if value.text().lower() not in PICTURE_SETTINGS:
        raise value.problem("fitted or original", "Write pictures: original to keep every pixel.")
    return value.text().lower()


_SINGLE_VALUES: dict[str, Callable[[Value], object]] = {
    "title": _filled_text,
    "author": Value.text,
    "id": _filled_text,
    "description": Value.text,
    "cover": _filled_text,
    "language": _language,
    "theme": _filled_text,
    "start": _filled_text,
    "linear": Value.yes_no,
    "gated": Value.yes_no,
    "autostart": Value.yes_no,
    "undo": Value.yes_no,
    "html": Value.yes_no,
    "notebook": markdown_file,
    "maths": Value.yes_no,
    "pictures": _pictures,
}
