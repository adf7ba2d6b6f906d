"""A Twine story's passages as the files of one of ours."""

import copy
import json
import re
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from ssg import limits
from ssg.importing.escaping import as_a_line, escaped, free_name, quoted
from ssg.importing.pictures import Pictures
from ssg.importing.rich_text import Loss
from ssg.importing.share import Share
from ssg.importing.twine import tree
from ssg.importing.twine.chapter import Chapter
from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.harlowe import FirstHarlowe, Harlowe
from ssg.importing.twine.hooks import resolve_hooks
from ssg.importing.twine.jumps import put_gotos_last
from ssg.importing.twine.layout import Page, is_seen
from ssg.importing.twine.loops import on_a_loop
from ssg.importing.twine.markup import Shared
from ssg.importing.twine.passages import Passage, Twine
from ssg.importing.twine.sugarcube import SugarCube, widgets_in
from ssg.importing.twine.timing import own_nodes, set_at_once, set_by_reveals
from ssg.importing.twine.tree import Expression, Node, Op, expression_of, op, operations_in, walk
from ssg.importing.twine.variables import Variables, uses_before_setting
from ssg.source.not_imported import not_imported, not_imported_in_settings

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
_ENDINGS = {"win": "win|won|victory|good.?end(ing)?", "lose": "lose|lost|death|game.?over|bad.?end(ing)?"}
_MOST_INCLUDED_NODES = 20_000


class TwineStory:
    def __init__(self, twine: Twine, title: str, pictures: Pictures) -> None:
        self._twine, self._title, self.pictures = twine, twine.title.strip() or title, pictures
        self._passages = {
            one.name: one
            for one in reversed(twine.passages)
            if self._role_of(one) not in ("stylesheet", "script")
        }
        self._passages = dict(reversed(self._passages.items()))
        self._by_bare_name = {name.strip(): name for name in self._passages}
        self._trees = self._parsed()
        self._whole = {name: self._resolved(name) for name in self._trees}
        self._frame = {role: self._joined(role) for role in ("setup", "header", "footer")}
        self._write_out_frame_if_it_varies()
        self.variables = Variables(
            (node for nodes in self._whole.values() for node in walk(nodes)),
            0.0 if twine.format == "harlowe" else None,
        )
        self._ways = {
            name: set(self._targets_in([*self._frame["header"], *nodes, *self._frame["footer"]]))
            for name, nodes in self._whole.items()
        }
        self._taken: set[str] = set()
        self.chapters = {name: self._free_name(name) for name in self._names_of_chapters()}
        self._texts: dict[str, str] = {}
        self._sources: dict[str, str | None] = {}
        """By file, the passage that it is from."""
        self._faulty: set[str | None] = set()
        self._start = self._with_setup()
        for name, chapter in self.chapters.items():
            self._write(f"{chapter}.md", name, self._whole[name])
        self._write_frame()

    def _role_of(self, passage: Passage) -> str:
        roles = _ROLES[self._twine.format]
        keys = passage.tags if self._twine.format == "harlowe" else (passage.name,)
        special = (tag for tag in passage.tags if tag in ("stylesheet", "script", "widget"))
        role = next(special, "") or next((roles[key] for key in keys if key in roles), "")
        return "" if passage.name == self._twine.start and role in ("setup", "sidebar") else role

    def _with_role(self, role: str) -> list[Passage]:
        return [one for one in self._twine.passages if self._role_of(one) == role]

    def _parsed(self) -> dict[str, list[Node]]:
        twine = self._twine
        classes = frozenset(
            name for one in self._with_role("stylesheet") for name in re.findall(r"\.([\w-]+)", one.text)
        )
        widgets = dict(pair for one in self._with_role("widget") for pair in widgets_in(one.text))
        shared = Shared(classes, widgets, "\n".join(one.text for one in self._with_role("script")))
        parser = (
            SugarCube
            if twine.format == "sugarcube"
            else FirstHarlowe
            if twine.version.startswith("1.")
            else Harlowe
        )
        trees = {}
        for name, passage in self._passages.items():
            try:
                nodes = parser(passage.text, shared).until()
            except RecursionError:
                nodes = [tree.Lost([], "It is nested too deeply.", REWRITE, source=passage.text)]
            nodes = tree.without_breaks(nodes) if "nobr" in passage.tags and parser is SugarCube else nodes
            if parser is SugarCube:
                put_gotos_last(nodes, shared)
            trees[name] = tree.without_text(nodes) if name in _SILENT and parser is SugarCube else nodes
        return trees

    def _resolved(self, name: str) -> list[Node]:
        room = _MOST_INCLUDED_NODES

        def expanded(passage: str, around: tuple[str, ...]) -> list[Node]:
            nonlocal room
            nodes = self._trees[passage]
            if not around and not any(isinstance(one, tree.Include | tree.Change) for one in walk(nodes)):
                return nodes
            every = list(walk(nodes := copy.deepcopy(nodes)))
            room -= len(every)
            for include in (one for one in every if isinstance(one, tree.Include)):
                found = self._passage_named(include.name)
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
            f"{free_name(name, (), 'passage')}-{list(self._trees).index(name) + 1}"
            if any(isinstance(one, tree.Change) for one in walk(nodes))
            else "",
        )
        return nodes

    def _joined(self, role: str) -> list[Node]:
        """Harlowe goes by their names, and SugarCube has one order."""
        order = list(_ROLES["sugarcube"])
        own = sorted(
            self._with_role(role),
            key=lambda one: (order.index(one.name) if one.name in order else 0, one.name),
        )
        return [node for one in own for node in (*self._whole[one.name], tree.Break())]

    def _write_out_frame_if_it_varies(self) -> None:
        """One that asks which passage it is in cannot be the same file in every chapter."""
        for role in ("header", "footer"):
            asked = (one for node in walk(self._frame[role]) for one in operations_in(expression_of(node)))
            if any(one in (op("passage"), op("tags"), op("visits")) for one in asked):
                for name in (name for name, one in self._passages.items() if not self._role_of(one)):
                    own, frame = self._whole[name], copy.deepcopy(self._frame[role])
                    self._whole[name] = [*frame, *own] if role == "header" else [*own, tree.Break(), *frame]
                self._frame[role] = []

    def tags_of(self, passage: str | None) -> tuple[str, ...]:
        return self._passages[passage].tags if passage else ()

    def _passage_named(self, name: str) -> str | None:
        return name if name in self._passages else self._by_bare_name.get(name.strip())

    def _targets_in(self, nodes: list[Node]) -> Iterator[str]:
        for target in (node.target for node in walk(nodes) if isinstance(node, tree.Goto)):
            is_held = isinstance(target, Op) and target.name == "get"
            names = (
                self.variables.declared[target.of[0]].values
                if isinstance(target, Op) and is_held
                else [target]
            )
            yield from filter(None, (self._passage_named(one) for one in names if isinstance(one, str)))

    def _names_of_chapters(self) -> list[str]:
        """A passage that is only ever included is none."""
        led_to = {self._twine.start, *self._targets_in(self._frame["setup"])}.union(*self._ways.values())
        included = {
            node.name
            for nodes in self._whole.values()
            for node in walk(nodes)
            if isinstance(node, tree.Include)
        }
        return [
            name
            for name, one in self._passages.items()
            if name in led_to or not (name in included or self._role_of(one))
        ]

    def _free_name(self, wanted: str) -> str:
        """In the folder of a story, these two would be taken for notes."""
        name = free_name(
            wanted,
            {*self._taken, "readme", "license"} if wanted.lower() in ("readme", "license") else self._taken,
            "passage",
        )
        self._taken.add(name)
        return name

    def _with_setup(self) -> str:
        """Gives the first chapter. What is no starting value is set in one that readers pass through."""
        first: dict[str, Expression] = {}
        rest = list(self._frame["setup"])
        while rest and (
            tree.is_space(rest[0]) or (isinstance(rest[0], tree.Set) and _is_constant(rest[0].value))
        ):
            if isinstance(node := rest.pop(0), tree.Set):
                first[node.name] = node.value
        self.variables.find_starts(first, self._uses_that_may_come_first(set(first), rest))
        start = self.chapters[self._twine.start]
        if not rest:
            return start
        setup, [passage, *_] = self._free_name("setup"), self._with_role("setup")
        has_text = any(map(is_seen, self._write(f"{setup}.md", passage.name, rest).pieces))
        self._texts[f"{setup}.md"] += f"\n{{goto {start}.md{' keep' * has_text}}}\n"
        return setup

    def _uses_that_may_come_first(self, first: set[str], setup: list[Node]) -> list[Op]:
        uses = list(uses_before_setting(setup, first))
        sure, waiting = {self._twine.start: first}, [self._twine.start]
        for name in waiting:
            leaving = sure[name].union(
                one.name for one in (*self._frame["header"], *self._whole[name]) if isinstance(one, tree.Set)
            )
            for target in self._ways[name]:
                if target not in sure or not sure[target] <= leaving:
                    sure[target] = sure.get(target, leaving) & leaving
                    waiting.append(target)
        for name, own in sure.items():
            uses += uses_before_setting(
                [*self._frame["header"], *self._whole[name], *self._frame["footer"]], set(own)
            )
        return uses

    def _write(self, file: str, passage: str | None, nodes: list[Node], is_framed: bool = True) -> Chapter:
        header, footer = (self._frame[role] * is_framed for role in ("header", "footer"))
        self._texts[file] = ""
        is_added = file != f"{self.chapters.get(passage or '')}.md"
        leaves = any(isinstance(one, tree.Goto) for one in own_nodes(nodes))
        if is_added and set_at_once(header):
            what = "The original has no such passage, so the header's sets happen once more here."
            nodes = [tree.Lost([], what, "Undo them with a {set} here."), *nodes]
        elif leaves and not is_added and set_at_once(footer) and self._twine.format == "sugarcube":
            what = "The footer's sets no longer happen when this chapter sends the reader on."
            nodes = [tree.Lost([], what, "Repeat them above the {goto}."), *nodes]
        chapter = Chapter(
            self,
            passage,
            nodes,
            set(set_at_once(header)),
            set_at_once(footer) + set_by_reveals(header + footer),
        )
        tags = (
            " ".join(self._passages[passage].tags)
            if passage and file == f"{self.chapters.get(passage)}.md"
            else ""
        )
        ending = next(
            (one for one, words in _ENDINGS.items() if re.search(rf"(?i)(^| )({words})( |$)", tags)), None
        )
        self._keep(file, passage, chapter, f"---\nending: {ending}\n---\n" * bool(ending))
        return chapter

    def _keep(self, file: str, passage: str | None, chapter: Chapter, front_matter: str = "") -> None:
        self._texts[file], self._sources[file] = f"{front_matter}{Page.of(chapter.pieces)}\n", passage
        self._faulty.update([passage] * bool(chapter.losses))

    def _write_frame(self) -> None:
        """A header goes by the values from before any chapter's own changes."""
        everywhere = Counter(
            node.name
            for name in self.chapters
            for node in walk(self._whole[name])
            if isinstance(node, tree.Set)
        )
        for role in ("header", "footer"):
            if not all(map(tree.is_space, nodes := self._frame[role])):
                others = everywhere + set_at_once(self._frame["footer" if role == "header" else "header"])
                chapter = Chapter(
                    self, None, nodes, *((set(), others) if role == "header" else (set(others), Counter()))
                )
                self._keep(f"_{role}.md", self._with_role(role)[0].name, chapter)

    def chapter_of(self, passage: str) -> str | None:
        return self.chapters.get(self._passage_named(passage) or "")

    def file_to_include(self, passage: str) -> str:
        known = next(
            (file for file, source in self._sources.items() if source == passage and file.startswith("_")),
            None,
        )
        file = known or f"_{self._free_name(passage)}.md"
        if not known:
            self._keep(file, passage, Chapter(self, None, self._whole.get(passage, []), set(), Counter()))
        return file

    def chapter_between(self, passage: str | None, nodes: list[Node]) -> str:
        chapter = self._free_name(f"{self.chapters.get(passage or '', 'link')} on")
        self._write(f"{chapter}.md", passage, nodes)
        return chapter

    @cached_property
    def _looping(self) -> set[str]:
        return on_a_loop(self._ways)

    def can_come_back_to(self, passage: str | None) -> bool:
        return (
            passage is None
            or passage in self._looping
            or any(
                node.target == tree.op("passage")
                for node in walk(self._whole[passage])
                if isinstance(node, tree.Goto)
            )
        )

    @property
    def files(self) -> dict[str, str]:
        kept = {
            f"_twine-{role}.txt": "\n\n".join(one.text for one in own) + "\n"
            for role in ("stylesheet", "script", "sidebar")
            if (own := self._left_out(role))
        }
        return {"story.yaml": self._settings(), **self._texts, **kept}

    def _left_out(self, role: str) -> list[Passage]:
        return [one for one in self._with_role(role) if re.sub(r"(?s)/\*.*?\*/", "", one.text).strip()]

    def _settings(self) -> str:
        twine = self._twine
        about = {
            "title": self._title,
            "author": self._plain("StoryAuthor"),
            "description": self._plain("StorySubtitle"),
        }
        lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in about.items() if value]
        lines += [
            "",
            "# Readers' progress is kept under this id. Leave it as it is.",
            f"id: {twine.ifid if re.fullmatch(r'[0-9A-Za-z-]+', twine.ifid) else self._made_id}",
            "",
        ]
        lines += [
            f"start: {self._start}.md",
            "autostart: true",
            "titles: false",
            "panel: false",
            *["linear: false"] * (not any(self._ways.values())),
        ]
        lines += [f"{role}: _{role}.md" for role in ("header", "footer") if f"_{role}.md" in self._texts]
        used = set(re.findall(r"game:(\w+)", "".join(self._texts.values())))
        declared = [
            f"  {one.name}: {one.in_yaml}" for one in self.variables.declared.values() if one.name in used
        ]
        lines += ["", "variables:", *declared] * bool(declared)
        cures = {
            "stylesheet": "Choose a theme, or write one.",
            "script": REWRITE,
            "sidebar": "Make it a notebook or a header.",
        }
        remarks = [
            not_imported_in_settings(f"The story's {role} is not used. It is in _twine-{role}.txt.", cure)
            for role, cure in cures.items()
            if self._left_out(role)
        ]
        remarks += [
            not_imported_in_settings(
                f'The file also holds the story "{title}".', "Publish that one by itself, and import it."
            )
            for title in twine.others
        ]
        remarks += [
            not_imported_in_settings(
                f'Two passages are called "{name}", and only the first is kept.',
                "Rename the other, and import again.",
            )
            for name, count in Counter(
                one.name for one in twine.passages if one.name in self._passages
            ).items()
            if count > 1
        ]
        return "\n".join([*lines, *[""] * bool(remarks), *remarks]).rstrip() + "\n"

    @property
    def _made_id(self) -> uuid.UUID:
        return uuid.uuid5(uuid.NAMESPACE_OID, repr(self._twine))

    def _plain(self, passage: str) -> str:
        nodes = self._whole.get(passage, []) if self._twine.format == "sugarcube" else []
        return " ".join("".join(one.text for one in walk(nodes) if isinstance(one, tree.Text)).split())

    @property
    def share(self) -> Share:
        counted = [
            name for name, one in self._passages.items() if self._role_of(one) not in ("about", "widget")
        ]
        faulty = self._faulty | {one.name for one in self._left_out("sidebar")}
        return Share(sum(name not in faulty for name in counted), 0, len(counted), "passages")

    def leave_out(self, faults: Sequence[tuple[str, int, Loss]]) -> None:
        """Of each file in which a build has found an error, only the words and the links are kept."""
        for file, why in {file: why for file, _, why in reversed(faults) if file in self._sources}.items():
            passage = self._sources[file] or ""
            nodes = list(walk(self._whole.get(passage, [])))
            labels = {one for link in nodes if isinstance(link, tree.Link) for one in walk(link.label)}
            words = escaped(
                " ".join(
                    " ".join(
                        one.text for one in nodes if isinstance(one, tree.Text) and one not in labels
                    ).split()
                )
            )
            ways = [
                f"{{choice {quoted(escaped(name.strip()) or 'On')} to {self.chapters[name]}.md}}"
                for name in dict.fromkeys(self._targets_in(self._whole.get(passage, [])))
            ]
            message = f"Only the words and the links of this passage are kept. {why.what}"
            self._texts[file] = (
                "\n\n".join(
                    [
                        not_imported(message, REWRITE, self._passages[passage].text if passage else ""),
                        as_a_line(words),
                        "\n".join(ways),
                    ]
                )
                + "\n"
            )
            self._faulty.add(passage)


def _is_constant(value: Expression) -> bool:
    items = value.of if isinstance(value, Op) and value.name == "list" else (value,)
    return all(isinstance(one, str | float | bool) for one in items)
