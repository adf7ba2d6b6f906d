"""The tokens of `[^1]` and of `[^1]: its note`. mistune's own plugin would take away links of that name."""

import re
from urllib.parse import unquote

from mistune import BlockParser, BlockState, InlineState
from mistune.util import unikey

from ssg.source.discovery import is_chapter_name
from ssg.source.media import media_type

_NAME = r"\[\^(?P<name>[\w.:-]{1,100})\]"
_MARK = re.compile(rf"{_NAME}(?!\([^\s()]*\))(?:(?=\[(?P<link>[^\[\]^]+)\]))?")
_NEW_BLOCK = r" {0,3}(?:\[[^\]\n]+\]:|\{\ufdd0[0-9]+\}[^\S\n]*$|[#>]|[-+*] |[0-9]+[.)] |```|~~~|---|<!--)"
_NOTE = re.compile(
    rf" {{0,3}}{_NAME}:[^\S\n]*+(?P<text>.*+\n(?:(?!{_NEW_BLOCK})[^\S\n]*+\S.*+\n"
    r"|(?:[^\S\n]*+\n)*+(?: {4}|\t).*+\n)*+)",
    re.M,
)
_ONLY_AN_ADDRESS = re.compile(r"""\s*+(?:<([^<>\n]*)>|(\S++))(?:[^\S\n]++["'(].*["')])?[^\S\n]*+$""", re.M)
_ON_THE_WEB = re.compile(r"(?:[a-z][\w+.-]*:)?//|\.\.?/|(?:mailto|tel|data):|#[^\W\d]", re.I)
_INDENT = re.compile(r"^(?: {1,4}|\t)", re.M)


def parse_note(block: BlockParser, start: int, state: BlockState) -> int | None:
    """Where the note that begins here ends, if it is one."""
    note = _NOTE.match(state.src, start)
    if not note or _is_a_link(note["text"]):
        return None
    inner = state.child_state(_INDENT.sub("", note["text"]))
    block.parse(inner, [rule for rule in block.list_rules if rule not in ("ref_link", "fenced_directive")])
    state.append_token({"type": "footnote", "name": note["name"], "children": inner.tokens})
    state.env["footnotes"].add(note["name"].casefold())
    return note.end()


def _is_a_link(text: str) -> bool:
    only = _ONLY_AN_ADDRESS.match(text)
    address = unquote(only[1] or only[2] or "") if only else ""
    return bool(
        _ON_THE_WEB.match(address) or is_chapter_name(address.partition("#")[0]) or media_type(address)
    )


def parse_mark(start: int, state: InlineState) -> tuple[dict[str, object], int] | None:
    """The token of the mark that begins here, and where it ends. A link comes first."""
    mark, links = _MARK.match(state.src, start), state.env["ref_links"]
    if not mark or unikey(f"^{mark['name']}") in links or unikey(mark["link"] or "") in links:
        return None
    token = {"type": "footnote_mark", "raw": mark[0], "name": mark["name"].casefold()}
    return {**token, "known": state.env["footnotes"], "setting": state.env["setting"]}, mark.end()
