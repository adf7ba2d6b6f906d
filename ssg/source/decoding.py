"""Turning a file's bytes into the same text, whichever editor saved it."""

import re
import unicodedata

from ssg import limits
from ssg.diagnostics import Place, Problem, Report

# With every encoding to choose from, plain Western text is often misread.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1254", "cp932"),
)
# A few names can fit several. Without this, Hélène in a Western list often becomes Hélčne.
_ODDS = {"Windows-1252": 2}
_SAVE_AS_UTF8 = 'Save it again as plain text, choosing the encoding "UTF-8".'
_AS_A_FILE = "Save what was pasted here as a file in the story's folder, and use its name."
_BEYOND_ASCII = re.compile(r"\w{0,20}([^\0-\x7f])\w{0,20}")
_PASTED_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]*+")
_LONG_BLANK = re.compile(rf"(?<![^\S\n])[^\S\n]{{{limits.BLANKS_IN_A_ROW + 1}}}")


def as_text(content: bytes, file: str, report: Report) -> str:
    """A story's file, whose lines must be of a size that can be parsed."""
    text = as_any_text(content, file, report)
    _check_lines(text, file)
    return text


def as_any_text(content: bytes, file: str, report: Report) -> str:
    """A file's text with plain newlines and composed accents."""
    text = _decode(content, file, report)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.replace("\ufeff", ""))
    return text


def place_at(file: str, text: str, offset: int, first_line: int = 1) -> Place:
    return Place(file, text.count("\n", 0, offset) + first_line, offset - text.rfind("\n", 0, offset))


def _decode(data: bytes, file: str, report: Report) -> str:
    encoding = "utf-8" if _is_plain_utf8(data) else _guessed_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        place = place_at(file, before, len(before))
        raise Problem("encoding", place, "This file is not UTF-8 text.", _SAVE_AS_UTF8) from None
    if "\0" in text:
        place = place_at(file, text, text.index("\0"))
        raise Problem("encoding", place, "This is not a plain text file.", _SAVE_AS_UTF8)
    if not encoding.lower().startswith("utf") and (word := _BEYOND_ASCII.search(text)):
        message = f'This file is not UTF-8, so it was read as {encoding}, which gives "{word[0]}" here.'
        report.warning("encoding", place_at(file, text, word.start(1)), message, _SAVE_AS_UTF8)
    return text


def _is_plain_utf8(data: bytes) -> bool:
    try:
        return "\0" not in data.decode()
    except UnicodeDecodeError:
        return False


def _guessed_encoding(data: bytes) -> str:
    """UTF-8 if none fits, so that decoding finds the place where it goes wrong."""
    import chardet  # Most builds never need it.

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data),
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
    )
    best = max(guesses, key=lambda one: one["confidence"] * _ODDS.get(one["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def _check_lines(text: str, file: str) -> None:
    lines = text.split("\n")
    if max(map(len, lines)) <= limits.BLANKS_IN_A_ROW:
        return
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE_CHARACTERS and len(_PASTED_PICTURE.sub("", line)) > limits.LINE_CHARACTERS:
            message = f"This line is over the limit of {limits.LINE_CHARACTERS:,} characters."
            cure = _AS_A_FILE if "data:" in line else "Break it into shorter lines."
            raise Problem("limit", Place(file, number), message, cure)
        if len(line) > limits.BLANKS_IN_A_ROW and (blank := _LONG_BLANK.search(line)):
            message = f"This line is over the limit of {limits.BLANKS_IN_A_ROW:,} blanks in a row."
            raise Problem("limit", Place(file, number, blank.start() + 1), message, "Remove them.")
