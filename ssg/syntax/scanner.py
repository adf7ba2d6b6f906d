"""Finds tags before mistune runs, since its tokens have no positions.

Each tag is swapped for a numbered placeholder, which also hides its contents from Markdown:
a `|` in a tag does not split a table's cell.
"""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from ssg.diagnostics import Diagnostic, Place, nearest
from ssg.syntax.entries import GAP
from ssg.syntax.functions import FUNCTIONS
from ssg.syntax.maths import MATHS_PLACEHOLDER, Maths, maths_at
from ssg.syntax.tags import Tag, Vocabulary

QUOTED = (
    r'"(?:\\.|[^"\\\n])*+"'
    r"|“(?:\\.|“[^“”\n]*+”|[^“”\\\n])*+”"
    r"|„(?:\\.|[^“”\\\n])*+[“”]"
    r'|["“”](?:\\.|[^"“”\\\n])*+["“”]'
)
# Unicode reserves these characters for a program's own use. A value's placeholder has no
# braces, so that Markdown treats it as a word when it decides where emphasis begins and ends.
TAG_PLACEHOLDER = "\\{\ufdd0[0-9]+\\}"
PLACEHOLDER = re.compile(f"{TAG_PLACEHOLDER}|\ufdd1[0-9]+\ufdd1")
_RESERVED = re.compile("[\ufdd0-\ufdd3]")

_OPENING = r"\\.|\{[^\S\n]*+(?P<end>/|(?i:end)[^\S\n]++|(?i:end)[-_])?(?P<name>\w++:?)"
_REST_OF_GAP = re.compile(r"(?:\\.|(?!\[\[|\]\]).)*+\]\]")
_OPTIONS = re.compile(rf'(?>{QUOTED}|[^"“”„{{}}`\n])*+\}}')
_ARGUMENTS_OF_IF = re.compile(r'\([^()"“„;,]*+[;,]')
_LINE_LEAD = re.compile(r"(?:[\s>]|[-+*]\s|[0-9]+[.)]\s)*+")
FUNCTION = "|".join(FUNCTIONS)
_ROLL = "|".join(name for name, function in FUNCTIONS.items() if function.rolls)
# One of these anywhere in the braces makes them a formula. The list must never grow, or `{show the sign(s)}`
# would stop being prose on the day that there is a SIGN.
_TELLTALES = "min|max|abs|mod|round|floor|ceil|if|iferror|dice|random|exists|solved|failed|visited|visits"
# Any other function counts only where the braces hold nothing that a formula could not.
_ONLY_CALLS = (
    rf"(?=[^{{}}\n]*?\b(?:{FUNCTION})\()"
    rf'(?:"[^"\n]*+"|[^{{}}\n\w]|[0-9]|\b(?:{FUNCTION})\(|\b(?:and|or|not|true|false|yes|no)\b)*+\}}'
)
# For `TagEntry.only_before`.
A_QUOTE = r'[^\S\n]*+["“”„]'
A_FORMULA = (
    r"[^{}\n\w]*+(?:(?:[0-9]++|not\b)[^{}\n\w]*+)*+game[^\S\n]*:|[^{}\n]*?\b(?:game:\w"
    rf"|(?:{_TELLTALES})\()|{_ONLY_CALLS}"
)
A_FILE = rf"{A_QUOTE}|[^{{}}\n]*?(?:\.(?:md|markdown)\b|game:\w)"
AS_PROSE = "If it is meant as prose, write \\{ for the brace."


def cure_for_formula(braces: str) -> str:
    """For a formula that stands in braces by itself."""
    formula = braces.strip("{} ")
    if re.search(rf"(?i)\b(?:{_ROLL})\(", formula):
        return f"To roll, write {{set game:roll = {formula}}}, and show it with {{game:roll}}. {AS_PROSE}"
    return f"To show its result, write {{show {formula}}}. {AS_PROSE}"


@lru_cache(maxsize=4)
def _openings(has_gaps: bool, has_maths: bool) -> re.Pattern[str]:
    return re.compile(_OPENING + r"|(?P<gap>\[\[(?!\[))" * has_gaps + r"|(?P<dollar>\$\$?)" * has_maths)


@lru_cache(maxsize=16)
def _last_closer(text: str, name: str) -> int:
    """Its position. One that is mistyped or lacks its last letter counts, so that it is the only error."""
    closers = re.finditer(rf"\{{[^\S\n]*+(?:/|end[ _-]?){name}?\b", text, re.I)
    return max((closer.start() for closer in closers), default=-1)


class Scanner:
    """Holds the tags and the maths of one chapter."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        variables: Collection[str],
        fields: Mapping[str, str],
        has_maths: bool = False,
    ) -> None:
        self._has_maths = has_maths
        self.maths: list[Maths] = []
        self._maths_end = 0
        self._fields = fields
        self.vocabulary = vocabulary
        self.tags: list[Tag] = []
        self._variables = variables
        self._names = {*vocabulary, *(f"end{name}" for name, rule in vocabulary.items() if rule.holds)}
        self._text, self._line_start = "", 0
        self._opened: set[str] = set()
        self._gaps_end_at: tuple[str, ...] = ()
        """While among gaps, the tags that would end them."""
        self._puzzle_ends_at: tuple[str, ...] = ()
        """The same within any puzzle."""

    def scan(self, text: str, origin: Place) -> str:
        """The text with a placeholder for each tag, and for anything that looks meant as one."""
        if not text.isascii():
            text = _RESERVED.sub("\ufffd", text)
        if "{" not in text and not (self._has_maths and "$" in text):
            return text
        self._text, self._line_start, self._maths_end = text, 0, 0
        self._gaps_end_at = self._puzzle_ends_at = ()
        lines: list[str] = []
        for row, line in enumerate(text.split("\n"), origin.line):
            if (in_maths := self._maths_end - self._line_start) > 0:
                lines[-1] += self._scan_line(line, Place(origin.file, row, origin.column), in_maths)
            elif "{" in line or self._gaps_end_at or (self._has_maths and "$" in line):
                lines.append(self._scan_line(line, Place(origin.file, row, origin.column)))
            else:
                lines.append(line)
            self._line_start += len(line) + 1
        return "\n".join(lines)

    def tag_for(self, placeholder: str) -> Tag:
        return self.tags[int(placeholder.strip("{}\ufdd0\ufdd1"))]

    def restore(self, text: str) -> str:
        """Puts back tags that proved to be plain text."""

        def original(placeholder: re.Match[str]) -> str:
            tag = self.tag_for(placeholder[0])
            tag.seen = True
            return tag.text

        return self.restore_maths(PLACEHOLDER.sub(original, text))

    def restore_maths(self, text: str) -> str:
        return (
            MATHS_PLACEHOLDER.sub(lambda found: self.maths[int(found[1])].text, text) if self.maths else text
        )

    def _scan_line(self, line: str, origin: Place, start: int = 0) -> str:
        pieces, copied, position = [], start, start
        while opening := _openings(bool(self._gaps_end_at), self._has_maths).search(line, position):
            position = opening.end()
            if opening.lastgroup == "dollar":
                if placeholder := self._take_maths(opening.start(), origin):
                    pieces += [line[copied : opening.start()], placeholder]
                    copied = position = self._maths_end - self._line_start
                continue
            read = self._read_gap if opening.lastgroup == "gap" else self._read
            if opening.lastgroup and (tag := read(line, opening, origin.shifted(opening.start()))):
                number = len(self.tags)
                self.tags.append(tag)
                is_word = tag.is_value or tag.name == GAP
                placeholder = f"\ufdd1{number}\ufdd1" if is_word else f"{{\ufdd0{number}}}"
                pieces += [line[copied : opening.start()], placeholder]
                copied = position = opening.start() + len(tag.text)
                self._note_where_puzzles_are(tag, line, opening.start())
        return "".join(pieces) + line[copied:]

    def _take_maths(self, column: int, origin: Place) -> str:
        """Its placeholder, or nothing for a dollar that is only a dollar. It may run on over later lines."""
        start = self._line_start + column
        if not (maths := maths_at(self._text, start, origin.shifted(column), bool(self._gaps_end_at))):
            return ""
        self.maths.append(maths)
        self._maths_end = start + len(maths.text)
        return f"\ufdd2{len(self.maths) - 1}\ufdd2"

    def _note_where_puzzles_are(self, tag: Tag, line: str, start: int) -> None:
        rule = self.vocabulary.get(tag.name)
        is_puzzle = rule is not None and rule.is_puzzle
        if not (is_puzzle or tag.name in self._puzzle_ends_at or tag.name in self._gaps_end_at):
            return
        # One that is only mentioned, in a sentence or in code, must leave what follows it alone.
        if _LINE_LEAD.fullmatch(line, 0, start) and not line[start + len(tag.text) :].strip():
            begins = is_puzzle and _last_closer(self._text, tag.name) > self._line_start
            self._puzzle_ends_at = ("success", f"end{tag.name}") if begins else ()
            if (rule and rule.holds == "gaps") or tag.name in self._gaps_end_at:
                self._gaps_end_at = self._puzzle_ends_at

    def _read_gap(self, line: str, opening: re.Match[str], place: Place) -> Tag:
        rest = _REST_OF_GAP.match(line, opening.end())
        tag = Tag(GAP, opening[0] + (rest[0] if rest else ""), place, len(opening[0]), self._fields)
        if not rest:
            cure = "End it with ]] on the same line. If it is meant as prose, write \\[ for each bracket."
            tag.fault = Diagnostic("error", "gaps-answer", place, "This gap is not closed.", cure)
        return tag

    def _is_tag(self, name: str, end: int, is_alone: bool = False) -> bool:
        """Whether a name, which ends here in the line being scanned, is a tag's and has that tag's shape."""
        if name not in self._names:
            return False
        opener = name if name in self.vocabulary else name.removeprefix("end")
        if self._gaps_end_at and "gaps" in self.vocabulary[opener].inside:
            return True
        entry = self.vocabulary[opener]
        if not (shape := entry.only_before):
            return True
        if name != opener:
            return opener in self._opened
        if entry.needs_puzzle and not (is_alone and self._puzzle_ends_at):
            return False
        # Unknown braces with quoted text and a line to themselves have always been an error.
        is_meant = is_alone and shape == A_QUOTE
        if entry.needs_closer and not is_meant and _last_closer(self._text, name) < self._line_start + end:
            return False
        if is_shaped := bool(re.compile(shape, re.I).match(self._text, self._line_start + end)):
            self._opened.add(name)
        return is_shaped

    def _names_to_suggest(self, is_meant_as_a_tag: bool) -> set[str]:
        """Braces that only come near a name with a shape have always been prose, and stay so."""
        shaped = {name for name, rule in self.vocabulary.items() if rule.only_before}
        closers = {f"end{name}" for name in shaped - self._opened}
        return self._names - closers - (set() if is_meant_as_a_tag else shaped)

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

        def bare_formula() -> Tag:
            tag.name = ""
            return faulty("unknown-tag", "A formula is not a tag by itself.", cure_for_formula(tag.text))

        if opening["end"]:
            tag.name = f"end{name}"
            if not self._is_tag(tag.name, opening.end()):
                return None
            return faulty("unknown-tag", f"There is no tag {tag.text}.", f"Write {tag}.")
        alone = begins_line and not line[end:].strip()
        is_tag = self._is_tag(name, opening.end(), alone)
        if closing and not options and opening["name"] in self._variables and not (begins_line and is_tag):
            tag.name = ""
            cure = f"To show the variable, write {{game:{opening['name']}}}. {AS_PROSE}"
            return faulty("unknown-tag", f"There is no tag {tag.text}.", cure)
        if name == "game" and options.lstrip(".;-= ") in self._variables:
            tag.name = ""
            return faulty(
                "unknown-tag", f"There is no tag {tag.text}.", f"Write {{game:{options.lstrip('.;-= ')}}}."
            )
        is_call = closing and line.startswith("(", opening.end()) and name.upper() in FUNCTIONS
        if is_call and name == "if" and _ARGUMENTS_OF_IF.match(options):
            return bare_formula()
        if is_tag:
            if closing:
                return tag
            cure = 'Close its quotes and end it with } on the same line. Write \\" for a quote within quotes.'
            return faulty("bad-tag", f"This {tag} tag is not closed.", f"{cure} {AS_PROSE}")
        has_tag_options = options.startswith(('"', "“", "„")) or "game:" in options
        if not (alone or has_tag_options or name.startswith(("end", "els")) or name.endswith(":")):
            return None
        unclosable = self.vocabulary.get(name.removeprefix("end")) if name.startswith("end") else None
        names = self._names_to_suggest(alone and has_tag_options) - {name}
        meant = nearest(name, names, cutoff=0.6 if has_tag_options else 0.78)
        is_surely_a_tag = alone and has_tag_options and not name.endswith(":")
        if not (
            meant
            or is_surely_a_tag
            or (unclosable and (not unclosable.only_before or name[3:] in self._opened))
        ):
            return None
        if is_call:
            return bare_formula()
        if unclosable and not unclosable.holds:
            tag.name = ""
            return faulty("unknown-tag", f"{{{name[3:]}}} has no closing tag.", f"Remove {tag.text}.")
        if name in self.vocabulary:
            entry = self.vocabulary[name]
            tag.name, cure = "", f"Write it like this: {entry.simplest or entry.usage}. {AS_PROSE}"
            return faulty("bad-tag", f"This {{{name}}} tag cannot be read.", cure)
        # Reading on as the tag that was meant spares the author errors that only follow from this one.
        tag.name = meant or ""
        cure = f"Did you mean {tag}? {AS_PROSE}" if meant else AS_PROSE
        return faulty("unknown-tag", f"There is no tag {{{opening['name']}}}.", cure)
