"""Every Markdown example builds, given its page's variables and the files that it points to."""

import re
from pathlib import PurePosixPath

import pytest
from support.manual import PAGES, blocks_of, documented_findings, files_under
from support.photos import saved, scenery
from support.samples import picture, silence

FAULTY = {("docs/reference/findings.md", heading) for heading, _, _ in documented_findings()}
TARGET = re.compile(
    r'(?:\]\(|\b(?:go)?to |\b(?:on|scene|sound) "|include |(?:notebook|examine|sound): )'
    r'([\w./-]+\.\w+)(?:#([\w-]+))?(?=[\s)}"])'
)
MEDIA = {".svg": picture(), **dict.fromkeys((".mp3", ".ogg", ".wav"), silence())}


def examples():
    for page in PAGES:
        blocks = [block for block in blocks_of(page) if (page, block.heading) not in FAULTY]
        variables = [b.text for b in blocks if b.language == "yaml" and re.search("(?m)^variables:", b.text)]
        settings = {"story.yaml": variables[0]} if variables else {}
        for block in blocks:
            if block.language == "markdown" and not block.file:
                yield pytest.param({**settings, "start.md": block.text}, id=f"{page}:{block.line}")
        named = [block for block in blocks if block.file]
        if named and len({block.file for block in named}) == len(named):
            yield pytest.param({**settings, **{block.file: block.text for block in named}}, id=page)
            continue
        # A name that comes twice means that the page has several stories.
        for heading in dict.fromkeys(block.heading for block in named):
            yield pytest.param({**settings, **files_under(page, heading)}, id=f"{page}:{heading}")


def stubs_for(files):
    stubs = {}
    for name, text in files.items():
        for target, anchor in TARGET.findall(text):
            path = PurePosixPath(name).parent / target
            if path.suffix == ".md":
                heading = f"\n## {anchor.replace('-', ' ')}\n" if anchor else ""
                stubs[str(path)] = stubs.get(str(path), "A chapter.\n") + heading
            else:
                stubs[str(path)] = MEDIA.get(path.suffix) or saved(scenery((30, 20), len(stubs)))
    if any('("library")' in text for text in files.values()):
        stubs.setdefault("library.md", "A chapter that a condition asks about.\n")
    return stubs


EXAMPLES = list(examples())
assert EXAMPLES


@pytest.mark.parametrize("files", EXAMPLES)
def test_the_example_builds(project, files):
    project.build({**stubs_for(files), **files})


def test_the_example_for_python_runs():
    [example] = blocks_of("docs/programmers/api.md")
    assert "assert" in example.text
    exec(example.text, {})
