"""A `{lock}` with a `keypad`: press the keys of the code."""

import math
import re
import unicodedata
from collections.abc import Iterator

from ssg.content import Content
from ssg.diagnostics import Place, Problem
from ssg.kinds.riddle import read_wrong
from ssg.model import NUMERIC_TYPES, Variable
from ssg.puzzles.contract import Board, Chosen, Draft, Response, Written
from ssg.puzzles.filled_text import Filled, read_filled
from ssg.syntax.options import Quoted
from ssg.syntax.tags import take_tags
from ssg.syntax.visible import caseless

FEWEST_KEYS, MOST_KEYS = 2, 40
LONGEST_CODE = 20
_USUAL_ROOM = 40
_LONGEST_NUMBER = len("-1000000000000000.123456789")
_MOST_VALUES_TRIED = 10_000
_DIAL_SIZES = range(9, 13)
# What makes one character of several: a skin tone, a joined emoji, or the two halves of a flag.
_JOINED = re.compile("[\U0001f3fb-\U0001f3ff]|\u200d.|(?<=[\U0001f1e6-\U0001f1ff])[\U0001f1e6-\U0001f1ff]$")


class Keypad:
    def __init__(self, written: Quoted) -> None:
        self.keys = written.text.split()
        if not FEWEST_KEYS <= len(self.keys) <= MOST_KEYS:
            message = f"A keypad needs {FEWEST_KEYS} to {MOST_KEYS} keys, and this has {len(self.keys)}."
            raise Problem("keypad-keys", written.place, message, 'Put spaces between them: keypad "1 2 3".')
        if all(len(key) > 1 and key.endswith(",") for key in self.keys[:-1]):
            cure = f'Write keypad "{" ".join(key.removesuffix(",") for key in self.keys)}".'
            raise Problem(
                "keypad-keys", written.place, "Keys have only spaces between them, and no commas.", cure
            )
        self._by_form: dict[str, str] = {}
        for key in self.keys:
            if not _form(key) or _form(key) in self._by_form:
                message = f'The key "{key}" is on this keypad twice.' if _form(key) else "A key is invisible."
                raise Problem("keypad-keys", written.place, message, "Make every key look different.")
            self._by_form[_form(key)] = key
        short = sorted((_form(key) for key in self.keys if _is_one_character(key)), key=len, reverse=True)
        self._short_key = re.compile("|".join(map(re.escape, short)) or "(?!)")
        self.is_dial = len(self.keys) in _DIAL_SIZES and len(short) == len(self.keys)

    def split(self, code: str, place: Place) -> list[str]:
        words = code.split()
        if len(words) > 1 and all(_form(word) in self._by_form for word in words):
            return [self._by_form[_form(word)] for word in words]
        return [key for word in words for key in self._split_word(word, place)]

    def _split_word(self, word: str, place: Place) -> list[str]:
        whole = self._by_form.get(_form(word))
        spelled = [self._by_form[form] for form in self._short_key.findall(_form(word))]
        if self._short_key.sub("", _form(word)):
            if whole:
                return [whole]
            cure = f"The keys are {' '.join(self.keys)}. Put spaces around any that has several characters."
            raise Problem("keypad-code", place, f'"{word}" cannot be entered on this keypad.', cure)
        if whole and len(spelled) > 1:
            message = f'"{word}" could be the one key {whole}, or the keys {" ".join(spelled)}.'
            raise Problem("keypad-code", place, message, "Put a space between every two keys of the code.")
        return spelled

    def check_values(self, variable: Variable, place: Place) -> None:
        """A reader's page splits a value as written: a word that is no key is a key for each character."""
        if variable.type == "text":
            message = f"{variable.fact} can hold any text, which this keypad may have no keys for."
            raise Problem("keypad-code", place, message, "Use a number or a dropdown.")
        for word in (word for value in _values_of(variable) for word in value.split()):
            if word not in self.keys and not set(word) <= set(self.keys):
                message = f'{variable.fact} can hold "{word}", which cannot be entered on this keypad.'
                limit = "a min and a max" if variable.type in NUMERIC_TYPES else "options"
                cure = f"Add the keys, or give {variable.fact} {limit} that the keypad can spell."
                raise Problem("keypad-code", place, message, cure)


def read_keypad(draft: Draft) -> Board:
    reader, place = draft.reader, draft.options["code"].place
    wrong_tags = take_tags(draft.body, "wrong")
    clue = reader.content(draft.body)
    keypad = Keypad(draft.options["keypad"])
    presses: list[str | Variable] = []
    for piece in read_filled(reader, draft.options["code"]).pieces:
        if isinstance(piece, Variable):
            keypad.check_values(piece, place)
        presses += [piece] if isinstance(piece, Variable) else keypad.split(piece, place)
    if not 1 <= len(presses) <= LONGEST_CODE:
        message = f"A keypad's code needs 1 to {LONGEST_CODE} keys, and this has {len(presses)}."
        raise Problem("keypad-code", place, message, 'Write it like this: code "↑ ↑ →" keypad "↑ ↓ ← →"')
    code = Filled([piece for press in presses for piece in (" ", press)][1:])

    misses: list[list[str]] = []
    replies: list[Content] = []
    for tag in wrong_tags:
        with reader.report.catching():
            wrong, reply = read_wrong(reader, tag)
            codes = [" ".join(keypad.split(one.text, tag.place)) for one in wrong]
            if code.written in codes:
                raise code_as_near_miss(tag.place)
            replies.append(reader.wording(reply, "The reply", links="outside")[0])
            misses.append(codes)
    return Board(
        data={"code": code.as_json(), "keys": keypad.keys, "misses": misses, "room": _room_for(presses)},
        view={"clue": clue, "keys": keypad.keys, "is_dial": keypad.is_dial, "replies": replies},
        solution=["keypad", code.written],
        answer=[code.written],
        check=_on_paper(code, keypad.keys),
        solvable=code.exists if code.variables else None,
        values=[variable.fact for variable in code.variables],
        script="keypad",
        template="keypad",
        response=Response("refused"),
    )


def _room_for(presses: list[str | Variable]) -> int:
    """How many presses the keypad takes: at least as many as its values could make the code."""
    lengths = (
        1 if isinstance(one, str) else max(map(len, one.options), default=_LONGEST_NUMBER) for one in presses
    )
    return max(_USUAL_ROOM, sum(lengths))


def _on_paper(code: Filled, keys: list[str]) -> Written | Chosen:
    if code.variables:
        return Written([], [code.written])
    # A small number beside each digit would only be mistaken for it.
    if set(keys) <= set("0123456789*#"):
        return Written([code.written])
    return Chosen(len(keys), [[keys.index(key) for key in code.written.split()]])


def code_as_near_miss(place: Place) -> Problem:
    message = "This is the code itself, so the reply would never show."
    return Problem("riddle-conflict", place, message, "Remove it, or change the code.")


def _form(text: str) -> str:
    """Without letter case, or the marks that only choose between an emoji and its plain form."""
    return caseless(re.sub("[\ufe0e\ufe0f]", "", text))


def _is_one_character(key: str) -> bool:
    return sum(unicodedata.category(one) not in ("Mn", "Mc", "Me", "Cf") for one in _JOINED.sub("", key)) == 1


def _values_of(variable: Variable) -> Iterator[str]:
    """A number counts as whole, and as any run of digits if it has no narrow bounds."""
    low, high = variable.min, variable.max
    if variable.options:
        yield from variable.options
    elif low is not None and high is not None and high - low < _MOST_VALUES_TRIED:
        yield from map(str, range(math.ceil(low), math.floor(high) + 1))
    else:
        yield from "0123456789"
        yield from ["-1"] * (low is not None and low < 0)
