"""Where links and pictures lead, and where they stand in the source."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote, unquote

from ssg.diagnostics import Place
from ssg.source.decoding import place_at

_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//")


def is_remote(url: str) -> bool:
    return bool(_REMOTE.match(url))


def page_address(chapter: str, anchor: str = "") -> str:
    return "#" + quote(f"{chapter}:{anchor}" if anchor else chapter, safe="/:")


def anchor_for(heading: str) -> str:
    """A heading's name in links, by the rule that GitHub made familiar."""
    if heading.isascii():
        return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    kept = (c for c in heading.lower() if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


class Locator:
    """Finds text that mistune gave no position for. Asked in reading order, it tells repeats apart."""

    def __init__(self, origin: Place, text: str) -> None:
        self.file = origin.file
        self.first_line = origin.line
        self.text = text
        self._cursor = 0

    def find(self, *spellings: str) -> Place:
        for start in (self._cursor, 0):
            for spelling in spellings:
                if (offset := self.text.find(spelling, start)) >= 0:
                    self._cursor = max(self._cursor, offset + 1)
                    return self.place(offset)
        return self.place(self._cursor)

    def place(self, offset: int) -> Place:
        return place_at(self.file, self.text, offset, self.first_line)

    def mentions(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.text))

    def peek(self, text: str, skipping: int = 0) -> Place:
        """The first place of some text, whatever has been found so far."""
        offset = -1
        for _ in range(skipping + 1):
            offset = self.text.find(text, offset + 1)
        return self.place(max(0, offset))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For reading something out of its turn."""
        cursor = self._cursor
        yield
        self._cursor = cursor

    def find_url(self, url: str) -> Place:
        typed = unquote(url)
        cursor = self._cursor
        for lead in ("](", "](<"):
            for spelling in (typed, url):
                if self.text.find(lead + spelling, cursor) >= 0:
                    return self.find(lead + spelling).shifted(len(lead))
        # A reference link's address stands elsewhere, so it must not move the cursor.
        place = self.find(typed, url)
        self._cursor = cursor
        return place

    def skip(self, code: str) -> None:
        """Steps over code, where the same text means nothing."""
        for line in code.split("\n"):
            if ("](" in line or "<" in line) and (offset := self.text.find(line, self._cursor)) >= 0:
                self._cursor = offset + len(line)
