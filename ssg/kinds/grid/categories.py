"""A grid's `{category}` tags."""

from typing import NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Content
from ssg.diagnostics import Place, Problem
from ssg.elements.tag_options import read_options
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.options import Quoted
from ssg.syntax.tags import Tag
from ssg.syntax.visible import caseless

FEWEST, MOST = 2, 8
EXAMPLE = """\
{grid "Who rang the bell?"}
{category "Floor" ordered "1" "2" "3"}
{category "Lodger" "Ada" "Ben" "Cy"}
{category "Find" "key" "old map" "ring"}
{clue Ada != [old map] "Ada never saw the map."}
{clue Ben = Ada + 2 "Ben lives two floors above Ada."}
{clue ring = 2 "The ring lay on the middle floor."}
{endgrid}"""
CATEGORY = TagEntry(
    "category",
    "Lists the things of one sort that the reader has to match up with the others.",
    EXAMPLE,
    leading=(
        Option("name", "wording", "This heads its rows and columns.", bare=True, called="a name"),
        Option("ordered", "flag", "Its terms are positions that clues can compare. One category may be."),
        Option(
            "term",
            "wording",
            f"Every category has the same number of these, from {FEWEST} to {MOST}.",
            bare=True,
            repeats=True,
            may_be_empty=True,
            called="a term",
        ),
    ),
    inside=("grid",),
)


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
        raise Problem("grid-category", grid.place, message, f"Write each like this: {CATEGORY.usage}")
    return categories


def _read_category(reader: ChapterReader, tag: Tag, earlier: list[Category]) -> Category:
    terms: list[Term] = []

    def read_name(quoted: Quoted, _place: Place) -> Term:
        return Term(*reader.wording(quoted, "A category's name", links="none"))

    def add_term(quoted: Quoted, _place: Place) -> None:
        term = Term(*reader.keyed_wording(quoted, "A term", links="none"))
        if any(folded(other.text) == folded(term.text) for other in terms):
            raise Problem(
                "grid-category", quoted.place, f'"{term.text}" is listed twice.', "Make the terms differ."
            )
        terms.append(term)

    given = read_options(reader, tag, CATEGORY, name=read_name, term=add_term)
    name, ordered = given["name"], "ordered" in given

    def refuse(message: str, cure: str) -> Problem:
        return Problem("grid-category", tag.place, message, cure)

    if not FEWEST <= len(terms) <= MOST:
        raise refuse(
            f"A category needs {FEWEST} to {MOST} terms, and this has {len(terms)}.",
            f"Write it like this: {CATEGORY.usage}",
        )
    if earlier and len(terms) != len(earlier[0].terms):
        message = f'This has {len(terms)} terms, but "{earlier[0].name.text}" has {len(earlier[0].terms)}.'
        raise refuse(message, "Give every category the same number.")
    if any(folded(other.name.text) == folded(name.text) for other in earlier):
        raise refuse(f'There is already a category "{name.text}".', "Rename one of them.")
    if ordered and any(other.ordered for other in earlier):
        raise refuse("Only one category can be ordered.", 'Remove "ordered" from one of them.')
    return Category(name, ordered, terms)
