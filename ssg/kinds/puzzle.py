"""What all puzzles share: the opening tag, its place, its node and the success passage."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from ssg.diagnostics import Problem
from ssg.fingerprint import fingerprint
from ssg.kinds.contract import Draft, Kind
from ssg.kinds.shared_tags import read_assumptions, read_hints, read_name, read_notes
from ssg.model import Json
from ssg.syntax.formula import read_assignment
from ssg.syntax.options import TagReader, flag
from ssg.syntax.tags import Tag, TagRule, Token, sections, take_tags, walk
from ssg.syntax.visible import comparable, is_blank, plain_text
from ssg.syntax.writer import Writer


def puzzle_tags(kinds: Iterable[Kind]) -> dict[str, TagRule]:
    rules = dict.fromkeys(("hint", "id", "note", "assumes", "success"), TagRule(belongs_in="a puzzle"))
    for kind in kinds:
        rules[kind.name] = TagRule(
            partial(_write_puzzle, kind), block=True, puzzle=True, raw_lines=kind.raw_lines
        )
        rules.update(dict.fromkeys(kind.tags, TagRule(belongs_in=f"{{{kind.name}}}")))
    return rules


def _write_puzzle(kind: Kind, writer: Writer, token: Token) -> str:
    tag: Tag = token["tag"]
    children: list[Token] = token["children"]
    _check_placement(writer, tag)
    options = _read_options(kind, writer, tag)
    prompt_html, prompt = writer.wording(options[""], "The prompt") if "" in options else (Markup(), "")
    name = read_name(writer, take_tags(children, "id"))
    notes = read_notes(writer, take_tags(children, "note"))
    hints = read_hints(writer, take_tags(children, "hint"))
    assumptions = read_assumptions(writer, take_tags(children, "assumes"))
    body, successes = sections(children, "success")
    if kind.body_is_success and not successes and not all(map(is_blank, body)):
        body, successes = [], [(Tag("success", "{success}", tag.place, len("{success")), body)]
    if token.get("unclosed"):
        # Its end is unknown, so its own rules would only raise false alarms. Check the rest as prose.
        return writer.html([child for child in body if child["type"] != "line"] + _joined(successes))

    puzzle = None
    if options or not kind.options:
        with writer.report.catching():
            puzzle = kind.read(Draft(writer, tag, options, body, name))
    identity = fingerprint(name) if name else writer.identity(kind.name, prompt)
    rules = {
        "kind": kind.name,
        "key": f"{identity}-{fingerprint(kind.name, puzzle and puzzle.solution)}",
        "once": options.get("once"),
        "set": options.get("set"),
        "fail": options.get("fail"),
        "data": puzzle and puzzle.data,
    }
    node = writer.add_node(
        "puzzle",
        tag.place,
        rules,
        prompt,
        name=name,
        worksheet=notes,
        assumes=assumptions,
        hints=len(hints),
        answer=puzzle and puzzle.answer,
        is_sequence=puzzle and puzzle.is_sequence,
        check=puzzle and puzzle.on_paper,
        **(puzzle.notes if puzzle else {}),
    )
    success = _write_success(kind, writer, node, successes)
    writer.parts.update(("parts/puzzle", f"kinds/{kind.name}"))
    if puzzle is None:
        return ""
    shared = {"kind": kind.name, "node": node, "id": f"ssg-{identity}", "once": "once" in options}
    return writer.template(
        f"kinds/{kind.name}", **shared, prompt=prompt_html, hints=hints, success=success, **puzzle.view
    )


def _read_options(kind: Kind, writer: Writer, tag: Tag) -> dict[str, Any]:
    with writer.report.catching():
        reader = TagReader(tag, kind.usage)
        results = {"set": partial(_read_result, writer), "fail": partial(_read_failure, writer)}
        options = reader.options({"": TagReader.quoted, **kind.options, "once": flag, **results})
        if "" not in options:
            raise Problem(
                "bad-tag", tag.place, f"{tag} needs a prompt in quotes.", f"Write it like this: {kind.usage}"
            )
        return options
    return {}


def _read_result(writer: Writer, reader: TagReader) -> list[Json]:
    assignment = read_assignment(writer, reader)
    if reader.next.text.lower() == "set":
        cure = "Keep one. A choice or a reveal after the puzzle can change several."
        raise Problem("bad-tag", reader.place, "Each result of a puzzle changes one variable.", cure)
    return [assignment]


def _read_failure(writer: Writer, reader: TagReader) -> list[Json]:
    reader.expect("set")
    # A `set` after this one is the success assignment, out of order.
    return [read_assignment(writer, reader)]


def _check_placement(writer: Writer, tag: Tag) -> None:
    for outer, inner in pairwise(writer.open_tags):
        is_puzzle = writer.scanner.vocabulary[outer.name].puzzle
        if outer.name == "draw" or (is_puzzle and inner.name != "success"):
            cure = "Put it after that puzzle's {success}." if is_puzzle else "Move it below {enddraw}."
            message = f"A puzzle cannot stand inside the {outer} on line {outer.place.line}."
            writer.report.error("misplaced-tag", tag.place, message, cure)


def _joined(successes: list[tuple[Tag, list[Token]]]) -> list[Token]:
    return [token for _, tokens in successes for token in tokens]


def _write_success(
    kind: Kind, writer: Writer, puzzle: int, successes: list[tuple[Tag, list[Token]]]
) -> dict[str, Any] | None:
    if not successes:
        return None
    opener, tokens = successes[0][0], _joined(successes)
    for tag, _ in successes[1:]:
        message = f"This puzzle already has a {{success}} on line {opener.place.line}."
        writer.report.error("duplicate-success", tag.place, message, "Remove this one.")
    with writer.report.catching():
        TagReader(opener, "{success}").finish()
    tags = [token["tag"] for token in walk(tokens) if token["type"] == "tag"]
    if not tags and not comparable(plain_text(tokens)):
        cure = "Write what readers see once they have solved it, or remove {success}."
        writer.report.error("empty-success", opener.place, "The success passage has no visible text.", cure)
    # A block's own dividers, such as {else}, are no further mistakes.
    for tag in () if kind.unlocks else (one for one in tags if writer.scanner.vocabulary[one.name].write):
        message = f"The success passage of {{{kind.name}}} holds Markdown and links, but no tags."
        writer.report.error("misplaced-tag", tag.place, message, f"Move {tag} below {{end{kind.name}}}.")
    with writer.passage("passage", opener.place, {"of": puzzle}) as node, writer.within(opener):
        return {"node": node, "html": writer.html(tokens)}
