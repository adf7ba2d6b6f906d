"""Runs `ssg/explorer/` in embedded V8, so that a proof is about the engine that readers get."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterable

from ssg.check.rules import rules_to_explore
from ssg.interrupts import interruptibly
from ssg.model import Json, Story
from ssg.render.linker import link

Progress = Callable[[int], None]
"""Is told how many chapters have been reached."""

_NOTHING_FOUND: dict[str, Json] = {
    "isExhaustive": False,
    "states": 0,
    **dict.fromkeys(("findings", "blockers", "seen", "neverOffered", "onlyPassed", "valueCounts"), ()),
}


def explore(
    story: Story, seconds: float, progress: Progress | None = None, exact: Iterable[str] = ()
) -> Json:
    """No value of a number in `exact` stands for any other."""
    rules, chapters = rules_to_explore(story)
    for fact in exact:
        rules["variables"][fact]["isExact"] = True
    return run_explorer(rules, list(chapters.items()), seconds, progress)


def explorer_script() -> str:
    return link(("../explorer/explorer",), "explore")


def run_explorer(rules: Json, chapters: Json, seconds: float, progress: Progress | None = None) -> Json:
    """`seconds` are of CPU time, so that a busy machine gives the same verdict.

    If the explorer fails, or its proof does not stand up to real play, only what plain play finds is kept.
    """
    from py_mini_racer import JSEvalException  # A build never needs V8.

    started = time.process_time()
    try:
        return _run([rules, chapters, seconds], progress)
    except JSEvalException as error:
        fault = {"limit": "fault", "fault": _first_line(error)}
    try:
        left = max(seconds - (time.process_time() - started), seconds / 10)
        return _run([rules, chapters, left, True], progress) | fault
    except JSEvalException:
        return _NOTHING_FOUND | fault


def _first_line(error: Exception) -> str:
    """Without V8's place in a script that no author has."""
    return re.sub(r"^<anonymous>:\d+: (Uncaught )?(Error: )?", "", str(error).strip().partition("\n")[0])


def _run(given: list[Json], progress: Progress | None) -> Json:
    from py_mini_racer import MiniRacer

    arguments = json.dumps(json.dumps(given))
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
