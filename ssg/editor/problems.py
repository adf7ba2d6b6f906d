"""Diagnostics as the editor lists them: one for each thing to mend, with any cure that is sure."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from ssg.check.routes import Route
from ssg.diagnostics import Report, fold, nearest
from ssg.editor.story_files import is_story_file
from ssg.reporting import as_json, line_finder
from ssg.source.discovery import is_chapter_name
from ssg.source.volumes import Location

_MOST_LISTED = 200
_SUGGESTED = re.compile(r'Did you mean (?:"(.+)"|\{(\w+)\})\?')
_MISSING_CHAPTER = re.compile(r"There is no chapter (.+)\.")
_MISSING_VARIABLE = re.compile(r'There is no variable "(\w+)"\.')


def problems_in(report: Report, source: Location) -> list[dict[str, Any]]:
    """Errors first."""
    groups = sorted(fold(report), key=lambda group: group.head.severity != "error")[:_MOST_LISTED]
    line_at, listed = line_finder(source.volume), []
    for (head, followers), found in zip(groups, as_json((one.head for one in groups), source), strict=True):
        route = next((one.route for one in (head, *followers) if isinstance(one.route, Route)), None)
        found |= {
            "route": route and {"steps": route.raw, "lines": route.lines()},
            "followers": [one.message for one in followers],
            "fixes": list(_fixes_for(found, line_at(head.place))),
        }
        listed.append(found)
    return listed


def _fixes_for(found: dict[str, Any], line: str) -> Iterator[dict[str, Any]]:
    written = line[found["column"] - 1 : found["end_column"] - 1]
    if (suggested := _SUGGESTED.match(found["cure"])) and found["line"] == found["end_line"]:
        meant = suggested[1] or suggested[2]
        words = [*re.findall(r"[\w./-]+", written), *re.findall(r"[\w.-]+", written), written]
        if (wrong := nearest(meant.removeprefix("game:"), words, cutoff=0.5)) and wrong != meant:
            start = written.rindex(wrong) if f"game:{wrong}" in written else written.index(wrong)
            mended = written[:start] + meant + written[start + len(wrong) :]
            yield {"label": f"Change it to {meant}", "was": written, "text": mended}
    if found["code"] == "broken-link" and (named := _MISSING_CHAPTER.match(found["message"])):
        path = posixpath.normpath(named[1] if is_chapter_name(named[1]) else f"{named[1]}.md")
        if is_story_file(path):
            yield {"label": f"Make the chapter {path}", "chapter": path}
    if found["code"] == "unknown-variable" and (named := _MISSING_VARIABLE.match(found["message"])):
        value = _start_for(named[1], line)
        yield {"label": f"Declare the variable {named[1]}", "variable": named[1], "start": value}


def _start_for(name: str, line: str) -> str | int | bool:
    """Of the type that its use calls for."""
    if re.search(rf'game:{name}\s*[!=≠]?=?\s*["“„]|into\s+game:{name}\b', line):
        return ""
    is_counted = re.search(
        rf"game:{name}\s*(?:[-+*/<>≤≥]|[!=≠]=?\s*(?:[-\d(]|\w+\())|\{{game:{name}\}}", line
    )
    return 0 if is_counted else False
