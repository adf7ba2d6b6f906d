"""The tools, each set up with the same prose and a bare layout."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from corpus import CORPORA, targets, write_corpus

BARE_MISTUNE = """
import pathlib, mistune
render = mistune.create_markdown(plugins=["table", "strikethrough"])
for file in pathlib.Path("content").glob("*.md"):
    render(file.read_text("utf-8"))
"""
PAGE = "<!doctype html><meta charset=utf-8><title>Story</title><body><main>{}</main></body>"


class Tool(NamedTuple):
    folder: Path
    build: list[str]
    environment: dict[str, str]
    has_tags: bool

    def forget(self):
        """Makes the next build a cold one."""
        for leftover in ("build", "cache"):
            shutil.rmtree(self.folder / leftover, ignore_errors=True)


class Bench(NamedTuple):
    """One story, and where to set the tools up with it."""

    root: Path
    corpus: str
    count: int
    checkouts: dict[str, Path]
    """The copies of this project to measure, by name."""

    def chapter(self, number, tags):
        return CORPORA[self.corpus](number, self.count, tags)

    def set_up(self, name):
        """None if the tool is not installed."""
        folder = self.root / f"{name}-{self.corpus}-{self.count}"
        is_ours = name in self.checkouts
        write_corpus(folder / "content", self.count, is_ours, self.corpus)
        if is_ours:
            variables = {"PYTHONPATH": str(self.checkouts[name]), "SSG_CACHE": str(folder / "cache")}
            return Tool(folder, [sys.executable, "-m", "ssg", "build"], {**os.environ, **variables}, True)
        command = PEERS[name](folder, self)
        return Tool(folder, command, dict(os.environ), False) if shutil.which(command[0]) else None

    def edit_prose(self, tool, number, words):
        write(tool.folder, {f"content/c{number}.md": f"{self.chapter(number, tool.has_tags)}\n{words}\n"})

    def edit_tag(self, tool, number, words):
        """Changes a choice's words and its effect. Where there are no choices, it changes a link."""
        way = f"[{words}](c1.md)"
        if tool.has_tags:
            effect = f' set game:name = "{words}"' if self.corpus == "game" else ""
            way = f'{{choice "{words}" to c1.md{effect}}}'
        self.edit_prose(tool, number, way)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def mistune(_folder, _bench):
    return [sys.executable, "-c", BARE_MISTUNE]


def hugo(folder, _bench):
    settings = 'disableKinds = ["taxonomy", "term", "rss", "sitemap", "home", "section"]\n'
    settings += "[markup.highlight]\ncodeFences = false\n"
    write(folder, {"hugo.toml": settings, "layouts/_default/single.html": PAGE.format("{{ .Content }}")})
    return ["hugo", "--quiet", "--destination", "build"]


def eleventy(folder, _bench):
    layout = PAGE.format("{{ content }}")
    write(
        folder, {"content/_includes/page.liquid": layout, "content/content.json": '{"layout": "page.liquid"}'}
    )
    return ["eleventy", "--quiet", "--input=content", "--output=build"]


def mkdocs(folder, _bench):
    settings = "site_name: Story\ndocs_dir: content\nsite_dir: build\nplugins: []\n"
    settings += "theme: {name: null, custom_dir: bare}\n"
    write(folder, {"mkdocs.yml": settings, "bare/main.html": PAGE.format("{{ page.content }}")})
    return ["mkdocs", "build", "--quiet"]


def inkjs(folder, bench):
    """ink reads no Markdown, so it gets the bare words, with the game in its own language."""
    is_game = bench.corpus == "game"
    knots = ['VAR coins = 10\nVAR nerve = 50\nVAR name = "Wren"\nVAR lamp = false\n-> c0']
    for number in range(bench.count):
        words = re.sub(r"(?m)^- \[Go to.*\n|\(https:.*?\)|[^\w\s.,]", "", bench.chapter(number, tags=False))
        ways = [f"[Go to chapter {to}]\n-> c{to}" for to in targets(number, bench.count)]
        if is_game:
            words = "~ nerve += 1\n" + words.replace("Wren", "{name}").replace("10 coins", "{coins} coins")
            words = words.replace(" and a lamp and no light", " {lamp:and a lamp|and no light}")
            ways = [
                ways[0].replace("\n", "\n~ coins += 5\n"),
                "{coins >= 5} " + ways[1].replace("\n", "\n~ coins -= 5\n~ lamp = true\n"),
                "{nerve > 25} " + ways[2],
            ]
        knots.append(f"=== c{number} ===\n{words}\n" + "".join(f"+ {way}\n" for way in ways))
    write(folder, {"story.ink": "\n".join(knots)})
    return ["inkjs-compiler", "-o", "story.json", "story.ink"]


PEERS = {"mistune": mistune, "hugo": hugo, "eleventy": eleventy, "mkdocs": mkdocs, "inkjs": inkjs}
