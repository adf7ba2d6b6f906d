"""Everything that a chapter can hold. A new tag or kind of token joins the language here."""

from ssg.elements import (
    ask,
    chat,
    choice,
    commands,
    conditional,
    draw,
    fork,
    include,
    layout,
    media,
    player,
    prose,
    reveal,
    scene,
    values,
)
from ssg.kinds import PUZZLE_TAGS
from ssg.reading.reader import Language

_WITH_TAGS = (ask, chat, choice, commands, conditional, draw, fork, include, player, reveal, scene, values)

LANGUAGE = Language(
    tags={**PUZZLE_TAGS, **{name: rule for module in _WITH_TAGS for name, rule in module.TAGS.items()}},
    tokens={**prose.TOKENS, **media.TOKENS, **layout.TOKENS, **chat.TOKENS, **fork.TOKENS},
)
