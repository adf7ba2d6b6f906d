"""CPU time, states and peak memory of `ssg check` on large stories, each in a process of its own.

python tests/benchmarks/check_scale.py [SHAPE...]
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

WIN = "---\nending: win\n---\nYou scored {game:score}."
ROOMS = range(12)


def settings(names, declaration="false"):
    return "id: x\nvariables:\n  score: 0\n" + "".join(f"  {name}: {declaration}\n" for name in names)


def long_story(chapter):
    files = {f"c{at}.md": chapter(at, f"c{at + 1}.md") for at in range(999)}
    return files | {"c999.md": WIN, "story.yaml": settings(f"f{number}" for number in range(60))}


def reused_flags(at, on):
    """Every chapter decides a flag, and reads one from four chapters before."""
    flag, earlier = f"game:f{at % 60}", f"game:f{(at - 4) % 60}"
    ways = f'{{choice "A" to {on} set {flag} = true set game:score += DICE(2; 6)}}\n'
    ways += f'{{choice "B" to {on} set {flag} = false}}\n'
    return ways + f'{{choice "C" to {on} if {earlier} set {flag} = true}}' * (at > 3)


def single_use_flags(at, on):
    """A flag is set by a puzzle that can be failed, and read by text and a choice soon after."""
    number, phase = divmod(at, 16)
    flag = f"game:f{number}"
    extras = {
        0: f'{{lock "Box" code "1" once set {flag} = true}}\nOpen.\n{{endlock}}',
        2: f"{{if {flag}}}Rich.{{else}}Poor.{{endif}}",
        4: f'{{choice "Pay" to {on} if {flag}}}',
    }
    return f"{extras.get(phase, '') * (number < 60)}\n\n[On]({on})"


def backtracking(at, on):
    """As `single_use_flags`, but the reader can walk back within each act of 16 chapters."""
    return single_use_flags(at, on) + f" or [back](c{at - 1}.md)" * bool(at % 16)


def hub(room, door="to r{0}.md"):
    keys = [f"k{at}" for at in ROOMS]
    start = "".join(f'{{choice "Room {at}" {door.format(at)}}}\n' for at in ROOMS)
    start += f'{{choice "Out" to end.md if {" and ".join(f"game:{key}" for key in keys)}}}'
    files = {f"r{at}.md": f"{room(at)}\n\n[Back](start.md)" for at in ROOMS}
    inventory = settings(keys, "{type: yesno, start: false, inventory: true}")
    return files | {"start.md": start, "end.md": WIN, "story.yaml": inventory}


def locked_chest(at):
    take = f'{{reveal "Take" set game:k{at} = true}}\nYours.\n{{endreveal}}'
    return f'{{if VISITED("r{at}")}}Again.{{endif}}\n{{lock "Chest" code "1"}}\n{take}\n{{endlock}}'


def penalty(at):
    return f'{{lock "Chest" code "1" set game:k{at} = true fail set game:score -= 1}}\nOpen.\n{{endlock}}'


def search_then_solve(at):
    return f'{{reveal "Search" set game:score += 1}}\n{penalty(at)}\n{{endreveal}}'


def solve_then_take(at):
    take = f'{{choice "Take" to start.md if SOLVED("p{at}") and not game:k{at} set game:k{at} = true}}'
    return f'{{lock "Chest" code "1"}}\n{{id "p{at}"}}\nOpen.\n{{endlock}}\n{take}'


def counter():
    start = '{choice "Lap" to start.md set game:score += 1}\n{choice "Stop" to end.md if game:score > 2}'
    return {"story.yaml": settings([]), "start.md": start, "end.md": WIN}


def large_roll():
    """Twenty endings, each behind one of the last outcomes of a roll."""
    wheel = "".join(f'{{choice "E{at}" to e{at}.md if game:score >= {100_000 - at}}}\n' for at in range(20))
    start = "{set game:score = RANDOM(1; 100000)}\n[Leave](e0.md)\n" + wheel
    return {"story.yaml": settings([]), "start.md": start} | {f"e{at}.md": WIN for at in range(20)}


SHAPES = {
    "long-reused-flags": partial(long_story, reused_flags),
    "long-single-use-flags": partial(long_story, single_use_flags),
    "long-backtracking": partial(long_story, backtracking),
    "hub-locked-chests": partial(hub, locked_chest),
    "hub-closing-doors": partial(hub, penalty, "to r{0}.md if not game:k{0}"),
    "hub-search-then-solve": partial(hub, search_then_solve),
    "hub-solve-then-take": partial(hub, solve_then_take),
    "large-roll": large_roll,
    "unbounded-counter": counter,
}


def measure(name):
    with tempfile.TemporaryDirectory() as folder:
        for file, text in SHAPES[name]().items():
            Path(folder, file).write_text(text, "utf-8")
        command = [sys.executable, "-m", "ssg", "check", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as run:
            summary = run.stdout.read().partition(": ")[2].partition("\n")[0]
            usage = os.wait4(run.pid, 0)[2]
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{name:22} {seconds:5.1f} s CPU {megabytes:5.0f} MB  {summary}", flush=True)


if __name__ == "__main__":
    for shape in sys.argv[1:] or SHAPES:
        measure(shape)
