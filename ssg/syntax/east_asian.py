"""Markdown's emphasis and its joining of lines assume spaces between words. These scripts have none."""

import re

from ssg.syntax.tags import Token, walk

# Unicode reserves it for a program's own use. Markdown takes it for a letter, and it is removed afterwards.
_FILLER = "\ufdd3"
_UNSPACED = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff"
_ANY = f"{_UNSPACED}\uac00-\ud7af{_FILLER}"
# Sets this wide are slow to compile, so that waits until a text needs them.
EAST_ASIAN = f"[{_ANY}]"
_LINE_JOIN = rf"(?<=[{_UNSPACED}…”])([*~]*+) ?\n *+(?=[*~\[]*+[{_UNSPACED}…“])"
_STARS = re.compile(r"(?<=[^\s*\\])\*++(?=[^\s*])")


def with_fillers(text: str) -> str:
    return _STARS.sub(_beside_letters, re.sub(_LINE_JOIN, rf"\1{_FILLER}", text))


def _beside_letters(stars: re.Match[str]) -> str:
    """Stars between punctuation and a letter could otherwise only open emphasis, or only close it."""
    neighbours = stars.string[stars.start() - 1] + stars.string[stars.end()]
    letters = sum(one.isalnum() or one == _FILLER for one in neighbours)
    return f"{_FILLER}{stars[0]}{_FILLER}" if letters == 1 and re.search(EAST_ASIAN, neighbours) else stars[0]


def without_fillers(tokens: list[Token]) -> list[Token]:
    for token in walk(tokens):
        for holder, key in ((token, "raw"), *((token.get("attrs", {}), key) for key in ("url", "title"))):
            if holder.get(key):
                holder[key] = holder[key].replace(_FILLER, "").replace("%EF%B7%93", "")
        if "children" in token:
            token["children"] = [child for child in token["children"] if child.get("raw") != _FILLER]
    return [token for token in tokens if token.get("raw") != ""]
