"""Changes one setting in YAML text, and leaves its comments, its order and every other line as they are."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from operator import eq
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ssg.diagnostics import Place, Problem, Report
from ssg.editor.archive import Refusal
from ssg.source.front_matter import CHAPTER_LINE
from ssg.source.yaml_values import YES_NO, parse_yaml

_PLAIN = re.compile(r"[^\W\d][\w ./'’-]*(?<! )")
_LINE_END = re.compile("[\n\x85\u2028\u2029]")
_FRONT_MATTER = re.compile(
    rf"(?P<before>(?:\s*?^{CHAPTER_LINE}\n)?)(?:\s*?^---[^\S\n]*\n(?P<yaml>(?s:.*?))^(?:---|\.\.\.)[^\S\n]*$\n*)?",
    re.M,
)
# These read better with a line for each entry.
_IN_BLOCKS = ("story", "variables", "labels", "whenever")


def values_in(text: str, is_chapter: bool) -> Any:
    """As mappings, lists and text. Raises `Problem` if they cannot be read."""

    def plain(node: Node) -> Any:
        if isinstance(node, MappingNode):
            return {str(key.value): plain(value) for key, value in node.value}
        return list(map(plain, node.value)) if isinstance(node, SequenceNode) else node.value

    values = plain(_settings_in(text, is_chapter))
    return values if isinstance(values, dict) else {}


def edited(text: str, is_chapter: bool, path: Sequence[str], value: Any = None, name: str = "") -> str:
    """Gives the key at a path a new `name`, or else this value. None removes it. Digits count in a list."""
    keys = [path, [*path[:-1], name]]
    before = _leaves_beside(_settings_in(text, is_chapter), keys)
    with suppress(Problem):
        changed = (_edited_chapter if is_chapter else _edited)(text, path, value, name)
        if _leaves_beside(_settings_in(changed, is_chapter), keys) == before:
            return changed
    raise Refusal(
        f"The way that {path[-1]} is written cannot be changed by this form. Change it in the text."
    )


def _leaves_beside(node: Node, keys: Sequence[Sequence[str]], path: tuple[str, ...] = ()) -> list[object]:
    """Every piece of text with its path, but for those at these keys, within them or in place of them."""
    if isinstance(node, ScalarNode):
        return [] if any(all(map(eq, path, key)) for key in keys) else [(path, node.value)]
    items = (
        ((key.value, one) for key, one in node.value)
        if isinstance(node, MappingNode)
        else enumerate(node.value)
    )
    return [leaf for key, item in items for leaf in _leaves_beside(item, keys, (*path, str(key)))]


def _settings_in(text: str, is_chapter: bool) -> Node:
    return _parsed((_front_matter(text)["yaml"] or "") if is_chapter else text)


def _edited_chapter(text: str, path: Sequence[str], value: Any, name: str) -> str:
    found = _front_matter(text)
    settings = _edited(found["yaml"] or "", path, value, name)
    if found["yaml"] is not None and settings.strip():
        return text[: found.start("yaml")] + settings + text[found.end("yaml") :]
    return found["before"] + f"---\n{settings}---\n\n" * bool(settings.strip()) + text[found.end() :]


def _front_matter(text: str) -> re.Match[str]:
    found = _FRONT_MATTER.match(text)
    assert found  # Every part of it is optional.
    return found


def _parsed(text: str) -> Node:
    return parse_yaml(text, "settings", Place(""), Report()).node


def _edited(text: str, path: Sequence[str], value: Any, name: str) -> str:
    node = _parsed(text)
    for depth, key in enumerate(path):
        if isinstance(node, SequenceNode) and key.isdecimal():
            node = node.value[int(key)]
            continue
        pairs = node.value if isinstance(node, MappingNode) else []
        at = next((at for at, (one, _) in enumerate(pairs) if one.value == key), None)
        rest = path[depth + 1 :]
        if at is not None and rest and not isinstance(pairs[at][1], ScalarNode):
            node = pairs[at][1]
        elif value is None and (at is None or rest):
            return text
        elif at is None:
            return _with_entry(text, node, key, _nested(rest, value))
        elif name:
            start, end = _span(text, pairs[at][0])
            return text[:start] + _scalar(name) + text[end:]
        elif value is None:
            return _without_entry(text, node, at)
        else:
            start, end = _span(text, pairs[at][0])[0], _span(text, pairs[at][1])[1]
            return text[:start] + _entry(key, _nested(rest, value), _indent_in(node)) + text[end:]
    return text


def _nested(path: Sequence[str], value: Any) -> Any:
    return {path[0]: _nested(path[1:], value)} if path else value


def _span(text: str, node: Node) -> tuple[int, int]:
    """YAML's own marks take in the comments and blank lines that follow a block."""

    def offset(mark: Any) -> int:
        return sum(len(line) + 1 for line in _LINE_END.split(text)[: mark.line]) + int(mark.column)

    last = node
    while isinstance(last, MappingNode | SequenceNode) and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, MappingNode) else last.value[-1]
    return offset(node.start_mark), len(text[: offset(last.end_mark)].rstrip())


def _indent_in(mapping: Node) -> str | None:
    """None between braces."""
    if not isinstance(mapping, MappingNode):
        return ""
    return None if mapping.flow_style else " " * mapping.value[0][0].start_mark.column


def _end_of_line(text: str, offset: int) -> int:
    return len(text) if (end := text.find("\n", offset)) < 0 else end


def _with_entry(text: str, mapping: Node, key: str, value: Any) -> str:
    indent = _indent_in(mapping)
    entry = _entry(key, value, indent)
    if isinstance(mapping, ScalarNode | SequenceNode):
        return f"{text.rstrip()}\n{entry}\n".lstrip("\n")
    if indent is not None:
        end = _end_of_line(text, _span(text, mapping)[1])
        return f"{text[:end]}\n{indent}{entry}{text[end:] or chr(10)}"
    end = _span(text, mapping.value[-1][1])[1] if mapping.value else _span(text, mapping)[0] + 1
    return f"{text[:end]}{', ' * bool(mapping.value)}{entry}{text[end:]}"


def _without_entry(text: str, mapping: Node, at: int) -> str:
    pairs = mapping.value
    start, end = _span(text, pairs[at][0])[0], _span(text, pairs[at][1])[1]
    line_start = text.rfind("\n", 0, start) + 1
    # The first key of a list's item shares its line with the dash.
    if _indent_in(mapping) is not None and not text[line_start:start].strip():
        return text[:line_start] + text[_end_of_line(text, end) + 1 :]
    if at:
        return text[: _span(text, pairs[at - 1][1])[1]] + text[end:]
    return text[:start] + text[_span(text, pairs[1][0])[0] if pairs[1:] else end :]


def _entry(key: str, value: Any, indent: str | None) -> str:
    if indent is None or key not in _IN_BLOCKS or not (value and isinstance(value, dict | list)):
        return f"{_scalar(key)}: {_in_one_line(value)}"
    inner = f"{indent}  "
    if isinstance(value, list):
        return f"{key}:" + "".join(f"\n{inner}- {_in_one_line(item)}" for item in value)
    return f"{key}:" + "".join(f"\n{inner}{_entry(name, item, inner)}" for name, item in value.items())


def _in_one_line(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(_entry(key, item, None) for key, item in value.items())}}}"
    return f"[{', '.join(map(_in_one_line, value))}]" if isinstance(value, list) else _scalar(value)


def _scalar(value: Any) -> str:
    is_plain = isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in YES_NO
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)
