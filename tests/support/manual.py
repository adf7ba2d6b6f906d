"""The README and the pages under docs/, and the examples in them."""

import re
from typing import NamedTuple

from support.project import ROOT

PAGES = ["README.md", *sorted(page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md"))]
_FENCE = r"^(?P<fence>`{3,})(?P<language>\w*)(?: file=(?P<file>\S+))?\n(?P<text>(?s:.*?))^(?P=fence)$"
_HEADING = r"^#+ (?P<heading>.+)$"


class Block(NamedTuple):
    heading: str
    line: int
    language: str
    file: str | None
    text: str


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def prose_of(page):
    return re.sub(_FENCE, "", text_of(page), flags=re.MULTILINE)


def headings_of(page):
    return re.findall(_HEADING, prose_of(page), re.MULTILINE)


def blocks_of(page):
    text, heading = text_of(page), ""
    for match in re.finditer(f"{_FENCE}|{_HEADING}", text, re.MULTILINE):
        heading = match["heading"] or heading
        if match["fence"]:
            line = text.count("\n", 0, match.start()) + 1
            yield Block(heading, line, *match.group("language", "file", "text"))


def files_under(page, heading):
    return {block.file: block.text for block in blocks_of(page) if block.file and block.heading == heading}


def documented_findings():
    """Each heading of findings.md that names a code, as (heading, code, severity)."""
    matches = (
        re.fullmatch(r"`([\w-]+)` \((\w+)\)", heading)
        for heading in headings_of("docs/reference/findings.md")
    )
    return [(match[0], match[1], match[2]) for match in matches if match]
