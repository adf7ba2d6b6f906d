"""The benchmarks' stories, in chapters of about 400 words with three ways on and a puzzle in every tenth.

With `tags` off, a chapter has the same words in plain Markdown, for tools that have no tags.
"""

import random
from pathlib import Path

VOCABULARY = """
the a of and to in she he they it was had with that on at by from but not all harbour lantern keeper tide
ledger stair cellar window morning letter river bridge garden clock door key chart rope bell winter island
market kettle shadow engine orchard signal passage opened carried listened waited counted remembered
followed climbed folded watched answered turned old narrow quiet salt green distant broken careful sudden
heavy pale second empty slowly again
"""
WORDS = VOCABULARY.split()

SETTINGS = """\
title: The Long Road
start: c0.md
variables:
  coins: 10
  nerve: {type: percent, start: 50, label: Nerve}
  name: {type: text, start: Wren, hidden: true}
  lamp: {type: yesno, start: false, inventory: true, label: A lamp}
"""


def targets(number, count):
    return [(number + step) % count for step in (1, 7, 31)]


def _phrase(chance, length):
    return " ".join(chance.choices(WORDS, k=length)).capitalize()


def _paragraph(chance, length, marks=("*{}*", "**{}**")):
    words = chance.choices(WORDS, k=length)
    for mark, position in zip(marks, chance.sample(range(1, length), len(marks)), strict=True):
        words[position] = mark.format(words[position])
    return " ".join(" ".join(words[start : start + 16]).capitalize() + "." for start in range(0, length, 16))


def _puzzle(number, tags):
    if number % 10:
        return []
    items = [f"Step {word} of chapter {number}." for word in ("one", "two", "three", "four", "five")]
    if tags:
        return ["\n".join(['{order "Put the steps in order"}', *items, "{endorder}"])]
    return ["Put the steps in order", "\n".join(f"1. {item}" for item in items)]


def _links(number, count):
    return "\n".join(f"- [Go to chapter {to}](c{to}.md)" for to in targets(number, count))


def prose_chapter(number, count, tags=True):
    """Paragraphs with emphasis, and links."""
    chance = random.Random(number)
    paragraphs = [_paragraph(chance, 80) for _ in range(5)]
    return (
        "\n\n".join([f"# Chapter {number}", *paragraphs, *_puzzle(number, tags), _links(number, count)])
        + "\n"
    )


def game_chapter(number, count, tags=True):
    """Choices, conditions, values and mixed Markdown."""
    chance = random.Random(number)

    def say(length):
        return _phrase(chance, length)

    def tag(text, otherwise=""):
        return f"{{{text}}}" if tags else otherwise

    price = chance.randint(1, 9)
    first, second, third = targets(number, count)
    choices = [
        f'{{choice "Go to chapter {first}" to c{first}.md set game:coins += {price}}}',
        f'{{choice "Go to chapter {second}" to c{second}.md if game:coins >= {price} else "Too dear."'
        f" set game:coins -= {price} set game:lamp = true}}",
        f'{{choice "Go to chapter {third}" to c{third}.md if game:nerve > {price * 5}}}',
    ]
    blocks = [
        f"# Chapter {number}",
        tag(f"set game:nerve += {price - 5}"),
        _paragraph(chance, 80),
        f"{say(12)}, {tag('game:name', 'Wren')}. You have {tag('game:coins', '10')} coins"
        f"{tag('if game:lamp')} and a *lamp*{tag('else')} and no light{tag('endif')}. {say(16)}.",
        f"## {say(3)}",
        _paragraph(chance, 64, ("*{}*", "**{}**", "`{}`", "~~{}~~", "[{}](https://example.org/notes)")),
        f"- {say(6)}\n  - {say(5)}\n  - *{say(4)}*\n- {say(6)}\n  1. {say(4)}\n  2. {say(4)}",
        tag(f"if game:coins > {price} and game:nerve >= 40"),
        _paragraph(chance, 32),
        tag("else"),
        _paragraph(chance, 32),
        tag("endif"),
        f"> {_paragraph(chance, 32)}\n>\n> {say(8)}.",
        f"### {say(2)}",
        f"| {say(1)} | {say(1)} | Price |\n|---|---|--:|\n"
        + "\n".join(f"| {say(2)} | **{say(1)}** | {chance.randint(1, 99)} |" for _ in range(3)),
        f"```\n{say(5)}\n{say(5)}\n```",
        _paragraph(chance, 48),
        *_puzzle(number, tags),
        "\n".join(choices) if tags else _links(number, count),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


CORPORA = {"game": game_chapter, "prose": prose_chapter}


def write_corpus(folder, count, tags=True, corpus="game"):
    """Writes `count` chapters, which are the same on every run."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if tags and corpus == "game":
        (folder / "story.yaml").write_text(SETTINGS, "utf-8")
    for number in range(count):
        (folder / f"c{number}.md").write_text(CORPORA[corpus](number, count, tags), "utf-8")
    return folder
