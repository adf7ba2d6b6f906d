"""CPU time, peak memory and verdict of `ssg check` on stories of a real size, each in a process of its own.

python tests/benchmarks/check_scale.py [NAME...]

A name is a shape, alone or with `+trap` or `+lost-key`. With none, it runs them all.
"""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support import shapes

PLAIN = ("hub", "quiz", "gated", "fights", "wages", "calendar", "stats", "shop")
WITH_FAULTS = {name: getattr(shapes, name) for name in PLAIN} | {
    f"adventure-{seed}": partial(shapes.adventure, seed) for seed in range(1, 6)
}
SHAPES = WITH_FAULTS | {
    "interview": shapes.interview,
    **{f"voyage-{chapters}": partial(shapes.voyage, chapters=chapters) for chapters in (30, 90, 160)},
    "rules": shapes.rules,
    "alarms": shapes.alarms,
    "switches": shapes.switches,
    "chain": shapes.chain,
    "forks": shapes.forks,
    "options": partial(shapes.forks, 1, 1000),
    "options-in-forks": partial(shapes.forks, 100, 10),
    "open-shop": shapes.open_shop,
    "saga-1000": shapes.saga,
    "saga-10000": partial(shapes.saga, 10_000, 600),
}
FAULTS = {"": dict, "trap": shapes.with_trap, "lost-key": shapes.with_lost_key}


def run(*arguments):
    """What the command printed, its CPU seconds and its peak megabytes."""
    command = [sys.executable, "-m", "ssg", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(name):
    shape, _, fault = name.partition("+")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "story")
        source.mkdir()
        for file, text in FAULTS[fault](SHAPES[shape]()).items():
            (source / file).write_text(text, "utf-8")
        output, seconds, megabytes = run("check", source, "--format", "json")
        building = run("build", source, "--out", Path(folder, "build"))[1]
    result = json.loads(output)
    errors = sorted({found["code"] for found in result["diagnostics"] if found["severity"] == "error"})
    win = next((one for one in result["endings"] if one["chapter"] != "lose" and one["reachable"]), None)
    win = win if result["winnable"] else None
    steps = f"{len(win['route'])} steps{'' if win.get('shortest', True) else ' or fewer'}" if win else ""
    print(
        f"{name:22} {seconds:5.1f} s CPU (a build: {building:4.1f}) {megabytes:4.0f} MB  "
        f"{result['verdict']:10} {' '.join(errors):17} winnable: {json.dumps(result['winnable']):5} {steps}",
        flush=True,
    )


if __name__ == "__main__":
    faulty = [f"{shape}+{fault}" for shape in WITH_FAULTS for fault in FAULTS if fault]
    for wanted in sys.argv[1:] or [*SHAPES, *faulty]:
        measure(wanted)
