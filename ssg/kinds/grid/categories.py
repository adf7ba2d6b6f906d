"""A grid's `{category}` tags."""

from typing import NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Content
from ssg.diagnostics import Problem
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag
from ssg.syntax.visible import caseless

FEWEST, MOST = 2, 8
_USAGE = '{category "Floor" ordered "1" "2" "3"}'


class Term(NamedTuple):
    html: Content
    text: str
    key_text: str = ""


class Category(NamedTuple):
    name: Term
    ordered: bool
    terms: list[Term]


def folded(text: str) -> str:
    return caseless(text).replace("’", "'")


def read_categories(reader: ChapterReader, grid: Tag, tags: list[Tag]) -> list[Category]:
    categories: list[Category] = []
    reader.report.read_all(tags, lambda tag: categories.append(_read_category(reader, tag, categories)))
    if not FEWEST <= len(categories) <= MOST:
        message = f"A grid needs {FEWEST} to {MOST} categories, and this has {len(categories)}."
        raise Problem("grid-category", grid.place, message, f"Write each like this: {_USAGE}")
    return categories


def _read_category(reader: ChapterReader, tag: Tag, earlier: list[Category]) -> Category:
    cursor = TagCursor(tag, _USAGE)
    name = Term(*reader.wording(cursor.quoted("a name"), "A category's name", links="none"))
    ordered = bool(cursor.accept("ordered"))
    terms: list[Term] = []
    while cursor.next.kind != "end":
        quoted = cursor.quoted("a term")
        term = Term(*reader.keyed_wording(quoted, "A term", links="none"))
        if any(folded(other.text) == folded(term.text) for other in terms):
            raise Problem(
                "grid-category", quoted.place, f'"{term.text}" is listed twice.', "Make the terms differ."
            )
        terms.append(term)

    def refuse(message: str, cure: str) -> Problem:
        return Problem("grid-category", tag.place, message, cure)

    if not FEWEST <= len(terms) <= MOST:
        raise refuse(
            f"A category needs {FEWEST} to {MOST} terms, and this has {len(terms)}.",
            f"Write it like this: {_USAGE}",
        )
    if earlier and len(terms) != len(earlier[0].terms):
        message = f'This has {len(terms)} terms, but "{earlier[0].name.text}" has {len(earlier[0].terms)}.'
        raise refuse(message, "Give every category the same number.")
    if any(folded(other.name.text) == folded(name.text) for other in earlier):
        raise refuse(f'There is already a category "{name.text}".', "Rename one of them.")
    if ordered and any(other.ordered for other in earlier):
        raise refuse("Only one category can be ordered.", 'Remove "ordered" from one of them.')
    return Category(name, ordered, terms)
