"""`{riddle}`: type the answer."""

from collections.abc import Callable
from operator import attrgetter

from ssg.diagnostics import Problem
from ssg.kinds.riddle.matching import Expected, articles_of, matches
from ssg.model import Json
from ssg.puzzles.contract import Board, Draft, Kind, Written
from ssg.puzzles.filled_text import Filled, joined, read_filled
from ssg.puzzles.letters import respellings_of
from ssg.puzzles.typed_text import as_typed, room_for
from ssg.syntax.options import Quoted, TagCursor
from ssg.syntax.tags import Tag, take_tags
from ssg.syntax.visible import comparable

_USUAL_ROOM = 500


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
            answers += _read_answer(tag, read_text)
    fixed = [answer for answer in answers if answer.text not in filled]
    near_misses, replies = [], []
    for tag in wrong_tags:
        with reader.report.catching():
            misses, reply = read_wrong(tag)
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


def _read_answer(tag: Tag, read_text: Callable[[Quoted], str]) -> list[Expected]:
    cursor = TagCursor(tag, '{answer "hole" "pit"} or {answer 3.14 within 0.01}')
    answers = [_read_expected(cursor, read_text)]
    while cursor.next.kind in ("quoted", "number") or cursor.next.text == "-":
        answers.append(_read_expected(cursor, read_text))
    if cursor.accept("exact"):
        if any(answer.number is not None for answer in answers):
            raise Problem(
                "bad-tag", tag.place, "Only text can be exact.", 'Put it in quotes: {answer "007" exact}.'
            )
        answers = [answer._replace(exact=True) for answer in answers]
    cursor.finish()
    return answers


def read_wrong(tag: Tag) -> tuple[list[Expected], Quoted]:
    cursor = TagCursor(tag, '{wrong "debt" "True, but not what the gardener means."}')
    misses = [_read_expected(cursor)]
    while True:
        start = cursor.position
        if cursor.next.kind in ("quoted", "end"):
            reply = cursor.quoted("a reply")
            if cursor.next.kind == "end":
                return misses, reply
        cursor.move_to(start)
        misses.append(_read_expected(cursor))


def _read_expected(cursor: TagCursor, read_text: Callable[[Quoted], str] = attrgetter("text")) -> Expected:
    place, start = cursor.place, cursor.next.start
    if cursor.next.kind == "quoted":
        text = read_text(cursor.quoted()).strip()
        if not (comparable(text) and as_typed(text)):
            raise Problem("empty-text", place, "This answer is empty.", "Write it between the quotes.")
        return Expected(text)
    number = cursor.number("text in double quotes or a number")
    text = cursor.tag.text[start : cursor.position]
    if cursor.match(r"[0-9]{3}\b|,"):
        cure = "For example 17000 or 3.14. If you mean two numbers, give each a tag of its own."
        raise Problem("bad-tag", place, "Write a number here without separators.", cure)
    return Expected(text, number, abs(cursor.number()) if cursor.accept("within") else 0)


KIND = Kind("riddle", '{riddle "What has keys but no locks?"}', _read, tags=("answer", "wrong"))
