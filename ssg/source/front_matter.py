"""The settings between `---` lines at the top of a chapter."""

import re
from dataclasses import dataclass, field

from ssg.diagnostics import Diagnostic, Place, Problem, Report, nearest
from ssg.model import Ending
from ssg.source.setting_entries import FRONT_MATTER, STORY_SETTINGS
from ssg.source.setting_values import read_setting
from ssg.source.yaml_values import Value, parse_yaml

_KEYS = tuple(name for name, setting in FRONT_MATTER.items() if not setting.is_shared)
CHAPTER_LINE = r' {0,3}\{[^\S\n]*(?i:chapter)[^\S\n]*["“„](?P<name>[^"“”\n]*)["“”][^\S\n]*\}[^\S\n]*$'
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_OPENING = re.compile(r"\s*?^---[^\S\n]*\n", re.M)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[^\S\n]*$", re.M)
# Anything else after `---` is prose below a horizontal rule.
_FIRST_KEY = re.compile(r"(?:[^\S\n]*+(?:#.*)?\n)*+[^\S\n]*([\w-]+)[^\S\n]*:")
_FIRST_LINES = re.compile(r"\s*+(?P<lines>(?:.*+\n){1,3}.*+)")
_NEARLY_A_FENCE = re.compile(r"^[^\S\n]*+(?:.?(?:-.?-|[–—])[-–—]*+.?[^\S\n]*$|---(?=\w))", re.M)
_NEARLY_A_KEY = re.compile(r"^(?!# )[^\w\n]*+(?:(?P<name>[^:\n]{3,9}):|(?P<word>\w++)(?! *+=))", re.M)
_STORY_KEY = re.compile(r"^\W?(?:story|[^\S\n]*+variables|[^\S\n]*+player)\b", re.M)


@dataclass
class FrontMatter:
    title: str | None = None
    ending: Ending | None = None
    sheet: str | None = None
    sound: Value | None = None
    pictures: str | None = None
    story: Value | None = None
    """The settings of a story that is one file."""
    hides_settings: Diagnostic | None = field(default=None, compare=False)
    """A slip here that keeps those settings from being found."""


def split_front_matter(text: str, start: Place, report: Report) -> tuple[FrontMatter, str]:
    """The front matter, and the text with blank lines in its place so that positions hold."""
    matter = FrontMatter()
    opening = _OPENING.match(text)
    closing = _CLOSING.search(text, opening.end()) if opening else None
    block = text[opening.end() : closing.start() if closing else None] if opening else ""
    first_key = _FIRST_KEY.match(block)
    if not (opening and closing) or (block.strip() and not first_key):
        slip = _slip_in_frame(
            text, start, is_closed=bool(closing), first_key=first_key[1] if first_key else ""
        )
    else:
        slip, origin = None, Place(start.file, opening[0].count("\n") + start.line)
        try:
            for value in parse_yaml(block, "front matter", origin, report).entries(report):
                with report.catching():
                    _read_key(value, matter, report)
        except Problem as problem:
            slip = problem.diagnostic
        text = "\n" * text.count("\n", 0, closing.end()) + text[closing.end() :]
    if slip:
        report.extend([slip])
        matter.hides_settings = slip if _STORY_KEY.search(block or text) else None
    return matter, text


def _slip_in_frame(text: str, start: Place, is_closed: bool, first_key: str) -> Diagnostic | None:
    """For a text without front matter, what shows that it was meant to have some."""
    head = _FIRST_LINES.match(text)
    if not head or not (fence := _NEARLY_A_FENCE.search(head["lines"])):
        return None
    place = Place(start.file, start.line + text.count("\n", 0, head.start("lines")))
    message, cure = "This front matter is never closed.", "Add a line of --- after its last setting."
    if first_key.lower() in _KEYS:
        return Diagnostic("error", "yaml", place, message, cure)
    if first_key == "story":
        return Diagnostic("warning", "yaml", place, message, cure)
    # Prose may follow a rule too, but not at once, and hardly with a key's name in small letters.
    lines = re.split(r"\n\s*\n", head["lines"])[0]
    names = (re.sub(r"\W", "", one["name"] or one["word"]) for one in _NEARLY_A_KEY.finditer(lines))
    if fence.start() < len(lines) and any(
        not name.istitle() and nearest(name, (*_KEYS, "story"), cutoff=0.8) for name in names
    ):
        message = "This looks like front matter, but readers will see it as text."
        cure = (
            "Write each setting as name: value, as in title: The Cellar."
            if is_closed
            else "Put a line of exactly three hyphens above the settings, and another below them."
        )
        return Diagnostic("warning", "yaml", place, message, cure)
    return None


def holds_only_settings(text: str, start: Place) -> bool:
    """Whether a text is blank, but for comments and the story's settings."""
    report = Report()
    matter, rest = split_front_matter(text, start, report)
    is_about_a_chapter = matter != FrontMatter(story=matter.story)
    return not (is_about_a_chapter or report.fails() or _COMMENT.sub("", rest).strip())


def _read_key(value: Value, matter: FrontMatter, report: Report) -> None:
    if setting := FRONT_MATTER.get(value.name):
        try:
            found = read_setting(setting, value)
            setattr(matter, value.name, found.strip() or None if isinstance(found, str) else found)
        except Problem:
            if not setting.is_shared:
                raise
    elif value.is_mapping and (cure := _cure_for_stray_settings(value)):
        slip = Diagnostic("warning", "unknown-key", value.key_place, f'"{value.name}" is ignored.', cure)
        matter.hides_settings = matter.hides_settings or slip
        report.extend([slip])
    elif meant := nearest(value.name, _KEYS, cutoff=0.8):
        report.warning(
            "unknown-key", value.key_place, f'"{value.name}" is ignored.', f'Did you mean "{meant}"?'
        )


def _cure_for_stray_settings(value: Value) -> str | None:
    if value.name == "variables":
        return "Move it to story.yaml. In a story that is one file, indent it below a line story:"
    is_meant = nearest(value.name, ["story"], cutoff=0.8) and set(value.names) <= set(STORY_SETTINGS)
    return 'Did you mean "story"?' if is_meant else None
