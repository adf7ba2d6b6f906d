"""`{wordsearch}`: the author lists words, and the build hides them in a grid of letters."""

from typing import NamedTuple

from markupsafe import escape

from ssg.content import Content
from ssg.diagnostics import Problem
from ssg.fingerprint import steady_luck
from ssg.kinds.wordsearch.hiding import EVERY_WAY, ONWARD, hide
from ssg.puzzles.contract import Board, Draft, Kind, Written
from ssg.puzzles.letters import Speller
from ssg.puzzles.word_lists import Word, direction_of, read_words
from ssg.syntax.entries import Option

MOST_WORDS = 30


class Sought(NamedTuple):
    html: Content
    is_clued: bool
    lengths: str


def _read(draft: Draft) -> Board:
    reader, is_hard = draft.reader, "hard" in draft.options
    words = read_words(draft, MOST_WORDS)
    reader.report.read_all(words, lambda word: _refuse_second_copy(word, words))
    spelled = [word.letters for word in words]
    alphabet = "".join(Speller(reader.settings.language).alphabets("".join(spelled)))
    steps, luck = EVERY_WAY if is_hard else ONWARD, steady_luck(spelled, *reader.seed)
    if not (hidden := hide(spelled, steps, alphabet, luck)):
        message = "However these words are hidden, one of them turns up twice."
        raise Problem(
            "wordsearch-layout", draft.tag.place, message, "Replace the shortest words with longer ones."
        )
    ends = [[hidden.lines[word][0], hidden.lines[word][-1]] for word in spelled]

    def where(square: int) -> str:
        return "({}, {})".format(*(number + 1 for number in divmod(square, hidden.columns)))

    return Board(
        data={"columns": hidden.columns, "words": ends},
        view={
            "letters": hidden.letters,
            "columns": hidden.columns,
            "sought": [
                Sought(one.clue or Content([str(escape(one.written))]), bool(one.clue), one.lengths)
                for one in words
            ],
            "hard": is_hard,
            "direction": direction_of(words),
        },
        solution=[spelled, is_hard],
        answer=[
            f"{word.written}: {where(first)} → {where(last)}"
            for word, (first, last) in zip(words, ends, strict=True)
        ],
        check=Written([]),  # To see a word in the grid is check enough.
        fallible=False,
    )


def _refuse_second_copy(word: Word, words: list[Word]) -> None:
    """A word may be found within one other, if it reads the same way there."""
    others = [other for other in words if other is not word and not _is_within_another(other, words)]
    backwards = word.letters[::-1]
    hosts = [
        other.written
        for other in others
        for at in range(len(other.letters))
        if other.letters.startswith((word.letters, backwards), at)
    ]
    if hosts[1:] or (hosts and not _is_within_another(word, words)):
        names = " and in ".join(f'"{host}"' for host in hosts[:2])
        message = f'"{word.written}" would be in the grid twice, since its letters are also in {names}.'
        raise Problem("word-duplicate", word.place, message, "Remove or replace one of these words.")


def _is_within_another(word: Word, words: list[Word]) -> bool:
    return any(word.letters in other.letters for other in words if other is not word)


KIND = Kind(
    "wordsearch",
    "The reader finds your words in a grid of letters. A clue after an arrow is listed in its word's place.",
    '{wordsearch "Find the birds"}\nheron\nswift -> It sleeps on the wing.\n{endwordsearch}',
    _read,
    options=(Option("hard", "flag", "Words run in all eight directions, and not only across and down."),),
    holds="lines",
    needs_prompt_to_be_a_tag=True,
    needs_closer=True,
)
