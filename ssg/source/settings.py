"""Reading `story.yaml`, or `story:` in a story that is one file."""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from ssg.diagnostics import Place, Problem, Report, nearest
from ssg.model import Settings, Timer, WrittenRule
from ssg.source.decoding import as_text
from ssg.source.discovery import SETTINGS_FILE, SourceFile, StorySource, chapter_id
from ssg.source.marking import read_marking
from ssg.source.not_imported import warn_of_what_was_not_imported
from ssg.source.one_file import is_surely_ours, settings_in
from ssg.source.setting_entries import STORY_SETTINGS, Setting
from ssg.source.setting_values import filled_text, read_setting
from ssg.source.story_files import story_path
from ssg.source.variables import is_variable_name, markdown_file, read_variables
from ssg.source.yaml_values import Value, parse_yaml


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
        values = [value for value in document.entries(report, STORY_SETTINGS) if not value.is_blank]
    except Problem as problem:
        report.extend([problem.diagnostic])
        return ReadSettings(Settings(), is_enough=False)
    # Variables go by `panel`.
    for value in sorted(values, key=lambda one: one.name != "panel"):
        places[value.name], faults = value.place, Report()
        with faults.catching():
            found[value.name] = _read(value, places, found.get("panel", True), faults)
        report.extend(faults)
        if faults.fails() and not (value.name == "variables" and _are_all_named(value)):
            lost.add(value.name)
    is_enough = not any(one.chapters_go_by and one.name in lost for one in STORY_SETTINGS.values())
    return ReadSettings(Settings(**found, places=places), is_enough, None if is_ours else document)


def _document(source: StorySource, report: Report) -> tuple[Value | None, bool]:
    """Also gives whether it is surely ours."""
    if source.has_settings:
        file = SourceFile(SETTINGS_FILE, str(source.root / SETTINGS_FILE))
        text = as_text(source.read(file), file.shown_as, report)
        warn_of_what_was_not_imported([(Place(file.shown_as), text)], report)
        return parse_yaml(text, SETTINGS_FILE, Place(file.shown_as), report), True
    if len(source.chapter_files) != 1:
        return None, True
    [file] = source.chapter_files
    text = as_text(source.read(file), file.shown_as, report)
    block = settings_in(text, file.shown_as, report)
    if not block:
        return None, True
    has_our_keys = any(nearest(name, STORY_SETTINGS, cutoff=0.8) for name in block.names)
    return block, has_our_keys and is_surely_ours(text)


def _read(value: Value, places: dict[str, Place], has_panel: bool, report: Report) -> object:
    setting = STORY_SETTINGS[value.name]
    match setting.type:
        case "markdown-file":
            return markdown_file(value)
        case "labels":
            return _labels(value, places, report)
        case "fields":
            return {field.name: field.text() for field in value.entries(report)}
        case "rules":
            return _rules(setting, value, report)
        case "timer":
            return _timer(setting, value)
        case "marking":
            return read_marking(setting, value, report)
        case "variables":
            return read_variables(value, has_panel, report)
    return read_setting(setting, value)


def _meant_by_wrong_keys(names: list[str]) -> set[str]:
    """The settings that an unknown or repeated key may belong to."""
    meant = {name for name, count in Counter(names).items() if count > 1}
    for above, name in pairwise(["", *names]):
        if name not in STORY_SETTINGS:
            # It may be misspelt, or have slipped out of the section above it.
            meant |= {nearest(name, STORY_SETTINGS, cutoff=0.8) or "variables", above}
    return meant


def _are_all_named(variables: Value) -> bool:
    """A faulty variable that has its name causes no errors where it is used."""
    names = variables.names
    return bool(names) and all(map(is_variable_name, names)) and len(set(names)) == len(names)


def _every_key(
    setting: Setting, value: Value, what: str, cure: str
) -> tuple[dict[str, Any], dict[str, Value]]:
    """Their values, as read and as written."""
    written = value.fields([key.name for key in setting.keys])
    if len(written) < len(setting.keys):
        needed = " and ".join(f'"{key.name}"' for key in setting.keys)
        raise Problem("bad-setting", value.place, f"{what} needs {needed}.", cure)
    return {key.name: read_setting(key, written[key.name]) for key in setting.keys}, written


def _rules(setting: Setting, value: Value, report: Report) -> tuple[WrittenRule, ...]:
    cure = 'Write each on a line of its own, like this: - {if: "game:hp <= 0", to: dead.md}'
    if not value.is_list:
        raise value.problem("a list", cure)
    rules = []
    for item in value.items():
        with report.catching():
            given, written = _every_key(setting, item, "A rule", cure)
            place = written["if"].place.shifted(written["if"].is_quoted)
            rules.append(WrittenRule(given["if"], place, given["to"], written["to"].place))
    return tuple(rules)


def _timer(setting: Setting, value: Value) -> Timer:
    given, written = _every_key(setting, value, "A timer", f"Write it like this: timer: {setting.example}")
    return Timer(given["minutes"], chapter_id(story_path("", given["to"])), written["to"].place)


def _labels(value: Value, places: dict[str, Place], report: Report) -> dict[str, str]:
    labels = {}
    for label in value.entries(report):
        with report.catching():
            labels[label.name] = filled_text(label)
            places[f"labels.{label.name}"] = label.key_place
    return labels
