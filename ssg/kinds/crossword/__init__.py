"""`{crossword}`: the author writes words and clues, and the build lays them out."""

from typing import NamedTuple

from ssg.content import NOTHING, Content
from ssg.diagnostics import Problem
from ssg.kinds.crossword.layout import ACROSS, DOWN, lay_out
from ssg.puzzles.contract import Board, Draft, InParts, Kind, Response
from ssg.puzzles.letters import Speller
from ssg.puzzles.show_wrong import SHOW_WRONG, shows_wrong
from ssg.puzzles.word_lists import Word, direction_of, read_words

MOST_WORDS = 40


class Entry(NamedTuple):
    number: int
    is_across: bool
    clue: Content
    lengths: str


class Square(NamedTuple):
    row: int
    column: int
    number: int | None
    letter: str


def _read(draft: Draft) -> Board:
    words = read_words(draft, MOST_WORDS)
    draft.reader.report.read_all(words, _require_clue)
    placed = sorted(lay_out(frozenset(word.letters for word in words)), key=lambda one: (one.step, one.start))
    in_grid = {one.word for one in placed}
    draft.reader.report.read_all(
        [one for one in words if one.letters not in in_grid], lambda one: _refuse(one, words)
    )

    by_letters = {word.letters: word for word in words}
    numbers = {start: number for number, start in enumerate(sorted({one.start for one in placed}), 1)}
    letters = dict(sorted(pair for one in placed for pair in zip(one.squares, one.word, strict=True)))
    positions = {square: position for position, square in enumerate(letters)}
    squares = [
        Square(*divmod(square, DOWN), numbers.get(square), letter) for square, letter in letters.items()
    ]
    entries = [
        Entry(numbers[start], step == ACROSS, by_letters[word].clue or NOTHING, by_letters[word].lengths)
        for word, start, step in placed
    ]
    names = [f"{entry.number} {'across' if entry.is_across else 'down'}" for entry in entries]
    spelled = "".join(letters.values())
    digits = "0123456789" * any(map(str.isdecimal, spelled))
    return Board(
        data={
            "answer": list(spelled),
            "entries": [[positions[square] for square in one.squares] for one in placed],
            "across": sum(entry.is_across for entry in entries),
            **Speller(draft.reader.settings.language).typing_rules(spelled, digits),
        },
        view={
            "squares": squares,
            "entries": entries,
            "columns": max(square.column for square in squares) + 1,
            "direction": direction_of(words),
            "showwrong": shows_wrong(draft),
        },
        solution=sorted(by_letters),
        answer=[
            f"{entry.number} {'→' if entry.is_across else '↓'} {by_letters[one.word].written}"
            for entry, one in zip(entries, placed, strict=True)
        ],
        check=InParts([[one.word] for one in placed]),
        response=Response(parts=names),
    )


def _require_clue(word: Word) -> None:
    if word.clue is None:
        cure = "Write it after an arrow: cloud -> It may rain on you."
        raise Problem("word-item", word.place, f'"{word.written}" has no clue.', cure)


def _refuse(word: Word, words: list[Word]) -> None:
    shares = any(set(word.letters) & set(other.letters) for other in words if other is not word)
    why = "the grid has no free letter that it shares" if shares else "no other word has any of its letters"
    message = f'"{word.written}" crosses nothing, because {why}.'
    raise Problem("crossword-layout", word.place, message, "Add a word that it can cross, or replace it.")


KIND = Kind(
    "crossword",
    "The reader fills in a crossword, which is laid out for you from your words and their clues.",
    '{crossword "Weather"}\ncloud -> It floats, and may rain on you.\ndew -> It wets the grass at dawn.\n'
    "{endcrossword}",
    _read,
    options=(SHOW_WRONG._replace(help="A wrong check also marks the clues whose words are wrong."),),
    holds="lines",
    needs_prompt_to_be_a_tag=True,
    needs_closer=True,
)
