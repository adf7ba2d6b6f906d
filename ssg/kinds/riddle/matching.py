"""When typed text counts as an answer.

Readers' answers are judged by `runtime/kinds/riddle-matching.js`. This twin lets a build, which
has no JavaScript, refuse a near miss that is also an answer. A test holds the two together.
"""

import re
import unicodedata
from typing import NamedTuple

from ssg.kinds.letters import PLAIN_FORMS, without_accents
from ssg.model import Json

_ARTICLES = {
    "ca": "el la els les l un una",
    "da": "en et",
    "de": "der die das den dem des ein eine einen einem einer eines",
    "el": "ο η το οι τα ενασ μια ενα",
    "en": "a an the",
    "es": "el la los las un una unos unas",
    "fr": "le la les l un une des du",
    "hu": "a az egy",
    "it": "il lo la i gli le l un uno una",
    "nb": "en ei et",
    "nl": "de het een",
    "no": "en ei et",
    "pt": "o a os as um uma uns umas",
    "sv": "en ett",
}
_APOSTROPHES = re.compile("[‘’ʼ`´]")


class Expected(NamedTuple):
    text: str
    number: float | None = None
    within: float = 0
    exact: bool = False

    def as_json(self) -> Json:
        if self.number is not None:
            return {"number": self.number, "within": self.within}
        return {"text": self.text, "exact": True} if self.exact else {"text": self.text}


def articles_of(language: str) -> list[str]:
    return _ARTICLES.get(language.lower().split("-")[0], "").split()


def matches(typed: str, expected: Expected, articles: list[str]) -> bool:
    if expected.number is not None:
        return any(round(abs(number - expected.number), 9) <= expected.within for number in _numbers(typed))
    if expected.exact:
        return _as_typed(typed) == _as_typed(expected.text)
    return not _forms(typed, articles).isdisjoint(_forms(expected.text, articles))


def _as_typed(text: str) -> str:
    return _APOSTROPHES.sub("'", unicodedata.normalize("NFC", text.strip()))


def _forms(text: str, articles: list[str]) -> set[str]:
    folded = without_accents(unicodedata.normalize("NFKD", _as_typed(text)).lower().upper())
    folded = "".join(PLAIN_FORMS.get(letter, letter) for letter in folded).lower().replace("ς", "σ")
    folded = re.sub("[ァ-ヶ]", lambda katakana: chr(ord(katakana[0]) - 0x60), folded)
    words = "".join(" " if unicodedata.category(c)[0] in "PZC" else c for c in folded).split()
    if not words:
        return {"".join(folded.split())}
    return {"".join(words), "".join(words[1:] if words[1:] and words[0] in articles else words)}


def _numbers(text: str) -> list[float]:
    digits = "".join(str(unicodedata.decimal(c, c)) for c in unicodedata.normalize("NFKC", _as_typed(text)))
    plain = re.sub("[−–]", "-", digits).replace("٫", ".").replace("٬", ",").removesuffix(".")
    numbers = []
    for point, comma in (".,", ",."):
        whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{comma}' ][0-9]{{2,3}})*[{comma}' ][0-9]{{3}}"
        found = re.fullmatch(rf"([-+]?) ?({whole})(?:[{point}]([0-9]+))?", plain)
        if found and (found[2] or found[3]):
            numbers.append(float(f"{found[1]}0{re.sub('[^0-9]', '', found[2])}.{found[3] or 0}"))
    return numbers
