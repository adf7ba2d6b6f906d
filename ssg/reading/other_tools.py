"""What other tools would act on, and we would publish as it stands."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import NamedTuple

from ssg.reading.bare_prose import bare_prose
from ssg.reading.reader import ChapterReader
from ssg.source.media import media_type
from ssg.syntax.tags import Token

_MOST_OF_A_FORM = 50
_NOTE = "For a note that readers never get, write <!-- your note -->"
_FRONT_MATTER = "Write front matter between two lines of ---, with lines such as title: The Cellar"
_IF = "{if game:lamp}…{else}…{endif}"
_SPELLINGS = {
    name: spelling
    for names, spelling in {
        "set put ~": "{set game:gold += 1}",
        "if unless else elseif else-if elsif endif switch": _IF,
        "print =": "{show game:gold * 2}",
        "display include gosub gosub_scene": "{include _doors.md}",
        "goto go-to goto_scene": "{goto cellar.md}",
        "link button link-goto page_break finish": '{choice "Go down" to cellar.md}',
        "link-reveal link-repeat click linkappend linkreplace": '{reveal "Look"}…{endreveal}',
        "return back": '{choice "Close" return}',
        "textbox input-box prompt input_text input_number": '{ask "Your name?" into game:name}',
        "random rand": "{set game:die = DICE(1; 6)}",
        "either": "{draw}, an {option} for each text, and {enddraw}",
        "choice fake_choice selectable_if hide_reuse": '{fork}, an {option "Wait"} for each, and {endfork}',
        "create temp var const": "gold: 10 under variables: in story.yaml",
        "label": '{chapter "cellar"}',
        "comment": "<!-- your note -->",
        "ending": "ending: win in the chapter's front matter",
        "title author": "title: and author: in story.yaml",
    }.items()
    for name in names.split()
}
_NAMES = "|".join(sorted(map(re.escape, _SPELLINGS), key=len, reverse=True))


class Form(NamedTuple):
    signs: tuple[str, ...]
    """It is sought only in a text that has one of these."""
    pattern: str
    """A line begins with \\n, even the first."""
    what: str
    cure: str | Callable[[re.Match[str]], str]


def _command(found: re.Match[str]) -> str:
    return f"Write {_SPELLINGS.get(found['name'].lower(), _IF)}"


def _file_for(name: str) -> str:
    file = name.strip() if media_type(name.strip()) else f"{name.strip().removesuffix('.md')}.md"
    return f"<{file}>" if " " in file else file


def _link(found: re.Match[str]) -> str:
    inner = found["inner"]
    if found["embeds"]:
        file = _file_for(inner.partition("|")[0])
        is_media = media_type(file.strip("<>"))
        return f"Write ![What it shows]({file})" if is_media else f"Write {{include {file.strip('<>')}}}"
    if "<-" in inner:
        target, _, words = inner.partition("<-")
    else:
        words, _, target = inner.rpartition("->" if "->" in inner else "|")
    cure = f"Write [{(words or target).strip()}]({_file_for(target)})"
    return cure if words else f"{cure}. A gap has to stand between {{gaps}} and {{endgaps}}"


def _divert(found: re.Match[str]) -> str:
    is_end = found["name"] in ("END", "DONE")
    return f"Write {_SPELLINGS['ending']}" if is_end else f"Write {{goto {found['name']}.md}}"


def _chapter(found: re.Match[str]) -> str:
    return f'Write {{chapter "{found["name"].strip()}"}}'


_FORMS = (
    Form(("%%",), r"%%(?<![%\d]%%)(?!%)(?:[^%]|%(?!%))++(?<!\s\d\d)%%", "an Obsidian comment", _NOTE),
    Form(
        ("!–", "!—", "!-"),
        r"[<‹«]!(?:-?[–—]|-(?!-)|(?<!<!)--|--(?=[^<>]{0,2000}?(?:[–—]>|[›→])))",
        "a comment that a word processor has changed",
        f"{_NOTE}, with plain hyphens, < and >",
    ),
    Form(
        ("[[",),
        r"(?P<embeds>!)?(?<![A-Za-z0-9_\[\]])\[\[(?![:.=^]| [-$!\x1a\"])(?=[^\[\]\n]{0,200}?[^\W\d_])"
        # Amid a sentence, two small words with a pipe between them are a gap that is only being shown.
        r"(?!(?<=[a-z] \[\[)[a-z]++\|[a-z]++\]\] [a-z])"
        r"(?P<inner>[^\[\]\n]{1,200}+)\](?:\[[^\[\]\n]*+\])?\](?![(\[\]])",
        "a link from Twine or Obsidian",
        _link,
    ),
    Form(
        ("<<",),
        rf"<<(?=/|[^<>\n]{{0,200}}?[$_\"'\[]|\w+>>|\w+ \w+\()"
        rf"/?(?P<name>{_NAMES}|for|nobr|silently|run|widget)"
        r"(?![\w-]).{0,300}?>>",
        "a SugarCube macro",
        _command,
    ),
    Form(
        (":)", ": $", ":$", ': "', ':"', ": _", ": not", ": bind", "(random:", "(if:"),
        rf"\((?P<name>{_NAMES}):(?:\)\[| ?(?:not |bind |\d+ into )?[$_][A-Za-z]"
        r"|(?<!title:)(?<!author:)(?<!comment:)(?<!label:) ?\"[^\"\n]*+\"[,)]"
        r"|(?<=random:) ?\d+, ?\d+\)|[^()\n]{1,100}\)\[)",
        "a Harlowe macro",
        _command,
    ),
    Form(("\n::",), r"\n:: ?(?P<name>[^\W_][^\[{\n:]*+)(?!:)", "a Twee passage", _chapter),
    Form(("\n==",), r"\n={2,}+ *+(?P<name>\w++)(?: *+={3,}+)? *+(?=\n|\Z)", "an ink knot", _chapter),
    Form(
        ("->",),
        r"(?:\n[ \t]*+(?:[*+][*+ ]*+[^\[\n]{0,80}\[[^\]\n]*+\] *+)?|(?=-> (?:END|DONE)\b))"
        r"-> ?(?P<name>[A-Za-z_]\w*+)(?:\.\w+)? *+(?=\n|\Z)",
        "an ink divert",
        _divert,
    ),
    Form(
        ("\n~", "\nVAR ", "\nCONST "),
        r"\n(?P<name>~|VAR|CONST) ++(?:temp )?[A-Za-z_]\w*+ *+(?:[-+]?=|\+\+|--)",
        "ink's logic",
        _command,
    ),
    Form(
        tuple(f"\n*{start}" for start in "cefghilprst"),
        rf"\n\*(?P<name>{_NAMES})(?=[ \n]|\Z)(?!(?:[^*\n]|\n(?![\n*])){{0,2000}}+(?<=\S)\*)",
        "a ChoiceScript command",
        _command,
    ),
    Form(
        ("${",),
        r"\$\{(?P<name>[a-z]\w++)\}",
        "a ChoiceScript value",
        lambda found: f"Write {{game:{found['name']}}}",
    ),
    Form(("{%",), r"\{%-? *+(?P<name>if|unless|include|set)\b[^{}\n]*%\}", "a template's tag", _command),
    Form(
        (" ^[", ".^["),
        r"(?<=[ .])\^\[[^\[\]\n]+ [^\[\]\n]+\]",
        "an inline footnote",
        "Write [^1] here, and [^1]: with the note on a line below",
    ),
)
_OTHER_FRONT_MATTER = Form(
    (),
    r"\A\s*+(?:(?:\+\+\+|;;;|---(?:toml|json|js)) *+\n\s*+[\w\"{\[#]"
    r"|(?:--- *+\n)?title *+= *+[\"']|\{\s*+\"\w+\" *+:"
    r"|(?i:#\+title:|title:: |title: .*\n(?:date|authors?|tags|slug|category): )|% \w.*\n% )",
    "another tool's front matter",
    _FRONT_MATTER,
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Only when needed, since most stories never search for any."""
    return re.compile(pattern)


def warn_of_other_tools(reader: ChapterReader, tokens: list[Token]) -> None:
    for locator in {(one.file, one.first_line): one for one in reader.locators}.values():
        text = f"\n{locator.text}"
        forms = [form for form in _FORMS if _is_in(text, form)]
        forms += [_OTHER_FRONT_MATTER] * bool(_compiled(_OTHER_FRONT_MATTER.pattern).match(text))
        prose = f"\n{bare_prose(reader, locator, tokens)}" if forms else ""
        for form in forms:
            for found in islice(_compiled(form.pattern).finditer(prose), _MOST_OF_A_FORM):
                place = locator.place(found.end() - len(found[0].lstrip()) - 1)
                message = f"This looks like {form.what}, which readers will see as text."
                cure = form.cure if isinstance(form.cure, str) else form.cure(found)
                reader.report.warning("other-syntax", place, message, f"{cure}.")


def _is_in(text: str, form: Form) -> bool:
    return any(map(text.__contains__, form.signs)) and bool(_compiled(form.pattern).search(text))
