"""YAML read as nodes, so that every value keeps its position and its text as typed."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from ssg import limits
from ssg.diagnostics import Place, Problem, Report, suggest
from ssg.source.decoding import place_at

YES_NO = {"true": True, "yes": True, "false": False, "no": False}


class PureLoader(yaml.BaseLoader):
    """For a host without libyaml. Like that, it takes tabs and `[Who?, What?]`, and refuses `{a:[1]}`."""

    _is_in_plain_text = _is_in_tag = False

    def scan_tag(self) -> Any:
        self._is_in_tag = True
        try:
            return super().scan_tag()
        finally:
            self._is_in_tag = False

    def scan_plain(self) -> Any:
        self._is_in_plain_text = True
        try:
            return super().scan_plain()
        finally:
            self._is_in_plain_text = False

    def peek(self, index: int = 0) -> str:
        character: str = super().peek(index)
        if character == "," and self._is_in_tag and self.flow_level:
            return " "
        if character == "\t":
            before = self.buffer[: self.pointer + index].rpartition("\n")[2]
            return " " if before.strip() or self.flow_level else character
        if (
            character == ":"
            and self._is_in_plain_text
            and self.flow_level
            and super().peek(index + 1) in ",?[]{}"
        ):
            raise yaml.scanner.ScannerError(None, None, "found unexpected ':'", self.get_mark())
        return "_" if character == "?" and self._is_in_plain_text else character


_LOADER = getattr(yaml, "CBaseLoader", PureLoader)


@dataclass(frozen=True)
class Value:
    name: str
    node: yaml.Node
    origin: Place
    """Where the YAML text begins."""
    key_place: Place

    @property
    def place(self) -> Place:
        return _place_of(self.node, self.origin)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def is_quoted(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode) and bool(self.node.style)

    @property
    def is_blank(self) -> bool:
        return self.node.value == "" and not self.is_quoted

    def problem(self, expected: str, cure: str) -> Problem:
        return Problem("bad-setting", self.place, f'"{self.name}" must be {expected}.', cure)

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.problem("text", "Put the text in double quotes.")
        return str(self.node.value)

    def yes_no(self) -> bool:
        if (answer := YES_NO.get(self.text().lower())) is None:
            raise self.problem("true or false", f"Write {self.name}: true or {self.name}: false.")
        return answer

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    def items(self) -> list["Value"]:
        if not self.is_list:
            raise self.problem("a list", f"Write {self.name}: [first, second].")
        return [Value(self.name, node, self.origin, self.key_place) for node in self.node.value]

    @property
    def names(self) -> list[str]:
        """A mapping's keys as they are written, repeats and all."""
        return [str(key.value) for key, _ in self.node.value] if self.is_mapping else []

    def holds(self, place: Place) -> bool:
        last_line = self.origin.line + self.node.end_mark.line - (self.node.end_mark.column == 0)
        return place.file == self.origin.file and self.key_place.line <= place.line <= last_line

    def fields(self, known: Collection[str]) -> dict[str, "Value"]:
        """The entries of something that is read as a whole, and so not at all if a key is wrong."""
        faults = Report()
        given = {one.name: one for one in self.entries(faults, known)} if self.is_mapping else {}
        for fault in faults:
            raise Problem.repeating(fault)
        return given

    def entries(self, report: Report, known: Collection[str] | None = None) -> Iterator["Value"]:
        """The values of a mapping. Repeated keys, and any that are not `known`, are reported instead."""
        if self.is_blank:
            return
        if not self.is_mapping:
            raise self.problem(
                "a set of names and values", "Write each as name: value, with a space after the colon."
            )
        seen: dict[str, Place] = {}
        for key, node in self.node.value:
            place = _place_of(key, self.origin)
            if not isinstance(key, yaml.ScalarNode):
                report.error("bad-setting", place, "A name must be plain text.", "Put it in double quotes.")
            elif key.value in seen:
                message = f'"{key.value}" is already set on line {seen[key.value].line}.'
                report.error("duplicate-key", place, message, "Remove one of the two.")
            elif known is not None and key.value not in known:
                # Between braces, a comma ends a value, and the rest of the text reads as a name.
                is_cut_off = node.value == "" and node.start_mark.index == key.end_mark.index
                cure = (
                    "Put double quotes around text that has a comma in it."
                    if is_cut_off
                    else suggest(key.value, known)
                )
                report.error("unknown-key", place, f'There is no setting "{key.value}".', cure)
            else:
                seen[key.value] = place
                yield Value(key.value, node, self.origin, place)


def parse_yaml(text: str, name: str, origin: Place, report: Report) -> Value:
    # A word processor's no-break spaces look like indentation and separators, so they count as such.
    text = re.sub(r"(?m)^[ \xa0]+|(?<=:)\xa0", lambda blanks: " " * len(blanks[0]), text)
    try:
        _refuse_deep_nesting(text, origin)
        node = yaml.compose(_with_signs_quoted(text) if "!" in text or "&" in text else text, Loader=_LOADER)
    except yaml.MarkedYAMLError as error:
        raise _syntax_problem(error, text, origin) from None
    except yaml.YAMLError:
        odd = yaml.reader.Reader.NON_PRINTABLE.search(text)
        at = place_at(origin.file, text, odd.start() if odd else 0)
        place = Place(origin.file, origin.line + at.line - 1, at.column)
        raise Problem(
            "yaml", place, "There is an invisible control character here.", "Retype the line."
        ) from None
    for row, line in enumerate(text.split("\n"), origin.line):
        if cut := re.match(r"\s*+[^\s#:][^#:]*+: ++[^\s\"'{\[#][^#]* (?=#\w)", line):
            place = Place(origin.file, row, cut.end() + 1)
            message = "A # after a space begins a comment, so the rest of this line is dropped."
            report.warning("yaml", place, message, "Put the text in double quotes, or a space after the #.")
    return Value(name, node or yaml.ScalarNode("", ""), origin, origin)


def _with_signs_quoted(text: str) -> str:
    """YAML would drop the first word of `!Hola amigos` as a tag, and of `&Co at home` as an anchor."""
    events = list(yaml.parse(text, Loader=_LOADER))
    aliases = {event.anchor for event in events if isinstance(event, yaml.AliasEvent)}
    for event in reversed(events):
        if (
            not isinstance(event, yaml.ScalarEvent)
            or event.style
            or not (event.start_mark and event.end_mark)
        ):
            continue
        if (event.tag or "").startswith("!") or (event.anchor and event.anchor not in aliases):
            start, end = event.start_mark.index, event.end_mark.index
            text = "{}'{}'{}".format(text[:start], text[start:end].replace("'", "''"), text[end:])
    return text


def _place_of(node: yaml.Node, origin: Place) -> Place:
    return Place(origin.file, origin.line + node.start_mark.line, node.start_mark.column + 1)


def _refuse_deep_nesting(text: str, origin: Place) -> None:
    """The C composer recurses without a guard, and would crash the process."""
    depth = 0
    for event in yaml.parse(text, Loader=_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.NESTING:
            message = f"These settings are nested past the limit of {limits.NESTING} levels."
            raise Problem("limit", origin, message, "Remove the extra brackets.")


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, origin: Place) -> Problem:
    unclosed = error.context and re.search("quoted scalar|flow|simple key", error.context)
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    row, column = (mark.line, mark.column) if mark else (0, 0)
    lines = text.split("\n")
    for earlier, line in enumerate(lines[: row + 1]):
        if tight := re.match(r"([\w-]+):(\S.*)", line):
            place = Place(origin.file, origin.line + earlier, tight.start(2) + 1)
            return Problem(
                "yaml", place, "A space is missing after the colon.", f"Write {tight[1]}: {tight[2]}"
            )
    line = "".join(lines[row : row + 1])
    if re.match(r" *\t", line):
        cure = "Indent with spaces instead of tabs."
    elif (pair := re.match(r"(\s*[^:]+): +([^\s{\[].*)", line)) and not unclosed:
        quoted = pair[2].rstrip().replace("\\", "\\\\").replace('"', '\\"')
        cure = f'Check the indentation, or put the text in quotes: {pair[1].strip()}: "{quoted}"'
    else:
        cure = "Write each line as name: value, line up the indentation, and close every quote and bracket."
    place = Place(origin.file, origin.line + row, column + 1)
    return Problem("yaml", place, "This line cannot be read as a setting.", cure)
