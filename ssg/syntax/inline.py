"""mistune's inline parser, with footnote marks, maths and East Asian text."""

import re
from collections.abc import MutableMapping
from typing import Any

from mistune import InlineParser, InlineState

from ssg.diagnostics import Problem
from ssg.syntax.east_asian import EAST_ASIAN, with_fillers, without_fillers
from ssg.syntax.footnotes import parse_mark
from ssg.syntax.key_text import with_plain_reading
from ssg.syntax.quick_inline import quick_inline
from ssg.syntax.tags import Token


class StoryInlineParser(InlineParser):
    def __init__(self) -> None:
        super().__init__()
        self.register("maths", "\ufdd2[0-9]+\ufdd2", _parse_maths, start_chars=["\ufdd2"])

    def __call__(self, s: str, env: MutableMapping[str, Any]) -> list[Token]:
        if "|" in s:
            env["has_loose_pipes"] = True
        plain = quick_inline(s, env["scanner"]) or super().__call__(s, env)
        if not s.isascii() and re.search(EAST_ASIAN, s) and (filled := with_fillers(s)) != s:
            return with_plain_reading(without_fillers(super().__call__(filled, env)), plain)
        return plain

    def parse_link(self, m: re.Match[str], state: InlineState) -> int | None:
        if not (state.src.startswith("^", m.end()) and (mark := parse_mark(m.end() - 1, state))):
            return super().parse_link(m, state)
        if m[0] == "![":
            self.process_text("!", state)
        state.append_token(mark[0])
        return mark[1]


def _parse_maths(_inline: InlineParser, match: re.Match[str], state: InlineState) -> int:
    from ssg.syntax.mathml import typeset

    maths = state.env["scanner"].maths[int(match[0][1:-1])]
    try:
        html, text = typeset(maths, state.env["setting"] != "control", state.env["to_mathml"])
        state.append_token({"type": "maths", "raw": text, "html": html})
    except Problem as problem:
        state.append_token({"type": "maths", "raw": maths.text, "fault": problem.diagnostic})
    return match.end()
