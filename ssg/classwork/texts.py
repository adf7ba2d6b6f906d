"""The text in whatever a teacher has been sent: a download, an e-mail, a workbook, or a zip of those."""

import email
import email.policy
import html
import re
from collections.abc import Iterator

from ssg.diagnostics import Report
from ssg.source.decoding import as_any_text
from ssg.source.packed import is_zip, opened_zip
from ssg.source.workbooks import WORKBOOK, sheets_in

_IN_AN_OFFICE_FILE = re.compile(r"word/document\.xml|content\.xml")
_END_OF_A_PARAGRAPH = re.compile(r"</(?:w:p|text:p)>")


def texts_in(content: bytes, file: str, may_unpack: bool = True) -> Iterator[tuple[str, str]]:
    """Each with the name of the file that it is in."""
    if is_zip(content):
        with opened_zip(content, file, "no-code") as archive:
            names = [name for name in archive.namelist() if not re.search(r"/$|__MACOSX|\.DS_Store", name)]
            if WORKBOOK in names:
                rows = (row for sheet in sheets_in(content, file, "no-code").values() for row in sheet)
                yield file, "\n".join(",".join(row.cells).replace("\n", " ") for row in rows)
            elif office := list(filter(_IN_AN_OFFICE_FILE.fullmatch, names)):
                yield file, "\n".join(_text_of_xml(archive.read(name)) for name in office)
            elif may_unpack:
                for name in names:
                    yield from _texts_if_any(archive.read(name), f"{file}/{name}")
    elif file.lower().endswith(".eml") and may_unpack:
        parts = email.message_from_bytes(content, policy=email.policy.default).walk()
        payloads = (part.get_payload(decode=True) for part in parts)
        found = (_texts_if_any(one, file) for one in payloads if isinstance(one, bytes))
        yield file, "\n".join(text for texts in found for _, text in texts)
    else:
        # A code has only plain letters, so a wrong guess at the encoding does it no harm.
        yield file, as_any_text(content, file, Report())


def _texts_if_any(content: bytes, file: str) -> list[tuple[str, str]]:
    """One part that is no text, such as a picture, counts as a text without a code."""
    with Report().catching():
        return list(texts_in(content, file, may_unpack=False))
    return [(file, "")]


def _text_of_xml(xml: bytes) -> str:
    return html.unescape(re.sub("<[^<>]*>", "", _END_OF_A_PARAGRAPH.sub("\n", xml.decode(errors="replace"))))
