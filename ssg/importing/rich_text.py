"""HTML or plain text as Markdown."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple
from urllib.parse import quote

from ssg.importing.escaping import as_a_line, escaped
from ssg.importing.html_tree import Html, parse_html
from ssg.importing.pictures import Pictures
from ssg.source.raised_text import in_script

MATHS = re.compile(r"\\\((.+?)\\\)|\\\[(.+?)\\\]|\$\$(.+?)\$\$", re.S)
_SLOT = re.compile("\ufdd4([0-9]+)\ufdd4")
# A picture, or code that would end the tag's quotes.
_NOT_FOR_A_TAG = re.compile(r'^!\[.*\]\(\S*\)$|\\"')
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "u": "*", "s": "~~", "del": "~~", "strike": "~~"}
_STYLES = {
    "b": r"font-weight: ?(bold|[6-9]00)",
    "i": "font-style: ?italic",
    "u": "text-decoration[^;]*underline",
}
_BLOCKS = {"p", "div", "section", "article", "center", "figure", "figcaption", "address", "caption"}
_BLOCKS |= {"dl", "dt", "dd", "ul", "ol", "li", "table", "tr", "pre", "blockquote", "hr"}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN = ("style", "head", "title", "xml", "meta")
_FOREIGN = (
    "script",
    "iframe",
    "object",
    "embed",
    "svg",
    "math",
    "canvas",
    "input",
    "select",
    "textarea",
    "button",
)
_BREAK = "\n"
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_NUMERALS = {"a": ascii_lowercase, "A": ascii_uppercase, "i": _ROMAN, "I": [one.upper() for one in _ROMAN]}


class Block(NamedTuple):
    markdown: str
    is_sentence: bool = True
    """Whether it is one line that could also stand in a tag."""


Rich = list[Block]


class Loss(NamedTuple):
    """Something that was dropped or changed."""

    what: str
    cure: str


def in_one_line(blocks: Rich) -> str:
    return " ".join(" ".join(block.markdown.split()) for block in blocks)


def in_paragraphs(blocks: Rich) -> str:
    return "\n\n".join(as_a_line(block.markdown) if block.is_sentence else block.markdown for block in blocks)


class RichText:
    """Converts the texts of one question."""

    def __init__(self, pictures: Pictures, has_maths: bool) -> None:
        self.losses: list[Loss] = []
        self._pictures = pictures
        self._has_maths = has_maths
        self._attached: Mapping[str, bytes] = {}
        self._slots: list[str] = []

    def lose(self, what: str, cure: str) -> None:
        if (what, cure) not in self.losses:
            self.losses.append(Loss(what, cure))

    def slot(self, markdown: str) -> str:
        """Stands in a text for something that is ours already, such as a gap."""
        self._slots.append(markdown)
        return f"\ufdd4{len(self._slots) - 1}\ufdd4"

    def of_plain(self, text: str) -> Rich:
        """Each line is a paragraph."""
        lines = self._words(text, keeps_lines=True).split(_BREAK)
        return [Block(line.strip()) for line in lines if line.strip()]

    def of_html(self, html: str, attached: Mapping[str, bytes] | None = None) -> Rich:
        """`attached` are its files, by their names."""
        self._attached = attached or {}
        if "<" not in html and "&" not in html:
            return self.of_plain(" ".join(html.split()))
        return list(self._blocks(parse_html(html)))

    def _blocks(self, element: Html) -> Iterator[Block]:
        sentence: list[Html | str] = []
        for child in [*element.children, Html("p")]:
            if isinstance(child, str) or not _is_block(child):
                sentence.append(child)
                continue
            lines = (" ".join(line.split()) for line in self._inline(sentence).split(_BREAK))
            yield from (Block(line, not _NOT_FOR_A_TAG.search(line)) for line in lines if line)
            sentence = []
            yield from self._block(child) if child.children or child.name == "hr" else ()

    def _block(self, element: Html) -> Iterator[Block]:
        name = element.name
        if name in ("ul", "ol"):
            yield from self._list(element)
        elif name == "table":
            yield from (block for caption in element.find_all("caption") for block in self._blocks(caption))
            yield from self._table(element)
        elif name == "pre":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", element.text))])
            yield Block(f"{fence}\n{self._literal(element.text).strip(chr(10))}\n{fence}", False)
        elif name == "blockquote":
            yield Block(re.sub("(?m)^", "> ", in_paragraphs(list(self._blocks(element)))), False)
        elif name == "hr":
            yield Block("---", False)
        else:
            yield from self._blocks(element)

    def _list(self, element: Html) -> Iterator[Block]:
        """A question may refer to an item by its number or its letter."""
        style, start = element.attributes.get("type", "1"), element.attributes.get("start", "")
        items = enumerate(element.find_all("li"), int(start[:6]) if start.isdecimal() else 1)
        lines = []
        for number, item in items:
            blocks = list(self._blocks(item))
            if element.name == "ol" and style in _NUMERALS and 0 < number <= len(_NUMERALS[style]):
                yield Block(f"({_NUMERALS[style][number - 1]}) {in_one_line(blocks)}", False)
            else:
                marker = f"{number}. " if element.name == "ol" else "- "
                text = "\n".join(in_paragraphs([block]) for block in blocks)
                lines.append(marker + text.replace("\n", "\n" + " " * len(marker)))
        yield from [Block("\n".join(lines), False)] * bool(lines)

    def _table(self, table: Html) -> Iterator[Block]:
        cells = [list(row.find_all("td", "th")) for row in table.find_all("tr")]
        if any(
            cell.attributes.get(span, "1") != "1"
            for row in cells
            for cell in row
            for span in ("colspan", "rowspan")
        ):
            self.lose(
                "Its table has merged cells, which are now single ones.", "See that the columns line up."
            )
        rows = [
            [in_one_line(list(self._blocks(cell))).replace("|", "\\|") for cell in row]
            for row in cells
            if row
        ]
        if width := max(map(len, rows), default=0):
            lines = [f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows]
            yield Block("\n".join([lines[0], "|---" * width + "|", *lines[1:]]), False)

    def _inline(self, nodes: list[Html | str]) -> str:
        return "".join(
            self._words(node) if isinstance(node, str) else self._phrase(node) for node in _joined(nodes)
        )

    def _phrase(self, element: Html) -> str:
        name, attributes = element.name, element.attributes
        if name == "br":
            return _BREAK
        if name in ("img", "audio", "video"):
            return self._medium(element)
        if name in _FOREIGN:
            self.lose(
                f"It had <{name}> in it, which is left out.", "Put a picture, a link or words in its place."
            )
        if name in (*_FOREIGN, *_UNSEEN):
            return ""
        if name in ("code", "kbd", "tt") and (code := " ".join(self._literal(element.text).split())):
            return f"`` {code} ``" if "`" in code else f"`{code}`"
        if name in ("sup", "sub"):
            return self._words(in_script(element.text, name))
        if name == "u" and element.text.strip():
            self.lose("What was underlined is now in italics.", 'Reword it if it says "underlined".')
        inner = self._inline(element.children)
        if name == "a" and (address := attributes.get("href", "")):
            if re.match("(?i)https?://|mailto:", address):
                return _around(inner, "[", f"]({quote(address, safe='/:?&=#%+,;@~!')})")
            self.lose(
                f"Its link to {address[:60]} is now plain text.", "Give a whole address, if pupils need it."
            )
        return _around(inner, _MARKS[name], _MARKS[name]) if name in _MARKS else inner

    def _medium(self, element: Html) -> str:
        sources = (one.attributes.get("src", "") for one in (element, *element.find_all("source")))
        source = next(filter(None, sources), "").strip()
        description = " ".join((element.attributes.get("alt") or element.attributes.get("title", "")).split())
        if address := self._pictures.address_for(source, self._attached):
            return f"![{escaped(description, self._has_maths)}]({address})"
        name = source.rpartition("/")[2][:60]
        self.lose(
            f'Its picture or recording "{name}" is not in the file, or is of an unknown type.',
            "Add it yourself.",
        )
        return ""

    def _words(self, text: str, keeps_lines: bool = False) -> str:
        text = re.sub(r"[^\S\n]+" if keeps_lines else r"\s+", " ", text)
        pieces, position = [], 0
        for maths in MATHS.finditer(text) if self._has_maths else ():
            tex = " ".join(self._literal(maths[maths.lastindex or 0]).split())
            # A digit straight after the dollar would make it a price.
            space = " " * text[maths.end() : maths.end() + 1].isdecimal()
            pieces += [escaped(text[position : maths.start()], True), f"${tex}${space}" if tex else ""]
            position = maths.end()
        markdown = "".join([*pieces, escaped(text[position:], self._has_maths)])
        return _SLOT.sub(lambda slot: self._slots[int(slot[1])], markdown) if self._slots else markdown

    def _literal(self, text: str) -> str:
        """For code and maths."""
        if _SLOT.search(text):
            raise Unfit(
                "It has a gap or a number of its own within code or maths.",
                "Write it anew, with that outside.",
            )
        return text


class Unfit(Exception):
    """Its arguments are why a whole question cannot be carried over, and what to do."""


def _is_block(element: Html) -> bool:
    own = element.name in _BLOCKS or element.name in _HEADINGS
    holds_one = element.name not in (*_FOREIGN, *_UNSEEN) and any(
        isinstance(child, Html) and _is_block(child) for child in element.children
    )
    return own or holds_one


def _joined(nodes: list[Html | str]) -> list[Html | str]:
    """Editors cut text into spans, and bold text into several bolds, which Markdown would garble."""
    joined: list[Html | str] = []
    for node in map(_as_marks, nodes):
        last = joined[-1] if joined else None
        if isinstance(node, Html) and node.name in ("span", "font"):
            joined[-1:] = _joined([*joined[-1:], *node.children])
        elif isinstance(node, str) and isinstance(last, str):
            joined[-1] = last + node
        elif (
            isinstance(node, Html)
            and isinstance(last, Html)
            and _MARKS.get(node.name, 0) == _MARKS.get(last.name)
        ):
            joined[-1] = Html(last.name, {}, [*last.children, *node.children])
        else:
            joined.append(node)
    return joined


def _as_marks(node: Html | str) -> Html | str:
    """A span whose style makes it bold is a <b>."""
    if isinstance(node, Html) and node.name == "span":
        style = node.attributes.get("style", "")
        for name in (name for name, pattern in _STYLES.items() if re.search(pattern, style)):
            node = Html(name, {}, node.children if node.name == "span" else [node])
    return node


def _around(markdown: str, before: str, after: str) -> str:
    """Line by line, and leaving outside whatever Markdown would not let a mark stand beside."""
    edge = r"\s" if before == "[" else r"\s.,:;!?"

    def wrapped(line: str) -> str:
        lead, words, tail = re.findall(rf"(?s)\A(\s*)(.*?)([{edge}]*)\Z", line)[0]
        return f"{lead}{before}{words}{after}{tail}" if words else line

    return _BREAK.join(map(wrapped, markdown.split(_BREAK)))
