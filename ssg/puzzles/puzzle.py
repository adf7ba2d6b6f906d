"""What all puzzles share: the opening tag, its place, its node and the success passage."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from ssg.chapter.reader import ChapterReader, Slot, TagRule
from ssg.content import Assignment, Content, Formula, Node
from ssg.diagnostics import Problem
from ssg.elements.passage import Opener, Passage, read_passage
from ssg.fingerprint import fingerprint
from ssg.model import Json, Trait
from ssg.puzzles.contract import Board, Draft, Kind
from ssg.puzzles.shared_tags import Assumption, read_assumptions, read_hints, read_name, read_notes
from ssg.syntax.formula import read_assignment, read_assignments
from ssg.syntax.options import TagCursor, flag
from ssg.syntax.scanner import A_FORMULA, A_QUOTE
from ssg.syntax.tags import Tag, Token, sections, tag_name, take_tags, walk
from ssg.syntax.visible import comparable, is_blank, visible_text


@dataclass(frozen=True)
class Puzzle(Opener):
    type = "puzzle"

    kind: str
    prompt: Content
    board: Board
    once: bool
    failure: tuple[Assignment, ...]
    """Made on each wrong check."""
    hints: list[Content]
    assumptions: list[Assumption]
    knowable: list[Assumption]
    worksheet: dict[str, str]
    """Its `{note}` tags."""
    unlocks: bool
    """Whether a way on in its passage makes it part of the game."""

    @property
    def template(self) -> str | None:
        return f"kinds/{self.board.template or self.kind}" if self.board.view else None

    def view(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "node": self.index,
            "id": f"ssg-{self.key[:6]}{self.index}",
            "once": self.once,
            "prompt": self.prompt,
            "hints": self.hints,
            "success": self.passage and {"node": self.passage.index, "html": self.passage.html},
            **self.board.view,
        }

    def _rules(self) -> dict[str, Json]:
        results = {"once": self.once or None, "set": self.changes, "fail": self.failure}
        return {
            "kind": self.board.script or self.kind,
            "key": self.key,
            **results,
            "solvable": self.board.solvable,
            "data": self.board.data,
        }

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return self.changes + self.failure

    @property
    def formulas(self) -> list[Formula]:
        tests = (one.condition for one in (*self.assumptions, *self.knowable))
        return [
            *super().formulas,
            *tests,
            self.board.solvable,
            self.board.fallible,
            *(["get", fact] for fact in self.board.values),
        ]


# For a puzzle with a fault, which still has its name and its passage.
_UNREADABLE = Board(data=None, view={}, solution=None, answer=[])


def puzzles_in(nodes: Iterable[Node]) -> list[Puzzle]:
    return [node for node in nodes if isinstance(node, Puzzle)]


def puzzle_tags(kinds: Iterable[Kind]) -> dict[str, TagRule]:
    rules = dict.fromkeys(("hint", "id", "note", "assumes", "success"), TagRule(belongs_in="a puzzle"))
    rules["knowable"] = TagRule(
        belongs_in="a puzzle",
        only_before=rf"{A_FORMULA}|\s+(?:true|false)\s*\}}",
        usage="{knowable game:has_clue}",
    )
    owners: dict[str, list[str]] = defaultdict(list)
    for kind in kinds:
        rules[kind.name] = TagRule(
            partial(_read_puzzle, kind),
            block=True,
            puzzle=True,
            raw_lines=kind.raw_lines,
            has_gaps=kind.has_gaps,
            only_before=A_QUOTE if kind.needs_prompt_to_be_a_tag else "",
            usage=kind.usage if kind.needs_prompt_to_be_a_tag else "",
        )
        for name in kind.tags:
            owners[name].append(f"{{{kind.name}}}")
    return rules | {name: TagRule(belongs_in=" or ".join(names)) for name, names in owners.items()}


def _read_puzzle(kind: Kind, reader: ChapterReader, token: Token) -> Puzzle | Content:
    tag: Tag = token["tag"]
    children: list[Token] = token["children"]
    _check_placement(reader, tag)
    options = _read_options(kind, reader, tag)
    prompt, label, keyed = Content(), "", ""
    if "" in options:
        prompt, label, keyed = reader.keyed_wording(options[""], "The prompt")
    name = read_name(reader, take_tags(children, "id"))
    notes = read_notes(reader, take_tags(children, "note"))
    hints = read_hints(reader, take_tags(children, "hint"))
    assumptions = read_assumptions(reader, take_tags(children, "assumes"))
    knowable = read_assumptions(reader, take_tags(children, "knowable"))
    body, successes = sections(children, "success")
    if kind.body_is_success and not successes:
        passage = [child for child in body if tag_name(child) not in kind.tags]
        if not all(map(is_blank, passage)):
            body = [child for child in body if tag_name(child) in kind.tags]
            successes = [(Tag("success", "{success}", tag.place, len("{success")), passage)]
    if token.get("unclosed"):
        # Its end is unknown, so its own rules would only raise false alarms. Check the rest as prose.
        return reader.content([child for child in body if child["type"] != "line"] + _joined(successes))

    board = _UNREADABLE
    if options or not kind.options:
        with reader.report.catching():
            board = kind.read(Draft(reader, tag, options, body))
    identity = fingerprint(name) if name else reader.result_key(kind.name, keyed)
    slot = reader.slot()
    reader.traits.add(Trait.PUZZLE)
    reader.parts.update(f"kinds/{name or kind.name}" for name in (board.script, board.template))
    puzzle = Puzzle(
        *slot,
        tag.place,
        label,
        key=f"{identity}-{fingerprint(kind.name, board.solution)}",
        changes=options.get("set", ()),
        passage=_read_success(kind, reader, slot, successes),
        kind=kind.name,
        name=name,
        prompt=prompt,
        board=board,
        once="once" in options,
        failure=options.get("fail", ()),
        hints=hints,
        assumptions=assumptions,
        knowable=knowable,
        worksheet=notes,
        unlocks=kind.unlocks,
    )
    return reader.add(puzzle)


def _read_options(kind: Kind, reader: ChapterReader, tag: Tag) -> dict[str, Any]:
    with reader.report.catching():
        cursor = TagCursor(tag, kind.usage)
        results = {"set": partial(_read_result, kind, reader), "fail": partial(_read_failure, kind, reader)}
        options = cursor.options({"": TagCursor.quoted, **kind.options, "once": flag, **results})
        if "" not in options:
            raise Problem(
                "bad-tag", tag.place, f"{tag} needs a prompt in quotes.", f"Write it like this: {kind.usage}"
            )
        return options
    return {}


def _read_result(kind: Kind, reader: ChapterReader, cursor: TagCursor) -> tuple[Assignment, ...]:
    if kind.takes_any_results:
        return read_assignments(reader, cursor)
    assignment = read_assignment(reader, cursor, only_numbers_vary=True)
    if cursor.next.text.lower() == "set":
        cure = "Keep one. A choice or a reveal after the puzzle can change several."
        raise Problem("bad-tag", cursor.place, f"Each result of {cursor.tag} changes one variable.", cure)
    return (assignment,)


def _read_failure(kind: Kind, reader: ChapterReader, cursor: TagCursor) -> tuple[Assignment, ...]:
    cursor.expect("set")
    # A bare `set` after this one is the success assignment, out of order.
    first = read_assignment(reader, cursor, only_numbers_vary=not kind.takes_any_results)
    return (
        (first, *_read_failure(kind, reader, cursor))
        if kind.takes_any_results and cursor.accept("fail")
        else (first,)
    )


def _check_placement(reader: ChapterReader, tag: Tag) -> None:
    for outer, inner in pairwise(reader.open_tags):
        is_puzzle = reader.language.tags[outer.name].puzzle
        if outer.name == "draw" or (is_puzzle and inner.name != "success"):
            cure = "Put it after that puzzle's {success}." if is_puzzle else "Move it below {enddraw}."
            message = f"A puzzle cannot stand inside the {outer} on line {outer.place.line}."
            reader.report.error("misplaced-tag", tag.place, message, cure)


def _joined(successes: list[tuple[Tag, list[Token]]]) -> list[Token]:
    return [token for _, tokens in successes for token in tokens]


def _read_success(
    kind: Kind, reader: ChapterReader, puzzle: Slot, successes: list[tuple[Tag, list[Token]]]
) -> Passage | None:
    if not successes:
        return None
    opener, tokens = successes[0][0], _joined(successes)
    for tag, _ in successes[1:]:
        message = f"This puzzle already has a {{success}} on line {opener.place.line}."
        reader.report.error("duplicate-success", tag.place, message, "Remove this one.")
    with reader.report.catching():
        TagCursor(opener, "{success}").finish()
    tags = [token["tag"] for token in walk(tokens) if "tag" in token]
    if not tags and not comparable(visible_text(tokens)):
        cure = "Write what readers see once they have solved it, or remove {success}."
        reader.report.error("empty-success", opener.place, "The success passage has no visible text.", cure)
    # A block's own dividers, such as {else}, are no further mistakes.
    for tag in () if kind.unlocks else (one for one in tags if reader.language.tags[one.name].read):
        message = f"The success passage of {{{kind.name}}} holds Markdown and links, but no tags."
        reader.report.error("misplaced-tag", tag.place, message, f"Move {tag} below {{end{kind.name}}}.")
    with reader.within(opener):
        return read_passage(reader, puzzle, opener.place, tokens)
