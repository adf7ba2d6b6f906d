"""The interface's words. A label's name is its English text, so English needs no table."""

import re
from collections.abc import Mapping
from pathlib import Path

from ssg.diagnostics import Place, Report, suggest
from ssg.model import Settings
from ssg.render.theme import Theme
from ssg.source.yaml_values import parse_yaml

LANGUAGES = Path(__file__).parent.parent / "languages"

_USE = re.compile(r"""\b_?label\(\s*(?:"([^"\n]+)"|'([^'\n]+)')""")
# Stories and themes may still use the name on the left. Each pair has the same blanks.
_REWORDED = {
    "Roll a {sides}-sided die.": "Roll a die with {sides} sides.",
    "a roll of a {b}-sided die": "a roll of a die with {b} sides",
    "the total of {a} {b}-sided dice": "the total of {a} dice with {b} sides",
    "To read a hint, swap each letter for the one below it.": (
        "To read a hint, swap each letter, digit or sign for the one below it."
    ),
}
_BLANK = re.compile(r"\{(\w+)\}")


def labels_in(source: str) -> set[str]:
    """The labels that a script or template asks for."""
    return {double or single for double, single in _USE.findall(source)}


def known_labels(theme: Theme) -> list[str]:
    """Ours, of which every language's table has all, and any that the theme adds."""
    files = (file for folder in theme.folders for file in folder.rglob("*.html") if file.is_file())
    added = (label for file in files for label in labels_in(file.read_text("utf-8", "replace")))
    return sorted({*translated_labels("de"), *added})


def translated_labels(language: str) -> dict[str, str]:
    """Empty for a language that has no table, which leaves the English."""
    table = LANGUAGES / f"{language.lower().split('-')[0]}.yaml"
    if not table.is_file():
        return {}
    report = Report()
    entries = parse_yaml(table.read_text("utf-8"), table.name, Place(str(table)), report).entries(report)
    return {entry.name: entry.text() for entry in entries}


def under_every_name(labels: Mapping[str, str]) -> dict[str, str]:
    """Gives a reworded label's text to its earlier name and to its present one alike."""
    present = {**labels, **{new: labels[old] for old, new in _REWORDED.items() if old in labels}}
    return {**present, **{old: present[new] for old, new in _REWORDED.items() if new in present}}


def fill_label(text: str, values: Mapping[str, object]) -> str:
    return _BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), text) if values else text


def check_labels(settings: Settings, theme: Theme, report: Report) -> None:
    known = known_labels(theme) if settings.labels else []
    for name, text in settings.labels.items():
        place = settings.places[f"labels.{name}"]
        if name not in known and name not in _REWORDED:
            cure = suggest(name, known, "Copy the English text exactly, from the manual's list of labels.")
            report.error("unknown-label", place, f'There is no label "{name}".', cure)
        elif extra := sorted(set(_BLANK.findall(text)) - set(_BLANK.findall(name))):
            cure = "Keep the words in braces as they are in the English label."
            report.error("unknown-label", place, f"This label has no value {{{extra[0]}}} to fill in.", cure)
