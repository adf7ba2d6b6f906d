"""The five ways to encipher a message. Each gives one symbol for each letter."""

import re
import unicodedata
from itertools import count
from typing import Any, NamedTuple

from ssg.diagnostics import Problem
from ssg.fingerprint import shuffled
from ssg.puzzles.chain import CHAIN, chain_letters
from ssg.puzzles.contract import Draft
from ssg.puzzles.letters import Speller, is_letter
from ssg.syntax.entries import Option
from ssg.syntax.options import Quoted

KEY_OPTIONS = (
    Option("shift", "number", "Each letter becomes the one that is this much further on in the alphabet."),
    CHAIN,
    Option("symbols", "text", "These are your own symbols, in pairs such as `A=☉ B=☽`."),
    Option("book", "file", "Each letter becomes a line, a word and a letter of this file."),
)


class Key(NamedTuple):
    speller: Speller
    symbols: dict[str, str]
    """By plain letter, in the alphabet's order."""
    description: str
    book: list[str] | None = None
    chain: str | None = None


def make_key(draft: Draft, message: str) -> Key:
    chosen = [option.name for option in KEY_OPTIONS if option.name in draft.options]
    if len(chosen) > 1:
        problem = f"A cryptogram has one key, and this has {' and '.join(chosen)}."
        raise Problem("cryptogram-key", draft.tag.place, problem, "Keep one of them.")
    speller = Speller(draft.reader.settings.language)
    make = (
        {"shift": _shift, "chain": _chain, "symbols": _symbols, "book": _book}[chosen[0]]
        if chosen
        else _random
    )
    return make(draft, speller, message)


def _random(draft: Draft, speller: Speller, message: str) -> Key:
    spelled = speller.spell(message)
    symbols: dict[str, str] = {}
    for alphabet in speller.alphabets(spelled):
        attempts = (shuffled(alphabet, spelled, attempt, *draft.reader.seed) for attempt in count())
        mixed = next(one for one in attempts if len(one) < 2 or all(map(str.__ne__, one, alphabet)))
        symbols.update(zip(alphabet, mixed, strict=True))
    return Key(speller, symbols, "a random substitution")


def _shift(draft: Draft, speller: Speller, message: str) -> Key:
    shift = draft.options["shift"]
    if not isinstance(shift, int):
        raise Problem(
            "cryptogram-key", draft.tag.place, "A shift is a whole number.", "Write one such as shift 3."
        )
    symbols = {
        letter: alphabet[(position + shift) % len(alphabet)]
        for alphabet in speller.alphabets(speller.spell(message))
        for position, letter in enumerate(alphabet)
    }
    return Key(speller, symbols, f"shift {shift}")


def _chain(draft: Draft, speller: Speller, message: str) -> Key:
    chain = chain_letters(draft.options, speller, draft.reader.player)
    symbols = {letter: letter for letter in "".join(speller.alphabets(speller.spell(message) + chain))}
    symbols.update({letter: chain[position - 1] for position, letter in enumerate(chain)})
    return Key(speller, symbols, f"chain {chain}", chain=chain)


def _symbols(draft: Draft, speller: Speller, message: str) -> Key:
    written: Quoted = draft.options["symbols"]
    pairs = [pair.partition("=") for pair in written.text.split()]
    # An accented letter with a symbol of its own stays apart from the plain one.
    speller = Speller(
        speller.language,
        "".join(name.upper() for name, _, _ in pairs if "LATIN" in unicodedata.name(name[:1] or " ", "")),
    )
    symbols: dict[str, str] = {}
    for name, equals, symbol in pairs:
        letter = speller.spell(name)
        has_separator = re.search(r"[^,;][,;](?:$|\w=)", symbol)
        if len(letter) != 1 or not is_letter(letter) or not symbol or has_separator:
            cure = 'Write pairs with only spaces between them, as in "A=☉ B=☽".'
            raise Problem(
                "cryptogram-key",
                written.place,
                f"{name}{equals}{symbol} is not a letter and its symbol.",
                cure,
            )
        if letter in symbols or symbol in symbols.values():
            twice = letter if letter in symbols else symbol
            raise Problem(
                "cryptogram-key",
                written.place,
                f"{twice} is used twice.",
                "Give each letter one symbol of its own.",
            )
        symbols[letter] = symbol
    _require_letters(speller.spell(message), symbols, written, "has no symbol for")
    return Key(speller, symbols, "your symbols")


def _book(draft: Draft, speller: Speller, message: str) -> Key:
    written: Quoted = draft.options["book"]
    reader = draft.reader
    text = reader.read_text(written.text, written.place)
    lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    places: dict[str, list[str]] = {}
    for line_number, line in enumerate(lines, 1):
        # Readers will count a number as a word, but not a lone dash.
        words = [word for word in line.split() if any(map(str.isalnum, word))]
        for word_number, word in enumerate(words, 1):
            # An accent or a vowel point spells as nothing, and is not counted.
            spellings = map(speller.spell, filter(is_letter, unicodedata.normalize("NFC", word)))
            for letter_number, letter in enumerate(filter(None, spellings), 1):
                places.setdefault(letter, []).append(f"{line_number}-{word_number}-{letter_number}")
    spelled = speller.spell(message)
    _require_letters(spelled, places, written, "does not contain")
    letters = [letter for letter in "".join(speller.alphabets(spelled)) if letter in spelled]
    symbols = {letter: shuffled(places[letter], spelled, *reader.seed)[0] for letter in letters}
    return Key(speller, symbols, "line, word and letter in the text shown", lines)


def _require_letters(spelled: str, known: dict[str, Any], written: Quoted, lack: str) -> None:
    if missing := sorted(set(filter(is_letter, spelled)) - set(known)):
        message = f"This key {lack} {', '.join(missing)}, which the message needs."
        raise Problem("cryptogram-key", written.place, message, "Add them to it, or reword the message.")
