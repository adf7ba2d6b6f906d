"""The text that keys in readers' saves, and shuffles, are made from.

It is the visible text as plain Markdown reads it, without our rules for East Asian text and footnotes.
So a better reading of the same source never parts a puzzle from its saved result.
"""

from ssg.syntax.tags import Token, walk
from ssg.syntax.visible import fixed_text, visible_text

_PROSE = ("text", "softbreak")


def key_text(tokens: list[Token]) -> str:
    return visible_text(list(map(_as_plain, tokens)))


def fixed_key_text(tokens: list[Token]) -> str:
    return fixed_text(list(map(_as_plain, tokens)))


def _as_plain(token: Token) -> Token:
    if "children" in token:
        return {**token, "children": list(map(_as_plain, token["children"]))}
    if "plain" in token or token["type"] == "footnote_mark":
        return {"type": "text", "raw": token.get("plain", token.get("raw"))}
    return token


def with_plain_reading(tokens: list[Token], plain: list[Token]) -> list[Token]:
    """Notes on the tokens what `plain`, another reading of the same source, has in their place."""
    wanted = list(map(_source_of, _runs(plain)))
    if wanted == list(map(_source_of, _runs(tokens))):
        return tokens
    tokens = _padded(tokens)
    for run, text in zip(_runs(tokens), wanted, strict=False):
        for index, token in enumerate(run):
            token["plain"] = "" if index else text
    return tokens


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """The prose between tags, code and the like, which both readings share."""
    runs: list[list[Token]] = [[]]
    for token in walk(tokens):
        if token["type"] in _PROSE:
            runs[-1].append(token)
        elif "children" not in token:
            runs.append([])
    return runs


def _source_of(run: list[Token]) -> str:
    return "".join(token.get("raw", " ") for token in run)


def _padded(tokens: list[Token]) -> list[Token]:
    """So that no run is empty."""
    padded: list[Token] = []
    for token in tokens:
        if "children" in token:
            padded.append({**token, "children": _padded(token["children"])})
        elif token["type"] in _PROSE:
            padded.append(token)
        else:
            padded += ({"type": "text", "raw": ""}, token, {"type": "text", "raw": ""})
    return padded
