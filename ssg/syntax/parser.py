"""One chapter's text as a tree of mistune's tokens, with our tags nested among them."""

from collections.abc import Collection, Mapping

from mistune import BlockState

from ssg.diagnostics import Place, Report
from ssg.model import Wording
from ssg.syntax.nesting import nest
from ssg.syntax.options import Quoted
from ssg.syntax.plugin import markdown_parser
from ssg.syntax.scanner import Scanner
from ssg.syntax.tags import Token, Vocabulary


class Parser:
    def __init__(
        self,
        vocabulary: Vocabulary,
        variables: Collection[str],
        fields: Mapping[str, str],
        raw_html: bool,
        report: Report,
    ) -> None:
        self.scanner = Scanner(vocabulary, variables, fields)
        self._raw_html = raw_html
        self._report = report
        self._state = BlockState()
        self._state.env["scanner"] = self.scanner

    def blocks(self, text: str, origin: Place) -> list[Token]:
        tokens, _ = markdown_parser(self._raw_html).parse(self.scanner.scan(text, origin), self._state)
        assert isinstance(tokens, list)
        return self._nested(tokens)

    def included_blocks(self, text: str, origin: Place) -> list[Token]:
        """For another file's text, after the chapter's own."""
        env, self._state = self._state.env, BlockState()
        self._state.env = env
        return self.blocks(text, origin)

    def line(self, scanned: str) -> list[Token]:
        """Inline tokens for the text of a `line` token."""
        return self._nested(markdown_parser(self._raw_html).inline(scanned, self._state.env))

    def quoted(self, quoted: Quoted | Wording) -> list[Token]:
        return self.line(self.scanner.scan(quoted.source, quoted.place).strip())

    def _nested(self, tokens: list[Token]) -> list[Token]:
        return nest(tokens, self.scanner, self._report) if self.scanner.tags else tokens
