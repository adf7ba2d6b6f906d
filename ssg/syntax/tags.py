"""What a tag is, and finding tags among tokens."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ssg.diagnostics import Diagnostic, Place, Problem, suggest
from ssg.syntax.addresses import Locator
from ssg.syntax.entries import GAP, TagEntry

Token = dict[str, Any]
"""A mistune token. Ours have the type `tag`, with `children` once nested, or `line` for a raw line."""


class Inclusion(NamedTuple):
    """One use of a file's text. A chapter's own text is one too."""

    name: str
    """Its path without `.md`. Paths in it are relative to this, and results are known by it."""
    locator: Locator
    repeats: Counter[tuple[str, str]]
    """How often each kind of tag has had each prompt so far."""
    by: Place | None = None
    """Where the `{include}` stands."""


@dataclass(slots=True)
class Tag:
    name: str
    """In lower case. A shown value keeps its colon: `game:`."""
    text: str
    place: Place
    options_start: int
    fields: Mapping[str, str] = field(default_factory=dict)
    """The player's, for `{player:…}` in it."""
    fault: Diagnostic | None = None
    """Reported only if the tag turns out to be live, not in code or a comment."""
    seen: bool = False
    included: Inclusion | None = None
    """Set if it came into its chapter by `{include}`."""
    warnings: dict[Place, Diagnostic] = field(default_factory=dict)
    """About its quoted text, for whoever reads the tag to report."""

    @property
    def is_value(self) -> bool:
        """Whether it stands for a word or a number."""
        return self.name.endswith(":") or self.name == "show"

    def __str__(self) -> str:
        if self.name == GAP:
            return GAP
        return f"{{{self.name}…}}" if self.name.endswith(":") else f"{{{self.name}}}"


Vocabulary = Mapping[str, TagEntry]
"""By name. Entries that share a name stand alike in Markdown, so any one of them will do."""

FIELD = r"\{(?i:player):([^{}]*)\}"


def field_value(name: str, fields: Mapping[str, str], place: Place) -> str:
    if name not in fields:
        cure = suggest(name, fields, f"Declare it in story.yaml: player: {{{name or 'name'}: …}}")
        message = f'Players have no field "{name}".' if fields else "This story's players have no fields."
        raise Problem("unknown-field", place, message, cure)
    return fields[name]


def with_fields(text: str, fields: Mapping[str, str], place: Place) -> str:
    return re.sub(FIELD, lambda found: field_value(found[1].strip(), fields, place), text)


def tag_name(token: Token) -> str:
    return str(token["tag"].name) if token["type"] == "tag" else ""


def walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if "children" in token:
            yield from walk(token["children"])


def sections(tokens: list[Token], *dividers: str) -> tuple[list[Token], list[tuple[Tag, list[Token]]]]:
    """What precedes the first divider tag, then each divider with what follows it."""
    lead: list[Token] = []
    divided: list[tuple[Tag, list[Token]]] = []
    for token in tokens:
        if tag_name(token) in dividers:
            divided.append((token["tag"], []))
        else:
            (divided[-1][1] if divided else lead).append(token)
    return lead, divided


def own_tags(tokens: list[Token], name: str) -> Iterator[Tag]:
    """The tags of this name, in lists and quotations too but not in other tags' blocks."""
    for token in tokens:
        if tag_name(token) == name:
            yield token["tag"]
        elif "tag" not in token and "children" in token:
            yield from own_tags(token["children"], name)


def take_tags(tokens: list[Token], *names: str) -> list[Tag]:
    """Removes and returns the named tags, from lists and quotations too but not from other tags' blocks."""
    taken = []
    for token in tokens:
        if tag_name(token) in names:
            taken.append(token["tag"])
        elif "tag" not in token and "children" in token:
            taken += take_tags(token["children"], *names)
    tokens[:] = [token for token in tokens if tag_name(token) not in names]
    return taken
