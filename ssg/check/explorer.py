"""Runs `runtime/check/` in embedded V8, so that a proof is about the engine that readers get."""

import json
import threading
import time
from collections.abc import Callable, Iterable

from ssg.check.rules import rules_to_explore
from ssg.interrupts import interruptibly
from ssg.model import Json, Story
from ssg.render.linker import link

Progress = Callable[[int], None]
"""Is told how many chapters have been reached."""


def explore(
    story: Story, seconds: float, progress: Progress | None = None, exact: Iterable[str] = ()
) -> Json:
    """No value of a number in `exact` stands for any other."""
    rules, chapters = rules_to_explore(story)
    for fact in exact:
        rules["variables"][fact]["isExact"] = True
    return run_explorer(rules, list(chapters.items()), seconds, progress)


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
