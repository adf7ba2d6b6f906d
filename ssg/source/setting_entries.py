"""The table of settings: a story's, a variable's and a chapter's. An entry is plain data."""

from typing import Literal, NamedTuple

from ssg.model import NUMERIC_TYPES

SettingType = Literal[
    "text",  # It may be empty.
    "name",  # Text that may not be empty, as may none of the next three.
    "picture",
    "chapter",
    "condition",
    "sound",
    "language",
    "yesno",
    "word",  # One of the setting's `words`.
    "number",
    "minutes",
    "texts",  # A list.
    "settings",  # A mapping, of those of a story.
    # Each of these is read by code of its own.
    "markdown-file",
    "value",  # Of the type of its variable.
    "variables",
    "labels",
    "fields",
    "rules",
    "timer",
    "marking",
]


class Setting(NamedTuple):
    name: str
    type: SettingType
    help: str
    example: str
    """Its value, in YAML."""
    default: str | bool | None = None
    otherwise: str = ""
    """A sentence on what happens without it, where `default` cannot say."""
    words: tuple[str, ...] = ()
    synonyms: tuple[tuple[str, str | None], ...] = ()
    """Further words, each with what it means."""
    called: str = ""
    """What messages call its value, if its words are too many to list."""
    cure: str = ""
    """For a wrong word, if listing the right ones would not do."""
    keys: tuple["Setting", ...] = ()
    """Those of the mapping that it is, or of each mapping in it."""
    only_for: tuple[str, ...] = ()
    """For a variable's key, the types that may have it."""
    beside: str = ""
    """For a variable's key, the other keys that its example needs."""
    chapters_go_by: bool = False
    """Whether a slip in it would cause false errors in chapters."""
    is_shared: bool = False
    """Whether other tools use its name too, so that it counts only with a value that is ours."""


def _by_name(*settings: Setting) -> dict[str, Setting]:
    return {setting.name: setting for setting in settings}


VARIABLE_KEYS = _by_name(
    Setting(
        "type",
        "word",
        "Says what the variable holds: yes or no, any number, a number from 0 to 100, a whole number from 0, "
        "any text, one of its options, or a list of any of them.",
        "percent",
        otherwise="Without it, the type is worked out from `start` or `options`.",
        words=("yesno", "number", "percent", "age", "text", "dropdown", "list"),
        called="a type of variable",
    ),
    Setting(
        "start",
        "value",
        "Gives the variable its first value.",
        "10",
        otherwise="Without it, the variable has no value until the story gives it one.",
    ),
    Setting(
        "label",
        "text",
        "Says what readers see the variable called.",
        "Lamp oil",
        otherwise="Without it, they see its name, with a space for each `_`.",
        beside="start: 40",
    ),
    Setting(
        "options",
        "texts",
        "Lists what a dropdown or a list can hold.",
        "[calm, wary]",
        only_for=("dropdown", "list"),
    ),
    Setting(
        "min", "number", "Keeps a number from going lower.", "0", only_for=("number",), beside="start: 5"
    ),
    Setting(
        "max", "number", "Keeps a number from going higher.", "9", only_for=("number",), beside="start: 5"
    ),
    Setting("hidden", "yesno", "Leaves the variable out of Game state.", "true", False, beside="start: 0"),
    Setting(
        "inventory",
        "yesno",
        "Lists the variable under Inventory while it is true or above 0. A list gives a row for each thing.",
        "true",
        False,
        only_for=("yesno", *NUMERIC_TYPES, "list"),
        beside="start: false",
    ),
    Setting(
        "examine",
        "markdown-file",
        "Names a file that readers can open while they have this thing in their inventory.",
        "_map.md",
        beside="start: true, inventory: true",
    ),
)

_PICTURES = Setting(
    "pictures",
    "word",
    "Says whether photographs are made smaller to fit the page, or keep every pixel.",
    "original",
    "fitted",
    words=("fitted", "original"),
    cure="Write pictures: original to keep every pixel.",
)

STORY_SETTINGS = _by_name(
    Setting(
        "title",
        "name",
        "Gives the story its title.",
        "The Bakery",
        otherwise="Without it, the story takes the title of its first chapter.",
    ),
    Setting("author", "text", "Puts your name under the first chapter's title.", "Ada Quill", ""),
    Setting(
        "id",
        "name",
        "Gives the name under which readers' progress is kept, so never change it once you have published.",
        "the-bakery",
        otherwise="Without it, one is made from the title, the author and the first chapter's title.",
    ),
    Setting(
        "description",
        "text",
        "Describes the story in one line, for search results, link previews and the shelf.",
        "Who took the last loaf?",
        "",
    ),
    Setting(
        "cover",
        "picture",
        "Puts a picture above the first chapter and on the shelf. Screen readers skip it.",
        "cover.svg",
    ),
    Setting(
        "language",
        "language",
        "Says what language the story is in, which also sets the writing direction and the buttons' words.",
        "pt-BR",
        "en",
    ),
    Setting("theme", "name", "Chooses how the story looks.", "base", "base"),
    Setting(
        "start",
        "chapter",
        "Names the file of the first chapter.",
        "harbour.md",
        otherwise="Without it, the first chapter is worked out from the names of the files.",
        chapters_go_by=True,
    ),
    Setting(
        "linear",
        "yesno",
        "Says whether the story has Next, Previous and Contents.",
        "true",
        otherwise="Without it, this is worked out from the links.",
        chapters_go_by=True,
    ),
    Setting(
        "html",
        "yesno",
        "Lets HTML in your chapters work, which makes you responsible for anything that it loads or runs.",
        "true",
        False,
        chapters_go_by=True,
    ),
    Setting(
        "maths", "yesno", "Lets you write maths between dollar signs.", "true", False, chapters_go_by=True
    ),
    _PICTURES,
    Setting("gated", "yesno", "Makes a linear story wait for each chapter's puzzles.", "true", False),
    Setting("autostart", "yesno", "Begins the game as soon as the story opens.", "true", False),
    Setting(
        "titles",
        "yesno",
        "Says whether a chapter with no heading shows its file's name as one.",
        "false",
        True,
    ),
    Setting(
        "panel",
        "yesno",
        "With `false`, hides every variable that does not say `hidden: false` or `inventory: true`.",
        "false",
        True,
    ),
    Setting(
        "header", "markdown-file", "Names a file that is included at the top of every chapter.", "_notes.md"
    ),
    Setting(
        "footer", "markdown-file", "Names a file that is included at the foot of every chapter.", "_notes.md"
    ),
    Setting("undo", "yesno", "Says whether readers can go back.", "false", True),
    Setting(
        "marking",
        "marking",
        "Makes every puzzle a question with marks, and ends with a result that pupils can hand in.",
        "{pass: 60, answers: true}",
        otherwise="Write `true`, or any of these keys.",
        keys=(
            Setting("pass", "number", "Says what percentage passes.", "60"),
            Setting(
                "counts",
                "word",
                "Says whether a question's `first` complete check decides its mark, or its `best`.",
                "best",
                "first",
                words=("first", "best"),
            ),
            Setting("answers", "yesno", "Lets the result show the right answers.", "true", False),
            Setting(
                "form",
                "name",
                "Gives the address of your own form, or a `mailto:`, with `{result}` where the code goes.",
                '"mailto:you@example.org?body={result}"',
            ),
        ),
    ),
    Setting(
        "whenever",
        "rules",
        "Lists rules that move the reader to a chapter when a condition becomes true.",
        '\n  - {if: "game:coins <= 0", to: ruined.md}',
        keys=(
            Setting("if", "condition", "Says when the rule applies.", '"game:coins <= 0"'),
            Setting("to", "chapter", "Names the chapter that the reader is moved to.", "ruined.md"),
        ),
        chapters_go_by=True,
    ),
    Setting(
        "timer",
        "timer",
        "Shows a countdown, and moves the reader to a chapter when it runs out.",
        "{minutes: 45, to: late.md}",
        keys=(
            Setting("minutes", "minutes", "Says how long the reader has.", "45"),
            Setting("to", "chapter", "Names the chapter that the reader is moved to.", "late.md"),
        ),
        chapters_go_by=True,
    ),
    Setting("notebook", "markdown-file", "Names the file that the Notebook button opens.", "_notes.md"),
    Setting(
        "variables",
        "variables",
        "Lists what the game keeps track of, each with its first value or with its keys in braces.",
        "\n  coins: 10\n  oil: {type: percent, start: 40, label: Lamp oil}",
        keys=tuple(VARIABLE_KEYS.values()),
        chapters_go_by=True,
    ),
    Setting(
        "labels",
        "labels",
        "Replaces words of the interface, each of which you name by its English wording.",
        "\n  Check order: Try this order",
    ),
    Setting(
        "player",
        "fields",
        "Lists the fields that each player has, with the values that they take on the web.",
        "{name: Detective}",
        chapters_go_by=True,
    ),
)

FRONT_MATTER = _by_name(
    Setting(
        "title",
        "text",
        "Gives the chapter its title.",
        "Dawn",
        otherwise="Without it, the title is the chapter's opening heading, or else its file's name.",
    ),
    Setting(
        "ending",
        "word",
        "Ends the story at this chapter.",
        "win",
        words=("win", "lose"),
        synonyms=(("true", "win"), ("yes", "win"), ("false", None), ("no", None)),
    ),
    Setting(
        "sheet",
        "word",
        "Prints the chapter on a page of its own, in this layout.",
        "letter",
        words=("letter", "certificate"),
    ),
    Setting(
        "sound", "sound", "Plays a sound over and over while the chapter shows.", "rain.mp3", is_shared=True
    ),
    _PICTURES._replace(default=None, otherwise="Without it, the story's setting applies.", is_shared=True),
    Setting(
        "story",
        "settings",
        "Holds the settings of a story that is one file, in place of `story.yaml`.",
        "\n  title: The Bakery\n  author: Ada Quill",
        is_shared=True,
    ),
)
