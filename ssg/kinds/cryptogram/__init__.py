"""`{cryptogram}`: the author writes the message, and the build enciphers it."""

import unicodedata
from itertools import count
from typing import Any, NamedTuple

from ssg.diagnostics import Problem
from ssg.kinds.cryptogram.keys import KEY_OPTIONS, make_key
from ssg.puzzles.chain import as_loop
from ssg.puzzles.contract import Board, Draft, Kind, Written
from ssg.puzzles.fixed_lines import fixed_lines
from ssg.puzzles.letters import Speller, is_letter
from ssg.syntax.entries import Option
from ssg.syntax.options import Quoted

# No word is this long. It is text in a script without spaces, and has to wrap somewhere.
_LONGEST_WORD = 24
_MOST_CHECKED = 6


class Cipher(NamedTuple):
    chain: str | None
    plaintext: str
    ciphertext: list[str]
    key: dict[str, str]
    """The letter behind each symbol."""


def _read(draft: Draft) -> Board:
    place = draft.tag.place
    lines, keyed = fixed_lines(draft)
    if not any(map(is_letter, "".join(lines))):
        cure = "Write the message, in plain words, above {endcryptogram}."
        raise Problem("cryptogram-message", place, "This cryptogram has no letters to encipher.", cure)
    key = make_key(draft, "\n".join(keyed))
    message = key.speller.spell("\n".join(lines))
    letters = sorted(filter(is_letter, set(message)), key=key.symbols.__getitem__)
    given = _given(draft.options["given"], key.speller, letters) if "given" in draft.options else set()
    if all(key.symbols[letter] == letter or letter in given for letter in letters):
        message = "This key leaves the message readable as it was" + ", once the given letters are in" * bool(
            given
        )
        raise Problem("cryptogram-readable", place, f"{message}.", "Choose a key that changes its letters.")

    # On paper the rarest of the hidden letters are checked, since they are the last to be found.
    hidden = [letter for letter in letters if key.symbols[letter] != letter and letter not in given]
    checked = sorted(sorted(hidden, key=message.count)[:_MOST_CHECKED], key=message.index)
    unmarked = set(checked)
    numbers = count(1)

    def is_checked(letter: str) -> bool:
        is_first = letter in unmarked
        unmarked.discard(letter)
        return is_first

    def word(text: str) -> dict[str, Any]:
        positions = count(1)
        cells = [
            {
                "symbol": key.symbols[c],
                "index": letters.index(c),
                "position": next(positions),
                "given": c in given and c,
                "checked": is_checked(c),
            }
            if is_letter(c)
            else {"mark": c}
            for c in text
        ]
        return {"number": next(numbers), "cells": cells}

    return Board(
        data={
            "answer": letters,
            "given": [index for index, letter in enumerate(letters) if letter in given],
            **key.speller.typing_rules(message, key.symbols),
        },
        view={
            "lines": [[word(text) for text in _words(line)] for line in message.split("\n")],
            "key": list(key.symbols.items()) if "showkey" in draft.options else None,
            "source_text": key.book,
            "direction": "rtl" if unicodedata.bidirectional(letters[0]) in ("R", "AL") else "ltr",
        },
        solution=[key.speller.spell("\n".join(keyed)), [key.symbols[letter] for letter in letters]],
        answer=[*lines, f"({key.description})"],
        workings=Cipher(
            chain=key.chain and as_loop(key.chain),
            plaintext="".join(filter(is_letter, message)),
            ciphertext=[key.symbols[letter] for letter in filter(is_letter, message)],
            key={symbol: letter for letter, symbol in key.symbols.items()},
        ),
        check=Written(["".join(checked)]),
    )


def _given(written: Quoted, speller: Speller, letters: list[str]) -> set[str]:
    given = set(speller.spell(written.text)) & set(letters)
    if "=" in written.text or not given:
        message = '"given" lists letters of the plain message, without their symbols.'
        raise Problem("cryptogram-key", written.place, message, f'Write one such as given "{letters[0]}".')
    return given


def _words(line: str) -> list[str]:
    pieces = ((word, len(word) if len(word) <= _LONGEST_WORD else 6) for word in line.split())
    return [word[start : start + size] for word, size in pieces for start in range(0, len(word), size)]


KIND = Kind(
    "cryptogram",
    "The reader deciphers your message, which is enciphered at random unless you choose one key.",
    '{cryptogram "Read the margin" shift 3}\nMeet me under the clock.\n{endcryptogram}',
    _read,
    options=(
        *KEY_OPTIONS,
        Option("showkey", "flag", "The key is shown with the puzzle."),
        Option("given", "text", "These letters of the message are filled in from the start."),
    ),
    holds="lines",
)
