"""What the table of tags is made of. An entry is plain data, so that it can also be given out as JSON."""

import re
from typing import Literal, NamedTuple

GAP = "[[…]]"
"""The name of the one tag that has no braces."""

ValueType = Literal[
    "flag",  # Only its keyword.
    "word",  # One of the option's `words`.
    "number",
    "text",  # In quotes, and taken as it stands.
    "text-or-number",
    "wording",  # In quotes: inline Markdown that readers see.
    "id",  # In quotes: a new name, by which conditions ask about this tag.
    "file",  # In quotes.
    "picture",  # In quotes.
    "chapter",  # A path, in quotes if it has spaces.
    "markdown-file",  # A path, which runs to the end of the tag.
    "variable",  # game:NAME
    "variable-name",  # The same without game:
    "field",  # Of a player. It is filled in as tags are nested, so no option is read as this.
    "condition",
    "formula",
    "assignment",
    "plain-assignment",  # One that gives a formula only to a number.
    "area",  # Left, top, width and height on a picture.
    "answer",  # Text in quotes, or a number or a formula, which may have a margin and units.
    "spellings",  # A gap's answers, with | between them. They are cut apart, and not read as options.
    "logic",  # A grid's clue.
]
Body = Literal["", "markdown", "lines", "gaps"]
"""What stands between a tag and its `{endNAME}`: Markdown, a series of lines, or Markdown with gaps."""


class Option(NamedTuple):
    name: str
    """The words that are written before its value, unless it is bare."""
    type: ValueType
    help: str
    bare: bool = False
    """Whether only its value is written. It is then required, unless it says that it may be empty."""
    required: bool = False
    repeats: bool = False
    may_be_empty: bool = False
    """For a bare one that repeats, whether the tag's own code counts the values instead."""
    may_lead: bool = False
    """Whether it may also stand before all the other options."""
    then: tuple["Option", ...] = ()
    """What may follow its value, and stand nowhere else."""
    words: tuple[str, ...] = ()
    called: str = ""
    """What messages call its value, such as "a question"."""
    if_missing: str = ""
    """The message for a required one that is left out, if the usual one would not do."""


class TagEntry(NamedTuple):
    name: str
    """In lower case. A shown value keeps its colon: `game:`."""
    help: str
    example: str
    """Text for a chapter. Messages show its first tag of this name."""
    leading: tuple[Option, ...] = ()
    """Read one after another, straight after the name."""
    options: tuple[Option, ...] = ()
    """These follow, and are found by their keywords, so that a message can put them in order."""
    holds: Body = ""
    """Empty for a tag that has no closing tag."""
    inside: tuple[str, ...] = ()
    """The blocks that read it, if it stands only directly in those. `puzzle` stands for every kind."""
    divides: bool = False
    """Whether the text below it, up to the next like it, belongs to it."""
    in_sentence: bool = False
    """Whether it may stand in a sentence, as well as on a line of its own."""
    is_puzzle: bool = False
    only_before: str = ""
    """A pattern for what must follow its name, for a tag whose name stories may already use in prose."""
    needs_closer: bool = False
    """For such a tag, whether it is prose too unless its closing tag follows."""
    needs_puzzle: bool = False
    """For such a tag, whether it is prose too unless it has a line to itself, above a puzzle's success."""
    simplest: str = ""
    """What to show for braces that have its name and not that shape, if not its example."""
    forms_shown: int = 1
    """How many of its example's tags messages show."""

    @property
    def usage(self) -> str:
        """How it is written, for messages."""
        written = re.findall(rf"\{{{re.escape(self.name)}(?:\b|(?<=:))[^{{}}]*\}}", self.example)
        return " or ".join(written[: self.forms_shown]) or self.example
