"""The body of a kind that is set letter by letter at build time."""

from collections.abc import Iterator

from ssg.elements.player import clues_for
from ssg.puzzles.contract import Draft
from ssg.syntax.key_text import key_text
from ssg.syntax.tags import Token, tag_name, walk
from ssg.syntax.visible import comparable, visible_text


def fixed_lines(draft: Draft) -> tuple[list[str], list[str]]:
    """Its lines without their formatting, and the `key_text` of each. None can depend on the game."""
    reader = draft.reader
    lines, keyed = [], []
    for token, tokens in _lines(draft):
        for tag in (inner["tag"] for inner in walk(tokens) if inner["type"] == "tag"):
            message = f"The text of {draft.tag} is fixed when the story is built, so it cannot hold {tag}."
            reader.report.error("misplaced-tag", tag.place, message, "Move it outside the puzzle.")
        for inner in walk(tokens):
            if inner["type"] == "inline_html":
                inner["raw"] = " " if inner["raw"].lower().startswith("<br") else ""
            elif inner["type"] == "image":
                message = f"The text of {draft.tag} is set letter by letter, so it cannot hold a picture."
                reader.report.error(
                    "misplaced-tag",
                    token.get("place", draft.tag.place),
                    message,
                    "Move it outside the puzzle.",
                )
        if text := comparable(visible_text(tokens)):
            lines.append(text)
            keyed.append(comparable(key_text(tokens)))
    return lines, keyed


def _lines(draft: Draft) -> Iterator[tuple[Token, list[Token]]]:
    """Each line's token and inline tokens. Each of a player's clues is a line of its own."""
    reader = draft.reader
    for token in draft.body:
        line: list[Token] = []
        for inner in reader.parser.line(token["raw"]) if token["type"] == "line" else [token]:
            if tag_name(inner) != "clues":
                line.append(inner)
                continue
            yield token, line
            line = []
            yield from ((token, reader.parser.quoted(wording)) for wording in clues_for(reader, inner["tag"]))
        yield token, line
