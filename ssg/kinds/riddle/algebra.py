"""Answers whose operators and brackets count. The twin of `runtime/text/algebra.js`, which explains it."""

import re
import unicodedata

from ssg.puzzles.letters import without_accents
from ssg.puzzles.typed_text import as_typed, with_plain_figures, without_case

# These are matched against an outline of the text, in which L stands for each letter but a to z.
_SIGNS = re.compile(
    r"[+^=<>×÷√]|\*.|[0-9] ?·|[a-z][⁻⁰¹²³⁴-⁹]"
    r"|[La-z0-9)']\(|\)[La-z0-9]|[-/] ?\(|\) ?[-/]"
    r"|(^|[^La-z])[a-z]{1,2} ?[-/] ?[0-9]|[0-9] ?[-/] ?[a-z]{1,2}([^La-z]|$)"
    r"|(^ ?|(^|[^La-z])[a-z] ?)[-/] ?[a-z]([^La-z]|$)"
    r"|^/ ?[0-9]|(^|[^0-9])[0-9]{1,3} - [0-9]|[0-9]/[0-9]+-[0-9]"
)
_OPERATORS = str.maketrans("×·⋅∙∗÷", "*****/")


def same_algebra(typed: str, answer: str) -> bool | None:
    """None if they are not to be compared as algebra."""
    is_term = re.fullmatch("[0-9]*[a-z]{1,2}", as_typed(answer))
    if not _reads_as_algebra(answer) and not (is_term and _reads_as_algebra(typed)):
        return None
    return any(_terms_of(answer, power) == _terms_of(typed, power) for power in ("^", ""))


def _reads_as_algebra(text: str) -> bool:
    plain = re.sub("[α-ω]", "x", as_typed(text))
    has_words = re.search(r"[La-z]{4}|\*$", _outline(re.sub("(?ia)sqrt", "√", plain)))
    return not has_words and bool(_SIGNS.search(_outline(plain)))


def _outline(text: str) -> str:
    return "".join("L" if one.isalpha() and not "a" <= one <= "z" else one for one in text)


def _terms_of(text: str, power: str) -> str:
    flat = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda raised: power + unicodedata.normalize("NFKC", raised[0]), text)
    folded = without_accents(without_case(with_plain_figures(flat))).translate(_OPERATORS)
    return "".join(
        one for one in folded if one in "-*/()[]{}%!'" or unicodedata.category(one)[0] not in "PZC"
    )
