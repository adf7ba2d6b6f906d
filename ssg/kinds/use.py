"""`{use}`: choose the right thing from the inventory."""

from ssg.content import Content, Formula
from ssg.diagnostics import Place, Problem
from ssg.elements.tag_options import read_options
from ssg.kinds.riddle import REPLY
from ssg.model import Variable
from ssg.puzzles.contract import Board, Chosen, Draft, Kind, Response
from ssg.puzzles.filled_text import joined
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.tags import take_tags

_EXAMPLE = """\
{use "What will shift the grate?" item game:crowbar}
{wrong game:key "There is no keyhole."}
{enduse}"""
WRONG = TagEntry(
    "wrong",
    "Gives a reply of its own to a reader who tries the wrong thing.",
    _EXAMPLE,
    leading=(Option("item", "variable", "This is the wrong thing.", bare=True, repeats=True), REPLY),
    inside=("use",),
)


def _read(draft: Draft) -> Board:
    reader = draft.reader
    wrong_tags = take_tags(draft.body, "wrong")
    body = reader.content(draft.body)
    right = draft.options["item"]
    _require_inventory(right, draft.options.place_of("item"))
    replies: list[Content] = []
    reply_to: dict[str, int] = {}

    def add_wrong(item: Variable, place: Place) -> None:
        _require_inventory(item, place)
        _refuse_unshown_reply(item, place, is_right=item == right, has_reply=item.fact in reply_to)
        reply_to[item.fact] = len(replies)

    for tag in wrong_tags:
        with reader.report.catching():
            reply = read_options(reader, tag, WRONG, item=add_wrong)["reply"]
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
        response=Response(names={item.fact: item.label for item in items}),
    )


def _require_inventory(variable: Variable, place: Place) -> None:
    if not variable.inventory:
        message = f"{variable.fact} is not in the inventory, so readers could never choose it."
        cure = f"Declare it in story.yaml as {variable.name}: {{start: false, inventory: true}}."
        raise Problem("use-item", place, message, cure)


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
    "use",
    "The reader chooses the right thing from their inventory.",
    _EXAMPLE,
    _read,
    options=(
        Option(
            "item",
            "variable",
            "This is the thing that works. It must be a variable with `inventory: true`.",
            required=True,
            if_missing="{use} needs the item that solves it.",
        ),
    ),
    tags=(WRONG,),
    needs_prompt_to_be_a_tag=True,
)
