"""`{include}`: another file's text, as if it were written here. `{chapter}` is read before any tag."""

from collections import Counter

from ssg import limits
from ssg.chapter.reader import ChapterReader, Tags
from ssg.diagnostics import Place, Problem
from ssg.elements.tag_options import read_options
from ssg.model import NamedFile
from ssg.source.discovery import is_chapter_name
from ssg.source.front_matter import split_front_matter
from ssg.syntax.addresses import Locator
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.scanner import A_FILE, A_QUOTE, AS_PROSE
from ssg.syntax.tags import Inclusion, Tag, Token, tag_name, walk

INCLUDE = TagEntry(
    "include",
    "Puts the text of another file here, as if it were written here.",
    "{include _doors.md}",
    leading=(Option("file", "markdown-file", "This is the whole name of a Markdown file.", bare=True),),
    only_before=A_FILE,
)
CHAPTER = TagEntry(
    "chapter",
    "Begins another chapter in the same file.",
    'The steps lead down.\n\n{chapter "cellar"}\nIt is cold down here.',
    leading=(Option("name", "text", "Links lead here as if to a file of this name.", bare=True),),
    only_before=A_QUOTE,
)


class Includer:
    """Puts each included file's tokens in the place of its tag, for one chapter."""

    def __init__(self, reader: ChapterReader) -> None:
        self._reader = reader
        self._count = self._characters = 0

    @property
    def _is_exhausted(self) -> bool:
        return self._count > limits.INCLUDES_IN_A_CHAPTER or self._characters > limits.TEXT_FILE_BYTES

    def expand(self, tokens: list[Token], around: tuple[str, ...]) -> list[Token]:
        """`around` names the chapter, and then each file that is being included."""
        expanded: list[Token] = []
        for token in tokens:
            if tag_name(token) == "include":
                with self._reader.report.catching(), self._reader.within(token["tag"]):
                    if not self._is_exhausted:
                        path = _path_in(self._reader, token["tag"])
                        expanded += self._tokens_for(path, token["tag"].place, around)
                continue
            holds_lines = "tag" in token and self._reader.language.tags[tag_name(token)].holds == "lines"
            if children := token.get("children"):
                names = [*map(tag_name, children), "success"]
                blocks = names.index("success") if holds_lines else 0
                children[blocks:] = self.expand(children[blocks:], around)
            expanded.append(token)
        return expanded

    def in_every_chapter(self, file: NamedFile | None) -> list[Token]:
        """For the story's header or footer."""
        with self._reader.report.catching():
            return self._tokens_for(f"/{file.path}", file.place, (self._reader.chapter,)) if file else []
        return []

    def _tokens_for(self, path: str, place: Place, around: tuple[str, ...]) -> list[Token]:
        reader = self._reader
        name, text, origin = reader.read_source(path, place)
        if name in around:
            ring = " → ".join(f"{one}.md" for one in (*around[around.index(name) :], name))
            cure = "Remove one of these includes. To go round a loop, use a choice or {goto}."
            raise Problem("include-cycle", place, f"This file would include itself: {ring}.", cure)
        self._count += 1
        self._characters += len(text)
        if self._is_exhausted or len(around) > limits.NESTING:
            message = (
                f"Includes go past the limit here: a chapter may have {limits.INCLUDES_IN_A_CHAPTER:,}, "
                f"{limits.NESTING} deep, with {limits.TEXT_FILE_BYTES // limits.MEGABYTE} MB of text."
            )
            raise Problem("limit", place, message, "Include less, or split the chapter.")
        _, text = split_front_matter(text, origin, reader.report)
        inclusion = Inclusion(name, Locator(origin, text), Counter(), place)
        known = len(reader.scanner.tags)
        reader.locators.append(inclusion.locator)
        tokens = reader.parser.included_blocks(text, origin)
        for own in reader.scanner.tags[known:]:
            own.included = inclusion
        for token in walk(tokens):
            token["included"] = inclusion
        return self.expand(tokens, (*around, name))


def _path_in(reader: ChapterReader, tag: Tag) -> str:
    path: str = read_options(reader, tag, INCLUDE)["file"]
    if not is_chapter_name(path):
        message = "{include} needs the whole name of a Markdown file, and nothing else."
        raise Problem("bad-tag", tag.place, message, f"Write it like this: {INCLUDE.usage}")
    return path


def _refuse_include(_reader: ChapterReader, token: Token) -> str:
    message = "{include} stands only where a paragraph could, and not among these lines."
    raise Problem("misplaced-tag", token["tag"].place, message, "Move it, or include the whole block.")


def _refuse_chapter(_reader: ChapterReader, token: Token) -> str:
    tag: Tag = token["tag"]
    if tag.fault:
        return ""
    if tag.included:
        message = "An included file cannot begin a chapter."
        raise Problem("misplaced-tag", tag.place, message, "Move the chapter to a file that is not included.")
    message = "{chapter} has a line to itself, outside any list or quotation, and takes only a name."
    raise Problem("misplaced-tag", tag.place, message, f"Write {CHAPTER.usage}. {AS_PROSE}")


TAGS: Tags = {INCLUDE: _refuse_include, CHAPTER: _refuse_chapter}
