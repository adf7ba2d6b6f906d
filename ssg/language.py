"""Everything that a chapter can hold. A new tag or kind of token joins the language here."""

from ssg.chapter.reader import Language
from ssg.elements import (
    ask,
    chat,
    choice,
    commands,
    conditional,
    draw,
    footnotes,
    fork,
    include,
    layout,
    maths,
    media,
    player,
    prose,
    reveal,
    scene,
    values,
)
from ssg.kinds import PUZZLE_TAGS

_WITH_TAGS = (ask, chat, choice, commands, conditional, draw, fork, include, player, reveal, scene, values)
_WITH_TOKENS = (chat, footnotes, fork, layout, maths, media, prose)

LANGUAGE = Language(
    tags={**PUZZLE_TAGS, **{name: rule for module in _WITH_TAGS for name, rule in module.TAGS.items()}},
    tokens={name: read for module in _WITH_TOKENS for name, read in module.TOKENS.items()},
)
