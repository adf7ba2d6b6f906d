"""What a passage is, in whichever format it was written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Op(NamedTuple):
    """`get` has a variable's name. The other operations are listed where `formulas.py` writes them."""

    name: str
    of: tuple[Any, ...]


Expression = Op | str | float | bool | None


def op(name: str, *operands: Any) -> Op:
    return Op(name, operands)


BACKWARDS = (op("previous"), op("undo"))


def operations_in(expression: Expression) -> Iterator[Op]:
    if isinstance(expression, Op):
        yield expression
        for operand in expression.of:
            yield from operations_in(operand)


def rolls(expression: Expression) -> bool:
    return any(one.name in ("random", "either") for one in operations_in(expression))


def variables_in(expression: Expression) -> list[str]:
    return [one.of[0] for one in operations_in(expression) if one.name == "get"]


@dataclass(eq=False)
class Node:
    source: str = field(default="", kw_only=True)
    """As it was written, for a comment if it cannot be carried over."""


@dataclass(eq=False)
class Text(Node):
    text: str


@dataclass(eq=False)
class Break(Node):
    """The end of a line."""


@dataclass(eq=False)
class Holder(Node):
    children: list[Node]


@dataclass(eq=False)
class Marked(Holder):
    mark: str
    """Markdown's, such as `**`."""


@dataclass(eq=False)
class Styled(Holder):
    names: str


@dataclass(eq=False)
class Line(Holder):
    """A heading, an item of a list or a quotation."""

    prefix: str


@dataclass(eq=False)
class Table(Holder):
    """Its children hold rows, and theirs hold cells."""


@dataclass(eq=False)
class Verbatim(Node):
    """A block of finished Markdown."""

    markdown: str


@dataclass(eq=False)
class Picture(Node):
    address: str
    description: str


@dataclass(eq=False)
class Sound(Node):
    addresses: tuple[str, ...]
    """The same sound in several types of file."""


@dataclass(eq=False)
class After(Holder):
    seconds: float


@dataclass(eq=False)
class Print(Node):
    value: Expression


@dataclass(eq=False)
class Set(Node):
    name: str
    value: Expression


@dataclass(eq=False)
class Goto(Node):
    target: Expression
    """A passage's name, `previous`, or a `url`."""
    keeps_text: bool = False


@dataclass(eq=False)
class Branch(Holder):
    condition: Expression
    """True for the last resort."""


@dataclass(eq=False)
class If(Holder):
    """Its children are its branches."""


@dataclass(eq=False)
class Link(Holder):
    """Its children run when it is pressed. With a `Goto` among them, it leads on."""

    label: list[Node]
    replaces: bool = True
    id: str = ""
    repeats: bool = False
    """Whether the original can be pressed again."""


@dataclass(eq=False)
class NextPage(Link):
    """Its children are the rest of its passage."""


@dataclass(eq=False)
class Ask(Node):
    name: str
    question: str = ""
    """One that has its own is a prompt, which holds up its passage."""
    options: tuple[str, ...] = ()


@dataclass(eq=False)
class Include(Holder):
    name: str


@dataclass(eq=False)
class Hook(Holder):
    """A stretch that has a name, by which other macros change it."""

    name: str
    is_hidden: bool = False


@dataclass(eq=False)
class Change(Holder):
    """Replaces a hook, adds to it or shows it, at once or when it is pressed."""

    target: Expression
    """A `hook`, or some text."""
    how: str
    on_click: bool = False


@dataclass(eq=False)
class Lost(Holder):
    """Its children are what is kept of it."""

    what: str
    cure: str


def walk(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, Link):
            yield from walk(node.label)
        if isinstance(node, Holder):
            yield from walk(node.children)


def expression_of(node: Node) -> Expression:
    match node:
        case Print(value) | Set(value=value) | Goto(value) | Branch(condition=value):
            return value
    return None


def substitute(node: Node, values: Mapping[Op, Expression]) -> None:
    """Puts these values in place of those operations, in its own expression."""

    def within(expression: Expression) -> Expression:
        if not isinstance(expression, Op):
            return expression
        return (
            values[expression]
            if expression in values
            else Op(expression.name, (*map(within, expression.of),))
        )

    match node:
        case Print() | Set():
            node.value = within(node.value)
        case Branch():
            node.condition = within(node.condition)


def when(condition: Expression, children: list[Node], source: str = "") -> If:
    return If([Branch(children, condition, source=source)], source=source)


def is_space(node: Node) -> bool:
    return isinstance(node, Break) or (isinstance(node, Text) and not node.text.strip())


def without_breaks(nodes: list[Node], instead: str = " ") -> list[Node]:
    """Only those that were typed, since a <br> stays."""
    for node in nodes:
        if isinstance(node, Holder):
            node.children = without_breaks(node.children, instead)
    return [Text(instead) if isinstance(node, Break) and node.source else node for node in nodes]


def without_text(nodes: list[Node]) -> list[Node]:
    """Only what acts."""
    kept: list[Node] = []
    for node in nodes:
        if isinstance(node, Holder) and not isinstance(node, Link | Change):
            node.children = without_text(node.children)
            kept += [node] if isinstance(node, If | Branch | Lost | After | Include) else node.children
        elif isinstance(node, Set | Goto | Sound | Change) or (isinstance(node, Ask) and node.question):
            kept.append(node)
    return kept
