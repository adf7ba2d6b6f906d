"""The `story:` block of a story that is one file, and telling it from another tool's."""

import re
from dataclasses import replace

from ssg.diagnostics import Place, Report
from ssg.source.front_matter import CHAPTER_LINE, split_front_matter
from ssg.source.setting_entries import STORY_SETTINGS
from ssg.source.yaml_values import Value

_DIVIDER = re.compile(rf"\s*?^{CHAPTER_LINE}", re.M)
_USES_A_VALUE = re.compile(r"\{[^{}\n]*?\b(?:game|player):\w")
_ONLY_OURS = re.compile(
    rf"^{CHAPTER_LINE}|[\s{{,](?:autostart|gated|maths|undo): *+(?:true|false|yes|no)\b", re.M
)


def settings_in(text: str, file: str, report: Report) -> Value | None:
    """What stands under `story:` in a file's first front matter.

    Only a slip that costs the story its settings is reported. Reading the chapter reports the rest.
    """
    divider = _DIVIDER.match(text)
    start = Place(file, divider[0].count("\n") + 1 if divider else 1)
    matter = split_front_matter(text[divider.end() if divider else 0 :], start, Report())[0]
    if (slip := matter.hides_settings) and (slip.severity == "error" or _USES_A_VALUE.search(text)):
        report.extend([replace(slip, severity="error")])
        return None
    return matter.story


def is_surely_ours(text: str) -> bool:
    """Whether a file could only have been written for us. In any other, `story:` may be another tool's."""
    return bool(_ONLY_OURS.search(text) or _USES_A_VALUE.search(text))


def is_whole_story(text: str, file: str) -> bool:
    """Whether a file is meant as a story by itself, even if its settings have a slip."""
    report = Report()
    block = settings_in(text, file, report)
    if not (block or report.fails()):
        return False
    return is_surely_ours(text) or bool(block and set(block.names) <= set(STORY_SETTINGS))
