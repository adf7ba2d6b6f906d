"""Reading `story.yaml`, or `story:` in a story that is one file."""

import re
from collections.abc import Callable
from typing import Any

from ssg.diagnostics import Place, Problem, Report
from ssg.model import Settings, Timer, WrittenRule
from ssg.source.decoding import as_text
from ssg.source.discovery import SETTINGS_FILE, SourceFile, StorySource, chapter_id
from ssg.source.front_matter import PICTURE_SETTINGS, settings_in
from ssg.source.story_files import story_path
from ssg.source.variables import markdown_file, read_variables
from ssg.source.yaml_values import Value, parse_yaml

_SECTIONS = ("labels", "variables", "player", "whenever", "timer")
_MOST_MINUTES = 6000


def read_settings(source: StorySource, report: Report) -> Settings:
    """The settings that could be read. Each faulty one is reported and keeps its default."""
    found: dict[str, Any] = {}
    places: dict[str, Place] = {}
    with report.catching():
        if not (document := _document(source, report)):
            return Settings()
        if not source.has_settings:
            places["story"] = document.key_place
        for value in document.entries(report, [*_SINGLE_VALUES, *_SECTIONS]):
            if value.is_blank:
                continue
            places[value.name] = value.place
            with report.catching():
                if value.name == "labels":
                    found["labels"] = _labels(value, places, report)
                elif value.name == "player":
                    found["player"] = {field.name: field.text() for field in value.entries(report)}
                elif value.name == "whenever":
                    found["whenever"] = _rules(value, report)
                elif value.name == "timer":
                    found["timer"] = _timer(value, report)
                elif value.name == "variables":
                    found["variables"] = read_variables(value, report)
                else:
                    found[value.name] = _SINGLE_VALUES[value.name](value)
    return Settings(**found, places=places)


def _document(source: StorySource, report: Report) -> Value | None:
    if source.has_settings:
        file = SourceFile(SETTINGS_FILE, str(source.root / SETTINGS_FILE))
        text = as_text(source.read(file), file.shown_as, report)
        return parse_yaml(text, SETTINGS_FILE, Place(file.shown_as), report)
    if len(source.chapter_files) != 1:
        return None
    [file] = source.chapter_files
    return settings_in(as_text(source.read(file), file.shown_as, report), file.shown_as)


def _rules(value: Value, report: Report) -> tuple[WrittenRule, ...]:
    cure = 'Write each on a line of its own, like this: - {if: "game:hp <= 0", to: dead.md}'
    if not value.is_list:
        raise value.problem("a list", cure)
    rules = []
    for item in value.items():
        with report.catching():
            given = {one.name: one for one in item.entries(report, ("if", "to"))} if item.is_mapping else {}
            if len(given) < 2:
                raise Problem("bad-setting", item.place, 'A rule needs "if" and "to".', cure)
            test, to = given["if"], given["to"]
            place = test.place.shifted(test.is_quoted)
            rules.append(WrittenRule(_filled_text(test), place, _filled_text(to), to.place))
    return tuple(rules)


def _timer(value: Value, report: Report) -> Timer:
    given = {one.name: one for one in value.entries(report, ("minutes", "to"))} if value.is_mapping else {}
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
