"""A Twine story's passages as the files of one of ours."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ssg.importing.escaping import as_a_line, escaped, free_name, quoted
from ssg.importing.pictures import Pictures
from ssg.importing.rich_text import Loss
from ssg.importing.share import Share
from ssg.importing.twine import tree
from ssg.importing.twine.chapter import Chapter
from ssg.importing.twine.expressions import REWRITE
from ssg.importing.twine.history import keep_history
from ssg.importing.twine.layout import Page
from ssg.importing.twine.loops import on_a_loop
from ssg.importing.twine.parsed import Parsed
from ssg.importing.twine.passages import Twine
from ssg.importing.twine.prompts import waiting_for_answers
from ssg.importing.twine.settings import Settings
from ssg.importing.twine.timing import always_leads_on, own_nodes, set_at_once, set_by_reveals
from ssg.importing.twine.tree import Expression, Node, Op, expression_of, operations_in, walk
from ssg.importing.twine.variables import Variables, uses_before_setting
from ssg.source.not_imported import not_imported

_ABOUT_A_PASSAGE = {"passage", "tags", "visits", "left", "history"}
_ENDINGS = {"win": "win|won|victory|good.?end(ing)?", "lose": "lose|lost|death|game.?over|bad.?end(ing)?"}


class _Source(NamedTuple):
    """What a file was written from."""

    passage: str | None
    nodes: list[Node]
    front_matter: str = ""


class TwineStory:
    def __init__(self, twine: Twine, title: str, pictures: Pictures) -> None:
        self._twine, self._title, self.pictures = twine, twine.title.strip() or title, pictures
        self._parsed = Parsed(twine)
        keep_history(self._parsed)
        self._passages, self._whole, self._frame = (
            self._parsed.passages,
            self._parsed.nodes,
            self._parsed.frame,
        )
        self.variables = Variables(
            (node for nodes in self._whole.values() for node in walk(nodes)),
            0.0 if twine.format == "harlowe" else None,
        )
        self._ways = {
            name: set(self._targets_in([*self._frame["header"], *nodes, *self._frame["footer"]]))
            for name, nodes in self._whole.items()
        }
        self.can_return = any(
            isinstance(node, tree.Goto)
            and not isinstance(node.target, str)
            and not _is_an_address(node.target)
            for nodes in self._whole.values()
            for node in walk(nodes)
        )
        self._taken: set[str] = set()
        self.chapters = {name: self._free_name(name) for name in self._names_of_chapters()}
        self._texts: dict[str, str] = {}
        self._sources: dict[str, _Source] = {}
        self._included: dict[str, str | None] = {}
        self._between: dict[str, str] = {}
        self._frame_files: dict[str, str] = {}
        self._faulty: set[str | None] = set()
        self._start = self._with_setup()
        for name, chapter in self.chapters.items():
            self._write(f"{chapter}.md", name, self._whole[name])
        self._write_frame()

    def tags_of(self, passage: str | None) -> tuple[str, ...]:
        return self._passages[passage].tags if passage else ()

    def _targets_in(self, nodes: list[Node]) -> Iterator[str]:
        for target in (node.target for node in walk(nodes) if isinstance(node, tree.Goto)):
            is_held = isinstance(target, Op) and target.name == "get"
            names = (
                self.variables.declared[target.of[0]].values
                if isinstance(target, Op) and is_held
                else [target]
            )
            yield from filter(
                None, (self._parsed.passage_named(one) for one in names if isinstance(one, str))
            )

    def _names_of_chapters(self) -> list[str]:
        """Also any that only a variable leads to."""
        wanted = {*self._parsed.places, *self._targets_in(self._frame["setup"])}.union(*self._ways.values())
        return [name for name in self._passages if name in wanted]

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
        setup, [passage, *_] = self._free_name("setup"), self._parsed.with_role("setup")
        has_text = any(
            isinstance(one, tree.Text | tree.Print | tree.Picture) and not tree.is_space(one)
            for one in walk(rest)
        )
        self._write(
            f"{setup}.md", passage.name, [*rest, tree.Break(), tree.Goto(self._twine.start, has_text)]
        )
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

    def _write(self, file: str, passage: str | None, nodes: list[Node]) -> None:
        header, footer = self._frame["header"], self._frame["footer"]
        self._texts[file], nodes = "", waiting_for_answers(nodes)
        is_added = file != f"{self.chapters.get(passage or '')}.md"
        leaves = any(isinstance(one, tree.Goto) for one in own_nodes(nodes))
        if is_added and set_at_once(header if always_leads_on(nodes) else header + footer):
            what = "The original has no such passage, so a header's or a footer's sets happen once more here."
            nodes = [tree.Lost([], what, "Undo them with a {set} here."), *nodes]
        elif leaves and not is_added and set_at_once(footer) and self._twine.format == "sugarcube":
            what = "The footer's sets no longer happen when this chapter sends the reader on."
            nodes = [tree.Lost([], what, "Repeat them above the {goto}."), *nodes]
        after = set_at_once(footer) + set_by_reveals(header + footer)
        chapter = Chapter(self, passage, nodes, set(set_at_once(header)), after, has_left=is_added)
        tags = "" if is_added else " ".join(self.tags_of(passage))
        ending = next(
            (one for one, words in _ENDINGS.items() if re.search(rf"(?i)(^| )({words})( |$)", tags)), None
        )
        self._keep(file, _Source(passage, nodes, f"---\nending: {ending}\n---\n" * bool(ending)), chapter)

    def _keep(self, file: str, source: _Source, chapter: Chapter) -> None:
        self._texts[file], self._sources[file] = f"{source.front_matter}{Page.of(chapter.pieces)}\n", source
        self._faulty.update([source.passage] * bool(chapter.losses))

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
                file = self._frame_files[role] = f"_{self._free_name(role)}.md"
                self._keep(file, _Source(self._parsed.with_role(role)[0].name, nodes), chapter)

    def chapter_of(self, passage: str) -> str | None:
        return self.chapters.get(self._parsed.passage_named(passage) or "")

    def file_to_include(self, include: tree.Include) -> str | None:
        """None if it would be empty. A passage that is changed where it is included gets another file."""
        if (key := repr((include.name, include.children))) not in self._included:
            chapter = Chapter(self, None, include.children, set(), Counter())
            self._included[key] = None
            if Page.of(chapter.pieces):
                file = self._included[key] = f"_{self._free_name(include.name)}.md"
                self._keep(file, _Source(include.name, include.children), chapter)
        return self._included[key]

    def chapter_between(self, passage: str | None, nodes: list[Node]) -> str:
        """Links that do the very same share one."""
        asked = {one.name for node in walk(nodes) for one in operations_in(expression_of(node))}
        is_own = asked & _ABOUT_A_PASSAGE or any(isinstance(one, tree.Link) for one in walk(nodes))
        if (key := repr((passage if is_own else None, nodes))) not in self._between:
            self._between[key] = self._free_name(f"{self.chapters.get(passage or '', 'link')} on")
            self._write(f"{self._between[key]}.md", passage, nodes)
        return self._between[key]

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
        settings = Settings(
            self._parsed, self._title, self._start, self._frame_files, has_links=any(self._ways.values())
        )
        return {**settings.files(self._texts, self.variables), **self._texts}

    @property
    def share(self) -> Share:
        counted = [
            name
            for name, one in self._passages.items()
            if self._parsed.role_of(one) not in ("about", "widget")
        ]
        faulty = self._faulty | {one.name for one in self._parsed.unused("sidebar")}
        return Share(sum(name not in faulty for name in counted), 0, len(counted), "passages")

    def leave_out(self, faults: Sequence[tuple[str, int, Loss]]) -> None:
        """Of each file in which a build has found an error, only the words and the links are kept."""
        settings = self.files["story.yaml"].split("\n")
        blamed: dict[str, Loss] = {}
        for file, line, why in reversed(faults):
            # A variable that cannot be declared is the fault of each file that uses it.
            name = re.match(r"  (\w+):", settings[line - 1]) if file == "story.yaml" else None
            using = [
                one for one, text in self._texts.items() if name and re.search(rf"game:{name[1]}\b", text)
            ]
            blamed |= dict.fromkeys(using or [file] * (file in self._sources), why)
        for file, why in blamed.items():
            self._texts[file] = self._words_and_links(self._sources[file], why)
            self._faulty.add(self._sources[file].passage)

    def _words_and_links(self, source: _Source, why: Loss) -> str:
        nodes = list(walk(source.nodes))
        labels = {one for link in nodes if isinstance(link, tree.Link) for one in walk(link.label)}
        words = " ".join(one.text for one in nodes if isinstance(one, tree.Text) and one not in labels)
        ways = [
            f"{{choice {quoted(escaped(name.strip()) or 'On')} to {self.chapters[name]}.md}}"
            for name in dict.fromkeys(self._targets_in(source.nodes))
        ]
        leads_back = any(isinstance(one, tree.Goto) and one.target in tree.BACKWARDS for one in nodes)
        message = f"Only the words and the links of this passage are kept. {why.what}"
        blocks = (
            not_imported(message, REWRITE, self._passages[source.passage].text if source.passage else ""),
            as_a_line(escaped(" ".join(words.split()))),
            "\n".join([*ways, *['{choice "Back" return}'] * leads_back]),
        )
        return source.front_matter + "\n\n".join(blocks) + "\n"


def _is_an_address(target: Expression) -> bool:
    return isinstance(target, Op) and target.name == "url"


def _is_constant(value: Expression) -> bool:
    items = value.of if isinstance(value, Op) and value.name == "list" else (value,)
    return all(isinstance(one, str | float | bool) for one in items)
