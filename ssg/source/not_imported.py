"""The comments that an import leaves where it could not carry something over. Each warns until it goes."""

import re
from collections.abc import Iterable

from ssg.diagnostics import Place, Report

_COMMENT = re.compile(
    r"(?:<!--|^#) not-imported: (?P<message>.*)\n(?:# )?To do: (?P<cure>.*?)(?: -->)?$", re.M
)


def not_imported(message: str, cure: str, original: str = "") -> str:
    """As a chapter holds it."""
    lines = [f"not-imported: {' '.join(message.split())}", f"To do: {' '.join(cure.split())}"]
    lines += ["", original.strip("\n")] if original.strip() else []
    text = re.sub(r"--(?=!?>)|(?<=<!)--", "- -", "\n".join(lines))
    return f"<!-- {text}{chr(10) if original.strip() else ' '}-->"


def not_imported_in_settings(message: str, cure: str) -> str:
    return f"# not-imported: {' '.join(message.split())}\n# To do: {cure}\n"


def warn_of_what_was_not_imported(texts: Iterable[tuple[Place, str]], report: Report) -> None:
    """Each text comes with the place where it begins."""
    for origin, text in (one for one in texts if "not-imported:" in one[1]):
        for found in _COMMENT.finditer(text):
            line = origin.line + text.count("\n", 0, found.start())
            place = Place(origin.file, line, found.start() - text.rfind("\n", 0, found.start()))
            report.warning(
                "not-imported", place, found["message"], f"{found['cure']} Then remove this comment."
            )
