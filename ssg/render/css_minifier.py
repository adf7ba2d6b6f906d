"""Takes out of a stylesheet only the comments and spaces that can never mean anything.

It knows no selectors, properties or at-rules, so syntax that is newer than it passes through.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

_SPACE = " \t\n\r\f"  # Any other, such as a no-break space, is a letter to CSS.
_LITERAL_OR_COMMENT = re.compile(
    rf"""/\*.*?(?:\*/|\Z)
    | "(?:[^"\\\n]++|\\.)*+["\n]?
    | '(?:[^'\\\n]++|\\.)*+['\n]?
    | \((?<=url\()[{_SPACE}]*+(?!["'])(?:[^)\\]++|\\.)*+\)?
    | \\(?:[0-9a-f]{{1,6}}[{_SPACE}]?|.)""",
    re.S | re.I | re.X,
)
_HELD = "\0"  # Stands for a literal. CSS reads a real one as U+FFFD.
# Elsewhere a comment may be all that keeps two words apart, and a space would not do instead.
_SPARE_COMMENTS = re.compile(rf"(?<![^{_SPACE}{{}};])(?:/\*\*/)+")
_PUNCTUATION = re.compile(r"[{}()\[\];]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CUSTOM_PROPERTY = re.compile(rf"[{_SPACE}]*(--[^{_SPACE}:]*)[{_SPACE}]*:")
_SPACES = re.compile(f"[{_SPACE}]+")
_SPARE_IN_SELECTOR = re.compile(r"(?<=[,>(]) | (?=[,>)])")
_SPARE_IN_DECLARATION = re.compile(r"(?<=[,(:]) | (?=[,)!])")


@lru_cache(maxsize=8)
def minify_css(css: str) -> str:
    literals = []

    def hold(match: re.Match[str]) -> str:
        if match[0].startswith("/*"):
            return "/**/"
        literals.append(match[0])
        return _HELD

    bare = _SPARE_COMMENTS.sub("", _LITERAL_OR_COMMENT.sub(hold, css.replace(_HELD, "\ufffd")))
    pieces: list[str] = []
    for text, end in _statements(bare):
        short = _shortened(text, opens_block=end == "{")
        if end == "}" and not short and pieces and pieces[-1] == ";":
            pieces.pop()
        pieces += [short, end]
    between = "".join(pieces).split(_HELD)
    return "".join(text + literal for text, literal in zip(between, [*literals, ""], strict=True))


def _statements(css: str) -> Iterator[tuple[str, str]]:
    """Each selector, at-rule and declaration, and the mark that ends it."""
    start = 0
    awaited: list[str] = []
    for match in _PUNCTUATION.finditer(css):
        mark = match[0]
        if mark in "([" or (mark == "{" and (awaited or _CUSTOM_PROPERTY.match(css, start, match.start()))):
            awaited.append(_CLOSERS[mark])
        elif awaited:
            if mark == awaited[-1]:
                awaited.pop()
        elif mark in "{};":
            yield css[start : match.start()], mark
            start = match.end()
    yield css[start:], ""


def _shortened(statement: str, opens_block: bool) -> str:
    # Scripts and style() queries read a custom property's value letter for letter.
    if name := _CUSTOM_PROPERTY.match(statement):
        return f"{name[1]}:{statement[name.end() :].strip(_SPACE) or ' '}"
    statement = statement.strip(_SPACE)
    if statement.startswith("@") or "style(" in statement:
        return statement
    spare = _SPARE_IN_SELECTOR if opens_block else _SPARE_IN_DECLARATION
    return spare.sub("", _SPACES.sub(" ", statement))
