"""The short cut for plain chapters never reads one differently from mistune."""

import random

import mistune

from ssg.syntax.plain_blocks import plain_blocks

OPENINGS = ["", "", "", "- ", "- ", "# ", "## ", "* ", "1. ", "> ", "  ", "    ", "\t", "-", "- - ", "\u2003"]
TEXTS = [
    "Rain",
    "é",
    "*wet*",
    "**so**",
    "[a](b.md)",
    "[a]: b",
    "[a",
    "“Oh”",
    "===",
    "---",
    "a | b",
    "a #",
    "```",
    "<p>",
    "7",
    "",
]
ENDINGS = [
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "\n\n",
    "\n\n\n",
    "  \n",
    " \n\n",
    "\n \n",
    "\\\n",
    "\x0b\n",
    "\u2028",
    "",
]


def test_it_gives_the_html_that_mistune_does():
    markdown = mistune.create_markdown(plugins=["table"])
    chance = random.Random(1)
    accepted = set()
    for _ in range(60_000):
        lines = range(chance.randint(1, 4))
        text = "".join(chance.choice(pieces) for _ in lines for pieces in (OPENINGS, TEXTS, ENDINGS))
        if blocks := plain_blocks(text):
            accepted.update((token["type"], len(blocks) > 1) for token in blocks)
            state = mistune.BlockState()
            state.tokens = blocks
            assert markdown.render_state(state) == markdown(text), repr(text)
    assert len(accepted) == 6
