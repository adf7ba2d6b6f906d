"""Measures ssg beside its peers. Those not on PATH are left out; see docs/reference/performance.md."""

import argparse
import compileall
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT), str(ROOT / "tests")]

# Each section, and the numbers of chapters that it takes unless told.
SIZES = {
    "start-up": [],
    "builds": [1_000, 10_000],
    "first-text": [5, 1_000],
    "preview": [1_000],
    "weight": [],
}


def read_options():
    from corpus import CORPORA
    from peers import PEERS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", default=list(SIZES), choices=SIZES)
    parser.add_argument("--sizes", nargs="+", type=int, help="numbers of chapters")
    parser.add_argument("--corpus", default="game", choices=CORPORA)
    parser.add_argument("--tools", nargs="*", default=list(PEERS), choices=PEERS, help="peers to build with")
    parser.add_argument("--baseline", type=Path, help="another checkout of this project, to run as a peer")
    parser.add_argument(
        "--runs", type=int, default=3, help="of builds; twice as many edits, 5 times the loads"
    )
    options = parser.parse_args()
    if options.baseline and not (options.baseline / "ssg" / "__main__.py").is_file():
        parser.error(f"{options.baseline} is not a checkout of this project")
    if min(options.sizes or [2]) < 2 or options.runs < 1:
        parser.error("it takes at least two chapters and one run")
    return options


def main():
    from building import compare_builds, compare_start_up
    from peers import Bench
    from reading import chromium, compare_first_text, compare_previews
    from weighing import weigh_pages

    options = read_options()
    checkouts = {"ssg": ROOT, **({"baseline": options.baseline.resolve()} if options.baseline else {})}
    for checkout in checkouts.values():
        compileall.compile_dir(checkout / "ssg", quiet=1)  # As an installed copy would be.
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        os.environ["SSG_CACHE"] = str(root / "cache")

        def benches(part):
            sizes = (options.sizes or SIZES[part]) if part in options.parts else []
            return [Bench(root, options.corpus, count, checkouts) for count in sizes]

        if "start-up" in options.parts:
            compare_start_up(root / "one-line", ROOT, options.runs * 5)
        for bench in benches("builds"):
            compare_builds(bench, options.tools, options.runs)
        for bench in benches("first-text"):
            with chromium() as browser:
                compare_first_text(browser, bench, options.runs * 5)
        for bench in benches("preview"):
            with chromium() as browser:
                compare_previews(browser, bench, options.runs * 2)
        if "weight" in options.parts:
            weigh_pages(root)


if __name__ == "__main__":
    main()
