"""An imported story's `story.yaml`, and the files that keep what it has no use for."""

import json
import re
import uuid
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.parsed import Parsed
from ssg.importing.twine.tree import Text, walk
from ssg.importing.twine.variables import Variables
from ssg.source.not_imported import not_imported_in_settings

_CURES = {
    "stylesheet": "Choose a theme, or write one.",
    "script": REWRITE,
    "sidebar": "Make it a notebook or a header.",
}


@dataclass
class Settings:
    parsed: Parsed
    title: str
    start: str
    frame: Mapping[str, str]
    """The files of the header and the footer."""
    has_links: bool

    def files(self, chapters: Mapping[str, str], variables: Variables) -> dict[str, str]:
        used = set(re.findall(r"game:(\w+)", "".join(chapters.values())))
        declared = [f"  {one.name}: {one.in_yaml}" for one in variables.declared.values() if one.name in used]
        lines = [
            *self._about(),
            "",
            "# Readers' progress is kept under this id. Leave it as it is.",
            f"id: {self._id}",
            "",
            f"start: {self.start}.md",
            "autostart: true",
            "titles: false",
            "panel: false",
            *["linear: false"] * (not self.has_links),
            *(f"{role}: {file}" for role, file in self.frame.items()),
            *["", "variables:", *declared] * bool(declared),
            "",
            *self._remarks(),
        ]
        kept = {
            f"_twine-{role}.txt": "\n\n".join(one.text for one in own) + "\n"
            for role in _CURES
            if (own := self.parsed.unused(role))
        }
        return {"story.yaml": "\n".join(lines).rstrip() + "\n", **kept}

    def _about(self) -> list[str]:
        about = {
            "title": self.title,
            "author": self._plain("StoryAuthor"),
            "description": self._plain("StorySubtitle"),
        }
        return [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in about.items() if value]

    def _plain(self, passage: str) -> str:
        nodes = self.parsed.nodes.get(passage, []) if self.parsed.twine.format == "sugarcube" else []
        return " ".join("".join(one.text for one in walk(nodes) if isinstance(one, Text)).split())

    @property
    def _id(self) -> str:
        twine = self.parsed.twine
        is_usable = re.fullmatch(r"[0-9A-Za-z-]+", twine.ifid)
        return twine.ifid if is_usable else str(uuid.uuid5(uuid.NAMESPACE_OID, repr(twine)))

    def _remarks(self) -> Iterator[str]:
        twine = self.parsed.twine
        for role in filter(self.parsed.unused, _CURES):
            message = f"The story's {role} is not used. It is in _twine-{role}.txt."
            yield not_imported_in_settings(message, _CURES[role])
        for title in twine.others:
            message = f'The file also holds the story "{title}".'
            yield not_imported_in_settings(message, "Publish that one by itself, and import it.")
        names = Counter(one.name for one in twine.passages if one.name in self.parsed.passages)
        for name in (name for name, count in names.items() if count > 1):
            message = f'Two passages are called "{name}", and only the first is kept.'
            yield not_imported_in_settings(message, "Rename the other, and import again.")
