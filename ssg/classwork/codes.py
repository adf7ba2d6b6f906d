"""Finds and reads result codes. `runtime/marks/code.js` writes them."""

import base64
import binascii
import re
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from ssg.diagnostics import Place

# What mail programs put into a long line: breaks, marks of quotation, and soft breaks of several sorts.
_BREAK = r"(?:[\s>\xad\u200b]|[=\\](?=\r?\n)|<(?:w?br|/?div|/?p)[^<>]{0,40}>|&gt;)"
_BREAKS = re.compile(f"{_BREAK}+")
_START = re.compile(r"(?:[=\\]?\r?\n[ >]*+)?".join(("s", "s", "g", "1", r"\.")), re.I)
_REST = re.compile(rf"((?:[A-Za-z0-9_-]++|{_BREAK})*+)(?:\.((?:{_BREAK}*+[0-9a-f]){{8}}))?")
_LOOSE_END = re.compile(r"(?<![\w-])[A-Za-z0-9_-]{20,}+\.[0-9a-f]{8}(?![\w.@])")
_HEAD = struct.Struct(">I4sH")
_QUESTION = struct.Struct(">4s5B")


class Answer(NamedTuple):
    question: str
    """The first eight characters of its identity."""
    edition: int
    got: int
    of: int
    checks: int
    hints: int
    wrong: str
    """The wrong parts of the first answer, with tabs between them."""


class Code(NamedTuple):
    story: int
    sitting: bytes
    attempt: int
    name: str
    answers: tuple[Answer, ...]


class Damaged(NamedTuple):
    excerpt: str
    name: str = ""
    """Whose it seems to be."""


def story_number(story_id: str) -> int:
    return zlib.crc32(story_id.encode(errors="replace"))


def codes_in(text: str, file: str) -> Iterator[tuple[Place, Code | Damaged]]:
    starts = list(_START.finditer(text))
    line, counted = 1, 0

    def place_of(position: int) -> Place:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, position), position
        return Place(file, line, position - text.rfind("\n", 0, position))

    position = 0
    for start, following in zip([None, *starts], [*starts, None], strict=True):
        end = following.start() if following else len(text)
        if start and (rest := _REST.match(text, start.end(), end)):
            yield place_of(start.start()), _read(*(_BREAKS.sub("", part or "") for part in rest.groups()))
            position = rest.end()
        # These have lost their beginning.
        yield from (
            (place_of(loose.start()), Damaged(loose[0])) for loose in _LOOSE_END.finditer(text, position, end)
        )


def _read(body: str, checksum: str) -> Code | Damaged:
    try:
        if checksum == f"{zlib.crc32(body.encode()):08x}":
            return _unpacked(base64.urlsafe_b64decode(body + "=="))
    except (binascii.Error, struct.error, IndexError, ValueError):
        pass
    return Damaged(f"ssg1.{body}", _name_in(body))


def _unpacked(data: bytes) -> Code:
    name, position = _text_at(data, _HEAD.size)
    answers: dict[str, Answer] = {}
    while position < len(data):
        identity, edition, got, of, checks, hints = _QUESTION.unpack_from(data, position)
        wrong, position = _text_at(data, position + _QUESTION.size)
        if not of or got > of:
            raise ValueError("No page gives such a mark.")
        answers[identity.hex()] = Answer(identity.hex(), edition, got, of, checks, hints, wrong)
    story, sitting, attempt = _HEAD.unpack_from(data)
    return Code(story, sitting, attempt, _as_name(name), tuple(answers.values()))


def _text_at(data: bytes, position: int) -> tuple[str, int]:
    end = position + 1 + data[position]
    if end > len(data):
        raise ValueError("It is cut short.")
    return data[position + 1 : end].decode(), end


def _name_in(body: str) -> str:
    try:
        return _as_name(_text_at(base64.urlsafe_b64decode(body[: len(body) // 4 * 4]), _HEAD.size)[0])
    except (IndexError, ValueError):
        return ""


def _as_name(typed: str) -> str:
    """Without what could move a terminal's cursor, or turn a line of the page round."""
    return " ".join(re.sub("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", typed).split())
