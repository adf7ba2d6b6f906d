"""How other tools write things, and how each is written here."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ssg.source.media import media_type

_NOTE = "For a note that readers never get, write <!-- your note -->"
_FRONT_MATTER = "Write front matter between two lines of ---, with lines such as title: The Cellar"
_IF = "{if game:lamp}…{else}…{endif}"
_FORK = '{fork}, an {option "Wait"} for each, and {endfork}'
_ASK = '{ask "Your name?" into game:name}'
_NO_DELAY = 'the text by itself, or between {reveal "Wait"} and {endreveal} for readers to open'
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
        "textbox textarea numberbox listbox dropdown input-box prompt input_text input_number": _ASK,
        "random rand": "{set game:die = DICE(1; 6)}",
        "either": "{draw}, an {option} for each text, and {enddraw}",
        "choice fake_choice selectable_if hide_reuse": _FORK,
        "after live timed": _NO_DELAY,
        "audio cacheaudio": "![What it is](door.mp3)",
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
    unless: Callable[[re.Match[str]], object] = lambda _: False
    """Whether a match is ordinary after all."""
    is_a_part: bool = False
    """Whether it also occurs within other forms, and so counts only on a line that has none."""


def _command(found: re.Match[str]) -> str:
    spelling = _SPELLINGS.get(found["name"].lower())
    return f"Write {spelling}" if spelling else "No tag does this. Remove it, and keep any text that it holds"


def _value(found: re.Match[str]) -> str:
    return f"Write {{game:{found['name']}}}"


def _is_a_link(found: re.Match[str]) -> bool:
    """`[words]` is one if a line defines its address."""
    return f"[{found['label']}]:".casefold() in found.string.casefold()


def _is_emphasis(found: re.Match[str]) -> bool:
    """As in `*[She leaves] Then nothing.*`"""
    line = found.string[found.start() + 1 : found.end() + 500].partition("\n")[0].strip()
    return bool(re.match(r"\*++\[.*\*", line))


def _is_a_set(found: re.Match[str]) -> bool:
    """As in `{x | x is even}`."""
    first, _, rest = found[0].strip("{}").partition("|")
    return len(first.strip()) == 1 and first.strip() in re.findall(r"[^\W\d]+", rest)


def _attribute(found: re.Match[str]) -> str:
    if found[0].startswith("{#"):
        return "Remove it. A heading is linked to by its words, as in [the map](#the-old-map)"
    if "width" in found[0] or "height" in found[0]:
        return "Remove it. A picture shows at its own size, and shrinks to fit the page"
    return "Remove it. To make words stand out, write *italics* or **bold**"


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


FORMS = (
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
        ("<<",),
        r"<<(?:/(?=[a-z]+>>)|(?=[a-z]++ [^<>\n]{0,200}?(?:\$[A-Za-z]|\"|\b[0-9.]++m?s\b))|(?=timed>>))"
        r"(?P<name>[a-z]++)[^<>\n]{0,300}+>>",
        "a SugarCube macro",
        _command,
        is_a_part=True,
    ),
    Form(
        (":)", ": $", ":$", ': "', ':"', ": _", ": not", ": bind", "(random:", "(if:"),
        rf"\((?P<name>{_NAMES}):(?:\)\[| ?(?:not |bind |\d+ into )?[$_][A-Za-z]"
        r"|(?<!title:)(?<!author:)(?<!comment:)(?<!label:) ?\"[^\"\n]*+\"[,)]"
        r"|(?<=random:) ?\d+, ?\d+\)|[^()\n]{1,100}\)\[)",
        "a Harlowe macro",
        _command,
    ),
    Form(
        (")[", "(after:", "(live:"),
        r"\((?P<name>[a-z][a-z-]++):(?:(?:(?<=after:)|(?<=live:)) ?[0-9.]++m?s\)"
        r"|[^()\n]{0,100}+\)\[(?![0-9^]|[^\[\]\n]*+(?:\x1a|\][(\[])))",
        "a Harlowe macro",
        _command,
        is_a_part=True,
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
        _value,
    ),
    Form(("{%",), r"\{%-? *+(?P<name>if|unless|include|set)\b[^{}\n]*%\}", "a template's tag", _command),
    Form(
        (" ^[", ".^["),
        r"(?<=[ .])\^\[[^\[\]\n]+ [^\[\]\n]+\]",
        "an inline footnote",
        "Write [^1] here, and [^1]: with the note on a line below",
    ),
    Form(
        ("{=", "{~", "{#", "{T", "{F", "{\n", "{ ", "{1:"),
        r"(?<![\w^}])\{(?:\s*+(?:=(?!(?:html|latex|openxml)\})|~(?=[^{}]{0,2000}?[=~%]))[^{}]{1,2000}+"
        r"|#\s*+(?:=[^{}]{1,500}+|-?[0-9][0-9.:]*+(?:#[^{}]{0,500}+)?)"
        r"|(?:TRUE|FALSE|[TF](?=#|\} *+(?:\n|\Z)))(?:#[^{}]{0,500}+)?|[0-9]++:[A-Z_]++:[^{}]{1,2000}+)\}",
        "a Moodle question with its answers",
        'Write {pick "Question"} and an {option} for each answer, or {riddle "Question"} and its {answer}',
    ),
    Form(
        ("{#", "{.", "{:", "{=", "{ ", "width=", "height=", "style=", "class=", "lang="),
        r"\{(?::? *+(?=[#.][A-Za-z]|(?:width|height|style|class|lang)=)"
        r"(?:[#.][\w:.-]++ *+|[\w-]++=(?:[\"“][^\"”\n]{0,500}+[\"”]|[\w.%]++)\s*+){1,20}+"
        r"|=(?:html|latex|openxml))\}",
        "pandoc's attributes",
        _attribute,
        is_a_part=True,
    ),
    Form(
        ("* [", "+ [", "*[", "+[", "* {", "+ {", "* (", "+ ("),
        r"\n[ \t]*+[*+][*+ \t]*+(?:\(\w++\) *+)?(?:\{[^{}\n]*+\} *+)?"
        r"\[(?P<label>(?=[^\]\n]*?[^\W\d_]{2})[^\[\]\n\x1a^]++)\]"
        # Words after it make it prose, as in "[Optional] a torch", unless both are sentences.
        r"(?: *+(?=\n|\Z)|(?<![A-Z]\])(?<=[a-z.!?]\]) ++(?P<more>[A-Z\"“]))",
        "an ink choice",
        f"Write {_FORK}",
        lambda found: (
            _is_a_link(found) or (found["more"] and " " not in found["label"]) or _is_emphasis(found)
        ),
        is_a_part=True,
    ),
    Form(
        ("<>",),
        r"\n[ \t]*+(?:- )?<>|<>(?<!<<>)(?= *+(?:\n|\Z|->))",
        "ink's glue",
        "Remove it. Lines with no blank line between them make one paragraph",
        is_a_part=True,
    ),
    Form(
        ("|",),
        r"\{(?<![\\^_}\x1a]\{)(?=[^{}\n]*?[^\W\d_])(?![^{}\n]*?[∈≤≥\\\x1a])"
        r"(?:[^{}|\n:]{1,200}+:)?[^{}|\n<>=]{0,500}+\|[^{}\n<>=]{0,2000}+\}",
        "ink's alternatives",
        f"Write {_IF}, or for a random one {_SPELLINGS['either']}",
        _is_a_set,
        is_a_part=True,
    ),
    Form(
        ("$",),
        # A second dollar that could close maths makes it maths.
        r"(?<![\w$])\$(?P<name>[A-Za-z][a-z]\w*+)(?![^$\n]{0,500}+(?<!\s)\$(?!\w))",
        "a Twine variable",
        _value,
        is_a_part=True,
    ),
)
OTHER_FRONT_MATTER = Form(
    (),
    r"\A\s*+(?:(?:\+\+\+|;;;|---(?:toml|json|js)) *+\n\s*+[\w\"{\[#]"
    r"|(?:--- *+\n)?title *+= *+[\"']|\{\s*+\"\w+\" *+:"
    r"|(?i:#\+title:|title:: |title: .*\n(?:date|authors?|tags|slug|category): )|% \w.*\n% )",
    "another tool's front matter",
    _FRONT_MATTER,
)
