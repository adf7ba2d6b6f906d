"""`{riddle}`: type the answer."""

from ssg.diagnostics import Problem
from ssg.kinds.contract import Draft, Kind, Puzzle, Written
from ssg.kinds.letters import respellings_of
from ssg.kinds.riddle.matching import Expected, articles_of, matches
from ssg.kinds.typed_text import as_typed
from ssg.syntax.options import Quoted, TagReader
from ssg.syntax.tags import Tag, take_tags
from ssg.syntax.visible import comparable


def _read(draft: Draft) -> Puzzle:
    writer = draft.writer
    articles = articles_of(writer.settings.language)
    respellings = respellings_of(writer.settings.language)
    answer_tags, wrong_tags = take_tags(draft.body, "answer"), take_tags(draft.body, "wrong")
    body = writer.html(draft.body)
    answers: list[Expected] = []
    for tag in answer_tags:
        with writer.report.catching():
            answers += _read_answer(tag)
    near_misses, replies = [], []
    for tag in wrong_tags:
        with writer.report.catching():
            misses, reply = _read_wrong(tag)
            for miss in misses:
                if any(matches(miss.text, answer, articles) for answer in answers):
                    message = f'"{miss.text}" is accepted as an answer, so this reply would never show.'
                    cure = "Remove it, or make the answer exact: matching ignores case, accents and articles."
                    raise Problem("riddle-conflict", tag.place, message, cure)
            replies.append(writer.wording(reply, "The reply", links="outside")[0])
            near_misses.append([miss.as_json() for miss in misses])
    if not answer_tags:
        raise Problem(
            "riddle-answer", draft.tag.place, "This riddle has no answer.", 'Add {answer "…"} inside it.'
        )
    writer.parts.add("parts/field")
    accepted = [answer.as_json() for answer in answers]
    return Puzzle(
        data={"answers": accepted, "misses": near_misses, "articles": articles, "respellings": respellings},
        view={"body": body, "replies": replies},
        # Accepting one more spelling is no new solution, so only the first counts.
        solution=accepted[:1],
        answer=[" / ".join(answer.text for answer in answers)],
        check=Written([answer.text for answer in answers]),
    )


def _read_answer(tag: Tag) -> list[Expected]:
    reader = TagReader(tag, '{answer "hole" "pit"} or {answer 3.14 within 0.01}')
    answers = [_read_expected(reader)]
    while reader.next.kind in ("quoted", "number") or reader.next.text == "-":
        answers.append(_read_expected(reader))
    if reader.accept("exact"):
        if any(answer.number is not None for answer in answers):
            raise Problem(
                "bad-tag", tag.place, "Only text can be exact.", 'Put it in quotes: {answer "007" exact}.'
            )
        answers = [answer._replace(exact=True) for answer in answers]
    reader.finish()
    return answers


def _read_wrong(tag: Tag) -> tuple[list[Expected], Quoted]:
    reader = TagReader(tag, '{wrong "debt" "True, but not what the gardener means."}')
    misses = [_read_expected(reader)]
    while True:
        start = reader.position
        if reader.next.kind in ("quoted", "end"):
            reply = reader.quoted("a reply")
            if reader.next.kind == "end":
                return misses, reply
        reader.position = start
        misses.append(_read_expected(reader))


def _read_expected(reader: TagReader) -> Expected:
    place, start = reader.place, reader.next.start
    if reader.next.kind == "quoted":
        text = reader.quoted().text.strip()
        if not (comparable(text) and as_typed(text)):
            raise Problem("empty-text", place, "This answer is empty.", "Write it between the quotes.")
        return Expected(text)
    number = reader.number("text in double quotes or a number")
    text = reader.tag.text[start : reader.position]
    if reader.match(r"[0-9]{3}\b|,"):
        cure = "For example 17000 or 3.14. If you mean two numbers, give each a tag of its own."
        raise Problem("bad-tag", place, "Write a number here without separators.", cure)
    return Expected(text, number, abs(reader.number()) if reader.accept("within") else 0)


KIND = Kind("riddle", '{riddle "What has keys but no locks?"}', _read, tags=("answer", "wrong"))
