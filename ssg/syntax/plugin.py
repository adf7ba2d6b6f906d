"""The mistune plugin that turns the scanner's placeholders into tokens."""

import re
from functools import cache, lru_cache

from mistune import BlockParser, BlockState, InlineParser, InlineState, Markdown
from mistune.plugins.formatting import strikethrough
from mistune.plugins.table import table, table_in_list, table_in_quote

from ssg import limits
from ssg.diagnostics import Place
from ssg.syntax.footnotes import parse_note
from ssg.syntax.inline import StoryInlineParser
from ssg.syntax.scanner import PLACEHOLDER, TAG_PLACEHOLDER, Scanner
from ssg.syntax.tags import Tag

# mistune lets only a rule of this name end a list.
_TAG_RULE = "fenced_directive"
_TAG_LINE = rf"^ {{0,3}}[^\S\n\t ]*{TAG_PLACEHOLDER}[^\S\n]*$"
_ANY_TAG_LINE = re.compile(rf"^[^\S\n]*({TAG_PLACEHOLDER})[^\S\n]*$", re.M)


@cache
def markdown_parser(raw_html: bool) -> Markdown:
    """A parser that gives tokens. It finds the chapter's scanner in `state.env["scanner"]`."""
    parser = Markdown(
        block=_BlockParser(raw_html),
        inline=StoryInlineParser(),
        plugins=[table, table_in_list, table_in_quote, strikethrough],
    )
    parser.use(story_tags)
    return parser


def story_tags(md: Markdown) -> None:
    md.block.register(_TAG_RULE, _TAG_LINE, _parse_tag_line, before="fenced_code")
    md.block.list_rules.insert(0, _TAG_RULE)
    md.block.block_quote_rules.insert(0, _TAG_RULE)
    md.inline.register("tag", PLACEHOLDER.pattern, _parse_tag_in_sentence, start_chars=["{", "\ufdd1"])


def _parse_tag_in_sentence(_inline: InlineParser, match: re.Match[str], state: InlineState) -> int:
    state.append_token({"type": "tag", "tag": state.env["scanner"].tag_for(match[0]), "in_sentence": True})
    return match.end()


def _parse_tag_line(_block: BlockParser, match: re.Match[str], state: BlockState) -> int:
    scanner: Scanner = state.env["scanner"]
    tag = scanner.tag_for(match[0].strip())
    state.append_token({"type": "tag", "tag": tag})
    rule = scanner.vocabulary.get(tag.name)
    end = match.end() + 1
    return _take_raw_lines(tag, end, state) if rule and rule.holds == "lines" else end


def _take_raw_lines(opener: Tag, start: int, state: BlockState) -> int:
    scanner: Scanner = state.env["scanner"]
    end = _end_of_raw_lines(opener, start, state.src, scanner)
    body = re.sub(
        r"(?ms)^[^\S\n]*<!--.*?(-->|\Z)",
        lambda comment: _drop(comment[0], scanner) if comment[1] else comment[0],
        state.src[start:end],
    )
    for row, line in enumerate(body.split("\n")[:-1], opener.place.line + 1):
        if tag_line := _ANY_TAG_LINE.match(line):
            state.append_token({"type": "tag", "tag": scanner.tag_for(tag_line[1])})
        elif line.strip():
            column = opener.place.column if state.parent else 1
            place = Place(opener.place.file, row, column + len(line) - len(line.lstrip()))
            state.append_token({"type": "line", "raw": line.strip(), "place": place})
    if closer := _ANY_TAG_LINE.match(state.src, end):
        state.append_token({"type": "tag", "tag": scanner.tag_for(closer[1])})
        return closer.end() + 1
    return end


def _end_of_raw_lines(opener: Tag, start: int, text: str, scanner: Scanner) -> int:
    depth = 0
    for line in _ANY_TAG_LINE.finditer(text, start):
        name = scanner.tag_for(line[1]).name
        if not depth and name in ("success", f"end{opener.name}"):
            return line.start()
        depth += (name == opener.name) - (name == f"end{opener.name}")
        if depth > limits.NESTING:
            break
    # Never closed: stop at the first gap, so that the rest of the chapter is still checked as prose.
    gap = re.compile(rf"^[^\S\n]*(?:{TAG_PLACEHOLDER})?[^\S\n]*$", re.M).search(text, start)
    return gap.start() if gap else len(text)


def _drop(comment: str, scanner: Scanner) -> str:
    scanner.restore(comment)
    return "\n" * comment.count("\n")


@lru_cache(maxsize=1)
def _last_comment_end(text: str) -> int:
    """Spares each comment that is never closed a search of the whole text."""
    return text.rfind("-->")


class _BlockParser(BlockParser):
    """Keeps raw HTML and quotations from swallowing a tag on the next line, and finds footnotes."""

    def __init__(self, raw_html: bool) -> None:
        super().__init__()
        self._raw_html = raw_html
        # Quotations end at whatever this rule matches, and have no other way to be told.
        self.specification["block_html"] = f"(?:{self.BLOCK_HTML})|(?:{_TAG_LINE})"

    def parse_block_html(self, m: re.Match[str], state: BlockState) -> int | None:
        return _parse_tag_line(self, m, state) if _ANY_TAG_LINE.match(m[0]) else self.parse_raw_html(m, state)

    def parse_ref_link(self, m: re.Match[str], state: BlockState) -> int | None:
        return parse_note(self, m.start(), state) or super().parse_ref_link(m, state)

    def parse_block_quote(self, m: re.Match[str], state: BlockState) -> int:
        start = len(state.tokens)
        end = super().parse_block_quote(m, state)
        # mistune assumes that whatever ended the quotation made one token, and files it before that.
        if len(state.tokens) - start > 2:
            state.tokens.insert(start, state.tokens.pop(-2))
        return end

    def parse_raw_html(self, m: re.Match[str], state: BlockState) -> int | None:
        if m[0].strip() == "<!--":
            return self._parse_comment(m, state)
        if not self._raw_html:
            return None
        start = state.cursor
        end = super().parse_raw_html(m, state)
        token = state.last_token()
        if end and token["type"] == "block_html" and (tag := _ANY_TAG_LINE.search(state.src, start, end)):
            token["raw"] = state.src[start : tag.start()]
            return tag.start()
        return end

    def _parse_comment(self, opening: re.Match[str], state: BlockState) -> int | None:
        if _last_comment_end(state.src) < opening.end() - 2:
            return None
        close = state.src.find("-->", opening.end() - 2)
        end = state.find_line_end_at(close)
        state.env["scanner"].restore(state.src[opening.start() : close])
        rest = state.src[close + 3 : end]
        state.append_token(
            {"type": "paragraph", "text": rest} if rest.strip() else {"type": "block_html", "raw": ""}
        )
        return end
