"""`{if}`: text, blocks and list items that show only while a condition holds."""

from collections.abc import Callable
from dataclasses import field
from typing import Any, Literal

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import Content, Formula, Json, Node, element
from ssg.diagnostics import Problem
from ssg.elements.tag_options import read_options
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag, Token, sections, tag_name
from ssg.syntax.visible import is_blank

IF = TagEntry(
    "if",
    "Shows its text only while a condition is true.",
    "{if game:gold > 0}\nYour purse jingles.\n{endif}",
    leading=(Option("condition", "condition", "The text shows while this is true.", bare=True),),
    holds="markdown",
    in_sentence=True,
)
ELSEIF = TagEntry(
    "elseif",
    "Begins text that shows if its own condition is true, and none of those above it is.",
    "You are {if game:gold > 9}rich{elseif game:gold > 0}getting by{endif}.",
    leading=IF.leading,
    inside=("if",),
    divides=True,
    in_sentence=True,
)
ELSE = TagEntry(
    "else",
    "Begins text that shows if none of the conditions above it is true.",
    "The cellar is {if game:lamp}dusty{else}dark{endif}.",
    inside=("if",),
    divides=True,
    in_sentence=True,
)
_BRANCHES = {entry.name: entry for entry in (IF, ELSEIF, ELSE)}
DIVIDERS = tuple(name for name, entry in _BRANCHES.items() if entry.divides)

Form = Literal["passage", "phrase", "items"]
"""Whether a branch holds blocks, words within a sentence, or some items of a list."""


@element
class Branch(Node):
    type = "branch"

    condition: Formula | None
    after: int | None
    """The branch before this one."""
    form: Form
    html: Content
    is_decided: bool = field(default=False, kw_only=True)
    as_written: Formula | None = field(default=None, kw_only=True)
    """Its condition if it is decided once, since `condition` then only reads the note of that."""

    @property
    def template(self) -> str | None:
        """A list's items hide themselves, since nothing may stand between them and their list."""
        return None if self.form == "items" else f"elements/{self.form}"

    def view(self) -> dict[str, Any]:
        return {"when": [self.index], "html": self.html}

    def _rules(self) -> dict[str, Json]:
        # There is no note before the game starts, or in a save from before an edit.
        condition = (
            self.condition if self.as_written is None else ["IFERROR", self.condition, self.as_written]
        )
        return {"if": condition, "after": self.after}

    @property
    def test(self) -> Formula | None:
        return self.condition


def read_branches(
    reader: ChapterReader,
    token: Token,
    form: Form,
    prepare: Callable[[int, list[Token]], list[Token]] | None = None,
    kind: type[Branch] = Branch,
) -> Content:
    """`prepare` is given each branch's index and tokens, and gives the tokens to read instead."""
    first, later = sections(token["children"], *DIVIDERS)
    reader.parts.update(("engine/branch", "engine/formula"))
    branches: list[Branch] = []
    final = None
    notes = token.get("notes") or [None] * (len(later) + 1)
    for (tag, tokens), note in zip([(token["tag"], first), *later], notes, strict=True):
        condition = None
        with reader.report.catching():
            condition = _read_branch(reader, tag, final)
        final = final or (tag if tag.name == "else" else None)
        slot = reader.slot()
        content = reader.content_inside(slot, prepare(slot.number, tokens) if prepare else tokens)
        after = branches[-1].index if branches else None
        test, written = (["get", note], condition) if note else (condition, None)
        fields: dict[str, Any] = {"is_decided": "notes" in token, "as_written": written}
        branches.append(reader.add(kind(*slot, tag.place, tag.text, test, after, form, content, **fields)))
    return Content(branches)


def _read_branch(reader: ChapterReader, tag: Tag, final: Tag | None) -> Json:
    if final and not tag.fault:
        message = f"{tag} comes after the {{else}} on line {final.place.line}, so it could never show."
        raise Problem(
            "misplaced-tag", tag.place, message, "Make {else} the last branch, or close with {endif}."
        )
    if tag.name == "else" and (cursor := TagCursor(tag, ELSE)).word == "if":
        raise cursor.expected("the end of the tag", "Write {elseif …} as one word.")
    return condition_of(reader, tag)


def condition_of(reader: ChapterReader, tag: Tag) -> Formula | None:
    return read_options(reader, tag, _BRANCHES[tag.name]).get("condition")


def _read_if(reader: ChapterReader, token: Token) -> Content:
    return read_branches(reader, token, "phrase" if token.get("in_sentence") else "passage")


def only_conditions(tokens: list[Token]) -> bool:
    return all(tag_name(token) == "if" or is_blank(token) for token in tokens)


def filling_branches(content: Content) -> list[int] | None:
    """For content that is only conditions, the branches that put something into it. Else None."""
    filling: list[int] = []
    for piece in content:
        if isinstance(piece, Branch):
            inner = filling_branches(piece.html)
            filling += [piece.index] if inner is None else inner
        elif not isinstance(piece, str) or piece.strip():
            return None
    return filling


TAGS: Tags = {IF: _read_if, ELSEIF: None, ELSE: None}
