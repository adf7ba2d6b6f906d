"""Shortens the top-level names of a minified script, which the minifier leaves as they are.

A name is replaced wherever it is not a property. One that also stands as a key in an object or a class,
`{ story }` included, is left alone everywhere, so nothing needs to know about scopes.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise, product

_TOKEN = re.compile(
    r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'"""
    r"|(?=/)(?:(?<=[(,=:\[!&|?{;<>*])|(?<=[^+]\+)|(?<=(?<![\w$.])return))"
    r"/(?:\\.|\[(?:\\.|[^\]\\])*+\]|[^/\\\n])++/[a-z]*"
    r"|[\w$]+|\.\.\.|\s+|."
)
_TEMPLATE_TEXT = re.compile(r"[`}](?:\\.|\$(?!\{)|[^`$\\])*+(?:`|\$\{)")
_BEFORE_AN_OBJECT = {*"(,=:[?|&", "return", "const", "let", "var", "in", "...", "yield", "throw"}
_BEFORE_A_KEY = {"{", ",", "*", "async", "get", "set"}


def shorten(script: str, names: Collection[str]) -> str:
    tokens = list(_tokens(script))
    code = [(index, text, bracket) for index, (text, bracket) in enumerate(tokens) if not text.isspace()]
    uses: list[tuple[int, str]] = []
    keys = set()
    for (_, before, _), (index, text, bracket) in pairwise(code):
        if text in names and before != ".":
            uses.append((index, text))
            if bracket == "class" or (bracket == "object" and before in _BEFORE_A_KEY):
                keys.add(text)
    taken = {text for text, _ in tokens}
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    spellings = (*letters, *map("".join, product(letters, repeat=2)))
    free = (spelling for spelling in spellings if spelling not in taken)
    short = {
        name: next(free) for name, _ in Counter(text for _, text in uses).most_common() if name not in keys
    }
    pieces = [text for text, _ in tokens]
    for index, name in uses:
        pieces[index] = short.get(name, name)
    return "".join(pieces)


def _tokens(script: str) -> Iterator[tuple[str, str]]:
    """Each token, with the kind of bracket that it stands in."""
    brackets = [""]
    position, last, class_begun = 0, "", False
    while position < len(script):
        character = script[position]
        in_template = character == "`" or (character == "}" and brackets[-1] == "template")
        match = (_TEMPLATE_TEXT if in_template else _TOKEN).match(script, position)
        assert match
        text, position = match[0], match.end()
        yield text, brackets[-1]
        if character in ")]}":
            brackets.pop()
        if in_template and text.endswith("${"):
            brackets.append("template")
        elif text == "{" and class_begun:
            brackets.append("class")
        elif text in ("(", "[", "{"):
            brackets.append("object" if text == "{" and last in _BEFORE_AN_OBJECT else text)
        class_begun = (text == "class" and last != ".") or (class_begun and text not in ("{", ":"))
        last = last if text.isspace() else text
