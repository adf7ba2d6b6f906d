"""The JSON that the engine plays from. Nothing meant only for the author goes into it."""

from ssg.model import Chapter, Json, Story


def story_rules(story: Story) -> dict[str, Json]:
    return {"id": story.id, "title": story.title, "start": story.first.id}


def chapter_rules(chapter: Chapter) -> dict[str, Json]:
    nodes = [
        {"type": node.type, **({} if node.inside is None else {"inside": node.inside}), **node.rules}
        for node in chapter.nodes
    ]
    return {"nodes": nodes, **({"ending": chapter.ending} if chapter.ending else {})}
