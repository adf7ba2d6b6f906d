"""Plants small slips in the explorer, and lists those that no test of `ssg check` catches.

    python tests/benchmarks/mutants.py [HOW_MANY [SEED]] [--only FILE] [--together N] [--tests PATH ...]

To run every test on every slip would take days. So many slips are planted together, and the tests are run
quickest first. When one fails, the slips are halved until those are found that make it fail alone, and the
rest go on. One slip can hide another, so the survivors get a second round in smaller groups. The figure
may still be too low, which `--together 1` rules out. It needs `fork`, and uses one core.
"""

import argparse
import math
import os
import random
import re
import shutil
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import NamedTuple

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from support.altered import AlteredScript  # noqa: E402

from ssg.render import linker, script_modules  # noqa: E402

EXPLORER = ROOT / "ssg/explorer"
SWAPS = {
    r" === ": " !== ",
    r" !== ": " === ",
    r" <= ": " < ",
    r" < ": " <= ",
    r" >= ": " > ",
    r" > ": " >= ",
    r" && ": " || ",
    r" \|\| ": " && ",
    r" \+ ": " - ",
    r" - ": " + ",
    r"(?<=[( ])!(?=[\w(])": "",
    r"\btrue\b": "false",
    r"\bfalse\b": "true",
    r"\[0\]": "[1]",
    r"\[1\]": "[0]",
    r"\bMath\.min\b": "Math.max",
    r"\bMath\.max\b": "Math.min",
    r"\.some\(": ".every(",
    r"\.every\(": ".some(",
    r"\bunion\(": "intersect(",
    r"\bintersect\(": "union(",
}
NOT_CODE = re.compile(r'/\*.*?\*/|//[^\n]*|"[^"\n]*"', re.S)
# A test hangs if it takes this many times its usual CPU time, and this many seconds more.
# Less will do for several slips, since they are then only tried again in halves.
PATIENCE_WITH_ONE, PATIENCE_WITH_SEVERAL = (5, 10), (2, 1.5)
PASSED, FAILED, UNFIT, BROKEN = range(4)


class Slip(NamedTuple):
    file: Path
    start: int
    end: int
    new: str
    name: str
    line: str


def all_slips():
    for path in sorted(EXPLORER.rglob("*.js")):
        source, file = path.read_text("utf-8"), path.relative_to(EXPLORER)
        code = NOT_CODE.sub(lambda found: "_" * len(found[0]), source)
        for pattern, new in SWAPS.items():
            for found in re.finditer(pattern, code):
                before, after = source[: found.start()].split("\n"), source[found.end() :].split("\n")
                name = f"{file.as_posix()}:{len(before)}:{len(before[-1]) + 1}"
                yield Slip(file, *found.span(), new, name, (before[-1] + new + after[0]).strip())


def plant(slips, runtime):
    """Makes this process use a copy of the runtime that has these slips."""
    explorer = shutil.copytree(EXPLORER, runtime.parent / "explorer", dirs_exist_ok=True)
    for file, start, end, new, *_ in sorted(slips, reverse=True):
        source = (explorer / file).read_text("utf-8")
        (explorer / file).write_text(source[:start] + new + source[end:], "utf-8")
    script_modules.RUNTIME = runtime
    linker.link.cache_clear()
    alter = AlteredScript.__call__

    def alter_or_leave(script):
        try:
            return alter(script)
        except LookupError:  # A slip is in the very words that the test changes, which is no catch.
            os._exit(UNFIT)

    AlteredScript.__call__ = alter_or_leave


class Hunt:
    """Takes the place of pytest's own loop, so that the tests are collected only once."""

    def __init__(self, slips, together, has_first_round, runtime):
        self.slips, self.together, self.runtime = slips, together, runtime
        self.has_first_round = has_first_round
        self.usual_seconds = {}

    def run(self, slips, tests):
        """Runs tests in a new process until one does not pass. Gives the outcome, and the others' seconds."""
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                os._exit(self.run_here(slips, tests, writing))
            except BaseException:
                traceback.print_exc()
                os._exit(BROKEN)
        os.close(writing)
        with os.fdopen(reading) as lines:
            seconds = list(map(float, lines))
        outcome = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if outcome == BROKEN:
            pytest.exit("The tests could not be run.")
        return outcome, seconds

    def run_here(self, slips, tests, pipe):
        plant(slips, self.runtime)
        times, more = PATIENCE_WITH_ONE if len(slips) == 1 else PATIENCE_WITH_SEVERAL
        for test, following in zip(tests, [*tests[1:], None], strict=True):
            if slips:
                signal.setitimer(signal.ITIMER_PROF, times * self.usual_seconds[test] + more)
            started = time.process_time()
            if any(report.failed for report in runtestprotocol(test, log=False, nextitem=following)):
                return FAILED
            os.write(pipe, f"{time.process_time() - started}\n".encode())
        return PASSED

    def caught_by(self, test, slips, is_suspect=False):
        """Those that make a test fail or hang alone, each with which it was."""
        if len(slips) == 1:
            outcome, _ = self.run(slips, [test])
            return {} if outcome in (PASSED, UNFIT) else {slips[0]: "caught" if outcome == FAILED else "hung"}
        if not is_suspect and self.run(slips, [test])[0] == PASSED:
            return {}
        half = len(slips) // 2
        first = self.caught_by(test, slips[:half])
        return first | self.caught_by(test, slips[half:], is_suspect=not first)

    def survivors(self, slips, tests):
        while slips and tests:
            outcome, seconds = self.run(slips, tests)
            if outcome == PASSED:
                break
            test, *tests = tests[len(seconds) :]
            caught = self.caught_by(test, slips, is_suspect=True)
            for slip, how in caught.items():
                print(f"{how:8} {slip.name} by {test.name}", flush=True)
            slips = [slip for slip in slips if slip not in caught]
        return slips

    def pytest_runtestloop(self, session):
        outcome, seconds = self.run([], session.items)
        if outcome != PASSED or session.testsfailed:
            pytest.exit("The tests must pass before any slip is planted.")
        self.usual_seconds = dict(zip(session.items, seconds, strict=True))
        tests, left = sorted(session.items, key=self.usual_seconds.get), self.slips
        if self.has_first_round:
            groups = [left[at : at + self.together] for at in range(0, len(left), self.together)]
            left = [slip for group in groups for slip in self.survivors(group, tests)]
        # Neighbours are the likeliest to hide each other, so they are dealt into different groups.
        count = min(len(left), math.ceil(2 * len(left) / self.together))
        left = [slip for at in range(count) for slip in self.survivors(sorted(left)[at::count], tests)]
        for slip in sorted(left):
            print(f"SURVIVED {slip.name} {slip.line}")
        print(f"The tests caught {len(self.slips) - len(left)} of {len(self.slips)} slips.")
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("how_many", nargs="?", type=int, default=200)
    parser.add_argument("seed", nargs="?", type=int, default=1)
    parser.add_argument("--only", type=Path, help="try again the survivors in this output of an earlier run")
    parser.add_argument("--together", type=int, default=40, help="how many slips to plant at once")
    parser.add_argument("--tests", nargs="+", default=[str(ROOT / "tests" / "check")])
    given = parser.parse_args()
    slips = list(all_slips())
    print(f"There are {len(slips)} possible slips.", flush=True)
    random.Random(given.seed).shuffle(slips)
    if given.only:
        names = re.findall(r"^SURVIVED (\S+)", given.only.read_text("utf-8"), re.M)
        slips = [slip for slip in slips if slip.name in names]
    with tempfile.TemporaryDirectory() as folder:
        runtime = shutil.copytree(linker.RUNTIME, Path(folder, "runtime")).resolve()
        options = ["-qq", "--tb=no", "--capture=sys", "-p", "no:cacheprovider", f"--basetemp={folder}/tests"]
        has_first_round = given.together > 1 and not given.only
        hunt = Hunt(slips[: given.how_many], given.together, has_first_round, runtime)
        return pytest.main([*options, *given.tests], plugins=[hunt])


if __name__ == "__main__":
    sys.exit(main())
