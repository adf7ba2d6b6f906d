"""Keeps `{if}` from leaving marks on the prose: a list stays one list, and nothing shows up empty."""

from itertools import pairwise

from ssg.chapter.reader import ChapterReader, Read
from ssg.content import Content, Element, element
from ssg.elements.conditional import DIVIDERS, filling_branches, only_conditions, read_branches
from ssg.syntax.tags import Token, tag_name
from ssg.syntax.visible import is_blank, visible_text

_HOLDS_ONLY_WORDS = ("paragraph", "heading", "block_text", "table")


@element
class Filled(Element):
    """A paragraph or heading that is only conditions, and so shows only when one of them fills it."""

    when: list[int]
    html: Content

    @property
    def template(self) -> str:
        return "elements/filled"


@element
class Item(Element):
    """An item of a list that may be hidden."""

    when: list[int]
    branches: tuple[int, ...]
    """Those that stand around it within its list, outermost first."""
    html: Content

    @property
    def template(self) -> str:
        return "elements/item"


def tidy_conditions(reader: ChapterReader, tokens: list[Token]) -> list[Token]:
    _refuse_table_rows(reader, tokens)
    tidied = _join_lists(tokens)
    for position, token in enumerate(tidied):
        if token["type"] == "list_item":
            blocks = [block for block in token["children"] if not is_blank(block)]
            token["may_be_empty"] = (
                len(blocks) == 1 and tag_name(blocks[0]) == "" and _may_be_empty(blocks[0])
            )
        if token["type"] in ("paragraph", "heading") and _may_be_empty(token):
            tidied[position] = {"type": "maybe_empty", "children": [token]}
        elif "children" in token and token["type"] not in _HOLDS_ONLY_WORDS:
            token["children"] = tidy_conditions(reader, token["children"])
    return tidied


def _refuse_table_rows(reader: ChapterReader, tokens: list[Token]) -> None:
    """A tag ends a table, so the rows after it would be published as text."""
    for table, condition in pairwise(tokens):
        if table["type"] == "table" and tag_name(condition) == "if":
            rows = [block for block in condition["children"] if block["type"] == "paragraph"]
            if visible_text(rows).startswith("|"):
                cure = "Put an {if} inside the cells, or around the whole table."
                reader.report.error(
                    "misplaced-tag", condition["tag"].place, "{if} cannot go around a table's rows.", cure
                )


def _may_be_empty(block: Token) -> bool:
    children = block.get("children", ())
    return any(tag_name(child) == "if" for child in children) and only_conditions(children)


def _read_maybe_empty(reader: ChapterReader, token: Token) -> Filled:
    content = reader.content(token["children"])
    return Filled(_filling(content), content)


def _filling(content: Content) -> list[int]:
    """The markup around the conditions, such as a paragraph's own, fills nothing."""
    inner = [piece for piece in content if not isinstance(piece, str)]
    if len(inner) == 1 and isinstance(inner[0], Filled):
        return inner[0].when
    return filling_branches(Content(inner)) or []


def _read_item(reader: ChapterReader, token: Token) -> Item | Content:
    content, branches = reader.content(token["children"]), token.get("branches", ())
    if token.get("may_be_empty"):
        return Item(_filling(content), branches, content)
    # The innermost branch is on show only if those around it are.
    return Item([branches[-1]], branches, content) if branches else Content(["<li>", *content, "</li>\n"])


def _read_conditional_items(reader: ChapterReader, token: Token) -> Content:
    def marked(branch: int, items: list[Token]) -> list[Token]:
        return [{**item, "branches": (*token.get("branches", ()), branch)} for item in items]

    return read_branches(reader, token, "items", marked)


def _join_lists(tokens: list[Token]) -> list[Token]:
    """Markdown ends a list at each tag. This puts the pieces back together, with the tags inside."""
    joined: list[Token] = []
    for token in tokens:
        lists = _lists_in(token) if token["type"] in ("list", "tag") else None
        if not lists or len({one["bullet"] for one in lists}) > 1:
            joined.append(token)
            continue
        last = next((earlier for earlier in reversed(joined) if not is_blank(earlier)), {})
        if last.get("type") == "list" and last["bullet"] == lists[0]["bullet"]:
            last["children"] += _items_of(token)
        else:
            joined.append({**lists[0], "children": _items_of(token)})
    return joined


def _lists_in(token: Token) -> list[Token] | None:
    """The lists that make up a token, or None if it holds anything else."""
    if token["type"] == "list":
        return [token]
    if is_blank(token) or tag_name(token) in DIVIDERS:
        return []
    if tag_name(token) != "if":
        return None
    inner = [_lists_in(child) for child in token["children"]]
    return None if None in inner else [one for lists in inner for one in lists or ()]


def _items_of(token: Token) -> list[Token]:
    if token["type"] == "list":
        return list(token["children"])
    if tag_name(token) == "if":
        items = [item for child in token["children"] for item in _items_of(child)]
        return [{**token, "type": "conditional_items", "children": items}]
    return [] if is_blank(token) else [token]


TOKENS: dict[str, Read] = {
    "maybe_empty": _read_maybe_empty,
    "list_item": _read_item,
    "conditional_items": _read_conditional_items,
}
