"""Code that stands in for a real parser agrees with it."""

import mistune
from mistune.plugins.formatting import strikethrough
from robustness.mutation import choosers

from ssg.diagnostics import Place
from ssg.language import LANGUAGE
from ssg.syntax.plugin import markdown_parser
from ssg.syntax.quick_inline import quick_inline
from ssg.syntax.scanner import Scanner

PLAIN = [*"ab1é山  \n.,;:!?()\"“”'’-—&#>$€😀\t\xa0\u2003\u0301\x1c\x85", "&amp;", "&#42;", "http://a.b"]
MARKS = [*"**[]()!_~`", "~~", "{game:x}", "{else}", "{game:x}", "{endif}", "**", "](", "![", "](a.md)"]


def prose(chooser):
    def words():
        return "".join(chooser.choices(PLAIN, k=chooser.randrange(3)))

    def piece():
        url = "".join(chooser.choices("a./:#_-1", k=chooser.randrange(1, 4)))
        forms = (f"*a{words()}*", f"**a{words()}**", f"*{words()}*", f"[{words()}]({url})", words(), " ")
        forms += (f"~~a{words()}~~", f"`a{words()}`")
        return chooser.choice((*forms, " ", *chooser.choices(MARKS, k=2)))

    return "".join(piece() for _ in range(chooser.randrange(1, 7)))


def test_quick_inline_writes_what_mistune_would():
    parser, kinds = markdown_parser(raw_html=False).inline, set()
    renderer = mistune.create_markdown(escape=False, plugins=[strikethrough]).renderer
    renderer.register("tag", lambda _: "<tag>")
    for text in map(prose, choosers(20_000)):
        state = mistune.BlockState()
        scanner = state.env["scanner"] = Scanner(LANGUAGE.tags, ["x"], {})
        scanned = scanner.scan(text, Place("start.md"))
        if tokens := quick_inline(scanned, scanner):
            expected = mistune.InlineParser.__call__(parser, scanned, state.env)
            assert renderer(tokens, state) == renderer(expected, state), text
            kinds.update(token["type"] for token in tokens)
    assert kinds == {"text", "emphasis", "strong", "strikethrough", "link", "codespan", "tag"}
