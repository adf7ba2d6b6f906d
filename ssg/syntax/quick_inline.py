"""A short cut through mistune's inline parser, which is most of a build's time.

Nearly all prose is plain words with some emphasis, links and tags. Where every mark is of a form that
can be read in just one way, this gives the tokens that mistune would; otherwise it leaves the
whole text to mistune. A property test holds the two together.
"""

import re

from ssg.syntax.scanner import Scanner
from ssg.syntax.tags import Token

_MARKS = r"\\`*_\[\]<~{\ufdd1\ufdd2"
_WORDS = rf"[^{_MARKS}\n]"
# It begins with a set of characters and only then looks behind, so that a search can skip straight to them.
_SPAN = re.compile(
    r"(?P<mark>[*~\[`{\ufdd1])(?:"
    r"(?P<again>(?<=\*)(?<![^\s(“\"}]\*)\*?|(?<=~)(?<![^\s(“\"]~)~)"
    rf"(?P<stressed>(?=[^\W_]){_WORDS}++)(?<![\s])(?P=mark)(?P=again)(?![^\s.,;:!?)”\"{{])"
    rf"|(?<=\[)(?<!!\[)(?P<label>{_WORDS}++)\]\((?P<url>[A-Za-z0-9./:#_-]++)\)"
    rf"|(?<=`)(?<!``)(?P<code>(?=\S){_WORDS}++)(?<![\s])`(?!`)"
    r"|(?P<tag>(?<=\{)\ufdd0[0-9]+\}|(?<=\ufdd1)[0-9]+\ufdd1))"
)
_STRESSES = {"*": "emphasis", "**": "strong", "~~": "strikethrough"}
_NEEDS_MISTUNE = re.compile(rf"[{_MARKS}]")
_ODD_BREAK = re.compile(r"\s\n|\n\s")


def quick_inline(text: str, scanner: Scanner) -> list[Token] | None:
    """A newline stays in its text, where mistune has a soft break; both are written as a newline."""
    if "\n" in text and _ODD_BREAK.search(text):
        return None
    if not _NEEDS_MISTUNE.search(text):
        return [{"type": "text", "raw": text}] if text else None
    pieces, stride = _SPAN.split(text), _SPAN.groups + 1
    if _NEEDS_MISTUNE.search("".join(pieces[::stride])):
        return None
    tokens: list[Token] = [{"type": "text", "raw": pieces[0]}] if pieces[0] else []
    for index in range(1, len(pieces), stride):
        mark, again, stressed, label, url, code, tag, after = pieces[index : index + stride]
        if stressed:
            tokens.append({"type": _STRESSES[mark + again], "children": [{"type": "text", "raw": stressed}]})
        elif label:
            tokens.append(
                {"type": "link", "children": [{"type": "text", "raw": label}], "attrs": {"url": url}}
            )
        elif code:
            tokens.append({"type": "codespan", "raw": code})
        else:
            tokens.append({"type": "tag", "tag": scanner.tag_for(mark + tag), "in_sentence": True})
        if after:
            tokens.append({"type": "text", "raw": after})
    return tokens
