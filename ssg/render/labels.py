"""The interface's words. A label's name is its English text, so English needs no table."""

import re
from collections.abc import Mapping

from ssg.diagnostics import Report, suggest
from ssg.model import Settings
from ssg.render.linker import RUNTIME
from ssg.render.theme import Theme

_USE = re.compile(r"""\blabel\(\s*(?:"([^"\n]+)"|'([^'\n]+)')""")
_BLANK = re.compile(r"\{(\w+)\}")


def labels_in(source: str) -> set[str]:
    """The labels that a script or template asks for."""
    return {double or single for double, single in _USE.findall(source)}


def known_labels(theme: Theme) -> list[str]:
    files = [
        *RUNTIME.rglob("*.js"),
        RUNTIME.parent / "paper" / "words.py",
        *(file for folder in theme.folders for file in folder.rglob("*.html")),
    ]
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file())
    return sorted({label for text in texts for label in labels_in(text)})


def fill_label(text: str, values: Mapping[str, object]) -> str:
    return _BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), text) if values else text


def check_labels(settings: Settings, theme: Theme, report: Report) -> None:
    known = known_labels(theme) if settings.labels else []
    for name, text in settings.labels.items():
        place = settings.places[f"labels.{name}"]
        if name not in known:
            cure = suggest(name, known, "Copy the English text exactly, from the manual's list of labels.")
            report.error("unknown-label", place, f'There is no label "{name}".', cure)
        elif extra := sorted(set(_BLANK.findall(text)) - set(_BLANK.findall(name))):
            cure = "Keep the words in braces as they are in the English label."
            report.error("unknown-label", place, f"This label has no value {{{extra[0]}}} to fill in.", cure)
