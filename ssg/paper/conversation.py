"""A chapter that takes several sections: each passage, and what follows a fork or a `{goto}`, is one."""

from typing import Literal, NamedTuple

from ssg.content import NOTHING, Content, Node
from ssg.elements.choice import Choice
from ssg.elements.commands import Goto
from ssg.elements.fork import Fork, ForkingBranch, Reply, Stretch
from ssg.model import Chapter

Onward = Literal["then", "otherwise", "if none"]
"""How a section leads on: always, when no branch applies, or when nothing in it is on offer."""


class Section(NamedTuple):
    content: Content
    following: int | None
    """The index of the node that begins the next."""
    onward: Onward | None
    """None if it always leads elsewhere."""

    @property
    def pieces(self) -> list[object]:
        """All that it prints."""
        held = (node.html if isinstance(node, Stretch) else [node] for node in self.content)
        return [piece for own in held for piece in own if not isinstance(piece, str) or piece.strip()]


class Conversation:
    def __init__(self, chapter: Chapter, opening: int | None) -> None:
        self.opening = opening
        """Set if the chapter's text has to be earned. It is the index of the last `{goto}` in its way."""
        self.sections: dict[int | None, Section] = {}
        """By the index of the node that begins each. The chapter's own is under None."""
        self.holders: dict[int, int | None] = {}
        """For each stretch, fork and branch of the conversation, the section that it stands in."""
        self.last = opening
        """The section that closes the chapter."""
        if opening is not None:
            self.sections[None] = Section(NOTHING, opening, "otherwise")
            self.sections[opening] = Section(chapter.document.body, None, None)
        if chapter.document.finale is not None:
            has_foot = chapter.ends or chapter.resolution.next is not None
            self._divide(chapter.document.body, opening, None, keeps_tail=has_foot)
            self.last = self.holders.get(chapter.document.finale, chapter.document.finale)

    def _divide(
        self, content: Content, opener: int | None, beyond: int | None, keeps_tail: bool = False
    ) -> None:
        nodes = [piece for piece in content if isinstance(piece, Node)]
        runs: dict[int | None, list[Node]] = {opener: nodes[:1]}
        head = opener
        for node in nodes[1:]:
            head = node.index if isinstance(node, Stretch) else head
            runs.setdefault(head, []).append(node)
        is_empty = all(isinstance(node, Stretch) and node.html.is_blank for node in runs[head])
        if is_empty and head != opener and not keeps_tail:
            del runs[head]
        for (head, run), following in zip(runs.items(), [*list(runs)[1:], beyond], strict=True):
            self.sections[head] = Section(Content(run), following, _onward_from(run))
            for node in run:
                self.holders[node.index] = head
                for inner in node.replies if isinstance(node, Fork) else [node]:
                    if isinstance(inner, Reply | ForkingBranch):
                        self.holders[inner.index] = head
                        self._divide(inner.html, inner.index, following)


def _onward_from(run: list[Node]) -> Onward | None:
    pieces = [piece for node in run if isinstance(node, Stretch) for piece in node.html]
    last = run[-1]
    turning = next((one for one in pieces if isinstance(one, Goto) and one.mark), last)
    if isinstance(turning, Goto | ForkingBranch):
        return None if turning.condition is None else "otherwise"
    direct = last.options if isinstance(last, Fork) else pieces
    if any(_waits(piece) and isinstance(piece, Choice) and not piece.is_conditional for piece in direct):
        return None
    return "if none" if isinstance(last, Fork) or any(map(_waits, Content(pieces).walk())) else "then"


def _waits(piece: object) -> bool:
    return isinstance(piece, Choice) and (piece.ends_passage or piece.type == "fork-option")
