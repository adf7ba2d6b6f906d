"""What a run of tokens looks like to a reader, with its formatting taken away."""

import unicodedata

from mistune.util import unescape

from ssg.syntax.tags import Token

_INLINE = ("emphasis", "strong", "strikethrough", "link", "image", "tag")


def visible_text(tokens: list[Token]) -> str:
    return " ".join("".join(map(_text_of, tokens)).split())


def fixed_text(tokens: list[Token]) -> str:
    """With … for whatever depends on the game, so that it can be shown where nothing is earned yet."""

    def fixed(token: Token) -> Token:
        if token["type"] == "tag":
            return {"type": "text", "raw": "…"}
        return {**token, "children": list(map(fixed, token["children"]))} if "children" in token else token

    return visible_text(list(map(fixed, tokens)))


def comparable(text: str) -> str:
    """Equal for two texts that a reader could not tell apart; empty if there is nothing to see."""
    if text.isascii():
        return " ".join(text.split())
    shown = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFC", shown).split())


def caseless(text: str) -> str:
    """Like `comparable`, whatever the letter case."""
    return comparable(text).casefold()


def is_comment(token: Token) -> bool:
    return token["type"] == "inline_html" and str(token["raw"]).startswith("<!--")


def is_blank(token: Token) -> bool:
    """Whether it is only space or a comment."""
    if token["type"] in ("text", "block_html"):
        return not token["raw"].strip()
    return token["type"] in ("blank_line", "softbreak") or is_comment(token)


def _text_of(token: Token) -> str:
    kind = token["type"]
    if "children" in token:
        return "".join(map(_text_of, token["children"])) + ("" if kind in _INLINE else " ")
    if kind == "text":
        return unescape(token["raw"])
    if kind == "footnote_mark" and token["setting"] == "prose" and token["name"] in token["known"]:
        return ""
    if kind == "tag":
        name = token["tag"].name
        return (
            str(token["tag"].text) if token["tag"].is_value else " / " if name in ("else", "elseif") else ""
        )
    return "" if is_comment(token) else str(token.get("raw", " "))
