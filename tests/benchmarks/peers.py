"""The other tools, each set up with the same prose and a bare layout."""

import re
import shutil
import sys
from pathlib import Path

from corpus import chapter, prose, targets, write_corpus

BARE_MISTUNE = """
import pathlib, mistune
render = mistune.create_markdown(plugins=["table", "strikethrough"])
for file in pathlib.Path("content").glob("*.md"):
    render(file.read_text("utf-8"))
"""
PAGE = "<!doctype html><meta charset=utf-8><title>Story</title><body><main>{}</main></body>"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def mistune(folder, count):
    write_corpus(folder / "content", count, tags=False)
    return [sys.executable, "-c", BARE_MISTUNE]


def hugo(folder, count):
    write_corpus(folder / "content", count, tags=False)
    settings = 'disableKinds = ["taxonomy", "term", "rss", "sitemap", "home", "section"]\n'
    write(folder, {"hugo.toml": settings, "layouts/_default/single.html": PAGE.format("{{ .Content }}")})
    return ["hugo", "--quiet", "--destination", "build"]


def eleventy(folder, count):
    write_corpus(folder / "content", count, tags=False)
    layout = PAGE.format("{{ content }}")
    write(
        folder, {"content/_includes/page.liquid": layout, "content/content.json": '{"layout": "page.liquid"}'}
    )
    return ["eleventy", "--quiet", "--input=content", "--output=build"]


def mkdocs(folder, count):
    write_corpus(folder / "content", count, tags=False)
    settings = "site_name: Story\ndocs_dir: content\nsite_dir: build\nplugins: []\n"
    settings += "theme: {name: null, custom_dir: bare}\n"
    write(folder, {"mkdocs.yml": settings, "bare/main.html": PAGE.format("{{ page.content }}")})
    return ["mkdocs", "build", "--quiet"]


def inkjs(folder, count):
    knots = (
        f"=== c{number} ===\n{re.sub('[*]', '', prose(number))}\n"
        + "".join(f"+ [Go to chapter {to}] -> c{to}\n" for to in targets(number, count))
        for number in range(count)
    )
    write(folder, {"story.ink": "-> c0\n" + "\n".join(knots)})
    return ["inkjs-compiler", "-o", "story.json", "story.ink"]


def ssg(folder, count):
    write_corpus(folder / "content", count)
    return [sys.executable, "-m", "ssg", "build"]


TOOLS = {"mistune": mistune, "ssg": ssg, "hugo": hugo, "eleventy": eleventy, "mkdocs": mkdocs, "inkjs": inkjs}


def set_up(name, root, count):
    """The tool's folder and its command, or None if it is not installed."""
    folder = Path(root) / f"{name}-{count}"
    command = TOOLS[name](folder, count)
    return (folder, command) if shutil.which(command[0]) else None


def edit(folder, number, count, text, tags=True):
    (folder / "content" / f"c{number}.md").write_text(f"{chapter(number, count, tags)}\n{text}\n", "utf-8")
