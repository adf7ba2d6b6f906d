"""`{reveal}`: a button that opens a passage."""

from typing import Any

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Content, Formula, Json, element
from ssg.elements.choice import ID, LABEL, SET
from ssg.elements.passage import Opener, Passage, read_passage
from ssg.elements.tag_options import read_options
from ssg.elements.worded import when_worded
from ssg.fingerprint import fingerprint
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.tags import Tag, Token
from ssg.syntax.visible import visible_text

REVEAL = TagEntry(
    "reveal",
    "Shows a button that opens a passage.",
    '{reveal "Search the desk" set game:gold += 1}\nA coin has rolled behind the ink.\n{endreveal}',
    options=(
        LABEL,
        Option("replace", "flag", "The passage takes the place of the label."),
        Option("afresh", "flag", "It is shut again each time that the reader arrives."),
        SET,
        ID,
    ),
    holds="markdown",
    in_sentence=True,
)


@element
class Reveal(Opener):
    type = "reveal"

    passage: Passage
    text: Content
    in_sentence: bool
    worded: Formula | None
    """What must hold for it to have any words, if it stands in a sentence and may have none."""
    replaces: bool = False
    is_afresh: bool = False

    @property
    def template(self) -> str:
        return "elements/reveal-in-sentence" if self.in_sentence else "elements/reveal"

    def view(self) -> dict[str, Any]:
        return {
            "node": self.index,
            "passage": self.passage.index,
            "text": self.text,
            "html": self.passage.html,
            "replaces": self.replaces,
        }

    def _rules(self) -> dict[str, Json]:
        return {"key": self.key, "set": self.changes, "worded": self.worded, "afresh": self.is_afresh or None}


def _read_reveal(reader: ChapterReader, token: Token) -> Reveal:
    tag: Tag = token["tag"]
    text, label, keyed, changes, name = Content(), "", "", (), ""
    replaces = is_afresh = False
    with reader.report.catching():
        options = read_options(reader, tag, REVEAL)
        text, label, keyed = reader.keyed_wording(options["label"], "A reveal's label", links="none")
        changes, name = options.get("set", ()), options.get("id", "")
        replaces, is_afresh = "replace" in options, "afresh" in options
    reader.parts.update(
        ["elements/reveal", *["elements/replacing"] * replaces, *["engine/afresh"] * is_afresh]
    )
    slot, key = reader.slot(), fingerprint("id", name) if name else reader.result_key("reveal", keyed)
    tokens, in_sentence = token["children"], "in_sentence" in token
    if in_sentence:
        reader.parts.update(("elements/in-sentence", "elements/reveal-in-sentence"))
        # A word must not run into the label, though a comma may.
        if visible_text(tokens)[:1].isalnum() and not replaces:
            tokens = [{"type": "text", "raw": " "}, *tokens]
    passage = read_passage(reader, slot, tag.place, tokens)
    worded = when_worded(reader, text) if in_sentence else None
    return reader.add(
        Reveal(
            *slot,
            tag.place,
            label,
            key,
            changes,
            passage,
            name,
            text,
            in_sentence,
            worded,
            replaces,
            is_afresh,
        )
    )


TAGS: Tags = {REVEAL: _read_reveal}
