"""Measures ssg beside its peers. Those that are not on PATH are left out; see docs/performance.md."""

import argparse
import compileall
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT), str(ROOT / "tests")]


def main():
    import building
    import peers
    import reading
    from playwright.sync_api import sync_playwright

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", default=["builds", "browser", "weight"])
    parser.add_argument("--tools", nargs="+", default=list(peers.TOOLS), choices=peers.TOOLS)
    parser.add_argument("--sizes", nargs="+", type=int, default=[1_000, 10_000])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    compileall.compile_dir(ROOT / "ssg", quiet=1)  # As an installed copy would be.
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        os.environ.update(SSG_CACHE=str(root / "cache"), PYTHONPATH=str(ROOT))
        for count in options.sizes if "builds" in options.parts else ():
            building.compare_builds(root, count, dict.fromkeys(["mistune", *options.tools]), options.runs)
        if "browser" in options.parts:
            with sync_playwright() as playwright:
                browser = reading.launch(playwright)
                for count in (5, 1_000):
                    reading.compare_first_text(browser, root, count, options.runs * 3)
                reading.compare_previews(browser, root, 1_000, options.runs * 2)
        if "weight" in options.parts:
            reading.weigh_pages(root)


if __name__ == "__main__":
    main()
