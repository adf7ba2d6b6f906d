"""The state of one chapter while it is written: what every tag's code is handed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Protocol

from markupsafe import Markup
from mistune import BlockState

from ssg.diagnostics import Place, Report
from ssg.fingerprint import fingerprint
from ssg.model import Json, Node, Player, Reference, ReferenceKind, Settings, Wording
from ssg.source.story_files import StoryFiles
from ssg.syntax.addresses import Locator, is_remote
from ssg.syntax.nesting import nest
from ssg.syntax.options import Quoted, only_quoted
from ssg.syntax.plain_blocks import plain_blocks
from ssg.syntax.plugin import markdown_parser
from ssg.syntax.prose import ProseRenderer
from ssg.syntax.scanner import AS_PROSE, Scanner
from ssg.syntax.tags import Tag, Token, Vocabulary, walk
from ssg.syntax.visible import comparable, plain_text


class Templates(Protocol):
    def __call__(self, name: str, /, **values: Any) -> Markup: ...


@dataclass(frozen=True)
class Workshop:
    """All that a chapter is made from, besides its own text."""

    root: Path
    settings: Settings
    templates: Templates
    player: Player | None = None
    clues: Mapping[str, list[Wording]] = field(default_factory=dict)
    """By grid. Empty the first time round, when the grids have yet to be read."""


class Writer:
    def __init__(
        self, chapter: str, file: str, text: str, workshop: Workshop, vocabulary: Vocabulary, report: Report
    ) -> None:
        self.chapter = chapter
        self.settings = settings = workshop.settings
        self.template = workshop.templates
        self.player = workshop.player
        self.seed = (self.player.name,) if self.player else ()
        """Added to the seed of each shuffle and random key, so that every player's differ."""
        self.dealt = workshop.clues
        self.files = StoryFiles(workshop.root)
        self.report = report
        self.fields = workshop.player.fields if workshop.player else settings.player
        self.scanner = Scanner(vocabulary, settings.variables, self.fields)
        self.locator = Locator(file, text)
        self.nodes: list[Node] = []
        self.references: list[Reference] = []
        self.anchors: set[str] = set()
        self.parts: set[str] = set()
        self.open_tags: list[Tag] = []
        """The tags being written, outermost first."""
        self._source = Wording(text, Place(file))
        self._passage: int | None = None
        self._identities: Counter[tuple[str, str]] = Counter()
        self._parser = markdown_parser(settings.html)
        self._renderer = ProseRenderer(self)
        self._state = BlockState()
        self._state.env["scanner"] = self.scanner

    def close(self) -> None:
        """The renderer and the writer hold each other. Parting them frees both without the collector."""
        vars(self._renderer).clear()
        self._state.tokens = []

    def parse_chapter(self) -> list[Token]:
        text = self.scanner.scan(*self._source)
        if blocks := plain_blocks(text):
            self._state.tokens = blocks
            tokens = self._parser.render_state(self._state)
        else:
            tokens, _ = self._parser.parse(text, self._state)
        assert isinstance(tokens, list)
        return self._nested(tokens)

    def parse_line(self, scanned: str) -> list[Token]:
        """Inline tokens for the text of a `line` token."""
        return self._nested(self._parser.inline(scanned, self._state.env))

    def parse_quoted(self, quoted: Quoted | Wording) -> list[Token]:
        return self.parse_line(self.scanner.scan(quoted.source, quoted.place).strip())

    def clues_for(self, tag: Tag) -> list[Wording]:
        """What a `{clues}` tag stands for. Until its grid has been read, that is only the grid's name."""
        name = only_quoted(tag, '{clues "grid-id"}')
        self.refer("clues", name.text, name.place)
        return self.dealt.get(name.text, [Wording(f"the clues of {name.source}", name.place)])

    def html(self, tokens: list[Token]) -> Markup:
        return Markup(self._renderer.render_tokens(tokens, self._state))

    def wording(
        self, quoted: Quoted, what: str, links: Literal["any", "outside", "none"] = "any"
    ) -> tuple[Markup, str]:
        """Quoted text that readers see, as markup and as plain text.

        A control's label takes no links. Text that the engine does not know to be on show takes
        none to a chapter, or it would be a way on that `ssg check` cannot see.
        """
        tokens = self.parse_quoted(quoted)
        for url in (token["attrs"]["url"] for token in walk(tokens) if token["type"] == "link"):
            if links == "none" or (links == "outside" and not is_remote(url) and not url.startswith("#")):
                message = f"{what} cannot hold a link" + (" to a chapter." if links == "outside" else ".")
                self.report.error(
                    "misplaced-link", quoted.place, message, "Move the link into the chapter's text."
                )
        text = plain_text(tokens)
        if not comparable(text):
            self.report.error(
                "empty-text", quoted.place, f"{what} has no visible text.", "Write it between the quotes."
            )
        return self.html(tokens), text

    def write_tag(self, token: Token) -> str:
        tag: Tag = token["tag"]
        rule = self.scanner.vocabulary[tag.name]
        if rule.write is None:
            if not tag.fault:
                message = f"{tag} belongs directly inside {rule.belongs_in}."
                is_late = [one.name for one in self.open_tags[-1:]] == ["success"]
                cure = "Move it above {success}." if is_late else f"Move it there. {AS_PROSE}"
                self.report.error("misplaced-tag", tag.place, message, cure)
            return ""
        with self.report.catching(), self.within(tag):
            return rule.write(self, token)
        return ""

    @contextmanager
    def within(self, tag: Tag) -> Iterator[None]:
        self.open_tags.append(tag)
        try:
            yield
        finally:
            self.open_tags.pop()

    def report_lost_tags(self) -> None:
        """Tags that Markdown took into a picture's description, an address or raw HTML."""
        for tag in self.scanner.tags:
            if not tag.seen:
                message = f"{tag.text} cannot stand in an address, a picture's description or raw HTML."
                self.report.error("misplaced-tag", tag.place, message, f"Move it into the text. {AS_PROSE}")

    def add_node(
        self, kind: str, place: Place, rules: Mapping[str, Json], label: str = "", **notes: Json
    ) -> int:
        """Tells the engine of something in the chapter, and returns its index for `data-node`."""
        given = {name: value for name, value in rules.items() if value not in (None, "")}
        self.nodes.append(Node(kind, place, self._passage, given, label, notes))
        return len(self.nodes) - 1

    @contextmanager
    def passage(self, kind: str, place: Place, rules: Mapping[str, Json], label: str = "") -> Iterator[int]:
        """A node that hides or shows whatever is written meanwhile."""
        outer = self._passage
        self._passage = self.add_node(kind, place, rules, label)
        try:
            yield self._passage
        finally:
            self._passage = outer

    def refer(self, kind: ReferenceKind, target: str, place: Place, anchor: str = "") -> None:
        self.references.append(Reference(kind, target, place, anchor))

    def identity(self, kind: str, prompt: str) -> str:
        """A name that stays the same when text or other tags are added around it."""
        self._identities[kind, prompt] += 1
        return fingerprint(self.chapter, kind, prompt, self._identities[kind, prompt])

    def claim_anchor(self, wanted: str) -> str:
        anchor, repeats = wanted, 0
        while anchor in self.anchors:
            repeats += 1
            anchor = f"{wanted}-{repeats}"
        self.anchors.add(anchor)
        return anchor

    def _nested(self, tokens: list[Token]) -> list[Token]:
        return nest(tokens, self.scanner, self.report) if self.scanner.tags else tokens
