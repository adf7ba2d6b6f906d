"""Hints for the back of a book, turned half way round the alphabet so that a glance spoils nothing."""

import unicodedata

from ssg.puzzles.letters import Speller, is_letter

_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SPARE_SIGNS = "§¶†‡"
"""Among these, a hint's only sign has something to turn into."""


class Rotation:
    """ROT13, and its like for any other alphabet, for digits and for signs such as arrows."""

    def __init__(self, hints: list[str], language: str) -> None:
        # Latin letters always turn by 13, whatever the language adds to them.
        latin = any(letter in _LATIN for letter in Speller("en").spell("".join(hints)))
        spelled = Speller(language).spell("".join(hints))
        others = [
            letter
            for letter in spelled
            if is_letter(letter) and Speller("en").spell(letter)[:1] not in _LATIN
        ]
        alphabets = [_LATIN] * latin + [one for one in Speller(language).alphabets(others) if one]
        self._speller = Speller("en", "".join(alphabets))
        alphabets += _digits_and_signs("".join(hints))
        self.keys = [(one[len(one) // 2 :] + one[: len(one) // 2], one) for one in alphabets]
        """For each alphabet, the letters as printed and what they stand for."""
        self._turned = {plain: turned for key in self.keys for turned, plain in zip(*key, strict=True)}

    def turn(self, text: str) -> str:
        return "".join(map(self._turn_letter, text))

    def _turn_letter(self, letter: str) -> str:
        if not is_letter(letter):
            return self._turned.get(letter) or self._speller.spell(letter)
        turned = "".join(self._turned.get(plain, plain) for plain in self._speller.spell(letter))
        return turned.lower() if letter.islower() else turned


def _digits_and_signs(text: str) -> list[str]:
    zeros = sorted({ord(digit) - int(digit) for digit in text if digit.isdecimal()})
    signs = {sign for sign in text if unicodedata.category(sign) in ("So", "Sm", "No", "Nl")}
    rings = ["".join(chr(zero + value) for value in range(10)) for zero in zeros]
    return rings + ["".join(sorted(signs)) + _SPARE_SIGNS] * bool(signs)
