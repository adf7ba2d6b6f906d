"""Runs `runtime/check/` in embedded V8, so that a proof is about the engine that readers get."""

import json
import threading
import time
from collections.abc import Callable
from itertools import count, product

from ssg.content import operations, results
from ssg.elements.ask import Ask
from ssg.interrupts import interruptibly
from ssg.kinds.puzzle import Puzzle
from ssg.kinds.typed_text import as_typed
from ssg.model import Chapter, Json, Story
from ssg.render.linker import link
from ssg.render.rules import chapter_rules, story_rules

Progress = Callable[[int], None]
"""Is told how many chapters have been reached."""


def explore(story: Story, seconds: float, progress: Progress | None = None) -> Json:
    answers = _answers_to_try(story)
    chapters = [[chapter.id, _rules_to_explore(chapter, answers)] for chapter in story.chapters.values()]
    return run_explorer({**story_rules(story), "linear": story.linear}, chapters, seconds, progress)


def explorer_script() -> str:
    return link(("check/explorer",), "explore")


def run_explorer(rules: Json, chapters: Json, seconds: float, progress: Progress | None = None) -> Json:
    """`seconds` are of CPU time, so that a busy machine gives the same verdict."""
    from py_mini_racer import MiniRacer  # A build never needs V8.

    arguments = json.dumps(json.dumps([rules, chapters, seconds]))
    unwanted = threading.Event()

    def play() -> Json:
        with MiniRacer() as v8:
            v8.eval(f"var run = {explorer_script()}(...JSON.parse({arguments}))")
            started = time.process_time()
            while not unwanted.is_set():
                step = json.loads(str(v8.eval(f"JSON.stringify(run.next({time.process_time() - started}))")))
                if step["done"]:
                    return step["value"]
                if progress:
                    progress(step["value"])
        return None

    return interruptibly(play, unwanted.set)


def _rules_to_explore(chapter: Chapter, answers: dict[str, list[str]]) -> Json:
    rules = chapter_rules(chapter)
    for node, shipped in zip(chapter.nodes, rules["nodes"], strict=True):
        shipped.pop("data", None)
        if isinstance(node, Puzzle) and node.assumptions:
            shipped["assumes"] = [assumption.condition for assumption in node.assumptions]
        if isinstance(node, Ask) and node.fact in answers:
            shipped["tries"] = answers[node.fact]
    return {**rules, "ends": chapter.ends}


def _answers_to_try(story: Story) -> dict[str, list[str]]:
    """For each text variable, every text that it is compared with and one other."""
    variables = {variable.fact: variable for variable in story.settings.variables.values()}
    texts: dict[str, dict[str, None]] = {fact: {} for fact, one in variables.items() if one.type == "text"}
    paired = set()
    for step in (step for node in story.nodes for tree in node.formulas for step in operations(tree)):
        sides = [results(side) for side in step[1:]] if step[0] in ("=", "!=") else [[], []]
        for one, other in (*product(*sides), *product(*reversed(sides))):
            if isinstance(one, list) and one[0] == "get" and one[1] in texts:
                if isinstance(other, str):
                    texts[one[1]][other] = None
                else:
                    paired.add(one[1])
    known = [text for compared in texts.values() for text in compared]
    known += [
        text for one in variables.values() for text in (one.start, *one.options) if isinstance(text, str)
    ]
    known += [
        one["value"] for node in story.nodes for one in node.assignments if isinstance(one["value"], str)
    ]
    taken = set(map(as_typed, known))
    unused = (text for number in count(1) if (text := f"anything {number}".removesuffix(" 1")) not in taken)
    others = [next(unused) for _ in range(max(1, len(paired)))]
    # Compared with another variable, it can equal whatever that one can hold, or differ from all.
    return {
        fact: _distinct([*known, *others] if fact in paired else [*compared, others[0]])
        for fact, compared in texts.items()
    }


def _distinct(texts: list[str]) -> list[str]:
    """One spelling of each text that a formula can tell from the rest. An empty answer is never taken."""
    spellings = {as_typed(text): text.strip() for text in texts}
    return [text for folded, text in spellings.items() if folded]
