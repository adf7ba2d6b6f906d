"""Makes the readers' script smaller: short names for its variables, and no needless punctuation.

tree-sitter reads the script, so text, patterns and properties are never taken for variables.
It is for the runtime's own code, which is strict and has no `var` or `eval`.
"""

from collections.abc import Iterator
from itertools import count, product

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_DECLARATIONS = {"class_declaration", "function_declaration", "generator_function_declaration"}
_WITH_PARAMETERS = {
    "arrow_function",
    "catch_clause",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
}
_SCOPES = {*_WITH_PARAMETERS, "class", "for_in_statement", "for_statement", "statement_block", "switch_body"}
_SHORTHANDS = {"shorthand_property_identifier", "shorthand_property_identifier_pattern"}
_NAMES = {"identifier", *_SHORTHANDS}
_DECLARERS = {*_WITH_PARAMETERS, "class", "class_declaration", "variable_declarator"}
_DECLARING_FIELDS = {"name", "parameter", "parameters"}
# Within a pattern, these are expressions.
_READING_FIELDS = {"key", "right"}
_CHAINS = {"identifier", "member_expression", "subscript_expression", "call_expression"}
_TAKE_ANY_VALUE = {"arguments", "arrow_function", "pair", "return_statement", "variable_declarator"}
# The commonest letters come first, which compresses best.
_LETTERS = "etnorsaicldupmhfgbvywkxjqz"
_KEYWORDS = {"do", "if", "in", "for", "let", "new", "try", "var"}


class _Scope:
    def __init__(self, outer: "_Scope | None") -> None:
        self.outer = outer
        self.declared: dict[str, str] = {}
        """Each name, and its short one."""
        self.borrowed: set[tuple[_Scope, str]] = set()
        """The variables of outer scopes that it must not hide."""

    def owner_of(self, name: str) -> "_Scope":
        """The outermost scope owns the browser's names."""
        if name in self.declared or not self.outer:
            self.declared.setdefault(name, name)
            return self
        owner = self.outer.owner_of(name)
        self.borrowed.add((owner, name))
        return owner

    def shorten(self) -> None:
        taken = _KEYWORDS | {owner.declared[name] for owner, name in self.borrowed}
        free = (name for name in _short_names() if name not in taken)
        self.declared = {name: next(free) for name in self.declared}


class _Reading:
    """A script's scopes, outermost first, with where each name stands and what else can be shorter."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.scopes = [_Scope(None)]
        self.uses: list[tuple[Node, str, _Scope]] = []
        self.edits: list[tuple[int, int, str]] = []
        root = Parser(Language(tree_sitter_javascript.language())).parse(source).root_node
        if root.has_error:
            raise ValueError("the script has a syntax error")
        self._read(root, self.scopes[0], None)

    def _read(self, node: Node, scope: _Scope, declaring: _Scope | None) -> None:
        kind = node.type
        inner = scope
        if kind in _SCOPES:
            self.scopes.append(inner := _Scope(scope))
            # A body may not declare the name of a parameter again, even one that it never uses.
            if kind == "statement_block" and node.parent and node.parent.type in _WITH_PARAMETERS:
                inner.borrowed.update((scope, name) for name in scope.declared)
        for index, child in enumerate(node.children):
            if not child.is_named:
                self._read_mark(child, node)
                continue
            within, declares_in = inner, declaring
            if kind in _DECLARERS:
                field = node.field_name_for_child(index)
                if field == "name" and (kind in _DECLARATIONS or kind == "method_definition"):
                    within = scope
                is_key = field == "name" and kind == "method_definition"
                declares_in = within if field in _DECLARING_FIELDS and not is_key else None
            elif kind == "for_in_statement":
                is_new = node.field_name_for_child(index) == "left" and node.child_by_field_name("kind")
                declares_in = inner if is_new else None
            elif declaring and node.field_name_for_child(index) in _READING_FIELDS:
                declares_in = None
            if child.type in _NAMES:
                name = self.source[child.start_byte : child.end_byte].decode()
                self.uses.append((child, name, within))
                if declares_in:
                    declares_in.declared[name] = name
            elif child.child_count and child.type != "string":
                self._read(child, within, declares_in)
        self._trim(node, kind)

    def _read_mark(self, mark: Node, parent: Node) -> None:
        kind = mark.type
        if kind == "var":
            raise ValueError("the script uses var")
        if kind in ("const", "let"):
            start, end = mark.byte_range
            if _follows_a_declaration(parent) and self.source[start - 1 : start] == b";":
                self.edits.append((start - 1, end + (self.source[end : end + 1] == b" "), ","))
            else:
                self.edits.append((start, end, "let"))
        elif kind in (",", ";"):
            start, end = mark.byte_range
            # `[a,,]` and `if(a);}` need theirs.
            is_needed = parent.type in ("empty_statement", "for_statement") or self.source[start - 1] in b",["
            if not is_needed and self.source[end : end + 1] in (
                (b"}",) if kind == ";" else (b"}", b"]", b")")
            ):
                self.edits.append((start, end, ""))

    def _trim(self, node: Node, kind: str) -> None:
        if kind == "formal_parameters" and [part.type for part in node.children] == ["(", "identifier", ")"]:
            start, end = node.byte_range
            if self.source[end : end + 2] == b"=>" and self.source[start - 1] in b"(,=:>":
                self.edits += [(start, start + 1, ""), (end - 1, end, "")]
        elif kind == "parenthesized_expression" and _is_needless(node):
            start, end = node.byte_range
            before, after = self.source[start - 1 : start], self.source[end : end + 1]
            self.edits += [(start, start + 1, " " * before.isalnum()), (end - 1, end, " " * after.isalnum())]
        elif kind == "statement_block" and self.source[node.end_byte : node.end_byte + 1] == b"\n":
            # After a function that is a value, the new line might be what ends the statement.
            is_whole = node.parent and node.parent.type.endswith(("_statement", "_declaration", "_clause"))
            if is_whole:
                self.edits.append((node.end_byte, node.end_byte + 1, ""))


def minify_script(script: str) -> str:
    reading = _Reading(script.encode())
    owners = [scope.owner_of(name) for _, name, scope in reading.uses]
    for scope in reading.scopes[1:]:
        scope.shorten()
    edits = reading.edits
    for (node, name, _), owner in zip(reading.uses, owners, strict=True):
        if (short := owner.declared[name]) != name:
            text = f"{name}:{short}" if node.type in _SHORTHANDS else short
            edits.append((node.start_byte, node.end_byte, text))
    pieces, position = [], 0
    for start, end, text in sorted(edits):
        pieces += [reading.source[position:start], text.encode()]
        position = end
    return b"".join([*pieces, reading.source[position:]]).decode()


def _is_needless(brackets: Node) -> bool:
    """Those that a type cast or a formatter has left."""
    inner, outer = brackets.named_children[0], brackets.parent
    text = inner.text or b""
    if outer is None or inner.type == "sequence_expression" or text.startswith((b"{", b"function", b"class")):
        return False
    is_chain = inner.type in _CHAINS and b"?." not in text
    return outer.type in _TAKE_ANY_VALUE or (is_chain and outer.type in _CHAINS)


def _follows_a_declaration(node: Node) -> bool:
    in_block = node.parent is not None and node.parent.type == "statement_block"
    return in_block and node.prev_sibling is not None and node.prev_sibling.type == "lexical_declaration"


def _short_names() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(_LETTERS, repeat=length))
