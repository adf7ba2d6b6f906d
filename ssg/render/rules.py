"""The JSON that the engine plays from. Nothing meant only for the author goes into it."""

import json

from markupsafe import Markup

from ssg.model import Chapter, Json, Story, Variable, referred_to

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


def as_markup(rules: Json) -> Markup:
    """JSON that is safe in a script element and in an attribute between single quotes."""
    return Markup(
        _ENCODER.encode(rules).replace("<", "\\u003c").replace("&", "\\u0026").replace("'", "\\u0027")
    )


def story_rules(story: Story) -> dict[str, Json]:
    settings = story.settings
    asked_about = referred_to(story.chapters, "puzzle")
    return {
        "id": story.id,
        "title": story.title,
        "start": story.first.id,
        "variables": {variable.fact: _variable_rules(variable) for variable in settings.variables.values()},
        "puzzles": [
            [node.notes["name"], node.rules["key"]]
            for node in story.nodes
            if node.notes.get("name") in asked_about
        ],
        "watched": sorted(referred_to(story.chapters, "visit")),
        "autostart": settings.autostart or not settings.variables,
        "open": not settings.variables and (story.linear or not story.keeps_facts),
        "book": story.is_book,
    }


def chapter_rules(chapter: Chapter) -> dict[str, Json]:
    nodes = [
        {"type": node.type, **({} if node.inside is None else {"inside": node.inside}), **node.rules}
        for node in chapter.nodes
    ]
    return {"nodes": nodes, **({"ending": chapter.ending} if chapter.ending else {})}


def _variable_rules(variable: Variable) -> dict[str, Json]:
    rules = {
        "type": variable.type,
        "start": variable.start,
        "label": None if variable.hidden else variable.label,
        "min": variable.min,
        "max": variable.max,
        "options": variable.options or None,
    }
    return {name: value for name, value in rules.items() if value is not None}
