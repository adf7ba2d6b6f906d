"""Where the guide says more about an entry of the reference pages, by the entry's name."""

from support.manual import headings_of

_TAGS = {
    "choice": "elements.md#choices",
    "fork": "conversations.md#forks",
    "set": "elements.md#changing-a-value-on-arrival",
    "goto": "elements.md#sending-the-reader-on",
    "if": "elements.md#conditional-text",
    "game:": "elements.md#showing-a-value",
    "show": "elements.md#showing-a-value",
    "reveal": "elements.md#reveals",
    "scene": "rooms.md#scenes",
    "ask": "elements.md#questions",
    "draw": "elements.md#random-draw",
    "pool": "questions.md#pools",
    "marks": "teachers.md#marks",
    "style": "text.md#styles",
    "after": "text.md#text-that-appears-later",
    "sound": "media.md#a-sound-that-plays-once",
    "chat": "elements.md#chats",
    "player:": "players.md",
    "clues": "players.md",
    "include": "files.md#using-the-same-text-in-several-places",
    "chapter": "files.md#several-chapters-in-one-file",
    "knowable": "puzzles/README.md#a-puzzle-that-comes-before-its-clue",
    "note": "check.md#the-report",
}
_SETTINGS = {
    "id": "publishing.md",
    "language": "languages.md",
    "labels": "languages.md",
    "theme": "themes.md",
    "start": "stories.md#chapters",
    "linear": "stories.md#linear-stories",
    "maths": "text.md#maths",
    "pictures": "media.md#photographs",
    "gated": "game.md#gated-stories",
    "autostart": "game.md#starting",
    "undo": "game.md#a-game-without-back",
    "whenever": "game.md#rules-that-apply-everywhere",
    "marking": "teachers.md#marks",
    "header": "files.md#a-header-and-a-footer",
    "footer": "files.md#a-header-and-a-footer",
    "timer": "rooms.md#the-timer",
    "notebook": "rooms.md#things-to-examine-and-the-notebook",
    "variables": "variables.md",
    "player": "players.md",
    "ending": "game.md#endings",
    "sheet": "paper.md#what-becomes-of-each-tag",
    "sound": "media.md#a-sound-for-a-chapter",
    "story": "files.md#a-whole-story-in-one-file",
}


def see_tag(entry):
    return _see(f"puzzles/{entry.name}.md" if entry.is_puzzle else _TAGS.get(entry.name))


def see_setting(setting):
    return _see(_SETTINGS.get(setting.name))


def _see(address):
    if not address:
        return ""
    title = headings_of(f"docs/guide/{address.partition('#')[0]}")[0]
    return f"See [{title}](../guide/{address})."
