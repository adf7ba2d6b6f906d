"""The readers' rules, with what only the explorer needs to know."""

from ssg.check.answers import numbers_to_try, texts_to_try
from ssg.check.barriers import condition_in_parts, when_known
from ssg.check.keypads import Spelling
from ssg.content import Node, operations
from ssg.elements.ask import Ask
from ssg.elements.choice import Return
from ssg.elements.conditional import Branch
from ssg.elements.passage import Opener
from ssg.model import Chapter, Json, Story
from ssg.puzzles.filled_text import joined
from ssg.puzzles.puzzle import Puzzle, puzzles_in
from ssg.render.rules import chapter_rules, story_rules


def rules_to_explore(story: Story) -> tuple[Json, dict[str, Json]]:
    """The story's, and each chapter's by id."""
    rules = {**story_rules(story), "linear": story.linear, "sidePages": _side_pages(story)}
    asks = {node.fact: node for node in story.nodes if isinstance(node, Ask) and node.numbers}
    spelling = Spelling(story)
    unwritten = [
        spelling.condition_of(node) if isinstance(node, Puzzle) else node.rules.get("worded")
        for node in (story.nodes if asks else ())
    ]
    numbers = {fact: numbers_to_try(story, ask, unwritten) for fact, ask in asks.items()}
    tries = {**texts_to_try(story), **numbers}
    for fact in asks:
        rules["variables"][fact]["isAsked"] = True
    asked_about = story.referred_to("puzzle")
    clues = (one.condition for puzzle in puzzles_in(story.nodes) for one in puzzle.knowable)
    wanted_failed = {step[1] for clue in clues for step in operations(clue) if step[0] == "FAILED"}
    chapters = {}
    for chapter in story.chapters.values():
        own = chapters[chapter.id] = chapter_rules(chapter)
        own |= {"ends": chapter.ends, "outside": chapter.resolution.is_outside}
        for node, shipped in zip(chapter.nodes, own["nodes"], strict=True):
            shipped.pop("data", None)
            if isinstance(node, Branch) and node.as_written is not None:
                shipped["if"] = node.condition
            shipped.pop("question", None)
            if isinstance(node, Puzzle) and node.board.doubts:
                shipped["doubts"] = [doubt.is_sound for doubt in node.board.doubts]
            shipped |= _additions(chapter, node, tries, spelling)
            if parts := condition_in_parts(node, spelling):
                shipped["parts"] = parts
            is_awaited = node.result_name in asked_about or (isinstance(node, Puzzle) and node.knowable)
            if isinstance(node, Opener) and is_awaited and not shipped.get("game"):
                shipped |= {"game": True, "isPlain": True}
                # To fail a plain puzzle is no step. It is told as a plain gate, unless a clue waits for it.
                if shipped.get("once") and node.result_name not in wanted_failed:
                    shipped |= {"once": False, "hasOneTry": True}
    return rules, chapters


def _side_pages(story: Story) -> list[Json]:
    held: dict[str, Json] = {
        item.side_page: ["get", item.fact] if item.type == "yesno" else [">", ["get", item.fact], 0]
        for item in story.variables.values()
    }
    return [
        {"id": id, "nodes": chapter_rules(page)["nodes"], "opensIf": held.get(id, True)}
        for id, page in story.side_pages.items()
    ]


def _additions(chapter: Chapter, node: Node, tries: dict[str, Json], spelling: Spelling) -> dict[str, Json]:
    match node:
        case Return():
            return {"sends": chapter.resolution.returns_to}
        case Puzzle():
            tests = [] if (is_known := when_known(node)) is None else [is_known]
            tests += [] if (is_spelled := spelling.condition_of(node)) is True else [is_spelled]
            additions = {
                "solvable": joined("and", tests) if tests else None,
                # A wrong check that changes nothing is no move, and its condition would only slow the search.
                "fallible": node.board.fallible if node.once or node.failure else None,
                "assumes": [one.condition for one in node.assumptions] or None,
            }
            return {name: value for name, value in additions.items() if value is not None}
        case Ask() if tries.get(node.fact):
            return {"tries": tries[node.fact]}
        case Ask(numbers=(low, high, decimals)):
            scale = 10**decimals
            roll = ["RANDOM", round(low * scale), round(high * scale)]
            answer = {"fact": node.fact, "value": ["/", roll, scale] if decimals else roll}
            return {"type": "any-number", "answers": [answer]}
    return {}
