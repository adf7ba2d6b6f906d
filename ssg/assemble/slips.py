"""Warnings for Markdown that is valid, but is very unlikely to be what the author meant."""

import html
import re

from ssg.source.discovery import is_chapter_name
from ssg.source.media import media_type
from ssg.syntax.tags import Token
from ssg.syntax.writer import Writer

_CODE = re.compile(r"<code\b.*?</code>", re.S)
_FAILED_LINK = re.compile(r"\] ?\(([^<>\n]{1,200}?\.\w{2,8})(?:#[^()\n]*)?\)")
_SQUARE_CLOSER = re.compile(r"\[end([a-z]+)\]", re.I)


def warn_of_indented_tags(writer: Writer, tokens: list[Token], in_tag: bool = False) -> None:
    for token in tokens:
        if token.get("holds_tags") and token.get("style") == "indent":
            if in_tag or "{end" in token["raw"].lower():
                line = next(line for line in token["raw"].split("\n") if "{" in line)
                message = (
                    "Four spaces of indentation make a code block, so readers will see these tags as text."
                )
                cure = "Remove the indentation. To show tags on purpose, put them between ``` lines."
                writer.report.warning("indented-tag", writer.locator.peek(line.strip()), message, cure)
        elif "children" in token:
            warn_of_indented_tags(writer, token["children"], in_tag or token["type"] == "tag")


def warn_of_stray_brackets(writer: Writer, markup: str) -> None:
    if "]" not in markup:
        return
    prose = _CODE.sub("", markup)
    for link in _FAILED_LINK.finditer(prose):
        path = html.unescape(link[1])
        if is_chapter_name(path) or media_type(path):
            target = f"(<{path}>)" if " " in path else f"({path})"
            cure = f"Write […]{target}, with nothing between ] and (."
            place = writer.locator.peek(html.unescape(link[0]))
            writer.report.warning(
                "not-a-link", place, "Readers will see this as text, brackets and all.", cure
            )
    for closer in _SQUARE_CLOSER.finditer(prose):
        if (rule := writer.scanner.vocabulary.get(closer[1].lower())) and rule.block:
            message = "Readers will see this as text, because tags take braces."
            cure = f"Write {{{closer[1]} …}} and {{end{closer[1]}}}."
            writer.report.warning("not-a-tag", writer.locator.peek(closer[0]), message, cure)
