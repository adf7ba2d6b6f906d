"""Which optional pieces of the runtime and the theme a story needs.

A part named `kinds/order` brings `runtime/kinds/order.js` and the theme's `kinds/order.css`,
whichever of them exist.
"""

from ssg.model import Story


def parts_of(story: Story, has_media: bool) -> list[str]:
    parts = {part for chapter in story.chapters.values() for part in chapter.parts}
    if has_media:
        parts.add("parts/media")
    if story.linear and len(story.chapters) > 1:
        parts.update(("parts/contents", "parts/dialog"))
    # Shared styles come before those of a kind, which refine them.
    return sorted(parts, key=lambda part: (not part.startswith("parts/"), part))
