"""What all puzzles share: the opening tag, its place, its node and the success passage."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from ssg.chapter.reader import ChapterReader, Read, Slot
from ssg.content import Assignment, Content, Formula, Node, element
from ssg.elements.passage import Opener, Passage, read_passage
from ssg.elements.tag_options import Given, read_options
from ssg.fingerprint import fingerprint
from ssg.model import Json, Marking, Story, Trait
from ssg.puzzles.contract import Board, Draft, Kind
from ssg.puzzles.questions import question_rules
from ssg.puzzles.shared_tags import (
    SHARED_TAGS,
    SUCCESS,
    Assumption,
    read_assumptions,
    read_hints,
    read_marks,
    read_name,
    read_notes,
)
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.scanner import A_QUOTE
from ssg.syntax.tags import Tag, Token, sections, tag_name, take_tags, walk
from ssg.syntax.visible import comparable, is_blank, visible_text

_PROMPT = Option("prompt", "wording", "This tells the reader what to do.", bare=True, called="a prompt")
_ONCE = Option("once", "flag", "The reader has only one try.")
_RESULTS = (
    Option("set", "assignment", "This changes a variable on the right answer.", repeats=True),
    Option("fail set", "assignment", "This changes a variable on each wrong answer.", repeats=True),
)
_PLAIN_RESULTS = tuple(one._replace(type="plain-assignment", repeats=False) for one in _RESULTS)


@element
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
    marks: float
    marking: Marking | None
    """Its story's."""

    @property
    def identity(self) -> str:
        """The part of its key that outlasts a change to its solution."""
        return self.key.partition("-")[0]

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
            "question": question_rules(self.marking, self.marks, self.label, self.board),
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
            *(doubt.is_sound for doubt in self.board.doubts),
            *(["get", fact] for fact in self.board.values),
        ]


# For a puzzle with a fault, which still has its name and its passage.
_UNREADABLE = Board(data=None, view={}, solution=None, answer=[])


def puzzles_in(nodes: Iterable[Node]) -> list[Puzzle]:
    return [node for node in nodes if isinstance(node, Puzzle)]


def questions_in(story: Story) -> list[Puzzle]:
    """Those with marks, in the story's order. One that is included in several chapters is one question."""
    found: dict[str, Puzzle] = {}
    for puzzle in puzzles_in(story.nodes):
        if puzzle.marking and puzzle.marks:
            found.setdefault(puzzle.identity, puzzle)
    return list(found.values())


def puzzle_tags(kinds: Iterable[Kind]) -> dict[TagEntry, Read | None]:
    tags: dict[TagEntry, Read | None] = dict.fromkeys(SHARED_TAGS)
    for kind in kinds:
        tags[_entry_for(kind)] = partial(_read_puzzle, kind)
        tags |= dict.fromkeys(kind.tags)
    return tags


def _entry_for(kind: Kind) -> TagEntry:
    results = _RESULTS if kind.takes_any_results else _PLAIN_RESULTS
    return TagEntry(
        kind.name,
        kind.help,
        kind.example,
        options=(_PROMPT, *kind.options, _ONCE, *results),
        holds=kind.holds,
        is_puzzle=True,
        only_before=A_QUOTE if kind.needs_prompt_to_be_a_tag else "",
        needs_closer=kind.needs_closer,
    )


def _read_puzzle(kind: Kind, reader: ChapterReader, token: Token) -> Puzzle | Content:
    tag: Tag = token["tag"]
    children: list[Token] = token["children"]
    _check_placement(reader, tag)
    entry = reader.language.tags[kind.name]
    options = Given(tag, entry)
    with reader.report.catching():
        options = read_options(reader, tag, entry)
    prompt, label, keyed = Content(), "", ""
    if options:
        prompt, label, keyed = reader.keyed_wording(options["prompt"], "The prompt")
    name = read_name(reader, take_tags(children, "id"))
    notes = read_notes(reader, take_tags(children, "note"))
    marks = read_marks(reader, take_tags(children, "marks"))
    hints = read_hints(reader, take_tags(children, "hint"))
    assumptions = read_assumptions(reader, take_tags(children, "assumes"))
    knowable = read_assumptions(reader, take_tags(children, "knowable"))
    body, successes = sections(children, "success")
    if kind.body_is_success and not successes:
        own = [one.name for one in kind.tags]
        passage = [child for child in body if tag_name(child) not in own]
        if not all(map(is_blank, passage)):
            body = [child for child in body if tag_name(child) in own]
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
    if (marking := reader.settings.marking) and marking.answers and board.blanks:
        reader.parts.update(("parts/filled-answers", "engine/formula"))
    puzzle = Puzzle(
        *slot,
        tag.place,
        label,
        key=f"{identity}-{fingerprint(kind.name, board.solution)}",
        changes=_changes(kind, options, "set"),
        passage=_read_success(kind, reader, slot, successes),
        kind=kind.name,
        name=name,
        prompt=prompt,
        board=board,
        once="once" in options,
        failure=_changes(kind, options, "fail set"),
        hints=hints,
        assumptions=assumptions,
        knowable=knowable,
        worksheet=notes,
        unlocks=kind.unlocks,
        marks=marks,
        marking=reader.settings.marking,
    )
    return reader.add(puzzle)


def _changes(kind: Kind, options: Given, name: str) -> tuple[Assignment, ...]:
    if name not in options:
        return ()
    return tuple(options[name]) if kind.takes_any_results else (options[name],)


def _check_placement(reader: ChapterReader, tag: Tag) -> None:
    for outer, inner in pairwise(reader.open_tags):
        is_puzzle = reader.language.tags[outer.name].is_puzzle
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
        read_options(reader, opener, SUCCESS)
    tags = [token["tag"] for token in walk(tokens) if "tag" in token]
    if not tags and not comparable(visible_text(tokens)):
        cure = "Write what readers see once they have solved it, or remove {success}."
        reader.report.error("empty-success", opener.place, "The success passage has no visible text.", cure)
    # A block's own dividers, such as {else}, are no further mistakes.
    for tag in () if kind.unlocks else (one for one in tags if one.name in reader.language.readers):
        message = f"The success passage of {{{kind.name}}} holds Markdown and links, but no tags."
        reader.report.error("misplaced-tag", tag.place, message, f"Move {tag} below {{end{kind.name}}}.")
    with reader.within(opener):
        return read_passage(reader, puzzle, opener.place, tokens)
