"""Cold builds and rebuilds, by each tool in turn."""

import os
import shutil
import subprocess
import time
from statistics import median
from typing import NamedTuple

import peers


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    """Of the largest process."""


def measure(command, folder):
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed in {folder}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)


def compare_builds(root, count, names, runs):
    tools = {name: found for name in names if (found := peers.set_up(name, root, count))}
    costs = {name: [] for name in (*tools, "ssg, after one edit")}
    for run in range(runs):
        for name, (folder, command) in tools.items():
            for leftover in (folder / "build", os.environ["SSG_CACHE"]):
                shutil.rmtree(leftover, ignore_errors=True)
            costs[name].append(measure(command, folder))
            if name == "ssg":
                peers.edit(folder, 5, count, f"Edit {run}.")
                costs["ssg, after one edit"].append(measure(command, folder))
    medians = {name: Cost(*map(median, zip(*found, strict=True))) for name, found in costs.items() if found}
    print(
        f"\n{count:,} chapters, median of {runs}"
        + "".join(f"; no {name}" for name in names if name not in tools)
    )
    print(f"{'':22}{'CPU s':>8}{'÷ mistune':>11}{'wall s':>8}{'÷ Hugo':>8}{'peak MB':>9}")
    for name, cost in medians.items():
        to_hugo = f"{cost.wall / medians['hugo'].wall:.2f}" if "hugo" in medians else ""
        to_mistune = cost.cpu / medians["mistune"].cpu
        print(
            f"{name:22}{cost.cpu:8.2f}{to_mistune:11.2f}{cost.wall:8.2f}{to_hugo:>8}{cost.megabytes:9.0f}",
            flush=True,
        )
