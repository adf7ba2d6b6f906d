"""One chapter's text as a tree of mistune's tokens, with our tags nested among them."""

from collections.abc import Mapping
from typing import Literal

from mistune import BlockState

from ssg.diagnostics import Place, Report
from ssg.host import ToMathML
from ssg.model import Settings, Wording
from ssg.syntax.nesting import nest
from ssg.syntax.options import Quoted
from ssg.syntax.plugin import markdown_parser
from ssg.syntax.scanner import Scanner
from ssg.syntax.tags import Token, Vocabulary

Setting = Literal["prose", "aside", "control"]
"""Where text stands: in the chapter's flow, in a reply that shows later, or on something to press."""


class Parser:
    def __init__(
        self,
        vocabulary: Vocabulary,
        settings: Settings,
        fields: Mapping[str, str],
        report: Report,
        to_mathml: ToMathML | None,
    ) -> None:
        self.scanner = Scanner(vocabulary, settings.variables, fields, settings.maths)
        self._raw_html = settings.html
        self._report = report
        self.to_mathml = to_mathml
        self._state = BlockState()
        self.footnotes: set[str] = set()
        """The names of the notes that have been parsed."""
        self._state.env.update(scanner=self.scanner, footnotes=self.footnotes, to_mathml=to_mathml)

    @property
    def has_loose_pipes(self) -> bool:
        """Whether any text has a `|` that no table took."""
        return "has_loose_pipes" in self._state.env

    def blocks(self, text: str, origin: Place) -> list[Token]:
        self._state.env["setting"] = "prose"
        tokens, _ = markdown_parser(self._raw_html).parse(self.scanner.scan(text, origin), self._state)
        assert isinstance(tokens, list)
        return self._nested(tokens)

    def included_blocks(self, text: str, origin: Place) -> list[Token]:
        """For another file's text, after the chapter's own."""
        env, self._state = self._state.env, BlockState()
        self._state.env = env
        return self.blocks(text, origin)

    def line(self, scanned: str, setting: Setting = "control") -> list[Token]:
        """Inline tokens for the text of a `line` token."""
        self._state.env["setting"] = setting
        return self._nested(markdown_parser(self._raw_html).inline(scanned, self._state.env))

    def quoted(self, quoted: Quoted | Wording, setting: Setting = "control") -> list[Token]:
        return self.line(self.scanner.scan(quoted.source, quoted.place).strip(), setting)

    def _nested(self, tokens: list[Token]) -> list[Token]:
        scanner = self.scanner
        return nest(tokens, scanner, self._report) if scanner.tags or scanner.maths else tokens
