"""Writing a small puzzle, and reading a built page."""

import html
import re

ITEMS = ("Sow", "Water", "Reap")


def order(*lines, tag='{order "Farm"}'):
    """A puzzle whose tag is on line 1 and whose body begins on line 2."""
    return "\n".join([tag, *(lines or ITEMS), "{endorder}", ""])


def chapters(page):
    """Each chapter's markup by its id, in the page's order."""
    found = re.findall(r'<article[^>]* data-chapter="([^"]*)">(.*?)</article>', page, re.S)
    return {html.unescape(name): body for name, body in found}


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def parts(page, name):
    """The text of each puzzle part of this name."""
    return [
        text(body) for _, body in re.findall(rf'<(\w+)[^<>]* data-part="{name}"[^>]*>(.*?)</\1>', page, re.S)
    ]


def puzzle_keys(page):
    keys = re.findall(r'"key":"([\w-]+)"', page)
    assert keys
    return keys


def snapshot(folder):
    """Everything below a folder: a file's bytes, or None for a folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }
