"""The reference pages, made from the table of tags, settings and functions. As a script, it writes them."""

from pathlib import Path

from ssg.language import LANGUAGE
from ssg.source.setting_entries import FRONT_MATTER, STORY_SETTINGS, VARIABLE_KEYS
from ssg.syntax.entries import GAP
from ssg.syntax.functions import FUNCTIONS
from support.guide_links import see_setting, see_tag

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "<!-- Written by tests/support/reference.py. Change the entry in ssg/, and run .ci/lint --fix. -->"
EXAMPLE_SETTINGS = """\
variables:
  gold: 10
  bag: {type: list, options: [rope, key]}
  calm: 0
  steps: 0
  lamp: false
  lucky: false
  proud: false
  name: {type: text}
  key: {start: false, inventory: true}
  crowbar: {start: true, inventory: true}
player: {name: Detective}"""

TAGS_LEAD = """\
A tag is an instruction in braces, such as `{hint "Look up."}`. Its name may be in capitals or not. Most tags
stand on a line of their own, and need no blank lines around them.

- Quoted text that readers see may hold inline Markdown.
- Tags in `code` and code blocks are plain text. Four spaces of indentation make a code block.
- Other braces are prose, but anything that looks like a misspelt or misplaced tag is an error, so that a
  puzzle is never published as text. Write `\\{` when you do mean the brace.

Each entry begins with how the tag is written. Words in CAPITALS and in quotes stand for something that you
supply. What is in [square brackets] may be left out, and `…` after a part means that it may be repeated. Keep
the parts in the order shown.

| Where it says | Write |
|---|---|
| `"…"` or `"Label"` | Text in straight or curly quotes. Write `\\"` for a quote within it. |
| `FILE` | The name of a file, such as `cellar.md`. Put quotes around a name that has spaces. |
| `N` | A number, such as `3` or `2.5` |
| `game:NAME` | One of your variables, such as `game:gold` |
| `CONDITION` | A question whose answer is yes or no, such as `game:gold >= 2 and not game:lamp` |
| `ASSIGNMENT` | A change to a variable, such as `game:gold -= 2` or `game:lamp = true` |
| `FORMULA` | Something to work out, such as `game:gold * 2` |
| `ANSWER` | Text in quotes, or a number or a formula, which may go on as in `9.8 within 1% unit "N"`. |"""
FUNCTIONS_LEAD = """\
A function works something out inside a condition, an assignment or `{show}`. Its name may be in capitals or
not. Separate the values in its brackets with `;`, and write decimals with a point.
[Formulas](formulas.md) has the rest."""
SETTINGS_LEAD = """\
Write each setting on a line of its own, as in `title: The Bakery`. You may leave out any of them, but a
misspelt one is an error. Text stays as you typed it, so `title: 016` keeps its zero. Text that holds `: ` or
` #` needs double quotes around it."""

PLACEHOLDERS = {
    "flag": "",
    "number": "N",
    "text": '"…"',
    "text-or-number": '"…"',
    "wording": '"…"',
    "id": '"name"',
    "file": '"FILE"',
    "picture": '"FILE"',
    "chapter": "FILE",
    "markdown-file": "FILE",
    "variable": "game:NAME",
    "variable-name": "NAME",
    "plain-assignment": "ASSIGNMENT",
    "area": "X Y WIDTH HEIGHT",
    "spellings": "ANSWERS",
}
BLOCKS = {"puzzle": "any puzzle"}


def block(language, text):
    return f"```{language}\n{text}\n```"


def listed(words, joint):
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def table(heads, rows):
    lines = [heads, *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    head, *body = (f"| {' | '.join(cells)} |" for cells in lines)
    return "\n".join([head, "|---" * len(heads) + "|", *body]) if rows else ""


def sentences(entry, *more):
    return " ".join(filter(None, [entry.help, *more]))


def page(title, *pieces):
    return "\n\n".join(filter(None, [f"# {title}", NOTICE, *pieces])) + "\n"


def settings_for_examples():
    return ["The examples on this page use these settings:", block("yaml", EXAMPLE_SETTINGS)]


def written(option):
    """Without the brackets and dots around it."""
    if option.bare and option.type in ("text", "wording"):
        return f'"{option.name.capitalize()}"'
    value = PLACEHOLDERS.get(option.type, (option.name if option.type == "word" else option.type).upper())
    return value if option.bare else f"{option.name} {value}".strip()


def synopsis(option):
    text = " ".join([written(option), *map(synopsis, option.then)])
    return (text if option.bare or option.required else f"[{text}]") + "…" * option.repeats


def usage_line(entry):
    parts = " ".join(map(synopsis, (*entry.leading, *entry.options)))
    if entry.name == GAP:
        return f"[[{parts}]]"
    opening = entry.name + ("" if entry.name.endswith(":") or not parts else " ") + parts
    return f"{{{opening}}}" + f" … {{end{entry.name}}}" * bool(entry.holds)


def option_rows(options):
    for option in options:
        words = option.words and f" It is {listed([f'`{word}`' for word in option.words], 'or')}."
        yield f"`{written(option)}`", option.help + (words or "")
        yield from option_rows(option.then)


def where_it_stands(entry):
    if entry.inside:
        blocks = listed([BLOCKS.get(name, f"`{{{name}}}`") for name in entry.inside], "or")
        return f"It stands inside {blocks}" + (", even within a sentence." if entry.in_sentence else ".")
    if entry.name in ("set", "goto"):
        return "It may stand within a sentence if an `{if}` is around it."
    return "It may stand within a sentence." if entry.in_sentence else ""


def tag_section(entry):
    is_one_of_several = sum(other.name == entry.name for other in LANGUAGE.entries) > 1
    title = "A gap" if entry.name == GAP else entry.name.removesuffix(":")
    return [
        f"### {title}" + (f" in a {listed(entry.inside, 'or')}" if is_one_of_several else ""),
        block("text", usage_line(entry)),
        sentences(entry, where_it_stands(entry), "It needs no closing tag." * entry.divides, see_tag(entry)),
        table(("Part", "Meaning"), list(option_rows((*entry.leading, *entry.options)))),
        block("markdown", entry.example),
    ]


def tags_page():
    kinds = {entry.name for entry in LANGUAGE.entries if entry.is_puzzle}
    groups = {"The story": [], "Puzzles": [], "In any puzzle": []}
    for entry in LANGUAGE.entries:
        group = "Puzzles" if kinds & {entry.name, *entry.inside} else "The story"
        groups["In any puzzle" if "puzzle" in entry.inside else group] += tag_section(entry)
    pieces = (piece for name, own in groups.items() for piece in (f"## {name}", *own))
    return page("Tags", TAGS_LEAD, *settings_for_examples(), *pieces)


def functions_page():
    pieces = []
    for function in FUNCTIONS.values():
        usage = function.usage.replace(")", "; …)") if function.repeats else function.usage
        rolls = "It can stand only in an assignment." * function.rolls
        pieces += [f"## {function.name}", block("text", usage.replace(" or ", "\n"))]
        pieces += [sentences(function, rolls), block("markdown", function.example)]
    return page("Functions", FUNCTIONS_LEAD, *settings_for_examples(), *pieces)


def setting_line(setting):
    return f"{setting.name}:{'' if setting.example.startswith(chr(10)) else ' '}{setting.example}"


def variable_example(key):
    return f"variables:\n  oil: {{{', '.join(filter(None, [key.beside, setting_line(key)]))}}}"


def front_matter_example(setting):
    return f"---\n{setting_line(setting)}\n---"


def setting_section(setting, language, example):
    words = ("true", "false") if setting.type == "yesno" else setting.words
    default = str(setting.default).lower() if setting.default not in (None, "") else ""
    types = [f"`{name}`" for name in setting.only_for]
    keys = [] if setting.type == "variables" else [(f"`{key.name}`", key.help) for key in setting.keys]
    return [
        f"### {setting.name}",
        sentences(
            setting,
            words and f"Write {listed([f'`{word}`' for word in words], 'or')}.",
            f"Without it, this is `{default}`." if default else setting.otherwise,
            types and f"It is only for a variable of the type {listed(types, 'or')}.",
            see_setting(setting) if setting not in VARIABLE_KEYS.values() else "",
        ),
        table(("Key", "Meaning"), keys),
        block(language, example),
    ]


def settings_page():
    pieces = ["## The story", "These go in `story.yaml`, beside your chapters."]
    for setting in STORY_SETTINGS.values():
        pieces += setting_section(setting, "yaml", setting_line(setting))
    pieces += ["## A variable", "These go in braces after a variable's name, under `variables`."]
    for key in VARIABLE_KEYS.values():
        pieces += setting_section(key, "yaml", variable_example(key))
    pieces += ["## A chapter", "These go at the very top of a chapter, between two lines of three hyphens."]
    for setting in FRONT_MATTER.values():
        pieces += setting_section(setting, "markdown", front_matter_example(setting))
    return page("Settings", SETTINGS_LEAD, *pieces)


def reference_pages():
    pages = {"tags": tags_page(), "settings": settings_page(), "functions": functions_page()}
    return {f"docs/reference/{name}.md": text for name, text in pages.items()}


if __name__ == "__main__":
    for path, text in reference_pages().items():
        (ROOT / path).write_text(text, "utf-8")
