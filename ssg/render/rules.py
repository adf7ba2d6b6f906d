"""The JSON that the engine plays from. Nothing meant only for the author goes into it."""

import json

from markupsafe import Markup

from ssg.model import Chapter, Json, Story, Trait, Variable
from ssg.puzzles.puzzle import Puzzle
from ssg.source.media import media_id

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


def as_markup(rules: Json) -> Markup:
    """JSON that is safe in a script element and in an attribute between single quotes."""
    return Markup(
        _ENCODER.encode(rules).replace("<", "\\u003c").replace("&", "\\u0026").replace("'", "\\u0027")
    )


def story_rules(story: Story) -> dict[str, Json]:
    settings = story.settings
    asked_about = story.referred_to("puzzle")
    holding = dict.fromkeys(
        chapter for chapter, name in story.references["puzzle-name"] if name.target in asked_about
    )
    named = (node for chapter in holding for node in story.chapters[chapter].nodes)
    keys = {node.result_name: node.rules["key"] for node in named if node.result_name in asked_about}
    return {
        "id": story.id,
        "title": story.title,
        "start": story.first.id,
        "variables": {variable.fact: _variable_rules(variable) for variable in story.variables.values()},
        "puzzles": [[name, key] for name, key in keys.items()],
        "watched": sorted(story.referred_to("visit")),
        "autostart": settings.autostart or not settings.variables or _is_passed_through(story.first),
        "open": settings.undo and not settings.variables and (story.linear or not story.keeps_facts),
        "book": story.is_book,
        **({"formerId": story.former_id} if story.former_id else {}),
        **({"seconds": settings.timer.minutes * 60} if settings.timer else {}),
        **({} if settings.undo else {"final": True}),
        **(
            {"whenever": [{"if": rule.condition, "to": rule.to} for rule in story.whenever]}
            if story.whenever
            else {}
        ),
    }


def ending_rules(story: Story) -> dict[str, Json]:
    """For a page that adds to its endings: a marked story's, or one for a platform."""
    rules: dict[str, Json] = {"endings": [chapter.id for chapter in story.chapters.values() if chapter.ends]}
    if marking := story.settings.marking:
        given = {"best": marking.counts == "best", "answers": marking.answers, "form": marking.form}
        holding = (chapter for chapter in story.chapters.values() if Trait.PUZZLE in chapter.traits)
        rules["marking"] = {
            "chapters": [[one.id, story.linear and not one.resolution.is_outside] for one in holding],
            **({} if marking.passes_at is None else {"pass": marking.passes_at}),
            **{name: value for name, value in given.items() if value},
        }
    return rules


def _is_passed_through(chapter: Chapter) -> bool:
    """Then it may not be meant to show, so it cannot wait on the page for Start game."""
    return Trait.GOTO in chapter.traits and any(node.type == "goto" for node in chapter.nodes)


def chapter_rules(chapter: Chapter) -> dict[str, Json]:
    in_game, gated, *_ = chapter.resolution
    is_watched = any(node.type == "continue" for node in chapter.resolution.added)
    nodes = []
    for node in chapter.nodes:
        rules = {"type": node.type, **({} if node.inside is None else {"inside": node.inside}), **node.rules}
        if is_watched and isinstance(node, Puzzle) and node.passage:
            rules["opens"] = True
        if node.lasts_a_visit and chapter.resolution.is_returned_to:
            rules["kept"] = True
        nodes.append(
            rules | {flag: True for flag, some in (("game", in_game), ("gated", gated)) if node.index in some}
        )
    sound = chapter.sound and media_id(chapter.sound)
    optional = {"ending": chapter.ending, "finale": chapter.document.finale, "sound": sound}
    return {"nodes": nodes, **{name: value for name, value in optional.items() if value is not None}}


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
