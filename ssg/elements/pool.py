"""`{pool}`: some of several passages, in a random order, dealt once for a game."""

from collections.abc import Sequence
from typing import Any

from ssg.chapter.reader import ChapterReader, Tags
from ssg.content import NOTHING, Content, Json, Node, element, facts_read
from ssg.diagnostics import Problem, Report
from ssg.elements.commands import DealtSet
from ssg.elements.passage import Opener
from ssg.elements.tag_options import read_options
from ssg.fingerprint import fingerprint, shuffled
from ssg.model import Trait
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.key_text import key_text
from ssg.syntax.tags import Tag, Token, sections, tag_name
from ssg.syntax.visible import is_blank

_EXAMPLE = """\
{pool 1}
{option}
{set game:steps = RANDOM(2; 9)}
{riddle "How many legs have {game:steps} goats?"}
{answer game:steps * 4}
{endriddle}
{option}
{riddle "What is a young goat called?"}
{answer "kid"}
{endriddle}
{endpool}"""
POOL = TagEntry(
    "pool",
    "Shows some of its options in a random order, and keeps to those for the whole game.",
    _EXAMPLE,
    leading=(Option("count", "number", "Each reader gets this many of the options.", bare=True),),
    holds="markdown",
    only_before=r"[^{}\n]*+\}",
    needs_closer=True,
    simplest="{pool 2}, and close it with {endpool}",
)
OPTION = TagEntry(
    "option",
    "Begins one of the passages that a pool deals from. A `{set}` in it runs once, when it is dealt.",
    _EXAMPLE,
    inside=("pool",),
    divides=True,
)


@element
class PoolOption(Node):
    type = "pool-option"

    of: int
    key: str
    """A save remembers by this that it was dealt."""
    position: int
    html: Content

    @property
    def template(self) -> str:
        return "elements/passage"

    def view(self) -> dict[str, Any]:
        return {"when": [self.index], "html": self.html}

    def _rules(self) -> dict[str, Json]:
        return {"of": self.of, "key": self.key, "position": self.position}


@element
class Pool(Node):
    type = "pool"

    key: str
    """It changes with the options, so that a game from before an edit is dealt what it lacks."""
    count: int
    options: Content

    @property
    def template(self) -> str:
        return "elements/pool"

    def view(self) -> dict[str, Any]:
        return {"node": self.index, "options": self.options}

    def _rules(self) -> dict[str, Json]:
        return {"key": self.key, "count": self.count, "size": len(self.options)}


@element
class PoolEnd(Node):
    """Follows the last option, and notes that the pool has been dealt."""

    type = "pool-end"

    of: int

    def _rules(self) -> dict[str, Json]:
        return {"of": self.of}


def _read_pool(reader: ChapterReader, token: Token) -> Pool | Content:
    tag: Tag = token["tag"]
    lead, parts = sections(token["children"], "option")
    if not parts or not all(map(is_blank, lead)):
        reader.content(lead)  # For the errors in it.
        message = "Everything in a pool belongs to an {option}, and it needs at least one."
        reader.report.error("pool-options", tag.place, message, "Put {option} on the line after {pool}.")
    count = len(parts)
    with reader.report.catching():
        count = _read_count(reader, tag, len(parts))
    for option, tokens in parts:
        with reader.report.catching():
            read_options(reader, option, OPTION)
        for inner in (one for one in tokens if tag_name(one) == "set"):
            inner["when_dealt"] = True
    identity = reader.identity("pool", "")
    if reader.deals_pools:
        return _dealt_now(reader, [tokens for _, tokens in parts], count, identity)
    reader.traits.add(Trait.POOL)
    slot = reader.slot()
    options = [_read_option(reader, *part, slot.number, at) for at, part in enumerate(parts)]
    reader.add(PoolEnd(*reader.slot(), tag.place, "", slot.number))
    key = fingerprint(count, sorted(option.key for option in options))
    return reader.add(Pool(*slot, tag.place, "", key, count, Content(options)))


def _dealt_now(reader: ChapterReader, options: list[list[Token]], count: int, identity: str) -> Content:
    hand = dict.fromkeys(shuffled(range(len(options)), identity, *reader.seed)[:count], NOTHING)
    for position, tokens in enumerate(options):
        if position in hand:
            hand[position] = reader.content(tokens)
        else:
            reader.discard(tokens)
    return Content(piece for content in hand.values() for piece in content)


def _read_count(reader: ChapterReader, tag: Tag, options: int) -> int:
    count = read_options(reader, tag, POOL)["count"]
    if options and (count % 1 or not 1 <= count <= options):
        message = f"This pool has {options} option{'s' * (options > 1)}, so it cannot deal {count:g}."
        raise Problem("pool-options", tag.place, message, f"Write a whole number from 1 to {options}.")
    return int(count)


def _read_option(
    reader: ChapterReader, tag: Tag, tokens: list[Token], pool: int, position: int
) -> PoolOption:
    text = key_text(tokens)
    slot = reader.slot()
    content = reader.content_inside(slot, tokens)
    inside = reader.nodes_since(slot)
    if content.is_blank:
        reader.report.error("empty-text", tag.place, "This option is empty.", "Write it on the lines below.")
    # It is known by its first puzzle, so that the rest of its text can change, and its pool can move.
    if first := next((node for node in inside if isinstance(node, Opener)), None):
        depth = sum(isinstance(node, PoolOption) and node.index < first.index for node in inside)
        key = fingerprint("pool-option", first.key.partition("-")[0], depth)
    else:
        key = reader.result_key("pool-option", text)
    return reader.add(PoolOption(*slot, tag.place, tag.text, pool, key, position, content))


def warn_of_shared_numbers(nodes: Sequence[Node], report: Report) -> None:
    """A variable has one value, so an option that is dealt later would change an earlier one's numbers."""
    options_around = [_options_around(node, nodes) for node in nodes]
    readers = {
        (option.index, fact)
        for node, options in zip(nodes, options_around, strict=True)
        if options and not isinstance(node, DealtSet)
        for fact in (fact for tree in node.formulas for fact in facts_read(tree))
        for option in options.values()
    }

    def are_dealt_together(one: DealtSet, other: DealtSet) -> bool:
        ones, others = options_around[one.index], options_around[other.index]
        rivals = (nodes[pool] for pool in ones.keys() & others.keys() if ones[pool] is not others[pool])
        return one.inside != other.inside and not any(
            isinstance(pool, Pool) and pool.count == 1 for pool in rivals
        )

    earlier: dict[str, list[DealtSet]] = {}
    for one in (node for node in nodes if isinstance(node, DealtSet)):
        if (fact := one.change["fact"]) in facts_read(one.change["value"]):
            continue
        if other := next(
            (other for other in earlier.get(fact, [])[::-1] if are_dealt_together(one, other)), None
        ):
            message = (
                f"The option at line {other.place.line} sets {fact} too. "
                "When both are dealt, both go by the value that is set here."
            )
            report.warning(
                "pool-shared-variable", one.place, message, "Give each option variables of its own."
            )
        if (one.inside, fact) in readers:
            earlier.setdefault(fact, []).append(one)


def _options_around(node: Node, nodes: Sequence[Node]) -> dict[int, PoolOption]:
    """By the index of their pools."""
    options = {}
    while node.inside is not None:
        if isinstance(node := nodes[node.inside], PoolOption):
            options[node.of] = node
    return options


TAGS: Tags = {POOL: _read_pool, OPTION: None}
