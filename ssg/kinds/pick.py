"""`{pick}`: choose the one right option."""

from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

from ssg.content import Content
from ssg.diagnostics import Diagnostic, Place, Problem
from ssg.fingerprint import fingerprint, shuffled
from ssg.kinds.contract import Board, Chosen, Draft, Kind
from ssg.reading.reader import ChapterReader
from ssg.syntax.addresses import is_remote
from ssg.syntax.options import TagCursor, flag
from ssg.syntax.tags import Tag, Token, sections, walk
from ssg.syntax.visible import comparable, visible_text

FEWEST_OPTIONS, MOST_OPTIONS = 2, 12


class Option(NamedTuple):
    place: Place
    correct: bool
    because: Content | None
    html: Content
    text: str
    pictures: tuple[str, ...]
    """A digest of each."""


def _read(draft: Draft) -> Board:
    reader, place = draft.reader, draft.tag.place
    lead, parts = sections(draft.body, "option")
    body = reader.content(lead)
    faults: list[Diagnostic] = []
    options = [_read_option(reader, tag, tokens, faults) for tag, tokens in parts]
    reader.report.extend(faults)
    _refuse_duplicates(reader, options)
    if not FEWEST_OPTIONS <= len(options) <= MOST_OPTIONS:
        message = f"A pick needs {FEWEST_OPTIONS} to {MOST_OPTIONS} options, and this has {len(options)}."
        raise Problem("pick-count", place, message, "Begin each with {option} on a line of its own.")
    correct = [option for option in options if option.correct]
    if faults and not correct:
        # The tag that could not be read may be the correct one.
        raise Problem.repeating(faults[0])
    if len(correct) != 1:
        lines = " and ".join(str(option.place.line) for option in correct)
        message = f"The options on lines {lines} are all correct." if correct else "No option is correct."
        raise Problem(
            "pick-correct",
            correct[1].place if correct else place,
            message,
            "Mark exactly one {option correct}.",
        )

    is_shuffled = "shuffled" in draft.options
    texts = [option.text for option in options]
    listed = shuffled(options, texts, *reader.seed) if is_shuffled else options
    if any(token["type"] == "image" for token in walk(draft.body)):
        reader.parts.update(("parts/enlarge", "parts/dialog"))
    answer = listed.index(correct[0])
    return Board(
        data={"count": len(listed), "correct": answer, "shuffled": is_shuffled},
        view={"body": body, "options": listed, "replies": [option.because for option in listed]},
        solution=[answer, correct[0].text],
        answer=[correct[0].text or f"The option on line {correct[0].place.line}"],
        check=Chosen(len(listed), [[answer]]),
    )


def _read_option(reader: ChapterReader, tag: Tag, tokens: list[Token], faults: list[Diagnostic]) -> Option:
    given: dict[str, Any] = {}
    try:
        cursor = TagCursor(tag, '{option correct} or {option because "Why it is wrong."}')
        given = cursor.options({"correct": flag, "because": TagCursor.quoted})
        if len(given) > 1:
            cure = "Say why it is right in the {success} passage."
            raise Problem(
                "bad-tag", tag.place, '"because" tells why an option is wrong, and this one is correct.', cure
            )
    except Problem as problem:
        faults.append(problem.diagnostic)
    because = (
        reader.wording(given["because"], "The reason", links="outside")[0] if "because" in given else None
    )
    images = [token for token in walk(tokens) if token["type"] == "image"]
    for image in images:
        if not comparable(visible_text(image["children"])):
            message = "A picture in this option has no description, so some readers cannot solve the puzzle."
            reader.report.warning("missing-alt", tag.place, message, "Say what it shows: ![Five ships](…).")
    text = visible_text(tokens)
    if not comparable(text) and not images:
        reader.report.error("empty-text", tag.place, "This option is empty.", "Write it on the lines below.")
    pictures = tuple(_digest(reader, image["attrs"]["url"], tag) for image in images)
    return Option(tag.place, "correct" in given, because, reader.content(tokens), text, pictures)


def _digest(reader: ChapterReader, url: str, tag: Tag) -> str:
    with suppress(Problem):  # Embedding the picture reports that.
        if not is_remote(url):
            return fingerprint(reader.read_file(unquote(url), tag.place).hex())
    return url


def _refuse_duplicates(reader: ChapterReader, options: list[Option]) -> None:
    for index, option in enumerate(options):
        for earlier in options[:index]:
            same_text = comparable(option.text) and comparable(option.text) == comparable(earlier.text)
            if same_text or (option.pictures and option.pictures == earlier.pictures):
                what = "text" if same_text else "picture"
                message = f"This option has the same {what} as the one on line {earlier.place.line}."
                reader.report.error(
                    "pick-duplicate", option.place, message, "Make them differ, or remove one."
                )
                break


KIND = Kind("pick", '{pick "Which map is forged?"}', _read, options={"shuffled": flag})
