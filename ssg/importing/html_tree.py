"""HTML, as people and their editors leave it, as a small tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ssg import limits

VOID = frozenset(
    [
        "area",
        "base",
        "br",
        "col",
        "embed",
        "hr",
        "img",
        "input",
        "link",
        "meta",
        "param",
        "source",
        "track",
        "wbr",
    ]
)
# An opening tag closes these, if one is the innermost.
_CLOSES = {
    "li": ("p", "li"),
    "td": ("p", "td", "th"),
    "th": ("p", "td", "th"),
    "tr": ("p", "td", "th", "tr"),
    **dict.fromkeys(("p", "div", "ul", "ol", "table", "pre", "blockquote"), ("p",)),
}


@dataclass
class Html:
    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Html | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        own = (child if isinstance(child, str) else child.text for child in self.children)
        return "\n" if self.name == "br" else "".join(own)

    def find_all(self, *names: str) -> Iterator["Html"]:
        """The outermost of those with these names."""
        for child in self.children:
            if isinstance(child, Html):
                yield from [child] if child.name in names else child.find_all(*names)


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Html("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open[1:] and self.open[-1].name in _CLOSES.get(tag, ()):
            self.open.pop()
        element = Html(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in VOID and len(self.open) < limits.NESTING:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, element in enumerate(self.open) if depth and element.name == tag]
        del self.open[depths[-1] if depths else len(self.open) :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def parse_html(text: str) -> Html:
    builder = _Builder()
    builder.feed(text)
    builder.close()
    return builder.open[0]
