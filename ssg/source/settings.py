"""Reading `story.yaml`."""

import re
from collections.abc import Callable
from typing import Any

from ssg.diagnostics import Place, Report
from ssg.model import Settings
from ssg.source.decoding import as_text
from ssg.source.discovery import SETTINGS_FILE, SourceFile, StorySource
from ssg.source.variables import read_variables
from ssg.source.yaml_values import Value, parse_yaml


def read_settings(source: StorySource, report: Report) -> Settings:
    """The settings that could be read. Each faulty one is reported and keeps its default."""
    found: dict[str, Any] = {}
    places: dict[str, Place] = {}
    if not source.has_settings:
        return Settings()
    with report.catching():
        file = SourceFile(SETTINGS_FILE, str(source.root / SETTINGS_FILE))
        text = as_text(source.read(file), file.shown_as, report)
        document = parse_yaml(text, SETTINGS_FILE, Place(file.shown_as), report)
        for value in document.entries(report, [*_SINGLE_VALUES, "labels", "variables", "player"]):
            if value.is_blank:
                continue
            places[value.name] = value.place
            with report.catching():
                if value.name == "labels":
                    found["labels"] = _labels(value, places, report)
                elif value.name == "player":
                    found["player"] = {field.name: field.text() for field in value.entries(report)}
                elif value.name == "variables":
                    found["variables"] = read_variables(value, report)
                else:
                    found[value.name] = _SINGLE_VALUES[value.name](value)
    return Settings(**found, places=places)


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
    "html": Value.yes_no,
}
