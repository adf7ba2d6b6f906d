"""The settings between `---` lines at the top of a chapter."""

import re
from dataclasses import dataclass

from ssg.diagnostics import Place, Report, nearest
from ssg.model import Ending
from ssg.source.media import media_type
from ssg.source.yaml_values import Value, parse_yaml

_KEYS = ("title", "ending", "sheet")
PICTURE_SETTINGS = ("fitted", "original")
_ENDINGS: dict[str, Ending | None] = {
    **dict.fromkeys(("win", "true", "yes"), "win"),
    "lose": "lose",
    **dict.fromkeys(("false", "no")),
}
CHAPTER_LINE = r' {0,3}\{[^\S\n]*(?i:chapter)[^\S\n]*["“„](?P<name>[^"“”\n]*)["“”][^\S\n]*\}[^\S\n]*$'
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_OPENING = re.compile(r"\s*?^---[^\S\n]*\n", re.M)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[^\S\n]*$", re.M)
# Anything else after `---` is prose below a horizontal rule.
_FIRST_KEY = re.compile(r"(?:[^\S\n]*+(?:#.*)?\n)*+[^\S\n]*([\w-]+)[^\S\n]*:")


@dataclass
class FrontMatter:
    title: str | None = None
    ending: Ending | None = None
    sheet: str | None = None
    sound: Value | None = None
    pictures: str | None = None
    story: Value | None = None
    """The settings of a story that is one file."""


def split_front_matter(text: str, start: Place, report: Report) -> tuple[FrontMatter, str]:
    """The front matter, and the text with blank lines in its place so that positions hold."""
    matter = FrontMatter()
    opening = _OPENING.match(text)
    if not opening:
        return matter, text
    closing = _CLOSING.search(text, opening.end())
    block = text[opening.end() : closing.start() if closing else None]
    first_key = _FIRST_KEY.match(block)
    origin = Place(start.file, opening[0].count("\n") + start.line)
    if not closing and first_key and first_key[1].lower() in _KEYS:
        message = "This front matter is never closed."
        report.error(
            "yaml", Place(start.file, origin.line - 1), message, "Add a line of --- after its last setting."
        )
    if not closing or (block.strip() and not first_key):
        return matter, text
    with report.catching():
        for value in parse_yaml(block, "front matter", origin, report).entries(report):
            with report.catching():
                _read_key(value, matter, report)
    return matter, "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]


def settings_in(text: str, file: str) -> Value | None:
    """What stands under `story:` in a file's first front matter. Reading the chapter reports any fault."""
    divider = re.compile(rf"\s*?^{CHAPTER_LINE}", re.M).match(text)
    start = Place(file, divider[0].count("\n") + 1 if divider else 1)
    return split_front_matter(text[divider.end() if divider else 0 :], start, Report())[0].story


def holds_only_settings(text: str, start: Place) -> bool:
    """Whether a text is blank, but for comments and the story's settings."""
    report = Report()
    matter, rest = split_front_matter(text, start, report)
    is_about_a_chapter = matter != FrontMatter(story=matter.story)
    return not (is_about_a_chapter or report.fails() or _COMMENT.sub("", rest).strip())


def _text_of(value: Value) -> str:
    return "" if value.is_mapping or value.is_list else value.text().strip()


def _read_key(value: Value, matter: FrontMatter, report: Report) -> None:
    if value.name == "title":
        matter.title = value.text().strip() or None
    elif value.name == "ending":
        if value.text().lower() not in _ENDINGS:
            raise value.problem("win or lose", "Write ending: win or ending: lose.")
        matter.ending = _ENDINGS[value.text().lower()]
    elif value.name == "sheet":
        if value.text().lower() not in ("letter", "certificate"):
            raise value.problem("letter or certificate", "Write sheet: letter or sheet: certificate.")
        matter.sheet = value.text().lower()
    # Other tools use these two names too, so each counts only with a value that is ours.
    elif value.name == "sound" and (media_type(_text_of(value)) or "").startswith("audio/"):
        matter.sound = value
    elif value.name == "pictures" and _text_of(value).lower() in PICTURE_SETTINGS:
        matter.pictures = value.text().lower()
    elif value.name == "story" and value.is_mapping:
        matter.story = value
    elif meant := nearest(value.name, _KEYS, cutoff=0.8):
        report.warning(
            "unknown-key", value.key_place, f'"{value.name}" is ignored.', f'Did you mean "{meant}"?'
        )
