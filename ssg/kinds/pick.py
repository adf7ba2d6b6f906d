"""`{pick}`: choose the one right option."""

from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from ssg.diagnostics import Diagnostic, Problem
from ssg.fingerprint import fingerprint, shuffled
from ssg.kinds.contract import Chosen, Draft, Kind, Puzzle
from ssg.syntax.addresses import is_remote
from ssg.syntax.options import TagReader, flag
from ssg.syntax.tags import Tag, Token, sections, walk
from ssg.syntax.visible import comparable, plain_text
from ssg.syntax.writer import Writer

FEWEST_OPTIONS, MOST_OPTIONS = 2, 12


class Option(NamedTuple):
    tag: Tag
    correct: bool
    because: Markup | None
    html: Markup
    text: str
    pictures: tuple[str, ...]
    """A digest of each."""


def _read(draft: Draft) -> Puzzle:
    writer, place = draft.writer, draft.tag.place
    lead, parts = sections(draft.body, "option")
    body = writer.html(lead)
    faults: list[Diagnostic] = []
    options = [_read_option(writer, tag, tokens, faults) for tag, tokens in parts]
    writer.report.extend(faults)
    _refuse_duplicates(writer, options)
    if not FEWEST_OPTIONS <= len(options) <= MOST_OPTIONS:
        message = f"A pick needs {FEWEST_OPTIONS} to {MOST_OPTIONS} options, and this has {len(options)}."
        raise Problem("pick-count", place, message, "Begin each with {option} on a line of its own.")
    correct = [option for option in options if option.correct]
    if faults and not correct:
        # The tag that could not be read may be the correct one.
        raise Problem.repeating(faults[0])
    if len(correct) != 1:
        lines = " and ".join(str(option.tag.place.line) for option in correct)
        message = f"The options on lines {lines} are all correct." if correct else "No option is correct."
        raise Problem(
            "pick-correct",
            correct[1].tag.place if correct else place,
            message,
            "Mark exactly one {option correct}.",
        )

    is_shuffled = "shuffled" in draft.options
    texts = [option.text for option in options]
    listed = shuffled(options, texts, *writer.seed) if is_shuffled else options
    if any(token["type"] == "image" for token in walk(draft.body)):
        writer.parts.update(("parts/enlarge", "parts/dialog"))
    answer = listed.index(correct[0])
    return Puzzle(
        data={"count": len(listed), "correct": answer, "shuffled": is_shuffled},
        view={"body": body, "options": listed, "replies": [option.because for option in listed]},
        solution=[answer, correct[0].text],
        answer=[correct[0].text or f"The option on line {correct[0].tag.place.line}"],
        check=Chosen(len(listed), [[answer]]),
    )


def _read_option(writer: Writer, tag: Tag, tokens: list[Token], faults: list[Diagnostic]) -> Option:
    given: dict[str, Any] = {}
    try:
        reader = TagReader(tag, '{option correct} or {option because "Why it is wrong."}')
        given = reader.options({"correct": flag, "because": TagReader.quoted})
        if len(given) > 1:
            cure = "Say why it is right in the {success} passage."
            raise Problem(
                "bad-tag", tag.place, '"because" tells why an option is wrong, and this one is correct.', cure
            )
    except Problem as problem:
        faults.append(problem.diagnostic)
    because = (
        writer.wording(given["because"], "The reason", links="outside")[0] if "because" in given else None
    )
    images = [token for token in walk(tokens) if token["type"] == "image"]
    for image in images:
        if not comparable(plain_text(image["children"])):
            message = "A picture in this option has no description, so some readers cannot solve the puzzle."
            writer.report.warning("missing-alt", tag.place, message, "Say what it shows: ![Five ships](…).")
    text = plain_text(tokens)
    if not comparable(text) and not images:
        writer.report.error("empty-text", tag.place, "This option is empty.", "Write it on the lines below.")
    pictures = tuple(_digest(writer, image["attrs"]["url"], tag) for image in images)
    return Option(tag, "correct" in given, because, writer.html(tokens), text, pictures)


def _digest(writer: Writer, url: str, tag: Tag) -> str:
    with suppress(Problem):  # Embedding the picture reports that.
        if not is_remote(url):
            return fingerprint(writer.files.read(writer.chapter, unquote(url), tag.place).hex())
    return url


def _refuse_duplicates(writer: Writer, options: list[Option]) -> None:
    for index, option in enumerate(options):
        for earlier in options[:index]:
            same_text = comparable(option.text) and comparable(option.text) == comparable(earlier.text)
            if same_text or (option.pictures and option.pictures == earlier.pictures):
                what = "text" if same_text else "picture"
                message = f"This option has the same {what} as the one on line {earlier.tag.place.line}."
                writer.report.error(
                    "pick-duplicate", option.tag.place, message, "Make them differ, or remove one."
                )
                break


KIND = Kind("pick", '{pick "Which map is forged?"}', _read, options={"shuffled": flag})
