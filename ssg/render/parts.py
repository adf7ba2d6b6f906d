"""Which optional pieces of the runtime and the theme a story needs.

A part named `kinds/order` brings `runtime/kinds/order.js` and the theme's `kinds/order.css`,
whichever of them exist.
"""

from ssg.model import Story
from ssg.render.embedding import StoryMedia
from ssg.source.media import media_id


def parts_of(story: Story, media: StoryMedia, on_shelf: bool) -> list[str]:
    variables = story.settings.variables.values()
    several = len(story.chapters) > 1
    gated = any(chapter.resolution.gated for chapter in story.chapters.values())
    shown = {media_id(use.target) for _, use in story.references["media"]}
    has_large = any(shape.is_large for key, shape in media.shapes.items() if key in shown)
    wanted = {
        "parts/bar": on_shelf or several or not story.is_book or bool(story.references["sound"]),
        "parts/media": bool(media.files),
        "parts/enlarge": has_large,
        "parts/contents": story.linear and several and story.settings.undo,
        "parts/dialog": several or has_large or not story.is_book,
        "parts/autosave": several or not story.is_book,
        "parts/former-id": story.former_id is not None,
        "parts/game": not story.is_book,
        "parts/saves": not story.is_book,
        "parts/field": not story.is_book,
        "parts/panel": any(variable.inventory or not variable.hidden for variable in variables),
        "parts/list-rows": any(variable.type == "list" and not variable.hidden for variable in variables),
        "parts/gate": gated,
        "parts/marks": story.settings.marking is not None,
        "parts/whenever": bool(story.whenever),
        "parts/timer": story.settings.timer is not None,
        "parts/side-page": bool(story.side_pages),
        "engine/tally": bool(story.references["count"]),
        "engine/variables": bool(variables),
    }
    pages = (*story.chapters.values(), *story.side_pages.values())
    parts = {part for page in pages for part in page.parts}
    parts.update(trait.value for trait in {trait for page in pages for trait in page.traits})
    parts.update(part for part, needed in wanted.items() if needed)
    # Saves are taken over before anything reads them. Shared styles come before a kind's, which refine them.
    return sorted(parts, key=lambda part: (part != "parts/former-id", not part.startswith("parts/"), part))
