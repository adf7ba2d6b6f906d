"""Real stories with seeded damage. SSG_FUZZ=20 runs twenty times as many; SSG_FUZZ_SEED picks others."""

import os
import random
import re
from functools import cache
from itertools import groupby

from support.manual import PAGES, blocks_of
from support.project import ROOT

SCALE = int(os.environ.get("SSG_FUZZ", "1"))
ODDITIES = [
    *"{}\"“”„\\()[]<>=!*_`|#&:;,.-+/%^'@?~ \t\n\r\0\xa0\u2028\u0301\ufdd0\ufdd1ßİ²٣山😀",
    *("", '""', "0", "-1", "0.5", "1e999", "9" * 16, "9" * 5000, "\n\n", "\n---\n", "\n> ", "\n- ", "\n    "),
    *(
        "game:",
        "{game:x}",
        "{player:name}",
        "<!--",
        "</script>",
        "../",
        "%00",
        "&#0;",
        "&#xD800;",
        "&a ",
        "*a",
    ),
    *("\\ud800", "\\0", "!!int ", "null", "[]", "{}", "DICE(", " not ", " and ", " or ", "![](", "```"),
]
_TOKEN = re.compile(r"\w+|\s|.")


def choosers(count):
    first = int(os.environ.get("SSG_FUZZ_SEED", "0"))
    return (random.Random(f"{first} {index}") for index in range(count * SCALE))


@cache
def stories():
    """The sample stories and the manual's examples, each as text by file name."""
    found = [
        {
            file.relative_to(folder).as_posix(): file.read_bytes().decode(errors="replace")
            for file in sorted(folder.rglob("*.*"))
        }
        for folder in sorted((ROOT / "content").iterdir())
        if folder.is_dir()
    ]
    found += [{file.name: file.read_text("utf-8")} for file in sorted((ROOT / "content").glob("*.md"))]
    for page in PAGES:
        for _, blocks in groupby(blocks_of(page), lambda block: block.heading):
            files = {block.file: block.text for block in blocks if block.file and ".." not in block.file}
            if any(name.endswith(".md") for name in files):
                found.append(files)
    return found


def mutated(text, chooser, donor):
    tokens, spare = _TOKEN.findall(text), _TOKEN.findall(donor) or [""]
    for _ in range(chooser.choice((1, 1, 1, 2, 4))):
        at, start = chooser.randrange(len(tokens) + 1), chooser.randrange(len(spare))
        tokens[at : at + chooser.choice((0, 1, 1, 3))] = chooser.choice(
            (
                [chooser.choice(ODDITIES)],
                [chooser.choice(ODDITIES)],
                spare[start : start + chooser.choice((1, 4, 20))],
                [chooser.choice(tokens or spare)],
                [],
            )
        )
    return "".join(tokens)


def damaged_story(chooser, file_pattern, line_pattern):
    """A story in which one matching line of a matching file is damaged, moved or repeated."""
    targets = _targets(file_pattern, line_pattern)
    files, name, row = chooser.choice(chooser.choice(targets))
    other_files, other_name, other_row = chooser.choice(chooser.choice(targets))
    lines, donor = files[name].split("\n"), other_files[other_name].split("\n")[other_row]
    if chooser.random() < 0.8:
        lines[row] = mutated(lines[row], chooser, donor)
    else:
        line = chooser.choice((donor, lines[row])) if chooser.random() < 0.6 else lines.pop(row)
        lines.insert(chooser.randrange(len(lines) + 1), chooser.choice(("", "", "> ", "- ", "# ")) + line)
    return {**files, name: "\n".join(lines)}


@cache
def _targets(file_pattern, line_pattern):
    """By story, so that a long one is picked no more often than a short one."""
    found = (
        [
            (files, name, row)
            for name in files
            if re.search(file_pattern, name)
            for row, line in enumerate(files[name].split("\n"))
            if re.search(line_pattern, line)
        ]
        for files in stories()
    )
    return list(filter(None, found))
