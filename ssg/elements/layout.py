"""Keeps `{if}` from leaving marks on the prose: a list stays one list, and nothing shows up empty."""

from functools import partial
from itertools import pairwise

from ssg.elements.conditional import DIVIDERS, filled_when, only_conditions
from ssg.syntax.tags import Token, tag_name, written_by
from ssg.syntax.visible import is_blank, plain_text
from ssg.syntax.writer import Writer


def tidy_conditions(writer: Writer, tokens: list[Token]) -> list[Token]:
    _refuse_table_rows(writer, tokens)
    tidied = []
    for token in _join_lists(tokens):
        if token["type"] == "list_item":
            tidied.append(_item(writer, token))
        elif token["type"] in ("paragraph", "heading") and _may_be_empty(token):
            tidied.append(written_by(partial(_write_when_filled, writer, dict(token)), token["children"]))
        else:
            if "children" in token:
                token["children"] = tidy_conditions(writer, token["children"])
            tidied.append(token)
    return tidied


def _refuse_table_rows(writer: Writer, tokens: list[Token]) -> None:
    """A tag ends a table, so the rows after it would be published as text."""
    for table, condition in pairwise(tokens):
        if table["type"] == "table" and tag_name(condition) == "if":
            rows = [block for block in condition["children"] if block["type"] == "paragraph"]
            if plain_text(rows).startswith("|"):
                cure = "Put an {if} inside the cells, or around the whole table."
                writer.report.error(
                    "misplaced-tag", condition["tag"].place, "{if} cannot go around a table's rows.", cure
                )


def _may_be_empty(block: Token) -> bool:
    children = block.get("children", ())
    return any(tag_name(child) == "if" for child in children) and only_conditions(children)


def _write_when_filled(writer: Writer, block: Token, _placeholder: Token) -> str:
    html = writer.html([block])
    return writer.template("elements/filled", when=filled_when(block["children"]), html=html)


def _item(writer: Writer, item: Token) -> Token:
    blocks = [block for block in item["children"] if not is_blank(block)]
    children = tidy_conditions(writer, item["children"])
    may_be_empty = len(blocks) == 1 and tag_name(blocks[0]) == "" and _may_be_empty(blocks[0])

    def write(placeholder: Token) -> str:
        html = writer.html(children)
        branches = placeholder.get("branches", [])
        # The innermost branch is on show only if those around it are.
        when = filled_when(blocks[0]["children"]) if may_be_empty else branches[-1:] or None
        return writer.template("elements/item", when=when, branches=branches, html=html)

    return written_by(write, children)


def _join_lists(tokens: list[Token]) -> list[Token]:
    """Markdown ends a list at each tag. This puts the pieces back together, with the tags inside."""
    joined: list[Token] = []
    for token in tokens:
        lists = _lists_in(token)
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
    if tag_name(token) != "if" or token.get("around_items"):
        return None
    inner = [_lists_in(child) for child in token["children"]]
    return None if None in inner else [one for lists in inner for one in lists or ()]


def _items_of(token: Token) -> list[Token]:
    if token["type"] == "list":
        return list(token["children"])
    if tag_name(token) == "if":
        items = [item for child in token["children"] for item in _items_of(child)]
        return [{**token, "around_items": True, "children": items}]
    return [] if is_blank(token) else [token]
