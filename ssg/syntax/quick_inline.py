"""A short cut through mistune's inline parser, which is most of a build's time.

Nearly all prose is plain words with some emphasis and links. Where every mark is of a form that
can be read in just one way, this gives the tokens that mistune would; otherwise it leaves the
whole text to mistune. A property test holds the two together.
"""

import re
from collections.abc import MutableMapping
from typing import Any

from mistune import InlineParser

from ssg.syntax.tags import Token

_MARKS = r"\\`*_\[\]<~{\ufdd1"
_WORDS = rf"[^{_MARKS}\n]"
# The look-behinds follow the first character, so that a search can skip straight to it.
_SPAN = re.compile(
    rf"(?P<run>\*(?<![^\s(“\"]\*)\*?)(?P<stressed>(?=[^\W_]){_WORDS}++)(?<![\s])(?P=run)(?![^\s.,;:!?)”\"])"
    rf"|\[(?<!!\[)(?P<label>{_WORDS}++)\]\((?P<url>[A-Za-z0-9./#_-]++)\)"
)
_NEEDS_MISTUNE = re.compile(rf"[{_MARKS}]")
_ODD_BREAK = re.compile(r"\s\n|\n\s")


class QuickInlineParser(InlineParser):
    def __call__(self, s: str, env: MutableMapping[str, Any]) -> list[Token]:
        return quick_inline(s) or super().__call__(s, env)


def quick_inline(text: str) -> list[Token] | None:
    """A newline stays in its text, where mistune has a soft break; both are written as a newline."""
    if "\n" in text and _ODD_BREAK.search(text):
        return None
    pieces = _SPAN.split(text)
    if _NEEDS_MISTUNE.search("".join(pieces[::5])):
        return None
    tokens: list[Token] = [{"type": "text", "raw": pieces[0]}] if pieces[0] else []
    for index in range(1, len(pieces), 5):
        run, stressed, label, url, after = pieces[index : index + 5]
        children = [{"type": "text", "raw": stressed or label}]
        if run:
            tokens.append({"type": "emphasis" if run == "*" else "strong", "children": children})
        else:
            tokens.append({"type": "link", "children": children, "attrs": {"url": url}})
        if after:
            tokens.append({"type": "text", "raw": after})
    return tokens
