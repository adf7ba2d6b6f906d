"""Finds tags before mistune runs, since its tokens have no positions.

Each tag is swapped for a numbered placeholder, which also hides its contents from Markdown:
a `|` in a tag does not split a table's cell.
"""

import re
from collections.abc import Collection, Mapping

from ssg.diagnostics import Diagnostic, Place, nearest
from ssg.syntax.tags import Tag, Vocabulary

QUOTED = (
    r'"(?:\\.|[^"\\\n])*+"'
    r"|“(?:\\.|“[^“”\n]*+”|[^“”\\\n])*+”"
    r"|„(?:\\.|[^“”\\\n])*+[“”]"
    r'|["“”](?:\\.|[^"“”\\\n])*+["“”]'
)
# Unicode reserves these two characters for a program's own use. A value's placeholder has no
# braces, so that Markdown treats it as a word when it decides where emphasis begins and ends.
TAG_PLACEHOLDER = "\\{\ufdd0[0-9]+\\}"
PLACEHOLDER = re.compile(f"{TAG_PLACEHOLDER}|\ufdd1[0-9]+\ufdd1")
_RESERVED = re.compile("[\ufdd0\ufdd1]")

_OPENING = re.compile(r"\\.|\{[^\S\n]*+(?P<end>/|(?i:end)[^\S\n]++|(?i:end)[-_])?(?P<name>\w++:?)")
_OPTIONS = re.compile(rf'(?>{QUOTED}|[^"“”„{{}}`\n])*+\}}')
_LINE_LEAD = re.compile(r"(?:[\s>]|[-+*]\s|[0-9]+[.)]\s)*+")
AS_PROSE = "If it is meant as prose, write \\{ for the brace."


class Scanner:
    """Holds the tags of one chapter."""

    def __init__(self, vocabulary: Vocabulary, variables: Collection[str], fields: Mapping[str, str]) -> None:
        self._fields = fields
        self.vocabulary = vocabulary
        self.tags: list[Tag] = []
        self._variables = variables
        self._names = {*vocabulary, *(f"end{name}" for name, rule in vocabulary.items() if rule.block)}

    def scan(self, text: str, origin: Place) -> str:
        """The text with a placeholder for each tag, and for anything that looks meant as one."""
        if not text.isascii():
            text = _RESERVED.sub("\ufffd", text)
        if "{" not in text:
            return text
        return "\n".join(
            self._scan_line(line, Place(origin.file, origin.line + row, origin.column))
            if "{" in line
            else line
            for row, line in enumerate(text.split("\n"))
        )

    def tag_for(self, placeholder: str) -> Tag:
        return self.tags[int(placeholder.strip("{}\ufdd0\ufdd1"))]

    def restore(self, text: str) -> str:
        """Puts back tags that proved to be plain text."""

        def original(placeholder: re.Match[str]) -> str:
            tag = self.tag_for(placeholder[0])
            tag.seen = True
            return tag.text

        return PLACEHOLDER.sub(original, text)

    def _scan_line(self, line: str, origin: Place) -> str:
        pieces, copied, position = [], 0, 0
        while opening := _OPENING.search(line, position):
            position = opening.end()
            if opening["name"] and (tag := self._read(line, opening, origin.shifted(opening.start()))):
                number = len(self.tags)
                self.tags.append(tag)
                placeholder = f"\ufdd1{number}\ufdd1" if tag.name.endswith(":") else f"{{\ufdd0{number}}}"
                pieces += [line[copied : opening.start()], placeholder]
                copied = position = opening.start() + len(tag.text)
        return "".join(pieces) + line[copied:]

    def _read(self, line: str, opening: re.Match[str], place: Place) -> Tag | None:
        start, name = opening.start(), opening["name"].lower()
        closing = _OPTIONS.match(line, opening.end())
        begins_line = line.find("{") == start and bool(_LINE_LEAD.fullmatch(line, 0, start))
        end = closing.end() if closing else len(line.rstrip()) if begins_line else opening.end()
        tag = Tag(
            name,
            line[start:end],
            Place(*place[:3], (place.line, place.column + end - start)),
            opening.end() - start,
            self._fields,
        )
        options = tag.text[tag.options_start :].removesuffix("}").strip()

        def faulty(code: str, message: str, cure: str) -> Tag:
            tag.fault = Diagnostic("error", code, place, message, cure)
            return tag

        if opening["end"]:
            tag.name = f"end{name}"
            if tag.name not in self._names:
                return None
            return faulty("unknown-tag", f"There is no tag {tag.text}.", f"Write {tag}.")
        if (
            closing
            and not options
            and opening["name"] in self._variables
            and not (begins_line and name in self._names)
        ):
            tag.name = ""
            cure = f"To show the variable, write {{game:{opening['name']}}}. {AS_PROSE}"
            return faulty("unknown-tag", f"There is no tag {tag.text}.", cure)
        if name == "game" and options.lstrip(".;-= ") in self._variables:
            tag.name = ""
            return faulty(
                "unknown-tag", f"There is no tag {tag.text}.", f"Write {{game:{options.lstrip('.;-= ')}}}."
            )
        if name in self._names:
            if closing:
                return tag
            cure = 'Close its quotes and end it with } on the same line. Write \\" for a quote within quotes.'
            return faulty("bad-tag", f"This {tag} tag is not closed.", f"{cure} {AS_PROSE}")
        alone = begins_line and not line[end:].strip()
        has_tag_options = options.startswith(('"', "“", "„")) or "game:" in options
        if not (alone or has_tag_options or name.startswith(("end", "els")) or name.endswith(":")):
            return None
        if name.startswith("end") and name.removeprefix("end") in self.vocabulary:
            tag.name = ""
            return faulty("unknown-tag", f"{{{name[3:]}}} has no closing tag.", f"Remove {tag.text}.")
        meant = nearest(name, self._names, cutoff=0.6 if has_tag_options else 0.78)
        if not meant and not (alone and has_tag_options and not name.endswith(":")):
            return None
        # Reading on as the tag that was meant spares the author errors that only follow from this one.
        tag.name = meant or ""
        cure = f"Did you mean {tag}? {AS_PROSE}" if meant else AS_PROSE
        return faulty("unknown-tag", f"There is no tag {{{opening['name']}}}.", cure)
