"""When typed text counts as an answer.

Readers' answers are judged by `runtime/kinds/riddle-matching.js`. This twin lets a build, which
has no JavaScript, refuse a near miss that is also an answer. A test holds the two together.
It knows no fractions, powers, units or respellings, since a near miss comes before those.
"""

import re
import unicodedata
from typing import NamedTuple

from ssg import limits
from ssg.content import Formula
from ssg.kinds.riddle.algebra import same_algebra
from ssg.model import Json
from ssg.puzzles.letters import PLAIN_FORMS, primary_language, without_accents
from ssg.puzzles.typed_text import as_typed, decimals_in, with_plain_figures, without_case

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
_PLAIN_FORMS = {ord(letter.lower()): plain.lower() for letter, plain in PLAIN_FORMS.items()}


class Expected(NamedTuple):
    text: str
    number: float | None = None
    within: float = 0
    is_percent: bool = False
    units: tuple[str, ...] = ()
    formula: Formula | None = None
    """Gives the number, or with `is_words` the text. `text` is then the blank that stands for it."""
    exact: bool = False
    is_words: bool = False

    @property
    def is_number(self) -> bool:
        return self.number is not None or (self.formula is not None and not self.is_words)

    @property
    def is_quantity(self) -> bool:
        """Whether it takes `runtime/kinds/quantities.js` to judge it."""
        return bool(self.is_percent or self.units or (self.number and _is_extreme(self.number)))

    @property
    def with_unit(self) -> str:
        return " ".join([self.text, *self.units[:1]])

    def as_json(self) -> Json:
        computed = None if self.formula is None else {"formula": self.formula}
        if not self.is_number:
            text = {"pieces": [computed]} if computed else self.text
            return {"text": text, "exact": True} if self.exact else {"text": text}
        # The empty text stands in while a formula has no value.
        extras = {"percent": self.is_percent, "units": list(self.units)}
        return (
            {"number": computed or self.number, "within": self.within}
            | ({"text": ""} if computed else {})
            | {name: value for name, value in extras.items() if value}
        )


def _is_extreme(number: float) -> bool:
    return not 1e-7 <= abs(number) <= limits.LARGEST_NUMBER


def articles_of(language: str) -> list[str]:
    return _ARTICLES.get(primary_language(language), "").split()


def matches(typed: str, expected: Expected, articles: list[str]) -> bool:
    if expected.number is not None:
        number = expected.number
        margin = abs(number) * expected.within / 100 if expected.is_percent else expected.within
        scale = abs(number) if number and _is_extreme(number) else 1
        return any(round(abs(read - number) / scale, 9) <= margin / scale for read in decimals_in(typed))
    if expected.exact:
        return as_typed(typed) == as_typed(expected.text)
    given, wanted = _folded(typed), _folded(expected.text)
    is_same = same_algebra(typed, expected.text)
    if is_same is None:
        is_same = not _forms(given, articles).isdisjoint(_forms(wanted, articles))
    return is_same and all(map(_signs_agree, _gaps(given), _gaps(wanted)))


def _folded(text: str) -> str:
    plain = without_accents(without_case(with_plain_figures(text))).translate(_PLAIN_FORMS)

    def sharp(sign: re.Match[str]) -> str:
        before, after = plain[: sign.start()], plain[sign.end() :][:1]
        ends_word = not (after.isalpha() or after.isdecimal())
        follows_initial = sign[0] == "#" and not before[-2:-1].isalpha()
        return "♯" if before[-1:].isalpha() and (ends_word or follows_initial) else sign[0]

    return re.sub(" ?#", sharp, plain)


def _forms(text: str, articles: list[str]) -> set[str]:
    words = "".join(" " if unicodedata.category(c)[0] in "PZC" else c for c in text).split()
    if not words:
        return {text.replace(" ", "")}
    return {"".join(words), "".join(words[1:] if words[1:] and words[0] in articles else words)}


def _signs_agree(given: str, wanted: str) -> bool:
    if "M" in wanted + given:
        return all(re.search("[-M]", gap) for gap in (wanted, given))
    if wanted == "D":
        return given in ("D", ".", ",", ":")
    if wanted == "F":
        return given in ("F", "/")
    return not re.search("[DFW]", wanted + given) or bool(wanted and given)


def _gaps(text: str) -> list[str]:
    """What stands around the digits, with the capitals of `runtime/text/signs.js` for signs that count."""
    text = "".join("$" if unicodedata.category(c) == "Sc" else c for c in text)
    text = re.sub(r"(?:^- ?|([ (\[=,:;$])-)(?=\$?\.?\d)", r"\1M", text)
    text = re.sub(r"\d+(?:[-.,/:]\d+)*", lambda figures: _marked(figures[0]), text)
    return re.split(r"\d", re.sub(r"(\d) (?=\d+F)", r"\1W", text))


def _marked(figures: str) -> str:
    if re.match(r"0\d|[1-9]\d{0,2}[.,]\d{3}$", figures):
        return figures
    figures = re.sub(r"^(\d+(?:,\d{2,3})*)\.(\d+)$|^(\d+(?:\.\d{3})*),(\d+)$", r"\1\3D\2\4", figures)
    return re.sub(r"^(\d+)/([1-9]\d*)$", r"\1F\2", figures)
