"""Pairs each opening tag with its closer, turning mistune's flat run of tags into a tree."""

import re
from urllib.parse import unquote

from mistune.util import escape_url

from ssg import limits
from ssg.diagnostics import Diagnostic, Problem, Report
from ssg.syntax.scanner import AS_PROSE, PLACEHOLDER, Scanner
from ssg.syntax.tags import Tag, Token, field_value

_TAG_IN_ADDRESS = re.compile("%EF%B7%9[01]")
_MATHS_IN_ADDRESS = re.compile("%EF%B7%92[0-9]+%EF%B7%92")


def nest(tokens: list[Token], scanner: Scanner, report: Report, depth: int = 0) -> list[Token]:
    """An opener and its closer must share a parent, so a block never ends in the middle of another."""
    top: list[Token] = []
    opened: list[Token] = []
    for token in tokens:
        siblings = opened[-1]["children"] if opened else top
        if token["type"] != "tag":
            if token["type"] != "text":
                _nest_within(token, scanner, report, depth + len(opened))
            siblings.append(token)
            continue
        tag: Tag = token["tag"]
        if not _is_usable(token, scanner, report):
            continue
        if tag.name == "player:":
            # Markdown has been parsed by now, so the value cannot become anything but text.
            with report.catching():
                value = field_value(tag.text[tag.options_start : -1].strip(), tag.fields, tag.place)
                siblings.append({"type": "text", "raw": value.replace("&", "&amp;")})
            continue
        if tag.name not in scanner.vocabulary:
            _close(tag, opened, scanner, report)
            continue
        siblings.append(token)
        if scanner.vocabulary[tag.name].holds:
            token["children"] = []
            opened.append(token)
            if depth + len(opened) > limits.NESTING:
                message = f"Tags are nested here past the limit of {limits.NESTING} levels."
                raise Problem("limit", tag.place, message, "Close the earlier ones, or split the chapter.")
    for token in opened:
        _report_unclosed(token, scanner, report)
    return top


def _nest_within(token: Token, scanner: Scanner, report: Report, depth: int) -> None:
    if token["type"] in ("codespan", "block_code"):
        if first := PLACEHOLDER.search(token["raw"]):
            token["first_tag"] = scanner.tag_for(first[0])
        token["raw"] = scanner.restore(token["raw"])
        if info := token.get("attrs", {}).get("info"):
            token["attrs"]["info"] = scanner.restore(info)
    elif token["type"] == "inline_html" and token["raw"].startswith("<!--"):
        scanner.restore(token["raw"])
    elif token["type"] in ("inline_html", "block_html"):
        token["raw"] = scanner.restore_maths(token["raw"])
    elif "children" in token:
        if token["type"] != "image":
            token["children"] = nest(token["children"], scanner, report, depth)
        if token["type"] in ("link", "image"):
            _clear_address(token, scanner)


def _clear_address(token: Token, scanner: Scanner) -> None:
    """Dollars in an address are only dollars. A tag there is reported as lost, and leads nowhere."""
    attrs = token["attrs"]
    if _TAG_IN_ADDRESS.search(attrs["url"]):
        token.update(
            type="block_text", attrs={}, children=[] if token["type"] == "image" else token["children"]
        )
    elif scanner.maths:
        attrs["url"] = _MATHS_IN_ADDRESS.sub(
            lambda found: escape_url(scanner.restore_maths(unquote(found[0]))), attrs["url"]
        )
        attrs["title"] = scanner.restore_maths(attrs.get("title") or "")
        for child in (child for child in token["children"] if child["type"] == "text"):
            child["raw"] = scanner.restore_maths(child["raw"])


def _is_usable(token: Token, scanner: Scanner, report: Report) -> bool:
    tag: Tag = token["tag"]
    tag.seen = True
    rule = scanner.vocabulary.get(tag.name) or scanner.vocabulary.get(tag.name.removeprefix("end"))
    usable = rule is not None and (rule.in_sentence or not token.get("in_sentence"))
    if not usable and not tag.fault:
        cure = f"Move it to its own line, indented by less than four spaces. {AS_PROSE}"
        tag.fault = Diagnostic(
            "error", "misplaced-tag", tag.place, f"{tag} must have a line to itself.", cure
        )
    if tag.fault:
        report.extend([tag.fault])
    return usable


def _close(closer: Tag, opened: list[Token], scanner: Scanner, report: Report) -> None:
    name = closer.name.removeprefix("end")
    if not closer.fault and closer.text[closer.options_start : -1].strip():
        report.error("bad-tag", closer.place, f"{closer} takes no options.", f"Write just {closer}.")
    if not any(token["tag"].name == name for token in opened):
        if not _has_faulty(scanner, name):
            cure = f"Remove it, or open {{{name}}} earlier in the same paragraph, list item or block."
            report.error("unopened-tag", closer.place, f"{closer} has no {{{name}}} to close here.", cure)
        return
    while (inner := opened.pop())["tag"].name != name:
        cure = f"Put {{end{inner['tag'].name}}} before the {closer} on line {closer.place.line}."
        inner["unclosed"] = True
        report.error(
            "unclosed-tag", inner["tag"].place, f"{inner['tag']} is still open when {{{name}}} ends.", cure
        )


def _report_unclosed(token: Token, scanner: Scanner, report: Report) -> None:
    tag: Tag = token["tag"]
    token["unclosed"] = True
    closer = f"end{tag.name}"
    if tag.fault or _has_faulty(scanner, closer):
        return
    if token.get("in_sentence"):
        cure = f"Add {{{closer}}} in the same paragraph. To span paragraphs, give each tag a line to itself."
    else:
        cure = f"Add {{{closer}}} on a line of its own where it ends."
    report.error("unclosed-tag", tag.place, f"{tag} is never closed.", cure)


def _has_faulty(scanner: Scanner, name: str) -> bool:
    """Whether a partner that went missing has been reported already."""
    return any(tag.name == name and tag.fault for tag in scanner.tags)
