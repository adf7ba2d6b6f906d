"""Cold builds and rebuilds, by each tool in turn."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    """Of the largest process."""


def measure(tool):
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(tool.build, cwd=tool.folder, env=tool.environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(tool.build)} failed in {tool.folder}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)


def compare_start_up(folder, checkout, runs):
    (folder / "content").mkdir(parents=True)
    (folder / "content/start.md").write_text("Hay.", "utf-8")
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    tools = [
        SimpleNamespace(build=[sys.executable, *arguments], folder=folder, environment=environment)
        for arguments in (["-m", "ssg", "build"], ["-c", "import mistune, jinja2, yaml, click"])
    ]
    build, imports = map(
        median, zip(*([measure(tool).cpu for tool in tools] for _ in range(runs)), strict=True)
    )
    print(f"\nA one-line story takes {build:.2f} s of CPU: {build / imports:.2f} of its libraries' import")


def compare_builds(bench, peers, runs):
    names = dict.fromkeys(["mistune", *bench.checkouts, *peers])
    tools = {name: found for name in names if (found := bench.set_up(name))}
    costs = defaultdict(list)
    for run in range(runs):
        for name, tool in tools.items():
            tool.forget()
            costs[name].append(measure(tool))
            if name in bench.checkouts:
                bench.edit_prose(tool, bench.count // 2, f"Edit {run}.")
                costs[f"{name}, after one edit"].append(measure(tool))
    medians = {name: Cost(*map(median, zip(*found, strict=True))) for name, found in costs.items()}
    missing = "".join(f"; no {name}" for name in names if name not in tools)
    print(f"\n{bench.count:,} chapters of {bench.corpus}, median of {runs}{missing}")
    print(f"{'':26}{'CPU s':>8}{'÷ mistune':>11}{'wall s':>8}{'÷ Hugo':>8}{'peak MB':>9}")
    for name, cost in medians.items():
        to_hugo = f"{cost.wall / medians['hugo'].wall:.2f}" if "hugo" in medians else ""
        to_mistune = cost.cpu / medians["mistune"].cpu
        print(
            f"{name:26}{cost.cpu:8.2f}{to_mistune:11.2f}{cost.wall:8.2f}{to_hugo:>8}{cost.megabytes:9.0f}",
            flush=True,
        )
