"""Markdown that is valid, but is very unlikely to be what the author meant."""

import html
import re
from functools import cache

from ssg.chapter.reader import ChapterReader, Language
from ssg.content import Content
from ssg.diagnostics import Place
from ssg.mistakes.bare_prose import bare_prose
from ssg.source.discovery import is_chapter_name
from ssg.source.media import media_type
from ssg.syntax.addresses import Locator
from ssg.syntax.scanner import AS_PROSE, FUNCTION, cure_for_formula
from ssg.syntax.tags import Tag, Token, walk

_CODE = re.compile(r"<code\b.*?</code>", re.S)
_FAILED_LINK = re.compile(r"\] ?\(([^<>\n]{1,200}?\.\w{2,8})(?:#[^()\n]*)?\)")
# A bracket that is not simply the middle of a link. Most chapters have none, and are spared the search.
_WORTH_A_LOOK = re.compile(r"\](?!\([^\s()]+\))|\\\[")
_LINK = re.compile(r"\[[^\[\]\n]*+\]\((?:https?:|[^()\n]{1,200}?\.\w{2,8}[>#)])")
_BARE_FORMULA = re.compile(rf"\{{(?:{FUNCTION})\([^{{}}\n]*+\}}")
_SQUARE_CLOSER = re.compile(r"\[end([a-z]+)\]", re.I)
_HALF_TAG = re.compile(r"\{(?P<name>[a-z]++)\b[^\w{}\n]*+(?P<word>\w*+)[^{}\n]*+\}")


@cache
def _openings_of_shaped_tags(language: Language) -> re.Pattern[str]:
    return re.compile("|".join(rf"\{{{name}\b" for name, entry in language.tags.items() if entry.only_before))


def warn_of_half_tags(reader: ChapterReader, tokens: list[Token]) -> None:
    """Braces with a tag's name and not the rest of its shape, that have a line or name a variable."""
    shaped = _openings_of_shaped_tags(reader.language)
    for token in walk(tokens) if any(one.mentions(shaped) for one in reader.locators) else ():
        for half in _HALF_TAG.finditer(token["raw"]) if token["type"] == "text" else ():
            rule = reader.language.tags.get(half["name"])
            is_likely = half[0] == token["raw"].strip() or half["word"] in reader.settings.variables
            if rule and rule.only_before and is_likely:
                place = token.get("included", reader.source).locator.peek(half[0])
                cure = f"For the tag, write {rule.simplest or rule.usage}. {AS_PROSE}"
                reader.report.warning("not-a-tag", place, "Readers will see this as text.", cure)


def warn_of_bare_formulas(reader: ChapterReader, tokens: list[Token]) -> None:
    for locator in (one for one in reader.locators if one.mentions(_BARE_FORMULA)):
        for formula in _BARE_FORMULA.finditer(bare_prose(reader, locator, tokens)):
            place, cure = locator.place(formula.start()), cure_for_formula(formula[0])
            reader.report.warning("not-a-tag", place, "Readers will see this as text.", cure)


def refuse_lost_tags(reader: ChapterReader) -> None:
    """Tags that Markdown took into a picture's description, an address or raw HTML."""
    for tag in reader.scanner.tags:
        if not tag.seen:
            message = f"{tag.text} cannot stand in an address, a picture's description or raw HTML."
            reader.report.error("misplaced-tag", tag.place, message, f"Move it into the text. {AS_PROSE}")


def warn_of_indented_tags(reader: ChapterReader, tokens: list[Token], in_tag: bool = False) -> None:
    for token in tokens:
        if token.get("style") == "indent":
            if place := _lost_in_code(token.get("included", reader.source).locator, token, in_tag):
                message = "A tab or four spaces make a code block, so readers will see this as text."
                cure = "Remove the indentation. To show it as code on purpose, put it between ``` lines."
                reader.report.warning("indented-tag", place, message, cure)
        elif "children" in token:
            warn_of_indented_tags(reader, token["children"], in_tag or token["type"] == "tag")


def _lost_in_code(locator: Locator, code: Token, in_tag: bool) -> Place | None:
    """Word processors begin a paragraph with a tab. Four spaces are more often meant."""
    tag: Tag | None = code.get("first_tag")
    link = _LINK.search(code["raw"])
    if tag and (in_tag or "{end" in code["raw"].lower()):
        return tag.place
    typed = tag.text if tag else link[0] if link else None
    line = next((line.strip() for line in code["raw"].split("\n") if typed and typed in line), None)
    if typed and line and (tabbed := re.search(rf"\t *{re.escape(line)}", locator.text)):
        return tag.place if tag else locator.place(tabbed.end() - len(line) + line.index(typed))
    return None


def warn_of_stray_brackets(reader: ChapterReader, content: Content) -> None:
    if not any(locator.mentions(_WORTH_A_LOOK) for locator in reader.locators):
        return
    prose = _CODE.sub("", "".join(piece if isinstance(piece, str) else "<>" for piece in content.walk()))
    for link in _FAILED_LINK.finditer(prose):
        path = html.unescape(link[1])
        if is_chapter_name(path) or media_type(path):
            target = f"(<{path}>)" if " " in path else f"({path})"
            cure = f"Write […]{target}, with nothing between ] and (."
            place = _find(reader, html.unescape(link[0]))
            reader.report.warning(
                "not-a-link", place, "Readers will see this as text, brackets and all.", cure
            )
    for closer in _SQUARE_CLOSER.finditer(prose):
        if (rule := reader.scanner.vocabulary.get(closer[1].lower())) and rule.holds:
            message = "Readers will see this as text, because tags take braces."
            cure = f"Write {{{closer[1]} …}} and {{end{closer[1]}}}."
            reader.report.warning("not-a-tag", _find(reader, closer[0]), message, cure)


def _find(reader: ChapterReader, text: str) -> Place:
    holding = (one for one in reader.locators if one.mentions(re.compile(re.escape(text))))
    return next(holding, reader.locator).peek(text)
