"""Story elements: every tag that is not part of a puzzle."""

from ssg.elements import ask, chat, choice, conditional, draw, player, reveal, values

ELEMENT_TAGS = {
    name: rule
    for element in (ask, chat, choice, conditional, draw, player, reveal, values)
    for name, rule in element.TAGS.items()
}
