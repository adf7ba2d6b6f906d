"""The HTML of ordinary Markdown, which is the same in every medium. mistune writes it."""

import re
from functools import lru_cache
from typing import Any

from mistune import BlockState, HTMLRenderer
from mistune.plugins import formatting, table

from ssg.syntax.tags import Token

_ESCAPED = re.compile('[&<>"]')


class _Renderer(HTMLRenderer):
    strikethrough = formatting.render_strikethrough
    table_head = table.render_table_head
    table_body = table.render_table_body
    table_row = table.render_table_row
    table_cell = table.render_table_cell


# With escape=True mistune would escape entities such as &mdash; twice.
_RENDERER = _Renderer(escape=False)
_NO_STATE = BlockState()


def leaf_markup(token: Token) -> str:
    if token["type"] == "text" and not _ESCAPED.search(token["raw"]):
        return str(token["raw"])
    return _RENDERER.render_token(token, _NO_STATE)


def markup_around(token: Token) -> list[str]:
    """What stands before a token's children, and what stands after them."""
    return _around(token["type"], tuple(token["attrs"].items()) if "attrs" in token else ())


@lru_cache(maxsize=256)
def _around(kind: str, attributes: tuple[tuple[str, Any], ...]) -> list[str]:
    return str(getattr(_RENDERER, kind)("\0", **dict(attributes))).split("\0")
