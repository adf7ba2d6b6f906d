"""One source into one `Chapter`. It looks at no other chapter, so each can be read on its own."""

import posixpath
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from markupsafe import escape

from ssg.assemble.game import nodes_in_game
from ssg.chapter.reader import ChapterReader, StoryContext
from ssg.content import Content
from ssg.diagnostics import Place, Report
from ssg.elements.commands import keeps_text
from ssg.elements.decided import notes_of_earlier_values, with_commands_moved_out
from ssg.elements.footnotes import keep_marks_out, with_notes
from ssg.elements.fork import Stretch, read_conversation
from ssg.elements.include import Includer
from ssg.elements.layout import tidy_conditions
from ssg.elements.media import mark_alone, read_sound
from ssg.elements.pool import warn_of_shared_numbers
from ssg.kinds.grid.clues import wordings_by_grid
from ssg.language import LANGUAGE
from ssg.mistakes.likely_mistakes import (
    refuse_lost_tags,
    warn_of_bare_formulas,
    warn_of_half_tags,
    warn_of_indented_tags,
    warn_of_stray_brackets,
)
from ssg.mistakes.other_tools import warn_of_other_tools
from ssg.mistakes.uneven_tables import warn_of_uneven_tables
from ssg.model import Chapter, Document, PackedDocument, Resolution, Trait, Wording
from ssg.puzzles.puzzle import puzzles_in
from ssg.source.chapters import ChapterSource
from ssg.source.front_matter import split_front_matter
from ssg.source.not_imported import warn_of_what_was_not_imported
from ssg.syntax.addresses import anchor_for
from ssg.syntax.key_text import fixed_key_text
from ssg.syntax.tags import Token, tag_name, walk, with_fields
from ssg.syntax.visible import fixed_text, visible_text


class ParsedChapter:
    """Parsed, and not yet read. One with `{clues}` waits like this until every grid has been found."""

    def __init__(
        self, source: ChapterSource, context: StoryContext, report: Report, title: str | None = None
    ) -> None:
        """`title` is for a side page, instead of its file's name. That has no header or footer."""
        self._place = source.origin
        self._matter, self._text = split_front_matter(source.text, source.origin, report)
        self._reader = reader = ChapterReader(source._replace(text=self._text), context, LANGUAGE, report)
        self._title = self._matter.title or (posixpath.basename(source.id) if title is None else title)
        with report.catching():
            self._title = with_fields(self._title, context.fields, source.origin)
        if self._matter.story and self._matter.story.key_place != context.settings.places.get("story"):
            message = "These settings are ignored. They count only at the top of a story that is one file."
            report.warning("unknown-key", self._matter.story.key_place, message, "Move them to story.yaml.")
        self._tokens: list[Token] = []
        self._header: list[Token] = []
        self._is_only_framed = False
        self._is_untitled = title is None and not (context.settings.titles or self._matter.title)
        self._is_parsed = False
        with self._stopping_at_a_limit():
            self._tokens = reader.parser.blocks(self._text, source.origin)
            includer = Includer(reader)
            if any(tag.name == "include" for tag in reader.scanner.tags):
                self._tokens = includer.expand(self._tokens, (source.id,))
            if title is None and (context.settings.header or context.settings.footer):
                self._is_only_framed = not visible_text(self._tokens).strip()
                self._header = includer.in_every_chapter(context.settings.header)
                self._tokens += includer.in_every_chapter(context.settings.footer)
            if reader.parser.footnotes:
                reader.footnotes.take_from(self._header)
                reader.footnotes.take_from(self._tokens)
            self._is_parsed = True
        self._tag_names = {tag.name for tag in reader.scanner.tags}
        self.clues = wordings_by_grid(self._tokens) if "grid" in self._tag_names else {}

    @property
    def wants_clues(self) -> bool:
        """A quoted label may hold the tag too, and is not scanned until it is read."""
        return any("clues" in tag.text.lower() for tag in self._reader.scanner.tags)

    def read(self, own_input: tuple[str, bytes], clues: Mapping[str, list[Wording]]) -> Chapter:
        """As far as it can be read: links to a faulty chapter are not broken links."""
        reader, title = self._reader, self._title
        plain_title = title
        reader.dealt = clues
        document = Document(Content([] if self._is_untitled else [str(escape(title))]), Content(), ())
        with self._stopping_at_a_limit():
            heading = _take_title_heading(self._tokens, self._matter.title)
            reader.content(notes_of_earlier_values(reader))
            keep_marks_out(heading or [])
            title = fixed_text(heading) if heading else title
            plain_title = fixed_key_text(heading) if heading and not self._matter.title else title
            reader.refuse_controls(heading or [], "A title")
            heading_content = reader.content(heading) if heading else document.heading
            reader.claim_anchor(anchor_for(title))
            body = self._read_body()
            finale = body[-1].index if body and isinstance(body[-1], Stretch) else None
            document = Document(
                heading_content, with_notes(reader, body), reader.nodes, finale, self._is_only_framed
            )
        reader.report.extend(found for tag in reader.scanner.tags for found in tag.warnings.values())
        sound = read_sound(reader, self._matter.sound) if self._matter.sound else None
        return Chapter(
            id=reader.chapter,
            place=self._place,
            title=title,
            plain_title=plain_title,
            ending=self._matter.ending,
            sheet=self._matter.sheet,
            sound=sound,
            pictures=self._matter.pictures,
            anchors=frozenset(reader.anchors),
            references=tuple(reader.references),
            traits=frozenset(reader.traits),
            kinds=frozenset(puzzle.kind for puzzle in puzzles_in(document.nodes)),
            parts=frozenset(reader.parts),
            targets=tuple(node.target for node in document.nodes if node.target),
            clues=self.clues,
            inputs=(own_input, *reader.inputs.items()),
            included_files=frozenset(locator.file for locator in reader.locators[1:]),
            packed=PackedDocument(document),
            resolution=Resolution(nodes_in_game(document.nodes)),
        )

    def _read_body(self) -> Content:
        reader, tokens = self._reader, [*self._header, *self._tokens]
        if any("\t" in one.text or "    " in one.text for one in reader.locators):
            warn_of_indented_tags(reader, tokens)
        warn_of_other_tools(reader, tokens)
        texts = ((Place(one.file, one.first_line), one.text) for one in reader.locators)
        warn_of_what_was_not_imported(texts, reader.report)
        warn_of_bare_formulas(reader, tokens)
        warn_of_uneven_tables(reader, tokens)
        warn_of_half_tags(reader, tokens)
        if self._tag_names & {"set", "goto"} and self._tag_names & {"if", "style", "after"}:
            tokens = with_commands_moved_out(reader, tokens)
        _mark_positions(tokens, has_pictures=any("![" in one.text for one in reader.locators))
        tokens = tidy_conditions(reader, tokens) if "if" in self._tag_names else tokens
        has_forks = "fork" in self._tag_names and any(tag_name(token) == "fork" for token in walk(tokens))
        has_forks |= "goto" in self._tag_names and any(map(keeps_text, tokens))
        body = read_conversation(reader, tokens, self._place) if has_forks else reader.content(tokens)
        if self._is_parsed:
            refuse_lost_tags(reader)
        warn_of_stray_brackets(reader, body)
        if Trait.POOL in reader.traits:
            warn_of_shared_numbers(reader.nodes, reader.report)
        return body

    @contextmanager
    def _stopping_at_a_limit(self) -> Iterator[None]:
        report = self._reader.report
        try:
            with report.catching():
                yield
        except RecursionError:
            message = "Lists and quotations are nested or alternate here past the limit of what can be read."
            report.error("limit", self._place, message, "Put a blank line between each list and quotation.")


def _mark_positions(tokens: list[Token], has_pictures: bool) -> None:
    """A token is read without its neighbours, but `{set}`, `{goto}` and pictures go by where they stand."""
    for token in tokens:
        token["top_level"] = True
    if has_pictures:
        for token in walk(tokens):
            if token["type"] == "paragraph" and len(token["children"]) == 1:
                mark_alone(token)


def _take_title_heading(tokens: list[Token], given_title: str | None) -> list[Token] | None:
    """Removes a leading `# heading` that is the title or repeats it, since the page shows the title once."""
    first = next(
        (token for token in tokens if token["type"] != "blank_line" and token.get("raw") != ""), None
    )
    if not first or first["type"] != "heading" or first["attrs"]["level"] != 1:
        return None
    text = visible_text(first["children"])
    if not text or given_title not in (None, text):
        return None
    tokens.remove(first)
    return list(first["children"])
