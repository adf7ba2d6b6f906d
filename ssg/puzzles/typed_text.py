"""How typed text is folded, as far as a build needs to know.

Readers' text is folded by `runtime/text/`, which explains each step. A build has no JavaScript, so
these are twins of the functions there, and a test holds the two together.
"""

import re
import unicodedata

_INVISIBLE = re.compile("[\xad\u061c\u0640\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufe0e\ufe0f]")
_OTHER_FORMS = re.compile("[…\ufb00-\ufdfb\ufe70-\uffef]")
# JavaScript's \s, which is not quite Python's.
_SPACES = re.compile("[\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_VARIANTS = str.maketrans("\u06cc\u06a9\u066b\u066c\u066a\u0326", "\u064a\u0643.,%\u0327")


def as_typed(text: str) -> str:
    """Without what keyboards do unasked."""
    text = _OTHER_FORMS.sub(lambda form: unicodedata.normalize("NFKD", form[0]), _INVISIBLE.sub("", text))
    text = re.sub("[‘’‚ʻʼ`´\u05f3]| \u0301", "'", unicodedata.normalize("NFD", text))
    text = re.sub("[“”„«»\u05f4]", '"', text)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub("[\u2010-\u2015\u2212\u05be]|(^|[0-9])ー", r"\1-", text).translate(_VARIANTS)
    return unicodedata.normalize("NFC", _SPACES.sub(" ", text).strip(" "))


def without_case(text: str) -> str:
    text = as_typed(unicodedata.normalize("NFKC", text)).lower().upper().lower()
    text = text.replace("i\u0307", "i").replace("ς", "σ").replace("\u0649", "\u064a")
    return unicodedata.normalize("NFC", re.sub("[ァ-ヶ]", lambda kana: chr(ord(kana[0]) - 0x60), text))


def with_plain_figures(text: str) -> str:
    spaced = re.sub(r"(?<=\d)\D", lambda c: " " * (unicodedata.category(c[0]) == "No") + c[0], text)
    return re.sub(r"(\d) ?[/⁄∕] ?(?=\d)", r"\1/", as_typed(unicodedata.normalize("NFKC", spaced)))


def decimals_in(text: str) -> list[float]:
    plain = with_plain_figures(text)
    numbers = []
    for point, comma in (".,", ",."):
        whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{comma}' ][0-9]{{2,3}})*[{comma}' ][0-9]{{3}}"
        found = re.fullmatch(rf"([-+]?) ?({whole})(?:[{point}]([0-9]+))?[.。]?", plain)
        if found and (found[2] or found[3]):
            numbers.append(float(f"{found[1]}0{re.sub('[^0-9]', '', found[2])}.{found[3] or 0}"))
    return numbers


def box_length(text: str) -> int:
    """As a browser counts what is typed, so that an emoji is two or more."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def room_for(answers: list[str], usual: int) -> int:
    """How many characters a box must take. A long answer gets some to spare, for other spellings."""
    return max([usual, *(2 * box_length(answer) for answer in answers)])
