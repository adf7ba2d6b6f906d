"""An `{if}` that holds a `{set}` or a `{goto}` is decided once, and `BEFORE` asks what a value was.

Both become what the engine, the proof and the book know already. A `{set}` notes each answer in a variable of
no author's. Commands move out of their `{if}`, and they and its text go by those notes.
"""

import re
from collections.abc import Iterator

from ssg.chapter.reader import ChapterReader, Read
from ssg.content import Formula
from ssg.diagnostics import Place
from ssg.elements.commands import Note, keeps_text, note_for
from ssg.elements.conditional import DIVIDERS, Branch, condition_of
from ssg.elements.conditions import all_of, any_of, or_false
from ssg.model import DECIDED, before_fact
from ssg.syntax.tags import Tag, Token, sections, tag_name, walk
from ssg.syntax.visible import is_blank

_COMMANDS = ("set", "goto")
_ONLY_LOOKS = ("", "style", "after")
"""These tags, and Markdown, hide nothing that stands in them."""
_BEFORE = re.compile(r"\bbefore\s*\(\s*game\s*:\s*([^\s)]+)", re.I)


def notes_of_earlier_values(reader: ChapterReader) -> list[Token]:
    """They come before all else in a chapter."""
    tags = {name: tag for tag in reversed(reader.scanner.tags) for name in _BEFORE.findall(tag.text)}
    return [
        {"type": "earlier_value", "tag": tag, "variable": variable}
        for name, tag in tags.items()
        if (variable := reader.settings.variables.get(name)) and variable.type != "list"
    ]


def with_commands_moved_out(
    reader: ChapterReader, tokens: list[Token], has_turns: bool = True
) -> list[Token]:
    """`has_turns` is false above the fork in an `{if}`, where no command can stand."""
    moved: list[Token] = []
    for token in tokens:
        if any(tag_name(inner) == "fork" for inner in walk([token])):
            if tag_name(token) in ("if", "fork"):
                token["children"] = with_commands_moved_out(
                    reader, token["children"], tag_name(token) == "fork"
                )
            moved.append(token)
            has_turns = True
        elif has_turns and (commands := list(_take_commands(reader, token, []))):
            moved += _in_turn(token, commands)
        else:
            moved.append(token)
            has_turns &= tag_name(token) not in DIVIDERS
    return moved


def _holds_a_command(token: Token) -> bool:
    inner = token.get("children", ()) if tag_name(token) in ("if", *_ONLY_LOOKS) else ()
    return any(tag_name(child) in _COMMANDS or _holds_a_command(child) for child in inner)


def _take_commands(reader: ChapterReader, token: Token, guards: list[Formula]) -> Iterator[Token]:
    """Removes them from an `{if}`, and gives them in written order, among the notes that they go by."""
    if not _holds_a_command(token):
        return
    if tag_name(token) != "if":
        yield from _take_from(reader, token, token["children"], guards + [True] * bool(tag_name(token)))
        return
    first, later = sections(token["children"], *DIVIDERS)
    branches = [(token["tag"], first), *later]
    facts = [
        None if tag.name == "else" else f"{DECIDED}{reader.identity('if', tag.text)}" for tag, _ in branches
    ]
    # Each note takes in the one before it, so a long chain needs no long conditions.
    earlier: list[Formula] = [False, *(["get", fact] if fact else True for fact in facts[:-1])]
    for (tag, _), fact, before in zip(branches, facts, earlier, strict=True):
        yield from [{"type": "decision", "tag": tag, "fact": fact, "earlier": before}] * bool(fact)
    token["notes"] = facts
    for (_, own), fact, before in zip(branches, facts, earlier, strict=True):
        passed: list[Formula] = [["not", before]] * bool(before)
        yield from _take_from(reader, token, own, [*guards, *passed, *[["get", fact]] * bool(fact)])


def _take_from(
    reader: ChapterReader, parent: Token, own: list[Token], guards: list[Formula]
) -> Iterator[Token]:
    for at, child in enumerate(list(own)):
        cut = "notes" in parent and "in_sentence" not in parent and _carries_text(reader, child)
        if guards and tag_name(child) in _COMMANDS:
            parent["children"] = [other for other in parent["children"] if other is not child]
            yield {**child, "guard": all_of(guards)}
        else:
            yield from _take_commands(reader, child, guards)
        if cut and not all(map(is_blank, below := own[at + 1 :])):
            # What stands below a {goto} must not be taken along.
            parent["children"] = [
                other for other in parent["children"] if all(other is not one for one in below)
            ]
            rest = {
                "type": "rest_of_branch",
                "children": below,
                "notes": (),
                "guard": all_of(guards),
                "place": cut,
            }
            yield from _in_turn(rest, list(_take_from(reader, rest, below, guards)))
            return


def _carries_text(reader: ChapterReader, token: Token) -> Place | None:
    """The place of a `{goto}` in it that may take text along."""
    gotos = (one for one in walk([token]) if tag_name(one) == "goto")
    has_forks = any(tag.name == "fork" for tag in reader.scanner.tags)
    return next((one["tag"].place for one in gotos if has_forks or keeps_text(one)), None)


def _in_turn(text: Token, commands: list[Token]) -> list[Token]:
    """A `{goto}` takes along the text above it."""
    first_goto = next((at for at, one in enumerate(commands) if tag_name(one) == "goto"), len(commands))
    return [*commands[:first_goto], *_without_blanks([text]), *commands[first_goto:]]


def _without_blanks(tokens: list[Token]) -> list[Token]:
    """What held only commands leaves no empty paragraph."""
    kept = []
    for token in tokens:
        if "notes" in token or token["type"] == "paragraph" or tag_name(token) in ("style", "after"):
            token["children"] = _without_blanks(token["children"])
            if all(is_blank(child) or tag_name(child) in DIVIDERS for child in token["children"]):
                continue
        kept.append(token)
    return kept


def _read_decision(reader: ChapterReader, token: Token) -> Note:
    tag: Tag = token["tag"]
    condition = False
    with reader.report.catching(), reader.within(tag):
        condition = or_false(condition_of(reader, tag), reader.settings)
    reader.refer("note", token["fact"], tag.place)
    reader.parts.update(("engine/branch", "engine/formula"))
    return note_for(reader, token, token["fact"], any_of([token["earlier"], condition]))


def _read_earlier_value(reader: ChapterReader, token: Token) -> Note:
    variable = token["variable"]
    fact = before_fact(reader.chapter, variable.name)
    reader.refer("note", fact, token["tag"].place)
    has_a_value = ["EXISTS", variable.fact] if variable.start is None else None
    return note_for(reader, token, fact, ["get", variable.fact], has_a_value)


def _read_rest_of_branch(reader: ChapterReader, token: Token) -> Branch:
    slot = reader.slot()
    content = reader.content_inside(slot, token["children"])
    return reader.add(
        Branch(*slot, token["place"], "", token["guard"], None, "passage", content, is_decided=True)
    )


TOKENS: dict[str, Read] = {
    "rest_of_branch": _read_rest_of_branch,
    "decision": _read_decision,
    "earlier_value": _read_earlier_value,
}
