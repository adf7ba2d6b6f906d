"""Puts an obstacle into words, which must be true of every copy of the tag that they point at."""

from ssg.check.barriers import Barred, barrier_of, spots_over
from ssg.check.causes import Causes
from ssg.check.early_sets import set_below
from ssg.check.needs import alternatives
from ssg.check.reasons import Reason, Reasons, literal
from ssg.check.setters import Position, Setter, asked_about
from ssg.check.ways_back import LeftBehind, sources_cut_off
from ssg.content import Formula, Json, Link, Node, facts_read
from ssg.diagnostics import Cause
from ssg.elements.bookkeeping import Tally, Timeout, Watch
from ssg.elements.choice import Choice
from ssg.elements.commands import Goto, Note
from ssg.elements.conditional import Branch
from ssg.elements.fork import Fork, ForkingBranch, ForkOption
from ssg.elements.passage import Passage
from ssg.elements.reveal import Reveal
from ssg.elements.scene import Exit, Spot
from ssg.model import DECIDED
from ssg.puzzles.puzzle import Puzzle

_CORRECT_IT = "Correct its condition or what sets the values in it, or remove it."
_MOST_NAMES = 4


def noun_for(node: Node) -> str:
    """An option of a fork and a spot count as choices."""
    return (
        "choice" if isinstance(node, Choice | Spot) else "branch" if isinstance(node, Branch) else node.type
    )


class Explanations:
    def __init__(self, causes: Causes) -> None:
        self._causes, self._story = causes, causes.story
        self._known: dict[Position, Cause] = {}

    def of(self, position: Position) -> Cause:
        if position not in self._known:
            self._known[position] = self._explain(*position)
        return self._known[position]

    def of_left_behind(self, lost: LeftBehind, chapter: str, value: Json) -> Cause:
        """`value` is the one that a reader who is stuck in `chapter` has."""
        held = "has no value" if value is None else f"is {literal(value)}"
        message = (
            f"This stays shut for a reader who gets stuck in “{chapter}” while {lost.fact} {held}. "
            f"They have no way to {_listed(lost.sources, 'or')}, where that could change."
        )
        cure = "Add or correct a way back, or keep readers from going on too soon."
        return Cause(lost.door.place, message, cure)

    def _explain(self, id: str, index: int | None) -> Cause:
        if index is None:
            cure = "Lead to it, or begin its name with _ to leave it out."
            return Cause(self._story.chapters[id].start, "No route reaches this chapter.", cure)
        causes, node = self._causes, self._causes.nodes[id][index]
        if isinstance(node, Watch):
            return self._in_order(self._unused(node, "This rule never moves a reader", node.test))
        if isinstance(node, Timeout):
            return Cause(node.place, "The timer never moves a reader.", "Give it a chapter to run in.")
        if isinstance(node, Branch) and node.is_decided and causes.is_blocked((id, index)):
            return self._unused(node, "No route ever shows this branch", node.as_written)
        copies = self._copies_that_count(id, node)
        is_alike = all(self._is_alike((id, index), copy) for copy in copies)
        if causes.is_blocked((id, index)):
            cause = self._blocked(id, node, copies if is_alike else [(id, index)])
        else:
            cause = self._unseen(id, node)
        if is_alike:
            self._known |= dict.fromkeys(copies, cause)
            return cause
        here = [at for chapter, at in causes.copies_of(node) if chapter == id]
        which = f" (time {here.index(index) + 1} of {len(here)})" * (len(here) > 1)
        return _limited(f"Where “{id}” includes it{which}", cause)

    def _in_order(self, cause: Cause) -> Cause:
        """A chapter counts as unreached even if a reader who skips about could be sent there."""
        settings = self._story.settings
        can_skip = self._story.linear and settings.undo and not settings.variables
        return _limited("Without Previous or Contents", cause) if can_skip else cause

    def _copies_that_count(self, id: str, node: Node) -> list[tuple[str, int]]:
        """Its tag's, but for those that something else keeps readers from."""
        causes = self._causes
        return [
            copy
            for copy in causes.copies_of(node)
            if copy == (id, node.index) or causes.is_seen(*copy) or causes.obstacle_to(copy) in (None, copy)
        ]

    def _is_alike(self, one: tuple[str, int], other: tuple[str, int]) -> bool:
        """Whether what is said of one copy is true of the other."""
        causes, blockers = self._causes, self._causes.blockers
        if one in blockers:
            return other in blockers and blockers[one][:3] == blockers[other][:3]
        return one == other or not (causes.is_seen(*one) or causes.is_seen(*other))

    def _blocked(self, id: str, node: Node, copies: list[tuple[str, int]]) -> Cause:
        causes = self._causes
        first, *rest = (causes.blockers[copy] for copy in copies)
        values = {
            fact: list(dict.fromkeys(value for one in (first, *rest) for value in one.values[fact]))
            for fact in first.values
            if all(fact in one.values for one in rest)
        }

        def is_behind(setter: Setter) -> bool:
            return bool(causes.obstacle_to_setter(setter)) and causes.root_of(setter.position) in copies

        reasons = Reasons(self._story, causes.setters, id, first._replace(values=values), is_behind)
        reason = self._barred(node, copies, first.barred, reasons) if first.barred else reasons.together()
        message = f"{_fault(node, bool(first.barred))}, because {reason.clause}.{reason.aside}"
        if reason.names_setters:
            return Cause(node.place, message, reason.cure)
        helping = [one for part in alternatives(first.term) for one in causes.setters.helping(part)]
        cure = reason.cure
        if sources := sources_cut_off(causes, helping, {chapter for chapter, _ in copies}):
            message += f" No way leads here from {_listed(sources, 'or')}, where that could change."
            cure = cure if first.barred else "Add or correct a way from there, or correct the condition."
        cause = Cause(node.place, message, cure + self._hint(id, node, helping))
        return self._with_set_below(cause, id, node, first.term)

    def _barred(self, node: Node, copies: list[tuple[str, int]], barred: Barred, reasons: Reasons) -> Reason:
        """Names the barrier, and then what keeps it there."""
        causes, barrier, aside = self._causes, barrier_of(node), ""
        if isinstance(node, Exit | Spot):
            covers = [
                one.label
                for id, index in copies
                for one in spots_over(index, causes.nodes[id])
                if causes.is_seen(id, one.index)
            ]
            aside = f" It lies under {_listed(covers, 'and')}." if covers else ""
        if barred == "otherwise":
            return Reason(barrier.otherwise, barrier.cure, aside)
        if why := reasons.if_known():
            aside += f" That is because {why.clause}.{why.aside}"
        return Reason(barrier.always, barrier.cure, aside, bool(why and why.names_setters))

    def _hint(self, chapter: str, blocked: Node, helping: list[Setter]) -> str:
        """Names a set that might have helped, though nothing proves that it is the slip."""
        causes = self._causes
        for setter in helping:
            id, index = setter.position
            if (
                index is None
                or setter.value is None
                or isinstance(node := causes.nodes[id][index], Tally | Note)
            ):
                continue
            if all(causes.obstacle_to_setter(setter._replace(position=at)) for at in causes.copies_of(node)):
                return f" The set at {self._story.where(node.place)} might help, but never happens."
            stays = isinstance(node, ForkOption) and not node.to
            if stays and id == chapter and blocked.index < (node.inside or 0):
                where = self._story.where(node.place)
                return f" The option at {where} might help, but a pick changes nothing above its fork."
        return ""

    def _unseen(self, id: str, node: Node) -> Cause:
        causes = self._causes
        is_seen = causes.is_seen(id, node.index)
        if isinstance(node, Passage):
            owner = causes.nodes[id][node.of]
            cure = "See that readers can take its step, and that the step does not hide it."
            return Cause(owner.place, f"No route ever shows the passage of “{owner.label}”.", cure)
        if isinstance(node, Fork):
            cure = "Give it an option that does not lead away, or remove what follows it."
            return Cause(node.place, "No route gets past this fork.", cure)
        if isinstance(node, Goto):
            if not is_seen:
                return self._in_order(self._unused(node, "No route ever takes this {goto}", node.test))
            if causes.stops_at(id, node.index):
                cure = "Give it a condition that is sometimes false, or move the text."
                return Cause(node.place, "No route gets past this {goto}.", cure)
            return self._in_order(Cause(node.place, "No route ever takes this {goto}.", _CORRECT_IT))
        if isinstance(node, Link) and node.is_next:
            cure = "Look at this chapter's puzzles, and at what the next one sets."
            return self._in_order(
                Cause(node.place, "No reader can go on from this chapter to the next.", cure)
            )
        if is_seen or isinstance(node, Link):
            cure = "Look at what it sets, and at the puzzles that it waits for."
            return self._in_order(Cause(node.place, f"No reader can ever take “{node.label}”.", cure))
        message = f"No route ever shows this {noun_for(node)}."
        if node.inside is not None and not causes.is_seen(id, node.inside):
            cure = "What stands around it never shows either, so look at what leads there."
            return Cause(node.place, message, cure)
        return self._with_set_below(Cause(node.place, message, _CORRECT_IT), id, node, None)

    def _unused(self, node: Node, fault: str, condition: Formula | None) -> Cause:
        """For a rule, a `{goto}` or a decided branch, of whose condition the explorer says nothing."""
        setters = self._causes.setters
        parts = [] if condition is None else list(alternatives(condition))
        is_plain = parts and all(setters.fails_at_the_start(part) for part in parts)
        if any(fact.startswith(DECIDED) for fact in facts_read(condition)):
            cure = "Look at the {if} around it, which is decided once, when the reader gets there."
            return Cause(node.place, f"{fault}.", cure)
        if not is_plain or setters.of(condition):
            return Cause(node.place, f"{fault}.", _CORRECT_IT)
        names = " or ".join(name for _, name in asked_about(condition))
        return Cause(node.place, f"{fault}, because nothing sets {names}.", f"Set {names}, or remove this.")

    def _with_set_below(self, cause: Cause, id: str, node: Node, condition: Formula | None) -> Cause:
        """`condition` is the part of the node's own that never holds."""
        causes = self._causes
        if not isinstance(node, Branch | Choice) or isinstance(node, ForkOption | ForkingBranch):
            return cause
        change = set_below(node, condition, causes.nodes[id])
        if not change or causes.obstacle_to((id, change.index)):
            return cause
        if condition and causes.setters.only_helps(change.change, condition):
            return cause
        where, fact = self._story.where(change.place), change.changed[0]
        does = f"changes {fact}" if change.test is None else f"has its turn to change {fact}"
        message = f"The {{set}} below it ({where}) {does} before any of this text shows."
        cure = f"To test the earlier value, move the {{set}} into the {{if}}, or ask about BEFORE({fact})."
        return Cause(cause.place, f"{cause.message} {message}", cure)


def _listed(names: list[str], last_word: str) -> str:
    quoted = [f"“{name}”" for name in dict.fromkeys(names)]
    if len(quoted) > _MOST_NAMES:
        quoted[_MOST_NAMES - 1 :] = [f"{len(quoted) - _MOST_NAMES + 1} others"]
    return f" {last_word} ".join(filter(None, (", ".join(quoted[:-1]), quoted[-1])))


def _limited(scope: str, cause: Cause) -> Cause:
    return cause._replace(message=f"{scope}, {cause.message[0].lower()}{cause.message[1:]}")


def _fault(node: Node, is_barred: bool) -> str:
    if isinstance(node, Puzzle):
        return (
            f"Nobody can {'solve' if is_barred or node.kind == 'use' else 'know the answer to'} this puzzle"
        )
    if isinstance(node, Link | Reveal):
        return f"Nobody can press this {node.type}"
    return "This choice never opens" if noun_for(node) == "choice" else f"This {noun_for(node)} never shows"
