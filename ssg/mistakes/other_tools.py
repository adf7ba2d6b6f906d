"""What other tools would act on, and we would publish as it stands."""

import re
import string
from functools import cache
from itertools import islice

from ssg.chapter.reader import ChapterReader
from ssg.mistakes.bare_prose import bare_prose
from ssg.mistakes.other_forms import FORMS, OTHER_FRONT_MATTER, Form
from ssg.syntax.addresses import Locator
from ssg.syntax.tags import Token

_MOST_OF_A_FORM = 50
_IN_WORDS = f"{string.ascii_letters}{string.digits} ,.".encode()
_LATEX = re.compile(
    r"\\\\|\\\((?P<inline>(?:[^\\\n]|\\[^()]){1,1000}+)\\\)"
    r"|\\\[(?P<display>(?:[^\\\n]|\n(?!\n)|\\\\|\\[^\[\]]){1,4000}+)\\\]"
    r"|(?P<environment>\\begin\{(?:equation|align|gather|multline)\*?\})"
)
# A backslash is also how a bracket is kept from being Markdown, as in \[sic\] and \(a\).
_SIGN_OF_TEX = re.compile(r"\\[A-Za-z]{2}|[\w)}] ?[=^<>+] ?[\w({\\-]|\b[A-Za-z]_[0-9a-z{]\b|\A\n")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Only when needed, since most stories never search for any."""
    return re.compile(pattern)


def warn_of_other_tools(reader: ChapterReader, tokens: list[Token]) -> None:
    for locator in {(one.file, one.first_line): one for one in reader.locators}.values():
        text = f"\n{locator.text}"
        forms = _forms_in(text)
        forms += [OTHER_FRONT_MATTER] * bool(_compiled(OTHER_FRONT_MATTER.pattern).match(text))
        if forms:
            _warn_of_forms(reader, locator, f"\n{bare_prose(reader, locator, tokens)}", forms)
        if any(map(text.__contains__, ("\\(", "\\[", "\\begin{"))):
            _warn_of_latex(reader, locator, bare_prose(reader, locator, tokens, keeps_escapes=True))


def _outline(text: str) -> str:
    """Its rarer punctuation and its line ends, which are many times quicker to search than all of it."""
    return text.encode("ascii", "ignore").translate(None, _IN_WORDS).decode()


_SIGNS = [(_outline(sign), sign, form) for form in FORMS for sign in form.signs]


def _forms_in(text: str) -> list[Form]:
    outline = _outline(text)
    signed = dict.fromkeys(form for marks, sign, form in _SIGNS if marks in outline and sign in text)
    return [form for form in signed if _compiled(form.pattern).search(text)]


def _warn_of_forms(reader: ChapterReader, locator: Locator, prose: str, forms: list[Form]) -> None:
    told: set[int] = set()
    for form in sorted(forms, key=lambda form: form.is_a_part):
        lines = set()
        matches = (one for one in _compiled(form.pattern).finditer(prose) if not form.unless(one))
        for found in islice(matches, _MOST_OF_A_FORM):
            place = locator.place(found.end() - len(found[0].lstrip()) - 1)
            lines.add(place.line)
            if not (form.is_a_part and place.line in told):
                message = f"This looks like {form.what}, which readers will see as text."
                cure = form.cure if isinstance(form.cure, str) else form.cure(found)
                reader.report.warning("other-syntax", place, message, f"{cure}.")
        told |= lines


def _warn_of_latex(reader: ChapterReader, locator: Locator, prose: str) -> None:
    has_maths = reader.settings.maths
    matches = (one for one in _LATEX.finditer(prose) if _is_maths(one, has_maths))
    for found in islice(matches, _MOST_OF_A_FORM):
        cure = "Write $…$ instead of \\(…\\)" if found["inline"] else "Write $$…$$ instead of \\[…\\]"
        cure = "Put $$ before it, and after its end" if found["environment"] else cure
        cure += "." if has_maths else ", and maths: true in the settings."
        message = "This looks like LaTeX's way to begin maths, which readers will see as text."
        reader.report.warning("other-syntax", locator.place(found.start()), message, cure)


def _is_maths(found: re.Match[str], has_maths: bool) -> bool:
    if found["inline"] and has_maths:
        # Pandoc writes a lettered paragraph as \(a\).
        return (
            found.string[found.start() - 1 : found.start()] not in ("", "\n") or not found["inline"].isalnum()
        )
    return bool(found["environment"] or _SIGN_OF_TEX.search(found["inline"] or found["display"] or ""))
