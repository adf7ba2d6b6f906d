"""A story's passages as trees, with what each includes, and the part that each plays."""

import copy
import re
from functools import cached_property

from ssg import limits
from ssg.importing.escaping import free_name
from ssg.importing.twine import tree
from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.harlowe import FirstHarlowe, Harlowe
from ssg.importing.twine.harlowe_looks import apply_kept_looks
from ssg.importing.twine.hooks import resolve_hooks
from ssg.importing.twine.jumps import put_gotos_last
from ssg.importing.twine.markup import Shared
from ssg.importing.twine.passages import Passage, Twine
from ssg.importing.twine.sugarcube import SugarCube, widgets_in
from ssg.importing.twine.tree import Node, Op, expression_of, op, operations_in, walk

# By SugarCube's name for a passage, or by Harlowe's tag on one.
_ROLES = {
    "sugarcube": {
        "StoryInit": "setup",
        **dict.fromkeys(("PassageReady", "PassageHeader"), "header"),
        **dict.fromkeys(("PassageFooter", "PassageDone"), "footer"),
        **dict.fromkeys(
            ("StoryCaption", "StoryMenu", "StoryBanner", "StoryShare", "StoryInterface"), "sidebar"
        ),
        **dict.fromkeys(
            ("StoryTitle", "StoryDisplayTitle", "StoryAuthor", "StorySubtitle", "StorySettings"), "about"
        ),
    },
    "harlowe": {"startup": "setup", "header": "header", "footer": "footer"},
}
_SILENT = ("StoryInit", "PassageReady", "PassageDone")
_ABOUT_THE_PASSAGE = tuple(map(op, ("passage", "tags", "visits", "previous", "turns")))
_MOST_INCLUDED_NODES = 20_000


class Parsed:
    def __init__(self, twine: Twine) -> None:
        self.twine = twine
        self.passages: dict[str, Passage] = {}
        for passage in twine.passages:
            if self.role_of(passage) not in ("stylesheet", "script"):
                self.passages.setdefault(passage.name, passage)
        self._by_bare_name = {name.strip(): name for name in self.passages}
        self._first = {self.role_of(one): one.name for one in reversed(twine.passages)}
        self._shared = self._what_all_share()
        self._trees = self._parsed()
        self.nodes = {name: self._resolved(name, number) for number, name in enumerate(self._trees, 1)}
        self.frame = {role: self._all_with_role(role) for role in ("setup", "header", "footer")}
        self._write_out_frame_if_it_varies()

    def passage_named(self, name: str) -> str | None:
        return name if name in self.passages else self._by_bare_name.get(name.strip())

    @cached_property
    def places(self) -> list[str]:
        """The passages that a reader can be in: those with no other use, and any that a link names."""
        every = [node for nodes in self.nodes.values() for node in walk(nodes)]
        included = {one.name for one in every if isinstance(one, tree.Include)}
        targets = (one.target for one in every if isinstance(one, tree.Goto))
        named = {self.twine.start, *(self.passage_named(one) for one in targets if isinstance(one, str))}
        return [
            name
            for name, one in self.passages.items()
            if name in named or not (name in included or self.role_of(one))
        ]

    def unused(self, role: str) -> list[Passage]:
        """Those of a role that ssg has no use for, unless they are empty."""
        return [one for one in self.with_role(role) if re.sub(r"(?s)/\*.*?\*/", "", one.text).strip()]

    def role_of(self, passage: Passage) -> str:
        roles = _ROLES[self.twine.format]
        keys = passage.tags if self.twine.format == "harlowe" else (passage.name,)
        special = (tag for tag in passage.tags if tag in ("stylesheet", "script", "widget"))
        role = next(special, "") or next((roles[key] for key in keys if key in roles), "")
        return "" if passage.name == self.twine.start and role in ("setup", "sidebar") else role

    def with_role(self, role: str) -> list[Passage]:
        return [one for one in self.twine.passages if self.role_of(one) == role]

    def _what_all_share(self) -> Shared:
        classes = frozenset(
            name for one in self.with_role("stylesheet") for name in re.findall(r"\.([\w-]+)", one.text)
        )
        widgets = dict(pair for one in self.with_role("widget") for pair in widgets_in(one.text))
        return Shared(classes, widgets, "\n".join(one.text for one in self.with_role("script")))

    def _parsed(self) -> dict[str, list[Node]]:
        twine, shared = self.twine, self._shared
        parser = (
            SugarCube
            if twine.format == "sugarcube"
            else FirstHarlowe
            if twine.version.startswith("1.")
            else Harlowe
        )
        trees = {}
        # What sets the story up names its sounds.
        for name, passage in sorted(self.passages.items(), key=lambda one: self.role_of(one[1]) != "setup"):
            try:
                nodes = parser(passage.text, shared).until()
            except RecursionError:
                nodes = [
                    tree.Lost(
                        [], "It is nested too deeply, or comes to too much.", REWRITE, source=passage.text
                    )
                ]
            nodes = tree.without_breaks(nodes) if "nobr" in passage.tags and parser is SugarCube else nodes
            if parser is SugarCube:
                put_gotos_last(nodes, shared)
            trees[name] = tree.without_text(nodes) if name in _SILENT and parser is SugarCube else nodes
        apply_kept_looks(trees.values())
        return {name: trees[name] for name in self.passages}

    def _resolved(self, name: str, number: int) -> list[Node]:
        room = _MOST_INCLUDED_NODES

        def expanded(passage: str, around: tuple[str, ...]) -> list[Node]:
            nonlocal room
            nodes = self._trees[passage]
            if not around and not any(isinstance(one, tree.Include | tree.Change) for one in walk(nodes)):
                return nodes
            every = list(walk(nodes := copy.deepcopy(nodes)))
            room -= len(every)
            for include in (one for one in every if isinstance(one, tree.Include)):
                found = self.passage_named(include.name)
                if (
                    found is None
                    or found in (*around, passage)
                    or room < 0
                    or len(around) > limits.NESTING // 4
                ):
                    what = (
                        "It includes itself, or too much."
                        if found
                        else f'There is no passage "{include.name}".'
                    )
                    include.children = [tree.Lost([], what, REWRITE, source=include.source)]
                else:
                    include.name, include.children = found, expanded(found, (*around, passage))
            return nodes

        nodes = expanded(name, ())
        resolve_hooks(
            nodes,
            f"{free_name(name, (), 'passage')}-{number}"
            if any(isinstance(one, tree.Change) for one in walk(nodes))
            else "",
        )
        return nodes

    def _all_with_role(self, role: str) -> list[Node]:
        """Harlowe goes by their names, and SugarCube has one order."""
        order = list(_ROLES["sugarcube"])
        own = sorted(
            self.with_role(role),
            key=lambda one: (order.index(one.name) if one.name in order else 0, one.name),
        )
        return [node for one in own for node in (*self.nodes[one.name], tree.Break())]

    def _write_out_frame_if_it_varies(self) -> None:
        """One that asks which passage it is in cannot be the same file in every chapter."""
        places = set(self.places)
        for role in ("header", "footer"):
            asked = [one for node in walk(self.frame[role]) for one in operations_in(expression_of(node))]
            if not any(one in _ABOUT_THE_PASSAGE for one in asked):
                continue
            for name, passage in self.passages.items():
                if name in places or not self.role_of(passage):
                    self._write_out(role, passage, asked)
            self.frame[role] = []

    def _write_out(self, role: str, passage: Passage, asked: list[Op]) -> None:
        known = {one: truth for one in asked if (truth := _truth_for(one, passage)) is not None}
        frame = copy.deepcopy(self.frame[role])
        for node in walk(frame):
            tree.substitute(node, known)
        own, included = self.nodes[passage.name], [tree.Include(frame, self._first[role]), tree.Break()]
        nodes = self.nodes[passage.name] = (
            [*included, *own] if role == "header" else [*own, tree.Break(), *included]
        )
        if self.twine.format == "sugarcube":
            put_gotos_last(nodes, self._shared)


def _truth_for(question: Op, passage: Passage) -> bool | None:
    match question:
        case Op("contains", (Op("tags"), str(tag))):
            return tag in passage.tags
        case Op("=" | "!=" as sign, (Op("passage"), str(name))):
            return (name == passage.name) == (sign == "=")
    return None
