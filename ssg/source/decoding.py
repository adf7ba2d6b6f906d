"""Turning a file's bytes into the same text, whichever editor saved it."""

import codecs
import re
import unicodedata

from ssg import limits
from ssg.diagnostics import Place, Problem, Report

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_UTF8 = 'Save it again as plain text, choosing the encoding "UTF-8".'
_AS_A_FILE = "Save what was pasted here as a file in the story's folder, and use its name."
# What Central European and Mac letters turn into when they are read as Windows-1252: Łoś becomes £oœ.
_NONSENSE = re.compile(r"[£¥¯¼][a-zß-ÿœ]{2}|[A-Za-z][£¥¹³¾¿ºª][a-zß-ÿ]|[a-z][ŸŽ]")
# Sound letters, in places where a Western name does not have them: Kamiński, Kučera, Dvořák, Yılmaz.
_UNLIKELY_IN_A_NAME = re.compile(
    r"ñ(?![aeiouáéíóú])|è[aeiouyáéíý]|ø[aeiáéí]|iæ\b|[ìòù]\w|ã(?![oe]|s?\b)|õ(?!e)|œ(?![ui])|ïa"
    r"|ê(?![lmnstv]|\b)|û(?![lnrt])|[ðþ]|ý\w|[£¥¯¼¾¹³¿ªº‡‰ˆ˜™›‚„†‘][^\W\d]|[^\W\d]{2}[£¥¹³¾¿‡‰ˆ˜›‚‘]",
    re.I,
)
_PASTED_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]*+")
_LONG_BLANK = re.compile(rf"(?<![^\S\n])[^\S\n]{{{limits.BLANKS_IN_A_ROW + 1}}}")


def as_text(content: bytes, file: str, report: Report) -> str:
    """A file's text with plain newlines and composed accents."""
    text = _decode(content, file, report)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.replace("\ufeff", ""))
    _check_lines(text, file)
    return text


def may_be_misread(name: str) -> bool:
    """Whether a name that was read as Windows-1252 is likelier to be from another encoding."""
    return bool(_UNLIKELY_IN_A_NAME.search(name))


def place_at(file: str, text: str, offset: int, first_line: int = 1) -> Place:
    return Place(file, text.count("\n", 0, offset) + first_line, offset - text.rfind("\n", 0, offset))


def _decode(data: bytes, file: str, report: Report) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    try:
        text = data.decode(marked or _unmarked_encoding(data))
    except UnicodeDecodeError as error:
        text = _decode_legacy(data, error, file, report)
    if "\0" in text:
        raise Problem(
            "encoding",
            place_at(file, text, text.index("\0")),
            "This is not a plain text file.",
            _SAVE_AS_UTF8,
        )
    return text


def _unmarked_encoding(data: bytes) -> str:
    """UTF-16 without its mark gives itself away by a zero in every other byte."""
    if b"\0" in data:
        for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
            if zeros.count(0) > len(data) / 4:
                return encoding
    return "utf-8"


def _decode_legacy(data: bytes, error: UnicodeDecodeError, file: str, report: Report) -> str:
    before = data[: error.start].decode(error.encoding, "replace")
    place = place_at(file, before, len(before))
    text = data.decode("cp1252", "replace")
    # Mixed encodings, or whole words of high bytes (another alphabet), would come out as nonsense.
    is_nonsense = "\ufffd" in text or _NONSENSE.search(text)
    if not before.isascii() or is_nonsense or re.search(rb"[\xc0-\xff]{4}|\0", data):
        raise Problem("encoding", place, "This file is not UTF-8 text.", _SAVE_AS_UTF8)
    report.warning(
        "encoding", place, "This file is not UTF-8, so it was read as Windows-1252.", _SAVE_AS_UTF8
    )
    return text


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
