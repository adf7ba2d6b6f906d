"""`{use}`: choose the right thing from the inventory."""

from ssg.chapter.reader import ChapterReader
from ssg.content import Content, Formula
from ssg.diagnostics import Place, Problem
from ssg.model import Variable
from ssg.puzzles.contract import Board, Chosen, Draft, Kind
from ssg.puzzles.filled_text import joined
from ssg.syntax.formula import read_variable
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import take_tags

_USAGE = '{use "What will shift the grate?" item game:crowbar}'


def _read(draft: Draft) -> Board:
    reader = draft.reader
    wrong_tags = take_tags(draft.body, "wrong")
    body = reader.content(draft.body)
    if "item" not in draft.options:
        message = "{use} needs the item that solves it."
        raise Problem("bad-tag", draft.tag.place, message, f"Write it like this: {_USAGE}")
    right = _read_item(reader, draft.options["item"])
    replies: list[Content] = []
    reply_to: dict[str, int] = {}
    for tag in wrong_tags:
        with reader.report.catching():
            cursor = TagCursor(tag, '{wrong game:key "There is no keyhole."}')
            while True:
                place, item = cursor.place, _read_item(reader, cursor)
                _refuse_unshown_reply(item, place, is_right=item == right, has_reply=item.fact in reply_to)
                reply_to[item.fact] = len(replies)
                if cursor.next.kind in ("quoted", "end"):
                    break
            reply = cursor.quoted("a reply")
            cursor.finish()
            replies.append(reader.wording(reply, "The reply", links="outside")[0])
    items = [variable for variable in reader.settings.variables.values() if variable.inventory]
    return Board(
        data={"item": right.fact, "replies": reply_to},
        view={"body": body, "items": items, "replies": replies},
        solution=right.name,
        answer=[right.label],
        check=Chosen(len(items), [[items.index(right)]]),
        solvable=_is_held(right),
        fallible=joined("or", [_is_held(item) for item in items if item != right]),
    )


def _skip_item(cursor: TagCursor) -> TagCursor:
    """Gives a cursor at the item's name, which only a chapter's reader can look up."""
    at_item = TagCursor(cursor.tag, cursor.usage)
    at_item.move_to(cursor.position)
    if cursor.next.kind == "end":
        raise cursor.expected("a variable")
    cursor.advance()
    if cursor.accept(":"):
        cursor.advance()
    return at_item


def _read_item(reader: ChapterReader, cursor: TagCursor) -> Variable:
    place, variable = cursor.place, read_variable(reader, cursor)
    if not variable.inventory:
        message = f"{variable.fact} is not in the inventory, so readers could never choose it."
        cure = f"Declare it in story.yaml as {variable.name}: {{start: false, inventory: true}}."
        raise Problem("use-item", place, message, cure)
    return variable


def _refuse_unshown_reply(item: Variable, place: Place, is_right: bool, has_reply: bool) -> None:
    if is_right or has_reply:
        fault = "is the right item" if is_right else "has a reply already"
        message = f"{item.fact} {fault}, so this reply would never show."
        raise Problem("use-item", place, message, "Name another item, or remove it.")


def _is_held(item: Variable) -> Formula:
    value: Formula = ["get", item.fact]
    held = value if item.type == "yesno" else [">", value, 0]
    return ["and", ["EXISTS", item.fact], held] if item.start is None else held


KIND = Kind(
    "use", _USAGE, _read, options={"item": _skip_item}, tags=("wrong",), needs_prompt_to_be_a_tag=True
)
