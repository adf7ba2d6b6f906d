"""Code that stands in for a real parser agrees with it."""

import mistune
from mistune.plugins.formatting import strikethrough
from robustness.mutation import choosers

from ssg.syntax.plain_inline import plain_inline

PLAIN = [*"ab1é山  \n.,;:!?()\"“”'’-—&#>$€😀\t\xa0\u2003\u0301\x1c\x85", "&amp;", "&#42;", "http://a.b"]
MARKS = [*"**[]()!_", "**", "](", "![", "](a.md)"]


def prose(chooser):
    def words():
        return "".join(chooser.choices(PLAIN, k=chooser.randrange(3)))

    def piece():
        url = "".join(chooser.choices("a./#_-1", k=chooser.randrange(1, 4)))
        forms = (f"*a{words()}*", f"**a{words()}**", f"*{words()}*", f"[{words()}]({url})", words(), " ")
        return chooser.choice((*forms, " ", chooser.choice(MARKS)))

    return "".join(piece() for _ in range(chooser.randrange(1, 7)))


def test_plain_inline_writes_what_mistune_would():
    markdown = mistune.create_markdown(escape=False, plugins=[strikethrough])
    state, kinds = mistune.BlockState(), set()
    for text in map(prose, choosers(15_000)):
        if tokens := plain_inline(text):
            expected = markdown.renderer(markdown.inline(text, state.env), state)
            assert markdown.renderer(tokens, state) == expected, text
            kinds.update(token["type"] for token in tokens)
    assert kinds == {"text", "emphasis", "strong", "link"}
