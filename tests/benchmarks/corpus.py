"""The benchmarks' story: chapters of 400 words with three links each, and a puzzle in every tenth."""

import random
from pathlib import Path

WORDS = [
    "the",
    "a",
    "of",
    "and",
    "to",
    "in",
    "she",
    "he",
    "they",
    "it",
    "was",
    "had",
    "with",
    "that",
    "on",
    "at",
    "by",
    "from",
    "but",
    "not",
    "all",
    "harbour",
    "lantern",
    "keeper",
    "tide",
    "ledger",
    "stair",
    "cellar",
    "window",
    "morning",
    "letter",
    "river",
    "bridge",
    "garden",
    "clock",
    "door",
    "key",
    "chart",
    "rope",
    "bell",
    "winter",
    "island",
    "market",
    "kettle",
    "shadow",
    "engine",
    "orchard",
    "signal",
    "passage",
    "opened",
    "carried",
    "listened",
    "waited",
    "counted",
    "remembered",
    "followed",
    "climbed",
    "folded",
    "watched",
    "answered",
    "turned",
    "old",
    "narrow",
    "quiet",
    "salt",
    "green",
    "distant",
    "broken",
    "careful",
    "sudden",
    "heavy",
    "pale",
    "second",
    "empty",
    "slowly",
    "again",
]


def prose(number):
    """Five paragraphs of 80 words, with some emphasis. The same for a number on every run."""
    chance = random.Random(number)
    paragraphs = []
    for _ in range(5):
        words = chance.choices(WORDS, k=80)
        for marker in ("*", "**"):
            position = chance.randrange(1, 79)
            words[position] = f"{marker}{words[position].strip('*')}{marker}"
        sentences = (" ".join(words[start : start + 16]).capitalize() + "." for start in range(0, 80, 16))
        paragraphs.append(" ".join(sentences))
    return "\n\n".join(paragraphs)


def targets(number, count):
    return [(number + step) % count for step in (1, 7, 31)]


def items(number):
    return [f"Step {word} of chapter {number}." for word in ("one", "two", "three", "four", "five")]


def chapter(number, count, tags=True):
    """With `tags` off, the puzzle's items are a plain list, for tools that have no puzzles."""
    links = "\n".join(f"- [Go to chapter {to}](c{to}.md)" for to in targets(number, count))
    puzzle = ""
    if number % 10 == 0 and tags:
        puzzle = "\n".join(['{order "Put the steps in order"}', *items(number), "{endorder}\n\n"])
    elif number % 10 == 0:
        puzzle = "Put the steps in order\n\n" + "".join(f"1. {item}\n" for item in items(number)) + "\n"
    return f"# Chapter {number}\n\n{prose(number)}\n\n{puzzle}{links}\n"


def write_corpus(folder, count, tags=True):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        (folder / f"c{number}.md").write_text(chapter(number, count, tags), "utf-8")
    return folder
