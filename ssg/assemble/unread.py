"""Text that no reader can see, because a `{goto}` always takes them away first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ssg.content import Content, Node, contents_in
from ssg.diagnostics import Diagnostic, Report
from ssg.elements.choice import Choice
from ssg.elements.commands import Goto
from ssg.elements.fork import Fork, Stretch
from ssg.elements.maths import without_markup
from ssg.elements.media import Media
from ssg.elements.values import Show, Value
from ssg.model import Chapter, Trait


def warn_of_unread_text(chapters: Mapping[str, Chapter], report: Report) -> None:
    """Where a `{goto}` has no condition. `ssg check` finds those whose condition always holds."""
    for chapter in (one for one in chapters.values() if Trait.GOTO in one.traits):
        certain = [node for node in chapter.document.nodes if isinstance(node, Goto) and node.test is None]
        if on_arrival := next((goto for goto in certain if not goto.mark), None):
            report.extend(passed_through(chapter, on_arrival))
        elif not chapter.resolution.is_returned_to:
            report.extend(_left_behind(chapter.document.nodes, certain))


def passed_through(chapter: Chapter, goto: Goto) -> Iterator[Diagnostic]:
    """For a chapter that every reader leaves as they arrive."""
    if _has_text(chapter.document.body) and not chapter.document.is_only_framed:
        sender = "this {goto}" if goto.test is None else "a {goto}"
        message = f"Nobody sees the text of {chapter.id}.md: {sender} always sends them on as they arrive."
        cure = "Move the text to the chapter that it leads to, or put a {choice} in the place of the {goto}."
        yield Diagnostic("warning", "unread-text", goto.place, message, cure)


def _left_behind(nodes: Sequence[Node], gotos: Sequence[Goto]) -> Iterator[Diagnostic]:
    """A `{goto}` that waits for a fork ends its stretch, and takes along only what stands above it."""
    by_passage: dict[int | None, list[Stretch]] = defaultdict(list)
    for stretch in (node for node in nodes if isinstance(node, Stretch)):
        by_passage[stretch.inside].append(stretch)
    for goto in gotos:
        stretches = by_passage[None if goto.inside is None else nodes[goto.inside].inside]
        if any(one.index > goto.index and _has_text(one.html) for one in stretches):
            message = "Nobody sees the text below this {goto}, which always sends them on."
            cure = "Move the text above the {goto}, or give the {goto} a condition."
            yield Diagnostic("warning", "unread-text", goto.place, message, cure)


def _has_text(content: Content) -> bool:
    """Choices and forks do not count, since those that never show have a finding of their own."""
    for piece in content:
        if isinstance(piece, Choice | Fork):
            continue
        if isinstance(piece, Media | Value | Show) or (isinstance(piece, str) and without_markup(piece)):
            return True
        if not isinstance(piece, str) and any(map(_has_text, contents_in(piece.view()))):
            return True
    return False
