"""Check numbers, with which a lone reader tells whether an answer is right without being told it.

From a starting number, the reader adds each number of the answer in turn and multiplies by 3, keeping
the last two digits. Since 3 shares no factor with 100, one wrong number always changes the result.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, permutations
from typing import NamedTuple

from markupsafe import Markup

from ssg.fingerprint import shuffled
from ssg.kinds.riddle.matching import articles_of
from ssg.model import Story
from ssg.puzzles.contract import Chosen, InParts, Written
from ssg.puzzles.letters import Speller, is_letter
from ssg.puzzles.puzzle import Puzzle, puzzles_in

_FACTOR = 3
_MOST_TOTALS_OF_TWO_DIGITS = 3
"""With more right answers than this, too many wrong ones would hit one by luck, so three digits are kept."""
_MOST_ITEMS_PROVED, _NUMBERINGS_TRIED = 5, 200
_SIGNS = "−+×÷=#*%"
_MINUS = re.compile(r"(?<!\w)[-–](?=\d)")
_DECOYS_FOR_EACH, _FEWEST_DECOYS = 3, 24


class Check(NamedTuple):
    start: int
    totals: list[str]
    """Where the right answers end."""
    numbers: list[list[int]]
    """For an answer that is chosen, the number to print beside each thing, group by group."""
    from_values: Sequence[str] = ()
    """The answers that are to be compared with the reader's sheet instead."""
    parts: Sequence[list[str]] = ()
    """For an answer that is checked part by part, where the right answers to each end."""
    is_rounded: bool = False


class Checks:
    def __init__(self, story: Story, passwords: Iterable[str]) -> None:
        self._story = story
        self._speller = Speller(story.settings.language)
        answers = [puzzle.board.on_paper for puzzle in puzzles_in(story.nodes)]
        texts = [*passwords, *(text for one in answers for text in _spelled_out(one))]
        self.needed = bool(answers or texts)
        self.articles = articles_of(story.settings.language) if any(map(is_letter, "".join(texts))) else []
        self.alphabets = self._alphabets({mark for text in texts for mark in self._marks(text)})
        """A letter or sign counts as its place in one of these."""
        self._values = {mark: place for one in self.alphabets for place, mark in enumerate(one, 1)}

    def of_puzzle(self, puzzle: Puzzle) -> Check:
        answer, seed = puzzle.board.on_paper, puzzle.key
        if isinstance(answer, Written):
            check = self.of_texts(answer.accepted, seed)
            return check._replace(from_values=answer.from_values, is_rounded=answer.is_rounded)
        if isinstance(answer, InParts):
            return self._of_parts(answer, seed)
        numbers = [_numbers_for(answer.among, right, [seed, at]) for at, right in enumerate(answer.groups)]
        used = [own[index] for own, right in zip(numbers, answer.groups, strict=True) for index in right]
        used = sorted(used) if answer.is_unordered else used
        # A total that is also printed beside an option would seem to point at it.
        printed = set(numbers[0])
        start = next(one for one in _starts(2, seed) if not printed & {one, int(total(one, used))})
        return Check(start, [total(start, used)], numbers)

    def of_texts(self, accepted: Sequence[str], seed: str) -> Check:
        start, [totals] = _start_and_totals([self._spellings(accepted)], seed)
        return Check(start, totals, [])

    def _of_parts(self, answer: InParts, seed: str) -> Check:
        numbers = dict(zip(answer.bank, shuffled(range(10, 100), seed), strict=False))
        parts: list[set[tuple[int, ...]]] = [
            {(numbers[word],) for word in accepted} if numbers else self._spellings(accepted)
            for accepted in answer.accepted
        ]
        start, totals = _start_and_totals(parts, seed)
        return Check(start, [], [list(numbers.values())], parts=totals)

    def _spellings(self, accepted: Sequence[str]) -> set[tuple[int, ...]]:
        return {tuple(map(self._value, self._marks(form))) for text in accepted for form in self._forms(text)}

    def _forms(self, text: str) -> list[str]:
        first, *rest = re.split(r"[\s'’]+", text.strip(), maxsplit=1)
        return [text, *rest] if first.lower() in self.articles and any(rest) else [text]

    def _marks(self, text: str) -> list[str]:
        """What counts of an answer. Punctuation does only when there is nothing else."""
        spelled = self._speller.spell(_MINUS.sub("−", unicodedata.normalize("NFKC", text)))
        counted = [
            mark
            for mark in spelled
            if is_letter(mark) or mark in _SIGNS or unicodedata.category(mark)[0] in "NS"
        ]
        return counted or [mark for mark in spelled if not mark.isspace()]

    def _value(self, mark: str) -> int:
        return int(mark) if mark.isdecimal() else self._values[mark]

    def _alphabets(self, marks: set[str]) -> list[str]:
        """Whole alphabets, or else the marks among decoys, so that the table itself spells no answer."""
        whole = [self._speller.alphabets(mark)[0] for mark in sorted(marks) if is_letter(mark)]
        alphabets = [one for one in dict.fromkeys(whole) if len(one) > 1] + [_SIGNS] * bool(marks & {*_SIGNS})
        if rest := {mark for mark in marks - set("".join(alphabets)) if not mark.isdecimal()}:
            alphabets.append("".join(sorted(rest | self._decoys(rest, set("".join(alphabets))))))
        return alphabets

    def _decoys(self, marks: set[str], taken: set[str]) -> set[str]:
        """Marks of the same sort: from the story, where a wrong answer is likeliest, then from Unicode."""
        story = self._story
        pieces = (piece for one in story.chapters.values() for piece in one.document.body.walk())
        prose = {mark for piece in pieces if isinstance(piece, str) for mark in Markup(piece).striptags()}
        nearby = {chr(max(33, ord(mark) + step)) for mark in marks for step in range(-20, 21)}
        sorts = {unicodedata.category(mark) for mark in marks}
        pools = (shuffled(sorted(pool - marks - taken), story.id) for pool in (prose, nearby - prose))
        fitting = [
            mark
            for mark in chain(*pools)
            if unicodedata.category(mark) in sorts and self._marks(mark) == [mark]
        ]
        return set(fitting[: max(_FEWEST_DECOYS, _DECOYS_FOR_EACH * len(marks))])


def _spelled_out(answer: Written | Chosen | InParts) -> Sequence[str]:
    if isinstance(answer, InParts) and not answer.bank:
        return [text for accepted in answer.accepted for text in accepted]
    return answer.accepted if isinstance(answer, Written) else ()


def _start_and_totals(parts: list[set[tuple[int, ...]]], seed: str) -> tuple[int, list[list[str]]]:
    """Each part is the numbers of every answer that is right for it."""
    start = _starts(2 if max(map(len, parts)) <= _MOST_TOTALS_OF_TWO_DIGITS else 3, seed)[0]
    return start, [sorted({total(start, numbers) for numbers in part}) for part in parts]


def total(start: int, numbers: Iterable[int]) -> str:
    digits, running = len(str(start)), start
    for number in numbers:
        running = (running + number) * _FACTOR % 10**digits
    return f"{running:0{digits}}"


def _starts(digits: int, seed: str) -> list[int]:
    return shuffled(range(10 ** (digits - 1) + 1, 10**digits), "start", seed)


def _numbers_for(among: int, right: Sequence[int], seed: object) -> list[int]:
    """A number for each thing. No swap of two passes the check, nor any other order of a few.

    Where `right` repeats things there may be no such numbers, and then the last attempt stands.
    """
    for attempt in range(_NUMBERINGS_TRIED):
        pool = shuffled(range(10, 100), seed, attempt)
        numbers: dict[int, int] = {}
        for thing in dict.fromkeys(right):
            free = [one for one in pool if one not in numbers.values()]
            safe = (one for one in free if not any(_swap_passes(right, numbers, thing, one)))
            numbers[thing] = next(safe, free[0])
        used = [numbers[thing] for thing in right]
        orders = set(permutations(used)) if len(used) <= _MOST_ITEMS_PROVED else [used]
        if sum(total(10, order) == total(10, used) for order in orders) == 1:
            break
    spare = (one for one in pool if one not in used)
    return [numbers[index] if index in numbers else next(spare) for index in range(among)]


def _swap_passes(right: Sequence[int], numbers: Mapping[int, int], thing: int, number: int) -> Iterable[bool]:
    """For each swap of this thing with one that has its number already."""
    return (
        (number - numbers[other]) * (_FACTOR ** abs(here - there) - 1) % 100 == 0
        for here, one in enumerate(right)
        if one == thing
        for there, other in enumerate(right)
        if other in numbers
    )
