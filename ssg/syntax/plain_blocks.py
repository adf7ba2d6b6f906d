"""A short cut through mistune's block parser, for a chapter of only headings, paragraphs and short lists.

Like `plain_inline`, it gives the tokens that mistune would, or leaves the whole chapter to mistune.
"""

import re

from ssg.syntax.tags import Token

# A line that opens with one of these can begin no other block. A | could make a table of it.
_LINE = r"""(?:[^\W\d_]|["“'‘(]|\*{1,2}[^\W_]|\[(?=[^\]\n\\]*+\]\())[^\n|]*+"""
_BLOCK = re.compile(
    rf"(?:(?P<paragraph>{_LINE}(?:\n{_LINE})*+)"
    rf"|(?P<list>- {_LINE}(?:\n- {_LINE})*+)(?!\n+- )"
    r"|(?P<level>#{1,6}) (?P<heading>[^\W_][^\n#|]*+)(?<!\s))"
    r"(?:\n\n++|\n?\Z)"
)


def plain_blocks(text: str) -> list[Token] | None:
    """Tokens whose inline text has yet to be parsed. Blank lines, which write nothing, are left out."""
    tokens: list[Token] = []
    position = len(text) - len(text.lstrip("\n"))
    while position < len(text):
        block = _BLOCK.match(text, position)
        if not block:
            return None
        position = block.end()
        if block["paragraph"]:
            tokens.append({"type": "paragraph", "text": block["paragraph"]})
        elif block["list"]:
            items = [
                {"type": "list_item", "children": [{"type": "block_text", "text": line[2:]}]}
                for line in block["list"].split("\n")
            ]
            attrs = {"depth": 0, "ordered": False}
            tokens.append({"type": "list", "children": items, "tight": True, "bullet": "-", "attrs": attrs})
        else:
            tokens.append(
                {"type": "heading", "text": block["heading"], "attrs": {"level": len(block["level"])}}
            )
    return tokens
