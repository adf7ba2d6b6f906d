"""Times importing and proving long Twine stories: .venv/bin/python tests/benchmarks/twine_import.py"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.project import Project
from support.twine import published

RUNS = 3
PROSE = "The wheel turns, and the ''miller'' counts his sacks by the light of a //single// lamp. " * 12
MACROS = {
    "Harlowe": (
        '(if: $lamp)[It is light.](else:)[It is dark.](set: $lamp to {lamp})(link: "Listen")[Mice.]\n'
        '(if: $bag contains "rope")[You have a rope.](set: $bag to (a: "rope"))'
    ),
    "SugarCube": (
        '<<if $lamp>>It is light.<<else>>It is dark.<</if>><<set $lamp to {lamp}>><<linkreplace "Listen">>'
        'Mice.<</linkreplace>>\n<<if $bag.includes("rope")>>You have a rope.<</if>><<set $bag to ["rope"]>>'
    ),
}


def story(format, count):
    passages = {
        f"Room {n}": f"{PROSE}\n\n{MACROS[format].format(lamp=str(n % 2 == 0).lower())}\n\n"
        f"[[On->Room {n + 1}]]\n[[Skip->Room {min(n + 2, count)}]]\n[[Back->Room {max(n - 1, 1)}]]"
        for n in range(1, count)
    }
    return published(format, {**passages, f"Room {count}": "The end."})


def timed(project, *arguments):
    start = time.perf_counter()
    run = project.spawn(*arguments)
    assert run.status == 0, run.stderr
    assert "not-imported" not in run.stderr, run.stderr
    return time.perf_counter() - start, run


def main():
    for format in MACROS:
        least = None
        for count in (300, 3000):
            with tempfile.TemporaryDirectory() as folder:
                project = Project(Path(folder))
                (project.folder / "mill.html").write_text(story(format, count))
                runs = (timed(project, "import", "mill.html", f"mill-{run}") for run in range(RUNS))
                seconds = statistics.median(seconds for seconds, _ in runs)
                least = least or seconds
                proof, run = timed(project, "check", "mill-0/content", "--format", "json")
            print(
                f"{format:10} {count:5} passages: import {seconds:5.2f} s, {seconds / least:4.1f} times 300;",
                f"{'not-proved' if 'not-proved' in run.stdout else 'proved'} in {proof:5.2f} s",
            )


if __name__ == "__main__":
    main()
