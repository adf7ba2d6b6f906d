"""What the editor's lists, forms and map need to know of a story."""

from typing import Any

from ssg.check.story_map import BOX_HEIGHT, BOX_WIDTH, lay_out
from ssg.model import Story


def outline_of(story: Story) -> dict[str, Any]:
    return {
        "title": story.title,
        "isMarked": story.settings.marking is not None,
        "isLinear": story.linear,
        "order": list(story.chapters),
        "variables": [
            {
                "name": one.name,
                "type": one.type,
                "label": one.label,
                "options": one.options,
                "isItem": one.inventory,
            }
            for one in story.settings.variables.values()
            if not one.is_member
        ],
        "ids": sorted(story.referred_to("puzzle-name")),
        "fields": list(story.settings.player),
    }


def map_of(story: Story) -> dict[str, Any]:
    boxes, arrows, width, height = lay_out(story)
    return {
        "size": [width, height],
        "boxSize": [BOX_WIDTH, BOX_HEIGHT],
        "boxes": [
            {
                "id": name,
                "title": box.chapter.title,
                "ending": box.chapter.ending,
                "ends": box.chapter.ends,
                "x": box.x,
                "y": box.y,
            }
            for name, box in boxes.items()
        ],
        "arrows": [
            {
                "from": one.origin.chapter.id,
                "to": one.target.chapter.id,
                "path": one.path,
                "isConditional": one.conditional,
            }
            for one in arrows
        ],
    }
