"""The state of one chapter while its tokens are read into elements."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from ssg import limits
from ssg.chapter.footnotes import Footnotes
from ssg.chapter.markup import leaf_markup, markup_around
from ssg.content import Content, Element, Node
from ssg.diagnostics import Place, Report
from ssg.fingerprint import digest, fingerprint
from ssg.host import ToMathML
from ssg.model import Player, Reference, ReferenceKind, Settings, Trait, Wording
from ssg.source.chapters import ChapterSource, digest_of
from ssg.source.decoding import as_text
from ssg.source.discovery import chapter_id
from ssg.source.story_files import Folder, story_path
from ssg.syntax.addresses import Locator, is_remote
from ssg.syntax.entries import TagEntry
from ssg.syntax.key_text import key_text
from ssg.syntax.options import Quoted
from ssg.syntax.parser import Parser, Setting
from ssg.syntax.scanner import AS_PROSE
from ssg.syntax.tags import Inclusion, Tag, Token, Vocabulary, tag_name, walk
from ssg.syntax.visible import comparable, visible_text

SomeNode = TypeVar("SomeNode", bound=Node)
Read = Callable[["ChapterReader", Token], Element | Content | str]
"""Checks a token, and gives what it stands for: an element, several pieces, or finished markup."""
Tags = Mapping[TagEntry, Read | None]
"""Entries, each with its code. There is none for a tag that the block around it reads."""
Links = Literal["any", "outside", "none"]
_SETTINGS: dict[Links, Setting] = {"any": "prose", "outside": "aside", "none": "control"}


class Language:
    def __init__(self, tags: Tags, tokens: Mapping[str, Read]) -> None:
        self.entries = tuple(tags)
        self.tags: Vocabulary = {entry.name: entry for entry in tags}
        self.readers = {entry.name: read for entry, read in tags.items() if read}
        self.tokens = tokens
        """For the types of token that are more than markup, such as links."""

    def home_of(self, name: str) -> str:
        """In words, where a tag has to stand if the block around it reads it."""
        blocks = (block for entry in self.entries if entry.name == name for block in entry.inside)
        *others, last = ("a puzzle" if block == "puzzle" else f"{{{block}}}" for block in blocks)
        home = f"{', '.join(others)} or {last}" if others else last
        return f"{home}, in the same sentence or block" if self.tags[name].in_sentence else home


@dataclass(frozen=True)
class StoryContext:
    """All that a chapter is read with, besides its own text."""

    files: Folder
    settings: Settings
    to_mathml: ToMathML | None
    player: Player | None = None
    sections: Mapping[str, ChapterSource] = field(default_factory=dict)
    """By id, what each `{chapter}` begins. `{include}` finds these as it finds files."""
    deals_pools: bool = False
    """For paper, where each pool is dealt as it is read."""

    @property
    def fields(self) -> Mapping[str, str]:
        return self.player.fields if self.player else self.settings.player

    def source_at(self, path: str, place: Place, report: Report) -> ChapterSource:
        """A file that is no chapter, or what `{chapter}` has put in the place of one."""
        if section := self.sections.get(chapter_id(path)):
            return section
        shown_as = str(self.files.root / path)
        text = as_text(self.files.read(path, place, limits.TEXT_FILE_BYTES), shown_as, report)
        return ChapterSource(chapter_id(path), text, Place(shown_as))


class Slot(NamedTuple):
    """Where a node stands among the others: the first two fields of every `Node`."""

    number: int
    inside: int | None


class ChapterReader:
    def __init__(
        self, source: ChapterSource, context: StoryContext, language: Language, report: Report
    ) -> None:
        self.chapter = source.id
        self.settings = settings = context.settings
        self.player = context.player
        self.seed = (self.player.name,) if self.player else ()
        """Added to the seed of each shuffle and random key, so that every player's differ."""
        self.deals_pools = context.deals_pools
        self.language = language
        self.report = report
        self.parser = Parser(language.tags, settings, context.fields, report, context.to_mathml)
        self.scanner = self.parser.scanner
        self.source = Inclusion(source.id, Locator(source.origin, source.text), Counter())
        """The text being read: the chapter's own, or an included file's."""
        self.own_source = self.source
        self.footnotes = Footnotes()
        self.locators = [self.source.locator]
        """For the chapter's own text, and for each that it includes."""
        self.sections = context.sections
        self.dealt: Mapping[str, list[Wording]] = {}
        """By grid, what `{clues}` stands for."""
        self.references: list[Reference] = []
        self.anchors: Counter[str] = Counter()
        self.traits: set[Trait] = set()
        self.parts: set[str] = set()
        self.inputs: dict[str, bytes] = {}
        """The digest of each file that a tag has read, by path. It is empty if that failed."""
        self.open_tags: list[Tag] = []
        """The tags being read, outermost first."""
        self._files = context.files
        self._nodes: list[Node | None] = []
        self.passage: int | None = None
        """The index of the one being read."""
        self._identities: Counter[tuple[str, str]] = Counter()

    @property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(filter(None, self._nodes))

    @property
    def locator(self) -> Locator:
        return self.source.locator

    def path_of(self, written: str) -> str:
        """From the story's folder, for a path in the text being read."""
        return story_path(self.source.name, written)

    def content(self, tokens: list[Token]) -> Content:
        pieces: list[str | Element] = []
        markup: list[str] = []
        self._gather(tokens, pieces, markup)
        return Content([*pieces, "".join(markup)] if markup else pieces)

    def _gather(self, tokens: list[Token], pieces: list[str | Element], markup: list[str]) -> None:
        """`markup` is what has yet to be joined into the next piece."""
        readers = self.language.tokens
        for token in tokens:
            kind = token["type"]
            if kind == "tag" or kind in readers:
                outer, self.source = self.source, token.get("included") or self.source
                found = self._read_tag(token) if kind == "tag" else readers[kind](self, token)
                self.source = outer
                for piece in found if isinstance(found, Content) else (found,):
                    if isinstance(piece, str):
                        markup.append(piece)
                    else:
                        pieces += ("".join(markup), piece) if markup else (piece,)
                        markup.clear()
            elif "children" in token:
                before, after = markup_around(token)
                markup.append(before)
                self._gather(token["children"], pieces, markup)
                markup.append(after)
            elif kind != "blank_line":
                markup.append(leaf_markup(token))

    def _read_tag(self, token: Token) -> Element | Content | str:
        tag: Tag = token["tag"]
        read = self.language.readers.get(tag.name)
        if read is None:
            if not tag.fault:
                message = f"{tag} belongs directly inside {self.language.home_of(tag.name)}."
                is_late = [one.name for one in self.open_tags[-1:]] == ["success"]
                cure = "Move it above {success}." if is_late else f"Move it there. {AS_PROSE}"
                self.report.error("misplaced-tag", tag.place, message, cure)
            return ""
        with self.report.catching(), self.within(tag):
            return read(self, token)
        return ""

    @contextmanager
    def within(self, tag: Tag) -> Iterator[None]:
        self.open_tags.append(tag)
        outer, self.source = self.source, tag.included or self.source
        try:
            yield
        finally:
            self.open_tags.pop()
            self.source = outer

    @contextmanager
    def reading(self, source: Inclusion) -> Iterator[None]:
        outer, self.source = self.source, source
        try:
            yield
        finally:
            self.source = outer

    def surroundings(self, tag: Tag) -> str:
        """A sentence on what a misplaced tag stands in, which may be in the file that includes it."""
        others = [one for one in reversed(self.open_tags) if one is not tag]
        around = min(others, key=lambda one: one.name == "if", default=None)
        inside = f" inside the {around} at {self._where(around.place)}" if around else ""
        if tag.included and tag.included.by and not (around and around.included is tag.included):
            return (
                f" The {{include}} at {self._where(tag.included.by)} puts this one{inside or ' elsewhere'}."
            )
        return f" This one is{inside}." if inside else ""

    def _where(self, place: Place) -> str:
        return f"{Path(os.path.relpath(place.file, self._files.root)).as_posix()}, line {place.line}"

    def wording(self, quoted: Quoted, what: str, links: Links = "any") -> tuple[Content, str]:
        """Quoted text that readers see, as content and without its formatting.

        A control's label takes no links. Text that the engine does not know to be on show takes
        none to a chapter, or it would be a way on that `ssg check` cannot see.
        """
        return self._read_wording(quoted, what, links)[:2]

    def keyed_wording(self, quoted: Quoted, what: str, links: Links = "any") -> tuple[Content, str, str]:
        """The same and its `key_text`, for wording that readers' saves know a result by."""
        content, text, tokens = self._read_wording(quoted, what, links)
        return content, text, key_text(tokens)

    def _read_wording(self, quoted: Quoted, what: str, links: Links) -> tuple[Content, str, list[Token]]:
        tokens = self.parser.quoted(quoted, _SETTINGS[links])
        for url in (token["attrs"]["url"] for token in walk(tokens) if token["type"] == "link"):
            if links == "none" or (links == "outside" and not is_remote(url) and not url.startswith("#")):
                message = f"{what} cannot hold a link" + (" to a chapter." if links == "outside" else ".")
                self.report.error(
                    "misplaced-link", quoted.place, message, "Move the link into the chapter's text."
                )
        if links != "any":
            self.refuse_controls(tokens, what)
        text = visible_text(tokens)
        if not comparable(text):
            self.report.error(
                "empty-text", quoted.place, f"{what} has no visible text.", "Write it between the quotes."
            )
        with self.reading(quoted.tag.included or self.source):
            return self.content(tokens), text, tokens

    def refuse_controls(self, tokens: list[Token], what: str) -> None:
        """For text in which a choice or a reveal could not be pressed, or not be followed by `ssg check`."""
        for tag in (token["tag"] for token in walk(tokens) if tag_name(token) in ("choice", "reveal")):
            message = f"{what} cannot hold {tag}."
            self.report.error("misplaced-tag", tag.place, message, "Move it into the chapter's text.")

    def read_file(self, written: str, place: Place, limit: int = limits.MEDIA_FILE_BYTES) -> bytes:
        path = self.path_of(written)
        self.inputs[path] = b""
        content = self._files.read(path, place, limit)
        self.inputs[path] = digest(content)
        return content

    def read_text(self, written: str, place: Place) -> str:
        content = self.read_file(written, place, limits.TEXT_FILE_BYTES)
        return as_text(content, str(self._files.root / self.path_of(written)), self.report)

    def read_source(self, written: str, place: Place) -> ChapterSource:
        """A file to include, or what `{chapter}` has put in the place of one."""
        path = self.path_of(written)
        if section := self.sections.get(chapter_id(path)):
            self.inputs[path] = digest_of(section)
            return section
        text = self.read_text(written, place)
        return ChapterSource(chapter_id(path), text, Place(str(self._files.root / path)))

    def nodes_since(self, slot: Slot) -> list[Node]:
        return [node for node in self._nodes[slot.number :] if node]

    def discard(self, tokens: list[Token]) -> None:
        """Reads text that is left out, so that the names in it are still known."""
        count = len(self._nodes)
        self.content(tokens)
        del self._nodes[count:]

    def slot(self) -> Slot:
        """Room for a node. A passage takes its own before its content is read, and is added afterwards."""
        self._nodes.append(None)
        return Slot(len(self._nodes) - 1, self.passage)

    def add(self, node: SomeNode) -> SomeNode:
        self._nodes[node.index] = node
        return node

    def content_inside(self, passage: Slot, tokens: list[Token]) -> Content:
        """Content that shows only while this passage does."""
        outer, self.passage = self.passage, passage.number
        try:
            return self.content(tokens)
        finally:
            self.passage = outer

    def refer(self, kind: ReferenceKind, target: str, place: Place, anchor: str = "") -> None:
        self.references.append(Reference(kind, target, place, anchor))

    def identity(self, kind: str, prompt: str) -> str:
        """A name that stays the same when text or other tags are added around it."""
        self._identities[kind, prompt] += 1
        return fingerprint(self.chapter, kind, prompt, self._identities[kind, prompt])

    def result_key(self, kind: str, prompt: str) -> str:
        """The same for a result, which is one and the same wherever an included file shows."""
        name, repeats = self.source.name, self.source.repeats
        repeats[kind, prompt] += 1
        return fingerprint(name, kind, prompt, repeats[kind, prompt])

    def claim_anchor(self, wanted: str) -> str:
        anchor = wanted
        while anchor in self.anchors:
            self.anchors[wanted] += 1
            anchor = f"{wanted}-{self.anchors[wanted]}"
        self.anchors[anchor] = 0
        return anchor
