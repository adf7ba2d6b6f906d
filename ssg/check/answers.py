"""What is worth typing into each {ask}: one answer for every way in which the story can take it."""

import math
from itertools import count, product

from ssg.content import Formula, Node, operations, results
from ssg.elements.ask import LONGEST_ANSWER, Ask
from ssg.elements.values import Show, Value
from ssg.model import Story
from ssg.puzzles.typed_text import as_typed, box_length

_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")


def numbers_to_try(story: Story, ask: Ask, unwritten: list[Formula]) -> list[float] | None:
    """Those at and beside each constant that it is compared with. None if it matters in other ways too.

    `unwritten` are the conditions that the page adds to the story's own.
    """
    assert ask.numbers
    low, high, decimals = ask.numbers
    read, marks = ["get", ask.fact], {low, high}
    nodes = [node for node in _all_nodes(story) if not isinstance(node, Value | Show)]
    if any(assignment["value"] == read for node in nodes for assignment in node.assignments):
        return None
    formulas = [*unwritten, *(tree for node in nodes for tree in node.formulas)]
    for name, *operands in (step for tree in formulas for step in operations(tree) if read in step):
        constants = [operand for operand in operands if not isinstance(operand, list)]
        if name not in _COMPARISONS or not constants:
            return None
        marks.update(constants)
    scale = 10**decimals
    near = {(math.floor(round(mark * scale, 6)) + step) / scale for mark in marks for step in (-1, 0, 1)}
    return sorted(number if decimals else int(number) for number in near if low <= number <= high)


def texts_to_try(story: Story) -> dict[str, list[str]]:
    """For each text variable, every text that it is compared with and one other."""
    variables = {variable.fact: variable for variable in story.settings.variables.values()}
    texts: dict[str, dict[str, None]] = {fact: {} for fact, one in variables.items() if one.type == "text"}
    paired = set()
    for step in (step for node in _all_nodes(story) for tree in node.formulas for step in operations(tree)):
        sides = [results(side) for side in step[1:]] if step[0] in ("=", "!=") else [[], []]
        for one, other in (*product(*sides), *product(*reversed(sides))):
            if isinstance(one, list) and one[0] == "get" and one[1] in texts:
                if isinstance(other, str):
                    texts[one[1]][other] = None
                else:
                    paired.add(one[1])
    # What is copied to another variable can be compared with anything there.
    copied = (one for node in story.nodes for change in node.assignments for one in results(change["value"]))
    paired |= {one[1] for one in copied if isinstance(one, list) and one[0] == "get" and one[1] in texts}
    known = [text for compared in texts.values() for text in compared]
    known += [
        text for one in variables.values() for text in (one.start, *one.options) if isinstance(text, str)
    ]
    known += [
        text
        for node in story.nodes
        for one in node.assignments
        for text in results(one["value"])
        if isinstance(text, str)
    ]
    taken = set(map(as_typed, known))
    unused = (text for number in count(1) if (text := f"anything {number}".removesuffix(" 1")) not in taken)
    others = [next(unused) for _ in range(max(1, len(paired)))]
    # Compared with another variable, it can equal whatever that one can hold, or differ from all.
    return {
        fact: _distinct([*known, *others] if fact in paired else [*compared, others[0]])
        for fact, compared in texts.items()
    }


def _all_nodes(story: Story) -> list[Node]:
    """An entry of the notebook may wait for an answer too."""
    return [*story.nodes, *(node for page in story.side_pages.values() for node in page.nodes)]


def _distinct(texts: list[str]) -> list[str]:
    """One spelling of each text that a formula can tell from the rest, if readers can answer with it."""
    spellings = {as_typed(text): text.strip() for text in texts}
    shortened = (text if _fits(text) else folded for folded, text in spellings.items() if folded)
    return list(filter(_fits, shortened))


def _fits(text: str) -> bool:
    return box_length(text) <= LONGEST_ANSWER
