"""Plants small slips in the explorer, one at a time, and counts those that the tests of `ssg check` catch.

    python tests/benchmarks/mutants.py [HOW_MANY [SEED]]

To run every test on every slip would take a day. So what the tests ask of the explorer is recorded once.
A slip is tried on those records, and where an answer differs, the test that asked is run to see if it fails.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from support.altered import AlteredScript  # noqa: E402

from ssg.check import explorer  # noqa: E402
from ssg.render import script_modules  # noqa: E402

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
SLOWEST_RECORD = 0.6
SECONDS_TO_HANG = 180
PLAY = """given => {
  const run = (EXPLORE)(...JSON.parse(given)), started = Date.now();
  for (let step; ; )
    if ((step = run.next((Date.now() - started) / 1000)).done) return JSON.stringify(step.value);
}"""


def all_slips():
    for path in sorted((script_modules.RUNTIME / "check").rglob("*.js")):
        source = path.read_text("utf-8")
        code = NOT_CODE.sub(lambda found: "_" * len(found[0]), source)
        for pattern, new in SWAPS.items():
            for found in re.finditer(pattern, code):
                line = source.count("\n", 0, found.start()) + 1
                changed = source[: found.start()] + new + source[found.end() :]
                name = path.relative_to(script_modules.RUNTIME)
                yield name, changed, f"{name}:{line}: {changed.splitlines()[line - 1].strip()}"


def pytest_configure():
    script_modules.RUNTIME = Path(os.environ.get("MUTANT", script_modules.RUNTIME))


@pytest.fixture(autouse=True)
def recording(request, monkeypatch):
    if "MUTANT" in os.environ:
        return
    real, usual = explorer._run, explorer.explorer_script

    def run(given, progress):
        script, started, answer = explorer.explorer_script, time.process_time(), None
        try:
            answer = real(given, progress)
            return answer
        finally:
            is_repeatable = given[2] >= 2 and time.process_time() - started < SLOWEST_RECORD
            if is_repeatable and (script is usual or isinstance(script, AlteredScript)):
                record = [request.node.nodeid, getattr(script, "changes", []), given, answer]
                with Path(os.environ["RECORDS"], f"{os.getpid()}.jsonl").open("a") as file:
                    print(json.dumps(record), file=file)

    monkeypatch.setattr(explorer, "_run", run)


def name_tests_that_differ():
    from py_mini_racer import JSEvalException, MiniRacer

    pytest_configure()
    records = [json.loads(line) for file in Path(os.environ["RECORDS"]).iterdir() for line in file.open()]
    lengths = Counter(test for test, *_ in records)
    scripts, named = {}, set()
    with MiniRacer() as v8:
        for test, changes, given, answer in sorted(records, key=lambda record: lengths[record[0]]):
            if test in named:
                continue
            try:
                if str(changes) not in scripts:
                    scripts[str(changes)] = v8.eval(PLAY.replace("EXPLORE", AlteredScript(changes)()))
                found = json.loads(scripts[str(changes)](json.dumps(given), timeout_sec=5))
            except LookupError:
                continue  # The slip is in the very words that this test changes.
            except JSEvalException:
                found = None
            if found != answer:
                named.add(test)
                print(test, flush=True)


def run_tests(environment, *arguments, **options):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "mutants", "-p", "no:cacheprovider", *arguments]
    paths = os.pathsep.join(map(str, (Path(__file__).parent, ROOT)))
    return subprocess.run(
        command, cwd=ROOT, env=environment | {"PYTHONPATH": paths}, capture_output=True, **options
    )


def is_caught(slip, environment):
    name, changed, _ = slip
    with tempfile.TemporaryDirectory() as folder:
        runtime = shutil.copytree(script_modules.RUNTIME, Path(folder, "runtime"))
        (runtime / name).write_text(changed, "utf-8")
        own = environment | {"MUTANT": str(runtime)}
        command = [sys.executable, __file__, "--differences"]
        with subprocess.Popen(command, env=own, stdout=subprocess.PIPE, text=True) as differences:
            try:
                for test in differences.stdout:
                    if run_tests(own, "-x", test.strip(), timeout=SECONDS_TO_HANG).returncode == 1:
                        return True
            except subprocess.TimeoutExpired:
                return True
            finally:
                differences.kill()
        # These ask nothing of the explorer as a whole, so they have no records.
        return run_tests(own, "-x", "tests/check/test_ranges.py").returncode == 1


def main(count=120, seed=1):
    slips = list(all_slips())
    chosen = random.Random(seed).sample(slips, min(count, len(slips)))
    with tempfile.TemporaryDirectory() as records, ThreadPoolExecutor(os.cpu_count()) as threads:
        environment = {**os.environ, "RECORDS": records}
        run_tests(environment, "-n", "auto", "tests/check", check=True)
        caught = 0
        for slip, outcome in zip(
            chosen, threads.map(lambda one: is_caught(one, environment), chosen), strict=True
        ):
            caught += outcome
            print("caught  " if outcome else "SURVIVED", slip[2], flush=True)
    print(f"The tests caught {caught} of {len(chosen)} slips, drawn from {len(slips)}.")


if __name__ == "__main__":
    name_tests_that_differ() if sys.argv[1:] == ["--differences"] else main(*map(int, sys.argv[1:]))
