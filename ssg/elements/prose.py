"""The Markdown that needs more than mistune's markup: links, headings, tables and raw HTML."""

import re
import unicodedata
from typing import Any
from urllib.parse import unquote

from mistune import HTMLRenderer
from mistune.util import escape, unescape

from ssg.chapter.markup import leaf_markup
from ssg.chapter.reader import ChapterReader, Read
from ssg.content import Content, Element, Link, element
from ssg.elements.footnotes import keep_marks_out
from ssg.elements.worded import when_worded
from ssg.source.discovery import chapter_id, is_chapter_name
from ssg.syntax.addresses import anchor_for, is_remote, page_address
from ssg.syntax.scanner import PLACEHOLDER
from ssg.syntax.tags import Token, walk
from ssg.syntax.visible import comparable, visible_text

_LINED_UP = re.compile(r"[^\s.!?] {2,}\S|[|\u2500-\u259f]|[-=#+~_]{3}")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
# A chapter is stored inside <noscript>, and <plaintext> never ends.
_BREAKS_PAGE = re.compile(r"<(?=/?(?:noscript|plaintext)\b|!--)", re.I)
_CHAPTER_HREF = re.compile(
    r"""<a\s[^<>]*?\bhref\s*=\s*["']?([^\s"'<>:#]+\.(?:md|markdown))(?![^\s"'>#])""", re.I
)


@element
class Address(Element):
    """A link that is no way on: to the web, or to a heading of its own chapter."""

    href: str
    title: str
    text: Content

    @property
    def template(self) -> str:
        return "prose/link"

    def view(self) -> dict[str, Any]:
        return {**super().view(), "node": None}


@element
class Table(Element):
    rows: Content

    @property
    def template(self) -> str:
        return "prose/table"


def _read_code(reader: ChapterReader, token: Token) -> str:
    reader.locator.skip(token["raw"])
    markup = leaf_markup(token)
    lines = token["raw"].rstrip("\n").expandtabs().split("\n") if token["type"] == "block_code" else []
    if not _is_drawing(lines):
        return markup
    columns = max(map(_columns_of, lines))
    reader.parts.add("prose/drawing")
    # It scrolls by itself when it is wide, and the keyboard must be able to reach it.
    return markup.replace("<pre>", f'<pre class="drawing" tabindex="0" style="--columns:{columns}">', 1)


def _is_drawing(lines: list[str]) -> bool:
    """Whether its rows have to line up. Lines of words are better wrapped."""
    if len(lines) < 2 or not any(lines):
        return False
    text = "".join(lines)
    is_a_rectangle = len(set(map(len, lines))) == 1 and (len(lines) > 2 or " " not in text)
    is_mostly_signs = 2 * sum(map(str.isalpha, text)) < len(text)
    return is_a_rectangle or is_mostly_signs or any(map(_LINED_UP.search, lines))


def _columns_of(line: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(one) in "WF") for one in line)


def _read_html(reader: ChapterReader, token: Token) -> str:
    for comment in _COMMENT.findall(token["raw"]):
        reader.scanner.restore(comment)
    html = _COMMENT.sub("", token["raw"])
    if not html or reader.settings.html:
        for link in (one for one in _CHAPTER_HREF.finditer(html) if not PLACEHOLDER.search(one[0])):
            message = "A link in raw HTML cannot lead to a chapter, so readers would get an error page."
            cure = f"Write it in Markdown: [its words]({link[1]})."
            reader.report.warning("broken-link", reader.locator.peek(link[0]), message, cure)
        return _BREAKS_PAGE.sub("&lt;", html)
    html = reader.scanner.restore(html)
    place = reader.locator.find(html.split("\n")[0])
    is_told = f"<{html}>" in reader.locator.text and reader.report.has("other-syntax", place.shifted(-1))
    if not html.startswith("</") and not is_told:
        cure = "Set html: true in story.yaml to use HTML, or write \\< to mean the character."
        reader.report.warning("raw-html", place, "Raw HTML is shown to readers as text.", cure)
    return escape(html)


def _read_heading(reader: ChapterReader, token: Token) -> Content:
    anchor = reader.claim_anchor(anchor_for(visible_text(token["children"])))
    # The chapter's title is the page's only first-level heading.
    level = max(2, token["attrs"]["level"])
    name = escape(f"{reader.chapter}:{anchor}")
    opening = f'<h{level} id="{name}">'
    return Content([opening, *reader.content(token["children"]), f"</h{level}>\n"])


def _read_link(reader: ChapterReader, token: Token) -> Link | Address:
    url, title = token["attrs"]["url"], unescape(token["attrs"].get("title") or "")
    reader.refuse_controls(token["children"], "A link")
    if reader.parser.footnotes:
        keep_marks_out(token["children"])
    text = reader.content(token["children"])
    place = reader.locator.find_url(url)
    if (":" in url or "%" in url) and HTMLRenderer().sanitize_url(url) != url:
        cure = "Link to a chapter, a web page or an e-mail address."
        reader.report.error("broken-link", place, "Readers' browsers would refuse or run this address.", cure)
    path, _, fragment = url.partition("#")
    path, anchor = unquote(path), fragment and anchor_for(unquote(fragment))
    if is_remote(url) or (path and not is_chapter_name(path)):
        if not is_remote(url):
            reader.refer("address", reader.path_of(path) + "/" * path.endswith("/"), place)
        return Address(url, title, text)
    target = chapter_id(reader.path_of(path)) if path else reader.chapter
    reader.refer("chapter", target, place, anchor)
    if target == reader.chapter:
        return Address(page_address(target, anchor), title, text)
    label = visible_text(token["children"])
    if not comparable(label) and not any(inner["type"] == "image" for inner in walk(token["children"])):
        message = "This link has no words, so it is a way on that readers cannot see."
        reader.report.warning("empty-text", place, message, "Write some between its square brackets.")
    href, worded = page_address(target, anchor), when_worded(reader, text)
    return reader.add(Link(*reader.slot(), place, label, target, anchor, text, href, title, worded=worded))


def _read_table(reader: ChapterReader, token: Token) -> Table:
    return Table(reader.content(token["children"]))


TOKENS: dict[str, Read] = {
    "codespan": _read_code,
    "block_code": _read_code,
    "inline_html": _read_html,
    "block_html": _read_html,
    "heading": _read_heading,
    "link": _read_link,
    "table": _read_table,
}
