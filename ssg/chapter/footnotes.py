"""A chapter's footnotes while it is read: those that were written, and those that its text refers to."""

from dataclasses import dataclass, field

from ssg.content import Content
from ssg.syntax.tags import Inclusion, Token


@dataclass
class UsedNote:
    number: int
    html: Content
    marks: list[int | None] = field(default_factory=list)
    """For each mark that refers to it, the passage that the mark stands in."""


class Footnotes:
    def __init__(self) -> None:
        self.written: dict[str, list[Token]] = {}
        """By name. The chapter and the files that it includes may each have one of a name."""
        self.used: dict[tuple[int, int | None], UsedNote] = {}

    def take_from(self, tokens: list[Token]) -> None:
        """Where a note is written means nothing, so it must not count as part of a puzzle or a fork."""
        for token in tokens:
            if token["type"] == "footnote":
                self.written.setdefault(token["name"].casefold(), []).append(token)
            elif "children" in token:
                self.take_from(token["children"])
        tokens[:] = [token for token in tokens if token["type"] != "footnote"]

    def named(self, name: str, source: Inclusion) -> Token | None:
        """That of the mark's own file, or else the chapter's, or else an included file's."""

        def remoteness(note: Token) -> int:
            return 1 if "included" not in note else 0 if note["included"].name == source.name else 2

        return min(self.written.get(name, ()), key=remoteness, default=None)
