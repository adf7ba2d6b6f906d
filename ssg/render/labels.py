"""The interface's words. A label's name is its English text, so English needs no table."""

import re
from collections.abc import Mapping
from pathlib import Path

from ssg.diagnostics import Place, Report, suggest
from ssg.model import Settings
from ssg.released.labels import REWORDED
from ssg.render.script_modules import labels_in
from ssg.render.theme import Theme
from ssg.source.yaml_values import parse_yaml

LANGUAGES = Path(__file__).parent.parent / "languages"
ENGLISH = LANGUAGES / "en.txt"
"""Every label, one to a line. `.ci/lint --fix` writes it."""

_BLANK = re.compile(r"\{(\w+)\}")


def known_labels(theme: Theme) -> list[str]:
    """Ours, and any that the theme adds."""
    texts = (file.content().decode("utf-8", "replace") for file in theme.own_files(".html"))
    ours = ENGLISH.read_text("utf-8").splitlines()
    return sorted({*ours, *(label for text in texts for label in labels_in(text))})


def translated_labels(language: str) -> dict[str, str]:
    """Empty for a language that has no table, which leaves the English."""
    table = LANGUAGES / f"{language.lower().split('-')[0]}.yaml"
    if not table.is_file():
        return {}
    report = Report()
    entries = parse_yaml(table.read_text("utf-8"), table.name, Place(str(table)), report).entries(report)
    return {entry.name: entry.text() for entry in entries}


def fill_label(text: str, values: Mapping[str, object]) -> str:
    return _BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), text) if values else text


def check_labels(settings: Settings, theme: Theme, report: Report) -> None:
    known = known_labels(theme) if settings.labels else []
    for name, text in settings.labels.items():
        place = settings.places[f"labels.{name}"]
        if name not in known and name not in REWORDED:
            cure = suggest(name, known, "Copy the English text exactly, from the manual's list of labels.")
            report.error("unknown-label", place, f'There is no label "{name}".', cure)
        elif extra := sorted(set(_BLANK.findall(text)) - set(_BLANK.findall(name))):
            cure = "Keep the words in braces as they are in the English label."
            report.error("unknown-label", place, f"This label has no value {{{extra[0]}}} to fill in.", cure)
