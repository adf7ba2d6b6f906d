"""The manual's lists match the program, and its links lead somewhere."""

import ast
import re
from urllib.parse import unquote, urlsplit

import pytest
from support.labels import labels_in_use
from support.manual import PAGES, blocks_of, documented_findings, headings_of, prose_of
from support.project import ROOT

from ssg.render.labels import known_labels
from ssg.render.theme import BASE

CODE_POSITION = {"error": 0, "warning": 0, "note": 0, "Problem": 0, "Diagnostic": 1}


def codes_in(source):
    """The codes that are reported by name, or that the explorer's findings are told apart by."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in CODE_POSITION:
                candidates = node.args[CODE_POSITION[name] :][:1]
            case ast.Compare(left=ast.Name(id="code")):
                candidates = node.comparators
            case _:
                continue
        for candidate in candidates:
            if isinstance(candidate, ast.Constant) and re.fullmatch("[a-z-]+", str(candidate.value)):
                yield candidate.value


def test_every_diagnostic_code_is_documented():
    used = {code for file in (ROOT / "ssg").rglob("*.py") for code in codes_in(file.read_text("utf-8"))}
    assert {"no-chapters", "unwinnable", "doomed"} <= used
    tabled = re.findall(r"(?m)^\| (`.*?`) \|", prose_of("docs/reference/diagnostics.md"))
    documented = {*re.findall(r"`([\w-]+)`", " ".join(tabled)), *(row[1] for row in documented_findings())}
    assert used - documented == set()


def test_the_list_of_labels_is_exact():
    [listed] = blocks_of("docs/reference/labels.md")
    assert listed.text.splitlines() == known_labels(BASE) == labels_in_use()


def leads_somewhere(page, address):
    target = (ROOT / page).parent / unquote(address.path) if address.path else ROOT / page
    if not (address.fragment and target.suffix == ".md" and target.exists()):
        return target.exists()
    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings_of(target)]
    return address.fragment in anchors


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_lead_somewhere(page):
    prose = re.sub(r"(`+).+?\1", "", prose_of(page))
    links = [urlsplit(link) for link in re.findall(r"\]\(([^)\s]+)", prose)]
    assert [link.geturl() for link in links if not link.scheme and not leads_somewhere(page, link)] == []
