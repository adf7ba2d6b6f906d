"""The mistune renderer: ordinary Markdown, with links, media and tags handed to the story."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup
from mistune import BlockState, HTMLRenderer
from mistune.plugins import formatting, table
from mistune.util import escape, unescape

from ssg.source.discovery import chapter_id, is_chapter_name
from ssg.source.media import media_id, media_type
from ssg.source.story_files import story_path
from ssg.syntax.addresses import anchor_for, is_remote, page_address
from ssg.syntax.tags import Token
from ssg.syntax.visible import plain_text

if TYPE_CHECKING:
    from ssg.syntax.writer import Writer

_COMMENT = re.compile(r"<!--.*?-->", re.S)
# A chapter is stored inside <noscript>, and <plaintext> never ends.
_BREAKS_PAGE = re.compile(r"<(?=/?(?:noscript|plaintext)\b|!--)", re.I)
_ESCAPED = re.compile('[&<>"]')
_WRAPPERS = {
    name: getattr(HTMLRenderer, name)
    for name in ("paragraph", "emphasis", "strong", "list_item", "block_text")
}


class ProseRenderer(HTMLRenderer):
    def __init__(self, writer: "Writer") -> None:
        # With escape=True mistune would escape entities such as &mdash; twice.
        super().__init__(escape=False)
        self._writer = writer
        self._own: dict[str, Callable[[Token], str]] = {
            "tag": writer.write_tag,
            "deferred": lambda token: token["write"](token),
            "link": self._link,
            "image": self._media,
            "heading": self._heading,
        }

    def render_tokens(self, tokens: Iterable[Token], state: BlockState) -> str:
        """mistune's own dispatch, with a short cut for the tokens that most of a story is made of."""
        pieces = []
        for token in tokens:
            kind = token["type"]
            if kind == "text" and not _ESCAPED.search(token["raw"]):
                pieces.append(token["raw"])
            elif kind in _WRAPPERS:
                pieces.append(_WRAPPERS[kind](self, self.render_tokens(token["children"], state)))
            elif kind in self._own:
                # str.__str__ sheds Markup, which would escape whatever mistune joins to it.
                pieces.append(str.__str__(self._own[kind](token)))
            elif kind != "blank_line":
                pieces.append(self.render_token(token, state))
        return "".join(pieces)

    strikethrough = formatting.render_strikethrough
    table_head = table.render_table_head
    table_body = table.render_table_body
    table_row = table.render_table_row
    table_cell = table.render_table_cell

    def table(self, text: str) -> str:
        return str.__str__(self._writer.template("prose/table", rows=Markup(text)))

    def codespan(self, text: str) -> str:
        self._writer.locator.skip(text)
        return super().codespan(text)

    def block_code(self, code: str, info: str | None = None) -> str:
        self._writer.locator.skip(code)
        return super().block_code(code, info)

    def block_html(self, html: str) -> str:
        return self.inline_html(html)

    def inline_html(self, html: str) -> str:
        writer = self._writer
        for comment in _COMMENT.findall(html):
            writer.scanner.restore(comment)
        html = _COMMENT.sub("", html)
        if not html or writer.settings.html:
            return _BREAKS_PAGE.sub("&lt;", html)
        html = writer.scanner.restore(html)
        place = writer.locator.find(html.split("\n")[0])
        if not html.startswith("</"):
            cure = "Set html: true in story.yaml to use HTML, or write \\< to mean the character."
            writer.report.warning("raw-html", place, "Raw HTML is shown to readers as text.", cure)
        return escape(html)

    def _heading(self, token: Token) -> str:
        anchor = self._writer.claim_anchor(anchor_for(plain_text(token["children"])))
        # The chapter's title is the page's only first-level heading.
        level = max(2, token["attrs"]["level"])
        text = str.__str__(self._writer.html(token["children"]))
        return self.heading(text, level, id=f"{self._writer.chapter}:{anchor}")

    def _link(self, token: Token) -> str:
        writer = self._writer
        url, title = token["attrs"]["url"], unescape(token["attrs"].get("title") or "")
        text = writer.html(token["children"])
        place = writer.locator.find_url(url)
        if (":" in url or "%" in url) and self.sanitize_url(url) != url:
            cure = "Link to a chapter, a web page or an e-mail address."
            writer.report.error(
                "broken-link", place, "Readers' browsers would refuse or run this address.", cure
            )
        path, _, fragment = url.partition("#")
        path, anchor = unquote(path), fragment and anchor_for(unquote(fragment))
        if is_remote(url) or (path and not is_chapter_name(path)):
            if not is_remote(url):
                writer.refer("address", story_path(writer.chapter, path) + "/" * path.endswith("/"), place)
            return writer.template("prose/link", href=url, title=title, text=text, node=None)
        target = chapter_id(story_path(writer.chapter, path)) if path else writer.chapter
        writer.refer("chapter", target, place, anchor)
        node = None
        if target != writer.chapter:
            node = writer.add_node(
                "link", place, {"to": target, "anchor": anchor}, plain_text(token["children"])
            )
        return writer.template(
            "prose/link", href=page_address(target, anchor), title=title, text=text, node=node
        )

    def _media(self, token: Token) -> str:
        writer = self._writer
        url, title = token["attrs"]["url"], unescape(token["attrs"].get("title") or "")
        place = writer.locator.find_url(url)
        key = None
        if not is_remote(url):
            path = story_path(writer.chapter, unquote(url))
            writer.refer("media", path, place)
            key = media_id(path)
        elif not url.startswith("data:"):
            cure = "Save the file in the story's folder and use its name."
            writer.report.warning(
                "remote-media", place, "Readers will have to fetch this file from the web.", cure
            )
        is_audio = (media_type(url) or url.removeprefix("data:")).startswith("audio/")
        alt = plain_text(token["children"])
        return writer.template(
            "prose/audio" if is_audio else "prose/image",
            key=key,
            url=url,
            alt=alt,
            title=title,
            alone="alone" in token,
        )
