"""Runs `ssg/explorer/` in the host's JavaScript, so that a proof is about the engine that readers get."""

import json
import re
import time
from collections.abc import Callable, Iterable

from ssg.check.rules import rules_to_explore
from ssg.host import Call, Host, ScriptError, WithScript
from ssg.model import Json, Story
from ssg.render.linker import link

Progress = Callable[[int], None]
"""Is told how many chapters have been reached."""

# The first call gives the explorer its arguments, and each later one the CPU seconds that it has used.
_STEPPER = """(explore => {
  let run;
  return text => JSON.stringify((run ??= explore(...JSON.parse(text))).next(Number(text)));
})"""
_NOTHING_FOUND: dict[str, Json] = {
    "isExhaustive": False,
    "states": 0,
    **dict.fromkeys(
        ("findings", "witnesses", "blockers", "seen", "neverOffered", "onlyPassed", "valueCounts"), ()
    ),
}


def explore(
    story: Story, seconds: float, host: Host, exact: Iterable[str] = (), assumes_doubts: bool = True
) -> Json:
    """No value of a number in `exact` stands for any other."""
    rules, chapters = rules_to_explore(story)
    rules["assumesDoubts"] = assumes_doubts
    for fact in exact:
        rules["variables"][fact]["isExact"] = True

    def show_progress(reached: int) -> None:
        host.show_progress(f"Playing {story.title}: {reached:,} of {len(story.chapters):,} chapters")

    if not host.with_script:
        return _NOTHING_FOUND | {"limit": "no-engine"}
    return run_explorer(rules, list(chapters.items()), seconds, host.with_script, show_progress)


def explorer_script() -> str:
    return link(("../explorer/explorer",), "explore")


def run_explorer(
    rules: Json, chapters: Json, seconds: float, with_script: WithScript, progress: Progress
) -> Json:
    """`seconds` are of CPU time, so that a busy machine gives the same verdict.

    If the explorer fails, or its proof does not stand up to real play, only what plain play finds is kept.
    """
    started = time.process_time()
    try:
        return _run([rules, chapters, seconds], with_script, progress)
    except ScriptError as error:
        fault = {"limit": "fault", "fault": _first_line(error)}
    try:
        left = max(seconds - (time.process_time() - started), seconds / 10)
        return _run([rules, chapters, left, True], with_script, progress) | fault
    except ScriptError:
        return _NOTHING_FOUND | fault


def _first_line(error: Exception) -> str:
    """Without the engine's place in a script that no author has."""
    return re.sub(r"^<anonymous>:\d+: (Uncaught )?(Error: )?", "", str(error).strip().partition("\n")[0])


def _run(given: list[Json], with_script: WithScript, progress: Progress) -> Json:
    def play(call: Call) -> Json:
        started = time.process_time()
        step = json.loads(call(json.dumps(given)))
        while not step["done"]:
            progress(step["value"])
            step = json.loads(call(str(time.process_time() - started)))
        return step["value"]

    return with_script(f"{_STEPPER}({explorer_script()})", play)
