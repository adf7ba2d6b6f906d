"""Lines of Twine as paragraphs of Markdown, with each tag in a sentence or on a line of its own."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from ssg.importing.escaping import as_a_line

_LONGEST_IN_A_LINE = 100


class Words(NamedTuple):
    markdown: str
    marks: tuple[str, ...] = ()


class Single(NamedTuple):
    """A command keeps its turn, a comment stands above its paragraph, and a block has lines of its own."""

    kind: Literal["command", "comment", "sound", "block", "break"]
    text: str = ""


class Way(NamedTuple):
    in_a_sentence: str
    alone: str


class Paired(NamedTuple):
    parts: list[tuple[str, list["Piece"]]]
    """Its opening tag and any that divide it, each with what follows."""
    closer: str


class Prefixed(NamedTuple):
    prefix: str
    pieces: list["Piece"]


Piece = Words | Single | Way | Paired | Prefixed
BREAK = Single("break")


def pieces_within(pieces: list[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        if isinstance(piece, Paired):
            yield from pieces_within([inner for _, own in piece.parts for inner in own])
        elif isinstance(piece, Prefixed):
            yield from pieces_within(piece.pieces)


def is_kind(piece: Piece, *kinds: str) -> bool:
    return isinstance(piece, Single) and piece.kind in kinds


def is_seen(piece: Piece) -> bool:
    return (
        bool(piece.markdown.strip())
        if isinstance(piece, Words)
        else not is_kind(piece, "command", "comment", "break")
    )


def has_commands(pieces: list[Piece]) -> bool:
    return any(is_kind(one, "command") for one in pieces_within(pieces))


def fits_a_sentence(pieces: list[Piece]) -> bool:
    return not any(
        isinstance(one, Prefixed) or is_kind(one, "block", "break") for one in pieces_within(pieces)
    )


def sentence(pieces: list[Piece]) -> str:
    """Comments are left to the paragraph."""
    runs: list[Words] = []
    for marks, group in groupby(map(_as_words, pieces), lambda words: words.marks):
        text = ""
        for words in group:
            # An exclamation mark would make a link a picture.
            text = (
                text[:-1] + "\\!" if text.endswith("!") and words.markdown.startswith("[") else text
            ) + words.markdown
        runs += [Words(text, marks)] * bool(text)
    line = ""
    for at, run in enumerate(runs):
        following = "".join(one.markdown[:1] for one in runs[at + 1 : at + 2])
        line += _marked(run, line[-1:], following)
    return re.sub(r"[ \t]+", " ", line)


def _as_words(piece: Piece) -> Words:
    match piece:
        case Words():
            return piece
        case Way():
            return Words(piece.in_a_sentence)
        case Paired():
            return Words("".join(tag + sentence(own) for tag, own in piece.parts) + piece.closer)
        case Prefixed():
            return Words(f" {sentence(piece.pieces)} ")
    return Words({"command": piece.text, "sound": piece.text, "break": " "}.get(piece.kind, ""))


def _marked(run: Words, before: str, after: str) -> str:
    """Markdown lets no mark stand between a letter and punctuation, so such punctuation is left outside."""
    lead = r"[^\w{\\]*" if before.isalnum() or before in ("*", "~") else r"\s*"
    tail = r"(?:\\?[^\w}])*" if after.isalnum() else r"\s*"
    parts = re.fullmatch(rf"(?s)({lead})(.*?)({tail})", run.markdown) if run.marks else None
    if not parts or not re.search(r"\w", parts[2]):
        return run.markdown
    return f"{parts[1]}{''.join(run.marks)}{parts[2]}{''.join(run.marks[::-1])}{parts[3]}"


class Page:
    def __init__(self) -> None:
        self._blocks: list[tuple[str, str]] = []
        """Each with its kind, since those of one kind need no blank line between them."""
        self._lines: list[list[Piece]] = []

    @classmethod
    def of(cls, pieces: list[Piece]) -> str:
        page, line = cls(), list[Piece]()
        for piece in pieces:
            if piece == BREAK or not fits_a_sentence([piece]):
                page._take_line(line)
                line = []
            if fits_a_sentence([piece]):
                line.append(piece)
            elif piece != BREAK:
                page._take_block(piece)
        page._take_line(line)
        page._end_paragraph()
        text, last = "", ""
        for kind, block in page._blocks:
            text, last = text + ("\n" if kind and kind == last else "\n\n") + block, kind
        return text.strip("\n")

    def _take_line(self, line: list[Piece]) -> None:
        seen = list(filter(is_seen, line))
        if seen and (seen[1:] or isinstance(seen[0], Words)):
            if has_commands(line) and any(map(has_commands, self._lines)):
                self._end_paragraph()
            self._lines.append(line)
            return
        self._end_paragraph()
        for piece in line:
            self._take_block(piece)

    def _take_block(self, piece: Piece) -> None:
        self._end_paragraph()
        match piece:
            case Single():
                self._blocks.append(("command" * (piece.kind == "command"), piece.text))
            case Way():
                self._blocks.append(("way" * piece.alone.startswith("{"), piece.alone))
            case Paired() if _is_brief(piece):
                self._blocks.append(("", sentence([piece])))
            case Paired():
                lines = (line for tag, own in piece.parts for line in (tag, Page.of(own)) if line)
                self._blocks.append(("", "\n".join([*lines, piece.closer])))
            case Prefixed():
                self._take_prefixed(piece)

    def _take_prefixed(self, piece: Prefixed) -> None:
        seen = list(filter(is_seen, piece.pieces))
        is_plain = fits_a_sentence(seen) and not has_commands(piece.pieces)
        if not is_plain or not seen or (len(seen) == 1 and isinstance(seen[0], Way)):
            self._blocks += [("", text)] if (text := Page.of(piece.pieces)) else []
            return
        self._take_comments(piece.pieces)
        text = sentence(piece.pieces).strip()
        is_heading = piece.prefix.startswith("#")
        self._blocks.append(
            (
                "" if is_heading else piece.prefix,
                f"{piece.prefix} {re.sub('#$', '&num;', text) if is_heading else as_a_line(text)}",
            )
        )

    def _end_paragraph(self) -> None:
        """A command goes above its paragraph, unless an {if} there has its turn first."""
        lines, self._lines = self._lines, []
        texts, is_late = [], False
        for line in lines:
            kept: list[Piece] = []
            for piece in line:
                self._take_comments([piece])
                if isinstance(piece, Single) and piece.kind == "command":
                    # Only within an {if} can a command stand in a sentence.
                    kept += [Words(f"{{if true}}{piece.text}{{endif}}")] * is_late
                    self._blocks += [("command", piece.text)] * (not is_late)
                else:
                    kept.append(piece)
                    is_late |= has_commands([piece])
            texts.append(as_a_line(sentence(kept).strip()))
        self._blocks += [("", "\\\n".join(texts))] * bool(texts)

    def _take_comments(self, pieces: list[Piece]) -> None:
        within = (one for one in pieces_within(pieces) if isinstance(one, Single))
        self._blocks += [("", one.text) for one in within if one.kind == "comment"]


def _is_brief(piece: Paired) -> bool:
    """Whether it reads better as one line."""
    inner = list(pieces_within([piece]))
    is_plain = not any(isinstance(one, Way) or is_kind(one, "command", "comment") for one in inner)
    return is_plain and fits_a_sentence([piece]) and len(sentence([piece])) <= _LONGEST_IN_A_LINE
