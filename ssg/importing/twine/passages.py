"""The passages of a published page, an archive or a Twee file."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ssg import limits
from ssg.diagnostics import Place, Problem
from ssg.importing.html_tree import parse_html

_ATTRIBUTES = r"""(?:"[^"]*+"|'[^']*+'|[^"'>])*+"""
# An engine's own script mentions the element too, but never with a name and a start or a format.
_STORY = re.compile(rf"<tw-storydata\s(?=[^<>]*\b(?:ifid|startnode)=[\"'][\w-]*[\"']){_ATTRIBUTES}>", re.I)
_PART = re.compile(rf"<(tw-passagedata|style|script)\b{_ATTRIBUTES}>|</tw-storydata>", re.I)
_TWEE_HEADER = re.compile(r"^::(?P<name>(?:\\.|[^\\\[{\n])*+)(?:\[(?P<tags>[^\]\n]*)\])?.*\n?", re.M)
_AGAIN = "Publish it to a file again from Twine."


class Passage(NamedTuple):
    name: str
    tags: tuple[str, ...]
    text: str


class Twine(NamedTuple):
    title: str
    ifid: str
    format: str
    """`harlowe` or `sugarcube`."""
    version: str
    start: str
    passages: list[Passage]
    """With its stylesheets and its scripts, which are tagged so."""
    others: tuple[str, ...] = ()
    """The titles of any further stories in the file."""


def is_twine(text: str, file: str) -> bool:
    """A question of GIFT has its title between two pairs of colons."""
    if (
        "<tw-storydata" in text
        or re.search(r'id="store-?[aA]rea"', text)
        or file.lower().endswith((".twee", ".tw"))
    ):
        return True
    first = re.search(r"(?m)^::.*", text)
    return bool(first and "::" not in first[0][2:])


def read_twine(text: str, file: str) -> Twine:
    stories = list(_STORY.finditer(text))
    if stories:
        story = _from_html(text, stories, file)
    elif re.search(r'id="store-?[aA]rea"', text):
        raise _refusal(file, "This story was made with Twine 1.", "Export its Twee source, and import that.")
    elif re.match(r"\s*<", text):
        raise _refusal(file, "This page is cut short, or holds no Twine story.", _AGAIN)
    else:
        story = _from_twee(text, file)
    if story.format not in ("harlowe", "sugarcube"):
        message = f"This story is in the format {story.format.title()}."
        raise _refusal(file, message, "Only Harlowe and SugarCube can be imported.")
    if len(story.passages) > limits.IMPORTED_PASSAGES:
        message = f"This story is over the limit of {limits.IMPORTED_PASSAGES:,} passages."
        raise Problem("limit", Place(file), message, "Split it in Twine.")
    if all(one.name != story.start or {"script", "stylesheet"} & {*one.tags} for one in story.passages):
        raise _refusal(file, "This story has no passage to start from.", "Choose one, or call one Start.")
    return story


def _refusal(file: str, message: str, cure: str) -> Problem:
    return Problem("bad-import", Place(file), message, cure)


def _attributes_of(tag: str) -> dict[str, str]:
    [element] = (one for one in parse_html(tag).children if not isinstance(one, str))
    return element.attributes


def _from_html(text: str, stories: list[re.Match[str]], file: str) -> Twine:
    about, *others = (_attributes_of(story[0]) for story in stories)
    passages, start = [], ""
    for kind, own, body in _parts_of(text, stories[0].end(), file):
        if kind == "tw-passagedata":
            passages.append(
                Passage(own.get("name", ""), tuple(own.get("tags", "").split()), html.unescape(body))
            )
            start = passages[-1].name if own.get("pid") == about.get("startnode") else start
        elif body.strip():
            passages.append(Passage(f"Story {kind}", ("script" if kind == "script" else "stylesheet",), body))
    return Twine(
        about.get("name", ""),
        about.get("ifid", ""),
        _format_of(about.get("format", ""), passages),
        about.get("format-version", ""),
        start or "Start",
        passages,
        tuple(one.get("name", "") for one in others),
    )


def _parts_of(text: str, position: int, file: str) -> Iterator[tuple[str, dict[str, str], str]]:
    while (part := _PART.search(text, position)) and part[1]:
        if not (end := re.compile(f"</{part[1]}>", re.I).search(text, part.end())):
            break
        yield part[1].lower(), _attributes_of(part[0]), text[part.end() : end.start()]
        position = end.end()
    if not part or part[1]:
        raise _refusal(file, "This file is cut short.", _AGAIN)


def _from_twee(text: str, file: str) -> Twine:
    headers = list(_TWEE_HEADER.finditer(text))
    if not headers:
        raise _refusal(
            file, "This file has no passages.", "In Twee, each begins with a line such as :: Start."
        )
    ends = [*(header.start() for header in headers[1:]), len(text)]
    passages = [
        Passage(
            re.sub(r"\\(.)", r"\1", header["name"]).strip(),
            tuple((header["tags"] or "").split()),
            re.sub(r"(?m)^\\(?=::)", "", text[header.end() : end]).rstrip(),
        )
        for header, end in zip(headers, ends, strict=True)
    ]
    special = {one.name: one.text.strip() for one in passages if one.name in ("StoryTitle", "StoryData")}
    about = None
    with suppress(ValueError, RecursionError):
        about = json.loads(special.get("StoryData") or "{}")
    if not isinstance(about, dict):
        raise _refusal(file, "Its StoryData is damaged or cut short.", "Export it again from Twine.")
    ifid, name, version, start = (
        str(about.get(key) or "") for key in ("ifid", "format", "format-version", "start")
    )
    passages = [one for one in passages if one.name not in special]
    return Twine(
        special.get("StoryTitle", ""), ifid, _format_of(name, passages), version, start or "Start", passages
    )


def _format_of(name: str, passages: list[Passage]) -> str:
    """Without a name it is SugarCube, as for Tweego, unless it has only Harlowe's macros."""
    if name:
        return re.split(r"[^a-z]", name.lower())[0] or name
    prose = "\n".join(one.text for one in passages if not {"script", "stylesheet"} & {*one.tags})
    return (
        "harlowe" if "<<" not in prose and re.search(r"\([a-z-]+: ?(bind )?[$\"'\d]", prose) else "sugarcube"
    )
