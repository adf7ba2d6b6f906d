"""One file into one `Chapter`. It looks at no other chapter, so each can be made on its own."""

import posixpath

from markupsafe import Markup, escape

from ssg.assemble.slips import warn_of_indented_tags, warn_of_stray_brackets
from ssg.diagnostics import Place, Report
from ssg.elements import ELEMENT_TAGS
from ssg.elements.layout import tidy_conditions
from ssg.kinds import PUZZLE_TAGS
from ssg.model import Chapter
from ssg.source.decoding import read_text
from ssg.source.front_matter import split_front_matter
from ssg.syntax.addresses import anchor_for
from ssg.syntax.tags import Token, walk, with_fields
from ssg.syntax.visible import fixed_text, plain_text
from ssg.syntax.writer import Workshop, Writer

VOCABULARY = {**PUZZLE_TAGS, **ELEMENT_TAGS}


def make_chapter(chapter_id: str, file: str, workshop: Workshop, report: Report) -> Chapter:
    """The chapter, as far as it could be read: links to a faulty one are not broken links."""
    text = ""
    with report.catching():
        text = read_text(file, report)
    matter, text = split_front_matter(text, file, report)
    writer = Writer(chapter_id, file, text, workshop, VOCABULARY, report)
    title = matter.title or posixpath.basename(chapter_id)
    with report.catching():
        title = with_fields(title, writer.fields, Place(file))
    title_html, html = escape(title), Markup()
    try:
        with report.catching():
            tokens = writer.parse_chapter()
            if heading := _take_title_heading(tokens, matter.title):
                title, title_html = fixed_text(heading), writer.html(heading)
            writer.claim_anchor(anchor_for(title))
            if writer.scanner.tags:
                warn_of_indented_tags(writer, tokens)
            _mark_positions(tokens, has_pictures="![" in text)
            if any(tag.name == "if" for tag in writer.scanner.tags):
                tokens = tidy_conditions(writer, tokens)
            html = writer.html(tokens)
            writer.report_lost_tags()
            warn_of_stray_brackets(writer, html)
    except RecursionError:
        message = "Lists and quotations are nested or alternate here past the limit of what can be read."
        report.error("limit", Place(file), message, "Put a blank line between each list and quotation.")
    writer.close()
    return Chapter(
        id=chapter_id,
        file=file,
        title=title,
        title_html=title_html,
        html=html,
        ending=matter.ending,
        sheet=matter.sheet,
        nodes=tuple(writer.nodes),
        anchors=frozenset(writer.anchors),
        references=tuple(writer.references),
        parts=frozenset(writer.parts),
        reads_files=writer.files.were_read,
    )


def _mark_positions(tokens: list[Token], has_pictures: bool) -> None:
    """A token is written without its neighbours, but `{set}` and pictures need to know where they stand."""
    for token in tokens:
        token["top_level"] = True
    if has_pictures:
        for token in walk(tokens):
            if token["type"] == "paragraph" and len(token["children"]) == 1:
                token["children"][0]["alone"] = True


def _take_title_heading(tokens: list[Token], given_title: str | None) -> list[Token] | None:
    """Removes a leading `# heading` that is the title or repeats it, since the page shows the title once."""
    first = next(
        (token for token in tokens if token["type"] != "blank_line" and token.get("raw") != ""), None
    )
    if not first or first["type"] != "heading" or first["attrs"]["level"] != 1:
        return None
    text = plain_text(first["children"])
    if not text or given_title not in (None, text):
        return None
    tokens.remove(first)
    return list(first["children"])
