"""The table of everything that a chapter can hold. Each entry stands beside its code, and joins it here."""

from ssg.chapter.reader import Language
from ssg.elements import (
    ask,
    chat,
    choice,
    commands,
    conditional,
    decided,
    draw,
    effects,
    footnotes,
    fork,
    include,
    layout,
    maths,
    media,
    player,
    pool,
    prose,
    reveal,
    scene,
    values,
)
from ssg.kinds import PUZZLE_TAGS

_WITH_TAGS = (
    choice,
    fork,
    commands,
    conditional,
    values,
    reveal,
    scene,
    ask,
    draw,
    pool,
    chat,
    effects,
    player,
    include,
)
_WITH_TOKENS = (chat, decided, footnotes, fork, layout, maths, media, prose)

LANGUAGE = Language(
    tags={entry: read for module in _WITH_TAGS for entry, read in module.TAGS.items()} | PUZZLE_TAGS,
    tokens={name: read for module in _WITH_TOKENS for name, read in module.TOKENS.items()},
)
