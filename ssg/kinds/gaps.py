"""`{gaps}`: fill in the words that are missing from a text."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mistune.util import escape

from ssg.chapter.reader import ChapterReader, Read
from ssg.content import Content, Element, element, facts_read
from ssg.diagnostics import Diagnostic, Place, Problem, Report
from ssg.elements.tag_options import read_options
from ssg.elements.values import SHOW
from ssg.fingerprint import shuffled
from ssg.kinds.riddle.matching import Expected, articles_of
from ssg.model import Wording
from ssg.puzzles.computed import ComputedAnswers, can_be_calculated
from ssg.puzzles.contract import Board, Computed, Draft, InParts, Kind, Response
from ssg.puzzles.filled_text import joined
from ssg.puzzles.letters import respellings_of
from ssg.puzzles.show_wrong import SHOW_WRONG, shows_wrong
from ssg.puzzles.typed_text import as_typed, room_for
from ssg.syntax.entries import GAP, Option, TagEntry
from ssg.syntax.formula import read_result
from ssg.syntax.options import Quoted, TagCursor
from ssg.syntax.parser import Parser
from ssg.syntax.scanner import A_QUOTE
from ssg.syntax.tags import Tag, Token, tag_name, take_tags, walk
from ssg.syntax.visible import caseless, comparable, fixed_text, visible_text

MOST_GAPS, MOST_DECOYS = 40, 20
_USUAL_ROOM = 200
_NARROWEST, _WIDEST = 5, 24
_WORDS_OF_CONTEXT = 5
_ALTERNATIVE = re.compile(r"\|((?:\\.|[^|])*+)")
# With a leading zero it is a code, and 1.000 is a thousand to half the world.
_NUMBER = re.compile(
    r"(?![1-9][0-9]{0,2}\.[0-9]{3}$)-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,9})?(?:e-?[0-9]{1,2})?"
)
_VALUE = re.compile(r"\s*(?P<tag>\{\s*(?:show\s(?=.*[:(])|(?=game\s*:))(?P<formula>[^{}]+)\})\s*", re.I)
_ROOM_FOR_A_VALUE = 8
_HOLDS_A_SENTENCE = ("paragraph", "heading", "block_text", "table_head", "table_row")
_FORMATTING = ("text", "emphasis", "strong", "strikethrough", "codespan", "maths")
_CODE_OR_MATHS = re.compile(r"`[^`]*`|\$[^$]*\$")
# A times sign, or a name from a program.
_NO_EMPHASIS = re.compile(r"[\w)]\*[\w(]|__")
ONE_GAP = TagEntry(
    GAP,
    "Leaves out a word for the reader to fill in.",
    '{gaps "Complete the log"}\nWe sailed at [[dawn|sunrise]].\n{endgaps}',
    leading=(Option("answers", "spellings", "Put `|` between the answers that you accept.", bare=True),),
    inside=("gaps",),
    in_sentence=True,
)
DECOY = TagEntry(
    "decoy",
    "Adds wrong words to the bank.",
    '{gaps "Complete the log" bank}\nWe sailed at [[dawn]].\n{decoy "dusk"}\n{endgaps}',
    leading=(Option("word", "text", "This belongs in no gap.", bare=True, repeats=True),),
    inside=("gaps",),
    only_before=A_QUOTE,
)


@element
class Gap(Element):
    number: int
    context: str
    """The words around it, for a reader who hears only the field."""
    bank: bool
    showwrong: bool
    room: int
    """How many characters its box takes."""

    @property
    def template(self) -> str:
        return "kinds/gap"


class Found(NamedTuple):
    token: Token
    sentence: Token


def _read(draft: Draft) -> Board:
    reader, has_bank = draft.reader, "bank" in draft.options
    decoy_tags = take_tags(draft.body, "decoy")
    found = list(_find_gaps(reader, draft.body, {"children": draft.body}))
    _refuse_included_gaps(draft)
    if not 1 <= len(found) <= MOST_GAPS:
        message = f"This puzzle needs 1 to {MOST_GAPS} gaps, and has {len(found)}."
        cure = (
            "Split it into two puzzles." if found else "Put [[ and ]] around each missing word, outside code."
        )
        raise Problem("gaps-count", draft.tag.place, message, cure)
    for number, (token, sentence) in enumerate(found, 1):
        room = room_for([token["tag"].text], _USUAL_ROOM)
        token["gap"] = Gap(number, _context(token, sentence), has_bank, shows_wrong(draft), room)
    body = reader.content(draft.body)
    computed = ComputedAnswers(reader)
    expected: list[list[Expected]] = []
    reader.report.read_all(
        found, lambda one: expected.append(_read_answers(draft, one.token["tag"], computed))
    )
    gaps = [[answer.text for answer in answers] for answers in expected]
    firsts = [answers[0] for answers in gaps]
    decoys = _read_decoys(draft, decoy_tags, gaps)

    bank = _bank(draft, firsts, decoys) if has_bank else []
    if len(bank) == 1 and not decoy_tags:
        message = "This bank has only one word, so there is nothing to choose."
        raise Problem("gaps-count", draft.tag.place, message, f"Add a wrong one: {DECOY.usage}")
    if has_bank:
        expected = [[Expected(word, exact=True) for word in _in_bank(draft, own, bank)] for own in gaps]
    if any(answer.is_quantity for answers in expected for answer in answers):
        reader.parts.add("kinds/quantities")
    accepted = [[answer.text for answer in answers] for answers in expected]
    language = reader.settings.language
    shown = _as_shown(draft, bank)
    plain = {word: text for word, (_, text) in shown.items()}
    lengths = (_ROOM_FOR_A_VALUE if one.formula else len(one.text) for own in expected for one in own)
    longest = max(map(len, plain.values()) if plain else lengths)
    formulas = [[one.formula for one in own] for own in expected if all(one.formula for one in own)]
    ways = [joined("or", list(map(can_be_calculated, own))) for own in formulas]
    goes_by_game = any(facts_read(one.formula) for own in expected for one in own)
    listed = [[word] if plain[word] == word else [word, plain[word]] for word in bank]
    board = Board(
        data={
            "gaps": [[one.as_json() for one in answers] for answers in expected],
            "articles": articles_of(language),
            "respellings": respellings_of(language),
            **({"bank": listed} if bank else {}),
        },
        view={
            "body": body,
            "bank": [content for content, _ in shown.values()],
            "letters": min(_WIDEST, max(_NARROWEST, longest)),
        },
        # Accepting one more spelling is no new solution, so only the first of each counts.
        solution=[firsts, has_bank],
        answer=[" / ".join(plain.get(one, one) for one in answers) for answers in accepted],
        check=InParts(accepted, bank),
        is_sequence=True,
        solvable=joined("and", ways or [True]) if goes_by_game else None,
        response=Response(parts=[f"Gap {number + 1}" for number in range(len(gaps))], share="parts"),
    )
    return computed.added_to(board)


def _find_gaps(reader: ChapterReader, tokens: list[Token], sentence: Token) -> Iterator[Found]:
    for token in tokens:
        if tag_name(token) == GAP:
            yield Found(token, sentence)
        elif "children" in token:
            own = token if token["type"] in _HOLDS_A_SENTENCE else sentence
            for found in _find_gaps(reader, token["children"], own):
                if "tag" in token or token["type"] == "link":
                    message = f"A gap cannot stand inside {token.get('tag', 'a link')}."
                    cure = "Move it out, so that readers can always fill it in."
                    reader.report.error("misplaced-tag", found.token["tag"].place, message, cure)
                yield found


def _refuse_included_gaps(draft: Draft) -> None:
    """Another file is parsed without knowing that it stands among gaps."""
    for token in walk(draft.body):
        inclusion = token.get("included")
        if inclusion and inclusion is not draft.tag.included and "[[" in visible_text([token]):
            message = "A gap has to be written in the same file as its {gaps}."
            draft.reader.report.drop("other-syntax", [inclusion.locator.file])
            raise Problem("misplaced-tag", inclusion.locator.peek("[["), message, "Include the whole puzzle.")


def _context(gap: Token, sentence: Token) -> str:
    def marked(token: Token) -> Token:
        if token is gap:
            return {"type": "text", "raw": "\0"}
        return {**token, "children": list(map(marked, token["children"]))} if "children" in token else token

    before, _, after = fixed_text([marked(sentence)]).partition("\0")
    words_before, words_after = before.split(" ")[-_WORDS_OF_CONTEXT:], after.split(" ")[:_WORDS_OF_CONTEXT]
    return f"{' '.join(words_before)}…{' '.join(words_after)}"


def _read_answers(draft: Draft, tag: Tag, computed: ComputedAnswers) -> list[Expected]:
    if tag.fault:
        raise Problem.repeating(tag.fault)
    answers = []
    for found in _ALTERNATIVE.finditer(f"|{tag.text[2:-2]}"):
        place = tag.place.shifted(found.start(1) + 1)
        value = "bank" not in draft.options and _VALUE.fullmatch(found[1])
        if value and (answer := _read_value(draft, tag, value, place, computed)):
            answers.append(answer)
            continue
        text = " ".join(re.sub(r"\\([|\[\]])", r"\1", Quoted(found[1], place, tag).text).split())
        answers.append(Expected(text, exact=True) if "exact" in draft.options else _expected(text))
    if not all(comparable(one.text) and as_typed(one.text) for one in answers):
        message = "This gap has no answer." if len(answers) == 1 else "One of this gap's answers is empty."
        raise Problem("gaps-answer", tag.place, message, "Write it like this: [[dawn]] or [[dawn|sunrise]].")
    return answers


def _read_value(
    draft: Draft, gap: Tag, value: re.Match[str], place: Place, computed: ComputedAnswers
) -> Expected | None:
    """None if it is no sound formula. That is no error, because such braces used to be only characters."""
    start = value.start("tag")
    tag = Tag("show", value["tag"], place.shifted(start), value.start("formula") - start, gap.fields)
    try:
        cursor = TagCursor(tag, SHOW)
        result = read_result(draft.reader, cursor)
        cursor.finish()
        if result.type == "yesno":
            raise Problem(
                "formula-type", tag.place, "Nobody can type a yes/no value.", "Use a number or a text."
            )
    except Problem as problem:
        fault = problem.diagnostic
        message = f"{fault.message} So readers would have to type {tag.text}."
        gap.warnings[tag.place] = Diagnostic("warning", fault.code, tag.place, message, fault.cure)
        return None
    blank = computed.blank_for(value["formula"].strip(), Computed(result.tree), tag.place)
    is_words = result.type == "text"
    return Expected(
        blank, formula=result.tree, exact=is_words and "exact" in draft.options, is_words=is_words
    )


def _read_decoys(draft: Draft, tags: list[Tag], gaps: list[list[str]]) -> list[str]:
    identity = partial(_identity, draft)
    taken = {identity(answer): "an answer" for answers in gaps for answer in answers}
    decoys = []

    def add(quoted: Quoted, place: Place) -> None:
        decoy = " ".join(quoted.text.split())
        if not comparable(decoy):
            raise Problem("empty-text", place, "This decoy is empty.", "Write it between the quotes.")
        if identity(decoy) in taken:
            message = f'"{decoy}" is {taken[identity(decoy)]} already.'
            raise Problem("gaps-decoy", place, message, "Change it, or remove it.")
        taken[identity(decoy)] = "a decoy"
        decoys.append(decoy)

    for tag in tags:
        with draft.reader.report.catching():
            if "bank" not in draft.options and not tag.fault:
                message = "A decoy is a word in the bank, and this puzzle has none."
                raise Problem(
                    "gaps-decoy", tag.place, message, 'Write "bank" after the prompt, or remove it.'
                )
            read_options(draft.reader, tag, DECOY, word=add)
    if len(decoys) > MOST_DECOYS:
        message = f"A bank may have {MOST_DECOYS} decoys, and this has {len(decoys)}."
        raise Problem("gaps-count", draft.tag.place, message, "Remove some.")
    return decoys


def _bank(draft: Draft, firsts: list[str], decoys: list[str]) -> list[str]:
    """Each word once, and never in the order of the gaps."""
    spellings: dict[str | float, str] = {}
    for word in firsts:
        # A capital may only be there to begin a sentence.
        if word.islower() or _identity(draft, word) not in spellings:
            spellings[_identity(draft, word)] = word
    answers = list(spellings.values())
    words = sorted(answers + decoys)
    bank = shuffled(words, words, *draft.reader.seed)
    return bank[1:] + bank[:1] if bank[: len(answers)] == answers else bank


def _as_shown(draft: Draft, bank: list[str]) -> dict[str, tuple[Content, str]]:
    """Each word with its emphasis, code and maths, and as plain text, unless two would then read alike."""
    reader = draft.reader
    # A parser of its own, so that braces in a word are no tags of the chapter.
    parser = Parser({}, reader.settings, {}, Report(), reader.parser.to_mathml)
    parsed = {word: parser.quoted(Wording(word, draft.tag.place)) for word in bank}
    plain = {word: visible_text(tokens) for word, tokens in parsed.items() if _is_formatted(word, tokens)}
    readings = Counter(plain.get(word, word) for word in bank)
    return {
        word: (reader.content(parsed[word]), plain[word])
        if word in plain and readings[plain[word]] == 1
        else (Content([escape(word)]), word)
        for word in bank
    }


def _is_formatted(word: str, tokens: list[Token]) -> bool:
    is_simple = all(one["type"] in _FORMATTING and "fault" not in one for one in walk(tokens))
    return is_simple and bool(visible_text(tokens)) and not _NO_EMPHASIS.search(_CODE_OR_MATHS.sub("", word))


def _in_bank(draft: Draft, answers: list[str], bank: list[str]) -> list[str]:
    """Nobody mistypes a word that they choose, so "its" and "it's" can both be on offer."""
    words = {_identity(draft, word): word for word in bank}
    return [words[one] for one in dict.fromkeys(_identity(draft, text) for text in answers) if one in words]


def _identity(draft: Draft, text: str) -> str | float:
    if "exact" in draft.options:
        return as_typed(text)
    number = _expected(text).number
    return caseless(as_typed(text)) if number is None else number


def _expected(text: str) -> Expected:
    typed = as_typed(text)
    return Expected(text, float(typed)) if _NUMBER.fullmatch(typed) else Expected(text)


def _read_gap(_reader: ChapterReader, token: Token) -> Gap | str:
    """Brackets that followed a `{gaps}` which proved to be in code are only text."""
    return token.get("gap") or escape(token["tag"].text)


KIND = Kind(
    "gaps",
    "The reader fills in the words that are missing from a text.",
    '{gaps "Complete the log"}\nWe sailed at [[dawn]], with [[12]] hands aboard.\n{endgaps}',
    _read,
    options=(
        Option("bank", "flag", "The reader chooses from a list of words, instead of typing."),
        Option("exact", "flag", "Answers are accepted only as they are written, so that CO is not Co."),
        SHOW_WRONG,
    ),
    tags=(ONE_GAP, DECOY),
    holds="gaps",
    needs_prompt_to_be_a_tag=True,
)
TAGS: dict[TagEntry, Read] = {ONE_GAP: _read_gap}
