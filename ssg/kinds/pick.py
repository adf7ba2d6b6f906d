"""`{pick}`: choose the right option, or several, from a list or on a picture."""

from dataclasses import replace
from typing import NamedTuple

from ssg.chapter.reader import ChapterReader
from ssg.content import Content
from ssg.diagnostics import Diagnostic, Place, Problem
from ssg.elements.areas import Area, is_covered
from ssg.elements.media import DESCRIPTION, read_picture
from ssg.elements.tag_options import Given, read_options
from ssg.fingerprint import shuffled
from ssg.puzzles.computed_options import doubts_about, values_in
from ssg.puzzles.contract import Board, Chosen, Computed, Draft, Kind, Response, by_position
from ssg.puzzles.pictures import picture_digests
from ssg.puzzles.show_wrong import SHOW_WRONG, shows_wrong
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.key_text import key_text
from ssg.syntax.tags import Tag, Token, sections, walk
from ssg.syntax.visible import comparable, fixed_text, visible_text

FEWEST_OPTIONS, MOST_OPTIONS = 2, 12
_EXAMPLE = """\
{pick "Which map is forged?"}
{option correct}
The one that shows the new pier.
{option because "Why it is wrong."}
The one with the torn corner.
{endpick}"""
OPTION = TagEntry(
    "option",
    "Begins one of the things that the reader can pick.",
    _EXAMPLE,
    options=(
        Option("correct", "flag", "This is a right answer."),
        Option("because", "wording", "This is the reply to a reader who picks it wrongly."),
        Option(
            "at",
            "area",
            "On a picture, these are its left, top, width and height, in percentages.",
            may_lead=True,
        ),
    ),
    inside=("pick",),
    divides=True,
    forms_shown=2,
)


class Candidate(NamedTuple):
    place: Place
    correct: bool
    because: Content | None
    html: Content
    text: str
    pictures: tuple[str, ...]
    """A digest of each."""
    name: str
    """Its text, less whatever depends on the game."""
    area: Area | None
    key_text: str
    computed: dict[str, Computed]
    """The values in its text, by how they are written there."""


def _read(draft: Draft) -> Board:
    reader, place = draft.reader, draft.tag.place
    lead, parts = sections(draft.body, "option")
    body = reader.content(lead)
    _refuse_clashing_options(draft)
    is_several, is_on_picture = "several" in draft.options, "on" in draft.options
    faults: list[Diagnostic] = []
    options = [_read_option(reader, tag, tokens, is_on_picture, faults) for tag, tokens in parts]
    reader.report.extend(faults)
    _refuse_duplicates(reader, options)
    if not FEWEST_OPTIONS <= len(options) <= MOST_OPTIONS:
        message = f"A pick needs {FEWEST_OPTIONS} to {MOST_OPTIONS} options, and this has {len(options)}."
        raise Problem("pick-count", place, message, "Begin each with {option} on a line of its own.")
    _refuse_covered(reader, options)
    correct = [option for option in options if option.correct]
    if faults and (is_on_picture or not correct):
        # The tag that could not be read has no box, and may be the correct one.
        raise Problem.repeating(faults[0])
    if is_several and not correct:
        raise Problem("pick-correct", place, "No option is correct.", "Mark one or more {option correct}.")
    if not is_several and len(correct) != 1:
        lines = " and ".join(str(option.place.line) for option in correct)
        message = f"The options on lines {lines} are all correct." if correct else "No option is correct."
        raise Problem(
            "pick-correct",
            correct[1].place if correct else place,
            message,
            "Mark exactly one {option correct}"
            + (', or write "several" after the prompt.' if correct else "."),
        )

    is_shuffled = "shuffled" in draft.options
    texts = [option.key_text for option in options]
    listed = shuffled(options, texts, *reader.seed) if is_shuffled else options
    if is_on_picture or any(token["type"] == "image" for token in walk(draft.body)):
        reader.parts.update(("parts/enlarge", "parts/dialog"))
    answer = listed.index(correct[0])
    names = [one.text or f"The option on line {one.place.line}" for one in listed]
    response = Response("picked", by_position(names), type="choice")
    board = Board(
        data={"count": len(listed), "correct": answer, "shuffled": is_shuffled},
        view={
            "body": body,
            "options": listed,
            "replies": [option.because for option in listed],
            "several": is_several,
            "showwrong": shows_wrong(draft),
        },
        solution=[answer, correct[0].key_text],
        answer=[name for name, one in zip(names, listed, strict=True) if one.correct],
        check=Chosen(len(listed), [[answer]]),
        doubts=list(doubts_about([(one.place, one.html) for one in options], reader.settings.variables)),
        response=response._replace(field="ticked", share="ticks") if is_several else response,
        computed={blank: formula for one in correct for blank, formula in one.computed.items()},
    )
    reader.parts.add("kinds/pick")  # The variants build on its script and its styles.
    board = _with_several(board, listed) if is_several else board
    return _on_picture(board, draft) if is_on_picture else board


def _with_several(board: Board, listed: list[Candidate]) -> Board:
    answers = [index for index, option in enumerate(listed) if option.correct]
    return replace(
        board,
        data={**board.data, "correct": answers},
        solution=[answers, [listed[index].key_text for index in answers]],
        check=Chosen(len(listed), [answers], is_unordered=True),
        script="several",
        template="several",
    )


def _on_picture(board: Board, draft: Draft) -> Board:
    picture = Content([read_picture(draft.reader, draft.options["on"], draft.options["description"])])
    draft.reader.parts.add("parts/areas")
    return replace(board, view={**board.view, "picture": picture}, template="pick-on")


def _refuse_clashing_options(draft: Draft) -> None:
    given, place = draft.options, draft.tag.place
    if "showwrong" in given and "several" not in given:
        message = '"showwrong" has nothing to add when only one option can be picked.'
        draft.reader.report.error("bad-tag", place, message, 'Write "several showwrong", or remove it.')
    if "shuffled" in given and "on" in given:
        message = "Options on a picture stay where they are."
        draft.reader.report.error("bad-tag", place, message, 'Remove "shuffled".')


def _check_option(tag: Tag, given: Given, is_on_picture: bool) -> None:
    if "correct" in given and "because" in given:
        message = '"because" tells why an option is wrong, and this one is correct.'
        raise Problem("bad-tag", tag.place, message, "Say why it is right in the {success} passage.")
    if is_on_picture and "at" not in given:
        cure = "Give its left, top, width and height, in percentages: {option at 10 20 30 15}."
        raise Problem("bad-area", tag.place, "This option has no place on the picture.", cure)
    if "at" in given and not is_on_picture:
        cure = 'Write on "map.png" "What it shows" after the prompt of the pick.'
        raise Problem("bad-area", tag.place, "This option has a place, but the pick has no picture.", cure)


def _read_option(
    reader: ChapterReader, tag: Tag, tokens: list[Token], is_on_picture: bool, faults: list[Diagnostic]
) -> Candidate:
    given = Given(tag, OPTION)
    try:
        given = read_options(reader, tag, OPTION)
        _check_option(tag, given, is_on_picture)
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
    if is_on_picture and any(token["type"] in ("tag", "link", "image") for token in walk(tokens)):
        message = "The text of an option on a picture is only its name, so it holds no tag, link or picture."
        reader.report.error("misplaced-tag", tag.place, message, "Name the place in a few plain words.")
    pictures, html = picture_digests(reader, tokens, tag.place), reader.content(tokens)
    area = given.get("at") if is_on_picture else None
    name, keyed = fixed_text(tokens), key_text(tokens)
    computed = values_in(tokens, html)
    return Candidate(
        tag.place, "correct" in given, because, html, text, pictures, name, area, keyed, computed
    )


def _refuse_covered(reader: ChapterReader, options: list[Candidate]) -> None:
    for number, option in enumerate(options, 1):
        if option.area and is_covered(option.area, (later.area for later in options[number:] if later.area)):
            message = "Later options cover all of this one, so nobody can press it."
            reader.report.error("bad-area", option.place, message, "Write it after them, or move its box.")


def _refuse_duplicates(reader: ChapterReader, options: list[Candidate]) -> None:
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


KIND = Kind(
    "pick",
    "The reader chooses the right option, or several, from a list or on a picture.",
    _EXAMPLE,
    _read,
    options=(
        Option("shuffled", "flag", "The options are shown in a mixed order."),
        Option("several", "flag", "The reader has to tick every correct option."),
        SHOW_WRONG._replace(help="With `several`, a wrong check also marks the options that are wrong."),
        Option(
            "on", "picture", "The options are places on this.", called="a picture's file", then=(DESCRIPTION,)
        ),
    ),
    tags=(OPTION,),
)
