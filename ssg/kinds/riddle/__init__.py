"""`{riddle}`: type the answer."""

from collections.abc import Callable
from itertools import chain
from operator import attrgetter

from ssg.chapter.reader import ChapterReader
from ssg.content import Content, Element, element, facts_read
from ssg.diagnostics import Place, Problem
from ssg.elements.number_answers import NumberAnswer
from ssg.elements.tag_options import Check, read_options
from ssg.kinds.riddle.matching import Expected, articles_of, matches
from ssg.model import Json
from ssg.puzzles.computed import ComputedAnswers, can_be_calculated
from ssg.puzzles.contract import Board, Computed, Draft, Kind, Response, Written
from ssg.puzzles.filled_text import Filled, joined, read_filled
from ssg.puzzles.letters import respellings_of
from ssg.puzzles.typed_text import as_typed, room_for
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.options import Quoted
from ssg.syntax.tags import Tag, take_tags
from ssg.syntax.visible import comparable

_USUAL_ROOM = 500
ANSWER = TagEntry(
    "answer",
    "Lists answers that are right, whatever their capitals, accents and articles.",
    '{riddle "What grows as you take from it?"}\n{answer "hole" "pit"}\n{endriddle}\n\n'
    '{riddle "How far is it round a wheel one metre across?"}\n{answer 3.14 within 0.01}\n{endriddle}\n\n'
    '{riddle "What do {game:steps} steps of 0.8 m come to?"}\n'
    '{answer game:steps * 0.8 within 1% unit "m"}\n{endriddle}',
    leading=(
        Option("answer", "answer", "This is accepted.", bare=True, repeats=True),
        Option("exact", "flag", "Text is accepted only as it is written here."),
    ),
    inside=("riddle",),
    forms_shown=2,
)
REPLY = Option("reply", "wording", "This is shown to the reader.", bare=True, called="a reply")
WRONG = TagEntry(
    "wrong",
    "Gives a reply of its own to a wrong answer that you expect.",
    '{riddle "What grows as you take from it?"}\n{answer "hole"}\n'
    '{wrong "debt" "True, but not what the gardener means."}\n{endriddle}',
    leading=(Option("miss", "answer", "This is the wrong answer.", bare=True, repeats=True), REPLY),
    inside=("lock", "riddle"),
)


@element
class WrongUnit(Element):
    """The reply to an answer in another unit."""

    @property
    def template(self) -> str:
        return "elements/wrong-unit"


def _read(draft: Draft) -> Board:
    reader = draft.reader
    articles = articles_of(reader.settings.language)
    respellings = respellings_of(reader.settings.language)
    answer_tags, wrong_tags = take_tags(draft.body, "answer"), take_tags(draft.body, "wrong")
    body = reader.content(draft.body)
    answers: list[Expected] = []
    filled: dict[str, Filled] = {}
    computed = ComputedAnswers(reader)

    def read_text(quoted: Quoted) -> str:
        text = read_filled(reader, quoted)
        filled.update({text.written: text} if text.variables else {})
        return text.written

    def read_answer(written: Quoted | NumberAnswer, place: Place) -> Expected:
        answer = _expected(written, place, read_text)
        if answer.formula is None:
            return answer
        blank = computed.blank_for(answer.text, Computed(answer.formula, bool(answer.within)), place)
        return answer._replace(text=blank)

    for tag in answer_tags:
        with reader.report.catching():
            answers += _read_answers(reader, tag, read_answer)
    fixed = [answer for answer in answers if answer.text not in filled and answer.formula is None]
    units = tuple(dict.fromkeys(unit for answer in answers for unit in answer.units))
    near_misses, replies = _read_near_misses(reader, wrong_tags, fixed, units)
    if not answer_tags:
        raise Problem(
            "riddle-answer", draft.tag.place, "This riddle has no answer.", 'Add {answer "…"} inside it.'
        )
    reader.parts.add("parts/field")
    if any(one.is_quantity for one in (*answers, *chain(*near_misses))):
        reader.parts.add("kinds/quantities")
    shipped = [
        _filled_rules(answer, filled[answer.text]) if answer.text in filled else answer.as_json()
        for answer in answers
    ]
    misses = [[miss.as_json() for miss in own] for own in near_misses]
    # There is no telling how long a value will be.
    room = None if filled else room_for([answer.text for answer in answers], _USUAL_ROOM)
    formulas = {answer.text: answer.formula for answer in answers if answer.formula is not None}
    ways = [*(one.exists for one in filled.values()), *map(can_be_calculated, formulas.values())]
    goes_by_game = filled or any(map(facts_read, formulas.values()))
    board = Board(
        data={"answers": shipped, "misses": misses, "articles": articles, "respellings": respellings},
        view={"body": body, "replies": replies + [Content([WrongUnit()])] * bool(units), "room": room},
        # Accepting one more spelling is no new solution, so only the first counts.
        solution=[answer.as_json() for answer in answers[:1]],
        answer=[" / ".join(answer.with_unit for answer in answers)],
        check=Written([answer.text for answer in fixed], [*filled, *formulas]),
        solvable=(bool(fixed) or joined("or", ways)) if goes_by_game else None,
        values=[variable.fact for one in filled.values() for variable in one.variables],
        response=Response(),
        margin=next((f"± {one.within:g}{'%' * one.is_percent}" for one in answers if one.within), ""),
    )
    return computed.added_to(board)


def _read_near_misses(
    reader: ChapterReader, tags: list[Tag], fixed: list[Expected], units: tuple[str, ...]
) -> tuple[list[list[Expected]], list[Content]]:
    """A number among them takes the answers' units, unless it has its own."""
    near_misses, replies, articles = [], [], articles_of(reader.settings.language)
    for tag in tags:
        with reader.report.catching():
            given = read_options(reader, tag, WRONG, miss=_expected)
            for miss in given["miss"]:
                if miss.formula is not None:
                    reader.parts.update(("parts/filled-answers", "kinds/quantities"))
                elif not miss.units and any(matches(miss.text, answer, articles) for answer in fixed):
                    message = f'"{miss.text}" is accepted as an answer, so this reply would never show.'
                    cure = "Remove it, or make the answer exact: matching ignores case, accents and articles."
                    raise Problem("riddle-conflict", tag.place, message, cure)
            replies.append(reader.wording(given["reply"], "The reply", links="outside")[0])
            near_misses.append(
                [
                    miss._replace(units=miss.units or units) if miss.is_number else miss
                    for miss in given["miss"]
                ]
            )
    return near_misses, replies


def _filled_rules(answer: Expected, text: Filled) -> Json:
    """A value that is a number is matched as one. The text stands in while it has no value."""
    rules = {**answer.as_json(), "text": text.as_json()}
    if text.number and not answer.exact:
        rules |= {"number": {"fact": text.number.fact}, "within": 0}
    return rules


def _read_answers(reader: ChapterReader, tag: Tag, read_answer: Check) -> list[Expected]:
    given = read_options(reader, tag, ANSWER, answer=read_answer)
    answers: list[Expected] = list(given["answer"])
    if "exact" in given:
        if any(answer.is_number for answer in answers):
            raise Problem(
                "bad-tag", tag.place, "Only text can be exact.", 'Put it in quotes: {answer "007" exact}.'
            )
        answers = [answer._replace(exact=True) for answer in answers]
    return answers


def read_wrong(reader: ChapterReader, tag: Tag) -> tuple[tuple[Expected, ...], Quoted]:
    """For a lock."""
    given = read_options(reader, tag, WRONG, miss=_expected)
    if any(miss.formula is not None or miss.units for miss in given["miss"]):
        message = "A lock's wrong code is fixed, and has no formula and no unit."
        raise Problem("bad-tag", tag.place, message, 'Write it like this: {wrong "1234" "Too easy."}')
    return given["miss"], given["reply"]


def _expected(
    written: Quoted | NumberAnswer, place: Place, read_text: Callable[[Quoted], str] = attrgetter("text")
) -> Expected:
    if isinstance(written, NumberAnswer):
        return Expected(*written)
    text = read_text(written).strip()
    if not (comparable(text) and as_typed(text)):
        raise Problem("empty-text", place, "This answer is empty.", "Write it between the quotes.")
    return Expected(text)


KIND = Kind(
    "riddle",
    "The reader types a word or a number.",
    '{riddle "What has keys but no locks?"}\n{answer "piano"}\n{endriddle}',
    _read,
    tags=(ANSWER, WRONG),
)
