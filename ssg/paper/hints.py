"""Hints for the back of a book, turned half way round the alphabet so that a glance spoils nothing."""

from ssg.kinds.letters import Speller, is_letter

_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Rotation:
    """ROT13, and its like for any other alphabet in the hints."""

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
        self.keys = [(one[len(one) // 2 :] + one[: len(one) // 2], one) for one in alphabets]
        """For each alphabet, the letters as printed and what they stand for."""
        self._turned = {plain: turned for key in self.keys for turned, plain in zip(*key, strict=True)}

    def turn(self, text: str) -> str:
        return "".join(map(self._turn_letter, text))

    def _turn_letter(self, letter: str) -> str:
        turned = "".join(self._turned.get(plain, plain) for plain in self._speller.spell(letter))
        return turned.lower() if letter.islower() else turned
