"""Letters and alphabets, for the kinds that work on text in any script."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

# Accents and optional vowel points. The vowel signs of Indic scripts and Thai are letters in their own right.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\ufe0f]")
# Unicode files these with letters and marks: two apostrophes, the ordinal signs and an emoji's keycap.
_SIGNS = "ʻʼªº\u20e3"
PLAIN_FORMS = {
    **{"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D"},
    **dict(zip("ךםןףץ", "כמנפצ", strict=True)),
}

_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_BY_SCRIPT = (
    _LATIN,
    "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
    "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "".join(map(chr, range(0x531, 0x557))),
    "".join(map(chr, range(0x10D0, 0x10F1))),
)
_BY_LANGUAGE = {
    "bg": "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЬЮЯ",
    "es": "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ",
    "pl": "AĄBCĆDEĘFGHIJKLŁMNŃOÓPQRSŚTUVWXYZŹŻ",
    "tr": "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ",
    "uk": "АБВГҐДЕЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЬЮЯ",
    **dict.fromkeys(("da", "nb", "nn", "no"), _LATIN + "ÆØÅ"),
    **dict.fromkeys(("fi", "sv"), _LATIN + "ÅÄÖ"),
}
# How a language writes its own letters on a keyboard that lacks them.
_RESPELLINGS = {
    "de": {"ä": "ae", "ö": "oe", "ü": "ue"},
    **{language: {"å": "aa", "æ": "ae", "ø": "oe"} for language in ("da", "nb", "nn", "no")},
}


def primary_language(language: str) -> str:
    return language.lower().split("-")[0]


def respellings_of(language: str) -> dict[str, str]:
    return _RESPELLINGS.get(primary_language(language), {})


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" and character not in _SIGNS


@dataclass(frozen=True)
class Speller:
    """Writes text in capitals, keeping only the accents that make a letter of their own in a language."""

    language: str
    kept: str = ""
    """Further letters to leave as they are."""

    @property
    def _alphabets(self) -> tuple[str, ...]:
        own = _BY_LANGUAGE.get(primary_language(self.language))
        return (own, *_BY_SCRIPT) if own else _BY_SCRIPT

    def spell(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        known = self.kept + "".join(self._alphabets)
        if "İ" in known:
            text = text.replace("i", "İ")
        # Georgian has capitals in Unicode, but does not write with them.
        capitals = "".join(c if c in known else c.upper() for c in text)
        plain = (
            c if c in known else "".join(PLAIN_FORMS.get(p, p) for p in without_accents(c)) for c in capitals
        )
        return "".join(plain)

    def typing_rules(self, spelled: str, further: Iterable[str] = ()) -> dict[str, object]:
        """For a page that takes these letters one to a cell."""
        alphabet = "".join(sorted({*"".join(self.alphabets(spelled)), *further}))
        forms = {odd: plain for odd, plain in PLAIN_FORMS.items() if len(plain) == 1 and plain in alphabet}
        return {"alphabet": alphabet, "forms": forms}

    def alphabets(self, spelled: Iterable[str]) -> list[str]:
        """The alphabets that these letters come from. Letters of none that is known make one more."""
        letters = {character for character in spelled if is_letter(character)}
        found: list[str] = []
        for alphabet in self._alphabets:
            if letters & set(alphabet) and not any(set(alphabet) & set(earlier) for earlier in found):
                found.append(alphabet)
        rest = "".join(sorted(letters - set("".join(found))))
        return [*found[:-1], "".join(found[-1:]) + rest]
