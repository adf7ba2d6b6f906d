"""`{riddle}`: type the answer."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from ssg.chapter.reader import ChapterReader
from ssg.diagnostics import Place, Problem
from ssg.elements.option_values import NumberAnswer
from ssg.elements.tag_options import read_options
from ssg.kinds.riddle.matching import Expected, articles_of, matches
from ssg.model import Json
from ssg.puzzles.contract import Board, Draft, Kind, Written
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
    '{riddle "How far is it round a wheel one metre across?"}\n{answer 3.14 within 0.01}\n{endriddle}',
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


def _read(draft: Draft) -> Board:
    reader = draft.reader
    articles = articles_of(reader.settings.language)
    respellings = respellings_of(reader.settings.language)
    answer_tags, wrong_tags = take_tags(draft.body, "answer"), take_tags(draft.body, "wrong")
    body = reader.content(draft.body)
    answers: list[Expected] = []
    filled: dict[str, Filled] = {}

    def read_text(quoted: Quoted) -> str:
        text = read_filled(reader, quoted)
        filled.update({text.written: text} if text.variables else {})
        return text.written

    for tag in answer_tags:
        with reader.report.catching():
            answers += _read_answer(reader, tag, read_text)
    fixed = [answer for answer in answers if answer.text not in filled]
    near_misses, replies = [], []
    for tag in wrong_tags:
        with reader.report.catching():
            misses, reply = read_wrong(reader, tag)
            for miss in misses:
                if any(matches(miss.text, answer, articles) for answer in fixed):
                    message = f'"{miss.text}" is accepted as an answer, so this reply would never show.'
                    cure = "Remove it, or make the answer exact: matching ignores case, accents and articles."
                    raise Problem("riddle-conflict", tag.place, message, cure)
            replies.append(reader.wording(reply, "The reply", links="outside")[0])
            near_misses.append([miss.as_json() for miss in misses])
    if not answer_tags:
        raise Problem(
            "riddle-answer", draft.tag.place, "This riddle has no answer.", 'Add {answer "…"} inside it.'
        )
    reader.parts.add("parts/field")
    accepted = [answer.as_json() for answer in answers]
    shipped = [
        _filled_rules(answer, filled[answer.text]) if answer.text in filled else answer.as_json()
        for answer in answers
    ]
    # There is no telling how long a value will be.
    room = None if filled else room_for([answer.text for answer in answers], _USUAL_ROOM)
    return Board(
        data={"answers": shipped, "misses": near_misses, "articles": articles, "respellings": respellings},
        view={"body": body, "replies": replies, "room": room},
        # Accepting one more spelling is no new solution, so only the first counts.
        solution=accepted[:1],
        answer=[" / ".join(answer.text for answer in answers)],
        check=Written([answer.text for answer in fixed], list(filled)),
        solvable=(bool(fixed) or joined("or", [one.exists for one in filled.values()])) if filled else None,
        values=[variable.fact for one in filled.values() for variable in one.variables],
    )


def _filled_rules(answer: Expected, text: Filled) -> Json:
    """A value that is a number is matched as one. The text stands in while it has no value."""
    rules = {**answer.as_json(), "text": text.as_json()}
    if text.number and not answer.exact:
        rules |= {"number": {"fact": text.number.fact}, "within": 0}
    return rules


def _read_answer(reader: ChapterReader, tag: Tag, read_text: Callable[[Quoted], str]) -> list[Expected]:
    given = read_options(reader, tag, ANSWER, answer=partial(_expected, read_text=read_text))
    answers: list[Expected] = list(given["answer"])
    if "exact" in given:
        if any(answer.number is not None for answer in answers):
            raise Problem(
                "bad-tag", tag.place, "Only text can be exact.", 'Put it in quotes: {answer "007" exact}.'
            )
        answers = [answer._replace(exact=True) for answer in answers]
    return answers


def read_wrong(reader: ChapterReader, tag: Tag) -> tuple[tuple[Expected, ...], Quoted]:
    given = read_options(reader, tag, WRONG, miss=_expected)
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
