"""Findings about what no route reaches, which only a complete search can make."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ssg.assemble.unread import passed_through
from ssg.check.causes import Causes, can_be_dead
from ssg.check.checked import Finding
from ssg.check.explanations import Explanations, noun_for
from ssg.check.setters import Position
from ssg.content import Node, facts_read
from ssg.diagnostics import Diagnostic, Place
from ssg.elements.choice import Choice
from ssg.elements.commands import Goto
from ssg.elements.conditional import Branch
from ssg.elements.passage import Passage
from ssg.model import Chapter
from ssg.puzzles.puzzle import Puzzle


def never_seen(causes: Causes, words: Explanations, failing: set[Place], is_won: bool) -> Iterator[Finding]:
    """`failing` has the places of the steps that cannot be calculated."""
    story, seen = causes.story, causes.seen
    # What is included in several chapters is dead only if it is dead in all of them.
    alive = {
        (node.place, node.type)
        for name, shown in seen.items()
        for node in story.chapters[name].nodes
        if node.index in shown and not (isinstance(node, Puzzle) and causes.is_blocked((name, node.index)))
    }
    shut = {
        node.target: _why_shut(causes, node)
        for id in seen
        for node in causes.nodes[id]
        if node.target not in seen and node.target and _is_shut_by_its_condition(causes, node)
    }

    def unreached(chapter: Chapter, found: Diagnostic) -> Finding:
        root = causes.root_of((chapter.id, None))
        if root and root != (chapter.id, None):
            cause = words.of(root)
            cure = f"Begin with {story.where(cause.place)}: {cause.message}"
            found = replace(found, cure=shut.get(chapter.id, cure))
        return with_cause(Finding(found, chapter.id), words, root)

    lead_to_it = "Lead to it, or begin its name with _ to leave it out."
    winning = [chapter for chapter in story.chapters.values() if chapter.ending == "win"]
    if winning and not is_won:
        message = "No route reaches a winning ending, such as this one."
        yield unreached(
            winning[0], Diagnostic("error", "unwinnable", winning[0].start, message, "Lead to it.")
        )
    for chapter in story.chapters.values():
        if chapter.id in seen:
            yield from _never_shown(chapter, seen[chapter.id], alive, causes, words, failing)
            if chapter.id in causes.only_passed:
                yield from _never_read(chapter, seen[chapter.id])
        else:
            message = "No route reaches this chapter."
            yield unreached(
                chapter,
                Diagnostic("warning", "unreachable-chapter", chapter.start, message, lead_to_it),
            )


def with_cause(finding: Finding, words: Explanations, root: Position | None) -> Finding:
    if root is None:
        return finding
    return finding._replace(diagnostic=replace(finding.diagnostic, cause=words.of(root)), blamed=root[0])


def never_shown_aside(causes: Causes, shown: Mapping[str, list[int]]) -> Iterator[Finding]:
    """`shown` has the nodes that some reader sees, for each side page that any can open."""
    story = causes.story
    alive = {story.side_pages[id].nodes[index].place for id, indexes in shown.items() for index in indexes}
    alive |= {causes.nodes[id][index].place for id, indexes in causes.seen.items() for index in indexes}
    for id, indexes in shown.items():
        seen, nodes = set(indexes), story.side_pages[id].nodes
        for node in nodes:
            is_outermost = node.inside is None or node.inside in seen
            if isinstance(node, Branch) and is_outermost and node.place not in alive:
                cure = "Correct its condition or what sets the values in it, or remove it."
                found = Diagnostic(
                    "warning", "dead-branch", node.place, "No route ever shows this branch.", cure
                )
                yield Finding(found)


def _is_shut_by_its_condition(causes: Causes, way: Node) -> bool:
    copies = causes.copies_of(way)
    if any(causes.blockers[at].barred for at in copies if causes.is_blocked(at)):
        return False
    return isinstance(way, Choice) and all(causes.is_blocked(at) or not causes.is_seen(*at) for at in copies)


def _why_shut(causes: Causes, way: Node) -> str:
    story = causes.story
    facts = [fact for fact in facts_read(way.test) if not story.variables[fact].counts_visits]
    where = f"“{way.label}” ({story.where(way.place)}) leads here, but is never open."
    return where + (f" Look at what sets {', '.join(facts)}." if facts else "")


def _never_read(chapter: Chapter, taken: set[int]) -> Iterator[Finding]:
    """The build has warned of a `{goto}` without a condition, and one after a fork takes the text along."""
    gotos = [node for node in chapter.document.nodes if isinstance(node, Goto)]
    used = [goto for goto in gotos if goto.index in taken]
    is_known = any(goto.test is None and not goto.mark for goto in gotos)
    if used and not is_known and not any(goto.mark for goto in used):
        yield from (Finding(found, chapter.id) for found in passed_through(chapter, used[0]))


def _never_shown(
    chapter: Chapter,
    shown: set[int],
    alive: set[tuple[Place, str]],
    causes: Causes,
    words: Explanations,
    failing: set[Place],
) -> Iterator[Finding]:
    dead: set[int] = set()
    for index, node in enumerate(chapter.nodes):
        if node.rules.get("of", node.inside) in dead:
            dead.add(index)  # Only the outermost is worth a warning.
        is_unsolvable = isinstance(node, Puzzle) and causes.is_blocked((chapter.id, index))
        if index in dead or not (is_unsolvable or (index not in shown and can_be_dead(node))):
            continue
        if not isinstance(node, Passage):
            dead.add(index)
        if (node.place, node.type) in alive:
            continue
        own = words.of((chapter.id, index))
        if not isinstance(node, Passage):
            code = "unsolvable-puzzle" if is_unsolvable else f"dead-{noun_for(node)}"
            found = Diagnostic("warning", code, *own)
        elif (
            not causes.can_be_pressed(chapter.id, node.of)
            or causes.root_of((chapter.id, node.of))
            or own.place in failing
        ):
            continue  # Nobody opens it.
        else:
            message = "On every route, the step that opens this passage also hides it."
            cure = "Move it out of the {if} that its own step makes false."
            found = Diagnostic("warning", "unread-passage", own.place, message, cure)
        yield with_cause(Finding(found, chapter.id), words, causes.root_of((chapter.id, index)))
