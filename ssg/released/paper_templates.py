"""What a theme's copies of the first release's paper templates ask for. The built-in ones use none of it."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from ssg.content import Assignment, Node
from ssg.model import Chapter
from ssg.puzzles.puzzle import Puzzle
from ssg.render.rules import chapter_rules

_NODE_FIELDS = ("type", "label", "index", "inside", "assignments", "test")


def filing_functions(asides: Mapping[int, int]) -> dict[str, Any]:
    """These once added to the book. It now has everything beforehand, so they only give what they gave."""
    return {
        "file_aside": lambda index, _: asides[index],
        "file_hints": lambda *_: "",
        "file_sheet": lambda *_: "",
    }


def section_as_released(chapter: Chapter, title_html: str, html: str) -> SimpleNamespace:
    nodes = list(map(node_as_released, chapter.nodes, chapter_rules(chapter)["nodes"]))
    shared = {name: getattr(chapter, name) for name in ("id", "title", "ending", "ends", "sheet", "place")}
    return SimpleNamespace(**shared, title_html=title_html, html=html, nodes=nodes)


def node_as_released(node: Node, rules: Mapping[str, Any]) -> SimpleNamespace:
    notes = {**node.board.view, "answer": node.board.answer} if isinstance(node, Puzzle) else {}
    shared = {name: getattr(node, name) for name in _NODE_FIELDS}
    return SimpleNamespace(**shared, rules=rules, notes=notes)


def opener_as_released(changes: tuple[Assignment, ...]) -> SimpleNamespace:
    return SimpleNamespace(rules={"set": changes} if changes else {})
