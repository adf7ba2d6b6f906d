"""The body of a kind that is set letter by letter at build time."""

from collections.abc import Iterator

from ssg.kinds.contract import Draft
from ssg.syntax.tags import Token, tag_name, walk
from ssg.syntax.visible import comparable, plain_text


def plain_lines(draft: Draft) -> list[str]:
    """Its lines without their formatting. Nothing in them can depend on the game."""
    writer = draft.writer
    lines = []
    for token, tokens in _lines(draft):
        for tag in (inner["tag"] for inner in walk(tokens) if inner["type"] == "tag"):
            message = f"The text of {draft.tag} is fixed when the story is built, so it cannot hold {tag}."
            writer.report.error("misplaced-tag", tag.place, message, "Move it outside the puzzle.")
        for inner in walk(tokens):
            if inner["type"] == "inline_html":
                inner["raw"] = " " if inner["raw"].lower().startswith("<br") else ""
            elif inner["type"] == "image":
                message = f"The text of {draft.tag} is set letter by letter, so it cannot hold a picture."
                writer.report.error(
                    "misplaced-tag",
                    token.get("place", draft.tag.place),
                    message,
                    "Move it outside the puzzle.",
                )
        if text := comparable(plain_text(tokens)):
            lines.append(text)
    return lines


def _lines(draft: Draft) -> Iterator[tuple[Token, list[Token]]]:
    """Each line's token and inline tokens. Each of a player's clues is a line of its own."""
    writer = draft.writer
    for token in draft.body:
        line: list[Token] = []
        for inner in writer.parse_line(token["raw"]) if token["type"] == "line" else [token]:
            if tag_name(inner) != "clues":
                line.append(inner)
                continue
            yield token, line
            line = []
            yield from ((token, writer.parse_quoted(wording)) for wording in writer.clues_for(inner["tag"]))
        yield token, line
