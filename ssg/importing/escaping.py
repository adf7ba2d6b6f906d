"""Other people's text as ours, so that what only looks like Markdown or a tag stays prose."""

import re
import unicodedata
from collections.abc import Container

_IN_A_SENTENCE = re.compile(
    r"\\(?![^\W_])|[`\[\]{]|(?<! )\*|\*(?! )|<(?=[A-Za-z/!?<])|&(?=#?\w+;)|~(?=~)"
    r"|(?<![^\W_])(?<!_)_++(?=[^\s.,;:!?)])|(?<=[^\s_(])_++(?![^\W_])"
)
_AT_THE_START = re.compile(r"^(?=#{1,6}(?:\s|$)|[-+*•](?:\s|$)|>|[-=_*|: ]+$|\|)|^[0-9]{1,9}(?=[.)](?:\s|$))")
_LONGEST_NAME = 40


def escaped(text: str, has_maths: bool = False) -> str:
    """For within a line."""
    plain = _IN_A_SENTENCE.sub(lambda found: "".join(f"\\{sign}" for sign in found[0]), text)
    return re.sub(r"\$" if has_maths else r"\$(?=[A-Za-z_])", r"\\$", plain)


def as_a_line(markdown: str) -> str:
    """Keeps its beginning from making it a heading, a list or a rule."""
    return "&bull;" + markdown[1:] if markdown.startswith("•") else _AT_THE_START.sub(r"\g<0>\\", markdown)


def quoted(markdown: str) -> str:
    """For wording in a tag."""
    return '"' + markdown.replace('"', '\\"') + '"'


def quoted_text(text: str) -> str:
    """For an answer or a name in a tag, which is no Markdown."""
    return '"' + re.sub(r'["\\{]', r"\\\g<0>", " ".join(text.split())) + '"'


def free_name(wanted: str, taken: Container[str], otherwise: str, suffix: str = "") -> str:
    """In small letters and hyphens, and so safe as a file's name anywhere."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFC", wanted).lower()))
    stem = "-".join(words)[:_LONGEST_NAME].rstrip("-") or otherwise
    stem += "-1" * bool(re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem))
    name, number = stem + suffix, 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name
