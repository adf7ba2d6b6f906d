"""How each type of value is read from a tag."""

from collections.abc import Callable
from typing import Any

from ssg.chapter.reader import ChapterReader
from ssg.content import Assignment
from ssg.diagnostics import Problem, suggest
from ssg.elements.areas import read_area
from ssg.elements.number_answers import NumberAnswer, read_number_answer
from ssg.model import Variable
from ssg.syntax.entries import Option, ValueType
from ssg.syntax.formula import read_assignment, read_condition, read_value, read_variable, read_variable_name
from ssg.syntax.options import Quoted, TagCursor
from ssg.syntax.scanner import cure_for_formula


def _quoted(_reader: ChapterReader, cursor: TagCursor, option: Option) -> Quoted:
    return cursor.quoted(option.called or "text")


def _text_or_number(reader: ChapterReader, cursor: TagCursor, option: Option) -> Quoted | str:
    return cursor.advance().text if cursor.next.kind == "number" else _quoted(reader, cursor, option)


def _word(_reader: ChapterReader, cursor: TagCursor, option: Option) -> str:
    if word := cursor.accept(*option.words):
        return word
    raise cursor.expected(option.called or "a word", suggest(cursor.next.text, option.words))


def _id(reader: ChapterReader, cursor: TagCursor, _option: Option) -> str:
    quoted = cursor.quoted("a name")
    if not (name := quoted.literal.strip()):
        raise Problem("empty-text", quoted.place, "This id is empty.", "Write a name between the quotes.")
    reader.refer("puzzle-name", name, quoted.place)
    return name


def _chapter(_reader: ChapterReader, cursor: TagCursor, option: Option) -> str:
    place, start = cursor.place, cursor.next.start
    path = cursor.quoted().text if cursor.next.kind == "quoted" else cursor.match(r"\S+")
    if not path:
        raise cursor.expected("a chapter's file")
    if cursor.word and not _is_later_keyword(cursor, option) and cursor.match(r"[^\"“]*\.(?i:md)\b"):
        whole, name = cursor.tag.text[start : cursor.position], cursor.tag.name
        if option.bare and path.lower() == "to":
            raise Problem("bad-tag", place, f'{cursor.tag} takes no "to".', f"Write {{{name}{whole[2:]}}}.")
        cure = f'Write {{{name} "{whole}"}}.' if option.bare else f'Write {option.name} "{whole}".'
        raise Problem("bad-tag", place, "A path with spaces needs quotes.", cure)
    return path


def _is_later_keyword(cursor: TagCursor, option: Option) -> bool:
    names = [one.name for one in (*cursor.entry.leading, *cursor.entry.options)]
    return cursor.word in names[names.index(option.name) :][1:]


def _markdown_file(_reader: ChapterReader, cursor: TagCursor, _option: Option) -> str:
    return cursor.quoted().text if cursor.next.kind == "quoted" else cursor.match(r"\S(?:.*\S)?") or ""


def _variable_name(reader: ChapterReader, cursor: TagCursor, _option: Option) -> Variable:
    variable = read_variable_name(reader, cursor, cursor.tag.place)
    if cursor.word in ("+", "-", "*", "/"):
        raise cursor.expected("the end of the tag", cure_for_formula(cursor.tag.text))
    return variable


def _plain_assignment(reader: ChapterReader, cursor: TagCursor, option: Option) -> Assignment:
    assignment: Assignment = read_assignment(reader, cursor, only_numbers_vary=True)
    if cursor.word == option.name:
        cure = "Keep one. A choice or a reveal after the puzzle can change several."
        raise Problem("bad-tag", cursor.place, f"Each result of {cursor.tag} changes one variable.", cure)
    return assignment


def _answer(reader: ChapterReader, cursor: TagCursor, _option: Option) -> Quoted | NumberAnswer:
    return cursor.quoted() if cursor.next.kind == "quoted" else read_number_answer(reader, cursor)


VALUE_READERS: dict[ValueType, Callable[[ChapterReader, TagCursor, Option], Any]] = {
    "flag": lambda _reader, _cursor, _option: True,
    "word": _word,
    "number": lambda _reader, cursor, option: cursor.number(option.called or "a number"),
    "text": _quoted,
    "text-or-number": _text_or_number,
    "wording": _quoted,
    "id": _id,
    "file": _quoted,
    "picture": _quoted,
    "chapter": _chapter,
    "markdown-file": _markdown_file,
    "variable": lambda reader, cursor, _option: read_variable(reader, cursor),
    "variable-name": _variable_name,
    "condition": lambda reader, cursor, _option: read_condition(reader, cursor),
    "formula": lambda reader, cursor, _option: read_value(reader, cursor),
    "assignment": lambda reader, cursor, _option: read_assignment(reader, cursor),
    "plain-assignment": _plain_assignment,
    "area": lambda _reader, cursor, _option: read_area(cursor),
    "answer": _answer,
    # Only its grid knows the terms, so the tag's own check reads on from the cursor.
    "logic": lambda _reader, cursor, _option: cursor,
}
