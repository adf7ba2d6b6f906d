"""The body of a kind that is set letter by letter at build time."""

from ssg.kinds.contract import Draft
from ssg.syntax.tags import walk
from ssg.syntax.visible import comparable, plain_text


def plain_lines(draft: Draft) -> list[str]:
    """Its lines without their formatting. Nothing in them can depend on the game."""
    writer = draft.writer
    lines = []
    for token in draft.body:
        tokens = writer.parse_line(token["raw"]) if token["type"] == "line" else [token]
        for tag in (inner["tag"] for inner in walk(tokens) if inner["type"] == "tag"):
            message = f"The text of {draft.tag} is fixed when the story is built, so it cannot hold {tag}."
            writer.report.error("misplaced-tag", tag.place, message, "Move it outside the puzzle.")
        for inner in walk(tokens):
            if inner["type"] == "inline_html":
                inner["raw"] = " " if inner["raw"].lower().startswith("<br") else ""
            elif inner["type"] == "image":
                message = f"The text of {draft.tag} is set letter by letter, so it cannot hold a picture."
                writer.report.error("misplaced-tag", token["place"], message, "Move it outside the puzzle.")
        if token["type"] == "line" and (text := comparable(plain_text(tokens))):
            lines.append(text)
    return lines
